"""Limits on size, the small budget and drift, against scipy's bilinear samples of the exact maps."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from gpu_files import read_dds
from pictures import ktx2_levels, needs_oiiotool, oiiotool
from support import SOURCE, centres, disc, isas, load, pace_error, record, run, save, write_preset

SMALL = ("--budget", "small")
BC4 = ("--compress", "bc4")
MOST_DRIFT = 0.005 + 0.5 / 255


def blob(width=300, height=200):
    x, y = centres(width, height)
    across, down = 2 * x / width - 1, 2 * y / height - 1
    radius = 0.4 + 0.05 * np.sin(5 * np.arctan2(down, across))
    return np.clip(0.5 + height * (radius - np.hypot(across, down) / 2), 0, 1)


def facts(path):
    return json.loads(run("inspect", path, "--json").stdout)["files"][0]


def size_of(path):
    found = facts(path)
    return found["width"], found["height"]


def drawn(values, shape, mode="nearest"):
    """Bilinear samples at the centres of a picture's pixels."""
    x, y = centres(shape[1], shape[0])
    places = [y * values.shape[0] / shape[0] - 0.5, x * values.shape[1] / shape[1] - 0.5]
    return ndimage.map_coordinates(values, places, order=1, mode=mode)


def drift(values, exact, weight=None, mode="nearest"):
    return np.average(abs(drawn(values, exact.shape, mode) - exact), weights=weight)


def checks(*args, status=0):
    return json.loads(run("verify", *args, "--json", status=status).stdout)["checks"]


@pytest.mark.parametrize("command", ["sdf", "height", "dissolve", "noise"])
@pytest.mark.parametrize("flags, size", [
    (("--max-size", 90), (90, 60)), (("--max-size", 4000), (300, 200)), (("--power-of-two",), (256, 256)),
    (("--power-of-two", "--max-size", 100), (64, 64)), (("--max-size", 50, *BC4), (48, 36)),
    (("--max-size", 1), (1, 1))], ids=str)
def test_limits_set_the_size(command, flags, size):
    source = ("--size", "300x200") if command == "noise" else (save("mask.png", blob()),)
    run(command, *source, *flags, "-o", "a.ktx2")
    assert size_of("a.ktx2") == size


def test_max_size_gives_what_size_does_and_leaves_the_sources_exact():
    run("bake", "burn", save("mask.png", blob()), "-o", "limited", "--max-size", 90)
    run("bake", "burn", "mask.png", "-o", "sized", "--set", "textures.dissolve.size=90x60")
    assert size_of("limited/burn_noise.png") == (90, 90)
    assert np.array_equal(load("limited/mask_dissolve.png"), load("sized/mask_dissolve.png"))


def test_a_textures_own_keys_beat_the_outputs():
    noise = {"type": "noise", "size": 100}
    textures = {"a": noise, "b": {**noise, "max_size": "none", "power_of_two": False, "compress": "none"},
                "c": {"type": "normal", "source": "b"}}
    preset = write_preset("p.json", textures, output={"max_size": 40, "power_of_two": True, "compress": "bc4"})
    assert "so c is not compressed" in run("bake", preset, "-o", ".").stderr
    assert [size_of(name) for name in ("p_a.dds", "p_b.png", "p_c.png")] == [(32, 32), (100, 100), (32, 32)]
    assert load("p_c.png")[..., 2].min() > 0.8


def test_a_flipbooks_frames_stay_whole():
    run("noise", "--size", 50, "--frames", 6, "--max-size", 100, "-o", "a.png")
    run("noise", "--size", 33, "--frames", 6, "-o", "b.png")
    assert np.array_equal(load("a.png"), load("b.png"))
    run("noise", "--size", 50, "--frames", 6, *BC4, "-o", "a.dds")
    assert size_of("a.dds") == (156, 104)


@pytest.mark.parametrize("flags, cause", [
    ((*BC4, "-o", "a.png"), "dds or ktx2, not png"), ((*BC4, "--format", "exr", "-o", "out"), "not exr"),
    ((*BC4, "--max-size", 3, "-o", "out"), "at least 4"),
    (("--frames", 9, "--power-of-two", "-o", "out"), "3x3 frames"),
    (("--frames", 9, "--max-size", 2, "-o", "out"), "no room")], ids=str)
