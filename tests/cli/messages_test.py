"""Drives gpunoise on a pseudo-terminal, for messages_test.c."""
import os
import pty
import signal
import subprocess


def read_more(terminal):
    try:
        return os.read(terminal, 4096)
    except OSError:  # The program has closed its end.
        return b""


def interrupt_at_the_bar():
    ours, theirs = pty.openpty()
    command = "gpunoise --backend cpu --size 16384 --seeds 1..999 --stats".split()
    program = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"%" not in shown:
        more = read_more(ours)
        assert more, shown
        shown += more
    program.send_signal(signal.SIGINT)
    while more := read_more(ours):
        shown += more
    assert program.wait() == -signal.SIGINT
    *_, bar, blanks, rest = shown.split(b"\r")
    assert b"%" in bar and blanks == b" " * len(bar) and not rest, shown[-200:]
