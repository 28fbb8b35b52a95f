"""Recognise a table's header, and say which column a date or a figure stands in."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from bankdedup.readers.pdf import vocabulary
from bankdedup.readers.pdf.tokens import Line, Token
from bankdedup.readers.printed.amounts import currency_of
from bankdedup.readers.printed.words import any_phrase, header_roles, plain

Role = Literal["date", "value_date", "amount", "credit", "debit", "fee", "balance", "words", "unused"]
MONEY_ROLES = ("amount", "credit", "debit", "fee", "balance")
# Where to look for the title of a figure that stands under none, because the two are aligned differently.
Lean = Literal["nearest", "left", "right"]
LEANS: tuple[Lean, ...] = ("nearest", "left", "right")
STACKED_LINE_DISTANCE = 1.6  # In heights of a letter.
MOST_TITLE_WORDS = 6
MOST_COLUMNS = 20


@dataclass(slots=True)
class Column:
    title: str
    left: float
    right: float
    role: Role = "words"


@dataclass(slots=True)
class Header:
    columns: list[Column]
    line_numbers: set[int]
    lean: Lean

    @property
    def roles(self) -> list[Role]:
        return [column.role for column in self.columns]

    def role_above(self, token: Token) -> Role | None:
        """Return the role of the title that the token stands under, if there is one."""
        column = self._nearest(token, self.columns)
        return column.role if token.gap_to(column.left, column.right) < 0 else None

    def role_of_figure(self, figure: Token) -> Role:
        role = self.role_above(figure)
        if role or not figure.is_alone:
            return role or "words"
        columns = [each for each in self.columns if each.role not in ("date", "value_date")]
        if self.lean != "nearest":
            columns = [each for each in columns if (each.left < figure.left) == (self.lean == "left")] or columns
        return self._nearest(figure, columns).role

    @staticmethod
    def _nearest(token: Token, columns: list[Column]) -> Column:
        return min(columns, key=lambda column: token.gap_to(column.left, column.right))


def find_headers(lines: list[Line], lean: Lean) -> dict[int, Header]:
    """Map the number of each line that is part of a header to that header."""
    headers: dict[int, Header] = {}
    for line in lines:
        if line.number not in headers and (header := _header_at(line, lines, lean)):
            headers.update(dict.fromkeys(header.line_numbers, header))
    return headers


def _header_at(line: Line, lines: list[Line], lean: Lean) -> Header | None:
    if not (_could_be_titles(line) and any(_role(token.text) in ("date", "value_date") for token in line.tokens)):
        return None
    header = Header([Column(token.text, token.left, token.right) for token in line.tokens], {line.number}, lean)
    # A title may be stacked on two or three lines.
    for other in lines[max(line.number - 2, 0) : line.number + 3]:
        is_close = other is not line and line.distance_to(other) < STACKED_LINE_DISTANCE
        if is_close and _could_be_titles(other) and not _is_heading(other, header):
            _stack(header, other, is_above=other.number < line.number)
    header.columns.sort(key=lambda column: column.left)
    for column in header.columns:
        column.role = _role(column.title)
    # Payments are money in beside a column of charges, and money out beside one of receipts.
    for column in header.columns:
        if plain(column.title) in ("payment", "payments"):
            column.role = "credit" if "debit" in header.roles else "debit"
        if column.role == "fee" and not {"amount", "debit"}.intersection(header.roles):
            column.role = "debit"
    is_table = len(header.columns) > 1 and any(role in MONEY_ROLES for role in header.roles)
    return header if is_table else None


def _could_be_titles(line: Line) -> bool:
    is_short = all(len(token.text.split()) <= MOST_TITLE_WORDS for token in line.tokens)
    words = plain(line.text).split()
    if not (line.is_words and is_short and len(line.tokens) <= MOST_COLUMNS) or "due" in words:
        return False
    # One phrase that names no money, such as "Activity in Date Order", is a caption.
    is_one_phrase = all(right.left - left.right < 2 * line.height for left, right in pairwise(line.tokens))
    return not (is_one_phrase and len(words) > 2) or any(_role(token.text) in MONEY_ROLES for token in line.tokens)


def _is_heading(line: Line, header: Header) -> bool:
    """Tell the section's heading, which starts at the left or is centred, from the top of a stacked title."""
    first = line.tokens[0]
    text = plain(first.text)
    if len(line.tokens) == 1 and first.left > header.columns[-1].left - 4 * line.height:
        return " " in text and bool(vocabulary.SURE_HEADING.fullmatch(text))
    names_section = vocabulary.CREDIT_SECTION.search(text) or vocabulary.DEBIT_SECTION.search(text)
    is_at_left = first.left < header.columns[0].right
    return (len(line.tokens) == 1 and (is_at_left or len(text.split()) > 1)) or bool(is_at_left and names_section)


def _stack(header: Header, line: Line, is_above: bool) -> None:
    header.line_numbers.add(line.number)
    for token in line.tokens:
        column = next((each for each in header.columns if token.gap_to(each.left, each.right) < 0), None)
        if column is None:
            header.columns.append(Column(token.text, token.left, token.right))
        else:
            column.title = f"{token.text} {column.title}" if is_above else f"{column.title} {token.text}"
            column.left, column.right = min(column.left, token.left), max(column.right, token.right)


@lru_cache(maxsize=1024)
def _role(title: str) -> Role:
    text, named = plain(title), header_roles(title)

    def says(role: str) -> bool:
        return role in named or bool(any_phrase("keywords", role).search(text))

    if says("value_date") or says("date") or "purchase_date" in named:
        return "value_date" if says("value_date") else "date"
    if vocabulary.UNUSED_COLUMN.fullmatch(text):
        return "unused"
    if says("balance") or "fee" in named:
        return "balance" if says("balance") else "fee"
    is_credit, is_debit = says("credit"), says("debit") or "purchases" in text
    if is_credit != is_debit:
        return "credit" if is_credit else "debit"
    return "amount" if is_credit or says("amount") or title.strip("()") == "$" or currency_of(title) else "words"