def test_what_cannot_be_stored_is_refused(flags, cause):
    assert cause in run("noise", "--size", 16, *flags, status=2).stderr and not os.listdir()


def test_a_pack_that_asks_for_bc4_is_refused():
    preset = write_preset("p.json", {"x": {"type": "pack", "r": "noise", "compress": "bc4"}})
    assert "cannot compress a pack" in run("bake", preset, status=2).stderr


@pytest.mark.parametrize("flags", [("--size", 50), ("--max-size", 50), ("--scale", 0.25, "--cells", "2x2")], ids=str)
def test_spread_texels_follows_the_size(flags):
    save("mask.png", disc(200, 70))
    run("sdf", "mask.png", *flags, "--spread-texels", 3, "-o", "a.png")
    run("sdf", "mask.png", *flags, "--spread", 12, "-o", "b.png")
    assert record("a.png")["spread"] == 12 and abs(load("a.png") - load("b.png")).max() < 2e-3


@pytest.mark.parametrize("keys", [{"max_size": 50}, {"budget": "small"}], ids=str)
def test_spread_texels_follows_a_packs_size(keys):
    textures = {"d": {"type": "sdf", "spread_texels": 3, "write": False}, "x": {"type": "pack", "g": "d", **keys}}
    run("bake", write_preset("p.json", textures), save("mask.png", disc(200, 70)), "-o", ".")
    side = size_of("mask_x.png")[0]
    assert side <= 50 and record("mask_x.png")["channels"]["g"]["spread"] == pytest.approx(3 * 200 / side)
    run("verify", "p.json", "mask.png", "--baked", ".")


@pytest.mark.parametrize("scale, status", [(0.7, 0), (0.1, 1)])
def test_drift_is_the_mean_difference_from_the_exact_map(scale, status):
    job = ("burn", save("mask.png", blob()), "--set", f"textures.dissolve.scale={scale}")
    run("bake", "burn", "mask.png", "-o", "exact")
    run("bake", *job, "-o", "out")
    (check,) = [check for check in checks(*job, "--baked", "out", status=status) if check["check"] == "drift"]
    wanted = drift(load("out/mask_dissolve.png"), load("exact/mask_dissolve.png"), load("mask.png"))
    assert check["figure"] == pytest.approx(wanted, abs=2e-5) and check["passed"] == (status == 0)
    assert check["limit"] == pytest.approx(0.005, abs=1e-5)


@pytest.mark.parametrize("flags", [(), BC4, ("--power-of-two",), (*BC4, "--mipmaps")], ids=str)
def test_a_small_bake_is_near_the_exact_one_and_keeps_pace(flags):
    job = ("burn", save("mask.png", blob()), *SMALL, "--format", "dds", *flags)
    run("bake", "burn", "mask.png", "-o", "exact")
    run("bake", *job, "-o", "out")
    run("verify", *job, "--baked", "out")
    weight = load("mask.png")
    for name in ("mask_dissolve", "mask_height", "burn_noise"):
        exact = load(f"exact/{name}.png")
        (values, *_), kept = read_dds(f"out/{name}.dds")
        assert kept["bits"] == 8 and values.size < exact.size / 3
        assert "--power-of-two" not in flags or values.size & (values.size - 1) == 0
        # The worst that a decoder does is to round down.
        values = np.floor(values[..., 0] * 255 + 1e-6) / 255
        sampling = {"mode": "grid-wrap"} if "noise" in name else {"weight": weight}
        assert drift(values, exact, **sampling) <= MOST_DRIFT
        if "dissolve" in name:
            assert values.min() > 0 and pace_error(drawn(values, weight.shape), weight) < 0.01


