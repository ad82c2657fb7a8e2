"""Every command replaces only what the same job wrote and nobody changed, or the file that -o names."""
import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import FXBAKE, disc, load, record, run, save

SMALL = ("--set", "textures.noise.size=32")
FRAME = ("--progress", 0.5, *SMALL)


@pytest.fixture(autouse=True)
def hero(in_scratch_folder):
    return save("hero.png", disc(48, 16))


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(*command):
    before = files()
    message = run(*command, status=2).stderr
    assert {name: data for name, data in files().items() if name in before} == before
    return message


def statuses(*command):
    results = json.loads(run(*command, "--json").stdout)["results"]
    return [output["status"] for result in results for output in result["outputs"]]


def retouch(path):
    """Paints on a texture and keeps its record, as some paint programs do."""
    with Image.open(path) as image:
        values, chunks = np.array(image), PngImagePlugin.PngInfo()
        chunks.add_text("fxbake", image.info["fxbake"])
    values[:4] = 0
    Image.fromarray(values).save(path, pnginfo=chunks)


def write_model():
    """A glTF square whose buffer and picture are files of their own."""
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]], "f4")
    Path("model.bin").write_bytes(np.pad(corners, ((0, 0), (0, 1))).tobytes() + corners.tobytes())
    save("skin.png", np.dstack([disc(16, 6)] * 3))
    Path("model.gltf").write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}],
        "images": [{"uri": "skin.png"}], "buffers": [{"uri": "model.bin", "byteLength": 120}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}, {"buffer": 0, "byteOffset": 72, "byteLength": 48}],
        "accessors": [{"bufferView": view, "componentType": 5126, "count": 6, "type": kind}
                      for view, kind in enumerate(["VEC3", "VEC2"])]}))


@pytest.mark.parametrize("command", [
    ("render", "burn", "hero.png", *FRAME, "-o", "x.png", "--strength", "art_0.png"),
    ("render", "burn", "hero.png", "--frames", 2, *SMALL, "-o", "art_%d.png"),
    ("sdf", "hero.png", "-o", "out", "--depfile", "art_0.png"),
    ("sdf", "hero.png", "-o", ".", "--name", "art_0")], ids=["strength", "sequence", "depfile", "texture"])
def test_art_stays_short_of_force(command):
    art = Path(save("art_0.png", disc(20, 5))).read_bytes()
    assert "--force" in refused(*command)
    run(*command, "--force")
    assert Path("art_0.png").read_bytes() != art
    run(*command)


def test_a_stamp_keeps_what_a_file_holds():
    Path("notes.txt").write_text("mine")
    run("sdf", "hero.png", "-o", "out", "--stamp", "notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def test_an_edited_import_script_stays():
    job = ("sdf", "hero.png", "--engine", "unreal", "-o", "out/sdf.png")
    run(*job)
    script = Path("out/fxbake_import.py")
    written = script.read_text()
    script.write_text(written + "print('mine')\n")
    run(*job)
    assert "mine" in script.read_text()
    run(*job, "--force")
    assert script.read_text() == written


def test_a_makefile_is_no_depfile():
    Path("Makefile").write_text("all: \\\n  hero.png\n\tfxbake sdf hero.png -o out\n")
    assert "--force" in refused("sdf", "hero.png", "-o", "out", "--depfile", "Makefile")


@pytest.mark.parametrize("command", [
    ("sdf", "hero.png", "-o", "hero.png"), ("sdf", "hero.png", "-o", "out", "--depfile", "hero.png"),
    ("render", "burn", "hero.png", *FRAME, "-o", "x.png", "--strength", "./hero.png"),
    ("height", "model.gltf", "--size", 16, "-o", "skin.png"),
    ("height", "model.gltf", "--size", 16, "-o", "out", "--depfile", "model.bin"),
    ("height", "model.gltf", "--size", 16, "-o", "out", "--stamp", "model.bin"),
    ("render", "burn-mesh", "model.gltf", "--size", 32, *FRAME, "-o", "skin.png")], ids=lambda c: " ".join(map(str, c)))
def test_an_input_is_never_replaced(command):
    write_model()
    assert "input" in refused(*command, "--force")


def test_two_presets_do_not_replace_each_others_maps():
    run("bake", "cloud", "hero.png", *SMALL)
    message = refused("bake", "burn", "hero.png", *SMALL)
    assert all(words in message for words in ('"bake cloud"', '"bake burn"', "-o", "--name", "--force"))
    run("bake", "burn", "hero.png", *SMALL, "--name", "{input}_{preset}_{texture}")
    assert record("baked/hero_dissolve.png")["preset"] == "cloud"
    run("bake", "burn", "hero.png", *SMALL, "--force")
    assert record("baked/hero_dissolve.png")["preset"] == "burn"


def test_a_render_does_not_draw_from_another_presets_map():
    run("render", "burn", "hero.png", *FRAME, "-o", "own.png")
    run("bake", "cloud", "hero.png", *SMALL)
    assert "another preset" in run("render", "burn", "hero.png", *FRAME, "-o", "after.png").stderr
    assert np.array_equal(load("own.png"), load("after.png"))


def test_a_retouched_map_stays():
    job = ("dissolve", "hero.png", "--bits", 8, *SMALL, "-o", "out")
    run(*job)
    retouch("out/hero_dissolve.png")
    painted = files()
    assert statuses(*job) == ["up-to-date"] and files() == painted
    assert "changed since" in refused(*job, "--set", "textures.noise.seed=9")
    assert statuses(*job, "--set", "textures.noise.seed=9", "--force") == ["baked"]


@pytest.mark.parametrize("storage", ["png", "exr", "exr --mipmaps", "ktx2", "ktx2 --mipmaps"])
def test_a_damaged_output_is_baked_again(storage):
    job = ("noise", "--size", 128, "-o", "out", "--format", *storage.split())
    run(*job)
    (path,) = Path("out").iterdir()
    whole = path.read_bytes()
    for at in len(whole) // 2, len(whole) - 520:
        path.write_bytes(whole[:at] + bytes(500) + whole[at + 500:])
        assert statuses(*job) == ["baked"] and path.read_bytes() == whole


def test_a_shorter_sequence_removes_only_its_own_old_frames():
    job = ("render", "burn", "hero.png", *SMALL, "-o", "f/%02d.png", "--strength", "f/s%d.png", "--frames")
    run(*job, 8)
    retouch("f/05.png")
    save("f/09.png", disc())
    run(*job, 4)
    assert sorted(os.listdir("f")) == [f"{name}.png" for name in "00 01 02 03 05 09 s0 s1 s2 s3".split()]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_watch_sees_a_buffer_that_is_saved_slowly():
    write_model()
    turned = np.frombuffer(Path("model.bin").read_bytes(), "f4").copy()
    turned[1:18:3] *= -1
    with open("log", "w") as log, subprocess.Popen([FXBAKE, "height", "model.gltf", "--size", "16", "-o", "out",
                                                    "--watch"], stdout=log, stderr=log) as watcher:
        try:
            wait_for(lambda: "watching" in Path("log").read_text())
            before = load("out/model_height.png")
            with open("model.bin", "wb", buffering=0) as file:
                file.write(turned[:10].tobytes())
                wait_for(lambda: Path("log").read_text().count("fxbake:") > 1)
                file.write(turned[10:].tobytes())
            wait_for(lambda: np.allclose(load("out/model_height.png"), 1 - before, atol=0.01))
        finally:
            watcher.terminate()
