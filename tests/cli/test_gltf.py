"""However a glTF stores a model, it draws and bakes the same."""
import base64
import os
import select
import shutil
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest

from gltf import Gltf, dome, gradient, png
from meshes import assert_alike, baked, frame, refusal
from support import extra_memory, run

CORPUS = Path(os.environ.get("FXBAKE_CORPUS", ""))


def model(path, store=None, transform=None, skin=None, **formats):
    """The dome. `formats` has the normalised integer type of any attribute, or `skin` that of its weights."""
    attributes, indices = dome()
    file = Gltf()
    numbers = store(file, attributes) if store else {
        name: file.accessor(values, formats.get(name, "float32"), name in formats)
        for name, values in attributes.items()}
    node = {}
    if skin:
        share = attributes["POSITION"][:, 1:2] / 2
        numbers["JOINTS_0"] = file.accessor(np.tile([1, 0, 0, 0], (len(share), 1)), "uint8")
        weights = np.hstack([share, 1 - share, 0 * share, 0 * share])
        numbers["WEIGHTS_0"] = file.accessor(weights, skin, skin != "float32")
        joints = [file.root(), file.root(translation=[1, 0.5, 0], rotation=[0, 0, 0.28, 0.96])]
        node["skin"] = file.add("skins", joints=joints, inverseBindMatrices=file.accessor([np.eye(4)] * 2))
    if transform:
        file.uses("KHR_texture_transform")
    if "NORMAL" in formats:
        file.uses("KHR_mesh_quantization")
    reference = {"extensions": {"KHR_texture_transform": transform}} if transform else {}
    file.show({"attributes": numbers, "indices": file.accessor(indices, "uint16"),
               "material": file.material(file.embed(gradient()), **reference)}, **node)
    return file.save(path)


@pytest.mark.parametrize("formats", [{"TEXCOORD_0": "uint16"}, {"TEXCOORD_0": "uint8"}, {"COLOR_0": "uint8"},
                                     {"COLOR_0": "uint16"}, {"NORMAL": "int8", "TEXCOORD_0": "int16"},
                                     {"NORMAL": "int16", "TEXCOORD_0": "uint16"}], ids=str)
def test_normalised_attributes_are_read_as_shares(formats):
    def rounded(file, attributes):
        steps = {name: np.iinfo(dtype).max for name, dtype in formats.items()}
        attributes.update({name: np.round(attributes[name] * n) / n for name, n in steps.items()})
        return file.interleaved(**attributes)

    transform = {"offset": [0.25, 0.125], "scale": [0.5, 0.5]}
    plain, packed = model("plain.glb", rounded, transform), model("packed.glb", transform=transform, **formats)
    assert_alike(frame(plain), frame(packed), 1e-4)
    assert_alike(baked(plain), baked(packed), 1e-4)


@pytest.mark.parametrize("weights", ["uint8", "uint16"])
def test_integer_skin_weights_bend_the_model(weights):
    bent = frame(model("plain.glb", skin="float32"), progress=0)
    assert_alike(bent, frame(model("packed.glb", skin=weights), progress=0))
    assert np.abs(bent - frame(model("straight.glb"), progress=0)).mean() > 0.02


@pytest.mark.parametrize("store", [
    lambda file, attributes: file.interleaved(**attributes),
    lambda file, attributes: {name: file.sparse(values, False) for name, values in attributes.items()},
    lambda file, attributes: {name: file.sparse(values, True) for name, values in attributes.items()}],
    ids=["interleaved", "sparse", "sparse over zeros"])
def test_accessors_may_lie_in_any_way(store):
    assert np.array_equal(frame(model("plain.glb")), frame(model("other.gltf", store)))


def test_a_texture_transform_is_the_same_as_moved_uvs():
    def moved(file, attributes):
        uvs = attributes["TEXCOORD_0"] * [2, 0.5] + [0.3, 0.1]
        return file.interleaved(**{**attributes, "TEXCOORD_0": uvs})

    transformed = model("a.glb", transform={"offset": [0.3, 0.1], "scale": [2, 0.5]})
    assert_alike(frame(transformed), frame(model("b.glb", moved)), 1e-4)
    assert np.array_equal(baked(transformed), baked(model("plain.glb")))


@pytest.mark.parametrize("mode, order", [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])], ids=["strip", "fan"])
def test_strips_and_fans_are_triangles(mode, order):
    corners = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
    frames = []
    for primitive, points in ({"mode": mode}, corners[order]), ({}, corners[[0, 1, 2, 0, 2, 3]]):
        file = Gltf()
        file.show({"attributes": {"POSITION": file.accessor(points)}, **primitive})
        frames.append(frame(file.save("a.glb"), progress=0))
    assert_alike(*frames, 1e-4)