def test_small_beats_the_least_scale_that_passes():
    save("mask.png", blob())
    run("dissolve", "mask.png", *SMALL, "-o", "small.png")
    run("dissolve", "mask.png", "-o", "exact.png")
    run("dissolve", "mask.png", "--size", "%dx%d" % size_of("small.png"), "--bits", 8, "-o", "scaled.png")
    small, scaled = (drift(load(name), load("exact.png"), load("mask.png")) for name in ("small.png", "scaled.png"))
    assert 0.75 * MOST_DRIFT < small < MOST_DRIFT < scaled


def test_a_small_sdf_keeps_its_edge_to_a_pixel():
    mask = np.maximum(disc(256, 60), np.pad(np.ones((40, 200)), ((30, 186), (28, 28))))
    run("sdf", save("mask.png", mask), *SMALL, "--spread", 16, "-o", "a.png")
    wrong = (drawn(load("a.png"), mask.shape) < 0.5) != (mask > 0.5)
    depth = np.maximum(ndimage.distance_transform_edt(mask > 0.5), ndimage.distance_transform_edt(mask <= 0.5))
    assert max(size_of("a.png")) <= 128 and depth[wrong].max(initial=0) <= 2


@pytest.mark.parametrize("flags", [("--kind", "blue"), ("--kind", "white"), ("--kind", "cellular", "--cell", "flat")],
                         ids=str)
def test_noise_that_is_read_texel_by_texel_keeps_its_size(flags):
    run("noise", "--size", 64, *flags, *SMALL, "-o", "a.png")
    assert (size_of("a.png"), record("a.png")["bits"]) == ((64, 64), 8)


def test_blocks_are_given_up_where_none_pass():
    job = ("dissolve", save("mask.png", disc(64, 22) - disc(64, 19)), *SMALL, *BC4, "-o", "a.dds")
    run(*job, "--set", "verify.pace_error=1", "--set", "verify.banding=1")
    assert read_dds("a.dds")[1]["compress"] == "bc4"
    assert "dissolve is not compressed" in run(*job).stderr and "compress" not in read_dds("a.dds")[1]
    assert "in bc4, dissolve fails" in run(*job, "--budget", "exact").stderr
    assert read_dds("a.dds")[1]["compress"] == "bc4"
    assert not run("dissolve", save("mask.png", blob()), *BC4, "-o", "a.dds").stderr


def test_the_rounding_of_blocks_is_what_the_exact_map_loses_in_them():
    job = (write_preset("p.json", {"noise": {"size": 64, "kind": "white"}}), "--format", "dds")
    run("bake", *job, "-o", "exact")
    run("bake", *job, *BC4)
    lost = abs(read_dds("baked/p_noise.dds")[0][0] - read_dds("exact/p_noise.dds")[0][0]).mean()
    (check,) = [check for check in checks(*job, *BC4) if check["check"] == "drift"]
    assert lost > 0.02 and [check["figure"], check["limit"]] == pytest.approx([lost, lost + 0.005], abs=2e-4)


def test_more_bits_are_kept_where_eight_do_not_pass():
    run("dissolve", save("mask.png", blob()), *SMALL, "--set", "verify.banding=0.002", "-o", "a.png")
    assert record("a.png")["bits"] == 16 and size_of("a.png")[0] < 300


@pytest.mark.parametrize("texture", [
    {"type": "pack", "r": "sdf", "g": "noise", "b": "one", "a": "dissolve"}, {"type": "pack", "r": "paint.png"},
    {"type": "pack", "r": "height", "format": "ktx2"}, {"type": "normal", "source": "height"},
    {"type": "noise", "size": 96, "frames": 4, "period": 2, "octaves": 1}, {"type": "dissolve", "format": "exr"},
    {"type": "dissolve", "keys": ["key.png"]}, {"type": "sdf", "pad": 10, "border": "extend"},
    {"type": "sdf", "border": "wrap", "mipmaps": True, "compress": "bc4"},
    {"type": "height", "shape": "radial"}], ids=str)
