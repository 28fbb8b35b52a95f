"""Read the words in a picture of a page, with rapidocr. This runs in a child process, and needs the extra `ocr`."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import chain, pairwise
from statistics import fmean, median
from typing import Any, NamedTuple

import cv2
import numpy as np
import pypdfium2
from PIL import Image
from rapidocr import RapidOCR

from bankdedup.readers.pdf.lines import UNREADABLE, Word
from bankdedup.readers.pdf.pictures import LONG_SIDE_PIXELS, grey_pages
from bankdedup.readers.pdf.straighten import Picture, ink_of, straighten

POINTS_PER_PIXEL = 72 / 200
MOST_THREADS = 2  # Each holds about 400 MB.
MOST_BLOTS = 3000
LEAST_SCORE = 0.6
LINES_IN_A_PARAGRAPH = 4
SHORT = 7  # In heights. A box that holds only a date or a figure is shorter.

_FIGURE = re.compile(r"\d[.,/]\d\d(?![\d%])")
_SETTINGS = {
    "Global.log_level": "critical",
    "Global.use_cls": False,
    "Global.use_rec": False,  # A call finds the boxes. They are read one by one, so that some can be left out.
    "Global.return_word_box": True,
    "Global.max_side_len": 2 * LONG_SIDE_PIXELS,
    "Det.limit_type": "max",
    "Det.limit_side_len": 1120,
    "Rec.rec_batch_num": 1,
    "Rec.rec_img_shape": [3, 48, 64],
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    "EngineConfig.onnxruntime.inter_op_num_threads": 1,
}


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def shares_width(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    @property
    def length(self) -> float:
        """Return its width in heights, which is about half its number of letters."""
        return (self.right - self.left) / self.height


class Text(NamedTuple):
    letters: str
    score: float
    centres: list[float]  # Where each letter that is not a space stands.


def scan_pdf(content: bytes, page_indexes: list[int]) -> Iterator[list[Word]]:
    document = pypdfium2.PdfDocument(content)
    pages = (document[index] for index in page_indexes)
    return _scan(page.render(scale=LONG_SIDE_PIXELS / max(page.get_size())).to_pil() for page in pages)


def scan_image(content: bytes) -> Iterator[list[Word]]:
    return _scan(grey_pages(content))


def _scan(pages: Iterable[Image.Image]) -> Iterator[list[Word]]:
    """Yield each page's words in order, with one page for each thread in hand at a time."""
    cv2.setNumThreads(0)
    engine, threads = RapidOCR(params=_SETTINGS), min(os.cpu_count() or 1, MOST_THREADS)
    waiting: deque[Future[list[Word]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for page in pages:
            waiting.append(pool.submit(_page_words, engine, np.asarray(page.convert("L"))))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


def _page_words(engine: RapidOCR, picture: Picture) -> list[Word]:
    page, boxes = _straight_with_boxes(engine, picture)
    if 2 * sum(box.length < 0.7 for box in boxes) > len(boxes):  # The lines run down the picture.
        page, boxes = _straight_with_boxes(engine, cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE))
    if not boxes:
        return []
    recognise = cache(partial(_recognise, engine, page))
    samples = sorted(boxes, key=lambda box: abs(box.length - 5))[:5]
    if (upright := fmean(recognise(box).score for box in samples)) < 0.97:
        height, width = page.shape
        turned = cv2.rotate(page, cv2.ROTATE_180)
        recognise_turned = cache(partial(_recognise, engine, turned))
        opposite = {
            box: Box(width - box.right, height - box.bottom, width - box.left, height - box.top) for box in boxes
        }
        if fmean(recognise_turned(opposite[box]).score for box in samples) > upright:
            page, recognise, boxes = turned, recognise_turned, list(opposite.values())
    boxes = _with_missed_ink(page, boxes)
    skipped = set(_small_print(boxes, recognise, page.shape[0]))
    return [word for box in boxes if box not in skipped for word in _box_words(box, recognise(box))]


def _straight_with_boxes(engine: RapidOCR, picture: Picture) -> tuple[Picture, list[Box]]:
    page = straighten(picture)
    corners = getattr(engine(page), "boxes", None)
    # A box's edges are the means of its corners, which is right for one that still leans a little.
    sides = (np.sort(each, axis=0).reshape(2, 2, 2).mean(axis=1) for each in ([] if corners is None else corners))
    boxes = (Box(*map(round, each.flatten().tolist())) for each in sides)
    return page, [box for box in boxes if box.height > 0 and box.right > box.left]


def _with_missed_ink(page: Picture, boxes: list[Box]) -> list[Box]:
    """Add what lies on a line of text and in no box: a word as short as 8/2, or a minus that stands apart."""
    ink, size, boxes = ink_of(page), median(box.height for box in boxes), list(boxes)
    for box in boxes:
        ink[box.top : box.bottom, box.left : box.right] = 0
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, int(size / 2) | 1), np.uint8))
    margin = round(size / 5)
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(joined)[2][1:MOST_BLOTS].tolist():
        blot = Box(max(left - margin, 0), max(top - margin, 0), left + width + margin, top + height + margin)
        on_line = [at for at, box in enumerate(boxes) if abs(box.middle - blot.middle) < size / 3]
        if on_line and 0.35 * size < height < size and 0.6 * size < width < 8 * size:
            boxes.append(blot)
        elif 1.5 * height < width < size and height < size / 5:
            for at in (at for at in on_line if boxes[at].length < SHORT and boxes[at].shares_width(blot)):
                boxes[at] = boxes[at]._replace(
                    left=min(boxes[at].left, blot.left), right=max(boxes[at].right, blot.right)
                )
    return boxes


