"""Private temporary folders for a borrower's files. Those that a killed process leaves are cleared by the next one."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_PREFIX = "bankdedup-scratch-"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    from filelock import FileLock  # Slow to import, and most loads need no folder.

    clear_abandoned()
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, "lock"), thread_local=False),
    ):
        # `files` is made under the lock, so a folder that has it and is not locked has been abandoned.
        Path(name, "files").mkdir()
        yield Path(name, "files")


def save_copy(content: IO[bytes], folder: Path) -> Path:
    """The copy has a name of our own, so a sender's never becomes a path."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as copy:
        shutil.copyfileobj(content, copy)
    return Path(copy.name)


def clear_abandoned() -> None:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        from filelock import FileLock

        # OSError covers a folder that is in use, and one of another user's.
        with suppress(OSError):
            if not folder.is_symlink() and (folder / "files").is_dir() and not folder.stat().st_mode & 0o077:
                with FileLock(folder / "lock", timeout=0):
                    shutil.rmtree(folder / "files")
                shutil.rmtree(folder)
