"""Rebuild a PDF's lines from the positions of its letters. The order in which a page is drawn is not reading order."""

import ctypes
import io
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import pypdfium2
from pypdfium2 import raw as pdfium

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE

MAX_PAGES = 500
MAX_BYTES = 200 * MEGABYTE
MAX_LETTERS = 3_000_000  # A full page has about 5,000.
MAX_LETTERS_PER_PAGE = 50_000
USE_OUTSIDE_READER = "An outside reader can supply it as Statement JSON, or export the account as CSV or OFX."

# Distances in heights of a letter.
WORD_GAP = 0.13
LINE_SLACK = 0.4
SMALLEST_LEGIBLE_POINTS = 2.5

_RULE = re.compile(r"([-_=.¬─—])\1{3,}\W*")  # A line or a row of dots, drawn with letters.
PDFIUM_LOCK = threading.Lock()  # PDFium allows one call at a time in a process, even on different documents.


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float  # Grows down the page.
    height: float
    ends_in_space: bool = False

    def is_followed_by(self, other: "Word", gap: float) -> bool:
        # The letters of a ligature share one box, so they overlap.
        return -1.2 * self.height < other.left - self.right < gap * self.height


def read_pages(file: BinaryIO) -> list[list[list[Word]]]:
    """Return each page's lines from the top, and each line's words from the left."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise ReadError(f"the PDF is larger than {MAX_BYTES // MEGABYTE} MB", "Split it.")
    file.seek(0)
    content = file.read()
    with PDFIUM_LOCK:
        try:
            with pypdfium2.PdfDocument(content) as document:
                pages = list(_pages(document))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise ReadError("the PDF is encrypted", f"Save it with no password. {USE_OUTSIDE_READER}") from error
            raise ReadError("the PDF is damaged or cut off", "Download it again.") from error
    if not any(pages):
        raise ReadError("the PDF has no text layer, so it is probably scanned", USE_OUTSIDE_READER)
    return pages


def _pages(document: pypdfium2.PdfDocument) -> Iterator[list[list[Word]]]:
    if len(document) > MAX_PAGES:
        raise ReadError(f"the PDF has {len(document):,} pages, and the limit is {MAX_PAGES}", "Split it.")
    letters = 0
    for number, page in enumerate(document, 1):
        text = page.get_textpage()
        letters += text.count_chars()
        if text.count_chars() > MAX_LETTERS_PER_PAGE:
            raise ReadError(f"page {number} has more than {MAX_LETTERS_PER_PAGE:,} letters", USE_OUTSIDE_READER)
        if letters > MAX_LETTERS:
            raise ReadError(f"the PDF has more than {MAX_LETTERS:,} letters", "Split it.")
        yield list(_into_lines(_words(text)))
        page.close()  # Here, under the lock, and not whenever the garbage collector runs.


def _words(text: pypdfium2.PdfTextPage) -> list[Word]:
    letters = list(_letters(text))
    if not letters:
        return []
    # Most letters run the way that the page is read. The others are watermarks and codes in the margin.
    reading_turn = Counter(turn for turn, _ in letters).most_common(1)[0][0]
    words: list[Word] = []
    for turn, letter in letters:
        if turn == reading_turn:
            _append(words, letter)
    return [word for word in words if not _RULE.fullmatch(word.text)]


def _letters(text: pypdfium2.PdfTextPage) -> Iterator[tuple[int, Word]]:
    """Yield each legible letter in drawing order, with its quarter turns, placed as if it were upright."""
    handle, box, matrix = text.raw, pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    letter = None
    for index in range(text.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        character = "-" if code in (0x02, 0xAD) else chr(min(code, 0xFFFF))  # 2 is PDFium's hyphen at a line's end.
        if character.isspace() or not character.isprintable():
            if letter and character.isspace() and not pdfium.FPDFText_IsGenerated(handle, index):
                letter.ends_in_space = True
            continue
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetMatrix(handle, index, matrix)
        height = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        if height < SMALLEST_LEGIBLE_POINTS:  # A Type 3 font has a scale of its own, which only its boxes show.
            height = max(0.8 * (box.top - box.bottom), 1.6 * (box.right - box.left))
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if not (SMALLEST_LEGIBLE_POINTS <= height < math.inf and abs(math.remainder(turns, 1)) < 0.1):
            continue
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        turn = round(turns) % 4
        left, right, baseline = (
            (x.value, box.right, -y.value),
            (y.value, box.top, x.value),
            (-x.value, -box.left, y.value),
            (-y.value, -box.bottom, -x.value),
        )[turn]
        letter = Word(character, left, right, baseline, height)
        yield turn, letter


def _append(words: list[Word], piece: Word) -> None:
    """Add a piece of text to the last word if it touches it, else start a word with it."""
    last = words[-1] if words else None
    if (
        last
        and not last.ends_in_space
        and abs(piece.baseline - last.baseline) < LINE_SLACK * last.height
        and last.is_followed_by(piece, WORD_GAP)
    ):
        last.text += piece.text
        last.right, last.ends_in_space = piece.right, piece.ends_in_space
    else:
        words.append(piece)


def _into_lines(words: list[Word]) -> Iterator[list[Word]]:
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if lines and word.baseline - lines[-1][0].baseline < LINE_SLACK * min(word.height, lines[-1][0].height):
            lines[-1].append(word)
        else:
            lines.append([word])
    for line in lines:
        joined: list[Word] = []
        for word in sorted(line, key=lambda word: word.left):
            # Some printers make bold type by drawing a word twice.
            if not (joined and joined[-1].text == word.text and word.left - joined[-1].left < 0.2 * word.height):
                _append(joined, word)
        yield joined
