"""The cases of python_test.c. Any warning that they do not expect is an error."""
import concurrent.futures
import contextlib
import hashlib
import io
import multiprocessing
import os
import pathlib
import shlex
import signal
import subprocess
import threading
import unittest

import numpy as np

import gpunoise

expect = unittest.TestCase()
ENDLESS = "--size 256 --fluid 100000"


def command(words):
    return subprocess.run(["gpunoise", *shlex.split(words)], capture_output=True)


def array_of(words):
    return np.load(io.BytesIO(command(words + " -o - format=npy").stdout))


def expect_same(found, wanted):
    assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape), (found.shape, wanted.shape)
    assert found.tobytes() == wanted.tobytes()


def every_pinned_hash_matches():
    os.chdir(pathlib.Path(__file__).parents[1] / "pinned")
    pins = [line.split() for line in pathlib.Path("hashes.txt").read_text().splitlines()]
    pins = [pin for pin in pins if pin and pin[0] != "#"]
    assert len(pins) > 200
    for wanted, *words in pins:
        steps, _, keys = " ".join(f"'{word}'" for word in words).partition(" '-o' '-' 'format=")
        steps = "-q --backend cpu --size 67x45 --seed 7 " + steps
        if keys:
            found = gpunoise.encode(steps, keys.replace("'", ""))
        else:
            found = gpunoise.render(steps).tobytes()
        assert hashlib.sha256(found).hexdigest().startswith(wanted), words


def arrays_are_those_of_the_commands_files():
    for words in "", "--ramp fire", "--slices 3", "--slices 2 --math rgba(x,y,z,v)":
        found = gpunoise.render(words, size=(9, 5), seed=np.int64(3))
        expect_same(found, array_of(f"{words} --size 9x5 --seed 3"))
        assert found.flags.writeable and found.flags.owndata
    maps = gpunoise.maps("--call lava", size=24)
    assert sorted(maps) == ["albedo", "emissive", "height", "normal", "orm"]
    for name, found in maps.items():
        expect_same(found, array_of(f"--size 24 --call lava --math v.{name}"))
    for format in "png", "dds codec=bc1":
        wanted = command(f"--size 24 --ramp rust -o - format={format}").stdout
        assert gpunoise.encode("--ramp rust # A comment.", format, size=24) == wanted
    assert command("--version").stdout.split()[1].decode() == gpunoise.__version__


def arrays_and_bytes_are_images():
    random = np.random.default_rng(1)
    for shape in (5, 7), (5, 7, 3), (5, 7, 4), (2, 5, 7), (2, 5, 7, 3):
        for kind, scale in ("f8", 1), ("f2", 1), (">f4", 1), ("u1", 255), (">u2", 65535), ("?", 1):
            image = np.flip((random.random(shape) * scale).astype(kind))
            found = gpunoise.render("--use a", a=image)
            assert found.shape == shape and abs(found - image / scale).max() < 1e-7, (shape, kind)
    height = gpunoise.render(size=32)
    expect_same(gpunoise.render("--use photo --normal-map", photo=height),
                array_of("--size 32 --normal-map"))
    png = gpunoise.encode("--ramp fire", "png", size=32)
    pathlib.Path("a.png").write_bytes(png)
    expect_same(gpunoise.render("mixed = moss * h", moss=png, h=height),
                array_of("-i a.png --as a --noise layer=0 --math a*v"))
    expect_same(gpunoise.render("-i @a fit=stretch", size=8, a=png),
                array_of("--size 8 -i a.png fit=stretch"))
    expect_same(gpunoise.render("-i @mask2 --math v*mask", mask=height, mask2=height), height ** 2)
    assert len(gpunoise.maps("--call tile-photo photo=@a", a=png, size=128)["orm"]) == 128
    expect.assertRaisesRegex(ValueError, "^words:2:", gpunoise.render, "--noise\n--math 'v", a=png)
    with expect.assertRaisesRegex(gpunoise.Error, "@a"):
        gpunoise.render("-i @a")


def a_stack_has_each_seed_in_the_order_given():
    seeds = [7, 100, 7, 2]
    wanted = np.stack([array_of(f"--size 6x4 --seed {seed} --ramp fire") for seed in seeds])
    expect_same(gpunoise.stack("--ramp fire", iter(seeds), size=(6, 4)), wanted)
    assert gpunoise.stack("", range(20000), size=1).shape == (20000, 1, 1)


