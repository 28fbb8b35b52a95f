"""Turn a file's bytes into text, and its fields into text that can be stored."""

import codecs
import io
import re
from typing import BinaryIO, TextIO

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH, MEGABYTE

# In order of preference. Latin-1 admits the five bytes that Windows-1252 leaves undefined and DOS code pages use.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_SAMPLE_BYTES = 64 * 1024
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
    sample = _sample_beyond_ascii(file)
    if not sample:
        return "utf_8"
    from charset_normalizer import from_bytes

    # Bank text is full of codes and symbols, which the library's default threshold rejects as noise.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    return min((name for match in matches for name in match.could_be_from_charset), key=_ENCODINGS.index)


def _sample_beyond_ascii(file: BinaryIO) -> bytes:
    """Return the first stretch of the file that is not plain ASCII, without cutting a character in two."""
    file.seek(0)
    while chunk := file.read(_SAMPLE_BYTES):
        if not chunk.isascii():
            # Two bytes at a time, which keeps UTF-16 whole, until a pair ends in ASCII, which keeps UTF-8 whole.
            sample = bytearray(chunk)
            while sample[-1] > 0x7F and len(sample) < MEGABYTE and (pair := file.read(2)):
                sample += pair
            return bytes(sample)
    return b""


def clean_text(text: str | None, line: int | None = None) -> str | None:
    """Return the text with each run of white space or control characters as one space, or None if it is blank."""
    if not text:
        return None
    if len(text) > MAX_FIELD_LENGTH:
        raise ReadError(f"a field is longer than {MAX_FIELD_LENGTH:,} characters", "Export the file again.", line)
    if not text.isprintable():
        text = _UNSTORABLE.sub(" ", text)
    elif "  " not in text:
        return text.strip() or None
    return " ".join(text.split()) or None
