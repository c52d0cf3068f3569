"""Output that survives any locale and a closed pipe, and progress for someone who is watching."""

import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from svmstudio.core import compiled
from svmstudio.formats import files

INTERRUPTED = 130
QUIET_SECONDS, REFRESH_SECONDS = 1.0, 0.2


def tolerate_any_text() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has merely had enough
            raise ValueError(f"standard output could not be written: {error.strerror}") from error


@contextmanager
def progress(describe: Callable[[], str]) -> Iterator[None]:
    """While the block takes long, keep one line of a terminal up to date, and wipe it afterwards."""
    started, over = time.monotonic(), threading.Event()

    def show() -> None:
        width = 0
        while not over.wait(REFRESH_SECONDS if width else QUIET_SECONDS):
            line = f"{describe()} ({time.monotonic() - started:.0f} s)".ljust(width)
            width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    if sys.stderr and sys.stderr.isatty():
        thread.start()
    try:
        yield
    finally:
        over.set()
        if thread.is_alive():
            thread.join()


def prepare_solver() -> None:
    with progress(lambda: "Preparing the solver, which is slow only the first time"):
        compiled.load()


@contextmanager
def leaving_on_ctrl_c() -> Iterator[None]:
    """Leave at once. A KeyboardInterrupt would be swallowed or garbled inside the compiler, its loops and Qt."""

    def leave(*_: object) -> None:
        for path in files.unfinished:
            path.unlink(missing_ok=True)
        os.write(2, b"\n" * os.isatty(2) + b"svmstudio: interrupted\n")
        os._exit(INTERRUPTED)

    usual = signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
