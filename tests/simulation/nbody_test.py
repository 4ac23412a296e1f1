"""References for --nbody. A row of a file is a position, a velocity and a mass."""
import numpy as np


def write_figure_eight():
    v = np.array([0.3471168881, 0.5327249454, 0])
    np.save("8.npy", [[-1, 0, 0, *v, 1], [1, 0, 0, *v, 1], [0, 0, 0, *(-2 * v), 1]])


def check_whole_period():
    error = abs(np.load("whole.npy") - np.load("8.npy")).max()
    assert error <= 1e-3, error


def check_third_of_period():
    found, start = np.load("third.npy"), np.load("8.npy")
    error = min(abs(np.roll(found, shift, 0) - start).max() for shift in (1, 2))
    assert error <= 1e-3, error


def write_bodies_at_rest(count):
    bodies = np.random.default_rng(1).random((count, 7))
    bodies[:, 3:6] = 0
    bodies[:, 6] /= count
    np.save("0.npy", bodies.astype("f4"))


def check_one_step():
    bodies = np.load("0.npy").astype("f8")
    some = bodies[::-37]
    offsets = bodies[None, :, :3] - some[:, None, :3]
    pulls = bodies[:, 6] * ((offsets * offsets).sum(2) + 0.01) ** -1.5
    acceleration = (offsets * pulls[..., None]).sum(1)
    wanted = np.hstack([some[:, :3] + acceleration / 2, acceleration, some[:, 6:]])
    for stage in 1, 2:
        error = abs(np.load(f"{stage}.npy")[::-37] - wanted).max()
        assert error <= 1e-5, (stage, error)


def kinetic_and_potential(path):
    bodies = np.load(path).astype("f8")
    mass = bodies[:, 6]
    distance = np.sqrt(((bodies[None, :, :3] - bodies[:, None, :3]) ** 2).sum(2) + 0.05 ** 2)
    kinetic = (mass * (bodies[:, 3:6] ** 2).sum(1)).sum() / 2
    return kinetic, -np.triu(mass * mass[:, None] / distance, 1).sum()


def check_energy():
    kinetic, potential = kinetic_and_potential("0.npy")
    ratio = sum(kinetic_and_potential("1.npy")) / (kinetic + potential)
    assert abs(ratio - 1) <= 0.01, ratio
    # The cluster starts in equilibrium, by the virial theorem.
    assert abs(-2 * kinetic / potential - 1) <= 0.1, (kinetic, potential)


def write_invalid_bodies():
    np.save("six.npy", np.ones((4, 6)))
    np.save("deep.npy", np.ones((4, 7, 3)))
    np.save("nan.npy", [[1] * 7, [np.nan] * 7])
    np.save("many.npy", np.ones((2 ** 18 + 1, 7), "f2"))
    np.save("heavy.npy", [[0] * 6 + [3e38], [0.01] * 6 + [3e38]])
