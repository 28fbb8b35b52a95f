"""Frollo's CSV export: all of a person's accounts in one table, with columns read by name."""

from datetime import date
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.readers.printed.amounts import DecimalMark, currency_of, figure_reader
from bankdedup.readers.printed.dates import is_date
from bankdedup.readers.printed.words import fold, is_total
from bankdedup.readers.references import clean_reference
from bankdedup.readers.table import read_table
from bankdedup.readers.table.cells import Dates, amount_in, choose_mark, is_rounded_id, shown
from bankdedup.readers.table.columns import Table
from bankdedup.readers.table.layout import located, widen_sample
from bankdedup.readers.table.order import choose_order
from bankdedup.readers.table.profile import load_profile
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import check_section
from bankdedup.records import Claim, Direction, Hints, Reading, Row

_ACCOUNT_COLUMNS = ("provider_name", "account_number", "account_name")
_COLUMNS = (
    *("transaction_id", "description", "amount", "currency", "transaction_date", "posted_date", "credit_debit"),
    *_ACCOUNT_COLUMNS,
)
_DIRECTIONS: dict[str, Direction | None] = {"credit": "credit", "debit": "debit", "": None}
_REMEDY = "Export the file from Frollo again, with all its columns."


def read(file: BinaryIO, hints: Hints) -> Reading:
    profile = load_profile(hints.profile)
    table = read_table(file, profile)
    at = _find_columns(table)
    table.columns = {"date": at["transaction_date"], "value_date": at["posted_date"], "amount": at["amount"]}
    widen_sample(table)
    dates = Dates(profile.date_order or choose_order(located(table, "date", "value_date"), hints, "dmy"))
    yield from _read_rows(table, at, dates, profile.decimal_mark or choose_mark(located(table, "amount")))


def _find_columns(table: Table) -> dict[str, int]:
    headers = [fold(header) for header in table.header]
    if missing := [name for name in _COLUMNS if fold(name) not in headers]:
        raise ReadError(f"the Frollo export has no column {', '.join(missing)}", _REMEDY, table.first_line)
    return {name: headers.index(fold(name)) for name in _COLUMNS}


def _read_rows(table: Table, at: dict[str, int], dates: Dates, mark: DecimalMark) -> Reading:
    figure = figure_reader(mark)
    sections: dict[tuple[str | None, ...], int] = {}
    currencies: dict[str, str | None] = {}
    for line, cells in table.records:
        if line <= table.first_line or cells == table.header or not any(map(str.strip, cells)):
            continue
        if not cells[0].isdigit() and is_total(cells[0]) and not any(map(is_date, cells)):
            continue
        if not len(table.header) <= len(cells) <= table.width:
            raise ReadError(f"the row has {len(cells)} cells, and the header has {len(table.header)}", _REMEDY, line)
        account = tuple([clean_text(cells[at[name]], line) for name in _ACCOUNT_COLUMNS])
        if account not in sections:
            section = sections[account] = check_section(len(sections), line)
            bank, number, name = account
            yield Claim(
                section=section, institution=bank, account_number=number, account_name=name, has_unique_ids=True
            )
        if (amount := figure(cell := cells[at["amount"]])) is None:
            if not (printed := amount_in(cell, mark)):
                raise ReadError(f"the amount {shown(cell)} is not a figure", _REMEDY, line)
            amount = printed.value
        if (flag := cells[at["credit_debit"]].strip().lower()) not in _DIRECTIONS:
            raise ReadError(f"credit_debit is {shown(flag)}, not credit or debit", _REMEDY, line)
        if (currency := cells[at["currency"]]) not in currencies:
            currencies[currency] = currency_of(currency)
            if currency.strip() and not currencies[currency]:
                raise ReadError(f"{shown(currency)} is not a known currency", _REMEDY, line)
        posted, made = _date(dates, cells[at["posted_date"]], line), _date(dates, cells[at["transaction_date"]], line)
        if not posted and not made:
            raise ReadError("the row has no date", _REMEDY, line)
        if is_rounded_id(cells[at["transaction_id"]]):
            raise ReadError("a spreadsheet has rounded the transaction_id", _REMEDY, line)
        yield Row(
            sections[account],
            line,
            amount,
            posted,
            clean_text(cells[at["description"]], line),
            external_id=clean_reference(cells[at["transaction_id"]].removesuffix(".0"), line),
            direction=_DIRECTIONS[flag],
            currency=currencies[currency],
            purchase_date=made,
        )


def _date(dates: Dates, cell: str, line: int) -> date | None:
    day = dates[cell]
    if day is None and cell.strip():
        raise ReadError(f"{shown(cell)} is not a date, or is not written like the others", _REMEDY, line)
    return day
