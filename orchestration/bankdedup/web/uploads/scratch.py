"""One private folder for all that a server spools. It is locked while the server lives, so a dead one's is known."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "bankdedup-serve-"


@contextmanager
def scratch_folder() -> Iterator[None]:
    """Clear what killed servers left, and then keep all this process's temporary files in a folder of its own."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # Its server holds the lock.
            if (os.name != "posix" or folder.lstat().st_uid == os.getuid()) and (folder / "lock").exists():
                FileLock(folder / "lock", timeout=0).acquire().lock.release()
                shutil.rmtree(folder)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name, FileLock(Path(name, "lock")):
        shared, tempfile.tempdir = tempfile.tempdir, name
        try:
            yield
        finally:
            tempfile.tempdir = shared
