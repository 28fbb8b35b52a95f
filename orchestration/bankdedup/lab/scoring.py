"""Score a ledger against the simulator's truth, row by row.

Each kept row is traced to the real transaction behind it, by its id or its file and line. So a transaction lost and
another of its amount doubled are two errors. Only twins, of one account, day, amount and text, stand for each other.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch
from bankdedup.lab.simulator.model import Application

MONEY_IN_TOLERANCE = Decimal("0.005")


class Payment(NamedTuple):
    account: str
    posted_date: date
    amount: Decimal
    text: str


@dataclass
class Error:
    application: str
    payment: Payment
    excess: int  # How many too many the ledger has. Negative if it has too few.
    rows: list[DictRow]  # Every copy of it, kept or not.


@dataclass
class Score:
    real: int = 0  # Transactions that some delivery showed.
    applications: int = 0
    errors: list[Error] = field(default_factory=list)
    wrong_money_in: list[str] = field(default_factory=list)  # Applications, as is the next.
    wrong_accounts: list[str] = field(default_factory=list)  # A real account is split, or merged with another.

    @property
    def lost(self) -> int:
        return sum(-error.excess for error in self.errors if error.excess < 0)

    @property
    def doubled(self) -> int:
        return sum(error.excess for error in self.errors if error.excess > 0)

    @property
    def exact_applications(self) -> int:
        return self.applications - len({error.application for error in self.errors})

    @property
    def wrong_per_10000(self) -> float:
        return (self.lost + self.doubled) * 10_000 / max(self.real, 1)

    def add(self, truth: Application, rows: list[DictRow], kept: Container[UUID]) -> None:
        """Score one more application, given its `traced_rows` and the ids of those that a method kept."""
        shown = truth.shown()
        payments = {
            each.id: Payment(account.id, each.posted_date, shown.get(each.id, each.amount), each.text)
            for account in truth.accounts
            for each in account.transactions
        }
        excess = Counter[Payment]()
        excess.subtract(payments[key] for key in shown)
        copies, accounts = defaultdict(list), set()
        for row in rows:
            real = row["real"]
            payment = payments[real.id] if real else Payment("", row["posted_date"], row["amount"], row["description"])
            counted = [payment]
            if real and real.fee and row["amount"] == real.amount + real.fee.amount:
                counted += [payments[real.fee.id]] * (real.fee.id in shown)
            elif row["amount"] not in (payment.amount, real and real.quoted):
                counted = [payment._replace(amount=row["amount"])]  # A wrong amount is one row lost and one invented.
            for each in {payment, *counted}:
                copies[each].append(row)
            if row["transaction_id"] in kept:
                excess.update(counted)
                accounts.add((payment.account, row["account_id"]))
        self.real += len(shown)
        self.applications += 1
        self.errors += (Error(truth.id, each, count, copies[each]) for each, count in sorted(excess.items()) if count)
        money_in = sum((amount for amount in shown.values() if amount > 0), Decimal(0))
        surplus = sum((each.amount * count for each, count in excess.items() if each.amount > 0), Decimal(0))
        if abs(surplus) > money_in * MONEY_IN_TOLERANCE:
            self.wrong_money_in.append(truth.id)
        if any(len(set(side)) < len(accounts) for side in zip(*accounts, strict=True)):
            self.wrong_accounts.append(truth.id)


def traced_rows(connection: Connection, truth: Application) -> list[DictRow]:
    """The application's rows, each with the `real` transaction behind it and that one's `real_account`."""
    by_id, files = truth.by_external_id(), {PurePath(each.path).name: each for each in truth.deliveries}
    accounts = {each.id: account.id for account in truth.accounts for each in account.transactions}
    rows = fetch(connection, "lab/sourced_rows", application=truth.id)
    for row in rows:
        file, key = files[row["file_name"]], row["external_id"]
        real = by_id[key] if key in by_id else file.rows[row["line_number"] - file.first_line].transaction
        row |= {"real": real, "real_account": real and accounts[real.id]}
    return rows


def score(connection: Connection, truth: Iterable[Application]) -> Score:
    result = Score()
    for application in truth:
        rows = traced_rows(connection, application)
        result.add(application, rows, {row["transaction_id"] for row in rows if row["is_kept"]})
    return result
