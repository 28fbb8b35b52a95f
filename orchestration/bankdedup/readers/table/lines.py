"""Account for each line that is not an ordinary row: it is an unusual row, or states something, or refuses the file."""

import re
from datetime import date

from bankdedup.errors import ReadError
from bankdedup.readers.printed.amounts import Amount
from bankdedup.readers.printed.words import CELLS, OPENING, fold, is_total, label_of, status_of
from bankdedup.readers.table.cells import Dates, amount_in, any_amount, is_blank, shown
from bankdedup.readers.table.columns import MONEY_ROLES, header_score, looks_like_row
from bankdedup.readers.table.layout import Layout
from bankdedup.readers.table.profile import Profile
from bankdedup.readers.table.statements import Statements
from bankdedup.readers.table.titles import Titles
from bankdedup.readers.text import clean_text
from bankdedup.records import Hints, Row

REMEDY = "Correct the line or export the file again. If it is not a transaction, list it in a profile's ignore_lines."
_DAMAGED_DATE = re.compile(r"\s*\d+(?:[-/.]\d*[-/.]|[-/.]?\d*\s*$)")
_CARD_NUMBER = re.compile(r"\d{4,6}[- ]?[Xx*][-Xx* ]{3,12}\d{4}")
_RULING = " \t\xa0-=*_"
_PENDING_PREFIX = re.compile(r"pending ?[-:*–]", re.IGNORECASE)


