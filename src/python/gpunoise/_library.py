"""gpunoise.h, through ctypes, which releases the GIL during each call."""

import contextlib
import ctypes as c
import os
import pathlib
import threading
from collections.abc import Generator, Iterator

OK, FAILED, REFUSED, CANCELLED = range(4)
REPORT, DETAIL, WARNING, ERROR = range(4)
READ, WRITE = 1, 2

OnMessage = c.CFUNCTYPE(None, c.c_void_p, c.c_int, c.c_char_p)
OnWaiting = c.CFUNCTYPE(c.c_int, c.c_void_p)


class Error(Exception):
    """The work failed: for example, an input is missing or memory ran out."""


class UsageError(Error, ValueError):
    """The words are invalid, or exceed a limit."""


class Options(c.Structure):
    _fields_ = [
        ("threads", c.c_int),
        ("memory", c.c_int64),
        ("progress", c.c_void_p),
        ("message", OnMessage),
        ("waiting", OnWaiting),
        ("user", c.c_void_p),
        ("allow_glfw", c.c_int),
        ("reserved", c.c_void_p * 4),
    ]


class Shape(c.Structure):
    _fields_ = [
        ("width", c.c_int64),
        ("height", c.c_int64),
        ("slices", c.c_int64),
        ("channels", c.c_int),
        ("depth", c.c_int),
    ]


class Output(c.Structure):
    _fields_ = [
        ("name", c.c_char_p),
        ("data", c.c_void_p),
        ("size", c.c_size_t),
        ("shape", Shape),
        ("usage", c.c_char_p),
    ]


# Every way of installing puts the library, or a link to it, beside this file.
library = c.CDLL(str(pathlib.Path(__file__).with_name("libgpunoise.so")))
library.gpunoise_version.restype = library.gpunoise_error.restype = c.c_char_p
library.gpunoise_create.restype = c.c_void_p
library.gpunoise_output_at.restype = c.POINTER(Output)
library.gpunoise_output_at.argtypes = [c.c_void_p, c.c_size_t]


class Context:
    def __init__(self, access: int, handles_signals: bool) -> None:
        self.messages: list[tuple[int, bytes]] = []
        self.interruption: BaseException | None = None
        signals = self.catch_signals()
        next(signals)
        self.options = Options(
            message=OnMessage(lambda _, kind, text: self.messages.append((kind, text))),
            waiting=OnWaiting(signals.send) if handles_signals else OnWaiting(0),
        )
        self.handle = c.c_void_p(library.gpunoise_create(c.byref(self.options)))
        if not self.handle:
            raise MemoryError
        self.check(library.gpunoise_allow_folder(self.handle, b"/", access))

    def catch_signals(self) -> Generator[bool, None, None]:
        """Lets Python handle signals during a run, which is cancelled if a handler raises.

        A generator resumes inside its `try`. A function could be interrupted before it got there.
        """
        while True:
            try:
                while True:
                    yield self.interruption is not None
            except GeneratorExit:
                return
            except BaseException as interruption:
                # Whoever clears a traceback's frames would otherwise end this generator.
                self.interruption = interruption.with_traceback(None)

    def check(self, status: int) -> None:
        interruption, self.interruption = self.interruption, None
        if interruption:
            raise interruption
        if status != OK:
            message = os.fsdecode(library.gpunoise_error(self.handle))
            raise UsageError(message) if status == REFUSED else Error(message)

    def set_file(self, name: str, content: bytes) -> None:
        size = c.c_size_t(len(content))
        self.check(library.gpunoise_set_input(self.handle, os.fsencode(name), content, size))

    def set_pixels(self, name: str, address: int, size: int, shape: Shape) -> None:
        pixels = c.c_void_p(address), c.c_size_t(size), shape
        self.check(library.gpunoise_set_pixels(self.handle, os.fsencode(name), *pixels))

    def clear_inputs(self) -> None:
        library.gpunoise_clear_inputs(self.handle)

    def run(self, words: str) -> list[Output]:
        """The outputs' data are valid until the next run."""
        self.messages.clear()
        self.check(library.gpunoise_run(self.handle, os.fsencode(words)))
        outputs: list[Output] = []
        while output := library.gpunoise_output_at(self.handle, len(outputs)):
            outputs.append(output[0])
        return outputs


# The contexts that no call is using, by their arguments. A child process has none of their threads.
idle: dict[tuple[int, bool], list[Context]] = {}
os.register_at_fork(after_in_child=idle.clear)


@contextlib.contextmanager
def borrow(access: int) -> Iterator[Context]:
    # Only the main thread gets signals. A daemon thread's callback could outlive the interpreter.
    kind = access, threading.current_thread() is threading.main_thread()
    contexts = idle.setdefault(kind, [])
    try:
        context = contexts.pop()
    except IndexError:
        context = Context(*kind)
    try:
        yield context
    finally:
        contexts.append(context)