def _small_print(boxes: list[Box], recognise: Callable[[Box], Text], page_height: int) -> Iterator[Box]:
    """Yield the lines of paragraphs, which are most of the work and hold no rows. A few of each are read to be sure."""
    figures = [box.middle for box in boxes if box.length < SHORT and _FIGURE.search(recognise(box).letters)]
    runs: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.top):
        is_beside_figure = any(box.top < middle < box.bottom for middle in figures)
        if box.length > 2 * SHORT and box.top > page_height / 8 and not is_beside_figure:
            above = (run for run in runs if box.top - run[-1].bottom < 1.5 * box.height and box.shares_width(run[-1]))
            run.append(box) if (run := next(above, None)) else runs.append([box])
    for run in runs:
        if len(run) >= LINES_IN_A_PARAGRAPH and not any(_FIGURE.search(recognise(box).letters) for box in run[::8]):
            yield from (box for box in run if box not in run[::8])


def _recognise(engine: RapidOCR, page: Picture, box: Box) -> Text:
    crop = page[box.top : box.bottom, box.left : box.right]
    # The model's work grows with a box's width, and words stay legible when a little narrower.
    crop = cv2.resize(crop, (max(round(48 * box.length * (1 if box.length < SHORT else 0.85)), 1), 48))
    found: Any = engine.recognize_txt([cv2.cvtColor(crop, cv2.COLOR_GRAY2BGR)])
    places = found.word_results[0]
    step = (box.right - box.left) / (places.line_txt_len or 1)
    centres = [box.left + (column + 0.5) * step for column in chain.from_iterable(places.word_cols)]
    return Text(found.txts[0], found.scores[0], centres)


def _box_words(box: Box, found: Text) -> Iterator[Word]:
    """Split a box's text at its spaces, and at gaps wider than it is high."""
    (text, score, centres), middle, height = found, box.middle, 0.8 * box.height

    def word(letters: str, left: float, right: float) -> Word:
        scale = POINTS_PER_PIXEL
        return Word(letters, left * scale, right * scale, middle * scale, height * scale, ends_in_space=True)

    if score < LEAST_SCORE or not text.strip():
        if box.length > 1.2:
            yield word(UNREADABLE, box.left, box.right)
        return
    half = min((centres[-1] - centres[0]) / max(len(text) - 1, 1) or height, 0.6 * height) / 2
    start = 0
    for piece in text.split():
        xs, start = centres[start : start + len(piece)], start + len(piece)
        cuts = [0, *(at for at in range(1, len(xs)) if xs[at] - xs[at - 1] > 1.6 * height), len(xs)]
        for first, end in pairwise(cuts):
            yield word(piece[first:end], xs[first] - half, xs[end - 1] + half)
