"""Collect what a table claims: one claim for each account and currency that has rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice

from bankdedup.errors import ReadError
from bankdedup.readers.printed.accounts import OWED, type_named
from bankdedup.readers.printed.amounts import Amount, currency_of
from bankdedup.readers.printed.words import CLOSING, OPENING
from bankdedup.readers.table.cells import any_amount, is_blank, shown
from bankdedup.readers.table.layout import Layout
from bankdedup.readers.table.titles import MAX_STATED_BALANCES, Titles, account_number_of
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import check_section
from bankdedup.records import AccountType, Claim

_TEXT_GUARDS = "'=\""  # What exports put around a long number, so that a spreadsheet keeps it as text.


@dataclass
class Statement:
    """One account's rows in one currency."""

    section: int
    titles: Titles
    account: str | None
    currency: str | None
    first_day: date = date.max
    last_day: date = date.min
    balances: list[tuple[str, Amount]] = field(default_factory=list)  # From dated lines among its rows.

    def state_balance(self, kind: str, amount: Amount) -> None:
        if len(self.balances) < MAX_STATED_BALANCES:
            self.balances.append((kind, amount))


class Statements:
    def __init__(self, layout: Layout, hinted_type: AccountType | None) -> None:
        self.layout, self.hinted_type = layout, hinted_type
        self.titles = layout.titles  # Those of the account now being read.
        self.all: dict[tuple[str | None, str | None, str | None], Statement] = {}
        self.by_cells: dict[tuple[str, str, str | None], Statement] = {}
        self.account_at, self.currency_at = map(layout.table.columns.get, ("account", "currency"))

    def of(self, line: int, cells: list[str], printed_currency: str | None) -> Statement:
        """Return the statement that a line belongs to."""
        account = "" if self.account_at is None else cells[self.account_at]
        currency = "" if self.currency_at is None else cells[self.currency_at]
        if not (statement := self.by_cells.get((account, currency, printed_currency))):
            if not (code := currency_of(currency)) and not is_blank(currency) and not any_amount(f"1 {currency}"):
                remedy = "Write its ISO code, or set currency = 0 under [columns] in a profile."
                raise ReadError(f"{shown(currency)} is not a known currency", remedy, line)
            statement = self._get(clean_text(account.strip(_TEXT_GUARDS), line), code or printed_currency, line)
            self.by_cells[account, currency, printed_currency] = statement
        return statement

    def _get(self, account: str | None, currency: str | None, line: int) -> Statement:
        currency = currency or self.layout.currency or self.titles.currency
        key = (self.titles.account_number, account, currency)
        if key not in self.all:
            self.all[key] = Statement(check_section(len(self.all), line), self.titles, account, currency)
        return self.all[key]

    def read_title(self, cells: list[str]) -> bool:
        """Take a title below the header. One that names another account is about the rows that follow it."""
        titles = Titles()
        if not titles.read(cells):
            return False
        if titles.account_number and titles.account_number != self.titles.account_number:
            self.titles = titles
            self.by_cells.clear()
        elif not any(statement.titles is self.titles for statement in islice(reversed(self.all.values()), 1)):
            self.titles.read(cells)
        return True

    def claims(self) -> Iterator[Claim]:
        if not self.all:  # An empty statement still says that nothing happened.
            self._get(None, None, 0)
        sharing = Counter(id(statement.titles) for statement in self.all.values())
        description = self.layout.describe()
        for statement in self.all.values():
            claim = self._claim(statement, has_own_titles=sharing[id(statement.titles)] == 1)
            claim.layout = description
            if self.layout.set_aside:
                claim.note = f"set aside the profile's {', '.join(self.layout.set_aside)}: the file shows otherwise"
            yield claim

    def _claim(self, statement: Statement, has_own_titles: bool) -> Claim:
        titles, layout = statement.titles, self.layout
        number = account_number_of(statement.account) if statement.account else titles.account_number
        claim = Claim(
            section=statement.section,
            account_number=clean_text(number),
            account_name=None if number else statement.account,
            account_type=self._account_type(statement),
            currency=statement.currency,
        )
        # A period that leaves out some of the rows was misread, or is not theirs.
        period = titles.period(layout.order)
        if period and period[0] <= statement.first_day and statement.last_day <= period[1]:
            claim.period_start, claim.period_end = period
        stated = statement.balances + (titles.balances(layout.mark) if has_own_titles else [])
        opening, closing, current = (self._only(stated, *kinds) for kinds in (OPENING, CLOSING, ("balance", "current")))
        if opening and closing:
            claim.opening_balance, claim.opening_direction = opening.value, opening.direction
            claim.closing_balance, claim.closing_direction = closing.value, closing.direction
        elif latest := closing or current:
            claim.current_balance = -latest.value if latest.direction == "debit" else latest.value
            claim.current_balance_date = claim.period_end if closing else None
        return claim

    def _account_type(self, statement: Statement) -> AccountType | None:
        """A title's "savings" is often a product's name, so it is claimed only to stop a hint that says "card"."""
        named = type_named(statement.account or "") or statement.titles.account_type
        return named if named == "credit_card" or self.hinted_type in OWED else None

    def _only(self, stated: list[tuple[str, Amount]], *kinds: str) -> Amount | None:
        """Return the balance of a kind. Several that differ belong to days or pages, and bracket nothing."""
        found = {(each.value, each.direction or self.layout.signs.balance) for name, each in stated if name in kinds}
        return Amount(*found.pop()) if len(found) == 1 else None
