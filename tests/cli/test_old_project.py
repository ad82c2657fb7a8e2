"""A project that fxbake 0.3.0 baked, with rules, an atlas and a budget, which every later build must open.

That release made these parts of data/0.3.0. Never make them again.

    fxbake bake game.json                              # into baked/
    fxbake inspect baked/* --json                      # inspected.json holds its list of files
    fxbake render game.json art/sheet.png --baked baked --progress 0.5 --bare -o frame.png
"""
import json
import shutil
from pathlib import Path

import pytest

from support import load, run, tree_of
from test_old_files import assert_holds_all_of

OLD = Path(__file__).with_name("data") / "0.3.0"
INSPECTED = json.loads((OLD / "inspected.json").read_text())


@pytest.fixture(autouse=True)
def old_project(in_scratch_folder):
    for path in OLD.rglob("*.*"):
        path.relative_to(OLD).parent.mkdir(exist_ok=True)
        shutil.copyfile(path, path.relative_to(OLD))


@pytest.mark.parametrize("wanted", INSPECTED, ids=lambda facts: facts["file"])
def test_inspect_finds_the_same_record_and_values(wanted):
    assert_holds_all_of(json.loads(run("inspect", wanted["file"], "--json").stdout)["files"][0], wanted)


def test_render_draws_the_same_shape_from_them():
    run("render", "game.json", "art/sheet.png", "--baked", "baked", "--progress", 0.5, "--bare", "-o", "new.png")
    assert abs(load("new.png") - load("frame.png"))[..., 3].mean() < 2 / 255


def test_a_bake_renews_them_without_force():
    run("bake", "game.json")
    run("bake", "game.json", "-o", "fresh")
    assert tree_of("baked") == tree_of("fresh")


def test_prune_knows_them_for_its_own():
    Path("art/boss.png").unlink()
    run("bake", "game.json", "--prune")
    assert sorted(tree_of("baked")) == sorted(name for name in tree_of(OLD / "baked") if "boss" not in name)
