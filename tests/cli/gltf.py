"""Writes glTF files for tests, in any of the ways that the format has of storing one model."""
import base64
import io
import json
import struct
from pathlib import Path

import numpy as np
from PIL import Image

COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Gltf:
    """A document and its one buffer. Each method that adds an item gives its number."""

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.data = bytearray()

    def add(self, array, **item):
        self.json.setdefault(array, []).append(item)
        return len(self.json[array]) - 1

    def uses(self, extension):
        self.json.setdefault("extensionsUsed", []).append(extension)

    def view(self, data, **keys):
        number = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data), **keys)
        self.data += data + bytes(-len(data) % 4)
        return number

    def describe(self, values, **keys):
        bounds = {"min": values.min(0).tolist(), "max": values.max(0).tolist()}
        return self.add("accessors", componentType=COMPONENTS[values.dtype.name], count=len(values),
                        type=TYPES[values.shape[1]], **bounds, **keys)

    def accessor(self, values, dtype="float32", normalized=False):
        """Vertex attributes are padded to four bytes, as glTF asks."""
        values = np.asarray(values).reshape(len(values), -1)
        values = (np.round(values * np.iinfo(dtype).max) if normalized else values).astype(dtype)
        rows = np.ascontiguousarray(values).view(np.uint8)
        padding = -rows.shape[1] % 4 if values.shape[1] > 1 else 0
        stride = {"byteStride": rows.shape[1] + padding} if padding else {}
        view = self.view(np.pad(rows, ((0, 0), (0, padding))).tobytes(), **stride)
        return self.describe(values, bufferView=view, normalized=normalized)

    def interleaved(self, **attributes):
        arrays = [np.asarray(values, "float32") for values in attributes.values()]
        offsets = np.cumsum([0] + [4 * array.shape[1] for array in arrays]).tolist()
        view = self.view(np.hstack(arrays).tobytes(), byteStride=offsets[-1])
        return {name: self.describe(array, bufferView=view, byteOffset=offset)
                for name, array, offset in zip(attributes, arrays, offsets)}

    def sparse(self, values, over_zeros):
        """Without a view every element is replaced; with one, every third, which the view has wrong."""
        values = np.asarray(values, "float32")
        places = np.arange(0, len(values), 1 if over_zeros else 3, dtype="uint16")
        wrong = values.copy()
        wrong[places] = 9
        sparse = {"count": len(places), "values": {"bufferView": self.view(values[places].tobytes())},
                  "indices": {"bufferView": self.view(places.tobytes()), "componentType": 5123}}
        base = {} if over_zeros else {"bufferView": self.view(wrong.tobytes())}
        return self.describe(values, sparse=sparse, **base)

    def material(self, image, **reference):
        texture = {"index": self.add("textures", source=image), **reference}
        return self.add("materials", pbrMetallicRoughness={"baseColorTexture": texture})

    def embed(self, picture):
        return self.add("images", bufferView=self.view(png(picture)), mimeType="image/png")

    def show(self, *primitives, **node):
        return self.root(mesh=self.add("meshes", primitives=list(primitives)), **node)

    def root(self, **node):
        self.json["scenes"][0]["nodes"].append(self.add("nodes", **node))
        return self.json["scenes"][0]["nodes"][-1]

    def save(self, path, uri=None):
        """A .gltf embeds its buffer unless `uri` names a file for it, which the caller writes."""
        path = Path(path)
        buffer = {"byteLength": len(self.data)}
        if path.suffix == ".gltf":
            buffer["uri"] = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        text = json.dumps({**self.json, "buffers": [buffer]}).encode()
        if path.suffix == ".glb":
            text += b" " * (-len(text) % 4)
            text = (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON") + text +
                    struct.pack("<I4s", len(self.data), b"BIN") + self.data)
        path.write_bytes(text)
        return path


def png(picture):
    file = io.BytesIO()
    Image.fromarray(np.round(picture * 255).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def gradient(side=32):
    """A picture whose red and green tell u and v."""
    u, v = np.meshgrid(*[(np.arange(side) + 0.5) / side] * 2)
    return np.stack([u, v, np.full_like(u, 0.5)], -1)


def dome(cuts=12):
    """The attributes and indices of a bulging sheet that faces +z, with one island of UVs inside 0..1."""
    s, t = (grid.ravel() / cuts for grid in np.meshgrid(*[np.arange(cuts + 1)] * 2))
    normals = np.stack([s - 0.5, t - 0.5, np.ones_like(s)], -1)
    attributes = {"POSITION": np.stack([2 * s - 1, 2 * t, -(s - 0.5) ** 2 - (t - 0.5) ** 2], -1),
                  "NORMAL": normals / np.linalg.norm(normals, axis=1, keepdims=True),
                  "TEXCOORD_0": np.stack([0.1 + 0.8 * s, 0.8 - 0.6 * t], -1),
                  "COLOR_0": np.stack([1 - s / 2, 1 - t / 2, 0.5 + s / 2], -1)}
    first = (np.arange(cuts) + (cuts + 1) * np.arange(cuts)[:, None]).reshape(-1, 1)
    return attributes, (first + [0, 1, cuts + 2, 0, cuts + 2, cuts + 1]).ravel()
