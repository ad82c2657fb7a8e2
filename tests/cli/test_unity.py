"""The Unity package, without Unity: its files, its shaders under glslang, and its C# under Mono among stand-ins."""
import base64
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from exports import SMALL, burn, entries, export, look_of, snapshot, sprite
from support import SOURCE, centres, disc, load, run, save, write_preset
from test_export_frames import write_atlas
from unity import PACKAGE, build_host, compile_package, compile_passes, tool, unity_project

ASSET = "Assets/fx/p_effect.fxbake"
EMBERS = {"type": "burn", "embers": {"count": 50}, "ash": {"count": 20}}
SHADERS = {"burn_sprite": 1, "burn_graphic": 1, "burn_particles": 1, "burn_graphic_particles": 1, "burn_model": 8,
           "cloud_sprite": 1, "cloud_graphic": 1, "cloud_particles": 1, "cloud_graphic_particles": 1, "cloud_model": 8,
           "burn_lit_sprite": 3, "cloud_lit_sprite": 3, "roar_screen": 2}


@pytest.fixture(autouse=True)
def game(in_scratch_folder):
    unity_project()


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run("export", "roar", "--engine", "unity", "-o", folder)
    return folder / PACKAGE


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    return build_host(tmp_path_factory.mktemp("host"))


def to_unity(*arguments):
    return export(*arguments, "-o", "Assets/fx")


def guids():
    return {path: yaml.safe_load(path.read_text())["guid"] for path in Path().rglob("*.meta")}


def test_a_project_gets_one_package_and_one_asset():
    report = to_unity(burn(), sprite("Assets/a.png"))
    assert (report["engine"], report["resource"]) == ("unity", ASSET)
    assert list(entries(folder="Assets/fx")) == ["/Assets/a.png"]
    assert json.loads((PACKAGE / "package.json").read_text())["name"] == PACKAGE.name
    assert [json.loads(path.read_text())["name"] for path in sorted(PACKAGE.rglob("*.asmdef"))] == [
        "Fxbake.Editor", "Fxbake"]
    assets = [*PACKAGE.rglob("*"), Path(ASSET), *Path("Assets/fx").rglob("*.png")]
    found = guids()
    assert set(found) == {Path(f"{path}.meta") for path in assets if path.suffix != ".meta"}
    assert len(set(found.values())) == len(found)
    assert all(re.fullmatch("[0-9a-f]{32}", each) for each in found.values())
    assert {path.stem for path in PACKAGE.rglob("*.shader")} == set(SHADERS)
    for path in PACKAGE.rglob("*.cs"):
        component = re.search(r"class (\w+) : (MonoBehaviour|Script|MaskableGraphic)", path.read_text())
        assert not component or component[1] == path.stem


def test_the_package_has_the_same_guids_in_every_project(package):
    to_unity(burn())
    for path in PACKAGE.rglob("*.meta"):
        assert path.read_bytes() == (package / path.relative_to(PACKAGE)).read_bytes()


def test_an_export_keeps_what_the_editor_has_saved():
    job = (burn(), sprite("Assets/a.png"))
    to_unity(*job)
    for number, meta in enumerate(guids()):
        text = re.sub(r"guid: \w+", f"guid: {'ab' * 14}{number:04}", meta.read_text(), count=1)
        meta.write_text(text + "ScriptedImporter:\n  overrides:\n  - name: width\n" * (meta == Path(f"{ASSET}.meta")))
    before, saved = snapshot(), guids()
    assert to_unity(*job)["written"] == [] and snapshot() == before
    to_unity(*job, "--seed", 3, "--force")
    assert guids() == saved and "overrides" in Path(f"{ASSET}.meta").read_text()


def test_art_that_unity_would_not_import_is_copied_as_a_sprite():
    for _ in range(2):
        to_unity(burn(), sprite("Source/a.png"))
    (path,) = entries(folder="Assets/fx")
    importer = yaml.safe_load(Path("Assets/fx/p_effect", path + ".meta").read_text())["TextureImporter"]
    assert (importer["textureType"], importer["spriteMode"], importer["mipmaps"]["sRGBTexture"]) == (8, 1, 1)


@pytest.mark.parametrize("flags, ending", [([], "png"), (["--format", "ktx2"], "png"), (["--format", "exr"], "exr"),
                                           (["--format", "ktx2", "--compress", "bc4"], "dds")])
def test_maps_come_in_a_format_that_unity_imports(flags, ending):
    to_unity(burn(), sprite("Assets/a.png"), *flags)
    (path,) = Path("Assets/fx").rglob(f"*_dissolve.{ending}")
    assert Path(f"{path}.meta").exists() and (ending != "exr" or b"chlist\0\x13\0\0\0Y\0" in path.read_bytes())


