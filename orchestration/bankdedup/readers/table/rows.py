"""Stream a table's rows. Ordinary ones are read here, quickly, and every other line goes to the LineReader."""

import re
from collections.abc import Iterator

from bankdedup.errors import ReadError
from bankdedup.readers.printed.amounts import figure_reader
from bankdedup.readers.printed.words import CELLS, LABEL_STARTS, TOTALS, fold, status_of
from bankdedup.readers.references import clean_reference
from bankdedup.readers.table.cells import amount_in, is_rounded_id, shown
from bankdedup.readers.table.columns import MONEY_ROLES
from bankdedup.readers.table.layout import Layout
from bankdedup.readers.table.lines import REMEDY, LineReader
from bankdedup.readers.table.profile import Profile
from bankdedup.readers.text import EXPORT_AGAIN, clean_text
from bankdedup.records import Hints, Reading, Row

_UNUSUAL_STARTS = LABEL_STARTS | {"pend"}


class RowReader:
    def __init__(self, layout: Layout, profile: Profile, hints: Hints) -> None:
        self.layout, self.table, self.columns = layout, layout.table, layout.table.columns
        self.lines = LineReader(layout, profile, hints)
        self.is_pending_a_column = fold(self.table.header_of("status")).endswith("pending")
        self.effect_at = next((at for at, each in enumerate(self.table.header) if fold(each) == "balanceimpact"), None)
        self.short_lines: list[int] = []  # The first two rows that have too few cells.

    def read(self) -> Reading:
        """Each row is held back until the next, since the lines between may continue its description."""
        lines = self.lines
        lines.check_titles()
        last, has_continuations = None, False
        for row in self._rows():
            if lines.continuation:
                self._continue(last)
                has_continuations = True
            if last:
                yield last
            last = row
        if last:
            if has_continuations:  # Otherwise the text after the last row is a footer.
                self._continue(last)
            self._check_last(last)
            yield last
        yield from lines.statements.claims()

    def _continue(self, row: Row | None) -> None:
        if row:
            row.description = clean_text(f"{row.description or ''} {self.lines.continuation or ''}", row.line)
        self.lines.continuation = None

    def _check_last(self, row: Row) -> None:
        if len(self.table.sample) < 2:
            return
        if self.short_lines == [row.line]:
            cause = "the last row has fewer cells than the others, so the file may be cut off"
            raise ReadError(cause, EXPORT_AGAIN, row.line)
        if fold(row.description or "") in TOTALS and row.balance is None:
            remedy = "Delete the line if it is a total, or else add a word to its description."
            raise ReadError("it is ambiguous whether the last line is a total or a transaction", remedy, row.line)

    def _rows(self) -> Iterator[Row]:
        """The loop that every line passes through. It is written out, with locals, for speed."""
        table, signs, lines = self.table, self.layout.signs, self.lines
        dates, figure = lines.dates, figure_reader(self.layout.mark, self.layout.currency)
        width, first_line, texts = table.width, table.first_line + bool(table.header), table.description
        date_at, text_at = self.columns["date"], texts[0] if len(texts) == 1 else None
        balance_at, amount_at, debit_at, credit_at = map(self.columns.get, ("balance", *MONEY_ROLES))
        flag_at = self.columns["flag"] if signs.flags else None
        fee_at = self.columns["fee"] if signs.fee != "ignore" else None
        has_extras = not {"purchase_date", "value_date", "status", "id"}.isdisjoint(self.columns)
        has_sections = not {"account", "currency"}.isdisjoint(self.columns)
        has_ignored_lines = bool(lines.profile.ignore_lines)
        flags = {each: way for flag, way in signs.flags.items() for each in (flag, flag.upper(), flag.title())}
        usual = None  # The statement of the ordinary rows, while nothing can have changed it.
        last_day = None
        for line, cells in table.records:
            if line < first_line or (len(cells) != width and not self._fit_to_width(line, cells)):
                continue
            day = dates[cells[date_at]]
            text = clean_text(" ".join([cells[index] for index in texts]) if text_at is None else cells[text_at], line)
            if amount_at is not None:
                amount = None if signs.amount and "+" in cells[amount_at] else figure(cells[amount_at])
                direction = signs.amount
            elif debit_at is None or credit_at is None:
                amount = None
            elif not cells[credit_at] or (cells[debit_at] and figure(cells[credit_at]) == 0):
                amount, direction = figure(cells[debit_at]), signs.debit
            else:
                amount = None if cells[debit_at] and figure(cells[debit_at]) != 0 else figure(cells[credit_at])
                direction = signs.credit
            if flag_at is not None and not (direction := flags.get(cells[flag_at])):
                amount = None
            if fee_at is not None and cells[fee_at] and figure(cells[fee_at]) != 0:
                amount = None
            is_ordinary = day and amount is not None and text and text[:4].lower() not in _UNUSUAL_STARTS
            if is_ordinary and not has_ignored_lines and not lines.footer_line:
                if has_sections or not usual:
                    usual = lines.statements.of(line, cells, None)
                statement = usual
                row = Row(usual.section, line, amount, day, text, None, lines.section_status, direction, usual.currency)
            else:
                usual, lines.last_day = None, last_day
                if not (unusual := lines.read(line, cells, day, text)):
                    continue
                row, statement = unusual, lines.statements.of(line, cells, unusual.currency)
                row.section, row.currency = statement.section, statement.currency
            if balance_at is not None and (cell := cells[balance_at]):
                row.balance, row.balance_direction = figure(cell), signs.balance
                if row.balance is None:
                    self._read_printed_balance(row, cell)
            if has_extras:
                self._read_extras(row, cells)
            if day and not statement.first_day <= day <= statement.last_day:
                statement.first_day, statement.last_day = min(day, statement.first_day), max(day, statement.last_day)
            last_day = day or last_day
            yield row

    def _fit_to_width(self, line: int, cells: list[str]) -> bool:
        """Pad a short line, and refuse a row whose cells may have shifted. Return False for a blank line."""
        if not any(map(str.strip, cells)):
            return False
        width, date_at = self.table.width, self.columns["date"]
        is_dated = date_at < len(cells) and self.lines.dates[cells[date_at]]
        if len(cells) > width and is_dated and not self.lines.is_ignored(cells):
            cause = f"the row has {len(cells)} cells, and the table has {width} columns"
            raise ReadError(cause, "Put quotes around any cell that holds the separator.", line)
        if len(cells) < width and is_dated and len(self.short_lines) < 2:
            self.short_lines.append(line)
        cells += [""] * (width - len(cells))
        return True

    def _read_printed_balance(self, row: Row, cell: str) -> None:
        if balance := amount_in(cell, self.layout.mark):
            row.balance = abs(balance.value) if balance.direction else balance.value
            row.balance_direction = balance.direction or self.layout.signs.balance
        elif re.search(r"\d", cell):
            raise ReadError(f"the balance {shown(cell)} is not a figure", REMEDY, row.line)
        else:
            row.balance_direction, row.status = None, status_of(cell) or row.status

    def _read_extras(self, row: Row, cells: list[str]) -> None:
        columns, dates = self.columns, self.lines.dates
        if "purchase_date" in columns:
            row.purchase_date = dates[cells[columns["purchase_date"]]] or row.purchase_date
        if "value_date" in columns:
            row.value_date = dates[cells[columns["value_date"]]]
        if "status" in columns:
            cell = cells[columns["status"]]
            is_ticked = self.is_pending_a_column and fold(cell) in CELLS["yes"]
            row.status = "pending" if is_ticked else status_of(cell) or row.status
        if self.effect_at is not None and fold(cells[self.effect_at]) == "memo":
            row.status = row.status or "removed"
        if "id" in columns and not is_rounded_id(cell := cells[columns["id"]]):
            row.external_id = clean_reference(cell, row.line)
