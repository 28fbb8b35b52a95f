"""Find figures that were changed after a page was made: covered, overprinted, or set in two fonts."""

import ctypes
import re
from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw as pdfium

from bankdedup.readers.pdf.lines import Word

Box = tuple[float, float, float, float]  # Left, bottom, right and top, as the PDF counts them.

MOST_COVERS = 2000  # On a page. The last drawn are looked at.
LARGEST_COVER = 0.25  # Of the page. Anything larger is a background or a watermark.
_FIGURE = re.compile(r"\W{0,3}\d[\d.,']*[.,]\d\d\W{0,2}(?:[CD]R)?")
_PATCHES = (pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_SQUARE, pdfium.FPDF_ANNOT_STAMP, pdfium.FPDF_ANNOT_REDACT)


def without_replaced_figures(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, words: list[Word]) -> list[str]:
    """Remove each figure that a later one was printed over, and return what was found about the page's figures."""
    figures = [word for word in words if _FIGURE.fullmatch(word.text)]
    if not figures:
        return []
    drawn = list(page.get_objects())
    order = {_address(each.raw): position for position, each in enumerate(drawn)}
    covers = [*_covers(page, drawn)][-MOST_COVERS:]

    def position(word: Word) -> int:
        return order.get(_address(pdfium.FPDFText_GetTextObject(text.raw, word.letters[0])), len(drawn))

    found = []
    for word in figures:
        (left, bottom, _, top), (_, _, right, _) = (text.get_charbox(word.letters[at]) for at in (0, -1))
        x, y, drawn_at = (left + right) / 2, (bottom + top) / 2, position(word)
        if any(at > drawn_at and box[0] < x < box[2] and box[1] < y < box[3] for at, box in covers):
            found.append(f"{word.text} is covered")
        elif len({_font(text, at) for at, letter in zip(word.letters, word.text, strict=True) if letter.isdigit()}) > 1:
            found.append(f"{word.text} is set in two fonts")
    replaced: set[int] = set()
    for pair in _overlapping(figures):
        earlier, later = sorted(pair, key=position)
        replaced.add(id(earlier))
        if earlier.text != later.text:  # Otherwise it is a printer's way to make bold type.
            found = [each for each in found if each != f"{earlier.text} is covered"]
            found.append(f"{later.text} is printed over {earlier.text}")
    words[:] = [word for word in words if id(word) not in replaced]
    return list(dict.fromkeys(found))


def _address(handle: object) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value  # type: ignore[arg-type]


def _covers(page: pypdfium2.PdfPage, drawn: list[pypdfium2.PdfObject]) -> Iterator[tuple[int, Box]]:
    """Yield each opaque box, picture and patch that a viewer shows, with its place in the order of drawing."""
    fill, stroke, (width, height) = ctypes.c_int(), ctypes.c_int(), page.get_size()
    for position, each in enumerate(drawn):
        is_filled = each.type == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPath_GetDrawMode(each.raw, fill, stroke)
        is_box = is_filled and fill.value and pdfium.FPDFPath_CountSegments(each.raw) <= 6
        if (is_box or each.type == pdfium.FPDF_PAGEOBJ_IMAGE) and not pdfium.FPDFPageObj_HasTransparency(each.raw):
            left, bottom, right, top = box = on_page(each)
            is_patch = 3 < top - bottom < (height if is_box else 40)  # A taller picture is a stamp, and mostly clear.
            if is_patch and (right - left) * (top - bottom) < LARGEST_COVER * width * height:
                yield position, box
    rectangle = pdfium.FS_RECTF()
    for index in range(min(pdfium.FPDFPage_GetAnnotCount(page.raw), MOST_COVERS)):
        note = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if pdfium.FPDFAnnot_GetSubtype(note) in _PATCHES and pdfium.FPDFAnnot_GetRect(note, rectangle):
            low, high = sorted((rectangle.bottom, rectangle.top))
            yield len(drawn) + 1, (rectangle.left, low, rectangle.right, high)
        pdfium.FPDFPage_CloseAnnot(note)


def on_page(drawn: pypdfium2.PdfObject) -> Box:
    """Return an object's bounds, which inside a form are counted from the form's own corner."""
    box: Box = drawn.get_bounds()
    while (drawn := drawn.container) is not None:
        box = drawn.get_matrix().on_rect(*box)
    return box


def _font(text: pypdfium2.PdfTextPage, index: int) -> bytes:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    return name.value.rpartition(b"+")[2]  # Before the plus is the tag of a subset.


def _overlapping(figures: list[Word]) -> Iterator[tuple[Word, Word]]:
    by_line = sorted(figures, key=lambda word: word.baseline)
    for index, word in enumerate(by_line):
        for other in by_line[index + 1 : index + 12]:
            shared = min(word.right, other.right) - max(word.left, other.left)
            if other.baseline - word.baseline < 0.5 * word.height and shared > word.height:
                yield word, other
