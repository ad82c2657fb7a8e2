"""The files of an export: that they compile, name each other, hold the preset's values and harm nothing."""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import yaml
from shaders import STUBS, compile_godot_spatial, compile_shader, compile_unity_passes, needs
from support import SOURCE, centres, disc, load, record, run, save, write_preset

FIGURE = SOURCE / "presets" / "samples" / "figure.glb"
KINDS = {"cloud": ["cloud"], "burn": ["burn-live"], "roar": ["roar"], "burn_mesh": ["burn-mesh"],
         "cloud_mesh": ["cloud-live", FIGURE, "--set", "textures.noise.space=uv"]}
ENGINES = ("unity", "godot", "glsl")
AWKWARD = "a \"b\" 'c' #d ${code} %s: [炎]\u2028\n;"


@pytest.fixture(scope="module", params=KINDS)
def exported(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    for engine in ENGINES:
        run("export", *KINDS[request.param], "--engine", engine, "-o", folder / engine)
    return folder


def one(folder, pattern):
    (path,) = folder.glob(pattern)
    return path


def compile_players(paths, folder):
    command = ["mcs", "-warnaserror", "-t:library", f"-out:{folder}/o.dll", STUBS / "UnityEngine.cs", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def read_material(path):
    return yaml.safe_load(path.read_text().split("&2100000\n", 1)[1])["Material"]


def saved(material, group):
    return {name: value for entry in material["m_SavedProperties"][group] for name, value in entry.items()}


def guids(folder):
    return {yaml.safe_load(meta.read_text())["guid"]: meta.with_suffix("") for meta in folder.rglob("*.meta")}


def godot_paths(path):
    quoted = re.findall(r' path=("(?:[^"\\]|\\.)*")', path.read_text())
    return [path.parent / json.loads(text) for text in quoted]


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_every_shader_embeds_the_renderers_maths(exported):
    effect = json.loads(next(exported.glob("glsl/*.json")).read_text())["effect"]
    for name in ("common", effect, *["dissolve"] * (effect != "roar")):
        maths = re.sub(r"FX_(FUNCTION|UNUSED)\s", "", next(SOURCE.glob(f"src/**/{name}.inc")).read_text())
        for pattern in ("unity/*.shader", "godot/*.gdshader", "glsl/*.frag"):
            assert " ".join(maths.split()) in " ".join(one(exported, pattern).read_text().split())


@needs("glslangValidator")
def test_glsl_compiles_alone(exported):
    for stage in ("vert", "frag"):
        compile_shader(one(exported, f"glsl/*.{stage}").read_text(), stage)
    compile_shader(one(exported, "glsl/*.frag").read_text(), "frag", "-l", "-DFX_ENCODED")


@needs("glslangValidator")
def test_every_unity_pass_compiles(exported):
    compile_unity_passes(one(exported, "unity/*.shader").read_text())


@needs("glslangValidator")
@pytest.mark.parametrize("kind", ["burn_mesh", "cloud_mesh"])
def test_godot_spatial_shader_compiles_as_glsl(kind, tmp_path):
    run("export", *KINDS[kind], "--engine", "godot", "-o", tmp_path)
    compile_godot_spatial(one(tmp_path, "*.gdshader").read_text())


def test_godot_shader_keeps_the_rules_that_glsl_lacks(exported):
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", one(exported, "godot/*.gdshader").read_text(), flags=re.S)
    functions = re.findall(r"^\w+ (\w+)\((.*?)\) {(.*?)(?:^}|}$(?=\n\w|\n\n))", code, re.S | re.M)
    outer = re.findall(r"^(?:uniform \w+|varying \w+|struct) (\w+)", code, re.M)
    outer += [name for name, _, _ in functions]
    assert len(outer) == len(set(outer)), "no overloads"
    for name, parameters, body in functions:
        inner = re.findall(r"\b(?:float|int|bool|vec\d|fx_\w+) (\w+)", parameters + ";" + body)
        assert len(inner) == len(set(inner)) and not set(inner) & set(outer), f"{name} hides a name"
        assert name in ("vertex", "fragment") or not re.search(r"\b[A-Z_]{2,}\b|discard", body)
        assert name not in ("vertex", "fragment") or "return" not in body
    for name, hints in re.findall(r"uniform sampler2D (\w+_map) : (.*);", code):
        repeats = name in ("fx_noise_map", "fx_detail_map")
        assert hints == f"repeat_{'enable' if repeats else 'disable'}, filter_linear"


@needs("mcs")
def test_unity_player_compiles(exported):
    player = one(exported, "unity/*.cs")
    assert f"public class {player.stem} " in player.read_text()
    compile_players([player], exported)


def test_players_set_only_what_the_shaders_have(exported):
    for player, shader in (("unity/*.cs", "unity/*.shader"), ("godot/*.gd", "godot/*.gdshader")):
        names = re.findall(r'"(_?fx_\w+)"', one(exported, player).read_text())
        assert {name.lstrip("_") for name in names} >= {"fx_progress", "fx_time"}
        for name in names:
            assert re.search(rf"(float\S*|bool|mat4) {name}\b", one(exported, shader).read_text())


def test_materials_agree_and_name_files_that_exist(exported):
    assets = guids(exported / "unity")
    assert set(assets.values()) == {path for path in (exported / "unity").iterdir() if path.suffix != ".meta"}
    for path in exported.glob("glsl/*.material.json"):
        plain = json.loads(path.read_text())
        name = path.name.removesuffix(".material.json")
        maps = {key: value["file"] for key, value in plain["textures"].items() if key != "fx_picture"}
        numbers = {key: value for key, value in plain["uniforms"].items() if not isinstance(value, list)}

        unity = read_material(exported / "unity" / f"{name}.mat")
        shader = assets[unity["m_Shader"]["guid"]].read_text()
        textures = saved(unity, "m_TexEnvs")
        bound = {key[1:]: assets[value["m_Texture"]["guid"]].name for key, value in textures.items()}
        assert maps.items() <= bound.items()
        assert saved(unity, "m_Floats") == {f"_{key}": value for key, value in numbers.items()}
        assert all(f'_{key} ("' in shader for key in [*plain["uniforms"], *maps])

        godot = exported / "godot" / f"{name}.tres"
        values = dict(re.findall(r"shader_parameter/(\w+) = (.*)", godot.read_text()))
        assert {key: float(values[key]) for key in numbers} == numbers
        assert set(maps.values()) <= {used.name for used in godot_paths(godot)}
    for resource in exported.glob("godot/*.t*"):
        for used in godot_paths(resource):
            assert used.exists() and (used.suffix != ".png" or Path(f"{used}.import").exists())


def test_the_presets_values_reach_the_material(tmp_path):
    run("export", "burn", "--engine", "unity", "-o", tmp_path, "--set", "effect.edge.width=0.00002",
        "--set", "effect.edge.inner=#336699", "--duration", 7)
    material = read_material(one(tmp_path, "*.mat"))
    assert saved(material, "m_Floats")["_fx_width"] == pytest.approx(0.00002)
    assert saved(material, "m_Colors")["_fx_inner_color"] == {"r": 0.2, "g": 0.4, "b": 0.6, "a": 1}
    assert "duration = 7.0f" in one(tmp_path, "*.cs").read_text()
    sprite = yaml.safe_load(one(tmp_path, "*_picture.png.meta").read_text())["TextureImporter"]
    assert (sprite["textureType"], sprite["spriteMode"], sprite["mipmaps"]["sRGBTexture"]) == (8, 1, 1)


def test_both_unity_pipelines_clip_their_shadows(tmp_path):
    run("export", "burn-mesh", "--engine", "unity", "-o", tmp_path)
    shader = one(tmp_path, "*.shader").read_text()
    casters = re.findall(r'"LightMode" = "ShadowCaster"(.*?)ENDHLSL', shader, re.S)
    assert len(casters) == 2
    assert all("fragment frag_depth" in code and "move_vertex" in code for code in casters)


@pytest.mark.parametrize("engine", ENGINES)
def test_names_stay_text(engine, tmp_path):
    mask = save(tmp_path / f"{AWKWARD}.png", disc())
    preset = write_preset(tmp_path / "1 *.json", {"dissolve": {"type": "dissolve"}}, effect={"type": "burn"})
    folder = tmp_path / "x*" / "Graphics"
    run("export", preset, mask, "--engine", engine, "-o", folder)
    for path in folder.iterdir():
        if path.suffix in (".shader", ".cs", ".gdshader", ".gd", ".frag", ".vert"):
            assert path.read_bytes().isascii()
    if engine == "unity":
        assert read_material(one(folder, "*.mat"))["m_Name"] == f"{AWKWARD}_1 *"
        if shutil.which("mcs"):
            run("export", preset, mask, "--engine", engine, "-o", tmp_path / "again")
            compile_players(tmp_path.rglob("*.cs"), tmp_path)
    elif engine == "godot":
        used = godot_paths(one(folder, "*.tres")) + godot_paths(one(folder, "*.tscn"))
        assert len(used) == 5 and all(path.exists() for path in used)
    else:
        material = json.loads(one(folder, "*.json").read_text())
        assert all((folder / texture["file"]).exists() for texture in material["textures"].values())


@pytest.mark.parametrize("engine", ENGINES)
def test_a_name_that_no_engine_could_find_is_refused(engine, tmp_path):
    mask = save(tmp_path / os.fsdecode(b"caf\xe9.png"), disc())
    done = run("export", "burn", mask, "--engine", engine, "-o", tmp_path / "out", status=2, errors="replace")
    assert "UTF-8" in done.stderr
    assert not [path for path in (tmp_path / "out").iterdir() if ".png" not in path.suffixes]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_second_export_touches_nothing(engine, tmp_path):
    run("export", "burn", "--engine", engine, "-o", tmp_path)
    before = snapshot(tmp_path)
    run("export", "burn", "--engine", engine, "-o", tmp_path)
    assert snapshot(tmp_path) == before


def test_guids_outlive_new_settings_and_line_ends(tmp_path):
    run("export", "burn", "--engine", "unity", "-o", tmp_path)
    for i, meta in enumerate(tmp_path.glob("*.meta")):
        meta.write_text(re.sub(r"guid: \w+", f"guid: {'ab' * 15}{i:02}", meta.read_text(), count=1))
    material = one(tmp_path, "*.mat")
    material.write_bytes(material.read_bytes().replace(b"\n", b"\r\n"))
    before = guids(tmp_path)
    for flags in (["--set", "effect.edge.width=0.25"], ["--force"]):
        run("export", "burn", "--engine", "unity", "-o", tmp_path, *flags)
        assert guids(tmp_path) == before
        assert set(re.findall(r"guid: (\w+)", material.read_text())) <= set(before)
        assert ("_fx_width: 0.25\n" in material.read_text()) == ("--set" in flags)


@pytest.mark.parametrize("pattern", ["*.shader", "*.mat", "*.cs", "*_picture.png", "*_dissolve.png"])
def test_other_peoples_work_stays(pattern, tmp_path):
    job = ("export", "burn", "--engine", "unity", "-o", tmp_path)
    run(*job)
    path = one(tmp_path, pattern)
    ours = path.read_bytes()
    if path.suffix == ".png":
        save(path, disc())
    else:
        path.write_bytes(ours + b"\n// mine\n")
    before = snapshot(tmp_path)
    assert f"{path}: fxbake did not write this" in run(*job, "--duration", 9, status=2).stderr
    assert snapshot(tmp_path) == before
    run(*job, "--force")
    assert path.read_bytes() == ours


def test_an_input_is_never_replaced(tmp_path):
    mask = save(tmp_path / "m.png", disc())
    colors = save(tmp_path / "m_burn_picture.png", np.dstack([disc()] * 3))
    before = colors.read_bytes()
    job = ("export", "burn", mask, "--main", colors, "--engine", "glsl", "-o", tmp_path)
    done = run(*job, "--force", status=2)
    assert "is an input" in done.stderr and colors.read_bytes() == before


def test_a_painted_map_is_copied_as_data(tmp_path):
    x, y = centres(64)
    painted = save(tmp_path / "painted.png", np.dstack([x / 64, y / 64, x * 0]))
    effect = {"type": "burn", "map": {"texture": painted.name, "channel": "g"}}
    preset = write_preset(tmp_path / "p.json", {"noise": {"type": "noise", "format": "ktx2"}}, effect=effect)
    folder = tmp_path / "out"
    run("export", preset, save(tmp_path / "m.png", disc()), "--engine", "unity", "-o", folder)
    assert np.array_equal(load(folder / "m_p_dissolve.png"), load(painted)[..., 1])
    assert record(folder / "m_p_detail.png")["wrap"] == ["repeat", "repeat"]
    importer = yaml.safe_load((folder / "m_p_dissolve.png.meta").read_text())["TextureImporter"]
    assert importer["mipmaps"]["sRGBTexture"] == 0


def test_auto_finds_the_project_and_json_lists_the_files(tmp_path):
    (tmp_path / "project.godot").touch()
    report = json.loads(run("export", "roar", "-o", tmp_path / "fx", "--json").stdout)
    assert report["engine"] == "godot"
    written = [path for path in map(Path, report["files"]) if path.exists()]
    assert {path.suffix for path in written} == {".gdshader", ".tres", ".gd", ".tscn"}


def test_refusals_write_nothing(tmp_path):
    plain = write_preset(tmp_path / "plain.json", {"noise": {"type": "noise"}})
    for name in "ab":
        save(tmp_path / "masks" / f"{name}.png", disc())
    jobs = {"no effect": [plain, "--engine", "glsl"],
            "one input": ["burn", tmp_path / "masks", "--engine", "glsl"],
            "choose --engine": ["burn"], "godot": ["burn", "--engine", "unreal"]}
    for words, job in jobs.items():
        assert words in run("export", *job, "-o", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()
