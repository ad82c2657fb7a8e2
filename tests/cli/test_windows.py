"""What is particular to Windows, on fxbake.exe under Wine. Wine's drive Z: is the root folder."""
import json
import os
import pty
import re
import shutil
import signal
import stat
import subprocess
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from exports import burn, export, project, sprite
from support import FXBAKE, disc, record, run, save, tree_of, write_preset
from test_engines import run_unreal_script
from tuning import Server, until

pytestmark = pytest.mark.skipif("FXBAKE_EXE" not in os.environ, reason="not applicable: this is no build for Windows")
CONTROL_C_EXIT = 0xC000013A


def windows(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def together(jobs):
    """Runs them all at once."""
    started = [subprocess.Popen([FXBAKE, *map(str, job)], stdout=subprocess.DEVNULL) for job in jobs]
    assert [job.wait() for job in started] == [0] * len(started)


def test_it_needs_only_what_windows_has_and_lists_its_parts():
    imports = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", os.environ["FXBAKE_EXE"]], capture_output=True,
                             text=True, check=True).stdout
    # USER32 and SHELL32 are there too, but would slow every start.
    assert set(re.findall(r"DLL Name: (\w+)", imports.replace(".DLL", ".dll"))) <= {
        "KERNEL32", "ADVAPI32", "WS2_32", "bcrypt", "msvcrt"}
    features = json.loads(run("--version", "--json").stdout)["features"]
    assert all(features[name] for name in "png openmp isal stb jpeg webp tiff gif xml yaml http openexr".split())


def test_the_zip_works_wherever_it_is_unpacked():
    name = "fxbake-{}-windows-x64".format(json.loads(run("--version", "--json").stdout)["version"])
    with zipfile.ZipFile(Path(os.environ["FXBAKE_EXE"]).with_name(f"{name}.zip")) as packed:
        packed.extractall("Мои программы")
    home = Path("Мои программы", name)
    assert {"fxbake.html", "README.md", "docs/windows.md", "notices/libpng1.6.txt"} <= set(tree_of(home))
    subprocess.run(["wine", home / "fxbake.exe", "bake", "burn", save("a.tga", disc()), "-o", "unpacked"], check=True)
    run("bake", "burn", "a.tga", "-o", "built")
    assert tree_of("unpacked") == tree_of("built") != {}