@pytest.mark.parametrize("defines", [["FXBAKE_URP"], ["FXBAKE_URP", "UNITY_2022_1_OR_NEWER", "UNITY_6000_0_OR_NEWER"]],
                         ids=["urp_12", "urp_17"])
def test_the_scripts_compile(package, defines, tmp_path):
    compile_package(package, tmp_path, *defines)


def test_the_logic_needs_no_unity(package):
    tool(["mcs", "-warnaserror", "-t:library", "-out:logic.dll", *package.glob("Runtime/Logic/*.cs")])


@pytest.mark.parametrize("real", [False, True], ids=["standins", "real"])
@pytest.mark.parametrize("shader", SHADERS)
def test_every_pass_compiles(package, shader, real):
    if real and not os.environ.get("UNITY_INCLUDES"):
        pytest.skip("not applicable: UNITY_INCLUDES names no folder of Unity's include files")
    for includes in os.environ["UNITY_INCLUDES"].split(":") if real else [None]:
        assert compile_passes(package / f"Resources/fxbake/{shader}.shader", includes) == SHADERS[shader]


def test_the_manuals_own_shader_compiles(package):
    example = re.search(r"```hlsl\n(.*?)```", (SOURCE / "docs/unity.md").read_text(), re.S)[1]
    Path("Assets/mine.shader").write_text(example.replace(str(PACKAGE), os.path.relpath(package, "Assets")))
    assert compile_passes(Path("Assets/mine.shader")) == 1


def test_the_scripts_set_only_what_the_shaders_have(package):
    shaders = " ".join(path.read_text() for path in package.rglob("*") if path.suffix in (".hlsl", ".shader"))
    scripts = " ".join(path.read_text() for path in package.rglob("*.cs"))
    told = set(re.findall(r'"(_Fx[A-Z]\w+)"', scripts)) - {"_FxScreen"}
    assert told == {name.removesuffix("_ST") for name in re.findall(r"\b_Fx[A-Z]\w+", shaders)}


def values_of(told):
    return dict(zip(look_of(folder="Assets/fx")["looks"][0]["names"], np.ravel(told["_FxValues"])))


def to_shape(told, points):
    *axes, origin = np.array(told["_FxToShape"])
    return np.asarray(points) @ np.array(axes)[:np.shape(points)[-1]] + origin


def within(told, window, at):
    first, second, limits = np.array(told["_FxWindows"][3 * window:3 * window + 3])
    uv = np.stack([at[..., 0] * row[0] + at[..., 1] * row[1] + row[2] for row in (first, second)], axis=-1)
    return np.clip(uv, limits[:2], limits[2:])


def atlas_uv(x, y):
    """Of the file's pixel that lies so far from its region's bottom left, as Host.cs packs it."""
    return np.stack([200 - y / 2, 30 + x / 2], axis=-1) / 256


@pytest.mark.parametrize("flipped", [0, 1])
@pytest.mark.parametrize("index", range(3), ids=["whole", "trimmed", "turned"])
def test_a_packed_sprite_reads_its_own_texels(play, index, flipped):
    write_atlas(Path("Assets"))
    to_unity(write_preset("p.json", SMALL, effect=EMBERS), "Assets/sheet.png")
    regions = entries(folder="Assets/fx")["/Assets/sheet.png"]["regions"]
    region = regions[index]
    result = play(ASSET, "Sprite", index, flipped, 0)
    told = result["sprite"]
    left, top, width, height = region["rect"]
    x, y = centres(width, height)
    at = to_shape(told, atlas_uv(x, height - y))
    frame = region.get("frame", [width, height, 0, 0])
    across, down = (y, width - x) if region.get("rotated") else (x, y)
    assert at[..., 0] == pytest.approx((frame[2] + across) / frame[0], abs=1e-4)
    assert at[..., 1] == pytest.approx(1 - (frame[3] + down) / frame[1], abs=1e-4)
    assert within(told, 0, at) == pytest.approx(np.dstack([(left + x) / 160, 1 - (top + y) / 96]), abs=1e-4)
    assert within(told, 3, at)[2:-2, 2:-2] == pytest.approx(atlas_uv(x, height - y)[2:-2, 2:-2], abs=1e-4)
    assert "_dissolve" in told["_FxDissolve"] and result["material"] == "fxbake/burn_sprite"

    values = values_of(told)
    assert [values[name] for name in ("progress", "time", "field", "brightness")] == pytest.approx([0.4, 0.8, 0, 3.25])
    assert values["clock"] == pytest.approx(np.interp(0.4, np.linspace(0, 1, len(region["clock"])), region["clock"]))
    assert values["aspect"] == pytest.approx(frame[0] / frame[1])
    assert values_of(result["next"])["aspect"] == pytest.approx(regions[0]["shape"][0])

    # Each particle starts on the sprite's ink.
    assert len(result["starts"]) == region["ash"] + region["embers"] > 10
    starts = (np.array(result["starts"])[:, :2] - [3, 4]) * [-100 if flipped else 100, 100]
    alpha = load("Assets/sheet.png")[..., 3]
    assert alpha[(top + height - starts[:, 1]).astype(int), (left + starts[:, 0]).astype(int)].min() > 0


