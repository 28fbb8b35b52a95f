"""Write files that hold a borrower's data."""

import hashlib
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bankdedup.errors import BankdedupError


def safe_file_name(text: str) -> str:
    """A name that is safe as one part of a path."""
    return re.sub(r"[^\w.-]+", "_", text, flags=re.ASCII)[-100:].lstrip(".-") or "file"


def file_stem(application: str) -> str:
    """The start of a default file name, which no two applications share."""
    kept = (each if each in "._-" or unicodedata.category(each)[0] in "LMN" else "_" for each in application)
    stem = "".join(kept).lstrip(".-").encode()[:150].decode(errors="ignore")
    if stem == application and unicodedata.is_normalized("NFC", stem):
        return stem
    return f"{stem}~{hashlib.sha256(application.encode()).hexdigest()[:8]}"


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read, and that takes the place of `path` only once it is whole."""
    if path.exists() and not path.is_file():  # A device or a pipe must be written to, not replaced.
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    try:
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".bankdedup-")
    except OSError as error:
        raise BankdedupError(f"{path} cannot be written ({error.strerror}). Check its folder.") from error
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