def test_a_drawing_is_refused_with_the_reason():
    Path("a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')
    assert "a.svg: this build cannot read SVG" in run("sdf", "a.svg", "-o", "x.png", status=2).stderr


def test_names_in_any_script():
    names = ["雲", "облако", "سحابة", "nuée", "🔥 fire"]
    for name in names:
        save(f"素材/{name}/{name}.png", disc(16, 5))
    write_preset("設定.json", {"sdf": {}}, inputs="素材", output={"dir": "出力"})
    said = run("bake", "設定.json", encoding="utf-8").stdout
    assert set(tree_of("出力")) == {f"{name}/{name}_sdf.png" for name in names} and all(name in said for name in names)
    assert record("出力/雲/雲_sdf.png")["preset"] == "設定"


@pytest.mark.parametrize("spell", [windows, lambda path: windows(path).replace("\\", "/"),
                                   lambda path: windows(path)[2:],
                                   lambda path: "\\\\?\\" + windows(path), lambda path: windows(path).lower(),
                                   lambda path: ".\\" + path.replace("/", "\\")])
def test_drive_letters_and_backslashes(spell):
    save("game/art/sub/a.png", disc(16, 5))
    Path("game/project.godot").touch()
    write_preset("game/p.json", {"sdf": {}}, inputs=[windows("game/art")],
                 rules=[{"match": "art\\sub\\*", "set": {"textures.sdf.spread": 3}}])
    Path("list").write_text(spell("game/art/sub/a.png") + "\r\n")
    for index, named in enumerate((spell("game/art/sub/a.png"), spell("game/art") + "\\", "@" + spell("list"))):
        run("bake", spell("game/p.json"), named, "-o", spell(f"game/out/{index}"))
        assert set(tree_of(f"game/out/{index}")) == {"sub/a_sdf.png", "sub/a_sdf.png.import"}
        assert record(f"game/out/{index}/sub/a_sdf.png")["spread"] == 3


@pytest.mark.parametrize("pattern, found", [("art\\*.png", "aB"), ("ART\\b*", "B"), ("art\\**\\?.PNG", "aBc"),
                                            ("art/[a-b].png", "aB"), ("art/[!a].png", "B"), ("{}\\art\\s*\\*", "c"),
                                            ("ещё\\Ж*", "ж")])
def test_patterns_that_no_shell_expands(pattern, found):
    for name in "a.png", "B.png", "sub/c.png":
        save(f"art/{name}", disc(16, 5))
    save("ещё/ж.png", disc(16, 5))
    pattern = pattern.format(windows("."))
    results = json.loads(run("sdf", pattern, "-o", "out", "--json").stdout)["results"]
    assert sorted(Path(result["input"]).stem for result in results) == sorted(found)
    assert len(json.loads(run("inspect", "out\\**\\*.png", "--json").stdout)["files"]) == len(found)


def test_long_paths():
    deep = "/".join(["a folder with a long name " + "x" * 40] * 8)
    save(f"art/{deep}/hero.png", disc(16, 5))
    run("sdf", "art", "-o", "out", "--engine", "unity")
    assert set(tree_of("out")) == {f"{deep}/hero_sdf.png", f"{deep}/hero_sdf.png.meta"}
    assert "up to date" in run("sdf", windows(f"art/{deep}/hero.png"), "-o", f"out/{deep}", "--engine", "unity").stdout


@pytest.mark.parametrize("name, why", [("x" * 252 + ".png", "too long"), ("a.png/x.png", "Not a directory"),
                                       ("a.png/deep/x.png", "Not a directory")], ids=["long", "in a file", "deeper"])
def test_an_impossible_output_is_the_users_fault(name, why):
    assert why in run("sdf", save("a.png", disc(16, 5)), "-o", name, status=2).stderr
    assert list(tree_of(".")) == ["a.png"]


def test_a_list_with_a_byte_order_mark_and_backslashes():
    for name in "a.png", "sub/b.png", "sub/deep/c.png":
        save(f"art/{name}", disc(16, 5))
    Path("art/list").write_bytes(b"\xef\xbb\xbfa.png\r\n\r\n*.png\r\nsub\\deep\r\n")
    run("bake", write_preset("art/p.json", {"sdf": {}}, inputs=["@list"]))
    assert set(tree_of("art/baked")) == {"a_sdf.png", "c_sdf.png"}


@pytest.mark.parametrize("engine", ["godot", "unity", "glsl"])
def test_the_oddest_names_that_windows_allows_stay_text(engine):
    odd = "a 'c' #d ${code} %s [炎]\u2028;"
    project()
    export(shutil.move(burn(), f"{odd}.json"), windows(sprite(f"art/{odd}.png")), "--engine", engine)
    home = Path("fx", f"{odd}_effect")
    (entry,) = json.loads((home / "look.json").read_text())["inputs"]
    assert (home / entry["maps"]["dissolve"]["file"]).exists()
    assert engine != "godot" or entry["path"] == f"res://art/{odd}.png"
    assert not [path for path, data in tree_of("fx").items() if b"Z:/" in data]


def test_names_that_differ_only_in_case():
    save("a/Hero.png", disc(16, 5))
    save("b/hero.png", disc(16, 6))
    assert "clash" in run("sdf", "a/Hero.png", "b/hero.png", "-o", "out", status=2).stderr
    assert "would be overwritten" in run("sdf", "a/Hero.png", "-o", "A/HERO.PNG", status=2).stderr
    run("sdf", "a", "-o", "out")
    os.rename("a/Hero.png", "a/HERO.png")
    assert "removed" not in run("sdf", "a", "-o", "out", "--prune").stdout and len(tree_of("out")) == 1


@pytest.mark.parametrize("name", ["con.png", "NUL.png", "aux/x.png", "com1.sdf.png", "what?.png", "folder./x.png"])
def test_a_name_that_windows_cannot_use_is_not_written(name):
    save("art/con.png", disc(16, 5))
    assert "Windows" in run("sdf", "art/con.png", "-o", name, status=2).stderr
    run("sdf", "art", "-o", "out")
    assert set(tree_of(".")) == {"art/con.png", "out/con_sdf.png"}


@pytest.fixture(scope="module")
def other_program(tmp_path_factory):
    """Holds a file open as most programs do, so that others may read it but not replace it; or plays the browser."""
    source = """#include <stdio.h>
        int main(int count, char **words) {
            if (count > 2) return fprintf(fopen(words[1], "wb"), "%s\\n", words[2]) < 0;
            puts(fopen(words[1], "rb") ? "held" : "failed"); fflush(stdout); getchar(); }"""
    path = tmp_path_factory.mktemp("other") / "other.exe"
    subprocess.run(["x86_64-w64-mingw32-gcc", "-xc", "-", "-o", path], input=source, text=True, check=True)
    return path


@pytest.fixture
def held_open(other_program):
    @contextmanager
    def hold(path):
        with subprocess.Popen(["wine", other_program, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            assert b"held" in holder.stdout.readline()
            yield holder
    return hold


def test_a_file_that_another_program_has_open(held_open):
    save("a.png", disc(16, 5))
    run("sdf", "a.png", "-o", "x.png")
    before = tree_of(".")
    with held_open("x.png") as holder:
        assert "another program has it open" in run("sdf", "a.png", "-o", "x.png", "--spread", 3, status=3).stderr
        assert tree_of(".") == before
        with subprocess.Popen([FXBAKE, "sdf", "a.png", "-o", "x.png", "--spread", "3"]) as patient:
            while not list(Path().glob(".fxbake-*")) and patient.poll() is None:
                time.sleep(0.005)
            holder.stdin.close()
        assert patient.returncode == 0 and record("x.png")["spread"] == 3


def test_an_export_changes_nothing_while_one_of_its_files_is_open(held_open):
    project()
    export(burn(), sprite("a.png"))
    before = tree_of(".")
    with held_open("fx/p_effect/noise.exr"):
        assert "has it open" in run("export", "p.json", "a.png", "-o", "fx", "--seed", 9, status=3).stderr
        assert tree_of(".") == before
    assert "fx/p_effect/noise.exr" in export("p.json", "a.png", "--seed", 9)["written"]
    assert set(tree_of(".")) == set(before)


def test_many_bakes_replace_the_one_script_for_unreal():
    names = [f"煙 {index}.png" for index in range(12)]
    for seed in range(3):
        Path("fx").mkdir(exist_ok=True)
        Path("fx/fxbake_import.py").write_text("# Written by fxbake, long ago\n")
        together(["noise", "--size", 8, "--seed", seed, "--engine", "unreal", "--force", "-o", f"fx/{name}"]
                 for name in names)
        assert set(tree_of("fx")) == {*names, "fxbake_import.py"} and len(run_unreal_script()[1]) == len(names)


def test_many_exports_share_a_project():
    project()
    sprites = [sprite(f"art/{radius}.png", radius) for radius in range(4, 12)]
    burn()
    together(["export", "p.json", name, "-o", f"fx{index % 2}"] for index, name in enumerate(sprites))
    assert [len(json.loads(Path(f"fx{index}/p_effect/look.json").read_text())["inputs"]) for index in (0, 1)] == [4, 4]
    assert not list(Path().rglob(".fxbake-*"))


def test_prune_does_not_follow_a_link_to_a_folder():
    """Wine shows such a link as a reparse point, as Windows does a junction."""
    write_preset("p.json", {"sdf": {}}, inputs="art")
    for name in "a.png", "b.png":
        save(f"art/{name}", disc(16, 5))
    run("bake", "p.json")
    run("bake", "p.json", "-o", "elsewhere")
    os.symlink("../elsewhere", "baked/linked")
    os.remove("art/b.png")
    run("bake", "p.json", "--prune")
    assert sorted(os.listdir("baked")) == ["a_sdf.png", "linked"]
    assert sorted(os.listdir("elsewhere")) == ["a_sdf.png", "b_sdf.png"]
    run("bake", "p.json", "-o", "baked\\linked", "--prune")
    assert os.listdir("elsewhere") == ["a_sdf.png"]


def test_a_progress_bar_in_the_console():
    screen, terminal = pty.openpty()
    with open(screen, "rb", 0) as shown, open(terminal, "wb", 0) as console:
        subprocess.run([FXBAKE, "sdf", save("a.png", disc()), save("b.png", disc()), "-o", "out"],
                       stdout=subprocess.DEVNULL, stderr=console, check=True)
        said = b""
        os.set_blocking(screen, False)

        def has_counted():
            nonlocal said
            said += shown.read(4096) or b""
            return b"1/2" in re.sub(rb"\x1b\[[?\d]*\w", b"", said)
        until(has_counted)


def test_a_read_only_output_is_replaced_and_stays_so():
    run("sdf", save("a.png", disc(16, 5)), "-o", "x.png")
    os.chmod("x.png", 0o444)
    run("sdf", "a.png", "-o", "x.png", "--spread", 3)
    assert record("x.png")["spread"] == 3 and not os.stat("x.png").st_mode & stat.S_IWUSR


def test_ctrl_c_leaves_no_temporary_file():
    with subprocess.Popen([FXBAKE, "render", "burn", "--frames", "4000", "--size", "1024", "-o", "x.png"]) as job:
        while not list(Path().glob(".fxbake-*")):
            assert job.poll() is None
            time.sleep(0.005)
        job.send_signal(signal.SIGINT)
    assert job.returncode == CONTROL_C_EXIT & 0xff
    # A removed file keeps its name while it is open, and Wine's server closes it just after the program has ended.
    until(lambda: not os.listdir())


def test_tune_opens_the_browser_and_ends_at_ctrl_c(other_program):
    subprocess.run(["wine", "reg", "delete", r"HKCR\http\shell", "/f"], capture_output=True)
    subprocess.run(["wine", "reg", "add", r"HKCR\http\shell\open\command", "/f", "/d",
                    f'"{windows(other_program)}" "{windows("opened")}" %1'], capture_output=True, check=True)
    server = Server([FXBAKE, "tune", "burn"])
    with server.process as process:
        try:
            assert until(lambda: Path("opened").exists() and Path("opened").read_text()) == f"{server.address}\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == CONTROL_C_EXIT & 0xff
        finally:
            process.kill()


def test_a_depfile_with_drive_letters():
    save("my art/a.png", disc(16, 5))
    run("sdf", windows("my art/a.png"), "-o", windows("x.png"), "--depfile", "x.d")
    here = windows(".").replace("\\", "/")
    assert Path("x.d").read_bytes().decode().startswith(f"{here}/x.png: \\\n  {here}/my\\ art/a.png")
    os.makedirs(f"{here}/my art")
    Path(f"{here}/my art/a.png").touch()
    target = here.replace(":", "$:") + "/x.png"
    Path("build.ninja").write_text(f"rule r\n  command = touch $out\n  depfile = x.d\nbuild {target}: r\n")
    said = [subprocess.run(["ninja", "-d", "keepdepfile"], capture_output=True, text=True).stdout for _ in range(2)]
    assert "no work to do" in said[1]
