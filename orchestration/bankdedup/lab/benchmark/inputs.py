"""Bank files of a chosen size, each set with its manifest."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from msgspec import structs

from bankdedup.lab.benchmark.bench import SEED
from bankdedup.lab.simulator import Account
from bankdedup.lab.simulator.bank_files import WRITERS
from bankdedup.lab.simulator.model import CURRENCY
from bankdedup.lab.simulator.truth import busy_account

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
