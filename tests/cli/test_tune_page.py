"""The page of fxbake tune, used in Chromium as an artist would use it."""
import json
import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import load, run, save
from test_tune import HAND_WRITTEN, project, rendered, serve, sprite
from tuning import Page, open_browser, until

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys
DARK = "#101216"


@pytest.fixture(scope="module")
def browser():
    with open_browser() or pytest.skip("there is no chromedriver") as opened:
        yield opened


@pytest.fixture
def start(browser):
    """Opens the page of a command. No script of it may fail, and no policy may be broken."""
    with ExitStack() as stack:
        browser.get_log("browser")
        yield lambda *args: Page(browser, stack.enter_context(serve(*args)))
        faults = [entry for entry in browser.get_log("browser") if "status of 422" not in entry["message"]]
        browser.get("about:blank")
    assert not faults


@pytest.fixture
def page(start):
    project()
    return start("look.json")


def keys(page, *pressed, holding=()):
    actions = webdriver.ActionChains(page.browser, duration=0)
    for key in holding:
        actions.key_down(key)
    actions.send_keys(*pressed)
    for key in holding:
        actions.key_up(key)
    actions.perform()


def point(page, element, u, v):
    """Moves the pointer to a place in an element, with v up."""
    size = element.size
    return webdriver.ActionChains(page.browser, duration=0).move_to_element_with_offset(
        element, round((u - 0.5) * size["width"]), round((0.5 - v) * size["height"]))


def type_in(page, label, text):
    page.named(f"{label}, typed").send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)


def saved(page, path="look.json"):
    until(lambda: page.text("#saved") == "Unsaved changes")
    keys(page, "s", holding=[Keys.CONTROL])
    until(lambda: page.text("#saved") == "Saved")
    return json.loads(Path(path).read_text())


def open_all(page):
    opener = "return [...document.querySelectorAll('details:not([open])')].map((node) => (node.open = true)).length"
    until(lambda: not page.browser.execute_script(opener) and len(page.all(".row")) > 150)


def shows(page, wanted):
    return until(lambda: np.array_equal(page.pixels(), wanted))


def test_change_click_undo_save_and_bake_give_the_pixels_that_were_shown(start):
    page = start("burn", sprite("hero.png"))
    page.scrub(0.5)
    slider = page.named("Edge Width")
    point(page, slider, 0.3, 0.5).click_and_hold().move_by_offset(10, 0).move_by_offset(10, 0).release().perform()
    width = float(slider.get_property("value"))
    type_in(page, "Edge Outer", "#2060ff")
    point(page, page.find("#picture"), 0.3, 0.7).click().perform()
    until(lambda: page.named("Dissolve Origin weight"))
    point(page, page.named("Noise Seed"), 0.3, 0.5).click_and_hold().move_by_offset(20, 0).release().perform()
    page.press("Undo")
    until(lambda: page.named("Noise Seed").get_property("value") == "2")
    preset = saved(page, "my-burn.json")
    assert width > 0.15 and preset["effect"] == {"edge": {"width": width, "outer": "#2060ff"}}
    assert preset["textures"] == {"dissolve": {"origin": pytest.approx([0.25, 0.75], abs=0.01)}}
    run("bake", "my-burn.json")
    shows(page, rendered("my-burn.json", "--baked", "baked", "--background", DARK))
    page.press("dissolve")
    baked = load("baked/hero_dissolve.png") * 255
    until(lambda: page.pixels().shape[:2] == baked.shape and abs(page.pixels()[..., 0] - baked).max() <= 0.5)
    page.press("Redo")
    assert saved(page, "my-burn.json")["textures"]["noise"]["seed"] > 10


def test_it_plays_scrubs_and_changes_its_background(page):
    page.named("Play").click()
    seen = set()
    until(lambda: seen.add(page.pixels().tobytes()) or len(seen) > 3)
    page.scrub(0.5)
    page.named("White").click()
    shows(page, rendered("look.json", "--background", "white"))
    assert page.text("#clock") == "1.00 s" and page.named("Play")


def test_a_bad_value_is_explained_beside_its_control_and_the_frame_stays(page):
    page.scrub(0.5)
    good = rendered("look.json", "--background", DARK)
    shows(page, good)
    type_in(page, "Edge Width", "7")
    assert until(lambda: page.text('[data-key="effect.edge.width"] [role=alert]')) == "7 is outside 0..1"
    assert (page.pixels() == good).all() and page.text("#saved") == "Saved"
    assert "Width of the glowing edge" in page.text("#help")
    type_in(page, "Edge Width", "0.4")
    until(lambda: not page.text(".problem") and (page.pixels() != good).any())
    page.named("Reset Edge Width").click()
    shows(page, good)
    until(lambda: page.text("#saved") == "Saved")


