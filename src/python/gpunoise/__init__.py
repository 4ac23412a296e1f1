"""Seamless textures and materials as NumPy arrays, with the pixels of the gpunoise command.

    noise = gpunoise.render("--noise cellular --blur 2", size=256, seed=3)
    normals = gpunoise.render("--use photo --normal-map", photo=noise)

The words are written as in a recipe, and may read any file. Each further keyword names an image:
an array, or the bytes of an image file. Any thread may call these functions.
"""

import ctypes
import math
import operator
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np
import numpy.typing as npt

from . import _library
from ._library import Context, Error, Output, UsageError

__all__ = ["Error", "UsageError", "encode", "maps", "render", "run", "stack"]
__version__: str = _library.library.gpunoise_version().decode()

Floats: TypeAlias = npt.NDArray[np.float32]
Size: TypeAlias = int | tuple[int, int] | None  # A side, or a width and a height.
Image: TypeAlias = npt.NDArray[Any] | bytes

_Result = TypeVar("_Result")
_OWN = "<python>/image"  # Starts the names of the outputs that this module adds to the words.
_FLOATS = "npy format=npy depth=32"


def render(
    words: str = "", /, *, size: Size = None, seed: int | None = None, **images: Image
) -> Floats:
    """The last image, of shape ([slices,] height, width[, channels])."""
    output = f"-o {_OWN}.{_FLOATS}"
    return _run(words, output, size, seed, images, lambda files: _view(files[0]).copy())


def maps(
    words: str, /, *, size: Size = None, seed: int | None = None, **images: Image
) -> dict[str, Floats]:
    """A material's albedo, normal, orm and height, and its emissive map if it has one."""

    def collect(files: list[Output]) -> dict[str, Floats]:
        return {file.name.split(b".")[-2].decode(): _view(file).copy() for file in files}

    return _run(words, f"-o {_OWN}.{{map}}.{_FLOATS}", size, seed, images, collect)


def stack(words: str, /, seeds: Iterable[int], *, size: Size = None, **images: Image) -> Floats:
    """The last image for each seed, along a first axis."""
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be a list or a range, not {type(seeds).__name__}")
    wanted = [_whole("a seed", seed) for seed in seeds]
    if not wanted:
        raise ValueError("seeds is empty")

    def collect(files: list[Output]) -> Floats:
        by_seed = {int(file.name.split(b".")[-2]): _view(file) for file in files}
        return np.stack([by_seed[seed] for seed in wanted])

    listed = ",".join(map(str, sorted(set(wanted))))
    output = f"--seeds {listed} -o {_OWN}.{{seed}}.{_FLOATS}"
    return _run(words, output, size, None, images, collect)


def encode(
    words: str, format: str, /, *, size: Size = None, seed: int | None = None, **images: Image
) -> bytes:
    """The bytes of a file. The format may have the keys of -o, as in "ktx2 codec=bc1"."""

    def collect(files: list[Output]) -> bytes:
        if len(files) > 1:
            raise UsageError(f"{format} makes several files, and encode returns one")
        return _memory(files[0]).tobytes()

    output = f"-o {_OWN} format={_text('format', format).removeprefix('.')}"
    return _run(words, output, size, seed, images, collect)


def run(words: str, /, *, size: Size = None, seed: int | None = None, **images: Image) -> None:
    """Runs a whole command, which writes its own files."""
    _run(words, "", size, seed, images, lambda _: None)


# ---- Arguments ----


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise ValueError(f"{name} cannot have a null character")
    return value


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None


def _settings(size: Size, seed: int | None) -> str:
    words = "" if seed is None else f"--seed {_whole('seed', seed)} "
    if isinstance(size, tuple | list):
        if len(size) != 2:
            raise ValueError(f"size must be a side, or a width and a height, not {size}")
        return f"{words}--size {_whole('a width', size[0])}x{_whole('a height', size[1])}"
    return words if size is None else f"{words}--size {_whole('size', size)}"