class LineReader:
    def __init__(self, layout: Layout, profile: Profile, hints: Hints) -> None:
        self.layout, self.profile = layout, profile
        self.table, self.columns = layout.table, layout.table.columns
        self.dates = Dates(layout.order)
        self.statements = Statements(layout, hints.account_type)
        self.has_balance_lines = hints.source != "manual"
        self.has_opened = False  # An opening balance has been stated among the rows.
        self.footer_line = 0  # A line of unknown words, which is a footer only if no row follows.
        self.section_status: str | None = None  # From a heading such as "Pending transactions".
        self.continuation: str | None = None  # Text since the last row, in its description's columns.
        sampled = [day for _, cells in self.table.sample if (day := self.dates[self._cell(cells, "date")])]
        # A pending row with no date of its own is given the day of the export.
        self.today = hints.as_of.date() if hints.as_of else hints.period_end or max(sampled, default=None)
        # With a running balance to show that each line is a row, a date may stand only on a day's first.
        self.prints_days_once = "balance" in self.columns and len(set(sampled)) == len(sampled)
        self.last_day: date | None = None

    def check_titles(self) -> None:
        """Refuse a row above the table, which would otherwise pass as a title."""
        for line, cells in self.table.titles:
            if fold(" ".join(cells)) in CELLS["pending"]:
                self.section_status = "pending"
            if len(cells) < self.table.width or self.is_ignored(cells) or any(map(label_of, cells)):
                continue
            cell = self._cell(cells, "date")
            signs_of_row = (self.dates[cell] or _DAMAGED_DATE.match(cell) or status_of(cell), self._has_figure(cells))
            if all(signs_of_row) or (any(signs_of_row) and not self.table.header and not Titles().read(cells)):
                raise ReadError("the line above the table looks like a row, but cannot be read as one", REMEDY, line)

    def is_ignored(self, cells: list[str]) -> bool:
        return any(text.casefold() in cell.casefold() for text in self.profile.ignore_lines for cell in cells)

    def read(self, line: int, cells: list[str], day: date | None, text: str | None) -> Row | None:
        """Return the line's row, without its section, or None if the line is accounted for in another way."""
        if self.is_ignored(cells) or not "".join(cells).strip(_RULING):
            return None
        if not day and not self._status(cells) and not self._other_day(cells) and self._read_heading(line, cells):
            return None
        if not day and not self._has_figure(cells) and not self._other_day(cells):
            if not self._read_balance_column(cells):
                self._read_words(line, cells, text)
            return None
        if not day and self._is_unlabelled_total(cells):
            self.footer_line = self.footer_line or line
            return None
        is_label = label_of(text or "") or any(label_of(cells[index]) for index in self.table.description)
        if not day and not is_blank(cell := self._cell(cells, "date")) and not status_of(cell) and not is_label:
            raise ReadError(f"{shown(cell)} is not a date, or is not written like the others", REMEDY, line)
        try:
            amount = self.layout.signs.directed(cells, self.columns, self.layout.mark)
        except ValueError as error:
            raise ReadError(str(error), REMEDY, line) from error
        if self._read_balance_line(line, cells, text, amount):
            return None
        if amount is None:
            raise ReadError("the line has a date but no amount", REMEDY, line)
        if self.footer_line:
            raise ReadError("the line is among the rows but is not a transaction", REMEDY, self.footer_line)
        status = "pending" if text and _PENDING_PREFIX.match(text) else self.section_status
        row = Row(0, line, amount.value, day, text, None, status, amount.direction, amount.currency)
        return row if day else self._as_unbooked(row, cells)

    def _cell(self, cells: list[str], role: str) -> str:
        return cells[self.columns[role]] if role in self.columns else ""

    def _has_figure(self, cells: list[str]) -> bool:
        return any(any_amount(self._cell(cells, role)) for role in MONEY_ROLES)

    def _status(self, cells: list[str]) -> str | None:
        return status_of(self._cell(cells, "date")) or status_of(self._cell(cells, "status"))

    def _other_day(self, cells: list[str]) -> date | None:
        return self.dates[self._cell(cells, "purchase_date")] or self.dates[self._cell(cells, "value_date")]

    def _is_unlabelled_total(self, cells: list[str]) -> bool:
        if self._other_day(cells) or not (self.footer_line or is_blank(self._cell(cells, "date"))):
            return False
        return all(is_blank(each) or any_amount(each) for each in cells)

    def _as_unbooked(self, row: Row, cells: list[str]) -> Row:
        status, other_day = self._status(cells) or row.status, self._other_day(cells)
        if self.prints_days_once and self.last_day and row.description and not (status or other_day):
            row.booking_date = self.last_day
            return row
        if not other_day and not (status and self.today):
            raise ReadError("the line has an amount but no date", REMEDY, row.line)
        row.status, row.purchase_date = status or "pending", None if other_day else self.today
        return row

    def _read_balance_line(self, line: int, cells: list[str], text: str | None, amount: Amount | None) -> bool:
        """Take a dated line that states a balance or a turnover. Return False for any other."""
        label = text or next((cell for cell in cells if label_of(cell)), "")
        if not self.has_balance_lines or not (kind := label_of(label)):
            return False
        balance = amount_in(self._cell(cells, "balance"), self.layout.mark)
        if amount and amount.value:
            moves_balance = kind != "turnover" and balance and abs(balance.value) != abs(amount.value)
            if moves_balance or (fold(label) in CELLS["also_payees"] and not self.has_opened):
                return False
        self.has_opened |= kind in OPENING
        if figure := balance or amount:
            self.statements.of(line, cells, figure.currency).state_balance(kind, figure)
        return True

    def _read_balance_column(self, cells: list[str]) -> bool:
        """Take a line whose one figure stands under a header such as "Beginning balance"."""
        figures = [(title, cell) for title, cell in zip(self.table.header, cells, strict=False) if any_amount(cell)]
        if len(figures) != 1 or label_of(figures[0][0]) not in ("opening", "closing") or any(map(label_of, cells)):
            return False
        return self.statements.titles.read(list(figures[0]))

    def _read_heading(self, line: int, cells: list[str]) -> bool:
        """Take an undated line that is a repeated header, a total or a balance. Return False for any other."""
        if header_score(cells, self.profile):
            if list(filter(None, map(fold, cells))) != list(filter(None, map(fold, self.table.header))):
                raise ReadError("a second table with other columns starts here", "Put each in its own file.", line)
            self.footer_line = 0  # It was a title.
            return True
        if _DAMAGED_DATE.match(self._cell(cells, "date")):
            return False
        if any(label_of(cell.partition(":")[0]) for cell in cells):
            return self.statements.titles.read(cells)
        return any(map(is_total, cells)) and any(map(any_amount, cells))

    def _read_words(self, line: int, cells: list[str], text: str | None) -> None:
        """Take a line with no date and no amount: a continuation, a heading, the next account's title, or a footer."""
        heading, date_cell = fold(" ".join(cells)), self._cell(cells, "date")
        if heading in CELLS["pending"] | CELLS["posted"]:
            self.section_status = status_of(heading)
        elif _CARD_NUMBER.fullmatch("".join(cells).strip()):
            return  # It heads one card's rows.
        elif text and is_blank(date_cell) and not self.footer_line:
            self.continuation = clean_text(f"{self.continuation or ''} {text}", line)
        elif _DAMAGED_DATE.match(date_cell) or not self.statements.read_title(cells):
            pieces = [piece for cell in cells for piece in re.split(r"[;|\t]|,(?!\d\d?\b)", cell)]
            if _DAMAGED_DATE.match(date_cell) or (looks_like_row(pieces) and any(map(_has_cents, pieces))):
                raise ReadError("the line looks like a row that is damaged or cut off", REMEDY, line)
            is_shaped_like_a_row = date_cell.strip() and any(self._cell(cells, role).strip() for role in MONEY_ROLES)
            if is_shaped_like_a_row and not self.table.sample:
                raise ReadError("the table has lines under its header, and none is a transaction", REMEDY, line)
            self.footer_line = self.footer_line or line


def _has_cents(cell: str) -> bool:
    amount = any_amount(cell)
    return bool(amount and (amount.value < 0 or amount.value.as_tuple().exponent))