def test_it_works_from_the_keyboard_alone(page):
    def tab_to(label):
        for _ in range(40):
            keys(page, Keys.TAB)
            if page.browser.switch_to.active_element.accessible_name == label:
                return
        pytest.fail(f"the keyboard cannot reach {label}")

    tab_to("Inputs and regions")
    keys(page, Keys.DOWN)
    tab_to("Effect")
    keys(page, Keys.RIGHT)
    until(lambda: page.text("#note").startswith("channel alpha"))
    tab_to("All inputs")
    keys(page, Keys.RIGHT)
    tab_to("Edge Width")
    keys(page, Keys.RIGHT, Keys.RIGHT)
    keys(page, "z", holding=[Keys.CONTROL])
    page.browser.execute_script("document.getElementById('tabs').querySelector('[aria-selected=true]').focus()")
    tab_to("Preview")
    keys(page, Keys.UP)
    assert saved(page)["rules"] == [
        {"match": "art/b.png", "set": {"effect.edge.width": 0.201, "textures.dissolve.origin": [0.5, 0.52]}}]
    page.press("All inputs")
    until(lambda: page.text('[data-key="effect.edge.width"] .ruled') == "A rule sets this for b.png")


def choose(page, label, word):
    page.named(label).find_element("css selector", f'option[value="{word}"]').click()


def test_a_ramp_wind_snapping_flakes_and_new_noises_show_as_render_draws_them(page):
    def shows_change():
        preset = saved(page)
        frames.append(rendered("look.json", "--background", DARK))
        shows(page, frames[-1])
        assert not np.array_equal(*frames[-2:])
        return preset

    page.scrub(0.5)
    frames = [rendered("look.json", "--background", DARK)]
    open_all(page)
    for stop, color in (1, "#00ff40"), (2, "#2040ff80"):
        page.named("Add Effect Edge Ramp").click()
        page.press(f"Ramp {stop}")
        type_in(page, f"Effect Edge Ramp {stop} Color", color)
    assert shows_change()["effect"]["edge"]["ramp"] == [{"color": "#00ff40"}, {"color": "#2040ff80"}]
    type_in(page, "Effect Wind Drift x", "0.3")
    assert shows_change()["effect"]["wind"] == {"drift": [0.3, 0]}
    type_in(page, "Effect Ash Count", "400")
    type_in(page, "Effect Ash Size", "0.04")
    shows_change()
    type_in(page, "Effect Ash Color", "picture")
    assert shows_change()["effect"]["ash"]["color"] == "picture"
    page.named("Effect Snap").click()
    assert shows_change()["effect"]["snap"] is True
    for key, word in ("Kind", "blue"), ("Kind", "cellular"), ("Cell", "edges"), ("Cell", "flat"):
        choose(page, f"noise {key}", word)
        assert shows_change()["textures"]["noise"][key.lower()] == word
    page.named("noise Invert").click()
    assert shows_change()["textures"]["noise"]["invert"] is True
    page.named("Remove Effect Edge Ramp 1 ").click()
    assert shows_change()["effect"]["edge"]["ramp"] == [{"color": "#2040ff80"}]


@pytest.mark.parametrize("field, yaw", [("map", 40), ("free", 140)])
def test_a_click_on_a_mesh_burns_it_from_there(start, field, yaw):
    """The mesh is a flat card, so the background shows through a hole at the origin."""
    Path("card.obj").write_text("v 2 0 1\nv 6 0 1\nv 6 3 1\nv 2 3 1\n"
                                "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n")
    Path("look.json").write_text(json.dumps({
        "textures": {"noise": {"size": 32}, "dissolve": {"size": 128, "origin": [0.9, 0.1]}},
        "effect": {"type": "burn", "field": field, "free": {"roughness": 0}, "ground": False,
                   "mesh": {"antialias": 1, "swell": 0, "camera": {"yaw": yaw}}}}))
    page = start("look.json", "card.obj")
    page.named("Transparent").click()
    whole = until(lambda: (pixels := page.pixels())[0, 0, 3] == 0 and [pixels[..., 3] > 128])[0]
    point(page, page.find("#picture"), 0.02, 0.98).click().perform()
    size = page.find("#picture").size
    point(page, page.find("#picture"), 0.55, 0.45).click_and_hold().move_by_offset(
        round(-0.13 * size["width"]), round(-0.15 * size["height"])).release().perform()

    def ring():
        style = page.browser.execute_script("return document.querySelector('#origins i')?.style.cssText ?? ''")
        return [float(percent) / 100 for percent in re.findall(r"([\d.]+)%", style)]

    until(lambda: ring() == pytest.approx([0.42, 0.4], abs=0.005))
    saved(page)
    page.scrub(0.04)
    hole = until(lambda: (gone := whole & (page.pixels()[..., 3] < 128)).any() and [np.argwhere(gone)])[0]
    assert hole.mean(axis=0) / whole.shape == pytest.approx([0.4, 0.42], abs=0.01)


