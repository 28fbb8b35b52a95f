"""What really happened, and what each delivery showed of it. Money in is positive, on cards too."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from bankdedup.records import AccountType

DAY = timedelta(days=1)
CURRENCY = "USD"

Kind = Literal["ordinary", "payroll", "loan", "transfer", "reversal", "refund", "nsf_fee", "overdraft_fee"]


class Transaction(Struct, gc=False):
    id: int  # Unique within the application.
    posted_date: date
    purchase_date: date
    amount: Decimal
    merchant: str  # The clean name that an aggregator shows.
    text: str  # What the bank prints.
    kind: Kind = "ordinary"
    related_id: int | None = None  # A transfer's other leg, or what a reversal or refund undoes.
    tip: Decimal = Decimal(0)  # The part of the amount that was added after authorisation.
    quoted: Decimal | None = None  # A foreign purchase at the rate of its own day, which a feed may never correct.
    fee: "Transaction | None" = None  # A charge for it, which a feed may fold into its amount.


class Account(Struct):
    id: str
    bank: str
    number: str
    type: AccountType
    first_day: date
    last_day: date
    opening_balance: Decimal  # Before the first day. A debt is negative.
    transactions: list[Transaction] = []  # In the order of posting.
    replaced_on: date | None = None  # When it took its new number.
    new_number: str = ""

    def number_on(self, day: date) -> str:
        return self.new_number if self.replaced_on and day >= self.replaced_on else self.number

    def balance(self, day: date) -> Decimal:
        """At the end of that day."""
        return sum((each.amount for each in self.transactions if each.posted_date <= day), self.opening_balance)

    def as_stated(self, amount: Decimal) -> Decimal:
        """A card issuer states charges and debt as positive."""
        return -amount if self.type == "credit_card" else amount


class ShownRow(Struct, gc=False):
    transaction: Transaction | None  # None for a hold that never became a transaction.
    external_id: str | None = None
    is_pending: bool = False
    misread_amount: Decimal | None = None  # Or a placeholder.


class Delivery(Struct, kw_only=True):
    """One file. `rows[n - 1]` is the truth behind its nth row."""

    path: str  # Relative to the manifest.
    source: str
    content: bytes
    hints: dict[str, object]  # Its other manifest columns.
    rows: list[ShownRow]
    faults: set[str]  # What struck this file or its link.
    first_line: int = 1  # The `line_number` of its first row.


class Application(Struct):
    id: str
    accounts: list[Account]
    deliveries: list[Delivery]

    def by_external_id(self) -> dict[str, Transaction | None]:
        """The real transaction behind each id that a feed gave out."""
        return {row.external_id: row.transaction for each in self.deliveries for row in each.rows if row.external_id}

    def shown(self) -> dict[int, Decimal]:
        """What a perfect ledger holds: the id and amount of each transaction that some delivery showed as posted.

        Where every delivery misread a transaction, its true amount was never delivered, so the first reading stands.
        """
        amounts: dict[int, Decimal] = {}
        for delivery in self.deliveries:
            for row in delivery.rows:
                if row.transaction is None or row.is_pending:
                    continue
                if row.misread_amount is None:
                    amounts[row.transaction.id] = row.transaction.amount
                else:
                    amounts.setdefault(row.transaction.id, row.misread_amount)
        return amounts


def days(first: date, last: date) -> Iterator[date]:
    """Every day from the first to the last, both included."""
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


def cents(count: float) -> Decimal:
    return Decimal(round(count)).scaleb(-2)
