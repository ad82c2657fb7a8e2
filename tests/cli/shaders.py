"""What the tests of exported shaders share: compiling them, and drawing them with Mesa beside `render`."""
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import FXBAKE, load, run

STUBS = Path(__file__).with_name("engine_stubs")
RUN_SHADER = Path(FXBAKE).with_name("run-shader")
FRAMES = 9

needs_mesa = pytest.mark.skipif(not RUN_SHADER.exists(), reason="run-shader needs EGL")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def compile_shader(text, stage, *flags):
    command = ["glslangValidator", "--stdin", "-S", stage, *flags]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def compile_unity_passes(text):
    shared = re.search(r"HLSLINCLUDE(.*?)ENDHLSL", text, re.S)[1]
    passes = re.findall(r"HLSLPROGRAM(.*?)ENDHLSL", text, re.S)
    assert {"UnityCG" in code for code in passes} == {True, False}
    for code in passes:
        stub = (STUBS / ("builtin.hlsl" if "UnityCG" in code else "universal.hlsl")).read_text()
        program = shared + stub + re.sub(r"#(include|pragma).*", "", code)
        for stage, entry in re.findall(r"#pragma (vert|frag)\w* (\w+)", code):
            flags = ("-D", "-V", "--auto-map-bindings", "-e", entry, "-o", "pass.spv")
            compile_shader(program, stage, *flags)


def compile_godot_spatial(text):
    code = re.sub(r"^(shader_type|render_mode).*", "", text, flags=re.M)
    code = re.sub(r"^(uniform \w+ \w+) :[^=;]*", r"\1", code, flags=re.M)
    compile_shader((STUBS / "spatial.glsl").read_text() + code, "frag")


def encode(light):
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def draw(folder, width, height, mesh_preset="-"):
    materials = sorted(folder.glob("*.material.json"))
    command = [RUN_SHADER, width, height, FRAMES, folder / "frames", mesh_preset, *materials]
    subprocess.run(list(map(str, command)), check=True, timeout=300)
    return np.fromfile(folder / "frames", np.float32).reshape(FRAMES, height, width, 4)


def render(preset, folder, *flags):
    run("render", preset, "--baked", folder, "--bare", "--frames", FRAMES, "-o", folder / "%d.png", *flags)
    return np.stack([load(folder / f"{i}.png") for i in range(FRAMES)])


def assert_alike(drawn, rendered):
    """Within 2/255 on 99.9% of each frame's pixels. Colour does not count where either shows nothing."""
    error = np.abs(np.round(np.clip(drawn, 0, 1) * 255) - np.round(rendered * 255))
    error[..., :3] *= np.minimum(drawn[..., 3:], rendered[..., 3:]) >= 0.5 / 255
    wrong = (error.max(axis=-1) > 2).mean(axis=(1, 2))
    print("share of pixels off by more than 2/255:", wrong.max())
    assert wrong.max() <= 0.001
    assert np.abs(rendered[FRAMES // 2] - rendered[0]).max() > 0.1


def check_picture(preset, folder):
    run("export", preset, "--engine", "glsl", "-o", folder)
    rendered = render(preset, folder)
    drawn = draw(folder, rendered.shape[2], rendered.shape[1])
    drawn[..., :3] = encode(drawn[..., :3])
    assert_alike(drawn, rendered)


def check_mesh(preset, folder, side, drawn_preset=None):
    run("export", preset, "--engine", "glsl", "-o", folder)
    rendered = render(preset, folder, "--size", side, "--set", "effect.mesh.antialias=1")
    drawn = draw(folder, side, side, drawn_preset or preset)
    drawn[..., :3] = encode(drawn[..., :3] / np.maximum(drawn[..., 3:], 1e-6))
    assert_alike(drawn, rendered)
