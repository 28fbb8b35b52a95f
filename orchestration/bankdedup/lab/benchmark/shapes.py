"""Awkward shapes, each at a quarter of its size and then whole, and one large file of each format."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path

from bankdedup.lab.benchmark.bench import SEED, Bench, seconds
from bankdedup.lab.benchmark.figures import Figure
from bankdedup.lab.benchmark.inputs import export, large_file, pull
from bankdedup.lab.benchmark.loads import run_beside_bare_insert
from bankdedup.lab.simulator.bank_files import WRITERS
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Transaction
from bankdedup.lab.simulator.truth import busy_account
from bankdedup.loading import Submission

_FARE = Decimal("-2.75")

Shape = Callable[[Path, int], list[Submission]]


def measure(bench: Bench) -> Iterator[Figure]:
    rows, fares, per_stream = bench.scaled(200_000, 200), bench.scaled(50_000, 200), bench.scaled(5_000, 50)
    shapes: list[tuple[str, Shape, int]] = [
        (f"One account, {rows:,} rows in each of two sources", one_account, rows),
        (f"{fares:,} rows of one amount in each of two sources, over nine months", one_amount, fares),
        ("The same on three days, with pending rows and rotating ids", one_amount_crowded, fares),
        (f"12 streams of {per_stream:,} rows", partial(many_streams, rows=per_stream), 12),
    ]
    for name, shape, size in shapes:
        quarter, whole = (_load_seconds(bench, shape(bench.folder, each)) for each in (size // 4, size))
        yield Figure("shapes", name, "s", whole, "a quarter of it", quarter)
    for file_name in WRITERS:
        manifest = large_file(file_name, bench.scaled(100_000, 100), bench.folder)
        yield run_beside_bare_insert(bench, "shapes", f"one large `{file_name}`", manifest)


def one_account(folder: Path, rows: int) -> list[Submission]:
    account, transactions = busy_account(SEED, rows)
    return _two_sources(folder, account, list(transactions))


def one_amount(folder: Path, rows: int) -> list[Submission]:
    return _two_sources(folder, *_fares(rows))


def one_amount_crowded(folder: Path, rows: int) -> list[Submission]:
    """A feed lists every fare as pending and then twice as posted, with new ids each time. An export has them too."""
    account, fares = _fares(rows)
    account.first_day = account.last_day - 4 * DAY
    for index, fare in enumerate(fares):
        fare.posted_date = fare.purchase_date = account.first_day + index * 3 // rows * DAY
    pulls = (
        pull(account, fares, as_of=account.last_day + number * DAY, first_id=number * rows, is_pending=number == 0)
        for number in range(3)
    )
    return [*pulls, _export(folder, account, fares)]


def many_streams(folder: Path, streams: int, *, rows: int) -> list[Submission]:
    """One account, linked again and again, and exported once."""
    account, transactions = busy_account(SEED, rows)
    booked = list(transactions)
    links = (pull(account, booked, as_of=account.last_day + link * DAY, link=link) for link in range(1, streams))
    return [*links, _export(folder, account, booked)]


def _fares(rows: int) -> tuple[Account, list[Transaction]]:
    account, transactions = busy_account(SEED, rows)
    return account, [
        Transaction(each.id, each.posted_date, each.posted_date, _FARE, "Metroline Fare", "POS METROLINE FARE")
        for each in transactions
    ]


def _two_sources(folder: Path, account: Account, transactions: list[Transaction]) -> list[Submission]:
    return [pull(account, transactions, as_of=account.last_day + DAY), _export(folder, account, transactions)]


def _export(folder: Path, account: Account, transactions: list[Transaction]) -> Submission:
    return export(folder, account, transactions, account=account.number, account_type=account.type, currency=CURRENCY)


def _load_seconds(bench: Bench, submissions: list[Submission]) -> float:
    bench.empty()
    return seconds(bench.load, submissions)