def only_run_writes_files():
    with expect.assertWarnsRegex(UserWarning, "use gpunoise.run"):
        found = gpunoise.render("-o a.npy --invert", size=4)
    assert os.listdir() == []
    gpunoise.run("--use a -o out/a.npy", a=found)
    expect_same(np.load("out/a.npy"), found)


def errors_warnings_and_reports_are_the_commands():
    for words, kind in ("--blurr 2", gpunoise.UsageError), ("-i none.png", gpunoise.Error):
        with expect.assertRaises(kind) as caught:
            gpunoise.render(words)
        assert type(caught.exception) is kind
        assert command(words + " --stats").stderr.decode()[10:-1] in str(caught.exception)
    with expect.assertWarnsRegex(UserWarning, "does not tile") as caught:
        gpunoise.render("--transform rotate=9", size=4)
    assert caught.filename == __file__
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        gpunoise.run("--stats", size=4)
    assert printed.getvalue() == command("--size 4 --stats").stdout.decode()


def wrong_types_and_shapes_are_refused_by_name():
    cases = [(TypeError, "size must be an int", dict(size=2.5)),
             (TypeError, "size must be an int", dict(size="4 --invert")),
             (TypeError, "a height", dict(size=(4, None))),
             (TypeError, "seed must", dict(seed="1")),
             (ValueError, "size", dict(size=-1)),
             (ValueError, "size", dict(size=10 ** 30)),
             (TypeError, "photo must be a NumPy array or bytes, not list", dict(photo=[[1]])),
             (TypeError, "photo must hold .* not int64", dict(photo=np.zeros((2, 2), "i8"))),
             (TypeError, "not object", dict(photo=np.array([[None]]))),
             (TypeError, "not complex", dict(photo=np.zeros((2, 2), complex))),
             (gpunoise.Error, "@photo", dict(photo=b"")),
             (ValueError, "cannot name", {"a -o b": np.zeros((2, 2))})]
    for shape in (), (3,), (0, 4), (4, 4, 2), (2, 2, 2, 5), (1, 1, 1, 1, 1):
        cases.append((ValueError, "photo must have the shape", dict(photo=np.zeros(shape))))
    for kind, message, keywords in cases:
        expect.assertRaisesRegex(kind, message, gpunoise.render, **keywords)
    expect.assertRaisesRegex(TypeError, "must be a str, not list", gpunoise.render, ["--noise"])
    expect.assertRaisesRegex(ValueError, "null character", gpunoise.render, "--noise\0")
    expect.assertRaisesRegex(TypeError, "seeds must", gpunoise.stack, "", 5)
    expect.assertRaisesRegex(ValueError, "use stack", gpunoise.render, "--seeds 1,2")
    expect.assertRaisesRegex(ValueError, "seeds is empty", gpunoise.stack, "", [])
    expect.assertRaisesRegex(ValueError, "is for a material", gpunoise.maps, "--noise")
    expect.assertRaisesRegex(ValueError, "several files", gpunoise.encode, "-s 4", "gltf")
    assert gpunoise.render(size=2).shape == (2, 2)


def other_threads_run_meanwhile_and_may_render():
    # The endless run never returns, so anything after it shows that it released the GIL.
    threading.Thread(target=gpunoise.render, args=[ENDLESS + " --threads 1"], daemon=True).start()
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda seed: gpunoise.render(size=40, seed=seed), range(60)))
    expect_same(np.stack(found), gpunoise.stack("", range(60), size=40))


def a_signal_stops_a_run():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for _ in range(2):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        expect.assertRaises(KeyboardInterrupt, gpunoise.render, ENDLESS)
    expect_same(gpunoise.render(size=4), array_of("--size 4"))


def a_forked_child_can_render():
    wanted = gpunoise.render("--size 300 --backend gpu")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        expect_same(pool.apply_async(gpunoise.render, ["--size 300"]).get(60), wanted)
        with expect.assertRaisesRegex(gpunoise.Error, "is a fork"):
            pool.apply_async(gpunoise.render, ["--size 8 --preview"]).get(60)