def test_a_curve_is_edited_by_its_points(page):
    page.named("Edit Timing Curve").click()
    plot = page.find(".plot")
    rise = round(plot.size["height"] * 0.3)
    point(page, plot, 0.5, 0.5).click_and_hold().move_by_offset(0, -rise).release().perform()
    page.all(".handle")[3].send_keys(Keys.DELETE)
    assert np.array(saved(page)["effect"]["curve"]) == pytest.approx(
        np.array([[0, 0], [0.25, 0.25], [0.5, 0.8], [1, 1]]), abs=0.02)


def test_every_control_is_named_has_help_and_fits_the_window(page):
    open_all(page)
    assert page.browser.execute_script("""
        const inside = (node) => node.getBoundingClientRect().right <= innerWidth;
        const parts = [...document.querySelectorAll(".row > :is(input, select)")];
        return [document.documentElement.scrollWidth, document.documentElement.scrollHeight,
                parts.filter((node) => !node.ariaLabel || !node.ariaDescription || !inside(node)).length,
                document.querySelectorAll(".row:not(:has(.reset))").length]""") == [1280, 720, 0, 0]


def test_the_strip_marks_warnings_and_the_tabs_explain_them(start):
    project(json.dumps({**json.loads(HAND_WRITTEN), "rules": [{"match": "art/b.png", "set": {"cells": [2, 1]}}]}))
    save("art/empty.png", np.zeros((64, 64, 4)))
    Path("art/torn.png").write_bytes(Path("art/a.png").read_bytes()[:200])
    page = start("look.json")
    until(lambda: page.text("#count") == "4 inputs" and len(page.all(".region")) == 2)
    assert page.text("#strip .warned b") == "empty.png\ntorn.png" and page.text("#warned") == "2 warned"
    page.press("Pace")
    until(lambda: "of an even pace" in page.text("#report"))
    page.press("empty.png")
    page.press("Checks")
    until(lambda: "the mask is empty" in page.text("#report"))
    page.press("Effect")
    page.scrub(0.5)
    page.all(".region")[1].click()
    shows(page, rendered("look.json", "art/b.png", "--region", 1, "--background", DARK))
    page.press("b.png")
    until(lambda: page.pixels().shape == (80, 80, 4))
    point(page, page.find("#picture"), 0.8, 0.5).click().perform()
    assert saved(page)["textures"]["dissolve"]["origin"] == pytest.approx([0.75, 0.5], abs=0.02)


def test_a_mask_that_is_saved_shows_and_a_preset_that_is_saved_is_not_overwritten(page):
    page.press("Shape")
    sprite("art/a.png", 8)
    wanted = np.asarray(Image.open("art/a.png"))[..., 3] >= 128
    until(lambda: np.array_equal(page.pixels()[..., 3] == 255, wanted))
    type_in(page, "Edge Width", "0.4")
    until(lambda: page.text("#saved") == "Unsaved changes")
    theirs = HAND_WRITTEN.replace("0.20", "0.1")
    Path("look.json").write_text(theirs)
    page.press("Save")
    until(lambda: "not saved" in page.text("#banner"))
    assert Path("look.json").read_text() == theirs
    page.press("Load it from disk")
    until(lambda: page.named("Edge Width").get_property("value") == "0.1" and not page.text("#banner"))
    page.press("Undo")
    assert saved(page)["effect"]["edge"]["width"] == 0.4


def test_leaving_asks_only_if_there_are_unsaved_changes(page):
    asks = "return !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert not page.browser.execute_script(asks)
    type_in(page, "Edge Width", "0.4")
    assert page.browser.execute_script(asks)
    saved(page)
    assert not page.browser.execute_script(asks)


def test_names_stay_text(start):
    name = "<img src=x onerror=alert(1)>&amp;.png"
    project(HAND_WRITTEN.replace('"noise": {', '"&lt;b&gt; \'x\'": {"type": "height"}, "noise": {'), names=(name,))
    page = start("look.json")
    until(lambda: page.text("#strip b") == name and "&lt;b&gt; 'x'" in page.text("#tabs"))
    assert len(page.all("img")) == 1


def test_stale_moves_are_dropped_and_a_thousand_inputs_take_a_few_rows(start):
    project(names=("0000.png",))
    for number in range(1, 1000):
        shutil.copy("art/0000.png", f"art/{number:04}.png")
    page = start("look.json")
    page.browser.execute_script("""
        performance.setResourceTimingBufferSize(1e6);
        for (let value = 1; value <= 300; value++) {
          arguments[0].value = value / 1000;
          arguments[0].dispatchEvent(new Event("input"));
        }""", page.named("Edge Width"))
    assert saved(page)["effect"]["edge"]["width"] == 0.3
    assert page.browser.execute_script("return performance.getEntriesByName(location.href + 'edit').length") == 1
    page.find("#strip").send_keys(Keys.END)
    until(lambda: page.text("[role=option][aria-selected=true] b") == "0999.png")
    assert len(page.all("[role=option]")) < 20
