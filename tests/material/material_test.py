"""References for the blending of materials and normals."""
import numpy as np


def load(path):
    image = np.float64(np.load(path + ".npy"))
    return image.reshape(image.shape[0], image.shape[1], -1)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def elevation(folder):
    return load(folder + "/height") * load(folder + "/relief")


def check_blend(folder, weight, offset):
    assert 0.05 < weight.mean() < 0.95

    def mixed(a, b):
        return a + weight * (b - a)

    for name in "albedo", "orm":
        expected = mixed(load("a/" + name), load("b/" + name))
        assert abs(load(f"{folder}/{name}") - expected).max() < 1e-4, name
    assert abs(load(folder + "/emissive") - weight * load("b/emissive")).max() < 1e-4
    assert abs(elevation(folder) - mixed(elevation("a"), elevation("b") + offset)).max() < 1e-6
    assert load(folder + "/height").max() <= 1
    normals = unit(mixed(2 * load("a/normal") - 1, 2 * load("b/normal") - 1))
    assert abs(2 * load(folder + "/normal") - 1 - normals).max() < 1e-4


def check_blends():
    mask = ((np.arange(64) + 0.5) / 64).reshape(1, 64, 1)
    lead = elevation("b") - elevation("a")
    check_blend("mix", 0.8 * mask, 0)
    check_blend("height", np.float64(lead + 0.01 > 0), 0.01)
    share = np.clip((lead + 0.03) / 0.02 + 0.5, 0, 1)
    check_blend("soft", mask * share * share * (3 - 2 * share), 0.03)


def check_over():
    top, under, found = load("a"), load("b"), load("over")
    above = 0.9 * top[..., 3:]
    alpha = above + under[..., 3:] * (1 - above)
    colour = (top[..., :3] * above + under[..., :3] * under[..., 3:] * (1 - above)) / alpha
    assert abs(found - np.dstack([colour, alpha])).max() < 1e-6


def check_detail():
    """Rodrigues's formula turns each detail vector as the flat normal turns to the base's."""
    base = unit(2 * load("base") - 1)
    axis = np.cross([0, 0, 1], base)
    for name, strength in ("full", 1), ("half", 0.5):
        detail = unit((2 * load("detail") - 1) * [strength, strength, 1])
        across = np.cross(axis, detail)
        turned = detail + across + np.cross(axis, across) / (1 + base[..., 2:])
        assert abs(2 * load(name) - 1 - turned).max() < 1e-5, name
