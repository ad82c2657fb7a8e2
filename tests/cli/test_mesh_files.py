"""OBJ files as editors leave them, stray geometry, and the limit on triangles in every format."""
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from gltf import Gltf, dome, gradient
from meshes import baked, frame, made, refusal
from support import extra_memory, run, save

LIMIT = 8_000_000


def dome_lines():
    attributes, indices = dome(4)
    return (["v %.6f %.6f %.6f" % tuple(point) for point in attributes["POSITION"]] +
            ["vt %.6f %.6f" % tuple(uv) for uv in attributes["TEXCOORD_0"]] +
            ["f %d/%d %d/%d %d/%d" % tuple(face) for face in (indices + 1).repeat(2).reshape(-1, 6)])


def write(path, lines, end="\n", encoding="utf-8"):
    Path(path).write_bytes(end.join(lines).encode(encoding))
    return path


@pytest.mark.parametrize("start, indent, end, encoding", [
    ("\ufeff", "", "\n", "utf-8"), ("", "  ", "\n", "utf-8"), ("", "\t", " \t\r\n", "utf-8"), ("", "", "\r", "utf-8"),
    ("\ufeff", " ", "\r\n\r\n", "utf-16-le"), ("\ufeff", "", "\n", "utf-16-be")])
def test_an_obj_may_be_saved_in_any_way(start, indent, end, encoding):
    save("peau é🔥.png", gradient())
    lines = dome_lines()
    files = {"a.obj": ["mtllib my materials.mtl", "usemtl skin", *lines[:-16], "usemtl red", *lines[-16:]],
             "my materials.mtl": ["newmtl skin", "map_Kd peau é🔥.png", "newmtl red", "Kd 1 0 0"]}
    for name, text in files.items():
        write(name, text + [""])
    plain = frame("a.obj", "--bare", progress=0)
    assert (plain == [1, 0, 0, 1]).all(-1).mean() > 0.1 and (np.abs(plain[..., 2] - 0.5) < 0.01).mean() > 0.1
    for name, text in files.items():
        write(name, [start + indent + text[0]] + [indent + line for line in text[1:]], end, encoding)
    assert np.array_equal(frame("a.obj", "--bare", progress=0), plain)


def test_obj_lines_may_be_continued_or_have_comments():
    lines = [line.replace(" ", " \\\r\n  ", 2) + " # 1 2 3" for line in dome_lines()]
    assert np.array_equal(frame(write("a.obj", ["# in C:\\art\\", *lines])), frame(write("b.obj", dome_lines())))


@pytest.mark.parametrize("form", ["\\\n{}", "{} # from C:\\art\\"], ids=["alone", "in a comment"])
def test_a_stray_backslash_loses_no_line(form):
    lines = dome_lines()
    assert np.array_equal(frame(write("a.obj", map(form.format, lines))), frame(write("b.obj", lines)))


def test_many_objects_are_one_model():
    """Two materials take turns, so a face that took its neighbour's would show."""
    write("a.mtl", ["newmtl m0", "Kd 1 0 0", "newmtl m1", "Kd 0 0 1"])

    def lines(named):
        yield "mtllib a.mtl"
        for i in range(80_000):
            x, y = i % 200, i // 200
            yield from [f"{'og'[i % 2]} part{i}"] * named + [f"usemtl m{x // 50 % 2}"] * (x % 50 == 0)
            yield f"v {x} {y} 0\nv {x + 1} {y} 0\nv {x} {y + 1} 0\nf -3 -2 -1"

    assert np.array_equal(frame(write("a.obj", lines(True))), frame(write("b.obj", lines(False))))


@pytest.mark.parametrize("stray", [
    ["v 900 900 900", "f -1/1 -1/1 -1/1"], ["v 0 5000 0", "f 1/1 -1/2 1/3"], ["v 0 1e30 0", "f -1/1 -1/1 1/1"],
    ["v 100.1 200.2 300.3", "v 200.2 400.4 600.6", "v 700.7 1401.4 2102.1", "f -1/1 -2/9 -3/17"],
    ["o stray", "v 0 0 90", "v 0 0 91", "v 0 0 92", "f -1 -2 -3"], ["v 0 -700 0"], ["v 0 -700 0", "l 1 -1"]],
    ids=["point", "needle", "out of reach", "rounded", "without UVs", "unused", "line"])
def test_what_has_no_area_moves_nothing(stray):
    def results(path):
        front = made("dissolve", path, "--origin", "0.5,0.9", "--size", 64)
        return frame(path), frame(path, preset="burn"), baked(path), front

    for clean, other in zip(results(write("a.obj", dome_lines())), results(write("b.obj", dome_lines() + stray))):
        assert np.array_equal(clean, other)


