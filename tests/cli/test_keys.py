"""Key masks, and numbered series of masks: each is read in one way."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from support import centres, corpus, disc, load, record, run, save

X, Y = centres(128)


def dissolve(mask, *flags):
    run("dissolve", save("mask.png", mask), "-o", "map.png", *flags)
    return load("map.png")


def keys(*masks):
    return "--keys", ",".join(save(f"key{i}.png", mask) for i, mask in enumerate(masks))


@pytest.mark.parametrize("times", [None, [0.1, 0.2, 0.6, 0.7, 0.95]])
def test_each_key_comes_back_at_its_time(times):
    shape = disc(128, 60)
    masks = [disc(128, radius, (40 + radius / 2.6, 64)) for radius in (52, 41, 35, 20, 9)]
    values = dissolve(shape, *keys(*masks), *(("--times", ",".join(map(str, times))) if times else ()))
    for mask, time in zip(masks, times or np.arange(1, 6) / 6):
        left, drawn = (values > time) & (shape > 0.5), mask > 0.5
        assert (left & drawn).sum() >= 0.98 * (left | drawn).sum()
    assert values[shape > 0.5].min() < 0.02 and values.max() > 0.99


def test_the_front_does_not_jerk_at_a_key():
    x, _ = centres(400, 64)
    row = dissolve(np.ones((64, 400)), *keys(x > 60, x > 300))[32]
    speed = np.diff(row)
    assert speed.min() > 0
    for at in (60, 300):
        assert speed[at + 1] == pytest.approx(speed[at - 3], rel=0.2)


def test_a_keyed_front_does_not_eat_in_from_the_outline():
    band = abs(Y - 64) < 20
    values = dissolve(band, *keys(band & (X > 40), band & (X > 90)))
    assert np.ptp(values[44:84], axis=0).max() < 0.02


def test_an_empty_key_ends_the_dissolve():
    values = dissolve(disc(128, 60), *keys(disc(128, 30), 0 * X), "--times", "0.3,0.7")
    assert values.max() == pytest.approx(0.7, abs=0.001)


def test_keys_are_read_in_the_light_of_their_input():
    hole = dissolve(np.ones((128, 128)), *keys(1 - disc(128, 30)))
    assert hole[64, 64] < 0.5 < hole[64, 5]
    on_black = dissolve(disc(128, 60), *keys(disc(128, 30), 0 * X))
    assert dissolve(1 - disc(128, 60), *keys(1 - disc(128, 30), 1 + 0 * X)) == pytest.approx(on_black, abs=0.001)


def test_stray_pixels_are_forgiven_but_a_stray_key_is_not():
    sloppy = disc(128, 20)
    sloppy[10, 60:65] = 1
    assert dissolve(disc(128, 60), *keys(disc(128, 40), sloppy))[10, 62] <= 1 / 3 + 1e-4
    flags = keys(disc(128, 50), disc(128, 30), disc(128, 20, (90, 64)))
    message = run("dissolve", "mask.png", "-o", "x.png", *flags, status=2).stderr
    assert "not nested" in message and "key1.png" in message and "key2.png" in message


def test_a_whole_key_puts_off_the_start():
    shape = disc(128, 60)
    values = dissolve(shape, *keys(shape, shape * (X > 64)), "--times", "0.4,0.7")
    assert values[shape > 0].min() == pytest.approx(0.4, abs=0.01)
    assert values[64, 63] < 0.7 < values[64, 64] and values[6, 90] > 0.7


def test_keys_may_nest_either_way():
    masks = [disc(128, radius) for radius in (50, 35, 10)]
    assert np.array_equal(dissolve(disc(128, 60), *keys(*masks[::-1])), dissolve(disc(128, 60), *keys(*masks)))


@pytest.mark.parametrize("name", ["keys", "keys/*.png"])
def test_a_folder_of_growing_keys_is_baked(name):
    masks = [disc(128, radius) for radius in (10, 35, 50)]
    for number, mask in enumerate(masks, 9):
        save(f"keys/{number}.png", mask)
    assert np.array_equal(dissolve(disc(128, 60), "--keys", name), dissolve(disc(128, 60), *keys(*masks[::-1])))


def on_green(mask):
    return np.dstack([0.8 * mask, 1 - mask, 0.3 * mask])


def in_alpha(mask):
    return np.dstack([0.3 + 0 * mask, mask])


@pytest.mark.parametrize("paint_input, paint_key", [
    (np.array, np.array), (in_alpha, np.array), (in_alpha, in_alpha), (on_green, on_green), (on_green, np.array),
    (lambda mask: 1 - mask, lambda mask: 1 - mask), (lambda mask: np.dstack([X / 128, Y / 128, mask]), np.array),
], ids=["grey", "grey of a sprite", "alpha", "on green", "grey of a sprite on green", "on white", "grey of a card"])
def test_a_hole_that_grows_past_the_border_is_read_in_one_way(paint_input, paint_key):
    shape = np.pad(np.ones((120, 120)), 4)
    holes = [disc(128, radius) for radius in (15, 40, 66, 78)]
    values = dissolve(paint_input(shape), *keys(*(paint_key(1 - hole) for hole in holes)))
    for hole, time in zip(holes, np.arange(1, 5) / 5):
        assert np.mean(((values <= time) != (hole > 0.5))[shape > 0]) < 0.005


def roughness(values):
    """The most by which a texel differs from the median of those round it."""
    return abs(values - ndimage.median_filter(values, 9)).max()


def test_a_key_that_shares_the_outline_throws_no_spikes():
    slips = [disc(128, 50 - slip) * (X > start) for slip, start in ((0.1, 50), (0.3, 90))]
    assert roughness(dissolve(disc(128, 50), *keys(*slips))) < 0.02


@pytest.mark.parametrize("path", corpus("keys/ball")[-1:] + corpus("keys/face")[-1:])
def test_real_keys_come_back_at_their_times_and_the_ball_is_smooth(path):
    files = sorted(path.parent.iterdir())
    run("dissolve", path, "--keys", ",".join(map(str, files)), "-o", "map.png")
    values = load("map.png")
    masks = [np.asarray(Image.open(file).convert("L")) > 127 for file in files[::-1]]
    for index, mask in enumerate(masks[1:], 2):
        assert np.sum(((values > index / (len(masks) + 1)) != mask) & masks[0]) < 0.001 * masks[0].sum()
    assert path.parent.name != "ball" or roughness(values) < 0.05


def lit(radius):
    """Light that spreads from a corner until it has all but the opposite one."""
    return disc(128, radius, (1, 1))


def bake_series(*masks):
    for number, mask in enumerate(masks, 8):
        save(f"lit/face{number}.png", mask)
    report = json.loads(run("sdf", "lit", "-o", "out", "--spread", 4, "--json").stdout)
    return sorted(Path(result["input"]).name for result in report["results"] if result["status"] == "baked")


def series_inside(count):
    return np.array([load(f"out/face{number}_sdf.png") < 0.5 for number in range(8, 8 + count)])


@pytest.mark.parametrize("radii", [(30, 100, 140, 170), (170, 140, 100, 30), (-1, 60, 170, 200)], ids=str)
def test_a_series_of_lit_masks_is_read_in_one_way(radii):
    masks = [lit(radius) for radius in radii]
    bake_series(*masks)
    assert np.array_equal(series_inside(4), np.array(masks) > 0.5)


def test_a_series_is_read_the_same_whichever_of_it_is_stale():
    masks = [lit(radius) for radius in (30, 100, 160, 170)]
    bake_series(*masks)
    os.remove("out/face11_sdf.png")
    assert bake_series(*masks) == ["face11.png"] and not record("out/face11_sdf.png")["mask"]["invert"]
    # With no dark first picture, the others are dark corners on white paper.
    assert len(bake_series(lit(150), lit(155), *masks[2:])) == 4
    assert np.array_equal(series_inside(4)[2:], np.array(masks[2:]) < 0.5)
    assert bake_series(lit(152)) == ["face8.png"]


def test_a_blank_sheet_in_a_series_on_paper_is_empty():
    masks = [disc(128, 40), disc(128, 20), 0 * X]
    bake_series(*(1 - mask for mask in masks))
    assert np.array_equal(series_inside(3), np.array(masks) > 0.5)


def test_numbered_pictures_that_are_not_nested_are_each_read_alone():
    masks = [disc(128, 40), disc(128, 30), disc(128, 20)]
    bake_series(masks[0], 1 - masks[1], 1 - masks[2])
    assert np.array_equal(series_inside(3), np.array(masks) > 0.5)
