"""Presets and flags: what they mean, and how wrong ones are refused."""
import json
import os
import subprocess
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from support import disc, load, record, run, save, write_preset

CLEAN = '{\n  "inputs": ["masks/cloud.png"],\n  "textures": {"sdf": {"type": "sdf", "spread": 4.5}}\n}\n'
COMMENTED = CLEAN.replace("{", '{"comment": "a", "//": "b", "//": "c", "$comment": ["d", "e"], "_comment": "",')


def same(first, second):
    made_by = dict.fromkeys(["command", "preset", "checksum"])
    return np.array_equal(load(first), load(second)) and record(first) | made_by == record(second) | made_by


def refusal(text):
    Path("p.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    done = run("bake", "p.json", status=2)
    assert done.stderr.startswith("fxbake: p.json: ") and done.stdout == ""
    return done.stderr


@pytest.fixture(autouse=True)
def mask(in_scratch_folder):
    return save("masks/cloud.png", disc(32, 10))


@pytest.mark.parametrize("text", [
    *(pytest.param(CLEAN.encode(code), id=code) for code in ("utf-16", "utf-16-le", "utf-16-be")),
    "\ufeff" + CLEAN, CLEAN.replace("\n", "\r\n"), CLEAN.replace("/", "\\\\"), CLEAN.replace("4.5", '"4.5"'),
    CLEAN.replace('"type": "sdf", ', ""), CLEAN.replace("{", '{"$schema": "x", "version": 1,', 1),
    CLEAN.replace('"type": "sdf"', '"type": "SDF", "inside": "Low"'), COMMENTED,
    CLEAN.replace("{", '{"description": "",', 1), CLEAN.replace("{", r'{"description": "Two\nlines",', 1)])
def test_as_the_clean_one(mask, text):
    Path("p.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    run("bake", "p.json")
    run("sdf", mask, "--spread", 4.5, "-o", "x.png")
    assert same("baked/cloud_sdf.png", "x.png")


@pytest.mark.parametrize("text, message", [
    (CLEAN.replace("],", "], // masks"), "line 2, column 34: a comment"),
    ("/* x */" + CLEAN, "line 1, column 1: a comment"),
    (CLEAN.replace("4.5", "4.5,"), "line 3, column 52: a trailing comma"),
    (CLEAN.replace('"]', '",\n]'), "line 2, column 31: a trailing comma"),
    (CLEAN.replace("4.5", "4.5,").encode("utf-16"), "line 3, column 52: a trailing comma"),
    (CLEAN + "}", "line 5, column 1: text after the last brace"),
    (CLEAN + "\0x", "line 5, column 1: a NUL"),
    (CLEAN[:-3], "ends before"),
    ("", "ends before"),
    (CLEAN.replace("],", "]"), "line 3, column 3: not valid JSON"),
    (CLEAN.replace("4.5", "NaN"), "not valid JSON at `NaN"),
    (CLEAN.replace("4.5", "null"), "textures.sdf.spread: null is not a value"),
    (CLEAN.replace('"', "'"), "line 2, column 3: the wrong kind of quote"),
    (CLEAN.replace("/", "\\"), "line 2, column 20: a lone backslash"),
    (CLEAN.replace("/c", "\\n"), "inputs: the text holds a control character"),
    (CLEAN.replace("spread", "spraed"),
     'textures.sdf.spraed: unknown key; the nearest known one is "spread"'),
    (CLEAN.replace("inputs", "Inputs"), 'Inputs: unknown key; the nearest known one is "inputs"'),
    (CLEAN.replace("4.5", '4, "bit": 8'), '"bits"'),
    (CLEAN.replace("4.5", '4, "spread": 5'), "textures.sdf.spread: this key is given twice"),
    (CLEAN.replace("}}", '}, "sdf": {}}'), "textures.sdf: this key is given twice"),
    (CLEAN.replace("4.5", "1e999"), "textures.sdf.spread: the number is too large"),
    (CLEAN.replace("{", '{"version": 2, "new": 1,', 1), "version: 2 needs a newer fxbake"),
    ('{"textures": {"noise": {"octaves": 40}}}', "textures.noise.octaves: 40 is outside 1..12"),
    ('{"textures": {"a": {"type": "sfd"}}}', 'textures.a.type: "sfd" is not one of sdf'),
    ('{"textures": {"a": {}}}', "textures.a.type: this key is required"),
    ('{"textures": {"../a": {"type": "noise"}}}', "a texture's name"),
    ('{"textures": {"noise": {}}, "effect": {"type": "fire"}}', "effect.type"),
    ('{"textures": {"noise": {}}, "output": {"name": "{imput}"}}', "output.name"),
    ('{"textures": {"dissolve": {"layers": [{"source": "nosie"}]}}}', 'nearest texture is "noise"'),
    ("{}", "textures: this key is required"),
    ("[]", "a preset is a JSON object"),
    ("[" * 100000, "not valid JSON")], ids=lambda value: str(value)[-40:])
def test_refusals(text, message):
    assert message in refusal(text)


def test_limits():
    assert "limit of 1048576 bytes" in refusal(CLEAN + " " * 2**20)
    assert "limit of 64" in refusal(json.dumps({"textures": {f"n{i}": {"type": "noise"} for i in range(65)}}))
    layers = [{"source": "sdf"}] * 33
    assert "limit of 32" in refusal(json.dumps({"textures": {"dissolve": {"layers": layers}}}))


def test_a_cycle_is_shown():
    textures = {name: {"type": "dissolve", "layers": [{"source": source}]}
                for name, source in ("ab", "bc", "cb")}
    assert "cycle: b -> c -> b" in refusal(json.dumps({"textures": textures}))


def test_sources_may_come_later_and_stay_unwritten(mask):
    write_preset("p.json", {"dissolve": {}, "noise": {"seed": 7, "write": False}})
    run("bake", "p.json", mask)
    assert os.listdir("baked") == ["cloud_dissolve.png"]
    for name, flags in ("set", ["--set", "textures.noise.seed=7"]), ("flag", ["--seed", 7]), ("plain", []):
        run("dissolve", mask, "-o", name, *flags)
        assert os.listdir(name) == ["cloud_dissolve.png"]
        assert same(f"{name}/cloud_dissolve.png", "baked/cloud_dissolve.png") == bool(flags)


def test_precedence(mask):
    write_preset("p.json", {"a": {"type": "sdf", "spread": 3}, "b": {"type": "sdf", "bits": 16}})

    def spreads(*flags):
        run("bake", "p.json", mask, *flags)
        return [record(f"baked/cloud_{name}.png")["spread"] for name in "ab"]

    assert spreads()[0] == 3
    assert spreads("--spread", 9, "--spread=5") == [5, 5]
    assert spreads("--set", "textures.b.spread=7", "--spread", 5, "--bits", 8) == [5, 7]
    assert record("baked/cloud_b.png")["bits"] == 8


def test_set_reaches_into_lists_and_takes_typed_paths(mask):
    os.mkdir("sub")
    layers = [{"source": "noise", "weight": 1}, {"source": "sdf", "weight": 0.5}]
    run("bake", write_preset("sub/p.json", {"dissolve": {"layers": layers}}), mask, "-o", "a",
        "--set", "textures.dissolve.layers.1.weight=2", "--set", f"textures.dissolve.layers.2.source={mask}")
    layers[1:] = [{"source": "sdf", "weight": 2}, {"source": mask}]
    run("dissolve", mask, "--layers", json.dumps(layers), "-o", "b")
    assert same("a/cloud_dissolve.png", "b/cloud_dissolve.png")


def test_switches_and_repeats(mask):
    for flags, inverted in (["--invert", mask], True), (["--invert", "false", mask], False), \
            ([mask, "--invert=true"], True), (["--no-invert", mask], False):
        run("sdf", *flags, "-o", "x.png")
        assert record("x.png")["mask"]["invert"] == inverted
    run("dissolve", mask, "--origin", "0.3,0.5", "--origin", "0.7,0.5", "-o", "a.png")
    run("dissolve", mask, "--origin", "[[0.3,0.5],[0.7,0.5]]", "-o", "b.png")
    assert same("a.png", "b.png")
    run("--quiet", "sdf", "-o", "c.png", "--", save("--a.png", disc()))
    assert load("c.png").shape == (64, 64)


@pytest.mark.parametrize("arguments, message", [
    ("", "usage"),
    ("bkae", 'the nearest is "bake"'),
    ("bake", "usage: fxbake bake PRESET"),
    ("bake clowd", 'the nearest is "cloud"'),
    ("bake masks/cloud.png", "a preset must come first"),
    ("bake cloud -o x.png", "into a folder"),
    ("bake cloud --set seed", "KEY=VALUE"),
    ("bake cloud --set textures.noise.sed=1", '"seed"'),
    ("bake cloud --set textures.dissolve.layers.9.weight=1", "no place in this list"),
    ("bake cloud --set textures.nois.seed=1", 'no such texture; the nearest is "noise"'),
    ("sdf masks/cloud.png -o -", "cannot use a pipe"),
    ("sdf masks/cloud.png", "-o is required"),
    ("sdf masks/cloud.png -o x.png --spred 3", "the nearest is --spread"),
    ("sdf masks/cloud.png -o x.png --spread", "--spread needs a value"),
    ("sdf masks/cloud.png -o x.png --spread 1,5", "spread"),
    ("sdf masks/cloud.png -o x.png --octaves 2", 'no texture here has the key "octaves"'),
    ("sdf masks/cloud.png -o x.png --format exr", "asks for another"),
    ("sdf masks/cloud.png -o x.jpg", "not .jpg"),
    ("noise -o x.png --no-write", "nothing to bake"),
    ("noise -o x.png --gain 0." + "0" * 99, "is not a number"),
    ("noise x -o x.png", "one argument too many"),
    ("noise -o x.png --threads 0", "--threads: 0 is outside"),
    ("noise -o x.png --isa mmx", "--isa"),
    ("noise -o x.png --size 16385", "16384")])
def test_wrong_usage(arguments, message):
    done = run(*arguments.split(), status=2)
    assert message in done.stderr and done.stdout == ""
    assert message in json.loads(run(*arguments.split(), "--json", status=2).stdout)["error"]
    assert os.listdir() == ["masks"]


def test_json_quiet_and_verbose(mask):
    job = ["sdf", mask, "-o", "x.png"]
    assert run(*job, "--quiet").stdout == ""
    assert "threads" in run(*job, "--verbose").stderr
    assert json.loads(run(*job, "--json").stdout)["results"][0]["outputs"][0]["record"] == record("x.png")
    assert "spread" in json.loads(run(*job, "--json", "--spread", -1, status=2).stdout)["error"]
    assert "--spread" in run("sdf", "--help").stdout
    assert run("sdf", "--version").stdout.splitlines()[0].split() == [
        "fxbake", json.loads(run("--version", "--json").stdout)["version"]]


def test_a_decimal_comma_locale(mask):
    if "de_DE.utf8" not in subprocess.run(["locale", "-a"], capture_output=True, text=True).stdout:
        pytest.skip("no German locale is installed")
    Path("p.json").write_text(CLEAN)
    plain = run("bake", "p.json", "--scale", 0.5).stdout
    os.rename("baked", "plain")
    assert run("bake", "p.json", "--scale", 0.5, env={**os.environ, "LC_ALL": "de_DE.utf8"}).stdout == plain
    assert same("baked/cloud_sdf.png", "plain/cloud_sdf.png")


def test_inspect(mask):
    run("sdf", mask, "-o", "x.png")
    done = run("inspect", "x.png", "gone.png", mask, "--json", status=2)
    texture, gone, picture = json.loads(done.stdout)["files"]
    values = load("x.png")
    assert texture["record"] == record("x.png") and "gone.png" in gone["error"]
    assert texture["statistics"]["grey"] == pytest.approx(
        {"min": values.min(), "max": values.max(), "mean": values.mean(), "levels": len(set(values.flat))},
        rel=1e-5)
    assert picture["record"] is None and picture["mask"]["channel"] == "luma"
    assert "spread" in run("inspect", "x.png").stdout


def test_init_writes_presets_that_work_and_fit_the_schema():
    schema = json.loads(run("init", "--describe", "schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    names = [line.split()[0] for line in run("init").stdout.splitlines()]
    assert {"cloud", "burn"} <= set(names)
    for name in names:
        run("init", name)
        validator.validate(json.loads(Path(f"{name}.json").read_text()))
        run("bake", f"{name}.json", "--dry-run")
    validator.validate(json.loads(COMMENTED) | {"description": ""})
    for wrong in ({"noise": {"octaves": 40}}, {"noise": {"spread": 1}}, {"a": {}}, {}):
        assert not validator.is_valid({"textures": wrong})
    Path("cloud.json").write_text("edited")
    assert "--force" in run("init", "cloud", status=2).stderr
    assert Path("cloud.json").read_text() == "edited"


def test_set_amends_the_default_layers(mask):
    run("dissolve", mask, "--set", "textures.dissolve.layers.1.invert=true", "-o", "a.png")
    layers = [{"source": "sdf"}, {"source": "noise", "weight": 0.4, "invert": True}]
    run("dissolve", mask, "--layers", json.dumps(layers), "-o", "b.png")
    assert same("a.png", "b.png")


def test_an_implied_source_takes_its_readers_cells(mask):
    run("dissolve", mask, "--cells", "2x2", "-o", "a.png")
    run("bake", write_preset("p.json", {"sdf": {"cells": 2}, "dissolve": {"cells": 2}}), mask)
    assert same("a.png", "baked/cloud_dissolve.png")


def test_textures_may_be_called_comment_or_like_a_word(mask):
    write_preset("p.json", {"comment": {"type": "sdf"}, "One": {"type": "height"}, "pack": {"r": "One", "bits": 8}})
    run("bake", "p.json", mask)
    assert record("baked/cloud_comment.png")["type"] == "sdf"
    assert abs(load("baked/cloud_pack.png")[..., 0] - load("baked/cloud_One.png")).max() < 0.005


@pytest.mark.parametrize("folder, words", [("D:\\Game", "a Windows drive"), ("d:/Game", "a Windows drive"),
                                           ("\\\\nas\\art", "a Windows share"), ("~/art", "only a shell expands"),
                                           ("res://fx", "a scheme")])
def test_another_programs_root_makes_no_folder(mask, folder, words):
    assert words in refusal(json.dumps({"textures": {"noise": {}}, "output": {"dir": folder}}))
    assert words in run("sdf", mask, "-o", folder, status=2).stderr
    assert sorted(os.listdir()) == ["masks", "p.json"]


@pytest.mark.parametrize("name", ["out.tif", "out.webp", "out.GIF", "out.svg", "out.ktx", "out.avif"])
def test_a_format_that_is_not_written_makes_no_folder(mask, name):
    assert ".png, .exr, .ktx2 and .dds" in run("sdf", mask, "-o", name, status=2).stderr
    assert "folder" in run("bake", "burn", mask, "-o", name, status=2).stderr
    assert os.listdir() == ["masks"]


@pytest.mark.parametrize("keys", ["keys", "keys/k*.png"])
def test_a_folder_or_pattern_gives_its_keys_in_name_order(mask, keys):
    listed = [save(f"keys/k{number}.png", disc(32, radius)) for number, radius in [(1, 8), (2, 6), (10, 3)]]
    job = ("dissolve", mask, "--times", "0.1,0.2,0.9")
    run(*job, "--keys", ",".join(listed), "-o", "listed.png")
    run(*job, "--keys", keys, "-o", "found.png", "--depfile", "d")
    assert same("listed.png", "found.png")
    assert {"keys:", "keys/k10.png:"} <= set(Path("d").read_text().split())
    Path("keys/k3.png").write_text("half saved")
    assert "k3.png" in run("dissolve", mask, "--keys", keys, "-o", "found.png", status=2).stderr
