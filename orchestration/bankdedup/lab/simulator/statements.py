"""An account's monthly statements, as a document-reading service hands them over."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise
from random import Random

from msgspec import Struct

from bankdedup.lab.simulator.faults import Faults
from bankdedup.lab.simulator.feeds import Json, encode
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Delivery, ShownRow, cents, days

# How a bank prints money out, and money in.
NOTATIONS = [("-{}", "{}"), ("({})", "{}"), ("{}-", "{}"), ("-${}", "${}")]


class _Layout(Struct):
    notation: tuple[str, str]
    has_directions: bool
    has_running_balance: bool
    is_purchase_dated: bool

    def money(self, amount: Decimal) -> str:
        return self.notation[amount >= 0].format(f"{abs(amount):,}")


def statements(random: Random, faults: Faults, application: str, account: Account) -> Iterator[Delivery]:
    is_card = account.type == "credit_card"
    layout = _Layout(
        notation=random.choice(NOTATIONS),
        has_directions=random.random() < 0.3,
        has_running_balance=not is_card and random.random() < 0.4,
        is_purchase_dated=is_card and random.random() < faults.purchase_dated,
    )
    cycle_day = random.choice([1, 1, random.randint(2, 28)])
    starts = [day for day in days(account.first_day, account.last_day + DAY) if day.day == cycle_day]
    periods = list(pairwise(starts))[-random.randint(3, 8) :]
    struck = {"purchase_dated"} if layout.is_purchase_dated else set()
    if random.random() < faults.missing_statement:
        del periods[random.randrange(1, len(periods) - 1)]
        struck.add("missing_statement")
    for start, following in periods:
        for reading in range(1, 3 if random.random() < faults.read_twice else 2):
            body, rows, errors = _read(random, faults, layout, account, start, following - DAY)
            yield Delivery(
                path=f"{application}/statement-{account.id}-{start:%Y-%m}-{reading}.json",
                source="statement",
                content=encode(body),
                hints={"as_of": account.last_day + reading * DAY},
                rows=rows,
                faults=struck | errors | ({"read_twice"} if reading > 1 else set()),
            )


def _read(
    random: Random, faults: Faults, layout: _Layout, account: Account, start: date, end: date
) -> tuple[Json, list[ShownRow], set[str]]:
    booked = [each for each in account.transactions if start <= each.posted_date <= end]
    dropped = random.choice(booked) if booked and random.random() < faults.dropped_row else None
    legible = [each for each in booked if each is not dropped]
    misread = random.choice(legible) if legible and random.random() < faults.misread_amount else None
    opening = balance = account.balance(start - DAY)
    lines, rows = [], []
    for transaction in booked:
        balance += transaction.amount
        if transaction is dropped:
            continue
        wrong = _misread(random, transaction.amount) if transaction is misread else None
        amount = wrong or transaction.amount
        line: Json = {
            "date": transaction.purchase_date if layout.is_purchase_dated else transaction.posted_date,
            "description": transaction.text,
            "amount": layout.money(abs(amount) if layout.has_directions else account.as_stated(amount)),
            "confidence": cents(random.randint(55, 90) if wrong else random.randint(86, 100)),
        }
        if layout.has_directions:
            line["direction"] = "debit" if amount < 0 else "credit"
        if layout.has_running_balance:
            line["balance"] = layout.money(balance)
        lines.append(line)
        rows.append(ShownRow(transaction, misread_amount=wrong))
    body: Json = {
        "institution": account.bank,
        "account_number": f"****{account.number_on(end)[-4:]}",
        "account_type": account.type,
        "currency": CURRENCY,
        "period_start": start,
        "period_end": end,
        "opening_balance": layout.money(account.as_stated(opening)),
        "closing_balance": layout.money(account.as_stated(balance)),
        "transactions": lines,
    }
    return body, rows, {name for name, row in [("dropped_row", dropped), ("misread_amount", misread)] if row}


def _misread(random: Random, amount: Decimal) -> Decimal:
    """Swap one digit for one that looks like it."""
    digits = list(str(int(abs(amount) * 100)))
    place = random.randrange(len(digits))
    digits[place] = "8778965134"[int(digits[place])]
    return cents(int("".join(digits))).copy_sign(amount)
