"""Finding inputs, skipping what is current, and losing nothing."""
import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import FXBAKE, disc, load, record, run, save, write_preset

FOUR = {"sdf": {}, "noise": {"size": 32}, "height": {}, "dissolve": {}}


def files(folder="out"):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def baked(*arguments):
    """The textures that a run bakes."""
    results = json.loads(run(*arguments, "--json").stdout)["results"]
    return sorted(file["texture"] for result in results for file in result["outputs"]
                  if file["status"] != "up-to-date")


@pytest.fixture
def tree():
    for name in ("a.png", "B.PNG", "sub/c.png", "sub/deep/d.png", ".hidden/e.png", ".f.png"):
        save(f"art [old]/{name}", disc(16, 5))
    Path("art [old]/notes.txt").write_text("not a picture")
    os.symlink("..", "art [old]/sub/up")


@pytest.mark.parametrize("name, wanted", [
    ("art [old]", ["B", "a", "sub/c", "sub/deep/d"]),
    ("art [old]/", ["B", "a", "sub/c", "sub/deep/d"]),
    ("art [old]/*.png", ["B", "a"]),
    ("art [old]/?.PNG", ["B"]),
    ("art [old]/**/*.png", ["B", "a", "sub/c", "sub/deep/d"]),
    ("art [old]/*/[cd].png", ["sub/c"]),
    ("art [old]/sub/c.png", ["c"])])
def test_inputs(tree, name, wanted):
    run("sdf", name, "-o", "out")
    assert files() == [f"{stem}_sdf.png" for stem in wanted]


def test_lists_and_repeats(tree):
    Path("art [old]/list").write_bytes(b"\xef\xbb\xbfa.png\r\n\r\n*.png\r\nsub/deep\r\n")
    run("bake", write_preset("art [old]/p.json", {"sdf": {}}, inputs=["@list"]))
    assert files("art [old]/baked") == ["B_sdf.png", "a_sdf.png", "d_sdf.png"]
    run("sdf", "@/dev/stdin", "-o", "out", input="art [old]/a.png\n")
    assert files() == ["a_sdf.png"]


def test_a_list_from_windows_and_one_file_by_two_paths(tree):
    Path("list").write_bytes(b"art [old]\\sub\\c.png \r\n")
    run("sdf", "@list", "./art [old]/sub/c.png", Path("art [old]/sub/c.png").resolve(), "-o", "out")
    assert files() == ["c_sdf.png"]


@pytest.mark.parametrize("name", ["empty", "*.tga", "@gone", "@list"])
def test_a_search_that_finds_nothing_stops_no_other_input(name):
    os.mkdir("empty")
    Path("list").write_text("empty/*.png\nb.png\n")
    save("b.png", disc(16, 5))
    done = run("sdf", name, name, save("a.png", disc(16, 5)), "-o", "out", "--stamp", "s", status=2)
    assert {"@list": "empty/*.png"}.get(name, name.lstrip("@")) in done.stderr and "1 failed" in done.stdout
    assert files() == ["a_sdf.png", "b_sdf.png"][:1 + (name == "@list")] and not Path("s").exists()


def test_nothing_found():
    os.mkdir("empty")
    for name in ("empty", "*.png", "@gone"):
        assert name.lstrip("@") in run("sdf", name, "-o", "out", status=2).stderr


def test_own_outputs_are_not_inputs():
    save("art/a.png", disc(16, 5))
    for name in ("art", "art/*.png", "art"):
        run("sdf", name, "-o", "art")
    assert files("art") == ["a.png", "a_sdf.png"]
    assert "in quotes" in run("sdf", "art/a.png", "art/a_sdf.png", "-o", "art", status=2).stderr


def test_a_truncated_input_stops_no_other():
    for name in "abc":
        save(f"{name}.png", disc())
    Path("b.png").write_bytes(Path("b.png").read_bytes()[:200])
    done = run("sdf", "a.png", "b.png", "c.png", "-o", "out", status=2)
    assert files() == ["a_sdf.png", "c_sdf.png"]
    assert "b.png" in done.stderr and "2 baked" in done.stdout and "1 failed" in done.stdout


def test_results_keep_their_order_and_bytes_on_any_threads():
    names = [save(f"m/{i:02}.png", disc(1600 if i == 3 else 16 + 9 * (i % 7), 6)) for i in range(20)]
    write_preset("p.json", {"noise": {"size": 32, "write": False}, "dissolve": {}})
    for threads in (1, 4):
        lines = run("bake", "p.json", "m", "-o", threads, "--threads", threads).stdout.splitlines()
        assert [line.split(":")[0] for line in lines[:-1]] == names
    assert all(Path("1", name).read_bytes() == Path("4", name).read_bytes() for name in files("1"))


