"""An export beside earlier work: it is all or nothing, clashes with nothing, and loses nothing in silence."""
import errno
import itertools
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from exports import burn, entries, export, look_of, project, snapshot, sprite
from support import FXBAKE, disc, run, save, tree_of
from test_faults import shim  # noqa: F401 (a fixture)

RESOURCE = Path("fx/p_effect.tres")
EFFECT = Path("addons/fxbake/effect.gd")


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    project()
    burn()


def refused(*arguments):
    """What a refused export said, which has changed nothing."""
    before = snapshot()
    said = run("export", *arguments, *["-o", "fx"] * ("-o" not in arguments), status=2).stderr
    assert snapshot() == before
    return said


def one(pattern):
    (path,) = Path("fx/p_effect").glob(pattern)
    return path


def edit_manifest(folder, change):
    path = Path(folder, "fxbake.manifest")
    manifest = json.loads(path.read_text())
    change(manifest)
    path.write_text(json.dumps(manifest))


@pytest.mark.parametrize("engine", ["godot", "unity", "glsl"])
def test_a_second_export_touches_no_file_and_no_folder(engine):
    job = ("p.json", sprite("a.png"), sprite("b.png"), "--engine", engine)
    export(*job)
    before = snapshot(), [path.stat().st_mtime_ns for path in Path().rglob("*")]
    assert export(*job)["written"] == []
    assert (snapshot(), [path.stat().st_mtime_ns for path in Path().rglob("*")]) == before


def test_only_what_a_change_reaches_is_written():
    export("p.json", sprite("a.png"), sprite("b.png"))
    data = {"fx/p_effect/look.json", "fx/p_effect/fxbake.manifest"}
    assert set(export("p.json", sprite("a.png", 12))["written"]) == data | {str(one("a_*.exr"))}
    assert set(export("p.json", "--set", "effect.edge.inner=#0000ff")["written"]) == data


@pytest.mark.parametrize("pattern", ["a_*.exr", "a_*.import", "noise.exr", "look.json", "*.manifest", "../*.tres"])
def test_a_missing_file_comes_back(pattern):
    export("p.json", sprite("a.png"))
    before = tree_of(".")
    one(pattern).unlink()
    export("p.json", "a.png")
    assert tree_of(".") == before


