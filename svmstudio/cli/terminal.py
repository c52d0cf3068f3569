"""Write output that survives any locale and a closed pipe, and show progress in a terminal."""

import codecs
import errno
import io
import json
import math
import os
import signal
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from svmstudio.formats import files
from svmstudio.language import tr

INTERRUPTED = 130
QUIET_SECONDS, REFRESH_SECONDS = 1.0, 0.2
_CLOSED_PIPE = errno.EPIPE, errno.EINVAL  # the second is what Windows reports
_IN_ASCII = frozendict({"−": "-", "…": "...", "±": "+/-", "≥": ">=", "α": "alpha", "γ": "gamma"})


def tolerate_any_text() -> None:
    """Files and pipes get UTF-8 unless the user names an encoding. Windows would give them its legacy code page."""
    codecs.register_error("svmstudio.respell", _respell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="svmstudio.respell")


def _respell(error: UnicodeError) -> tuple[str, int]:
    """Respell in ASCII what an encoding lacks: x₁ as x1, and as escapes what has no such spelling."""
    assert isinstance(error, UnicodeEncodeError)
    text = unicodedata.normalize("NFKC", error.object[error.start : error.end]).translate(str.maketrans(_IN_ASCII))
    return text.encode("ascii", "backslashreplace").decode(), error.end


def complain(text: str) -> None:
    print(f"svmstudio: {text}", file=sys.stderr)


def say(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
        if error.errno not in _CLOSED_PIPE:  # a reader such as `head` has merely had enough
            raise ValueError(tr("standard output could not be written: {cause}", cause=error.strerror)) from error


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


@contextmanager
def leaving_on_ctrl_c() -> Iterator[None]:
    """Leave at once. A KeyboardInterrupt would be swallowed or garbled inside Qt."""

    def leave(*_: object) -> None:
        os.write(2, b"\n" * os.isatty(2) + b"svmstudio: interrupted\n")
        if files.unfinished:  # writing is plain Python, and Windows cannot delete the file until that has closed it
            raise KeyboardInterrupt
        os._exit(INTERRUPTED)

    usual = signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def say_json(fields: dict[str, Any]) -> None:
    say(json.dumps(_strict(fields)))


def _strict(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