def test_only_what_a_change_reaches_is_baked():
    job = ["bake", write_preset("p.json", FOUR), save("a.png", disc()), "-o", "out"]
    assert baked(*job) == ["dissolve", "height", "noise", "sdf"]
    assert files() == ["a_dissolve.png", "a_height.png", "a_sdf.png", "p_noise.png"]
    for name in files():
        os.utime(f"out/{name}", (1000, 1000))
    Path("a.png").touch()
    write_preset("p.json", {**FOUR, "noise": {"size": "32x32", "gain": 0.5}}, verify={"pace_error": 0.5})
    assert baked(*job) == []
    assert {os.stat(f"out/{name}").st_mtime for name in files()} == {1000}
    assert baked(*job, "--dry-run", "--seed", 3, "--stamp", "out/stamp") == ["dissolve", "noise"]
    assert baked(*job, "--dry-run", "--threshold", 0.3) == ["dissolve", "height", "sdf"]
    assert baked(*job, "--dry-run", "--set", "textures.sdf.bits=8") == ["sdf"]
    assert {os.stat(f"out/{name}").st_mtime for name in files()} == {1000}
    os.remove("out/a_dissolve.png")
    assert baked(*job) == ["dissolve"]
    save("a.png", disc(radius=9))
    assert baked(*job) == ["dissolve", "height", "sdf"]
    assert len(baked(*job, "--force")) == 4


@pytest.mark.parametrize("flags", [[], ["--format", "ktx2", "--mipmaps"], ["--format", "exr"],
                                   ["--format", "exr", "--mipmaps"]], ids=" ".join)
def test_an_output_that_was_cut_short_is_baked_again(flags):
    job = ["noise", "--size", 300, "-o", "out", *flags]
    if "without OpenEXR" in run(*job, status=None).stderr:
        pytest.skip("this build has no OpenEXR")
    (path,) = Path("out").iterdir()
    whole = path.read_bytes()
    assert baked(*job) == []
    for size in len(whole) - 1, len(whole) // 2, 1500, 0:
        path.write_bytes(whole[:size])
        assert baked(*job) == ["noise"] and path.read_bytes() == whole


def test_a_named_file_is_always_written():
    Path("n.png").write_text("mine")
    for _ in range(2):
        assert baked("noise", "--size", 8, "-o", "n.png") == ["noise"]


def test_one_job_from_two_folders():
    textures = {**FOUR, "dissolve": {"layers": [{"source": "paint.png"}, {"source": "noise"}]}}
    save("one/masks/a.png", disc())
    save("one/paint.png", disc(radius=30))
    write_preset("one/p.json", textures, inputs=["masks/*.png"])
    shutil.copytree("one", "far/two")
    run("bake", "p.json", cwd="one")
    run("bake", Path("far/two/p.json").resolve())
    assert len(files("one/baked")) == 4
    for name in files("one/baked"):
        assert Path("one/baked", name).read_bytes() == Path("far/two/baked", name).read_bytes()


def test_record_and_summary():
    done = run("sdf", save("a.png", 1 - disc()), "-o", "x.png", "--spread", 12, "--bits", 8)
    assert "channel luma, invert true, threshold 0.5, spread 12" in done.stdout
    wanted = {"version": 1, "type": "sdf", "color_space": "linear", "wrap": ["clamp", "clamp"],
              "filter": "bilinear", "bits": 8, "mask": {"channel": "luma", "invert": True, "threshold": 0.5}}
    assert wanted.items() <= record("x.png").items()


def test_empty_mask_warns():
    done = run("sdf", save("last.png", np.zeros((8, 8, 4))), "-o", "x.png")
    assert "last.png" in done.stderr and "alpha" in done.stderr and "empty" in done.stderr
    assert load("x.png").min() == 1


def test_godot_is_mentioned_once():
    Path("project.godot").touch()
    job = ["sdf", save("a.png", disc()), save("b.png", disc()), "-o", "out"]
    assert run(*job).stderr.count("8 bits") == 1
    assert run(*job, "--bits", 8).stderr == ""
    assert "a_sdf.png.import" in files()


@pytest.mark.parametrize("first, second", [("a/cloud.png", "b/cloud.tga"), ("a/Cloud.png", "a/cloud.png"),
                                           ("Été.png", "été.png")])
def test_clashing_names(first, second):
    done = run("bake", "cloud", save(first, disc()), save(second, disc()), "-o", "out", status=2)
    assert first in done.stderr and second in done.stderr
    assert not Path("out").exists()


def test_other_clashes():
    save("a.png", disc())
    assert "sdf and height" in run("bake", "cloud", "a.png", "--name", "{input}", status=2).stderr
    assert "clash" in run("sdf", "a.png", "-o", "out", "--stamp", "./out/a_sdf.png", status=2).stderr
    assert "2 inputs" in run("sdf", "a.png", save("b.png", disc()), "-o", "x.png", status=2).stderr
    assert sorted(os.listdir()) == ["a.png", "b.png"]


@pytest.mark.parametrize("flags", [
    ["-o", "a.png"], ["-o", "./sub/../a.png"], ["-o", "new/../a.png"], ["-o", "soft.png"], ["-o", "hard.png"],
    ["-o", "here/a.png"], ["-o", ".", "--name", "{input}", "--force"], ["-o", "x.png", "--stamp", "a.png"],
    ["-o", "x.png", "--depfile", "soft.png"], ["-o", "b.png", "--masks", "b.png"]])
