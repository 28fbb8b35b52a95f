"""Turn a PDF or a picture into pages of words. The libraries that do so run in a child process."""

import hashlib
import io
import logging
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, BinaryIO, NamedTuple

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.readers.isolation import isolated
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER, Page, Word, into_lines
from bankdedup.readers.pdf.scanned_words import tidy

MAX_BYTES = 200 * MEGABYTE
MAX_SCANNED_PAGES = 100
SECONDS_FOR_A_SCANNED_PAGE = 60

progress = logging.getLogger("bankdedup.progress")
# A caller that will read the same files again, as after a preview, sets a store here for what was read from pictures.
scans_read: ContextVar[dict[object, list[Page]]] = ContextVar("scans_read")


class Facts(NamedTuple):
    """What a PDF says about its own making."""

    producer: str | None = None
    created_at: datetime | None = None
    modified_at: datetime | None = None


@dataclass
class Document:
    content: bytes
    pages: list[Page] = field(default_factory=list)
    facts: Facts = field(default_factory=Facts)

    @property
    def is_pdf(self) -> bool:
        return b"%PDF-" in self.content[:1024]

    def scanned(self, indexes: list[int]) -> "Document":
        """Return the document with some of its pages read from their pictures."""
        if len(indexes) > MAX_SCANNED_PAGES:
            raise ReadError(
                f"the file has {len(indexes):,} scanned pages, and the limit is {MAX_SCANNED_PAGES}", "Split it."
            )
        known, key = scans_read.get({}), (hashlib.sha256(self.content).digest(), *indexes)
        if key not in known:
            known[key] = self._scan(indexes)
        return replace(self, pages=deepcopy(known[key]))

    def _scan(self, indexes: list[int]) -> list[Page]:
        work = (
            partial(_call, "scan", "scan_pdf", page_indexes=indexes)
            if self.is_pdf
            else partial(_call, "scan", "scan_image")
        )
        failure = ReadError("the scan is damaged, or takes too much memory or time to read", USE_OUTSIDE_READER)
        pages = list(self.pages)
        progress.info("Reading %d scanned page%s.", len(indexes), "s" * (len(indexes) > 1))
        scans: Iterator[list[Word]] = isolated(
            work, self.content, failure, SECONDS_FOR_A_SCANNED_PAGE * (len(indexes) + 1)
        )
        for done, (index, words) in enumerate(zip(indexes, scans, strict=True), 1):
            pages[index] = Page([line for each in into_lines(words) if (line := tidy(each))], is_picture=True)
            progress.info("Read %d of %d scanned pages.", done, len(indexes))
        return pages


def can_scan() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def needs_ocr() -> ReadError:
    remedy = f"Install bankdedup[ocr]: in a clone, pip install '.[ocr]' or uv sync --extra ocr. {USE_OUTSIDE_READER}"
    return ReadError("the statement is scanned or photographed, and the extra that reads pictures is missing", remedy)


def open_document(file: BinaryIO) -> Document:
    """Read a PDF's text layer. The pages of a picture, and of a scan, have no words yet."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise ReadError(f"the file is larger than {MAX_BYTES // MEGABYTE} MB", "Split it.")
    file.seek(0)
    document = Document(file.read())
    if document.is_pdf:
        failure = ReadError("the PDF is damaged, or takes too much memory or time to open", "Download it again.")
        document.facts, *document.pages = isolated(partial(_call, "text_layer", "read_pdf"), document.content, failure)
    elif not can_scan():
        raise needs_ocr()
    else:
        failure = ReadError("the picture is damaged, too large, or of an unknown kind", "Save it as JPEG, PNG or TIFF.")
        document.pages = list(isolated(partial(_call, "pictures", "blank_pages"), document.content, failure))
    return document


def _call(module: str, function: str, content: bytes, **options: object) -> Iterator[Any]:
    """Name the child's work, so that only the child imports its libraries."""
    work: Callable[..., Iterator[Any]] = getattr(import_module(f"{__package__}.{module}"), function)
    return work(content, **options)
