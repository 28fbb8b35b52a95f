"""Walk down the lines and collect what could be rows. Which of them are rows is for the balances to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from bankdedup.readers.pdf import vocabulary
from bankdedup.readers.pdf.columns import MONEY_ROLES, Header, Role
from bankdedup.readers.pdf.gaps import PAGE_NUMBER
from bankdedup.readers.pdf.labels import Label
from bankdedup.readers.pdf.scanned_words import blurred_figure
from bankdedup.readers.pdf.tokens import Line, Token
from bankdedup.readers.printed.amounts import CURRENCIES, Amount, DecimalMark, parse_amount
from bankdedup.readers.printed.words import plain

# In heights of a letter.
WRAP_DISTANCE = 2.2

MOST_LINES_UNDER_HEADING = 8  # Before its table starts.
MOST_DESCRIPTION_LINES = 12
_UNDATED_INTEREST = re.compile("interest charged? on (?:purchases|cash|balance)")


class Figure(NamedTuple):
    role: Role | None  # None if the table has no header.
    amount: Amount
    token: Token


@dataclass(slots=True, eq=False)
class Table:
    """A run of entries under one heading and one printing of the header."""

    heading: str
    header: Header | None
    has_own_header: bool  # Otherwise it borrows the columns of the table before it.
    loose_balances: list[tuple[Line, Amount]] = field(default_factory=list)  # On lines whose amount was not found.


@dataclass(slots=True, eq=False)
class Entry:
    table: Table
    line: Line
    dates: list[str]  # Empty for interest that is charged on the statement's last day.
    has_own_date: bool
    words: list[str]
    date_token: Token | None  # Its first date, or the one that it borrows.
    figures: list[Figure] = field(default_factory=list)
    wrapped: list[Line] = field(default_factory=list)  # The other lines of its description.
    currency: str | None = None

    @property
    def is_zero(self) -> bool:
        return not any(figure.amount.value for figure in self.figures if figure.role != "balance")


def find_entries(lines: list[Line], headers: dict[int, Header], labels: list[Label], mark: DecimalMark) -> list[Entry]:
    kinds = {label.line: label.kind for label in labels if label.kind not in ("credits", "debits")}
    walk = _Walk(mark, amounts_come_last=False)
    walk.read(lines, headers, kinds)
    if walk.amounts_come_last:  # That changes who owns the lines of description read before it was known.
        walk = _Walk(mark, amounts_come_last=True)
        walk.read(lines, headers, kinds)
    in_tables = {
        (entry.table, round(entry.date_token.left / 20))
        for entry in walk.entries
        if entry.date_token and not entry.is_zero
    }
    return [entry for entry in walk.entries if not entry.is_zero or _is_in_a_table(entry, in_tables)]


def _is_in_a_table(entry: Entry, date_columns: set[tuple[Table, int]]) -> bool:
    """No sum can show that a zero is no row, so it must stand under a header of its own, or in line with other rows."""
    place = round(entry.date_token.left / 20) if entry.date_token else -9
    is_in_line = any((entry.table, place + step) in date_columns for step in (-1, 0, 1))
    return is_in_line or bool(entry.table.header and entry.table.has_own_header and entry.line.tokens[0].is_date)


class _Walk:
    def __init__(self, mark: DecimalMark, amounts_come_last: bool) -> None:
        self.entries: list[Entry] = []
        self.amounts_come_last = amounts_come_last  # A row's amount is on the last line of its description.
        self._mark = mark
        self._is_scanned = False  # The line in hand.
        self._header: Header | None = None
        self._heading = ""
        self._table: Table | None = None  # None between tables.
        self._date_token: Token | None = None  # The latest date in the table's date column.
        self._dates: list[str] = []
        self._open: Entry | None = None  # It has its date, and its amount is on a line to come.
        self._loose: list[Line] = []  # Lines of description that belong to the last entry or to the next.
        self._next_heading: tuple[str, Line] | None = None  # It counts only if a table follows.

    def read(self, lines: list[Line], headers: dict[int, Header], label_kinds: dict[int, str]) -> None:
        for line in lines:
            if line.number in headers:
                self._take_heading(line)
                self._read_header(headers[line.number])
            elif line.number not in label_kinds:
                self._read_line(line)
            elif label_kinds[line.number] in ("opening", "closing"):  # A balance that is carried over ends nothing.
                self._end_table()
                self._next_heading = None
        self._end_table()

    def _read_header(self, header: Header) -> None:
        if self._table and not (self._header and self._header.roles == header.roles):
            self._end_table()
        elif self._table:
            # The heading and the date carry over, but the rows below may be a copy that has to be left out.
            self._table = Table(self._heading, header, has_own_header=True)
        self._header = header

    def _end_table(self) -> None:
        self._share_loose_lines(None)
        if self._table:
            self._heading = ""
        self._table, self._open, self._date_token, self._dates = None, None, None, []

    def _read_line(self, line: Line) -> None:
        self._is_scanned = line.is_scanned
        figures, dates = self._figures(line.tokens), self._row_dates(line.tokens)
        text = plain(line.text)
        is_page_furniture = PAGE_NUMBER.search(line.text) or "continued on" in text
        opens_row = dates and not is_page_furniture and self._is_in_date_column(dates[0], line)
        if figures or opens_row:
            self._take_heading(line)
        if dates and figures:
            for tokens in _side_by_side(line.tokens):
                self._add(line, tokens)
        elif opens_row:
            self._open = self._start(line, line.tokens)
        elif is_page_furniture:
            return
        elif not line.is_words and vocabulary.TOTAL.search(text):
            self._read_total(line, text)
        elif figures and (self._dates or (self.entries and _UNDATED_INTEREST.match(text))):
            self._add(line, line.tokens)
        elif self._is_description(line) and not vocabulary.SURE_HEADING.fullmatch(text):
            self._loose.append(line)
        elif line.is_words:
            self._read_heading(line)

    def _read_total(self, line: Line, text: str) -> None:
        if "page" not in text:
            self._end_table()
            if len(line.tokens) > 1 and not vocabulary.TOTAL.search(plain(line.tokens[0].text)):
                self._read_heading(line)  # As in "Checks    12 checks totaling $950.00".

    def _read_heading(self, line: Line) -> None:
        if heading := vocabulary.section_name(line.tokens[0].text):
            self._next_heading = heading, line

    def _take_heading(self, line: Line) -> None:
        if self._next_heading:
            (heading, heading_line), self._next_heading = self._next_heading, None
            if line.number - heading_line.number <= MOST_LINES_UNDER_HEADING and heading != self._heading:
                self._end_table()
                self._heading = heading

    def _row_dates(self, tokens: list[Token]) -> list[Token]:
        """Return the dates that say when a row happened, as opposed to those in its description."""
        dates = []
        is_leading = True
        for token in tokens:
            role = self._header.role_above(token) if self._header and token.is_date else None
            is_in_column = token.is_alone and (role in ("date", "value_date") or not self._header)
            if token.is_date and (is_in_column or (is_leading and (role != "words" or token is tokens[0]))):
                dates.append((role == "value_date", token))
            is_leading &= token.is_date or (token.is_words and not re.search(r"[^\W\d]{2}", token.text))
        return [token for is_value_date, token in dates if not is_value_date] or [token for _, token in dates[:1]]

    def _is_in_date_column(self, token: Token, line: Line) -> bool:
        if re.search(r"\d (?:-|–|to|through) \w", line.text) and sum(each.is_date for each in line.tokens) > 1:
            return False  # The period, at the top of a page.
        if self._date_token:
            return token.gap_to(self._date_token.left, self._date_token.right) < 0
        return bool(self._header and token.left < self._header.columns[0].right)

    def _figures(self, tokens: list[Token]) -> list[Figure]:
        header = self._header
        if not header:
            last_words = max((index for index, token in enumerate(tokens) if not token.amount), default=-1)
            apart = (token for index, token in enumerate(tokens) if token.is_alone or index > last_words)
            return [Figure(None, token.amount, token) for token in apart if token.amount]
        for token in tokens:
            # Under a title for money, even a whole number is a figure.
            is_number = token.is_alone and token.is_words and re.fullmatch(r"[-+(]?\d[\d.,]{0,12}[-)]?", token.text)
            if is_number and token is not tokens[0] and header.role_above(token) in MONEY_ROLES:
                token.amount = parse_amount(token.text, self._mark)
            if self._is_scanned and token.is_alone and not token.amount and header.role_above(token) in MONEY_ROLES:
                token.amount = blurred_figure(token.text)
                token.is_date &= not token.amount
        placed = [Figure(header.role_of_figure(token), token.amount, token) for token in tokens if token.amount]
        figures = [figure for figure in placed if figure.role in MONEY_ROLES]
        if all(figure.role == "balance" for figure in figures) and any(token.is_date for token in tokens[:2]):
            # A row's amount must not go unseen because its column's title is unknown, or belongs to an earlier table.
            unplaced = [figure for figure in placed if figure.role == "words" and figure.token.is_alone]
            figures = [figure._replace(role="amount") for figure in unplaced[-1:]] + figures
        return figures

    def _is_description(self, line: Line) -> bool:
        if not self._date_token or len(self._loose) >= MOST_DESCRIPTION_LINES:
            return False
        last = self._loose[-1] if self._loose else (self._open or self.entries[-1]).line
        left = line.tokens[0].left
        if last.page != line.page:
            starts = (token.left for token in last.tokens if token.is_words)
            return any(abs(start - left) < 1 for start in starts) and left > self._date_token.right
        is_indented = left > min(self._date_token.right, last.tokens[0].right) or bool(self._loose)
        return is_indented and left > self._date_token.left + line.height and last.distance_to(line) < WRAP_DISTANCE

    def _start(self, line: Line, tokens: list[Token]) -> Entry:
        dates = self._row_dates(tokens)
        if dates:
            self._date_token, self._dates = dates[0], [token.text for token in dates[:2]]
        if not self._table:
            is_borrowed = bool(self.entries) and self.entries[-1].table.header is self._header
            self._table = Table(self._heading, self._header, has_own_header=not is_borrowed)
        entry = Entry(self._table, line, self._dates, bool(dates), [], self._date_token)
        self._share_loose_lines(entry)
        self._describe(entry, [token for token in tokens if token not in dates])
        return entry

    def _add(self, line: Line, tokens: list[Token]) -> None:
        figures, has_date = self._figures(tokens), bool(self._row_dates(tokens))
        last = self.entries[-1] if self.entries and self.entries[-1].table is self._table else None
        if all(figure.role == "balance" for figure in figures):
            # A balance on a line of its own, or on the last line of a description, follows the last entry.
            if last and not has_date and all(figure.role != "balance" for figure in last.figures):
                last.figures += figures
            elif self._table and (has_date or line.is_scanned):
                self._table.loose_balances += [(line, figure.amount) for figure in figures]
            return
        if self._open and not has_date:
            entry = self._open
            self.amounts_come_last |= bool(entry.words)
            self._share_loose_lines(None)
            self._describe(entry, tokens)
            entry.line = line
        else:
            entry = self._start(line, tokens)
        entry.figures, self._open = figures, None
        self.entries.append(entry)

    def _describe(self, entry: Entry, tokens: list[Token]) -> None:
        figures = [figure.token for figure in self._figures(tokens)] if tokens else []
        for token in tokens:
            role = self._header.role_above(token) if self._header and token.is_alone else None
            if role == "unused" and token.text in CURRENCIES:
                entry.currency = token.text
            is_filler = not token.text.strip("-–|")
            if token not in figures and not is_filler and role != "unused" and not (token.is_date and token.is_alone):
                entry.words.append(token.text)

    def _share_loose_lines(self, following: Entry | None) -> None:
        """Give each loose line to the entry above it, unless the layout shows that it starts the next one."""
        lines, self._loose = self._loose, []
        if not lines:
            return
        last = self._open or self.entries[-1]
        cut = len(lines)
        if following and self.amounts_come_last and not following.has_own_date:
            cut = 0
        elif following and following.line.page == last.line.page:
            chain = [last.line, *lines, following.line]
            gaps = [chain[index].distance_to(chain[index + 1]) for index in range(len(lines) + 1)]
            if max(gaps) > 1.15 * gaps[-1]:
                cut = gaps.index(max(gaps))
        for index, line in enumerate(lines):
            owner = following if following and index >= cut else last
            owner.words.append(line.text)
            owner.wrapped.append(line)


def _side_by_side(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split a line that holds several rows, as a table of cheques does."""
    start, has_date = 0, False
    last_figure = max((index for index, token in enumerate(tokens) if token.amount), default=0)
    last_date = max((index for index, token in enumerate(tokens[:last_figure]) if token.is_date), default=0)
    for index, token in enumerate(tokens[:last_date]):
        has_date |= token.is_date
        if has_date and token.amount and token.is_alone and tokens[last_date].is_alone:
            yield tokens[start : index + 1]
            start, has_date = index + 1, False
    yield tokens[start:]
