"""Checks cubes against OpenGL's table of faces, and coverage as Mesa decodes it."""
import numpy as np
import OpenImageIO as oiio

from textures import Texture, halved


def directions(side, depth=1):
    """For each pixel of each face. This is the table of the OpenGL specification, solved for r."""
    t, s = np.mgrid[:side, :side] * 2 + 1 - side
    m = np.full_like(s, depth)
    return np.stack([np.stack(face, 2) for face in
                     ((m, -t, -s), (-m, -t, s), (s, m, t), (s, -m, -t), (s, -t, m), (-s, -t, -m))])


def check_directions(name, side):
    cube = Texture(name)
    assert cube.layout == "cube" and cube.size == (6, side, side)
    wanted = directions(side, side)
    wanted = wanted / np.linalg.norm(wanted, axis=3, keepdims=True)
    error = abs(2 * cube.pixels()[..., :3] - 1 - wanted).max()
    assert error < 0.02, error


def check_cube_edges():
    cube, plain = Texture("a.dds"), np.load("a.npy")[..., None]
    assert (cube.pixels() == plain).all() and len(cube.data) == 6
    for level in range(1, 6):
        plain = np.concatenate([halved(face[None]) for face in plain])
        found, side = cube.pixels(level).ravel(), plain.shape[1]
        # Half a pixel inwards, the pixels that meet at an edge or a corner have the same place.
        _, groups, sizes = np.unique(directions(side, side - 1).reshape(-1, 3), axis=0,
                                     return_inverse=True, return_counts=True)
        assert len(sizes) == side ** 3 - max(side - 2, 0) ** 3
        means = np.bincount(groups.ravel(), plain.ravel()) / sizes
        assert abs(found - means[groups.ravel()]).max() < 1e-6, level


def check_openimageio_faces():
    """OpenImageIO 2.4 gives a cube's smaller levels the wrong size."""
    for name in "cube.dds", "hdr.dds":
        wanted = Texture(name).pixels()[..., :3]
        found = oiio.ImageBuf(name).get_pixels(oiio.FLOAT)[..., :3]
        assert abs(found.reshape(wanted.shape) - wanted).max() < 2.5 / 255, name


def check_layers():
    slices = [Texture(f"{i}.dds").data for i in range(3)]
    for name in "a.dds", "a.ktx2":
        array = Texture(name)
        assert array.layout == "array" and array.data == [b"".join(level) for level in zip(*slices)]


def drift(name, threshold):
    """The largest change of the covered share, down to 8x8."""
    texture = Texture(name)
    shares = [(texture.pixels(level)[..., 3] >= threshold).mean() for level in range(6)]
    return abs(np.array(shares) - shares[0]).max()


def check_coverage():
    for name in "a.dds", "b.ktx2", "c.dds", "d.ktx2", "high.dds":
        found = drift(name, 0.75 if name == "high.dds" else 0.5)
        assert found <= 0.02, (name, found)
    assert drift("off.dds", 0.5) > 0.04
