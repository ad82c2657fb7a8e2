"""The dissolve map: layers, pace and origins."""
import json

import numpy as np
import pytest
from PIL import Image
from support import centres, disc, load, pace_error, run, save

X, Y = centres(128)
RADIUS = np.hypot(X - 64, Y - 64)


def dissolve(mask, *flags):
    run("dissolve", save("mask.png", mask), "-o", "map.png", *flags)
    return load("map.png")


def layers(*entries):
    return "--layers", json.dumps(entries)


@pytest.mark.parametrize("mask, flags", [
    pytest.param(disc(128, 50), ("--set", "textures.noise.octaves=5"), id="noise on a disc"),
    pytest.param(disc(128, 50), ("--bits", 8), id="8 bits"),
    pytest.param(np.exp(-(RADIUS / 25) ** 2) * 0.3, (), id="faint smoke"),
    pytest.param(disc(24, 9), layers({"source": "height"}), id="rows that tie"),
    pytest.param(disc(128, 60), (*layers({"source": "sdf"}), "--set", "textures.sdf.spread=4"), id="a clamped field"),
    pytest.param(disc(128, 50), layers({"source": "noise", "curve": 30}), id="crowded values"),
    pytest.param(disc(128, 50), layers({"source": "noise", "weight": 0}), id="no order at all"),
    pytest.param(disc(128, 50), ("--origin", "0.2,0.9"), id="origin"),
])
def test_it_keeps_time(mask, flags):
    values = dissolve(mask, *flags)
    assert pace_error(values, load("mask.png")) < 0.01
    assert values.min() > 0


def test_values_carry_on_outside_the_shape():
    values = dissolve(disc(128, 40))
    steps = np.hypot(*np.gradient(values))
    assert steps[(RADIUS > 38) & (RADIUS < 44)].max() < 1.5 * steps[RADIUS < 38].max()


@pytest.mark.parametrize("blend, formula", [
    ("add", lambda a, b: a + 0.5 * b),
    ("multiply", lambda a, b: a * (0.5 + 0.5 * b)),
    ("min", lambda a, b: np.minimum(a, 0.5 * b)),
    ("max", lambda a, b: np.maximum(a, 0.5 * b)),
])
def test_layers_blend_and_raw_only_stretches(blend, formula):
    first, second = (load(save(name, ramp / 128)) for name, ramp in (("a.png", X), ("b.png", Y)))
    second_layer = {"source": "b.png", "weight": 0.5, "blend": blend, "invert": True, "curve": 2}
    values = dissolve(np.ones((128, 128)), "--pace", "raw", *layers({"source": "a.png"}, second_layer))
    truth = formula(first, (1 - second) ** 2)
    assert values == pytest.approx((truth - truth.min()) / np.ptp(truth), abs=5e-5)


@pytest.mark.parametrize("pace", ["even", "raw"])
def test_a_painted_ramp_keeps_its_levels(pace):
    Image.fromarray(np.tile(np.arange(1024, dtype=np.uint16) * 64, (8, 1))).save("ramp.png")
    assert len(np.unique(dissolve(np.ones((8, 1024)), "--pace", pace, *layers({"source": "ramp.png"})))) == 1024


def test_a_padded_and_shrunk_source_lines_up():
    flags = ("--pace", "raw", *layers({"source": "sdf"}), "--set", "textures.sdf.spread=64")
    mask = disc(128, 30, (50, 70))
    moved = dissolve(mask, *flags, "--set", "textures.sdf.pad=20", "--set", "textures.sdf.scale=0.5")
    assert abs(moved - dissolve(mask, *flags)).max() < 0.03


def test_each_cell_is_baked_as_if_alone():
    cells = [disc(64, 28, (50, 32)), disc(64, 12, (5, 32))]
    flags = ("--set", "textures.sdf.spread=32")
    sheet = dissolve(np.hstack(cells), "--cells", "2x1", *flags)
    assert np.array_equal(sheet, np.hstack([dissolve(cell, *flags) for cell in cells]))


def test_fronts_from_an_origin_are_round():
    x, y = centres(512)
    radius = np.hypot(x - 256, y - 256)
    values = dissolve(disc(512, 240), "--origin", "0.5,0.5", "--pace", "raw")
    ratio = (values / radius)[(radius > 40) & (radius < 235)]
    assert np.ptp(ratio) < 0.02 * ratio.mean()


def test_the_front_goes_round_a_bend():
    u = (abs(X - 64) < 24) & (abs(Y - 64) < 56) & ~((abs(X - 64) < 3) & (Y < 100))
    values = dissolve(u, "--origin", "0.4,0.9")
    assert values[12, 58] < 0.05 < values[110, 64] < 0.9 < values[12, 70]
    save("seed.png", np.hypot(X - 51.2, Y - 12.8) < 2)
    assert abs(dissolve(u, "--origin-mask", "seed.png") - values)[u].max() < 0.03


def test_an_origin_joins_layers_that_do_not_name_it():
    values = dissolve(disc(128, 50), "--origin", "0.1,0.5", *layers({"source": "noise", "weight": 0.1}))
    assert values[64, 20] < 0.1 and values[64, 108] > 0.9