def test_a_model_far_from_the_origin_keeps_its_triangles():
    """Each is two steps of a float high."""
    def wall(at):
        corners = [f"v {at + x} {y} 0" for y in range(9) for x in range(9)]
        quads = [f"f {i} {i + 1} {i + 10} {i + 9}" for i in range(1, 72) if i % 9]
        return frame(write("a.obj", corners + quads), "--bare", progress=0)[..., 3]

    assert wall(2 ** 22).sum() == pytest.approx(wall(0).sum(), rel=0.01)


@pytest.mark.parametrize("target", ["skin.png", "normals.png"])
@pytest.mark.parametrize("name", ["a.obj", "a.gltf"])
def test_no_picture_of_a_mesh_is_replaced(name, target):
    write("a.obj", ["mtllib a.mtl", "usemtl m", *dome_lines()])
    write("a.mtl", ["newmtl m", "map_Kd skin.png", "map_Bump -bm 2 normals.png"])
    attributes, indices = dome(4)
    file = Gltf()
    file.show({"attributes": file.interleaved(**attributes), "indices": file.accessor(indices, "uint8"),
               "material": file.material(file.add("images", uri="skin.png"))})
    file.add("images", uri="normals.png")
    file.save("a.gltf")
    before = Path(save(target, gradient())).read_bytes()
    assert "input" in run("height", name, "-o", target, "--force", status=2).stderr
    assert Path(target).read_bytes() == before


def huge_obj(triangles):
    with open("a.obj", "w") as file:
        file.write("v 0 0 0\nv 1 0 0\nv 0 1 0\n")
        file.writelines(["  f 1/1/1 2/2/2 \\\r\n 3/3/3" + " 1/1/1" * 999 + "\r"] * (triangles // 1000))
    return "a.obj"


def huge_gltf(name, triangles, nodes=1):
    file = Gltf()
    indices = file.accessor(np.zeros(3 * triangles // nodes, "uint16"), "uint16")
    file.show({"attributes": {"POSITION": file.accessor(np.eye(3))}, "indices": indices})
    for _ in range(nodes - 1):
        file.root(mesh=0)
    return file.save(name)


def huge_text_fbx(triangles):
    Path("a.fbx").write_text("; FBX 7.4.0 project file\nObjects: {\nGeometry: 1, \"Geometry::a\", \"Mesh\" {\n" +
                             f"PolygonVertexIndex: *{2 * triangles} {{\na: " + "0,1,2,-4," * (triangles // 2 - 1) +
                             "0,1,2,-4\n}\n}\n}\n")
    return "a.fbx"


def huge_binary_fbx(triangles, version, deflated):
    head = struct.Struct("<3QB" if version >= 7500 else "<3IB")
    data = struct.pack("<4i", 0, 1, 2, -4) * (triangles // 2)
    data = zlib.compress(data, 1) if deflated else data
    records = [(b"Objects", b""), (b"Geometry", b"L" + bytes(8)),
               (b"PolygonVertexIndex", struct.pack("<c3I", b"i", 2 * triangles, deflated, len(data)) + data)]
    file = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
    end = len(file) + sum(head.size + len(name) + len(properties) for name, properties in records)
    for name, properties in records:
        file += head.pack(end, bool(properties), len(properties), len(name)) + name + properties
    Path("a.fbx").write_bytes(file)
    return "a.fbx"


@pytest.mark.parametrize("make", [
    huge_obj, lambda n: huge_gltf("a.glb", n), lambda n: huge_gltf("a.gltf", n), lambda n: huge_gltf("a.glb", n, 1000),
    huge_text_fbx, lambda n: huge_binary_fbx(n, 7400, True), lambda n: huge_binary_fbx(n, 7500, False)],
    ids=["obj", "glb", "gltf", "instanced", "text fbx", "deflated fbx", "wide fbx"])
def test_too_many_triangles_are_refused_in_little_memory(make):
    """All but two of the files are larger than the memory allowed."""
    path = Path(make(LIMIT + 1000))
    memory, message = extra_memory("height", path, "-o", "a.png", status=2)
    path.unlink()
    assert f"too many triangles: the limit is {LIMIT}" in message and memory < 24


def test_the_limit_itself_is_not_refused():
    """The file has no vertices, so it gets no further than the count."""
    assert "broken mesh" in refusal(huge_binary_fbx(LIMIT, 7400, True))