def test_a_mask_shows_the_picture_that_render_does(play):
    to_unity(burn(), save("Assets/a.png", disc(64)))
    told = play(ASSET, "Sprite", 0, 0, 0)["sprite"]
    assert told["_FxPicture"].endswith("_picture.png") and told["_FxState"][2] == 1
    at = to_shape(told, atlas_uv(np.array(16), np.array(48)))
    assert within(told, 3, at) == pytest.approx([0.25, 0.75], abs=1e-4)


@pytest.mark.parametrize("effect", ["burn", "cloud"])
def test_a_hit_keeps_pace(play, effect):
    x, y = centres(128, 96)
    save("Assets/a.png", np.dstack([x / 128] * 3 + [np.clip(44 - np.hypot(x - 60, y - 48), 0, 1)]))
    preset = write_preset("p.json", {"noise": {"size": 256, "period": 4}, "dissolve": {}}, effect={"type": effect})
    to_unity(preset, "Assets/a.png")
    result = play(ASSET, "Sprite", 0, 0, 0, 0.75 * 64, 0.25 * 48)
    values = values_of(result["sprite"])
    assert (values["field"], values["origin_x"], values["origin_y"]) == pytest.approx((2, 0.25, -0.1875), abs=1e-5)

    # The free field at every pixel, from the files alone.
    noise = load("Assets/fx/p_effect/noise.png")
    place_x, place_y = (x - 64) / 128, (48 - y) / 128
    u, v = (place * values["noise_scale"] + 0.5 for place in (place_x, place_y))
    rough = noise[(-v % 1 * 256).astype(int), (u % 1 * 256).astype(int)]
    field = np.hypot(place_x - 0.25, place_y + 0.1875) + values["free_noise"] * rough
    field = (field - values["field_low"]) / (values["field_high"] - values["field_low"])
    for progress, clock in zip(np.arange(1, 10) / 10, result["clocks"]):
        width = max(values["soft_width"] * (1 + values["soft_swell"] * (4 * progress * (1 - progress) - 1)), 1e-6)
        part = np.clip((clock * (1 + width) - field) / width, 0, 1)
        assert np.average(part * part * (3 - 2 * part), weights=load("Assets/a.png")[..., 3]) == pytest.approx(
            progress, abs=0.03)


def test_a_tree_of_sprites_is_one_shape(play):
    to_unity(burn(), sprite("Assets/a.png"))
    result = play(ASSET, "Tree")
    corners = atlas_uv(np.array([0, 32]), np.array([0, 32]))
    spans = [to_shape(told, corners)[:, :2] for told in result["parts"]]
    assert np.array(spans) == pytest.approx(np.array([[[0, 0], [0.5, 1]], [[0.5, 0], [1, 1]]]), abs=1e-4)
    left, right = map(values_of, result["parts"])
    assert left == right and (left["field"], left["aspect"]) == (2, pytest.approx(2)) and result["shared"]


def test_a_lit_sprite_stays_lit(play):
    to_unity(burn(), sprite("Assets/a.png"))
    result = play(ASSET, "Lights")
    assert result["during"] == ["fxbake/burn_lit_sprite", "fxbake/burn_sprite"]
    assert result["lit"] == {"_NormalMap": "bumps"} and result["after"] == ["lit", "own"]


def test_a_model_takes_its_sprites_and_its_text_along(play):
    Path("Assets/figure.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n")
    to_unity(burn(), sprite("Assets/a.png"))
    result = play(ASSET, "Mixed")
    assert result["during"] == ["fxbake/burn_model", "fxbake/burn_sprite", "fxbake/burn_model"]
    assert [values_of(told)["progress"] for told in result["told"]] == pytest.approx([0.4] * 3)
    assert "_dissolve" in result["told"][1]["_FxDissolve"]
    body, _, text = result["materials"]
    assert (body["_FxOcclusion"], body["_FxStyle"]) == ("creases", [0, 0, 0, 0.5])
    assert (text["_FxTint"], text["_FxStyle"]) == ([1, 0, 0], [1, 1, 1, 1])
    assert result["after"] == ["own", "own", "font"]


