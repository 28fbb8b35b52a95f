"""Open a file with a native library in a process of its own, under a cap on memory and time.

Such a library allocates whatever a file describes, and aborts if it cannot. That must cost only the child process.
"""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Timer
from typing import BinaryIO, TypeVar

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE

MAX_MEMORY_BYTES = 2048 * MEGABYTE
MAX_SECONDS = 120

Piece = TypeVar("Piece")


def isolated(work: Callable[[BinaryIO], Iterable[Piece]], file: BinaryIO, failure: ReadError) -> Iterator[Piece]:
    """Yield what `work(file)` yields, and raise its ReadError. If it fails in any other way, raise `failure`."""
    command = [sys.executable, "-P", "-m", __name__, pickle.dumps(work).hex()]
    with TemporaryFile() as source:
        file.seek(0)
        shutil.copyfileobj(file, source)
        source.seek(0)
        with subprocess.Popen(command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            (timer := Timer(MAX_SECONDS, child.kill)).start()
            with suppress(EOFError, pickle.UnpicklingError):
                while child.stdout and not isinstance(piece := pickle.load(child.stdout), ReadError):
                    yield piece
                failure = piece
            timer.cancel()
    if child.returncode:
        raise failure


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # The system has no such caps, or a lower one is in force.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        for each in pickle.loads(bytes.fromhex(sys.argv[1]))(sys.stdin.buffer):
            pickle.dump(each, sys.stdout.buffer)
    except ReadError as error:
        pickle.dump(error, sys.stdout.buffer)
        sys.exit(1)
