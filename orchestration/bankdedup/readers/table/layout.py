"""Decide how a table is to be read, from as little of it as leaves no doubt."""

import re
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import itemgetter

from msgspec.structs import replace

from bankdedup.readers.printed.amounts import MARKS, DecimalMark, currency_in_header, currency_of, possible_marks
from bankdedup.readers.printed.dates import ORDERS, DateOrder, is_date, parse_date
from bankdedup.readers.printed.periods import order_of_currency
from bankdedup.readers.table.cells import Located, Number, Record, amount_in, any_amount, choose_mark, without_time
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
from bankdedup.readers.table.order import choose_order, custom_of_headers, prefer_booking_date
from bankdedup.readers.table.profile import Profile
from bankdedup.readers.table.signs import choose_signs
from bankdedup.readers.table.titles import Titles
from bankdedup.records import Hints

_MAX_SAMPLE = 5000
_SHAPE = str.maketrans("123456789", "111111111")
_FIGURE_ROLES = (*MONEY_ROLES, "fee", "balance")
_ENDS_IN_YEAR = re.compile(r"\s*\d\d?\W+\d\d?\W+\d{4}")
_STARTS_WITH_YEAR_OR_HAS_MONTH = re.compile(r"\s*\d{4}|[^:]*[^\W\d]{3}")
_NO_CENTS = ("JPY", "KRW", "CLP", "ISK", "VND", "PYG", "IDR", "COP", "HUF", "UGX", "XAF", "XOF")


@dataclass
class Layout:
    table: Table
    titles: Titles
    order: DateOrder | None
    mark: DecimalMark
    signs: Signs
    currency: str | None  # Of figures that name none.
    set_aside: list[str]  # The profile's settings that the table contradicts.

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
        if spending := self.signs.spending(table):
            notes.append(f"spending {spending}")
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
    hints = replace(hints, account_type=titles.account_type or hints.account_type)
    _assign_columns(table, titles, profile, hints)
    widen_sample(table)
    currency = _header_currency(table, profile) or _printed_currency(table, hints)
    named = currency or titles.currency or _column_currency(table)
    mark = _choose_mark(table, profile, named or hints.currency)
    order = _choose_order(table, titles, profile, replace(hints, currency=named or hints.currency), mark, bool(named))
    if "date" not in profile.columns:
        prefer_booking_date(table, order)
    signs = choose_signs(table, mark, profile, hints, titles.account_type)
    decided = {"date_order": order, "decimal_mark": mark, "spending": signs.spending(table)}
    set_aside = [key for key, value in decided.items() if value and getattr(profile, key) not in (None, value)]
    return Layout(table, titles, order, mark, signs, currency, set_aside)


def _header_currency(table: Table, profile: Profile) -> str | None:
    currencies = {currency_in_header(table.header_of(role)) for role in MONEY_ROLES} - {None}
    if len(currencies) == 1 and "currency" not in profile.columns:
        table.columns.pop("currency", None)  # Beside "Amount (EUR)", it names the currency before conversion.
    return currencies.pop() if len(currencies) == 1 else None


def _column_currency(table: Table) -> str | None:
    codes = {currency_of(cell) for cell in {cell for _, cell in located(table, "currency")}}
    return codes.pop() if len(codes) == 1 else None


def _choose_mark(table: Table, profile: Profile, currency: str | None) -> DecimalMark:
    def marks(*roles: str) -> tuple[DecimalMark, ...]:
        return possible_marks({cell for _, cell in located(table, *roles) if not isinstance(cell, Number)})

    if len(possible := marks(*_FIGURE_ROLES)) == 1:
        return possible[0]
    if "balance" not in profile.columns and not possible and marks(*MONEY_ROLES) and marks("balance"):
        table.columns.pop("balance", None)  # In another spelling, it is a figure about the account and not the row.
    if profile.decimal_mark and len(marks(*_FIGURE_ROLES)) != 1:
        return profile.decimal_mark
    has_no_cents = currency in _NO_CENTS or bool(re.search("[\u3040-\u9fff\uac00-\ud7a3]", "".join(table.header)))
    figures = located(table, *_FIGURE_ROLES)
    return choose_mark(figures, lambda mark: max(Evidence(table, mark).links(Signs())), has_no_cents)


def _printed_currency(table: Table, hints: Hints) -> str | None:
    """Return the currency printed on the figures. On only some, as in "USD -11.00", it must be the account's own."""
    codes = {each.currency for _, cell in located(table, *MONEY_ROLES) if (each := any_amount(cell)) and each.value}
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


def _choose_order(
    table: Table, titles: Titles, profile: Profile, hints: Hints, mark: DecimalMark, names_currency: bool
) -> DateOrder | None:
    booked = located(table, "date")
    texts = filter(is_date, (without_time(text) for _, text in booked))
    if profile.date_order and all(parse_date(text, profile.date_order) for text in texts):
        return profile.date_order
    others = [text for _, text in located(table, *DATE_ROLES[1:])] + [titles.start, titles.end]
    if period := titles.period(None):
        hints = replace(hints, period_start=period[0], period_end=period[1])
    # Countries that write a decimal comma write the day first.
    has_comma = mark == "," and any("," in cell for _, cell in located(table, *_FIGURE_ROLES))
    by_words = custom_of_headers(table.header)
    customs = {by_words, "dmy" if has_comma else None, order_of_currency(hints.currency)} - {None}
    custom = "dmy" if has_comma or by_words == "dmy" else next((each for each in ORDERS if customs == {each}), None)
    return choose_order(booked, hints, custom, others, is_printed=has_comma or bool(by_words) or names_currency)


def widen_sample(table: Table) -> None:
    """Add later rows to the sample for as long as it leaves the dates, the decimal mark, the signs or the fees open.

    Each has a new day or a new shape of figure, and comes with the row before it, which its balance links to.
    """
    if len(table.sample) < SAMPLE_ROWS or not (doubts := _doubts(table, table.sample)):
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
            doubts &= _doubts(table, [before, row])
        if not doubts or len(table.sample) >= _MAX_SAMPLE:
            return


def _doubts(table: Table, rows: list[Record]) -> set[str]:
    def cells_of(*roles: str) -> list[str]:
        return [cells[table.columns[role]] for role in roles if role in table.columns for _, cells in rows]

    has_minus = any(amount and amount.value < 0 for amount in map(any_amount, cells_of("amount")))
    is_settled = {
        "dates": any(map(_shows_order, cells_of("date"))),
        "mark": any(map(_shows_mark, cells_of(*_FIGURE_ROLES))),
        "signs": has_minus or any(map(any_amount, cells_of("debit"))) or len(set(cells_of("flag"))) > 1,
        "fee": "fee" not in table.columns or any(fee and fee.value for fee in map(any_amount, cells_of("fee"))),
    }
    return {doubt for doubt, answer in is_settled.items() if not answer}


def _shows_order(cell: str) -> bool:
    day = parse_date(cell)
    return bool(day and (_STARTS_WITH_YEAR_OR_HAS_MONTH.match(cell) or (day.day > 12 and _ENDS_IN_YEAR.match(cell))))


def _shows_mark(cell: str) -> bool:
    return isinstance(cell, Number) or sum(amount_in(cell, mark) is None for mark in MARKS) == 1
