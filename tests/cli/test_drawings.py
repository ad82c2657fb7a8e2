"""A drawing is drawn as finely as each output needs, and its settings stay in its own pixels."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import centres, corpus, disc, load, record, run, save, write_preset


def draw(name, shape):
    Path(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24">{shape}</svg>')
    return name


def draw_ring(name="ring.svg"):
    return draw(name, '<circle cx="12" cy="12" r="10" fill="none" stroke="currentColor" stroke-width="2"/>')


def radii(side, pad=0):
    """Of each texel from the middle, in the drawing's pixels."""
    x, y = centres(side)
    return np.hypot(x - side / 2, y - side / 2) * (24 + 2 * pad) / side


def errors_in_texels(path, exact, pad=0):
    spread = record(path)["spread"]
    return abs((load(path) - 0.5) * 2 * spread - np.clip(exact, -spread, spread)) * len(exact) / (24 + 2 * pad)


@pytest.mark.parametrize("flags, side, pad, spread", [
    ("", 24, 0, 8), ("--size 64", 64, 0, 8), ("--size 512", 512, 0, 8), ("--scale 2.5 --spread 3", 60, 0, 3),
    ("--scale 8 --pad 4 --spread 4", 256, 4, 4), ("--size 256 --pad 4", 256, 4, 8)])
def test_an_icon_gives_a_clean_field_at_any_size(flags, side, pad, spread):
    run("sdf", draw_ring(), *flags.split(), "-o", "sdf.png")
    exact = abs(radii(side, pad) - 10) - 1
    errors = errors_in_texels("sdf.png", exact, pad)
    # A circle is drawn as four cubic curves, which stray by 0.027% of its radius: 0.06 texels at 512.
    assert errors.mean() < 0.035 and errors[abs(exact) < 0.5].max() < 0.125
    assert (record("sdf.png")["spread"], record("sdf.png")["input_size"]) == (spread, [24, 24])


def test_textures_of_several_sizes_are_verified_and_follow_the_finest():
    textures = {"small": {"type": "sdf", "size": 64, "pad": 2}, "height": {}, "dissolve": {"scale": 4}}
    run("bake", write_preset("p.json", textures, inputs=[draw_ring()]))
    textures["large"] = {"type": "sdf", "size": 256}
    run("bake", write_preset("p.json", textures, inputs=["ring.svg"]))
    run("verify", "p.json")
    run("bake", "p.json", "-o", "fresh")
    for name, side in (("small", 64), ("height", 24), ("dissolve", 96), ("large", 256)):
        assert load(f"baked/ring_{name}.png").shape == (side, side)
        assert (load(f"baked/ring_{name}.png") == load(f"fresh/ring_{name}.png")).all()
    assert errors_in_texels("baked/ring_small.png", abs(radii(64, 2) - 10) - 1, 2).mean() < 0.035


def test_an_implied_source_is_as_fine_as_its_reader():
    run("bake", write_preset("p.json", {"x": {"type": "pack", "r": "sdf", "size": 240}}), draw_ring(), "-o", ".")
    wanted = np.clip(0.5 + (abs(radii(240) - 10) - 1) / 16, 0, 1)
    assert abs(np.atleast_3d(load("ring_x.png"))[..., 0] - wanted).max() < 1 / 255


@pytest.mark.parametrize("further, within", [("dot.svg", 0.035), ("dot.png", 0.35)])
def test_a_further_mask_need_only_have_the_drawings_own_size(further, within):
    draw("dot.svg", '<circle cx="12" cy="12" r="4"/>')
    save("dot.png", disc(24, 4))
    run("bake", write_preset("p.json", {"sdf": {"size": 240, "masks": [further]}}, inputs=[draw_ring()]))
    run("verify", "p.json")
    exact = np.minimum(abs(radii(240) - 10) - 1, radii(240) - 4)
    assert errors_in_texels("baked/ring_sdf.png", exact).mean() < within
    save("wrong.png", disc(25, 4))
    message = run("sdf", "ring.svg", "--size", 240, "--masks", "wrong.png", "-o", "x.png", status=2).stderr
    assert "25x25, but the input is 24x24" in message


def test_a_key_may_be_a_drawing():
    run("dissolve", draw("disc.svg", '<circle cx="12" cy="12" r="10"/>'), "--size", 240,
        "--keys", draw("key.svg", '<circle cx="12" cy="12" r="4"/>'), "-o", "map.png")
    on_key = load("map.png")[abs(radii(240) - 4) < 0.05]
    assert np.ptp(on_key) < 0.02 and 0 < on_key.mean() < 1


def assert_sharp_ring(path, side):
    alpha = np.asarray(Image.open(path))[..., 3] / 255
    assert abs(alpha - np.clip(0.5 - (abs(radii(side) - 10) - 1) * side / 24, 0, 1)).max() < 0.15


def test_a_sprite_is_drawn_at_its_frames_size():
    run("render", "burn", draw_ring(), "--size", 400, "--progress", 0, "--bare", "-o", "frame.png")
    assert_sharp_ring("frame.png", 400)


def test_an_exported_sprite_is_as_fine_as_its_textures():
    run("export", "burn", draw_ring(), "--size", 256, "--engine", "godot", "-o", "out")
    (picture,) = Path("out").rglob("*picture.png")
    assert_sharp_ring(picture, 256)


@pytest.mark.parametrize("path", corpus("icons"))
@pytest.mark.parametrize("side", [64, 512])
def test_a_real_icon(path, side):
    """Its strokes are 2 pixels wide, so the field is 1 deep along them, and little more where they meet."""
    run("bake", write_preset("p.json", {"sdf": {"size": side}}, inputs=[str(path)]))
    run("verify", "p.json")
    assert 0.9 < (0.5 - load(f"baked/{path.stem}_sdf.png").min()) * 16 < 1.6


@pytest.mark.parametrize("preset, flags, side", [("burn", (), 264), ("cloud", ("--cells", 2), 264),
                                                 ("burn", ("--scale", 1), 24), ("pixel", (), 24)])
def test_an_icons_dissolve_map_is_fine_enough_to_be_shown_large(preset, flags, side):
    job = preset, draw_ring(), *flags
    run("bake", *job, "-o", "out")
    assert load("out/ring_dissolve.png").shape == (side, side)
    run("verify", *job, "--baked", "out")
