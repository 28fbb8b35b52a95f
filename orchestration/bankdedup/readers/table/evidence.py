"""Sign a line's figure, and test a way of signing against the running balance of a table's sample."""

from dataclasses import dataclass, field
from decimal import Decimal

from bankdedup.readers.printed.amounts import Amount, DecimalMark
from bankdedup.readers.printed.balances import count_links
from bankdedup.readers.printed.words import fold, label_of
from bankdedup.readers.table.cells import amount_in, is_blank, shown
from bankdedup.readers.table.columns import MONEY_ROLES, Table
from bankdedup.readers.table.profile import FeeRule
from bankdedup.records import Direction


@dataclass
class Signs:
    """The direction that a figure gets. 'debit' says that it counts money out, and None that it is signed already."""

    amount: Direction | None = None  # For a figure with no mark or flag of its own.
    debit: Direction | None = "debit"
    credit: Direction | None = "credit"
    balance: Direction | None = None  # 'debit' if balances are amounts owed.
    flags: dict[str, Direction] = field(default_factory=dict)  # Empty unless the flag column gives the direction.
    fee: FeeRule = "ignore"

    def spending(self, table: Table) -> str | None:
        """Say how a lone column of amounts writes money out, in a profile's words."""
        if "amount" not in table.columns or self.flags:
            return None
        return "positive" if self.amount == "debit" else "negative"

    def directed(self, cells: list[str], columns: dict[str, int], mark: DecimalMark) -> Amount | None:
        """Return a line's figure with its direction, or None if it has none. Raise ValueError if it is unreadable."""
        role, amount = "", None
        for each in MONEY_ROLES:
            if each in columns and not is_blank(cell := cells[columns[each]]):
                figure = _read(cell, mark, each)
                if amount and amount.value and figure.value:
                    raise ValueError("the line has both a debit and a credit")
                if not amount or figure.value:
                    role, amount = each, figure
        if not amount:
            return None
        if amount.direction:
            return amount._replace(value=abs(amount.value))
        direction = getattr(self, role)
        if self.flags and (flag := cells[columns["flag"]].strip()):
            if not (direction := self.flags.get(fold(flag))):
                raise ValueError(f"{shown(flag)} is not a known flag, nor in a profile's debit_flags or credit_flags")
        elif self.flags and not direction and amount.value:
            raise ValueError("the line has no debit or credit flag")
        elif amount.has_plus and role == "amount" and direction == "debit":  # Unsigned spending, and + for money in.
            direction = "credit"
        amount = amount._replace(direction=direction) if direction else amount
        if self.fee == "ignore" or is_blank(cell := cells[columns["fee"]]):
            return amount
        fee = _read(cell, mark, "fee").value * (-1 if self.fee == "subtract" else 1)
        return amount._replace(value=amount.value + (-fee if direction == "debit" else fee))


def _read(cell: str, mark: DecimalMark, role: str) -> Amount:
    if amount := amount_in(cell, mark):
        return amount
    raise ValueError(f"the {role} {shown(cell)} is not a figure with the decimal mark {mark!r}")


def signed(figure: Decimal | None, direction: Direction | None) -> Decimal:
    return -(figure or Decimal()) if direction == "debit" else figure or Decimal()


class Evidence:
    """What a table's sample says about signs, read with one decimal mark."""

    def __init__(self, table: Table, mark: DecimalMark) -> None:
        self.table, self.mark = table, mark
        self.rows = [cells for _, cells in table.sample if not any(label_of(cells[at]) for at in table.description)]
        self.balances = [each and signed(each.value, each.direction) for each in self.figures("balance")]
        self._links: dict[str, tuple[int, int]] = {}

    def figures(self, role: str) -> list[Amount | None]:
        index = self.table.columns.get(role)
        return [None if index is None else amount_in(cells[index], self.mark) for cells in self.rows]

    def sign_counts(self, role: str) -> tuple[int, int]:
        """Count a column's negative and positive figures."""
        values = [figure.value for figure in self.figures(role) if figure]
        return sum(value < 0 for value in values), sum(value > 0 for value in values)

    def links(self, signs: Signs) -> tuple[int, int]:
        """Count the balances that move with the amounts, and those that move against them."""
        if "balance" not in self.table.columns:
            return 0, 0
        if (key := repr(signs)) not in self._links:
            amounts = [self._amount(signs, cells) for cells in self.rows]
            opposite = [amount and -amount for amount in amounts]
            self._links[key] = count_links(amounts, self.balances), count_links(opposite, self.balances)
        return self._links[key]

    def _amount(self, signs: Signs, cells: list[str]) -> Decimal | None:
        try:
            amount = signs.directed(cells, self.table.columns, self.mark)
        except ValueError:
            return None  # Reading the rows names the fault.
        return signed(amount.value, amount.direction) if amount else None