@pytest.mark.parametrize("keys", [{}, {"cells": "2x1"}], ids=str)
def test_every_kind_of_texture_gets_smaller_and_passes(texture, keys):
    save("paint.png", centres(512, 256)[0] / 512)
    save("key.png", np.hstack([disc(256, 40)] * 2))
    save("mask.png", np.hstack([blob(256, 256), disc(256, 100)]))
    preset = write_preset("p.json", {"x": texture}, inputs="mask.png", **keys)
    exact = json.loads(run("bake", preset, "--json").stdout)["memory"]
    assert json.loads(run("bake", preset, *SMALL, "--json").stdout)["memory"] < 0.7 * exact
    run("verify", preset, *SMALL)


@pytest.mark.parametrize("mask", [np.zeros((9, 9)), np.ones((40, 40)), np.ones((1, 1)), np.eye(5), np.ones((3, 70))],
                         ids=range(5))
@pytest.mark.parametrize("flags", [SMALL, SMALL + BC4], ids=str)
def test_extreme_masks_pass(mask, flags):
    run("bake", "burn", save("mask.png", mask), "-o", "out", *flags)
    failed = {check["check"] for check in checks("burn", "mask.png", "--baked", "out", *flags, status=None)
              if check["passed"] is False}
    assert not failed


def test_a_meshs_maps_get_smaller_and_pass():
    job = (write_preset("p.json", {"noise": {"size": 256}, "height": {"size": 256},
                                   "dissolve": {"size": 256, "layers": [{"source": "height"}]}}),
           SOURCE / "presets" / "samples" / "figure.glb", *SMALL)
    run("bake", *job)
    run("verify", *job)
    assert record("baked/figure_dissolve.png")["memory"] < 256 * 256 / 2


def test_other_limits_mean_a_new_bake_but_do_not_make_verify_call_it_stale():
    job = ("burn", save("mask.png", blob()), *SMALL)
    run("bake", *job, "-o", "out")
    first = size_of("out/mask_dissolve.png")
    assert "4 files" not in run("bake", *job, "-o", "out").stdout
    run("verify", *job, "--baked", "out", "--drift", 0.05)
    failed = {check["check"] for check in checks(*job, "--baked", "out", "--drift", 0.001, status=1)
              if check["passed"] is False}
    assert failed == {"drift"}
    run("bake", *job, "-o", "out", "--set", "verify.drift=0.001")
    assert size_of("out/mask_dissolve.png")[0] > 1.3 * first[0]


def test_render_draws_in_memory_what_it_would_from_the_files():
    job = ("burn", save("mask.png", blob()), *SMALL, *BC4)
    run("bake", *job, "-o", "out")
    run("render", *job, "--progress", 0.5, "-o", "memory.png")
    assert not run("render", *job, "--baked", "out", "--progress", 0.5, "-o", "files.png").stderr
    run("render", "burn", "mask.png", "--progress", 0.5, "-o", "exact.png")
    assert np.array_equal(load("memory.png"), load("files.png"))
    assert 0 < abs(load("memory.png") - load("exact.png")).mean() < 0.02


def test_the_choice_does_not_depend_on_threads_or_instructions():
    save("mask.png", blob(700, 500))
    files = set()
    for flags in [("--threads", 1, "--isa", isa) for isa in isas()] + [("--threads", 3)]:
        run("dissolve", "mask.png", *SMALL, "--bits", "float", "--set", "verify.banding=0.002", *flags, "-o", "a.ktx2")
        files.add(Path("a.ktx2").read_bytes())
    assert len(files) == 1 and ktx2_levels("a.ktx2")[0].shape[1] < 700


def test_the_summary_and_the_json_give_the_memory():
    noise = {"type": "noise", "size": "64x32"}
    wanted = {"a": 4096, "b": 1024 + 256 + 64 + 16 + 3 * 8, "c": 8192}
    preset = write_preset("p.json", {"a": noise, "b": {**noise, "compress": "bc4", "mipmaps": True},
                                     "c": {"type": "pack", "r": "a", "bits": 8}})
    assert "13.4 KiB in memory" in run("bake", preset).stdout
    for flags in (("--force",), ()):
        report = json.loads(run("bake", preset, "--json", *flags).stdout)
        (result,) = report["results"]
        assert {output["texture"]: output["memory"] for output in result["outputs"]} == wanted
        assert report["memory"] == result["memory"] == sum(wanted.values())
    last = run("sdf", save("a.png", disc()), save("b.png", disc()), "-o", "out").stdout.splitlines()[-1]
    assert last.endswith("0 failed, 16 KiB in memory")


