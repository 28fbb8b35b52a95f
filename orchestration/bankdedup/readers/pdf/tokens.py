"""Find the dates and the figures among a line's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, pairwise

from bankdedup.readers.pdf.lines import Page, Word
from bankdedup.readers.printed.amounts import Amount, DecimalMark, parse_amount
from bankdedup.readers.printed.dates import ANY_LEAP_YEAR, DATE, is_date

CELL_GAP = 0.7  # In heights of a letter.
MOST_WORDS = 5  # In one date or figure.

_CENTS = re.compile(r"\d([.,])\d\d(?![\d.,/%-]\d|[\d%])")
_MARK = re.compile(r"\(?(?:CR|DR|DB|OD)\.?\)?|[CDSH]", re.IGNORECASE)
_RANGE = re.compile(r"(\d\d?[/.]\d\d?[/.]\d{2,4}|20\d\d(?=.\D|.$))([-–—])([\w/.]{0,10})")


@dataclass(slots=True, eq=False)
class Token:
    """A date, a figure, or the words between them."""

    text: str
    left: float
    right: float
    cell: int  # Tokens with no wide gap between them share a cell.
    is_alone: bool = False  # It fills its cell, or is a figure in a cell with no words.
    is_date: bool = False
    amount: Amount | None = None

    @property
    def is_words(self) -> bool:
        return not (self.is_date or self.amount)

    def gap_to(self, left: float, right: float) -> float:
        """Return the distance to a span of the page's width, which is negative if they overlap."""
        return max(left, self.left) - min(right, self.right)


@dataclass(slots=True, eq=False)
class Line:
    number: int  # From 0, through the whole document.
    page: int
    baseline: float
    height: float
    tokens: list[Token]
    text: str
    is_scanned: bool = False

    @property
    def is_words(self) -> bool:
        return all(token.is_words for token in self.tokens)

    @property
    def cells(self) -> list[str]:
        return [" ".join(token.text for token in cell) for _, cell in groupby(self.tokens, lambda token: token.cell)]

    def distance_to(self, other: "Line") -> float:
        """Return how far apart two lines are, in heights of a letter."""
        return abs(other.baseline - self.baseline) / self.height if other.page == self.page else float("inf")


def decimal_mark(pages: list[Page]) -> DecimalMark:
    """Where commas are decimal, points still turn up in dates such as 03.04, so commas need no majority."""
    marks = [mark for page in pages for words in page.lines for word in words for mark in _CENTS.findall(word.text)]
    return "," if 4 * marks.count(",") > marks.count(".") else "."


def tokenise(pages: list[Page], mark: DecimalMark) -> list[Line]:
    lines: list[Line] = []
    for number, page in enumerate(pages, 1):
        for words in page.lines:
            tokens = [token for index, cell in enumerate(_cells(words)) for token in _cell_tokens(cell, index, mark)]
            text = " ".join(word.text for word in words if word.text != "|")
            if tokens:
                lines.append(
                    Line(len(lines), number, words[0].baseline, words[0].height, tokens, text, page.is_picture)
                )
    return lines


def _cells(words: list[Word]) -> list[list[Word]]:
    cells: list[list[Word]] = []
    words = [piece for word in words for piece in _split_at_leaders(word)]
    for last, word in pairwise([*words[:1], *words]):
        if word.text != "|":
            if not (cells and last.text != "|" and _share_a_cell(last, word)):
                cells.append([])
            cells[-1] += _split_range(word)
    return cells


def _split_at_leaders(word: Word) -> list[Word]:
    """Dots that lead from one title or figure to the next part their cells, as a bar does."""
    if not re.search(r"\.{5}|[^\W\d]\.{4}|^\.{2,}[^\W\d]", word.text):
        return [word]
    pieces = word.split(*(found.span() for found in re.finditer(r"\.{2,}|(?:[^.]|(?<=\d)\.(?=\d))+|\.", word.text)))
    return [replace(piece, text="|") if piece.text[0] == "." else piece for piece in pieces]


def _share_a_cell(last: Word, word: Word) -> bool:
    gap = word.left - last.right
    # A figure's sign or mark is often set in a narrow column of its own.
    if _MARK.fullmatch(word.text) and _CENTS.search(last.text):
        return gap < 6 * last.height
    if word.text in "+-−" and _CENTS.search(last.text):
        return gap < 1.5 * last.height
    letter_width = (last.right - last.left) / len(last.text)  # In typewriter type, a space is as wide as a letter.
    return gap < max(CELL_GAP * last.height, min(1.15 * letter_width, last.height))


def _split_range(word: Word) -> list[Word]:
    """Part the two dates of 05/01/26-05/31/26, or of May 1, 2026-May 31, 2026."""
    if not (parts := _RANGE.fullmatch(word.text)):
        return [word]
    return [Word(text, word.left, word.right, word.baseline, word.height) for text in parts.groups() if text]


def _cell_tokens(words: list[Word], cell: int, mark: DecimalMark) -> list[Token]:
    tokens: list[Token] = []
    start = 0
    while start < len(words):
        length, token = next(_readings(words, start, cell, mark))
        if token.is_words and tokens and tokens[-1].is_words:
            tokens[-1].text += f" {token.text}"
            tokens[-1].right = token.right
        else:
            tokens.append(token)
        start += length
    has_letters = any(token.is_words and re.search(r"[^\W\d]", token.text) for token in tokens)
    for token in tokens:
        token.is_alone = len(tokens) == 1 or bool(token.amount and not has_letters)
    return tokens


def _readings(words: list[Word], start: int, cell: int, mark: DecimalMark) -> Iterator[tuple[int, Token]]:
    """Yield what the words from `start` could be, the longest first, and how many words it takes."""
    texts = [word.text for word in words[start : start + MOST_WORDS + 1]]
    left = words[start].left
    if re.search(r"\d", "".join(texts[:3])):
        for length in range(min(len(texts), MOST_WORDS), 0, -1):
            text, right = " ".join(texts[:length]), words[start + length - 1].right
            # Digits in groups that spaces divide are one figure only if they start the cell.
            is_whole = start == 0 or not re.search(r"\d \d", text)
            starts_words = length < len(texts) and re.fullmatch(r"(?i)debit|credit|[cdsh]", texts[length - 1])
            if is_whole and not starts_words and (amount := _figure(text, mark)):
                yield length, Token(text, left, right, cell, amount=amount)
            text = text.strip("(),;:*†")
            if _is_date(text) and not _takes_next_day(texts, length):
                yield length, Token(text, left, right, cell, is_date=True)
    yield 1, Token(texts[0], left, words[start].right, cell)


def _takes_next_day(texts: list[str], length: int) -> bool:
    """In "03 Feb 04 Feb", 04 is not a year."""
    return length > 2 and _is_date(" ".join(texts[length - 1 : length + 1])) and length < len(texts)


@lru_cache(maxsize=4096)
def _is_date(text: str) -> bool:
    return bool(DATE.fullmatch(text)) and not text.isdigit() and is_date(text, ANY_LEAP_YEAR)


def _figure(text: str, mark: DecimalMark) -> Amount | None:
    """Read a figure with cents, or a whole one that a symbol or a mark tells from a reference number."""
    has_cents = re.search(rf"[{mark}]\d\d(?!\d)", text)
    if not (has_cents or re.search(r"[$€£¥₹]|\d [CD]R$", text)):
        return None
    return parse_amount(re.sub(r"(?<=\d)-(?=OD$)|\*+$|^=", " ", text), mark)
