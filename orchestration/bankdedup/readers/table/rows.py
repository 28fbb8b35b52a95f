"""Stream a table's rows. Each line is a row, a header, a title, a total, a balance, a continuation or blank."""

import re
from collections.abc import Iterator
from datetime import date

from bankdedup.errors import ReadError
from bankdedup.readers.amounts import Amount
from bankdedup.readers.references import clean_reference
from bankdedup.readers.table.cells import Dates, amount_in, any_amount, is_blank, plain_figure_reader, shown
from bankdedup.readers.table.columns import MONEY_ROLES, header_score, looks_like_row
from bankdedup.readers.table.layout import Layout
from bankdedup.readers.table.profile import Profile
from bankdedup.readers.table.statements import Statement, Statements
from bankdedup.readers.table.titles import Titles
from bankdedup.readers.table.words import CELLS, LABEL_STARTS, currency_of, fold, is_total, label_of, status_of
from bankdedup.readers.text import clean_text
from bankdedup.records import Direction, Hints, Reading, Row

_REMEDY = "Correct the line or export the file again. If it is not a transaction, list it in a profile's ignore_lines."
_DAMAGED_DATE = re.compile(r"\s*\d+(?:[-/.]\d*[-/.]|[-/]\d*$|\s*$)")


class RowReader:
    def __init__(self, layout: Layout, profile: Profile, hints: Hints) -> None:
        self.layout, self.profile = layout, profile
        self.table, self.columns = layout.table, layout.table.columns
        self.dates = Dates(layout.order)
        self.figure = plain_figure_reader(layout.mark)
        self.statements = Statements(layout)
        self.by_cells: dict[tuple[str, str, str | None], Statement] = {}
        self.directions: dict[str, Direction | None] = {}  # By the flag's cell.
        self.last_row: Row | None = None  # Held back, since the next line may continue its description.
        self.footer_line = 0  # A line of unknown words, which is a footer only if no row follows.
        self.section_status: str | None = None  # From a heading such as "Pending transactions".
        self.short_lines: list[int] = []
        sampled = [day for _, cells in self.table.sample if (day := self.dates[cells[self.columns["date"]]])]
        self.today = hints.as_of.date() if hints.as_of else hints.period_end or max(sampled, default=None)

    def read(self) -> Reading:
        self._check_titles()
        yield from self._rows()
        if self.last_row:
            if self.short_lines == [self.last_row.line] and len(self.table.sample) > 1:
                cause = "the last row has fewer cells than the others, so the file may be cut off"
                raise ReadError(cause, "Export the file again.", self.last_row.line)
            yield self.last_row
        yield from self.statements.claims()

    def _rows(self) -> Iterator[Row]:
        """The loop that every line passes through. It reads ordinary rows itself, with locals, for speed."""
        table, signs, dates, figure = self.table, self.layout.signs, self.dates, self.figure
        width, first_line = table.width, table.first_line + bool(table.header)
        at = self.columns.get
        date_at, balance_at, amount_at, debit_at, credit_at = self.columns["date"], *map(at, ("balance", *MONEY_ROLES))
        flag_at = self.columns["flag"] if signs.flags else None
        fee_at = at("fee") if signs.fee != "ignore" else None
        texts = table.description
        text_at = texts[0] if len(texts) == 1 else None
        has_extras = not {"purchase_date", "value_date", "status", "id"}.isdisjoint(self.columns)
        has_sections = not {"account", "currency"}.isdisjoint(self.columns)
        statement = None
        for line, cells in table.records:
            if line < first_line or (len(cells) != width and not self._fit_to_width(line, cells)):
                continue
            day = dates[cells[date_at]]
            text = clean_text(" ".join([cells[index] for index in texts]) if text_at is None else cells[text_at], line)
            if amount_at is not None:
                amount = None if (cell := cells[amount_at])[:1] == "+" and signs.amount else figure(cell)
                direction = signs.amount
            elif debit_at is None or credit_at is None:
                amount = None
            elif not cells[credit_at]:
                amount, direction = figure(cells[debit_at]), signs.debit
            else:
                amount, direction = None if cells[debit_at] else figure(cells[credit_at]), signs.credit
            if flag_at is not None and not (direction := self.directions.get(cells[flag_at])):
                amount = None
            if fee_at is not None and cells[fee_at] and figure(cells[fee_at]) != 0:
                amount = None
            is_labelled = text and text[:4].lower() in LABEL_STARTS and label_of(text)
            if day is None or amount is None or is_labelled or self.profile.ignore_lines or self.footer_line:
                statement = None
                if not (row := self._read_any_line(line, cells, day, text)):
                    continue
                current = self._statement(line, cells, row.currency)
                row.section = current.section
            else:
                if has_sections or not statement:
                    statement = self._statement(line, cells, None)
                current = statement
                row = Row(current.section, line, amount, day, text, None, self.section_status, direction)
            if balance_at is not None and (cell := cells[balance_at]):
                row.balance, row.balance_direction = figure(cell), signs.balance
                if row.balance is None:
                    self._read_printed_balance(row, cell)
            if has_extras:
                self._read_extras(row, cells)
            if day and day > current.last_day:
                current.last_day = day
            if day and day < current.first_day:
                current.first_day = day
            if self.last_row:
                yield self.last_row
            self.last_row = row

    def _fit_to_width(self, line: int, cells: list[str]) -> bool:
        """Pad a short line, and refuse a row whose cells may have shifted. Return False for a blank line."""
        if not any(map(str.strip, cells)):
            return False
        is_dated = self.columns["date"] < len(cells) and self.dates[cells[self.columns["date"]]]
        if len(cells) > self.table.width and is_dated and not self._is_ignored(cells):
            cause = f"the row has {len(cells)} cells, and the table has {self.table.width} columns"
            raise ReadError(cause, "Put quotes around any cell that holds the separator.", line)
        if len(cells) < self.table.width and is_dated and len(self.short_lines) < 2:
            self.short_lines.append(line)
        cells += [""] * (self.table.width - len(cells))
        return True

    def _statement(self, line: int, cells: list[str], printed_currency: str | None) -> Statement:
        account_at, currency_at = self.columns.get("account"), self.columns.get("currency")
        account = "" if account_at is None else cells[account_at]
        currency = "" if currency_at is None else cells[currency_at]
        if statement := self.by_cells.get((account, currency, printed_currency)):
            return statement
        code = currency_of(currency)
        if not code and not is_blank(currency):
            raise ReadError(f"{shown(currency)} is not a known currency", _REMEDY, line)
        statement = self.statements.get(account, code or printed_currency, line)
        self.by_cells[account, currency, printed_currency] = statement
        return statement

    def _read_printed_balance(self, row: Row, cell: str) -> None:
        if balance := amount_in(cell, self.layout.mark):
            row.balance = abs(balance.value) if balance.direction else balance.value
            row.balance_direction = balance.direction or self.layout.signs.balance
        elif re.search(r"\d", cell):
            raise ReadError(f"the balance {shown(cell)} is not a figure", _REMEDY, row.line)
        else:
            row.balance_direction = None

    def _read_extras(self, row: Row, cells: list[str]) -> None:
        columns = self.columns
        if "purchase_date" in columns:
            row.purchase_date = self.dates[cells[columns["purchase_date"]]] or row.purchase_date
        if "value_date" in columns:
            row.value_date = self.dates[cells[columns["value_date"]]]
        if "status" in columns:
            row.status = status_of(cells[columns["status"]]) or row.status
        if "id" in columns:
            row.external_id = clean_reference(cells[columns["id"]], row.line)

    def _cell(self, cells: list[str], role: str) -> str:
        return cells[self.columns[role]] if role in self.columns else ""

    def _is_ignored(self, cells: list[str]) -> bool:
        return any(text.casefold() in cell.casefold() for text in self.profile.ignore_lines for cell in cells)

    def _read_any_line(self, line: int, cells: list[str], day: date | None, text: str | None) -> Row | None:
        """Read a line that is not an ordinary row: return its row, or take what it states, or refuse it."""
        if self._is_ignored(cells) or not any(map(str.strip, cells)):
            return None
        if day is None and not status_of(self._cell(cells, "date")) and self._read_heading(line, cells):
            return None
        try:
            amount = self.layout.signs.directed(cells, self.columns, self.layout.mark)
        except ValueError as error:
            if day is None and not self._has_figure(cells):
                self._read_words(line, cells, text)
                return None
            raise ReadError(str(error), _REMEDY, line) from error
        if day and (kind := label_of(text or "")):
            self._read_balance_line(line, cells, kind, amount)
            return None
        if amount is None:
            if day:
                raise ReadError("the line has a date but no amount", _REMEDY, line)
            self._read_words(line, cells, text)
            return None
        if self.footer_line:
            raise ReadError("the line is among the rows but is not a transaction", _REMEDY, self.footer_line)
        if flag := self._cell(cells, "flag"):
            self.directions[flag] = self.layout.signs.flags.get(fold(flag))
        row = Row(0, line, amount.value, day, text, None, self.section_status, amount.direction, amount.currency)
        return row if day else self._as_pending(row, cells)

    def _as_pending(self, row: Row, cells: list[str]) -> Row | None:
        """Read a figure with no booking date: a row that is not booked yet, or a total with no label."""
        cell = self._cell(cells, "date")
        other_day = self.dates[self._cell(cells, "purchase_date")] or self.dates[self._cell(cells, "value_date")]
        status = status_of(cell) or status_of(self._cell(cells, "status")) or self.section_status
        if status_of(cell) or (is_blank(cell) and (status or other_day)):
            row.status, row.purchase_date = status or "pending", None if other_day else self.today
            if other_day or self.today:
                return row
        if not is_blank(cell) and not status:
            raise ReadError(f"{shown(cell)} is not a date in the file's order ({self.layout.order})", _REMEDY, row.line)
        if not all(is_blank(each) or any_amount(each) for each in cells):
            raise ReadError("the line has an amount but no date", _REMEDY, row.line)
        self.footer_line = row.line
        return None

    def _read_balance_line(self, line: int, cells: list[str], kind: str, amount: Amount | None) -> None:
        figure = amount_in(self._cell(cells, "balance"), self.layout.mark) or amount
        if figure and len((statement := self._statement(line, cells, figure.currency)).balances) < 100:
            statement.balances.append((kind, figure))

    def _read_heading(self, line: int, cells: list[str]) -> bool:
        """Take an undated line that is a repeated header, a total or a balance. Return False for any other."""
        if any(self.dates[self._cell(cells, role)] for role in ("purchase_date", "value_date")):
            return False
        if header_score(cells, self.profile):
            if [fold(cell) for cell in cells if cell.strip()] != [
                fold(cell) for cell in self.table.header if cell.strip()
            ]:
                raise ReadError("a second table with other columns starts here", "Put each in its own file.", line)
            self.footer_line = 0  # It was a title.
            return True
        if _DAMAGED_DATE.match(self._cell(cells, "date")) and self._cell(cells, "date").strip():
            return False
        if any(label_of(cell.partition(":")[0]) for cell in cells):
            return self.statements.titles.read(cells)
        return any(map(is_total, cells)) and any(map(any_amount, cells))

    def _has_figure(self, cells: list[str]) -> bool:
        return any(any_amount(self._cell(cells, role)) for role in MONEY_ROLES)

    def _read_words(self, line: int, cells: list[str], text: str | None) -> None:
        """Take a line with no date and no amount: a continuation, a heading, the next account's title, or a footer."""
        filled = [cell for cell in cells if cell.strip()]
        heading = fold(" ".join(filled))
        pieces = [piece for cell in filled for piece in re.split(r"[;|\t]|,(?!\d\d?\b)", cell)]
        if heading in CELLS["pending"] | CELLS["posted"]:
            self.section_status = status_of(heading)
        elif text and self.last_row and not self.footer_line and is_blank(self._cell(cells, "date")):
            self.last_row.description = clean_text(f"{self.last_row.description or ''} {text}", line)
        elif not self._read_title(cells):
            if _DAMAGED_DATE.match(self._cell(cells, "date")) or looks_like_row(pieces):
                raise ReadError("the line looks like a row that is damaged or cut off", _REMEDY, line)
            self.footer_line = self.footer_line or line

    def _read_title(self, cells: list[str]) -> bool:
        titles = Titles()
        is_known = titles.read(cells)
        current = self.statements.titles.account_number
        if current and titles.account_number and titles.account_number != current:
            self.statements.titles, self.section_status = titles, None
            self.by_cells.clear()
        else:
            self.statements.titles.read(cells)
        return is_known

    def _check_titles(self) -> None:
        """Refuse a row above the table, which would otherwise pass as a title."""
        for line, cells in self.table.titles:
            if fold(" ".join(cells)) in CELLS["pending"]:
                self.section_status = "pending"
            if len(cells) < self.table.width or self._is_ignored(cells) or Titles().read(cells):
                continue
            cell = self._cell(cells, "date")
            is_dated = self.dates[cell] or _DAMAGED_DATE.match(cell) or status_of(cell)
            if (is_dated and self._has_figure(cells)) or (
                not self.table.header and (is_dated or self._has_figure(cells))
            ):
                raise ReadError("the line above the table looks like a row, but cannot be read as one", _REMEDY, line)
