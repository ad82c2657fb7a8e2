"""Meshes: bakes into their UV layouts, and frames of them."""
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from support import SOURCE, corpus, isas, load, run, save, write_preset

FIGURE = SOURCE / "presets" / "samples" / "figure.glb"
SPOT = Path(os.environ.get("FXBAKE_CORPUS", "")) / "meshes" / "spot.obj"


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


def render(tmp_path, *args, preset="burn-mesh", progress=0.5, size=96, flags=(), **settings):
    """One frame. A setting named a__b is effect.a.b."""
    sets = [f"--set=effect.{key.replace('__', '.')}={value}" for key, value in settings.items()]
    run("render", preset, *args, "--progress", progress, "--size", size, *sets, *flags, "-o", "frame.png",
        cwd=tmp_path)
    return load(tmp_path / "frame.png")


def write_wall(path, depths=(0,)):
    """Squares that face +z. Red rises to the right, and UVs span each."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    lines = [f"vt {x} {y}" for x, y in corners]
    for z in depths:
        lines += [f"v {x} {y} {z} {x} 1 1" for x, y in corners] + ["f -4/1 -3/2 -2/3 -1/4"]
    path.write_text("\n".join(lines) + "\n")
    return path


FACE_ON = {"mesh__camera__yaw": 0, "mesh__camera__pitch": 0, "mesh__swell": 0, "flags": ["--bare"]}


@pytest.mark.parametrize("preset", ["burn-mesh", "burn", "burn-live", "cloud-wind", "cloud-live"])
def test_it_starts_untouched_and_ends_empty(preset, tmp_path):
    def frame(progress, **settings):
        return render(tmp_path, FIGURE, preset=preset, progress=progress, ground="false", **settings)

    whole = frame(0)
    assert np.array_equal(whole, frame(0, edge__width=1, edge__brightness=9, mesh__swell=0.2))
    assert 0.1 < frame(0.5)[..., 3].sum() / whole[..., 3].sum() < 0.95
    assert not frame(1).any()


@pytest.mark.parametrize("path", [p for p in corpus("meshes") if not p.id or p.id[-4:] in (".obj", ".glb")])
def test_any_mesh_is_framed_and_burns_from_the_feet(path, tmp_path):
    whole, half = (render(tmp_path, path, progress=p, flags=["--bare"])[..., 3] for p in (0, 0.5))
    rows, columns = np.nonzero(whole)
    assert 0.85 < max(np.ptp(rows), np.ptp(columns)) / 96 < 0.95
    assert min(rows.min(), columns.min()) > 0 and max(rows.max(), columns.max()) < 95
    assert half[:20].sum() > 0.9 * whole[:20].sum() and half[-20:].sum() < 0.1 * whole[-20:].sum()


def test_a_texture_is_upright_and_in_perspective(tmp_path):
    picture = np.full((64, 64, 3), (0, 0, 1.0))
    picture[:32, :32] = (1, 0, 0)
    frame = render(tmp_path, write_wall(tmp_path / "wall.obj"), progress=0, size=200,
                   **{**FACE_ON, "mesh__camera__yaw": 55}, mesh__camera__fov=90,
                   main=save(tmp_path / "skin.png", picture))
    heights = frame[..., 3].sum(0)
    shown = np.flatnonzero(heights)
    bright = frame[..., 0] > frame[..., 2]
    assert not bright[102:].any() and bright[90, shown[5]]
    # The picture's middle lies where the diagonals cross.
    near, far = heights[shown[1]], heights[shown[-2]]
    middle = shown[0] + len(shown) * near / (near + far)
    assert near > 1.5 * far and np.flatnonzero(bright[90])[-1] + 1 == pytest.approx(middle, abs=1.5)
    assert ((frame[..., 3] > 0) & (frame[..., 3] < 1)).sum() > 50


def test_height_comes_from_vertex_colour_or_a_texture(tmp_path):
    wall = write_wall(tmp_path / "wall.obj")
    ramp = save(tmp_path / "ramp.png", np.tile(np.linspace(0, 1, 256), (4, 1)))
    for settings in ({"mesh__vertex_height": "r"}, {"height__from": "texture", "height__texture": ramp}):
        alpha = render(tmp_path, wall, height__influence=16, **FACE_ON, **settings)[10:-10, 10:-10, 3]
        assert not alpha[:, :30].any() and alpha[:, -30:].all()


def test_holes_show_what_lies_any_depth_behind(tmp_path):
    """Only the last of twelve walls is painted to last."""
    wall = write_wall(tmp_path / "walls.obj", [-i / 100 for i in range(12)])
    lines = wall.read_text().splitlines()
    wall.write_text("".join((" ".join(line.split()[:4]) + f" {int('-0.11' in line)} 0 0" if line[:2] == "v "
                             else line) + "\n" for line in lines))
    alpha = render(tmp_path, wall, mesh__vertex_height="r", height__influence=16, **FACE_ON)[..., 3]
    assert alpha[20:-20, 20:-20].min() == 1


def test_back_faces_show_through_holes_and_are_dark(tmp_path):
    torus = write_torus(tmp_path / "torus.obj")
    plain = {"edge__width": 0, "charring__width": 0, "edge__outer": "#000000", "height__influence": 0}
    frame = render(tmp_path, torus, progress=0.4, **FACE_ON, **plain)
    shown = frame[frame[..., 3] == 1][:, 1]
    assert (shown < 0.3).mean() > 0.1 and (shown > 0.7).mean() > 0.3


def test_the_shadow_dissolves_in_step(tmp_path):
    def shadow(progress):
        settings = {"embers__count": 0, "ash__count": 0, "post__bloom__intensity": 0, "progress": progress}
        frame = render(tmp_path, mesh__ground_color="#00000000", **settings)
        return frame[(frame[..., :3] == 0).all(-1), 3].sum()

    assert shadow(0) > 30 and shadow(0) > 1.5 * shadow(0.9) > 0 and shadow(1) == 0
    assert render(tmp_path, progress=1)[..., 3].max() == 1


def test_noise_turns_with_the_model_only_in_object_space(tmp_path):
    """A wall seen from behind shows its holes mirrored."""
    wall = write_wall(tmp_path / "wall.obj")

    def mismatch(space):
        front, back = (render(tmp_path, wall, **{**FACE_ON, "mesh__turns": turns}, mesh__space=space,
                              height__influence=0, detail__jitter=0, mesh__camera__fov=1)[..., 3]
                       for turns in (0, 1))
        return np.abs(front - back[:, ::-1]).mean()

    assert mismatch("object") < 0.02 and mismatch("uv") < 0.02 and mismatch("world") > 0.2


def test_swell_wind_and_embers_move_things(tmp_path):
    torus = write_torus(tmp_path / "torus.obj")
    flat, swollen = (render(tmp_path, torus, **{**FACE_ON, "mesh__swell": swell}, edge__width=0.5)[..., 3]
                     for swell in (0, 0.05))
    assert swollen.sum() > 1.1 * flat.sum()

    def middle(**settings):
        alpha = render(tmp_path, torus, preset="cloud-live", progress=0.4, **FACE_ON, **settings)[..., 3]
        return ndimage.center_of_mass(alpha)[1]

    assert middle(wind__drift="0.5,0") < middle(wind__drift="-0.5,0") - 5  # framed with room downwind
    quiet = {"ground": "false", "ash__count": 0, "post__bloom__intensity": 0, "post__shimmer__amount": 0}
    without, sparks = (render(tmp_path, embers__count=count, **quiet)[..., 3] for count in (0, 2000))
    rows = np.nonzero((sparks > 0) & (without == 0))[0]
    assert len(rows) > 50 and abs(np.median(rows) - np.nonzero(without)[0].max()) < 25


def test_what_a_mesh_lacks_is_named(tmp_path):
    bare = tmp_path / "bare.obj"
    bare.write_text("mtllib bare.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    (tmp_path / "bare.mtl").write_text("newmtl m\nmap_Kd lost.png\n")
    frame = ("--progress", 0, "--size", 16, "-o", "a.png")
    assert "lost.png" in run("render", "burn-mesh", bare, *frame, cwd=tmp_path).stderr
    for preset, setting, fault in [("burn", "ground=true", "burn-mesh"),
                                   ("burn-mesh", "mesh.space=uv", "UVs are missing"),
                                   ("burn-mesh", "mesh.vertex_height=r", "no vertex colours"),
                                   ("roar", "duration=1", "cannot be drawn on a mesh")]:
        done = run("render", preset, bare, "--set", "effect." + setting, *frame, status=2, cwd=tmp_path)
        assert fault in done.stderr


@pytest.mark.parametrize("effect", [{"type": "burn"}, {"type": "cloud", "wind": {"drift": [0.2, 0.1]}}])
def test_every_instruction_set_and_thread_count_agrees(effect, tmp_path):
    textures = {"noise": {"type": "noise", "space": "uv", "size": 64},
                "dissolve": {"type": "dissolve", "size": 600, "origin": [0.5, 0.5]}}
    preset = write_preset(tmp_path / "p.json", textures, effect={**effect, "mesh": {"turns": 0.3}})
    frames = [render(tmp_path, FIGURE, preset=preset, size="161x97", flags=["--isa", isa, "--threads", n])
              for isa, n in zip(isas() * 3, (1, 2, 7))]
    assert all(np.array_equal(frames[0], frame) for frame in frames[1:])


def test_a_live_cloud_bakes_what_a_mesh_needs_though_its_sdf_is_left_out():
    run("bake", "cloud-live", FIGURE, "-o", "out")
    run("render", "cloud-live", FIGURE, "--baked", "out", "--progress", 0.4, "--size", 48, "-o", "frame.png")
    assert [path.name for path in Path("out").iterdir()] == ["cloud-live_noise.png"]
    assert "sdf needs a picture" in run("sdf", FIGURE, "-o", "out", status=2).stderr
