"""Open a file with a native library in a process of its own, under a cap on memory and time.

Such a library allocates whatever a file describes, and aborts if it cannot. That must cost only the child process.
"""

import atexit
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Timer
from typing import TypeVar

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE

MAX_MEMORY_BYTES = 2048 * MEGABYTE
MAX_SECONDS = 120
_SMALL_BYTES = MEGABYTE  # Starting a child takes longer than reading such a file, so its child serves the next too.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # Each thread's buffers would count against the cap.

Piece = TypeVar("Piece")
Child = subprocess.Popen[bytes]
_idle: list[Child] = []


def isolated(
    work: Callable[[bytes], Iterable[Piece]], content: bytes, failure: ReadError, seconds: float | None = None
) -> Iterator[Piece]:
    """Yield what `work(content)` yields, and raise its ReadError. If it fails in any other way, raise `failure`.

    Work that needs `seconds` of its own is heavy, and its process ends with it.
    """
    child, is_reusable = _child(), False
    assert child.stdin and child.stdout
    (timer := Timer(seconds or MAX_SECONDS, child.kill)).start()
    try:
        pickle.dump((work, content), child.stdin)
        child.stdin.flush()
        while not isinstance(piece := pickle.load(child.stdout), ReadError | None):
            yield piece
        is_reusable = seconds is None and len(content) < _SMALL_BYTES and not _idle
        if piece:
            raise piece
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise failure from error
    finally:
        timer.cancel()
        _idle.append(child) if is_reusable else _end(child)


def _child() -> Child:
    with suppress(IndexError):
        if (child := _idle.pop()).poll() is None:
            return child
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=os.environ | _ONE_THREAD)


def _end(*children: Child) -> None:
    for child in children:
        with suppress(OSError), child:
            child.kill()


def _serve() -> None:
    """Do one piece of work after another, until the parent closes the pipe or an error ends the process."""
    with suppress(ImportError, ValueError):  # The system has no such caps, or a lower one is in force.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not mix with the answers.

    def send(piece: object) -> None:
        pickle.dump(piece, answers)
        answers.flush()

    while True:
        work, content = pickle.load(sys.stdin.buffer)
        try:
            for piece in work(content):
                send(piece)
            send(None)
        except ReadError as error:
            send(error)


atexit.register(lambda: _end(*_idle))
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)
if __name__ == "__main__":
    _serve()
