"""Particles of the colour `picture` on a mesh, in render and in an export."""
import base64
from pathlib import Path

import numpy as np
import pytest
from exports import entries, export, project
from gltf import Gltf
from support import centres, load, run, save, write_preset

HALF = 188
FLAKES = {"type": "burn", "field": "live", "ground": False, "edge": {"width": 0}, "embers": {"count": 0},
          "mesh": {"turns": 0}, "ash": {"count": 2000, "color": "picture", "size": 0.02, "drift": [0, 0], "scatter": 0}}


@pytest.fixture(autouse=True)
def model(in_scratch_folder):
    """A square that faces the camera. Its material halves the picture's light, and takes its green out."""
    square = Gltf()
    material = square.material(square.add("images", uri="a.png"))
    square.json["materials"][material]["pbrMetallicRoughness"]["baseColorFactor"] = [0.5, 0, 0.5, 1]
    attributes = {"POSITION": square.accessor([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]]),
                  "TEXCOORD_0": square.accessor([[0, 1], [1, 1], [1, 0], [0, 0]])}
    square.show({"attributes": attributes, "indices": square.accessor([0, 1, 2, 0, 2, 3], "uint16"),
                 "material": material})
    square.save(Path("a.glb"))
    paint(upper=(1, 1, 0), lower=(0, 1, 1))
    write_preset("p.json", {"noise": {"size": 64, "space": "uv"}}, effect=FLAKES)


def paint(upper, lower):
    save("a.png", np.where(centres(16)[1][..., None] < 8, upper, lower).astype(float))


def exported_colors():
    export("p.json", "a.glb")
    mesh = entries()["res://a.glb"]["mesh"]
    y = np.frombuffer(base64.b64decode(mesh["points"]), "<u2").reshape(-1, 4)[:, 1] / 65535
    colors = np.frombuffer(base64.b64decode(mesh["colors"]), np.uint8).reshape(-1, 3)
    # Filtering mixes the halves within half a texel of where they meet, also round the picture's edge.
    return [np.unique(colors[abs(y - middle) < 0.21], axis=0) for middle in (0.75, 0.25)]


def test_each_point_has_the_colour_of_the_surface_and_follows_its_picture():
    project()
    assert np.array(exported_colors()) == pytest.approx(np.array([[[HALF, 0, 0]], [[0, 0, HALF]]]), abs=1)
    paint(upper=(0, 0, 1), lower=(0, 0, 0))
    assert np.array(exported_colors()) == pytest.approx(np.array([[[0, 0, HALF]], [[0, 0, 0]]]), abs=1)


def test_render_draws_no_grey_flakes():
    frames = []
    for count in 0, 2000:
        run("render", "p.json", "a.glb", "--progress", 0.7, "--size", 128, "--set", f"effect.ash.count={count}",
            "--force", "-o", "frame.png")
        frames.append(load("frame.png"))
    flakes = frames[1][(frames[0][..., 3] == 0) & (frames[1][..., 3] > 0.3)]
    assert len(flakes) > 50
    assert flakes[:, 1].max() == 0 and flakes[:, [0, 2]].max(axis=1).min() > 0.1