def test_other_line_ends_are_no_edit():
    export("p.json", sprite("a.png"))
    for path in EFFECT, RESOURCE, one("look.json"), one("*.manifest"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert [export("p.json", "a.png")[key] for key in ("written", "notes")] == [[], []]
    export("p.json", sprite("b.png"), "--duration", 3)
    assert look_of()["looks"][0]["duration"] == 3 and "b_" in RESOURCE.read_text()


def test_inputs_of_like_names_keep_their_own_maps():
    names = ["a/idle.png", "b/idle.png", "hero_1.png", "hero-1.png", "hero 1.png", "Hero_1.png", "hero_1.tga",
             "x" * 200 + "a.png", "x" * 200 + "b.png"]
    export("p.json", *(sprite(name, 4 + i) for i, name in enumerate(names[:-1])))
    export("p.json", sprite(names[-1], 14))
    files = [entry["maps"]["dissolve"]["file"] for entry in entries().values()]
    assert len({file.lower() for file in files}) == len(names)
    assert len({Path("fx/p_effect", file).read_bytes() for file in files}) == len(names)


def test_two_looks_and_a_bake_share_a_folder():
    sprite("a.png")
    run("bake", "p.json", "a.png", "-o", "fx")
    export(burn("hero_1.json"), "a.png")
    before = snapshot()
    export(burn("hero-1.json"), "a.png", "--seed", 5)
    export("p.json", "a.png", "--seed", 6)
    run("bake", "p.json", "a.png", "-o", "fx", "--prune")
    assert before.items() <= snapshot().items()


def test_exports_at_the_same_time_take_turns():
    names = [sprite(f"{name}.png") for name in "abcdef"]
    Path("f.png").write_text("no picture")
    jobs = [subprocess.Popen([FXBAKE, "export", "p.json", name, "-o", "fx", "--quiet"]) for name in reversed(names)]
    assert [job.wait(300) for job in jobs] == [2, 0, 0, 0, 0, 0]
    assert list(entries()) == [f"res://{name}" for name in names[:-1]]
    assert export("p.json")["written"] == []


def test_another_preset_of_the_same_name_is_refused_until_the_first_is_gone():
    Path("other").mkdir()
    export("p.json")
    assert "p.json" in refused(burn("other/p.json"))
    assert "godot" in refused("p.json", "--engine", "glsl")
    os.remove("p.json")
    export("other/p.json")


def test_earlier_inputs_stay_and_follow_the_new_settings():
    save("sheet.png", np.dstack([np.tile(disc(32, 10), (1, 2))] * 4))
    export("p.json", "sheet.png", "--cells", "2x1")
    before = one("sheet_*.exr").read_bytes()
    export("p.json", sprite("a.png"), "--seed", 4)
    assert [len(entry["regions"]) for entry in entries().values()] == [1, 2]
    assert one("sheet_*.exr").read_bytes() != before
    export("p.json", "sheet.png", "--cells", "2x1", "--seed", 4, "-o", "alone")
    assert entries(folder="alone")["res://sheet.png"] == entries()["res://sheet.png"]


def test_an_earlier_atlas_keeps_the_description_that_named_it():
    save("sheet.png", np.dstack([np.tile(disc(32, 10), (1, 2))] * 4))
    frames = {str(x): {"frame": {"x": x, "y": 0, "w": 32, "h": 32}} for x in (0, 32)}
    Path("frames.json").write_text(json.dumps({"frames": frames, "meta": {"image": "sheet.png"}}))
    export("p.json", "frames.json")
    export("p.json", "--seed", 4)
    assert len(entries()["res://sheet.png"]["regions"]) == 2


@pytest.mark.parametrize("how", ["deleted", "pruned"])
def test_a_forgotten_input_takes_its_maps_along(how):
    export("p.json", sprite("a.png"), sprite("b.png"))
    if how == "deleted":
        os.remove("b.png")
    report = export("p.json", "a.png", *["--prune"] * (how == "pruned"))
    assert list(entries()) == ["res://a.png"] and not list(Path("fx").rglob("b_*"))
    assert "b_" not in RESOURCE.read_text()
    assert any("b.png is gone" in note for note in report["notes"]) == (how == "deleted")


def test_pruning_leaves_copied_art_and_an_edited_map():
    job = ("p.json", "--engine", "glsl")
    export(*job, sprite("a.png"), sprite("b.png"))
    edited = one("a_*_dissolve.png")
    save(edited, disc(32))
    export(*job, "--prune")
    assert edited.exists() and one("b_*").name.endswith("_picture.png")


def test_a_bad_input_among_good_ones_changes_nothing():
    for name in "abc":
        sprite(f"art/{name}.png")
    for name in "xy":
        Path(f"art/{name}.png").write_bytes(Path("art/a.png").read_bytes()[:60])
    assert re.search(r"x\.png.*y\.png.*2 inputs failed", refused("p.json", "art"), re.S)
    export("p.json", "art/a.png", "art/b.png")
    refused("p.json", "art", "--seed", 3)
    shutil.copy("art/x.png", "art/b.png")
    assert re.search(r"b\.png.*--prune", refused("p.json", "art/a.png"))


@pytest.mark.parametrize("pattern", ["a_*.png", "noise.png", "look.json", "../*.tres", "*.manifest", "a_*.import"])
def test_other_peoples_work_stays(pattern):
    export("p.json", sprite("a.png"), sprite("b.png"), "--bits", 8)
    path = one(pattern)
    if path.suffix == ".png":
        save(path, disc())
    else:
        path.write_text("<<<<<<< mine\n" + path.read_text())
    job = ("p.json", "a.png", "b.png", "--bits", 8, "--seed", 9)
    assert path.name in refused(*job)
    if path.suffix != ".import":
        export(*job, "--force")
        export(*job, "-o", "clean")
        assert path.read_bytes() == Path("clean", *path.parts[1:]).read_bytes()


def test_an_input_is_never_replaced():
    export("p.json", sprite("a.png"), "--engine", "glsl")
    assert "is an input" in refused("p.json", "a.png", "--main", one("*_picture.png"), "--engine", "glsl", "--force")


def test_an_edited_runtime_stays_until_there_is_a_new_one():
    export("p.json")
    ours = EFFECT.read_text()
    EFFECT.write_text(ours + "# mine\n")
    (note,) = export("p.json", sprite("a.png"))["notes"]
    assert "effect.gd was edited" in note and EFFECT.read_text().endswith("# mine\n")
    edit_manifest(EFFECT.parent, lambda manifest: manifest["texts"].update({"effect.gd": "0" * 16}))
    assert "effect.gd" in refused("p.json", sprite("b.png"))
    export("p.json", "--force")
    assert EFFECT.read_text() == ours


def test_an_older_runtime_is_replaced_and_keeps_its_uids():
    export("p.json")
    before = tree_of("addons")
    player = EFFECT.with_name("player.gd")
    for path in EFFECT, EFFECT.with_name("retired.gd"):
        shutil.copy(player, path)
        Path(f"{path}.uid").write_text("uid://abc\n")
    texts = json.loads(EFFECT.with_name("fxbake.manifest").read_text())["texts"]
    texts |= dict.fromkeys(["effect.gd", "retired.gd"], texts["player.gd"])
    edit_manifest(EFFECT.parent, lambda manifest: manifest.update(fxbake="0.0.9", texts=texts))
    export("p.json")
    assert tree_of("addons") == before | {"fxbake/effect.gd.uid": b"uid://abc\n"}


@pytest.mark.parametrize("effect", ["burn", "cloud", "roar"])
def test_the_runtime_takes_the_floats_that_earlier_looks_have(effect):
    """A project has one runtime, which an export of any look renews. Unity takes the floats in their order."""
    export(effect, "--engine", "unity")
    look = look_of(effect)
    known = json.loads(Path(__file__).with_name("data").joinpath(f"look_format_{look['format']}.json").read_text())
    assert look["looks"][0]["names"] == known[effect].split()


def test_a_newer_runtime_is_refused():
    export("p.json")
    edit_manifest(EFFECT.parent, lambda manifest: manifest.update(fxbake="0.100.0"))
    assert "0.100.0" in refused("roar")


def test_the_resource_keeps_its_uid_and_all_that_the_user_set():
    export("p.json", sprite("a.png"))
    icon = '[ext_resource type="Texture2D" uid="uid://icon" path="res://a.png" id="7_x"]\n'
    part = '[sub_resource type="Curve" id="Curve_1"]\npoint_count = 0\n'
    mine = ('overrides = {\n"inner": Color(0, 0, 1, 1),\n"width": 0.2\n}\nmetadata/icon = ExtResource("7_x")\n'
            'metadata/note = "a \\" ]\ndata = 1"\nmetadata/curve = SubResource("Curve_1")\n')
    saved = RESOURCE.read_text().replace("format=3", 'load_steps=6 format=3 uid="uid://b2x"')
    RESOURCE.write_text(saved.replace("\n[resource]", f"{icon}\n{part}\n[resource]") + mine)
    for flags in [], ["--force"]:
        (note,) = export("p.json", sprite("b.png"), *flags)["notes"]
        assert note.endswith(": inner, width")
        text = RESOURCE.read_text()
        assert all(text.count(kept) == 1 for kept in ('uid="uid://b2x"', icon, part, mine, "/b_", "/a_"))


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("again", [False, True], ids=["first", "again"])
@pytest.mark.parametrize("call, action", [
    ("open", errno.EACCES), ("write", errno.ENOSPC), ("rename", errno.EIO), ("mkdir", errno.ENOSPC),
    ("rename", -signal.SIGTERM), ("alloc", errno.ENOMEM)])
def test_a_fault_leaves_all_or_nothing(shim, call, action, again, tmp_path_factory):  # noqa: F811
    job = ("export", "p.json", sprite("a.png"), sprite("b.png"), "-o", "fx/deep", "--threads", 1)
    if again:
        run(*job[:3], *job[4:], "--seed", 9)
        shutil.rmtree("addons/fxbake/maths")
    start = shutil.copytree(".", tmp_path_factory.mktemp("start"), dirs_exist_ok=True)
    old = contents()
    run(*job)
    new = contents()
    failures = 0
    for count in itertools.count(1, {"alloc": 211, "mkdir": 1}.get(call, 1 if again else 4)):
        if contents() != old:
            for folder in "fx", "addons":
                shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(start, ".", dirs_exist_ok=True)
        done = run(*job, status=None, env={**os.environ, "LD_PRELOAD": str(shim), "FAULT": f"{call} {count} {action}"})
        if "fault injected" not in done.stderr:
            break
        failures += done.returncode != 0
        if call == "alloc":
            # The report may fail after the commit, and the dynamic loader ends the program with its folders there.
            files = {path: data for path, data in contents().items() if data is not False or path in old}
            assert contents() == new or (files == old and done.returncode), (count, done.stderr)
        else:
            assert contents() == (new if done.returncode <= 0 else old), (count, done.stderr)
    assert failures
