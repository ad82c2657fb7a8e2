"""What an export writes: one runtime, one resource for a look, and only what the look reads."""
import base64
import json
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from exports import FIGURE, SMALL, burn, entries, export, look_of, manifest_of, project, snapshot, sprite
from shaders import compile_shader, for_es, needs
from support import SOURCE, centres, disc, load, run, save, tree_of, write_preset

KINDS = {"cloud": ["cloud"], "burn": ["burn-live"], "roar": ["roar"], "burn_mesh": ["burn-mesh"],
         "cloud_mesh": ["cloud-live", FIGURE, "--set", "textures.noise.space=uv"]}
AWKWARD = "a \"b\" 'c' #d ${code} %s: [炎]\u2028\n;"


def resource_paths(path):
    return [json.loads(text) for text in re.findall(r' path=("(?:[^"\\]|\\.)*")', Path(path).read_text())]


def maps_in(folder):
    return sorted(re.sub(r"_[0-9a-f]{10}", "", path.name) for path in Path(folder).iterdir()
                  if path.suffix in (".png", ".exr", ".ktx2", ".dds"))


@needs("glslangValidator")
@pytest.mark.parametrize("kind", KINDS)
def test_glsl_compiles_for_the_desktop_and_for_es(kind):
    run("export", *KINDS[kind], "--engine", "glsl", "-o", ".")
    shaders = [*Path().glob("*/*.vert"), *Path().glob("*/*.frag")]
    assert len(shaders) >= 2
    for path in shaders:
        compile_shader(path.read_text(), path.suffix[1:], "-l")
        compile_shader(for_es(path.read_text()), path.suffix[1:], "-l", "-DFX_LINEAR")


def test_glsl_has_the_looks_values_as_constants():
    run("export", "burn", "--engine", "glsl", "-o", ".", "--set", "effect.edge.width=0.00002")
    shader = Path("burn_effect/sprite.frag").read_text()
    assert float(re.search(r"u\.width = ([\d.]+);", shader)[1]) == pytest.approx(0.00002)
    assert len(re.findall(r"^uniform float", shader, re.M)) == 17


@pytest.mark.parametrize("effect, subject", [("burn", "sprite"), ("cloud", "model"), ("roar", "screen")])
def test_the_runtime_embeds_the_renderers_maths(effect, subject):
    project()
    export(burn())
    embedded = " ".join(Path(f"addons/fxbake/maths/{effect}_{subject}.gdshaderinc").read_text().split())
    for name in ("common", effect, *["dissolve", "particles"] * (effect != "roar")):
        maths = re.sub(r"FX_(FUNCTION|UNUSED)\s", "", next(SOURCE.glob(f"src/**/{name}.inc")).read_text())
        assert " ".join(maths.split()) in embedded


def test_a_project_gets_one_runtime_one_resource_and_only_the_maps_that_are_read():
    project()
    for name in "ab":
        sprite(f"art/{name}.png")
    shutil.copy(FIGURE, "hero.glb")
    report = export("burn", "art", "hero.glb", "--set", "textures.dissolve.size=64", "--set", "textures.noise.size=64")
    assert (report["engine"], report["resource"]) == ("godot", "fx/burn_effect.tres")
    assert sorted(os.listdir("fx")) == ["burn_effect", "burn_effect.tres"]
    assert maps_in("fx/burn_effect") == ["a_dissolve.exr", "b_dissolve.exr", "hero_dissolve.exr", "hero_noise.exr",
                                         "noise.exr"]
    assert list(entries("burn")) == ["res://art/a.png", "res://art/b.png", "res://hero.glb"]
    assert all(Path(path.removeprefix("Z:")).exists() for path in report["files"])  # Z: is the root under Wine
    assert all(Path(f"{path}.import").exists() for path in Path("fx").rglob("*.exr"))
    assert all(Path("fx", path).exists() or Path(path.removeprefix("res://")).exists()
               for path in resource_paths(report["resource"]))
    templates = tree_of(SOURCE / "src/export/templates/godot")
    assert templates.items() <= tree_of("addons/fxbake").items()
    assert not [path for path in export("roar", "-o", "more/fx")["written"] if "addons" in path]