def test_an_input_is_never_overwritten(flags):
    before = Path(save("a.png", disc())).read_bytes()
    shutil.copy("a.png", "b.png")
    os.mkdir("sub")
    os.symlink("a.png", "soft.png")
    os.symlink(".", "here")
    os.link("a.png", "hard.png")
    assert "input" in run("sdf", "a.png", *flags, status=2).stderr
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes() == before


def test_a_foreign_file_needs_force():
    mine = Path(save("out/a_sdf.png", disc(8))).read_bytes()
    job = ["sdf", save("a.png", disc()), "-o", "out"]
    assert "--force" in run(*job, status=2).stderr
    assert Path("out/a_sdf.png").read_bytes() == mine
    run(*job, "--force")
    assert record("out/a_sdf.png")["type"] == "sdf"


def test_links_are_followed_and_pipes_refused():
    Path("real.png").touch()
    os.symlink("real.png", "link.png")
    run("noise", "--size", 8, "-o", "link.png")
    assert Path("link.png").is_symlink() and record("real.png")["type"] == "noise"
    os.mkfifo("pipe.png")
    assert "ordinary file" in run("noise", "-o", "pipe.png", status=2).stderr
    assert "ordinary file" in run("sdf", "pipe.png", "-o", "x.png", status=2).stderr


def test_a_replaced_file_keeps_its_permissions():
    save("a.png", disc(16, 5))
    run("sdf", "a.png", "-o", "x.png", "--engine", "unity", "--scale", 2)
    os.symlink("x.png", "link.png")
    for name, mode in (("x.png", 0o600), ("link.png", 0o664)):
        Path("x.png.meta").write_text(Path("x.png.meta").read_text().replace("sRGBTexture: 0", "sRGBTexture: 1"))
        for path in ("x.png", "x.png.meta"):
            os.chmod(path, mode)
        run("sdf", "a.png", "-o", name, "--engine", "unity")
        assert {os.stat(path).st_mode & 0o777 for path in ("x.png", "x.png.meta")} == {mode}
    assert load("x.png").shape == (16, 16)


@pytest.mark.parametrize("name, shown", [
    (b"caf\xe9", "caf?"), (b"\xed\xa0\x80\xf4\x90\x80\x80", "???????"), ("雲🔥".encode() + b"\xe9\x9b", "雲🔥??")])
def test_a_name_that_is_not_utf8_bakes_and_leaves_json_valid(name, shown):
    mask = save(os.fsdecode(name + b".png"), disc(16, 5))
    result, = json.loads(run("sdf", mask, "-o", "out/", "--json").stdout)["results"]
    assert result["input"] == shown + ".png"
    assert os.listdir(b"out") == [name + b"_sdf.png"]


def test_progress_bar_only_on_a_terminal():
    job = ["sdf", save("a.png", disc()), save("b.png", disc()), "-o", "out", "--force"]
    assert run(*job).stderr == ""
    screen, terminal = pty.openpty()
    subprocess.run([FXBAKE, *job], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"] 1/2" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_a_mesh_gets_its_own_noise_and_no_sdf():
    Path("m.obj").write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                             "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n")
    Path("m.mtl").write_text("newmtl plain\nmap_Kd lost.png\n")
    write_preset("p.json", FOUR)
    done = run("bake", "p.json", "m.obj", save("a.png", disc()), "-o", "out", "--size", 32, "--depfile", "d",
               status=None)
    if "assimp" in done.stderr:
        pytest.skip("this build reads no meshes")
    assert done.returncode == 0, done.stderr
    both = ["a_dissolve.png", "a_height.png", "a_sdf.png", "m_dissolve.png", "m_height.png", "m_noise.png",
            "p_noise.png"]
    assert files() == both
    assert "m.mtl" in Path("d").read_text() and "lost.png" not in Path("d").read_text()
    assert "is a mesh" in run("sdf", "m.obj", "-o", "x.png", status=2).stderr
    shutil.rmtree("out")
    for name in "*.obj", ".":
        run("bake", "p.json", name, "-o", "found", "--size", 32)
        assert "m_dissolve.png" in files("found")
    assert files("found") == both
    run("sdf", ".", "-o", "out")
    assert files() == ["a_sdf.png"]


def test_a_search_names_the_pictures_that_it_cannot_read():
    save("art/hero.png", disc())
    for name in "logo.avif", "layers.xcf", "notes.txt":
        Path("art", name).write_text("unread")
    done = run("sdf", "art", "-o", "out", "--json")
    assert json.loads(done.stdout)["skipped"] == ["art/layers.xcf", "art/logo.avif"]
    assert "art/logo.avif is " in done.stderr and "notes" not in done.stderr
    assert "logo.avif" in run("sdf", "art/l*.avif", "-o", "out", status=2).stderr
    assert "layers.xcf" in run("dissolve", "art/hero.png", "--keys", "art", "-o", "out", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_list_as_powershell_writes_it(encoding):
    save("art/骑士.png", disc())
    Path("list").write_bytes("art/骑士.png\r\n".encode(encoding))
    run("sdf", "@list", "-o", "out")
    assert files() == ["骑士_sdf.png"]
