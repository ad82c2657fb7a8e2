"""Whatever is drawn dissolves as one shape and on time, also from a hit point."""
import numpy as np
import pytest
from engine import MODES, share_differing
from shots import FRAMES, HEIGHT, WIDTH, art, color, game, node, shoot, shot, target, value, vector

STEPS = (0.1, 0.3, 0.5, 0.7, 0.9)
WIDTHS = (0, 0.2, 1)
SIZE = (192, 160)
HIT = vector(70, 60)
FIGURE, STRANGER = art("art/figure.png"), art("other/stranger.png")
SQUARE = value("PackedVector2Array", 0, 0, 50, 0, 50, 40, 10, 40)


def parts(overlap):
    """A body, a turned and mirrored limb with a polygon on it, and a part that is hidden."""
    limb = node("Sprite2D", node("Polygon2D", polygon=SQUARE, position=vector(-30, 70)), texture=STRANGER,
                position=vector(130 - overlap, 60), rotation=0.3, scale=vector(-0.7, 0.7))
    hidden = node("Sprite2D", texture=FIGURE, position=vector(400, 0), visible=False)
    return node("Sprite2D", texture=FIGURE, position=vector(50, 80)), limb, hidden


def label(**properties):
    return {**node("Label", text="Game over,\nplay again?", position=vector(8, 30), **properties),
            "theme_override_font_sizes/font_size": 30}


SHAPES = {
    "exported": target("Sprite2D", texture=FIGURE, position=vector(90, 80)),
    "turned": target("Sprite2D", texture=FIGURE, position=vector(90, 80), rotation=1, scale=vector(-1.3, 0.8)),
    "frame": target("Sprite2D", texture=art("art/sheet.png"), hframes=FRAMES, frame=3, position=vector(90, 80)),
    "never_exported": target("Sprite2D", texture=STRANGER, position=vector(90, 80)),
    "other_region": target("Sprite2D", texture=FIGURE, vframes=2, position=vector(90, 80), scale=vector(2, 2)),
    "tree": target("Node2D", *parts(0)),
    "group": target("CanvasGroup", *parts(60)),
    "label": label(name="Target"),
    "panel": target("PanelContainer", node("VBoxContainer", label(), node("Button", text="Quit")),
                    position=vector(5, 5)),
    "line": target("Line2D", points=value("PackedVector2Array", 20, 20, 90, 130, 170, 50), width=25),
    "tiles": target("TileMapLayer", script=art("probes/stairs.gd")),
    "screen": target("CanvasLayer", node("ColorRect", color=color(0, 0, 0), anchor_right=1, anchor_bottom=1)),
}
CASES = [(shape, look, start) for shape in SHAPES for look in ("hard", "soft") for start in ("own", "hit")]
CASES += [(shape, "windy", "hit") for shape in ("exported", "never_exported", "tree", "label")]
# The translucent panel lies under opaque text. Only a group flattens them before a soft front thins both.
PACED = [case for case in CASES if case[:2] != ("panel", "soft")]


def halves(look):
    """One picture as a sprite, and as two sprites that show half of it each."""
    def half(frame):
        return node("Sprite2D", texture=STRANGER, hframes=2, frame=frame, centered=False,
                    position=vector(frame * WIDTH / 2, 0))
    hit = vector(30, 90)
    return {f"whole_{look}": shot(look, target("Sprite2D", texture=STRANGER, centered=False), origin=hit),
            f"halves_{look}": shot(look, target("Node2D", half(0), half(1)), origin=hit)}


@pytest.fixture(scope="module", params=MODES, ids=str)
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def result(tmp_path_factory, mode):
    shots = {"_".join((shape, look, start)): shot(look, SHAPES[shape], steps=(*STEPS, 1), size=SIZE, background="",
                                                  **({"origin": HIT} if start == "hit" else {}))
             for shape, look, start in CASES}
    for width in WIDTHS:
        shots[f"width{width}"] = shot("soft", SHAPES["exported"], steps=STEPS, size=SIZE, background="")
        shots[f"width{width}"]["settings"] = {"edge/width": width}
    for clipping in (1, 2):
        mask = target("Sprite2D", node("ColorRect", size=vector(WIDTH, 70)), texture=FIGURE, centered=False,
                      clip_children=clipping)
        shots[f"mask{clipping}"] = shot("hard", mask, steps=(0.01, 1))
    place = {"position": vector(20, 40), "size": vector(60, 80), "rotation": 0.2}
    shots["scripted"] = shot("hard", target("Control", script=art("probes/halves.gd"), **place))
    shots["rectangle"] = shot("hard", target("ColorRect", **place))
    return shoot(game(tmp_path_factory.getbasetemp()), mode, shots | halves("hard") | halves("soft"))


@pytest.mark.parametrize("name", ["_".join(case) for case in PACED] + [f"width{width}" for width in WIDTHS])
def test_pace_is_within_3_percent(result, name):
    whole = result.raw(f"{name}.before")[..., 3].sum()
    gone = [1 - result.raw(f"{name}.{index}")[..., 3].sum() / whole for index in range(len(STEPS))]
    assert whole > 1000
    assert gone == pytest.approx(STEPS, abs=0.03)


@pytest.mark.parametrize("case", CASES, ids="_".join)
def test_all_goes_and_comes_back(result, case):
    name = "_".join(case)
    assert result.raw(f"{name}.{len(STEPS)}")[..., 3].max() == 0
    assert (result.raw(f"{name}.after") == result.raw(f"{name}.before")).all()


@pytest.mark.parametrize("shape", SHAPES)
def test_it_spreads_from_the_hit_point(result, shape):
    before, during = (result.raw(f"{shape}_hard_hit.{moment}")[..., 3] for moment in ("before", 1))
    y, x = np.nonzero(before > 0.3)
    distance, gone = np.hypot(x - 70, y - 60), during[y, x] == 0
    assert distance[gone].mean() < 0.7 * distance[~gone].mean()


@pytest.mark.parametrize("shape", SHAPES)
def test_what_the_front_has_not_reached_is_as_it_was(result, shape):
    before, during = (result.picture(f"{shape}_hard_hit.{moment}") for moment in ("before", 0))
    same = np.abs(during - before).max(axis=-1) < 0.012
    assert same[before[..., 3] > 0.3].mean() > 0.35


@pytest.mark.parametrize("name", ["mask1", "mask2"])
def test_a_node_goes_on_clipping_its_children(result, name):
    before = result.picture(f"{name}.before")
    assert share_differing(result.picture(f"{name}.0"), before) < 0.03
    assert np.abs(result.picture(f"{name}.1") - before[-1, 0]).max() < 0.008


def test_what_a_script_draws_is_one_shape_too(result):
    assert share_differing(result.picture("scripted.1"), result.picture("rectangle.1")) < 0.002


@pytest.mark.parametrize("look", ["hard", "soft"])
def test_parts_dissolve_as_the_picture_that_they_make_up(result, look):
    """The two are paced from other points, so their fronts may lie a pixel apart."""
    whole, parted = result.picture(f"whole_{look}.1"), result.picture(f"halves_{look}.1")
    assert whole.shape[:2] == (HEIGHT, WIDTH)
    assert share_differing(whole, result.picture(f"whole_{look}.before"), 32) > 0.2
    assert share_differing(whole, parted, 32) < 0.02
