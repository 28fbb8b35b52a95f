"""Read a statement from a PDF, a scan or a photo. A reading that its own figures do not confirm is refused."""

from itertools import count
from typing import Any, BinaryIO

from msgspec.structs import replace

from bankdedup.errors import ReadError
from bankdedup.readers.pdf.document import can_scan, needs_ocr, open_document
from bankdedup.readers.pdf.statements import Statement, prints_balances, read_statements
from bankdedup.readers.statement import to_json
from bankdedup.records import Hints, Reading


def read(file: BinaryIO, hints: Hints) -> Reading:
    positions = count(1)
    for section, statement in enumerate(_read(file, hints)):
        yield replace(statement.claim, section=section)
        yield from (replace(row, section=section, line=next(positions)) for row in statement.rows)


def to_statements(file: BinaryIO, hints: Hints) -> list[dict[str, Any]]:
    """Return the PDF as Statement JSON: one document for each account and period."""
    return [to_json(statement.claim, statement.rows) for statement in _read(file, hints)]


def _read(file: BinaryIO, hints: Hints) -> list[Statement]:
    """Use the words that the file has. Read the pictures of pages that have none, or whose words do not add up."""
    document = open_document(file)
    pictures = [index for index, page in enumerate(document.pages) if page.is_picture]
    unread = [index for index in pictures if not document.pages[index].lines]
    has_words = any(page.lines for page in document.pages)
    if not (pictures or has_words):
        raise ReadError("the PDF's pages are blank", "Download it again.")
    if not can_scan():
        try:
            return read_statements(document, hints)
        except ReadError as error:
            raise needs_ocr() if unread else error from None
    scanned = document.scanned(unread) if unread else document
    try:
        return read_statements(scanned, hints)
    except ReadError:
        if pictures != unread:
            return read_statements(scanned.scanned([index for index in pictures if index not in unread]), hints)
        # Pictures of cheques hold dates and figures that are not rows. Pages with balances of their own must be read.
        if has_words and unread and not prints_balances([scanned.pages[index] for index in unread]):
            return read_statements(document, hints)
        raise
