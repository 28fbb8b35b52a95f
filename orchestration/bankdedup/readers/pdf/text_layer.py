"""Read the words in a PDF's text layer, with their positions. This runs in a child process."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

import pypdfium2
from pypdfium2 import raw as pdfium

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_YEAR, MIN_YEAR
from bankdedup.readers.pdf.document import Facts
from bankdedup.readers.pdf.editing import on_page, without_replaced_figures
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER, Page, Word, append, into_lines
from bankdedup.readers.text import clean_text

MAX_PAGES = 500
MAX_LETTERS = 3_000_000  # A full page has about 5,000.
MAX_LETTERS_PER_PAGE = 50_000
SMALLEST_LEGIBLE_POINTS = 2.5
FEWEST_WORDS_ON_A_PAGE = 25  # Fewer, on top of a picture, are a stamp or a printer's heading.

_RULE = re.compile(r"([-_=.¬─—])\1{3,}\W*")  # A line or a row of dots, drawn with letters.
_MOMENT = re.compile(r"(?:D:)?(\d{8})(\d{6})?(?:([-+]\d\d)'?(\d\d)?)?")


def read_pdf(content: bytes) -> Iterator[Facts | Page]:
    """Yield the facts, and then each page."""
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MAX_PAGES:
                raise ReadError(f"the PDF has {len(document):,} pages, and the limit is {MAX_PAGES}", "Split it.")
            yield _facts(document)
            yield from _pages(document)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise ReadError("the PDF is encrypted", f"Save it with no password. {USE_OUTSIDE_READER}") from error
        raise ReadError("the PDF is damaged or cut off", "Download it again.") from error


def _facts(document: pypdfium2.PdfDocument) -> Facts:
    def value(key: str) -> str:
        with suppress(UnicodeError):
            return clean_text(document.get_metadata_value(key)[:200]) or ""
        return ""

    programs = dict.fromkeys(filter(None, (value("Creator"), value("Producer"))))
    return Facts("; ".join(programs) or None, _moment(value("CreationDate")), _moment(value("ModDate")))


def _moment(text: str) -> datetime | None:
    if (found := _MOMENT.match(text)) and MIN_YEAR < int(found[1][:4]) < MAX_YEAR:
        with suppress(ValueError):
            moment = f"{found[1]}T{found[2] or '000000'}{found[3] or '+00'}{found[4] or '00'}"
            return datetime.fromisoformat(moment).astimezone(UTC)
    return None


def _pages(document: pypdfium2.PdfDocument) -> Iterator[Page]:
    letters = 0
    for number, page in enumerate(document, 1):
        text = page.get_textpage()
        letters += text.count_chars()
        if text.count_chars() > MAX_LETTERS_PER_PAGE:
            raise ReadError(f"page {number} has more than {MAX_LETTERS_PER_PAGE:,} letters", USE_OUTSIDE_READER)
        if letters > MAX_LETTERS:
            raise ReadError(f"the PDF has more than {MAX_LETTERS:,} letters", "Split it.")
        words = _words(text)
        if len(words) < FEWEST_WORDS_ON_A_PAGE and _shows_picture(page, has_words=bool(words)):
            yield Page([], is_picture=True)
        elif words and _is_invisible(text, words[len(words) // 2]):
            yield Page(list(into_lines(words)), is_picture=True)
        else:
            edits = [f"on page {number}, {edit}" for edit in without_replaced_figures(page, text, words)]
            yield Page(list(into_lines(words)), edits=tuple(edits))
        page.close()


def _shows_picture(page: pypdfium2.PdfPage, has_words: bool) -> bool:
    """Say whether pictures fill much of the page, or its words are drawn as shapes."""
    drawn = list(page.get_objects())
    boxes = [on_page(each) for each in drawn if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    share = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) / math.prod(page.get_size())
    return bool(share > (0.4 if has_words else 0.1) or (not has_words and len(drawn) > 50))


def _is_invisible(text: pypdfium2.PdfTextPage, word: Word) -> bool:
    mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text.raw, word.letters[0]))
    return bool(mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)


def _words(text: pypdfium2.PdfTextPage) -> list[Word]:
    letters = list(_letters(text))
    if not letters:
        return []
    # Most letters run the way that the page is read. The others are watermarks and codes in the margin.
    reading_turn = Counter(turn for turn, _ in letters).most_common(1)[0][0]
    words: list[Word] = []
    for turn, letter in letters:
        if turn == reading_turn:
            append(words, letter)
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
        letter = Word(character, left, right, baseline, height, letters=(index,))
        yield turn, letter
