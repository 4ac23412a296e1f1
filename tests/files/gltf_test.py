"""Reads glTF 2.0 from its specification."""
import glob
import json
import os
import struct
import tempfile
import urllib.parse

import numpy as np
import OpenImageIO as oiio


def load_png(content):
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        file.write(content)
        file.flush()
        return oiio.ImageInput.open(file.name).read_image(oiio.FLOAT)


def read_bytes(path):
    with open(path, "rb") as file:
        return file.read()


class Scene:
    def __init__(self, path):
        content = read_bytes(path)
        if content[:4] == b"glTF":
            version, size, json_size, kind = struct.unpack_from("<3I4s", content, 4)
            assert (version, size, kind, json_size % 4) == (2, len(content), b"JSON", 0)
            self.json = json.loads(content[20:20 + json_size])
            self.buffer = content[28 + json_size:]
            assert content[20 + json_size:][:8] == struct.pack("<I4s", len(self.buffer), b"BIN")
        else:
            self.json = json.loads(content.decode())
            self.buffer = self.fetch(self.json["buffers"][0])
        assert self.json["buffers"][0]["byteLength"] == len(self.buffer)
        self.material, = self.json["materials"]
        self.primitive, = self.json["meshes"][0]["primitives"]

    def fetch(self, item):
        if "bufferView" in item:
            view = self.json["bufferViews"][item["bufferView"]]
            return self.buffer[view["byteOffset"]:][:view["byteLength"]]
        parts = urllib.parse.urlsplit(item["uri"])
        assert item["uri"].isascii() and parts.path == item["uri"]
        return read_bytes(urllib.parse.unquote_to_bytes(parts.path))

    def map(self, key):
        use = {**self.material, **self.material["pbrMetallicRoughness"]}[key + "Texture"]
        texture = self.json["textures"][use["index"]]
        return load_png(self.fetch(self.json["images"][texture["source"]]))

    def attribute(self, name):
        accessor = self.json["accessors"][self.primitive["attributes"][name]]
        stride = self.json["bufferViews"][accessor["bufferView"]]["byteStride"]
        return np.ndarray((accessor["count"], int(accessor["type"][3])), "<f4",
                          self.fetch(accessor), accessor["byteOffset"], (stride, 4)).astype("f8")

    def triangles(self):
        accessor = self.json["accessors"][self.primitive["indices"]]
        return np.frombuffer(self.fetch(accessor), "<u4", accessor["count"]).reshape(-1, 3)


def check_maps(path):
    scene = Scene(path)
    for key, name in dict(baseColor="albedo", normal="normal", metallicRoughness="orm",
                          occlusion="orm", emissive="emissive").items():
        assert abs(scene.map(key) - load_png(read_bytes(name + ".png"))).max() < 1.01 / 255, key
    assert scene.material["emissiveFactor"] == [1, 1, 1]


def check_same_normals(first, second):
    assert abs(Scene(first).map("normal") - Scene(second).map("normal")).max() < 1.01 / 255


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def check_frames(path, mesh):
    scene = Scene(path)
    positions, normals, tangents, uvs = map(scene.attribute,
                                            ("POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"))
    bitangents = np.cross(normals, tangents[:, :3]) * tangents[:, 3:]
    assert abs(np.linalg.norm(bitangents, axis=1) - 1).max() < 1e-6
    corners = scene.triangles()
    edges = positions[corners[:, 1:]] - positions[corners[:, :1]]
    facing = np.cross(edges[:, 0], edges[:, 1])
    real = np.linalg.norm(facing, axis=1) > 1e-9  # A sphere's triangles close up at its poles.
    along = np.linalg.solve(uvs[corners[:, 1:]] - uvs[corners[:, :1]], edges)
    # v runs down the picture, and green points up it.
    for stored, derived in (normals, facing), (tangents, along[:, 0]), (bitangents, -along[:, 1]):
        agreement = (unit(stored[corners[real], :3].sum(1)) * unit(derived[real])).sum(1)
        assert agreement.min() > 0.98, (mesh, agreement.min())
    area = np.linalg.norm(facing, axis=1).sum() / 2
    wanted = dict(plane=2 / 3, sphere=np.pi, cube=6, terrain=2 / 3)[mesh]
    assert abs(area / wanted - 1) < 0.01, (mesh, area)


def check_terrain(relief):
    scene = Scene("a.glb")

    def grid(name):
        return scene.attribute(name).reshape(258, 514, -1)

    positions = grid("POSITION")
    heights = np.load("height.npy").reshape(256, 2, 512, 2).mean((1, 3))
    assert abs(positions[1:-1, 1:-1, 1] - relief * heights).max() < 1e-6
    assert (positions[0, :, 1] == positions[-1, :, 1]).all()
    assert (positions[:, 0, 1] == positions[:, -1, 1]).all()
    assert (positions[-1, -1, ::2] - positions[0, 0, ::2] == (1, 0.5)).all()

    def at_pixels(values):
        """Interpolates between the vertices, as a rasteriser would."""
        for axis in 0, 1:
            inner = np.take(values, range(1, values.shape[axis] - 1), axis)
            pairs = [0.75 * inner + 0.25 * np.roll(inner, by, axis) for by in (1, -1)]
            shape = *inner.shape[:axis], -1, *inner.shape[axis + 1:]
            values = np.stack(pairs, axis + 1).reshape(shape)
        return unit(values[..., :3])

    normal, tangent = at_pixels(grid("NORMAL")), at_pixels(grid("TANGENT"))
    detail = 2 * scene.map("normal") - 1
    found = unit(sum(detail[..., i, None] * axis
                     for i, axis in enumerate((tangent, np.cross(normal, tangent), normal))))
    wanted = (2 * np.load("normal.npy") - 1)[..., (0, 2, 1)] * (1, 1, -1)
    errors = [np.degrees(np.linalg.norm(v - wanted, axis=2)).mean() for v in (found, normal)]
    assert errors[0] < 0.3 and errors[1] > 2, errors


def print_alpha(path):
    material = Scene(path).material
    print(material.get("alphaMode", "OPAQUE"), material.get("alphaCutoff"),
          material.get("doubleSided", False))


def check_odd_names():
    odd, bad = (Scene(path) for path in sorted(glob.glob(b"*.gltf")))
    assert odd.material["name"] == 'a "b" #1 50%?\\\t:é' and len(os.listdir()) == 10
    assert bad.material["name"].startswith("bad")
    assert (odd.map("normal") == bad.map("normal")).all()
