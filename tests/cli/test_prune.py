"""--prune removes a preset's stray textures, and nothing else."""
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin
from support import SOURCE, disc, run, save, tree_of, write_preset


@pytest.fixture(autouse=True)
def project(in_scratch_folder):
    for index, name in enumerate(("art/a.png", "art/sub/a.png", "art/sub/b.png", "more/c.png")):
        save(name, disc(24, 5 + index))
    write_preset("p.json", {"sdf": {}, "noise": {"size": 8}}, inputs=["art", "more/c.png"])


@pytest.mark.parametrize("engine, ending", [("unity", ".meta"), ("godot", ".import")])
def test_leaves_what_a_fresh_bake_gives(engine, ending):
    run("bake", "p.json", "--engine", engine)
    shutil.rmtree("art/sub")
    os.rename("art/a.png", "art/renamed.png")
    before = tree_of("baked")
    strays = [f"baked/{name}_sdf.png{end}" for name in ("a", "sub/a", "sub/b") for end in (ending, "")]
    said = run("bake", "p.json", "--engine", engine, "--prune", "--dry-run").stdout
    assert [line[13:] for line in said.splitlines() if line.startswith("would remove ")] == strays
    assert tree_of("baked") == before
    assert json.loads(run("bake", "p.json", "--engine", engine, "--prune", "--json").stdout)["removed"] == strays
    pruned = tree_of("baked")
    assert not Path("baked/sub").exists()
    shutil.rmtree("baked")
    run("bake", "p.json", "--engine", engine)
    assert pruned == tree_of("baked")


def test_a_texture_that_the_preset_dropped_or_a_rule_skips_goes():
    run("bake", "p.json")
    write_preset("p.json", {"sdf": {}}, inputs=["art"], rules=[{"match": "art/sub/b.png", "skip": True}])
    assert "removed baked/p_noise.png" in run("bake", "p.json", "--prune").stdout
    assert set(tree_of("baked")) == {"a_sdf.png", "sub/a_sdf.png"}


def test_what_is_not_the_presets_own_stays():
    run("bake", "p.json")
    save("x.png", disc(24, 9))
    run("bake", "cloud", "x.png", "-o", "baked")
    run("sdf", "x.png", "-o", "baked/single.png")
    run("bake", "p.json", "x.png", "-o", "elsewhere")
    os.symlink("../elsewhere", "baked/linked")
    os.symlink("../elsewhere/x_sdf.png", "baked/link.png")
    save("baked/art.png", disc(24, 3))
    shutil.copy(SOURCE / "tests/cli/data/0.1.0/godot/map.png", "baked/old.png")
    with Image.open("baked/sub/b_sdf.png") as image:
        text = PngImagePlugin.PngInfo()
        text.add_text("fxbake", image.info["fxbake"])
        image.transpose(Image.FLIP_LEFT_RIGHT).save("baked/sub/b_sdf.png", pnginfo=text)
    os.remove("art/sub/b.png")
    before = tree_of(".")
    assert "remove" not in run("bake", "p.json", "--prune").stdout
    assert tree_of(".") == before


def test_naming_one_input_spares_the_others():
    run("bake", "p.json")
    os.remove("art/sub/b.png")
    run("bake", "p.json", "art/a.png", "--prune")
    assert set(tree_of("baked")) == {"a_sdf.png", "sub/a_sdf.png", "c_sdf.png", "p_noise.png"}


def test_an_old_output_that_the_preset_reads_stays():
    run("bake", "p.json")
    os.remove("art/sub/b.png")
    write_preset("p.json", {"dissolve": {"layers": [{"source": "baked/sub/b_sdf.png"}]}}, inputs=["art/a.png"])
    run("bake", "p.json", "--prune")
    assert set(tree_of("baked")) == {"a_dissolve.png", "sub/b_sdf.png"}


@pytest.mark.parametrize("named", [[], ["art/a.png"]])
@pytest.mark.parametrize("lose", [lambda: shutil.rmtree("more"),
                                  lambda: (shutil.move("art/sub", "away"), os.symlink("../absent", "art/sub")),
                                  lambda: write_preset("p.json", {"sdf": {}}, inputs=["art", "mroe/*"]),
                                  lambda: write_preset("p.json", {"sdf": {}}, inputs=["art", "@gone"])])
def test_nothing_goes_if_an_input_cannot_be_searched(lose, named):
    run("bake", "p.json")
    before = tree_of("baked")
    os.remove("art/sub/b.png")
    lose()
    assert "--prune removes nothing" in run("bake", "p.json", *named, "--prune", status=2).stderr
    assert tree_of("baked") == before


def test_a_single_texture_command_prunes_its_own():
    run("sdf", "art", "-o", "out")
    run("height", "art", "-o", "out")
    shutil.rmtree("art/sub")
    run("sdf", "art", "-o", "out", "--prune")
    assert set(tree_of("out")) == {"a_sdf.png", "a_height.png", "sub/a_height.png", "sub/b_height.png"}
    assert "would do nothing" in run("sdf", "art/a.png", "-o", "one.png", "--prune", status=2).stderr


def test_the_texture_of_a_picture_that_this_build_cannot_read_stays():
    save("more/kept.png", disc())
    save("more/sub/logo.png", disc())
    run("sdf", "more", "-o", "fields")
    before = tree_of("fields")
    Path("more/sub/logo.png").rename("more/sub/logo.avif")
    run("sdf", "more", "-o", "fields", "--prune")
    assert tree_of("fields") == before and len(before) >= 2