def test_flakes_take_the_colours_and_the_grid_of_the_art(play):
    effect = {"type": "burn", "snap": True, "ash": {"count": 200, "color": "picture"}}
    to_unity(write_preset("p.json", SMALL, effect=effect),
             save("Assets/a.png", np.dstack([np.full((32, 32, 3), (1, 0, 0)), disc(32, 14)])))
    assert set(play(ASSET, "Sprite", 0, 0, 0, 5, 5)["colors"]) == {0xff0000}
    result = play(ASSET, "Tree")
    # The host imports pictures at half their size, and the grid follows what is shown.
    assert values_of(result["parts"][0])["pixels"] == 32
    starts = np.array(result["starts"])[:, :2] * 100
    assert starts % 2 == pytest.approx(np.ones_like(starts), abs=0.01)
    assert np.array_equal(result["colors"], np.where(starts[:, 0] < 32, 0xff0000, 0x99918a))


def test_a_graphic_keeps_its_mask(play):
    to_unity(write_preset("p.json", SMALL, effect=EMBERS))
    result = play(ASSET, "Panel")
    assert (result["material"], result["panel"]["_Stencil"], result["after"]) == ("fxbake/burn_graphic", 5, "own")
    corners = to_shape(result["panel"], [[10, 20], [210, 120]])[:, :2]
    assert corners == pytest.approx(np.array([[0, 0], [1, 1]]), abs=1e-5)
    assert result["particles"]["_FxState"][3] == pytest.approx(200)


@pytest.mark.parametrize("reverse, unscaled, destroy, speed", [(0, 0, 0, 1), (1, 0, 0, 1), (0, 1, 0, 2), (0, 0, 1, 1)])
def test_a_player_keeps_time_and_gives_the_target_back(play, reverse, unscaled, destroy, speed):
    to_unity(write_preset("p.json", SMALL, effect=EMBERS | {"duration": 2}), sprite("Assets/a.png"))
    result = play(ASSET, "Timeline", reverse, unscaled, destroy, speed)
    forward = np.minimum(np.arange(len(result["steps"])) * speed / 8, 1)
    assert result["steps"] == pytest.approx(1 - forward if reverse else forward) and forward[-1] == 1
    assert (result["finishes"], result["target"]) == (1, not destroy)
    if not destroy:
        assert result["held"] == (not reverse)
        assert result["after"] == ["own", ["_MainTex", "_Mine"], 0]


@pytest.mark.parametrize("hit", [False, True])
def test_a_skinned_model_keeps_its_pattern_and_its_material(play, hit):
    rows = [(x, y, z) for y in np.linspace(0, 4, 17) for x, z in ((1, 0), (2, 0), (1, 0.5))]
    faces = [(a, b, c) for row in range(16) for side in range(3)
             for low, high in [(3 * row + side + 1, 3 * row + (side + 1) % 3 + 1)]
             for a, b, c in ((low, high, high + 3), (low, high + 3, low + 3))]
    Path("Assets/figure.obj").write_text("".join(f"{kind} {a} {b} {c}\n" for kind, items in (("v", rows), ("f", faces))
                                                 for a, b, c in items))
    effect = EMBERS | {"field": "live"}
    to_unity(write_preset("p.json", {"noise": SMALL["noise"] | {"space": "uv"}}, effect=effect), "Assets/figure.obj")
    result = play(ASSET, "Character", *[900, 400, 0] * hit)
    places = (np.array(rows) - [1.5, 2, 0.25]) / 4
    assert np.array(result["rest"]) == pytest.approx(places, abs=1e-5)
    values = values_of(result["skin"])
    assert result["skin"]["_FxState"] == pytest.approx([1, 1, 0, 400]) and values["field"] == 1 + hit
    if hit:
        assert [values[f"origin_{axis}"] for axis in "xyz"] == pytest.approx(places[-3], abs=0.05)
    assert result["material"]["_FxTint"] == pytest.approx([0.1, 0.2, 0.3])
    assert result["material"]["_FxFinish"] == pytest.approx([0.7, 0.6, 1, 0]) and result["restored"]

    # Particles start at the exported points, where the bones have carried those.
    stored = base64.b64decode(entries(folder="Assets/fx")["/Assets/figure.obj"]["mesh"]["points"])
    points = (np.frombuffer(stored, "<u2").reshape(-1, 4)[:70, :3] / 65535 - 0.5) * 4 + [1.5, 2, 0.25]
    clear = abs(points[:, 1] - 2.125) > 0.4
    posed = points * [-100, 100, 100] + np.outer(points[:, 1] > 2, [1000, 0, 0])
    assert np.array(result["starts"])[clear] == pytest.approx(posed[clear], abs=0.1)


def test_a_roar_follows_its_target_and_leaves_nothing(play):
    to_unity(write_preset("p.json", {"noise": SMALL["noise"]}, effect={"type": "roar"}))
    result = play(ASSET, "Roar")
    values = values_of(result["screen"])
    assert [values[name] for name in ("center_x", "center_y", "aspect")] == pytest.approx([0.2, 0.7, 2])
    assert result["left"] == 0