def gltfpack(source, target, *flags):
    if not shutil.which("gltfpack"):
        pytest.skip("gltfpack is not installed")
    subprocess.run(["gltfpack", "-i", source, "-o", target, *flags], check=True, capture_output=True)
    return target


@pytest.mark.parametrize("flags", ["", "-c", "-cc", "-cf", "-noq -cc", "-vpn", "-vt 16 -vn 12 -vc 16 -cc"])
@pytest.mark.parametrize("skin", [None, "float32"], ids=["rigid", "skinned"])
def test_a_model_is_the_same_after_gltfpack(flags, skin):
    plain = model("plain.glb", skin=skin)
    packed = gltfpack(plain, "packed.glb" if skin else "packed.gltf", *flags.split())
    assert_alike(frame(plain), frame(packed))
    assert_alike(baked(plain), baked(packed), 0.001)
    assert_alike(frame(plain, preset="burn"), frame(packed, preset="burn"), 0.003)


def test_a_repeating_texture_still_bakes_after_gltfpack():
    """Its UVs start at 0, since gltfpack 0.18 shifts a scaled texture whose UVs do not."""
    def from_zero(file, attributes):
        return file.interleaved(**{**attributes, "TEXCOORD_0": attributes["TEXCOORD_0"] - [0.1, 0.2]})

    plain = model("plain.glb", from_zero, {"scale": [3, 2]})
    packed = gltfpack(plain, "packed.glb", "-cc")
    assert_alike(frame(plain), frame(packed))
    assert_alike(frame(plain, preset="burn"), frame(packed, preset="burn"), 0.005)


def test_instances_stand_where_their_nodes_did():
    attributes, indices = dome(4)
    file = Gltf()
    file.show({"attributes": file.interleaved(**attributes), "indices": file.accessor(indices, "uint8")})
    for i in 1, 2:
        file.root(mesh=0, translation=[2.5 * i, i, 0], rotation=[0, 0, 0.6, 0.8], scale=[1 / i] * 3)
    packed = gltfpack(file.save("plain.glb"), "packed.glb", "-mi", "-cc")
    assert b"EXT_mesh_gpu_instancing" in Path(packed).read_bytes()
    assert_alike(frame("plain.glb"), frame(packed))


@pytest.mark.parametrize("flags", ["", "-cc"])
@pytest.mark.parametrize("name, picture", [
    ("meshes/character.glb", None), ("characters/Knight.glb", None), ("meshes/spot.obj", "spot_texture.png"),
    ("meshes/advancedCharacter.obj", "skin_orc.png")])
def test_real_models_are_the_same_after_gltfpack(name, picture, flags):
    """An OBJ is given its picture, since gltfpack drops the UVs of a model that has none."""
    source = CORPUS / name
    if not source.exists():
        pytest.skip("FXBAKE_CORPUS is not set")
    if picture:
        shutil.copy(source.with_name(picture), "skin.png")
        Path("a.mtl").write_text("newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n")
        lines = [line for line in source.read_text().splitlines() if line.startswith(("v", "f"))]
        source = Path("a.obj")
        source.write_text("\n".join(["mtllib a.mtl", "usemtl skin", *lines, ""]))
    packed = gltfpack(source, "packed.glb", *flags.split())
    assert_alike(frame(source), frame(packed))
    if "spot" in name:
        assert_alike(frame(source, preset="burn"), frame(packed, preset="burn"))


def test_uris_are_percent_encoded():
    attributes, indices = dome()
    file = Gltf()
    image = file.add("images", uri="my%20maps/h%C3%A9ros%20100%25.png")
    file.show({"attributes": file.interleaved(**attributes), "indices": file.accessor(indices, "uint32"),
               "material": file.material(image)})
    Path("my art/my maps").mkdir(parents=True)
    Path("my art/my maps/héros 100%.png").write_bytes(png(gradient()))
    Path("my art/my model.bin").write_bytes(file.data)
    path = file.save("my art/my model.gltf", "my%20model.bin")
    assert np.array_equal(frame(path), frame(model("plain.glb")))
    run("height", path, "--size", 8, "-o", "a.png", "--depfile", "a.d")
    assert "my\\ model.bin" in Path("a.d").read_text()


def test_an_address_is_refused_and_never_fetched():
    attributes, indices = dome()
    file = Gltf()
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/art"
        file.show({"attributes": file.interleaved(**attributes), "indices": file.accessor(indices, "uint32"),
                   "material": file.material(file.add("images", uri=f"{address}/skin.png"))})
        path = file.save("a.gltf", f"{address}/a.bin")
        assert f"{address}/a.bin is an address" in refusal(path)
        Path("a.bin").write_bytes(file.data)
        assert np.array_equal(baked(path), baked(model("plain.glb")))
        assert f"{address}/skin.png is an address" in run("render", "burn-mesh", path, "-o", "a.png", status=2).stderr
        Path("skin.png").write_bytes(png(gradient()))
        assert np.array_equal(frame(path), frame("plain.glb"))
        assert select.select([server], [], [], 0)[0] == []


