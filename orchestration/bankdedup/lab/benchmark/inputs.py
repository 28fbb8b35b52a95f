"""Bank files of a chosen size."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from pathlib import Path

from msgspec import structs

from bankdedup.lab.benchmark.bench import SEED
from bankdedup.lab.simulator.bank_files import WRITERS, write_csv
from bankdedup.lab.simulator.feeds import encode, plaid_account, plaid_item, plaid_row
from bankdedup.lab.simulator.links import FeedRow
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Transaction
from bankdedup.lab.simulator.truth import busy_account
from bankdedup.loading import Submission, parse_hints

APPLICATION = "measured"
_ROWS_PER_APPLICATION = 900  # A hundred a month.


def large_file(file_name: str, rows: int, folder: Path) -> Path:
    account, transactions = busy_account(SEED, rows)
    WRITERS[file_name](folder / file_name, account, transactions)
    return _manifest(folder, [(file_name, "large", account)])


def monthly_files(file_name: str, applications: int, folder: Path) -> Path:
    """One account for each application, in one file for each month."""
    files = []
    for number in range(applications):
        account, transactions = busy_account(SEED + number, _ROWS_PER_APPLICATION)
        for month, group in groupby(transactions, lambda each: each.posted_date.month):
            booked = list(group)
            account = structs.replace(account, first_day=booked[0].posted_date, last_day=booked[-1].posted_date)
            name = f"{number}-{month}-{file_name}"
            WRITERS[file_name](folder / name, account, booked)
            files.append((name, f"monthly-{number}", account))
            account.opening_balance += sum(each.amount for each in booked)
    return _manifest(folder, files)


def _manifest(folder: Path, files: Iterable[tuple[str, str, Account]]) -> Path:
    lines = (f"{name},{application},{account.number},{CURRENCY}\n" for name, application, account in files)
    path = folder / "deliveries.csv"
    path.write_text("path,application,account,currency\n" + "".join(lines), encoding="utf-8")
    return path


def daily_windows(count: int) -> Iterator[tuple[Account, list[Transaction]]]:
    """An account with three rows a day, as it shows on each of so many days: its last 30 days."""
    account, transactions = busy_account(SEED, 3 * (count + 29))
    booked = list(transactions)
    for index, each in enumerate(booked):
        each.posted_date = each.purchase_date = account.last_day - (count + 28 - index // 3) * DAY
    for day in range(count):
        window = booked[3 * day : 3 * (day + 30)]
        yield structs.replace(account, first_day=window[0].posted_date, last_day=window[-1].posted_date), window
        account.opening_balance += sum(each.amount for each in window[:3])


def pull(
    account: Account,
    transactions: Iterable[Transaction],
    *,
    as_of: date,
    link: int = 1,
    first_id: int = 0,
    is_pending: bool = False,
) -> Submission:
    rows = [
        FeedRow(first_id + each.id, account, each, each.posted_date, each.amount, each.merchant, as_of)
        for each in transactions
    ]
    body = {
        "accounts": [plaid_account(account, link, account.number[-4:])],
        "item": plaid_item(link, account),
        "transactions": [plaid_row(row, link) | {"pending": is_pending} for row in rows],
        "total_transactions": len(rows),
    }
    days = {"as_of": as_of, "period_start": account.first_day, "period_end": account.last_day}
    hints = {"application": APPLICATION} | {name: day.isoformat() for name, day in days.items()}
    return Submission(encode(body), parse_hints(hints))


def export(folder: Path, account: Account, transactions: Iterable[Transaction], /, **hints: str) -> Submission:
    write_csv(path := folder / "export.csv", account, transactions)
    return Submission(path.read_bytes(), parse_hints({"application": APPLICATION} | hints))
