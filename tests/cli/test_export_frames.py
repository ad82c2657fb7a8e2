"""The exported shaders, drawn by Mesa, against the frames of `render`."""
import json
import re

import numpy as np
import pytest
from shaders import assert_alike, check_mesh, check_picture, draw, needs_mesa, render
from support import SOURCE, centres, disc, run, save, write_preset

PRESETS = [path for path in sorted((SOURCE / "presets").glob("*.json")) if path.name != "fxbake.schema.json"]

pytestmark = needs_mesa


def takes_mesh(preset):
    return json.loads(preset.read_text())["inputs"][0].endswith(".glb")


@pytest.mark.parametrize("preset", PRESETS, ids=lambda path: path.stem)
def test_built_in_preset(preset, tmp_path):
    if takes_mesh(preset):
        check_mesh(preset.stem, tmp_path, 512)
    else:
        check_picture(preset.stem, tmp_path)


@pytest.fixture
def sprite(tmp_path):
    """Wider than high, off centre, and touching two sides, so that any flip or wrong wrap shows."""
    x, y = centres(160, 96)
    alpha = np.clip(60 - np.hypot(x - 50, y - 40), 0, 1)
    return save(tmp_path / "sprite.png", np.dstack([x / 160, y / 96, x // 8 % 2, alpha]))


NOISE = {"type": "noise", "size": 128, "period": 4}
HIDDEN = {"write": False}
MOVING = [{"time": 0, "position": [-4, 2, 0]}, {"time": 1.4, "position": [4, -1, 0]}]
PICTURE_CASES = {
    "pack": (
        {"noise": NOISE | HIDDEN, "height": {"type": "height"} | HIDDEN, "sdf": {"type": "sdf"} | HIDDEN,
         "all": {"type": "pack", "r": "height", "g": "sdf", "a": "noise"}},
        {"type": "cloud", "field": "live", "bias": {"from": "texture", "strength": 1}}),
    "padded_sdf": (
        {"noise": NOISE, "sdf": {"type": "sdf", "pad": 12, "scale": 0.5, "inside": "high"}},
        {"type": "cloud", "field": "live", "curve": "breathe", "wind": {"drift": [0.1, 0.2]}}),
    "painted": (
        {"noise": NOISE},
        {"type": "burn", "map": {"texture": "sprite.png", "channel": "g"}, "curve": "ease-in"}),
    "two_noises": (
        {"noise": NOISE | {"format": "ktx2"}, "height": {"type": "height", "bits": 8}},
        {"type": "burn", "field": "live", "second": {"strength": 0.6, "blend": "multiply"}}),
    "keyed_target": ({"noise": NOISE}, {"type": "roar", "target_keys": MOVING}),
}


@pytest.mark.parametrize("case", PICTURE_CASES)
def test_settings_on_a_picture(case, sprite, tmp_path):
    textures, effect = PICTURE_CASES[case]
    preset = write_preset(tmp_path / "p.json", textures, inputs=[sprite.name], effect=effect)
    check_picture(preset, tmp_path / "out")


def write_ball(path):
    """An OBJ ball away from the origin, with UVs, and with vertex colours that rise along x."""
    lines = []
    rings, sides = 24, 32
    for ring in range(rings + 1):
        for side in range(sides + 1):
            polar, turn = np.pi * ring / rings, 2 * np.pi * (side % sides) / sides
            reach = np.sin(polar)
            x, y, z = np.round([reach * np.sin(turn), -np.cos(polar), reach * np.cos(turn)], 6)
            lines += [f"v {3 * x + 5} {3 * y + 2} {3 * z - 1} 0.8 {(x + 1) / 2} 0.5",
                      f"vt {side / sides} {ring / rings}"]
    for ring in range(rings):
        for side in range(sides):
            a, b = (r * (sides + 1) + side + 1 for r in (ring, ring + 1))
            faces = [(a, a + 1, b + 1)] * (ring > 0) + [(a, b + 1, b)] * (ring < rings - 1)
            lines += ["f " + " ".join(f"{i}/{i}" for i in face) for face in faces]
    path.write_text("\n".join(lines) + "\n")


TILING = {"noise": NOISE | {"space": "uv"}}
LIVE = {"type": "burn", "field": "live"}
MESH_CASES = {
    "uv_noise": (TILING, LIVE | {"mesh": {"space": "uv", "swell": 0}, "main": "skin.png"}),
    "world_noise": (TILING, LIVE | {"mesh": {"space": "world", "turns": 0.7, "swell": 0.03}}),
    "vertex_height": (TILING, LIVE | {"mesh": {"vertex_height": "g"}, "second": {"strength": 0.5}}),
    "texture_height": (
        TILING | {"height": {"type": "height", "size": 128}}, LIVE | {"height": {"from": "texture"}}),
    "baked_map": (
        {"noise": NOISE, "dissolve": {"type": "dissolve", "size": 128, "layers": [{"source": "noise"}]}},
        {"type": "burn", "mesh": {"swell": 0}}),
    "cloud": (
        TILING, {"type": "cloud", "field": "live", "wind": {"drift": [0.02, 0.01]}, "mesh": {"swell": 0}}),
}


@pytest.mark.parametrize("case", MESH_CASES)
def test_settings_on_a_mesh(case, tmp_path):
    write_ball(tmp_path / "ball.obj")
    save(tmp_path / "skin.png", np.dstack([disc(64, 20, (20, 24)), disc(64, 30), centres(64)[1] / 64]))
    textures, effect = MESH_CASES[case]
    preset = write_preset(tmp_path / "p.json", textures, inputs=["ball.obj"], effect=effect)
    check_mesh(preset, tmp_path / "out", 256)


# What Godot gives a canvas shader: y runs down, in UVs and in textures, and colours come as they are stored.
GODOT_CANVAS = """#version 330 core
in vec2 uv;
out vec4 pixel;
vec4 COLOR = vec4(1.0);
#define UV vec2(uv.x, 1.0 - uv.y)
#define SCREEN_UV UV
#define SCREEN_PIXEL_SIZE vec2(dFdx(uv.x), dFdy(uv.y))
#define TEXTURE fx_picture
#define varying
vec4 fetch(sampler2D map, vec2 at) { return textureLod(map, vec2(at.x, 1.0 - at.y), 0.0); }
#define texture fetch
#define textureLod(map, at, level) fetch(map, at)
uniform sampler2D fx_picture;
%s
void main() { %s fragment(); pixel = COLOR; }
"""


@pytest.mark.parametrize("effect", ["cloud", "burn", "roar"])
def test_godot_canvas_shader_as_glsl(effect, tmp_path):
    x, y = centres(160, 96)
    # Godot filters encoded colours, which comes to the same only where they change slowly.
    layers = [x / 200 + 0.1, y / 120 + 0.1, x * 0 + 0.5, (x < 120) & (y > 8)]
    smooth = save(tmp_path / "s.png", np.dstack(layers))
    textures = {"noise": NOISE, "height": {"type": "height"}, "sdf": {"type": "sdf", "pad": 4}}
    keys = {"center": [0.3, 0.8], "streaks": {"light": 1}} if effect == "roar" else {"field": "live"}
    preset = write_preset(tmp_path / "p.json", textures, inputs=[smooth.name], effect={"type": effect} | keys)
    folder = tmp_path / "out"
    for engine in ("godot", "glsl"):
        run("export", preset, "--engine", engine, "-o", folder)

    code = re.sub(r"^(shader_type|render_mode|uniform sampler2D fx_picture).*", "",
                  (folder / "s_p.gdshader").read_text(), flags=re.M)
    code = re.sub(r"^(uniform \w+ \w+) :[^=;]*", r"\1", code, flags=re.M)
    (folder / "s_p.frag").write_text(GODOT_CANVAS % (code, "" if effect == "roar" else "vertex();"))
    material = json.loads((folder / "s_p.material.json").read_text())
    material["uniforms"] = {}
    material["textures"]["fx_picture"]["color_space"] = "stored"
    (folder / "s_p.material.json").write_text(json.dumps(material))
    assert_alike(draw(folder, 160, 96), render(preset, folder))
