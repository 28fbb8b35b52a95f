"""What a change does to an application's totals, for a person to see before it is saved."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from bankdedup.db.connection import Connection, fetch

_FIGURES = {
    "inflow": "Money in",
    "outflow": "Money out",
    "adjusted_inflow": "Revenue",
    "financing_in": "Borrowed",
    "debt_payments_out": "Paid to lenders",
}
_COUNTS = {"kept": "Rows in the ledger", "flagged": "Duplicates", "accounts": "Accounts", "items": "Items to review"}
_ALWAYS_SHOWN = ("inflow", "outflow")


class Payment(NamedTuple):
    posted_date: date
    amount: Decimal
    currency: str
    description: str


class Line(NamedTuple):
    name: str
    label: str
    currency: str | None  # None for a count.
    before: Decimal | int
    after: Decimal | int


@dataclass(frozen=True)
class Standing:
    """An application at one moment, over all its months."""

    totals: dict[tuple[str, str], Decimal] = field(default_factory=dict)  # By currency and figure.
    counts: dict[str, int] = field(default_factory=dict)
    payments: Counter[Payment] = field(default_factory=Counter)


def standing(connection: Connection, application: str) -> Standing:
    sums = ", ".join(f"coalesce(sum({name}), 0) as {name}" for name in _FIGURES)
    select = f"select currency, {sums} from cashflow_account_monthly"
    totals = connection.execute(f"{select} where application_id = %s group by currency", [application])
    select = "select posted_date, amount, currency, coalesce(description, '') as description from ledger"
    rows = connection.execute(f"{select} where application_id = %s", [application])
    return Standing(
        {(row["currency"], name): row[name] for row in totals for name in _FIGURES},
        fetch(connection, "web/counts", application=application)[0],
        Counter(Payment(**row) for row in rows),
    )


class Effect:
    def __init__(self, before: Standing, after: Standing) -> None:
        self.before, self.after = before, after
        old, new = defaultdict(Decimal, before.totals), defaultdict(Decimal, after.totals)
        money = [
            Line(name, label, currency, old[currency, name], new[currency, name])
            for currency in sorted({currency for currency, _ in old | new})
            for name, label in _FIGURES.items()
        ]
        counts = [
            Line(name, label, None, before.counts.get(name, 0), after.counts.get(name, 0))
            for name, label in _COUNTS.items()
        ]
        self.moved = [each for each in money if each.before != each.after]
        self.money = [each for each in money if each.name in _ALWAYS_SHOWN or each in self.moved]
        self.counts = [each for each in counts if each.before != each.after]

    @cached_property
    def leaving(self) -> list[Payment]:
        return _largest_first(self.before.payments - self.after.payments)

    @cached_property
    def entering(self) -> list[Payment]:
        return _largest_first(self.after.payments - self.before.payments)

    @property
    def digest(self) -> str:
        """The same for as long as the change would move the same money, whatever else has been loaded."""
        moves = [(each.name, each.currency, each.after - each.before) for each in self.moved]
        return hashlib.sha256(repr((moves, self.leaving, self.entering)).encode()).hexdigest()[:32]


def _largest_first(payments: Counter[Payment]) -> list[Payment]:
    return sorted(payments.elements(), key=lambda each: (-abs(each.amount), each))