def test_unitys_import_files_follow_a_small_budget():
    job = ("burn", save("mask.png", blob()), "--engine", "unity")
    run("bake", *job, "-o", "out")
    run("bake", *job, "-o", "out", *SMALL)
    assert Path("out/mask_dissolve.png.meta").read_text().count("textureFormat: 63") == 3
    run("verify", *job, "--baked", "out", *SMALL)
    run("bake", *job, "-o", "out", *SMALL, *BC4)
    assert sum(check["check"] == "import" for check in checks(*job, "--baked", "out", *SMALL, *BC4)) == 4


@needs_oiiotool
def test_an_exrs_one_channel_is_named_for_its_engine():
    preset = write_preset("p.json", {"noise": {"size": 16, "format": "exr"}})
    for engine, name in (("godot", "R"), ("unity", "Y"), ("none", "R")):
        run("bake", preset, "--engine", engine)
        assert f"channel list: {name}\n" in oiiotool("--info", "-v", "baked/p_noise.exr")
        assert ("lone R" in run("verify", preset, "--engine", "unity", status=None).stdout) == (name == "R")
        assert "stale 0" in run("verify", preset, status=None).stdout


def test_a_file_that_godot_cannot_load_fails():
    preset = write_preset("p.json", {"x": {"type": "pack", "r": "noise", "size": 8, "bits": 8, "format": "ktx2"}})
    run("bake", preset)
    assert "Godot cannot load" in run("verify", preset, "--engine", "godot", status=1).stdout


@pytest.mark.parametrize("ending", ["png", "exr", "ktx2", "dds"])
def test_a_long_record_is_read_and_its_checksum_checked(ending):
    frames = {f"frame {i:0200}": {"frame": {"x": i % 25 * 4, "y": i // 25 * 4, "w": 4, "h": 4}} for i in range(500)}
    Path("sheet.json").write_text(json.dumps({"frames": frames}))
    command = ("height", save("sheet.png", np.ones((80, 100))), "--channel", "frame", "--format",
               ending, "-o", "out")
    run(*command)
    assert len(json.dumps(facts(f"out/sheet_height.{ending}")["record"])) > 100_000
    assert "up to date" in run(*command).stdout
    run(*command, "--direction", "left")


@pytest.mark.parametrize("preset", ["burn", "cloud"])
@pytest.mark.parametrize("flags, most", [(SMALL, 0.04), (SMALL + BC4, 0.025)], ids=str)
def test_the_corpus_is_within_its_share_of_memory(preset, flags, most):
    if "FXBAKE_CORPUS" not in os.environ:
        pytest.skip("FXBAKE_CORPUS is not set")
    masks = Path(os.environ["FXBAKE_CORPUS"], "masks")
    job = (preset, masks, *flags, *(f"--set=textures.{name}.write=false" for name in ("sdf", "noise", "height")))
    memory = json.loads(run("bake", *job, "-o", "out", "--json").stdout)["memory"]
    run("verify", *job, "--baked", "out")
    assert memory <= most * sum(4 * np.prod(Image.open(path).size) for path in masks.iterdir())


@pytest.mark.parametrize("side", [12, 24, 64, 200])
def test_a_small_sdf_of_a_plain_disc_still_draws_it(side):
    """Four equal texels near 0.5 are nowhere far from the contour by their values, and draw no shape at all."""
    mask = disc(side, 0.42 * side)
    run("sdf", save("disc.png", mask), *SMALL, "-o", "sdf.png")
    values = load("sdf.png")
    x, y = centres(side)
    places = [y * values.shape[0] / side - 0.5, x * values.shape[1] / side - 0.5]
    drawn, inside = ndimage.map_coordinates(values, places, order=1, mode="nearest") < 0.5, mask >= 0.5
    depth = ndimage.distance_transform_edt(inside) + ndimage.distance_transform_edt(~inside)
    assert depth[drawn != inside].max(initial=0) <= 2
