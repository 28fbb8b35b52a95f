"""The files that a borrower downloads from a bank: CSV exports that name no account, OFX and camt."""

import csv
import io
import tempfile
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from random import Random

from msgspec import structs

from bankdedup.lab.simulator.bank_files import reference, write_camt, write_ofx
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Delivery, ShownRow, Transaction, days
from bankdedup.lab.simulator.truth import TRAVEL

PLACEHOLDER = Decimal("-1.00")
# How a series of downloads is cut, and how many days of the file before it each one repeats.
CUTS = {"monthly": 0, "shared_boundary": 1, "overlapping": 20}


def exports(random: Random, application: str, account: Account, is_busy: bool) -> Iterator[Delivery]:
    """A quiet account's exports have running balances, since its rows alone would not say whose they are."""
    style = Random(account.bank)  # One bank's exports all look alike.
    date_format = style.choice(["%Y-%m-%d", "%d %b %Y", "%b %d, %Y"])
    has_two_columns, is_newest_first = style.random() < 0.5, style.random() < 0.5
    has_balance = not is_busy or (account.type == "checking" and random.random() < 0.65)
    is_purchase_dated = not has_balance and random.random() < 0.6
    cut = "monthly" if is_purchase_dated else random.choice(list(CUTS))
    header = ["Date", "Description", *(["Debit", "Credit"] if has_two_columns else ["Amount"])]
    hints: dict[str, object] = {"account": account.number[-4:]} if random.random() < 0.2 else {}
    periods = _periods(random, account, cut)
    for start, end in periods:
        balance, lines, rows = account.balance(start - DAY), [], []
        for each in _booked(account, start, end):
            is_placeholder = cut == "overlapping" and each.merchant == TRAVEL and end < periods[-1][1]
            row = ShownRow(
                each, misread_amount=PLACEHOLDER if is_placeholder and end - each.posted_date < DAY else None
            )
            amount = row.misread_amount or each.amount
            balance += amount
            money = ([-amount, ""] if amount < 0 else ["", amount]) if has_two_columns else [amount]
            day = each.purchase_date if is_purchase_dated else each.posted_date
            lines.append((day, [day.strftime(date_format), each.text, *money, *[balance] * has_balance]))
            rows.append(row)
        order = sorted(range(len(rows)), key=lambda index: lines[index][0])[:: -1 if is_newest_first else 1]
        text = io.StringIO()
        csv.writer(text).writerows([header + ["Balance"] * has_balance, *(lines[index][1] for index in order)])
        traits = {"purchase_dated": is_purchase_dated, "placeholder": any(row.misread_amount for row in rows)}
        if rows:
            yield Delivery(
                path=f"{application}/{account.id}-{start}.csv",
                source="",
                content=text.getvalue().encode(),
                hints=hints | ({"currency": CURRENCY} if hints else {}),
                rows=[rows[index] for index in order],
                faults={cut, *(name for name, holds in traits.items() if holds)},
                first_line=2,
            )


def ofx_files(random: Random, application: str, account: Account) -> Iterator[Delivery]:
    is_masked = random.random() < 0.4
    for start, end in _periods(random, account, cut := random.choice(list(CUTS))):
        number = account.number_on(end)
        yield _file(application, account, f"XXXXXX{number[-4:]}" if is_masked else number, start, end, "ofx", cut)


def camt_files(random: Random, application: str, account: Account) -> Iterator[Delivery]:
    """They name the account by its IBAN, where every other source has the domestic number."""
    for start, end in _periods(random, account, "monthly"):
        domestic = f"99999999{account.number_on(end)}"
        iban = f"DE{98 - int(domestic + '131400') % 97:02}{domestic}"
        yield _file(application, account, iban, start, end, "xml", "iban")


def _file(application: str, account: Account, number: str, start: date, end: date, ending: str, trait: str) -> Delivery:
    part = structs.replace(
        account, number=number, first_day=start, last_day=end, opening_balance=account.balance(start - DAY)
    )
    booked = _booked(account, start, end)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{account.id}-{start}.{ending}")
        (write_ofx if ending == "ofx" else write_camt)(path, part, booked)
        rows = [ShownRow(each, reference(each)) for each in booked]
        return Delivery(
            path=f"{application}/{path.name}", source="", content=path.read_bytes(), hints={}, rows=rows, faults={trait}
        )


def _periods(random: Random, account: Account, cut: str) -> list[tuple[date, date]]:
    """Two to six files of one or two months each. A monthly series may lack one."""
    starts = [day for day in days(account.first_day, account.last_day + DAY) if day.day == 1]
    months = list(pairwise(starts[:: random.choice([1, 1, 2])]))
    count = random.randint(2, min(6, len(months)))
    first = random.choice([len(months) - count, random.randint(0, len(months) - count)])
    chosen = months[first : first + count]
    if cut == "monthly" and count > 3 and random.random() < 0.3:
        del chosen[random.randrange(1, count - 1)]
    return [(max(start - CUTS[cut] * DAY, account.first_day), following - DAY) for start, following in chosen]


def _booked(account: Account, start: date, end: date) -> list[Transaction]:
    return [each for each in account.transactions if start <= each.posted_date <= end]
