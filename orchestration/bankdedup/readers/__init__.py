"""Hand a file to its reader. A new format is one module, one line here and one in `detection`.

Readers are imported on first use, because their libraries take longer to import than a small file takes to load.
"""

import importlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import check_file_size
from bankdedup.readers import detection
from bankdedup.readers.json_document import JsonDocument
from bankdedup.readers.text import open_text
from bankdedup.records import Hints, Reading

# A module for JSON has read_document(document, hints), and any other has read(file, hints).
_MODULES = {
    **{
        name: f"feeds.{name}"
        for name in ("plaid", "finicity", "mx", "enable_banking", "gocardless", "simplefin", "frollo")
    },
    **{name: f"bank_files.{name}" for name in ("bai2", "camt", "mt940", "ofx", "qif")},
    **{name: f"vendors.{name}" for name in ("azure", "ocrolus", "plaid_statement", "veryfi")},
    **{"statement": "statement", "pdf": "pdf", "csv": "table"},
}
# The row table of each format that has none of its own.
ROW_TABLES = {"qif": "csv", **dict.fromkeys(("azure", "ocrolus", "plaid_statement", "veryfi"), "statement")}

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEAD_LENGTH = 16_384


def read(file: BinaryIO, hints: Hints) -> tuple[str, Reading]:
    """Return the file's format, and its rows and claims. Either step may raise ReadError. The file must be seekable."""
    check_file_size(file.seek(0, io.SEEK_END))
    with _decoding():
        name = recognise(file)
        if name == "json":
            document = JsonDocument(file)
            name = detection.json_format(document, hints)
            reading = importlib.import_module(f"{__name__}.{_MODULES[name]}").read_document(document, hints)
        else:
            file.seek(0)
            reading = importlib.import_module(f"{__name__}.{_MODULES[name]}").read(file, hints)
    return "statement" if name == "pdf" else name, _decoded(reading)


def recognise(file: BinaryIO) -> str:
    """Name the file's format, as far as its start shows it. What is nothing else is taken for a table, `csv`."""
    file.seek(0)
    if name := detection.binary_format(file.read(_HEAD_LENGTH)):
        return name
    with _decoding():
        head = open_text(file).read(_HEAD_LENGTH)
    if len(head) < _HEAD_LENGTH and not head.strip():
        raise ReadError("the file is empty", "Download it again.")
    return detection.text_format(head)


def _decoded(reading: Reading) -> Reading:
    with _decoding():
        yield from reading


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        cause = "the file is cut off inside a character, or mixes text encodings"
        raise ReadError(cause, "Export it again as UTF-8.") from error
