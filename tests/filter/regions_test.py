"""The regions of marks.npy, by scipy.ndimage and a graph of the pieces that meet at the wrap."""
import subprocess

import numpy as np
from scipy import ndimage, sparse


def label(marks, wraps):
    labels, count = ndimage.label(marks)
    if not wraps:
        return labels
    ends = np.array([np.r_[labels[0], labels[:, 0]], np.r_[labels[-1], labels[:, -1]]])
    ends = ends[:, ends.all(0)]
    links = sparse.coo_matrix((np.ones(ends.shape[1]), ends), (count + 1, count + 1))
    return np.where(marks, sparse.csgraph.connected_components(links, False)[1][labels] + 1, 0)


def extent(places, side):
    """The first and the count of the places, which are consecutive but may wrap."""
    places = set(places)
    return next((at for at in places if (at - 1) % side not in places), 0), len(places)


def check_fields(wraps):
    marks, ids = np.load("marks.npy") >= 0.5, np.load("id.npy")
    labels = label(marks, wraps)
    wanted = {name: np.zeros((*marks.shape, 3)) for name in ("uv", "center", "size")}
    regions = ndimage.value_indices(labels, ignore_value=0).values()
    for region in regions:
        assert 0 < ids[region].min() == ids[region].max() < 1
        for axis, (places, side) in enumerate(zip(region[::-1], marks.shape[::-1])):
            first, count = extent(places, side)
            wanted["uv"][(*region, axis)] = ((places - first) % side + 0.5) / count
            wanted["center"][(*region, axis)] = (first + count / 2) / side % 1
            wanted["size"][(*region, axis)] = count / side
    assert not ids[~marks].any()
    # Two of several thousand random ids may be equal.
    assert len(regions) - len(np.unique(ids[marks])) <= len(regions) // 1000
    for name, values in wanted.items():
        assert abs(np.load(name + ".npy") - values).max() < 1e-6, name


def check_random_pictures(count):
    for seed in range(count):
        random = np.random.default_rng(seed)
        shape = random.integers(1, (100, 300) if seed % 5 else (4, 4))
        share = random.choice([0.1, 0.5, 0.58, 0.62, 0.9])
        np.save("marks.npy", np.float32(random.random(shape) < share))
        wraps = seed % 3 > 0
        outputs = " ".join(f"--use r.{name} -o {name}.npy"
                           for name in ("id", "uv", "center", "size"))
        subprocess.run(f"gpunoise -q --{'' if wraps else 'no-'}seamless -i marks.npy --regions "
                       f"--as r {outputs}", shell=True, check=True)
        check_fields(wraps)


def write_spiral(side):
    marks = np.zeros((side, side), np.float32)
    for ring in range(0, side // 2 + 1, 2):
        last = side - 1 - ring
        marks[ring, max(ring - 2, 0):last + 1] = marks[ring:last + 1, last] = 1
        marks[last, ring:last + 1] = marks[ring + 2:last + 1, ring] = 1
    assert ndimage.label(marks)[1] == 1
    np.save("marks.npy", marks)
