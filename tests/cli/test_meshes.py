"""Meshes: bakes into their UV layouts, and frames of them."""
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from support import SOURCE, load, run

FIGURE = SOURCE / "presets" / "samples" / "figure.glb"
SPOT = Path(os.environ.get("FXBAKE_CORPUS", "")) / "meshes" / "spot.obj"


@pytest.fixture(autouse=True, scope="module")
def reads_meshes(tmp_path_factory):
    done = run("height", FIGURE, "--size", 8, "-o", tmp_path_factory.mktemp("probe") / "a.png", status=None)
    if "without assimp" in done.stderr:
        pytest.skip("this build reads no meshes")


def write_torus(path, around=48, tube=24):
    """Quads over one island, whose opposite sides meet at two seams. Its inner side is denser."""
    u, v = np.meshgrid(np.arange(around + 1), np.arange(tube + 1))
    a, b = u % around * 2 * np.pi / around, v % tube * 2 * np.pi / tube
    points = np.stack([(2 + np.cos(b)) * np.cos(a), (2 + np.cos(b)) * np.sin(a), np.sin(b)], -1)
    lines = ["v %.6f %.6f %.6f" % tuple(p) for p in points.reshape(-1, 3)]
    lines += [f"vt {0.1 + 0.8 * x / around} {0.1 + 0.8 * y / tube}" for x, y in zip(u.flat, v.flat)]
    for i in (1 + u + v * (around + 1))[:-1, :-1].flat:
        lines.append("f " + " ".join(f"{k}/{k}" for k in (i, i + 1, i + around + 2, i + around + 1)))
    path.write_text("\n".join(lines) + "\n")
    return path


def read_quads(path):
    """Positions, and for each quad the numbers of its positions and its UVs."""
    rows = [line.split() for line in path.read_text().splitlines() if line.strip()]
    points, uvs = (np.array([row[1:] for row in rows if row[0] == key], float) for key in ("v", "vt"))
    faces = np.array([[word.split("/") for word in row[1:]] for row in rows if row[0] == "f"], int) - 1
    points, same = np.unique(points + 0.0, axis=0, return_inverse=True)
    return points, same[faces[..., 0]], uvs[faces[..., 1]]


def sample(texture, uv):
    place = [(1 - uv[..., 1]) * texture.shape[0] - 0.5, uv[..., 0] * texture.shape[1] - 0.5]
    return ndimage.map_coordinates(texture, place, order=1, mode="nearest")


def steps_across_seams(path, texture):
    _, faces, uvs = read_quads(path)
    edges = {(face[i], face[i - 1]): uv[[i, i - 1]] for face, uv in zip(faces, uvs) for i in range(4)}
    seams = np.array([(ends, edges[b, a][::-1]) for (a, b), ends in edges.items()
                      if a < b and (ends != edges[b, a][::-1]).any()])
    along = np.linspace(0.05, 0.95, 10)[:, None, None, None]
    uv = seams[:, :, 0] * (1 - along) + seams[:, :, 1] * along
    values = sample(texture, uv[((uv >= 0) & (uv <= 1)).all((2, 3))])
    return np.abs(values[:, 0] - values[:, 1])


@pytest.fixture(params=["torus", "spot"])
def model(request, tmp_path):
    if request.param == "spot" and not SPOT.exists():
        pytest.skip("FXBAKE_CORPUS is not set")
    return SPOT if request.param == "spot" else write_torus(tmp_path / "torus.obj")


@pytest.mark.parametrize("flags", [(), ("--origin", "0.8,0.7")], ids=["layers", "origin"])
def test_a_baked_front_crosses_seams_and_keeps_pace(model, flags, tmp_path):
    run("dissolve", model, *flags, "-o", tmp_path / "map.png")
    texture = load(tmp_path / "map.png")
    steps = steps_across_seams(model, texture)
    print(f"{len(steps)} points: mean {steps.mean():.5f}, worst {steps.max():.5f}")
    assert len(steps) > 500 and steps.mean() < 0.004 and steps.max() < 0.05

    points, faces, uvs = read_quads(model)
    p = points[faces]
    areas = np.linalg.norm(np.cross(p[:, 2] - p[:, 0], p[:, 3] - p[:, 1]), axis=1)
    s, t = np.random.default_rng(1).random((2, 64, len(faces), 1))
    values = sample(texture, (uvs[:, 0] * (1 - s) + uvs[:, 1] * s) * (1 - t) +
                    (uvs[:, 3] * (1 - s) + uvs[:, 2] * s) * t)
    for progress in np.linspace(0.1, 0.9, 9):
        assert np.average((values <= progress).mean(0), weights=areas) == pytest.approx(progress, abs=0.01)


@pytest.mark.parametrize("axis", range(3))
def test_height_follows_an_axis_of_the_model(model, axis, tmp_path):
    run("height", model, "--axis", "xyz"[axis], "-o", tmp_path / "height.png")
    points, faces, uvs = read_quads(model)
    wanted = (points[faces, axis] - points[:, axis].min()) / np.ptp(points[:, axis])
    assert np.percentile(np.abs(sample(load(tmp_path / "height.png"), uvs) - wanted), 99) < 0.003


def test_a_truncated_mesh_is_named(tmp_path):
    whole = FIGURE.read_bytes()
    for size in (10, 300, len(whole) // 2, len(whole) - 8):
        (tmp_path / "cut.glb").write_bytes(whole[:size])
        done = run("height", tmp_path / "cut.glb", "-o", tmp_path / "a.png", status=2)
        assert "cut.glb: broken mesh" in done.stderr
