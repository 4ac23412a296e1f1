"""The Gray-Scott model in double precision."""
import numpy as np


def laplacian(values, edges):
    padded = np.pad(values, 1, edges)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * values


def check(steps, edges, du, dv, dt, feed, kill):
    start = np.load("start.npy").astype("f8")
    u, v = start[..., 0], start[..., 1]
    for _ in range(steps):
        reaction = u * v * v
        u, v = (u + dt * (du * laplacian(u, edges) - reaction + feed * (1 - u)),
                v + dt * (dv * laplacian(v, edges) + reaction - (feed + kill) * v))
    assert v.std() > 0.02
    for backend in range(3):
        error = abs(np.load(f"{backend}.npy") - np.dstack([u, v, 0 * u])).max()
        assert error <= 1e-4, (backend, error)


def check_constant_rates():
    check(203, "wrap", du=0.2097, dv=0.1049, dt=1, feed=0.034, kill=0.063)


def check_mapped_rates():
    shares = np.load("map.npy").astype("f8").clip(0, 1)
    check(51, "edge", du=0.3, dv=0.12, dt=0.7, feed=0.06 - 0.04 * shares, kill=0.07 * shares)