def test_a_model_may_have_many_pictures():
    file = Gltf()
    positions = file.accessor(np.eye(3))
    for i in range(1000):
        Path(f"{i}.png").write_bytes(png(np.full((1, 1, 3), [0, 1, 0])))
        material = file.material(file.add("images", uri=f"{i}.png"))
        file.show({"attributes": {"POSITION": positions}, "material": material})
    assert (frame(file.save("a.glb"), "--bare", progress=0) == [0, 1, 0, 1]).all(-1).mean() > 0.05


def two_sets(path):
    """The colours' set is mirrored about the middle. The second, a lightmap's, is the dome's own."""
    attributes, indices = dome()
    uvs = attributes["TEXCOORD_0"]
    file = Gltf()
    file.show({"attributes": file.interleaved(**{**attributes, "TEXCOORD_0": np.abs(2 * uvs - 1), "TEXCOORD_1": uvs}),
               "indices": file.accessor(indices, "uint16"), "material": file.material(file.embed(gradient()))})
    file.json["materials"][0]["occlusionTexture"] = {"index": 0, "texCoord": 1}
    return file.save(path)


@pytest.mark.parametrize("choice", ["1", "auto"])
def test_the_second_uv_set_can_be_baked_into(choice):
    plain = baked(model("plain.glb"))
    assert np.array_equal(baked(two_sets("a.glb"), f"--set=mesh.uv_set={choice}"), plain)
    assert_alike(baked(gltfpack("a.glb", "packed.glb", "-cc"), "--uv-set", choice), plain, 0.001)


def test_a_refusal_names_the_uv_sets():
    message = refusal(two_sets("a.glb"))
    assert "overlap" in message and "sets 0 and 1" in message and "--uv-set" in message
    assert "That is set 1. It has UV set 0," in refusal(model("b.glb"), "--uv-set", 1)


@pytest.mark.parametrize("way", ["image", "view", "bytes", "data URI", "file"])
def test_materials_share_one_picture(way):
    """Decoded for each of the 40, it would take 160 MiB."""
    picture = png(np.zeros((1024, 1024, 4)))
    Path("skin.png").write_bytes(picture)
    file = Gltf()
    view = file.view(picture)
    positions = file.accessor(np.eye(3))
    for i in range(40):
        image = {"image": {"bufferView": view}, "view": {"bufferView": view},
                 "bytes": {"bufferView": file.view(picture)}, "file": {"uri": "./" * i + "skin.png"},
                 "data URI": {"uri": "data:image/png;base64," + base64.b64encode(picture).decode()}}[way]
        number = file.add("images", **image)
        file.show({"attributes": {"POSITION": positions}, "material": file.material(0 if way == "image" else number)})
    assert extra_memory("render", "burn-mesh", file.save("a.glb"), "--progress", 0, "--size", 16, "-o", "a.png")[0] < 50


def test_draco_that_cannot_be_read_is_named():
    attributes, _ = dome(1)
    file = Gltf()
    file.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    file.show({"attributes": {"POSITION": file.accessor(attributes["POSITION"]),
                              "TEXCOORD_0": file.accessor(attributes["TEXCOORD_0"], "uint16", True)}})
    assert "Draco compression with an integer TEXCOORD_0" in refusal(file.save("a.glb"))


@pytest.mark.parametrize("array, key, value, fault", [
    ("accessors", "count", 10 ** 6, "past the end of its buffer view"), ("accessors", "byteOffset", -4, "past the end"),
    ("accessors", "componentType", 5124, "unknown type"), ("accessors", "type", "VEC2", "POSITION is too small"),
    ("bufferViews", "byteLength", 10 ** 6, "past the end of its buffer"), ("nodes", "mesh", 1, "meshes that does not"),
    ("nodes", "children", [0], "its own ancestor")])
def test_a_broken_document_is_named(array, key, value, fault):
    file = Gltf()
    file.show({"attributes": {"POSITION": file.accessor(np.eye(3))}})
    file.json[array][0][key] = value
    message = refusal(file.save("a.gltf"))
    assert "a.gltf: broken mesh" in message and fault in message


def test_a_chain_of_nodes_may_be_long():
    file = Gltf()
    file.show({"attributes": {"POSITION": file.accessor(np.eye(3))}})
    alone = frame(file.save("alone.glb"))
    file.json["scenes"][0]["nodes"] = [[file.add("nodes", children=[i]) for i in range(200_000)][-1]]
    assert np.array_equal(frame(file.save("chain.glb")), alone)