def test_the_presets_values_reach_the_look():
    project()
    export(burn(), "--set", "effect.edge.width=0.25", "--set", "effect.edge.inner=#336699", "--duration", 7,
           "--curve", "ease-in")
    (look,) = look_of()["looks"]
    assert (look["duration"], look["values"]["width"]) == (7, 0.25)
    assert [look["values"][f"inner_{channel}"] for channel in "rgb"] == pytest.approx([0.2, 0.4, 0.6])
    assert look["curve"][0] == 0 and look["curve"][-1] == 1 and look["curve"][len(look["curve"]) // 2] < 0.4
    assert all(setting["name"] + "_r" * ("color" in setting) in look["values"] for setting in look["settings"])


def test_no_input_gives_the_look_and_its_noise():
    project()
    for preset, name in (burn(), "p"), ("burn", "burn"), ("roar", "roar"):
        assert export(preset)["inputs"] == []
        assert maps_in(f"fx/{name}_effect") == ["noise.exr"]


def test_points_lie_on_the_shape_and_go_at_an_even_pace():
    project()
    x, y = centres(96, 64)
    alpha = (x > 48) & (y < 32)
    export(burn(), save("a.png", np.dstack([x / 96, y / 64, x * 0, alpha])))
    (region,) = entries()["res://a.png"]["regions"]
    points = np.frombuffer(base64.b64decode(region["points"], validate=True), "<u2").reshape(-1, 3) / 65535
    assert len(points) >= 200 and points[:, :2].min() > 0.48 and points[:, :2].max() <= 1
    assert np.abs(np.sort(points[:, 2]) - np.linspace(0, 1, len(points))).max() < 0.06


def test_a_sheet_has_a_region_for_each_cell():
    project()
    export(burn(), save("sheet.png", np.dstack([np.tile(disc(32, 10), (2, 3))] * 4)), "--cells", "3x2")
    regions = entries()["res://sheet.png"]["regions"]
    assert [region["rect"] for region in regions] == [[x, y, 32, 32] for y in (0, 32) for x in (0, 32, 64)]
    assert regions[4]["windows"]["dissolve"] == pytest.approx([1 / 3, 0.5, 1 / 3, 0.5])
    assert maps_in("fx/p_effect") == ["noise.exr", "sheet_dissolve.exr"]


def test_a_rule_gives_its_inputs_a_look_of_their_own():
    project()
    for name in "art/a.png", "art/bosses/b.png", "art/bosses/c.png", "art/grainy.png", "art/wip/d.png":
        sprite(name)
    export(burn(inputs=["art"], rules=[{"match": "art/bosses/*", "set": {"effect.duration": 4}},
                                       {"match": "art/grainy.png", "set": {"textures.noise.seed": 9}},
                                       {"match": "art/wip/**", "skip": True}]))
    looks = look_of()["looks"]
    assert [entry["look"] for entry in entries().values()] == [0, 1, 1, 2]
    assert [look["duration"] == 4 for look in looks] == [False, True, False]
    noise = [look["maps"]["noise"]["file"] for look in looks]
    assert noise[0] == noise[1] != noise[2] and Path("fx/p_effect", noise[2]).exists()
    assert export("p.json")["written"] == []


def test_a_picture_named_after_each_input_is_read_for_it():
    project()
    for name, shade in ("a", 0.2), ("b", 0.8):
        sprite(f"art/{name}.png")
        save(f"paint/{name}.png", centres(32)[0] / 32 * shade)
    effect = {"type": "burn", "map": {"texture": "paint/{input}.png"}, "detail": {"texture": "paint/{input}.png"}}
    export(write_preset("p.json", {"noise": SMALL["noise"]}, inputs=["art"], effect=effect))
    for name in "ab":
        entry = entries()[f"res://art/{name}.png"]
        for slot in "dissolve", "detail":
            file = (look_of()["looks"][entry["look"]]["maps"] | entry["maps"])[slot]["file"]
            assert np.array_equal(load(f"fx/p_effect/{file}"), load(f"paint/{name}.png"))


def test_a_painted_map_is_one_grey_file_for_all_inputs():
    project()
    x, y = centres(32)
    painted = save("painted.png", np.dstack([x / 32, y / 32, x * 0]))
    effect = {"type": "burn", "map": {"texture": painted, "channel": "g"}}
    export(write_preset("p.json", {"noise": SMALL["noise"]}, effect=effect), sprite("a.png"), sprite("b.png"))
    (file,) = {entry["maps"]["dissolve"]["file"] for entry in entries().values()}
    assert np.array_equal(load(f"fx/p_effect/{file}"), load(painted)[..., 1])


@pytest.mark.parametrize("flags, ending, bits", [
    ([], "exr", "half"), (["--bits", 8], "png", 8), (["--format", "ktx2"], "ktx2", "half"),
    (["--format", "dds", "--bits", "float"], "dds", "float"), (["--compress", "bc4"], "dds", 8)])
def test_godot_gets_no_map_that_it_would_cut_to_eight_bits(flags, ending, bits):
    project()
    export(burn(), sprite("a.png"), *flags)
    (path,) = Path("fx/p_effect").glob(f"*_dissolve.{ending}")
    assert re.search(rb'"bits":"?(\w+)', path.read_bytes())[1].decode() == str(bits)
    if "bc4" in flags:
        assert path.stat().st_size < 32 * 32 // 2 + 512


def test_a_small_budget_passes_through():
    project()
    save("a.png", np.dstack([disc(256, 100)] * 4))
    sizes = []
    for flags in [], ["--budget", "small"]:
        export(burn(), "a.png", *flags)
        (path,) = (path for path in Path("fx/p_effect").glob("*_dissolve.*") if path.suffix != ".import")
        sizes.append(path.stat().st_size)
    assert sizes[1] < sizes[0] / 2


@pytest.mark.parametrize("case", ["mask", "main", "others"])
def test_a_picture_is_added_only_where_render_shows_other_pixels(case):
    project()
    x, y = centres(32)
    flags = {"mask": [], "main": ["--main", save("colors.png", np.dstack([x / 32, y / 32, x * 0]))],
             "others": ["--set", "effect.others=" + sprite("other.png", 14)]}[case]
    art = save("a.png", disc(32, 10)) if case == "mask" else sprite("a.png")
    preset = "cloud" if case == "others" else "burn"
    export(preset, art, *[sprite("plain.png")] * (case == "mask"), *flags)
    assert "picture" not in entries(preset).get("res://plain.png", {})
    run("render", preset, art, *flags, "--progress", 0, "-o", "frame.png")
    shown, rendered = load(f"fx/{preset}_effect/" + entries(preset)["res://a.png"]["picture"]), load("frame.png")
    assert np.abs(shown * shown[..., 3:] - rendered * rendered[..., 3:]).max() <= 1.01 / 255


@pytest.mark.parametrize("preset, field", [("burn", 2), ("cloud", 2), ("burn-live", 1), ("cloud-live", 1)])
def test_a_mesh_without_unique_uvs_needs_no_bake(preset, field):
    project()
    Path("art").mkdir()
    Path("art/m.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                 "f 1/1 2/2 3/3\nf 2/1 4/2 3/3\n")
    report = export(preset, "art/m.obj")
    assert ["free field" in note for note in report["notes"]] == [True] * (field == 2)
    entry = entries(preset)["res://art/m.obj"]
    assert entry["maps"] == {} and look_of(preset)["looks"][entry["look"]]["values"]["field"] == field
    run("export", preset, "art/m.obj", "-o", "fx", "--set", "mesh.uv_set=1", status=2 if field == 2 else 0)


def test_a_linked_folder_is_part_of_the_project():
    sprite("art/a.png")
    project("game")
    os.symlink("../art", "game/art")
    export(burn(), "game/art", "-o", "game/fx")
    assert list(entries(folder="game/fx")) == ["res://art/a.png"]


def test_outside_a_project_the_folder_holds_everything():
    Path("models/paint").mkdir(parents=True)
    save("models/paint/skin.png", disc(8))
    Path("models/a").mkdir()
    Path("models/a/m.mtl").write_text("newmtl m\nmap_Kd ../paint/skin.png\n")
    Path("models/a/m.obj").write_text("mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                                      "f 1/1 2/2 3/3\n")
    export(burn(), sprite("a.png"), "models/a/m.obj", "--engine", "godot", "--set", "textures.dissolve.size=32")
    picture, model = (Path("fx/p_effect", path) for path in entries())
    assert np.array_equal(load(picture)[..., 3], load("a.png")[..., 3])
    assert tree_of(model.parents[1]) == tree_of("models")
    assert all(Path("fx", path).exists() for path in resource_paths("fx/p_effect.tres"))
    assert not [path for path in Path("fx").rglob("*.gd") if re.search(r"^class_name", path.read_text(), re.M)]
    save("models/paint/skin.png", disc(8, 2))
    export("p.json", "models/a/m.obj", "--engine", "godot", "--set", "textures.dissolve.size=32")
    assert tree_of(model.parents[1]) == tree_of("models")


def test_art_from_outside_the_project_is_copied_in_once():
    project("game")
    for _ in range(2):
        export(burn(), sprite("a.png"), "-o", "game/fx")
        export("p.json", sprite("game/b.png"), "game", "-o", "game/fx")
    assert maps_in("game/fx/p_effect") == ["a_dissolve.exr", "a_picture.png", "b_dissolve.exr", "noise.exr"]


@pytest.mark.parametrize("engine", ["godot", "unity", "glsl"])
def test_names_stay_text(engine):
    project()
    preset = shutil.move(burn(), f"1 *{AWKWARD}.json")
    report = export(preset, sprite(f"{AWKWARD}.png"), "--engine", engine, "-o", "x*")
    home = Path("x*", f"1 *{AWKWARD}_effect")
    (entry,) = json.loads((home / "look.json").read_text())["inputs"]
    assert (home / entry["maps"]["dissolve"]["file"]).exists()
    assert all(path.read_bytes().isascii() for path in [*home.glob("*.frag"), *home.glob("*.vert")])
    if engine == "godot":
        assert entry["path"] == f"res://{AWKWARD}.png"
        used = resource_paths(report["resource"])[1:]
        assert len(used) == 3 and all(Path("x*", path).exists() for path in used)
    assert export(preset, "--engine", engine, "-o", "x*") == report | {"written": [], "inputs": [
        str(Path(f"{AWKWARD}.png").resolve())]}


def test_a_name_that_no_engine_could_find_is_refused():
    project()
    done = run("export", burn(), sprite(os.fsdecode(b"caf\xe9.png")), "-o", "fx", status=2, errors="replace")
    assert "UTF-8" in done.stderr and not Path("fx").exists()


def test_the_bytes_depend_on_no_thread_order_or_working_folder():
    trees = []
    for game, threads, inputs in ("one", 1, ["one/art"]), ("two", 4, ["two/art/c.png", "two/./art", "two/art/a.png"]):
        project(game)
        for name in "abcd":
            sprite(f"{game}/art/{name}.png", 5 + ord(name) % 8)
        export(shutil.copy(burn(), game), *inputs, "-o", f"{game}/fx", "--threads", threads)
        trees.append(tree_of(game))
    assert trees[0] == trees[1]
    assert os.getcwd() not in json.dumps(manifest_of("one/fx"))


def test_a_flag_that_an_export_ignores_is_named():
    assert "name does nothing" in run("export", burn(), "--engine", "glsl", "-o", ".", "--name", "x_{texture}").stderr


def test_refusals_write_nothing():
    plain = write_preset("plain.json", {"noise": {"type": "noise"}})
    jobs = {"no effect": [plain, "--engine", "glsl"], "choose --engine": ["burn"],
            "godot": ["burn", "--engine", "unreal"], "lost.png": ["burn", "lost.png", "--engine", "glsl"]}
    before = snapshot()
    assert "plain.json" in run("export", "roar", "--engine", "glsl", "-o", plain, status=2).stderr
    for words, job in jobs.items():
        assert words in run("export", *job, "-o", "out", status=2).stderr
    assert snapshot() == before
