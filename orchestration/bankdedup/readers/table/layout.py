"""Decide how a table is to be read, from as little of it as leaves no doubt."""

import re
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import itemgetter

from msgspec.structs import replace

from bankdedup.readers.printed.amounts import MARKS, DecimalMark, currency_in_header
from bankdedup.readers.printed.dates import DateOrder, parse_date
from bankdedup.readers.printed.words import fold
from bankdedup.readers.table.cells import Located, Number, Record, amount_in, any_amount, choose_mark, choose_order
from bankdedup.readers.table.columns import (
    DATE_ROLES,
    MONEY_ROLES,
    SAMPLE_ROWS,
    Table,
    apply_profile,
    assign_by_header,
    looks_like_row,
    text_columns,
)
from bankdedup.readers.table.evidence import Evidence, Signs
from bankdedup.readers.table.flags import find_flag, find_status
from bankdedup.readers.table.headerless import assign_by_content
from bankdedup.readers.table.profile import Profile
from bankdedup.readers.table.signs import choose_signs
from bankdedup.readers.table.titles import Titles
from bankdedup.records import Hints

_MAX_SAMPLE = 5000
_SHAPE = str.maketrans("123456789", "111111111")
_FIGURE_ROLES = (*MONEY_ROLES, "fee", "balance")
_ENDS_IN_YEAR = re.compile(r"\s*\d\d?\W+\d\d?\W+\d{4}")
_STARTS_WITH_YEAR_OR_HAS_MONTH = re.compile(r"\s*\d{4}|[^:]*[^\W\d]{3}")
# The word for a date in languages whose countries all write the day before the month.
_DAY_FIRST_HEADER = re.compile("datum|dato|buchung|data(?!e)|fecha|paiva|operation$|comptab|дата|tarih")


@dataclass
class Layout:
    table: Table
    titles: Titles
    order: DateOrder | None
    mark: DecimalMark
    signs: Signs
    currency: str | None  # Of figures that name none.

    def describe(self) -> str:
        """Say in one line how the table is understood."""
        table = self.table
        named = {role: [index] for role, index in table.columns.items()} | {"description": table.description}
        parts = [
            f"{role} = {' + '.join(_column_name(table, index) for index in indexes)}"
            for role, indexes in sorted(named.items(), key=itemgetter(1))
            if indexes and (role != "flag" or self.signs.flags)
        ]
        notes = [f"dates {self.order}"] if self.order else []
        notes.append(f"decimal {'point' if self.mark == '.' else 'comma'}")
        if "amount" in table.columns and not self.signs.flags:
            notes.append(f"spending {'positive' if self.signs.amount == 'debit' else 'negative'}")
        if "fee" in table.columns:
            notes.append(f"fee: {self.signs.fee}")
        if self.signs.balance:
            notes.append("balances are owed")
        return "; ".join([", ".join(parts), *notes])


def _column_name(table: Table, index: int) -> str:
    name = table.name(index)
    return f"column {name}" if isinstance(name, int) else repr(" ".join(name.split())[:40])


def decide_layout(table: Table, profile: Profile, hints: Hints) -> Layout:
    titles = Titles()
    for _, cells in table.titles:
        titles.read(cells)
    hints = replace(hints, account_type=hints.account_type or titles.account_type)
    _assign_columns(table, titles, profile, hints)
    widen_sample(table, profile)
    mark = profile.decimal_mark or choose_mark(
        located(table, *_FIGURE_ROLES), lambda mark: max(Evidence(table, mark).links(Signs()))
    )
    order = profile.date_order or _choose_order(table, titles, mark, hints)
    currencies = {currency_in_header(table.header_of(role)) for role in MONEY_ROLES} - {None}
    currency = currencies.pop() if len(currencies) == 1 else None
    if currency and "currency" not in profile.columns:
        table.columns.pop("currency", None)  # Beside "Amount (EUR)", it names the currency before conversion.
    signs = choose_signs(table, mark, profile, hints)
    return Layout(table, titles, order, mark, signs, currency or _printed_currency(table, hints))


def _printed_currency(table: Table, hints: Hints) -> str | None:
    """Return the currency printed on the figures. On only some, as in "USD -11.00", it must be the account's own."""
    codes = {
        amount.currency for _, cell in located(table, *MONEY_ROLES) if (amount := any_amount(cell)) and amount.value
    }
    if len(codes) == 1:
        return codes.pop()
    return hints.currency if hints.currency in codes else None


