"""Collect what a table claims: one claim for each account and currency that has rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_CLAIMS
from bankdedup.readers.amounts import Amount
from bankdedup.readers.table.layout import Layout
from bankdedup.readers.table.titles import Titles, account_number_in
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim


@dataclass
class Statement:
    """One account's rows in one currency."""

    section: int
    titles: Titles
    account: str | None
    currency: str | None
    first_day: date = date.max
    last_day: date = date.min
    balances: list[tuple[str, Amount]] = field(
        default_factory=list
    )  # From dated lines among its rows, with their kinds.


class Statements:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.titles = layout.titles  # Those of the account now being read.
        self.all: dict[tuple[str | None, str | None, str | None], Statement] = {}

    def get(self, account: str, currency: str | None, line: int) -> Statement:
        name = clean_text(account, line)
        currency = currency or self.layout.currency or self.titles.currency
        key = (self.titles.account_number, name, currency)
        if key not in self.all:
            if len(self.all) >= MAX_CLAIMS:
                raise ReadError(f"the table has over {MAX_CLAIMS:,} accounts", "Split the file.", line)
            self.all[key] = Statement(len(self.all), self.titles, name, currency)
        return self.all[key]

    def claims(self) -> Iterator[Claim]:
        if not self.all:  # An empty statement still says that nothing happened.
            self.get("", None, 0)
        sharing: dict[int, int] = {}
        for statement in self.all.values():
            sharing[id(statement.titles)] = sharing.get(id(statement.titles), 0) + 1
        for statement in self.all.values():
            yield self._claim(statement, has_own_titles=sharing[id(statement.titles)] == 1)

    def _claim(self, statement: Statement, has_own_titles: bool) -> Claim:
        titles, layout = statement.titles, self.layout
        number = account_number_in(statement.account) if statement.account else titles.account_number
        claim = Claim(
            section=statement.section,
            account_number=clean_text(number),
            account_name=None if number else statement.account,
            account_type=titles.account_type,
            currency=statement.currency,
            layout=layout.describe(),
        )
        # A period that leaves out some of the rows was misread, or is not theirs.
        period = titles.period(layout.order)
        if period and period[0] <= statement.first_day and statement.last_day <= period[1]:
            claim.period_start, claim.period_end = period
        stated = statement.balances + (titles.balances(layout.mark) if has_own_titles else [])
        opening, closing, current = (self._only(stated, kind) for kind in ("opening", "closing", "balance"))
        if opening and closing:
            claim.opening_balance, claim.opening_direction = opening.value, opening.direction
            claim.closing_balance, claim.closing_direction = closing.value, closing.direction
        elif latest := closing or current:
            claim.current_balance = -latest.value if latest.direction == "debit" else latest.value
            claim.current_balance_date = claim.period_end if closing else None
        return claim

    def _only(self, stated: list[tuple[str, Amount]], kind: str) -> Amount | None:
        """Return the balance of a kind. Several that differ belong to days or pages, and bracket nothing."""
        found = {(each.value, each.direction or self.layout.signs.balance) for name, each in stated if name == kind}
        return Amount(*found.pop()) if len(found) == 1 else None