def _set_image(context: Context, name: str, image: object) -> None:
    if not name.isidentifier():
        raise ValueError(f"{name!r} cannot name an image")
    if isinstance(image, bytes | bytearray):
        context.set_file(f"@{name}", bytes(image))
        return
    if not isinstance(image, np.ndarray):
        raise TypeError(
            f"{name} must be a NumPy array or bytes, not {type(image).__name__}; convert a picture "
            "with numpy.asarray, and put a parameter or a file's name in the words"
        )
    is_integer = image.dtype.kind == "u" and image.itemsize <= 2
    if not is_integer and image.dtype.kind not in "fb":
        raise TypeError(f"{name} must hold floats, uint8, uint16 or bool, not {image.dtype}")
    # As in a .npy, a last axis of up to 4 is the channels.
    sides = image.shape if image.ndim > 2 and image.shape[-1] <= 4 else (*image.shape, 1)
    if len(sides) not in (3, 4) or sides[-1] == 2 or image.size == 0:
        raise ValueError(
            f"{name} must have the shape ([slices,] height, width[, channels]), "
            f"with 1, 3 or 4 channels, not {image.shape}"
        )
    slices, height, width, channels = (1, *sides)[-4:]
    pixels = np.ascontiguousarray(image, f"u{image.itemsize}" if is_integer else "f4")
    shape = _library.Shape(width, height, slices, channels, 8 * pixels.itemsize)
    context.set_pixels(f"@{name}", pixels.ctypes.data, pixels.nbytes, shape)


# ---- Running ----


def _memory(file: Output) -> npt.NDArray[np.uint8]:
    return np.frombuffer((ctypes.c_char * file.size).from_address(file.data), np.uint8)


def _view(file: Output) -> Floats:
    shape = file.shape
    sides = (shape.slices, shape.height, shape.width, shape.channels)
    kept = sides[shape.slices == 1 : 3 + (shape.channels > 1)]
    header_bytes = file.size - 4 * math.prod(kept)
    return _memory(file)[header_bytes:].view(np.float32).reshape(kept)


def _pass_on_messages(context: Context) -> None:
    for kind, text in context.messages:
        if kind == _library.REPORT:
            sys.stdout.write(os.fsdecode(text))
        elif kind == _library.DETAIL:
            print(os.fsdecode(text), file=sys.stderr)
        else:
            warnings.warn(os.fsdecode(text), stacklevel=4)


def _in_callers_terms(message: str, has_added_line: bool) -> str:
    if f"written twice: {_OWN}" in message:
        return "the words make several images; for seeds use stack, and otherwise a loop or run"
    return re.sub(r"^words:(\d+)", lambda found: f"words:{int(found[1]) - has_added_line}", message)


def _run(
    words: str,
    output: str,
    size: Size,
    seed: int | None,
    images: dict[str, Image],
    collect: Callable[[list[Output]], _Result],
) -> _Result:
    _text("the words", words)
    # An image that the words do not load themselves is loaded before them.
    unloaded = [name for name in images if not re.search(rf"[ =]@{re.escape(name)}\b", words)]
    loads = " ".join(f"-i @{name} --as {name}" for name in unloaded)
    command = f"{words}\n{output} {_settings(size, seed)}"
    with _library.borrow(_library.READ if output else _library.READ | _library.WRITE) as context:
        try:
            for name, image in images.items():
                _set_image(context, name, image)
            files = context.run(f"{loads}\n{command}" if loads else command)
        except Error as error:
            raise type(error)(_in_callers_terms(str(error), bool(loads))) from None
        finally:
            if images:
                context.clear_inputs()
        _pass_on_messages(context)
        own = [file for file in files if _OWN.encode() in file.name]
        if len(own) < len(files):
            warnings.warn("the words' own outputs are not written; use gpunoise.run", stacklevel=3)
        if output and not own:
            raise UsageError("the words make no image")
        return collect(own)