def _assign_columns(table: Table, titles: Titles, profile: Profile, hints: Hints) -> None:
    apply_profile(table, profile)
    if table.header:
        assign_by_header(table, profile)
    else:
        assign_by_content(table, hints)
    find_flag(table, profile)
    find_status(table, profile)
    if not table.header and "description" not in profile.columns:
        table.description = text_columns(table)
    columns = table.columns
    if titles.account_number and "account" in columns and "account" not in profile.columns:
        own = re.sub(r"\D", "", titles.account_number)[-4:]
        if not any(own in re.sub(r"\D", "", cell) for cell in table.values(columns["account"])):
            del columns["account"]  # The title names the account, so the column is the other party's.
    if "date" not in columns:
        if (stand_in := columns.get("purchase_date", columns.get("value_date"))) is None:
            raise table.ask_for_columns("no column of dates is recognised", date=range(table.width))
        columns["date"] = stand_in
    if not any(role in columns for role in MONEY_ROLES):
        raise table.ask_for_columns("no column of amounts is recognised", amount=range(table.width))


def located(table: Table, *roles: str) -> Located:
    indexes = dict.fromkeys(table.columns[role] for role in roles if role in table.columns)
    return [(line, cells[index]) for index in indexes for line, cells in table.sample]


def _choose_order(table: Table, titles: Titles, mark: DecimalMark, hints: Hints) -> DateOrder | None:
    others = [text for _, text in located(table, *DATE_ROLES[1:])] + [titles.start, titles.end]
    if not hints.period_start and (period := titles.period(None)):
        hints = replace(hints, period_start=period[0], period_end=period[1])
    # Countries that write a decimal comma write the day first. So do most others, but some of their banks do not.
    has_point = mark == "." and any("." in cell for _, cell in located(table, *MONEY_ROLES) if type(cell) is str)
    is_day_first = mark == "," or (not has_point and bool(_DAY_FIRST_HEADER.search(fold(table.header_of("date")))))
    return choose_order(located(table, "date"), hints, is_day_first, others)


def widen_sample(table: Table, profile: Profile) -> None:
    """Add later rows to the sample for as long as it leaves the dates, the decimal mark, the signs or the fees open.

    Each has a new day or a new shape of figure, and comes with the row before it, which its balance links to.
    """
    doubts = _doubts(table, table.sample, profile)
    if not doubts or len(table.sample) < SAMPLE_ROWS:
        return
    figures = [table.columns[role] for role in (*MONEY_ROLES, "fee", "flag") if role in table.columns]
    last_sampled, seen = table.sample[-1][0], set[str]()
    later = ((line, cells + [""] * (table.width - len(cells))) for line, cells in table.records if line > last_sampled)
    for before, row in pairwise(chain([table.sample[-1]], later)):
        shape = "|".join([row[1][index] for index in figures]).translate(_SHAPE)
        traits = {shape, row[1][table.columns["date"]][:10]} if "dates" in doubts else {shape}
        if not traits <= seen and looks_like_row(row[1]):
            seen |= traits
            table.sample += [row] if before == table.sample[-1] or not looks_like_row(before[1]) else [before, row]
            doubts &= _doubts(table, [before, row], profile)
        if not doubts or len(table.sample) >= _MAX_SAMPLE:
            return


def _doubts(table: Table, rows: list[Record], profile: Profile) -> set[str]:
    def cells_of(*roles: str) -> list[str]:
        return [cells[table.columns[role]] for role in roles if role in table.columns for _, cells in rows]

    def has_minus(role: str) -> bool:
        return any(amount and amount.value < 0 for amount in map(any_amount, cells_of(role)))

    is_settled = {
        "dates": profile.date_order or any(map(_shows_order, cells_of("date"))),
        "mark": profile.decimal_mark or any(map(_shows_mark, cells_of(*_FIGURE_ROLES))),
        "signs": has_minus("amount") or any(map(any_amount, cells_of("debit"))) or len(set(cells_of("flag"))) > 1,
        "fee": "fee" not in table.columns or any(fee and fee.value for fee in map(any_amount, cells_of("fee"))),
    }
    return {doubt for doubt, answer in is_settled.items() if not answer}


def _shows_order(cell: str) -> bool:
    day = parse_date(cell)
    return bool(day and (_STARTS_WITH_YEAR_OR_HAS_MONTH.match(cell) or (day.day > 12 and _ENDS_IN_YEAR.match(cell))))


def _shows_mark(cell: str) -> bool:
    return isinstance(cell, Number) or sum(amount_in(cell, mark) is None for mark in MARKS) == 1
