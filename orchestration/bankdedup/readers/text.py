"""Turn a file's bytes into text, and its fields into text that can be stored."""

import codecs
import io
import math
import re
from typing import BinaryIO, TextIO
from weakref import WeakKeyDictionary

from charset_normalizer import from_fp

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH, MEGABYTE

MAX_DETECTED_BYTES = 64 * MEGABYTE  # The library needs the whole file in memory, so a larger one must be UTF-8.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # Latin-1 admits the five bytes that Windows-1252 does not.
_FOUND: WeakKeyDictionary[BinaryIO, str] = WeakKeyDictionary()  # An open file is read from its start several times.
EXPORT_AGAIN = "Export the file again."
_UNSTORABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


class _BorrowedText(io.TextIOWrapper):
    """A text view that leaves its file open, since the file belongs to the caller."""

    def close(self) -> None:
        pass


def open_text(file: BinaryIO, encoding: str | None = None) -> TextIO:
    """Stream the file as text from its start, with no byte order mark and with line endings as written."""
    encoding = encoding or find_encoding(file)
    file.seek(0)
    return _BorrowedText(file, "utf_8_sig" if codecs.lookup(encoding).name == "utf-8" else encoding, newline="")


def find_encoding(file: BinaryIO) -> str:
    """Name the file's encoding: utf_8, utf_16, cp1252 or latin_1."""
    if file.seek(0, io.SEEK_END) > MAX_DETECTED_BYTES:
        return "utf_8"
    if file not in _FOUND:
        file.seek(0)
        # Bank text is full of codes and symbols, so the library is asked what decodes, and not what reads well.
        _FOUND[file] = from_fp(
            file, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )[0].encoding
    return _FOUND[file]


def clean_text(text: str | None, line: int | None = None) -> str | None:
    """Return the text with each run of white space or control characters as one space, or None if it is blank."""
    if not text:
        return None
    if len(text) > MAX_FIELD_LENGTH:
        raise ReadError(f"a field is longer than {MAX_FIELD_LENGTH:,} characters", EXPORT_AGAIN, line)
    if not text.isprintable():
        text = _UNSTORABLE.sub(" ", text)
    elif "  " not in text:
        return text.strip() or None
    return " ".join(text.split()) or None
