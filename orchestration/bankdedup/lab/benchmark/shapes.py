"""The awkward shapes, each at a quarter of its size and then whole. Quadratic work would take 16 times as long."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

import psycopg

from bankdedup.lab.benchmark.bench import SEED, Bench, require_loaded, seconds
from bankdedup.lab.benchmark.figures import Bound, Figure
from bankdedup.lab.simulator import Account, Transaction
from bankdedup.lab.simulator.bank_files import write_csv
from bankdedup.lab.simulator.feeds import encode, plaid_account, plaid_item, plaid_row
from bankdedup.lab.simulator.links import FeedRow
from bankdedup.lab.simulator.model import CURRENCY, DAY
from bankdedup.lab.simulator.truth import busy_account
from bankdedup.loading import Submission, load_application, parse_hints

APPLICATION = "shape"
TIMEOUT_SECONDS = 60
_VIEWS = ("transactions", "review_queue", "cashflow_monthly")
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
        quarter, whole = (_timings(bench, shape(bench.folder, each)) for each in (size // 4, size))
        for step, value in whole.items():
            yield Figure(
                section="shapes",
                work=f"{name}: {step}",
                value=value,
                unit="s",
                baseline_name="a quarter of it",
                baseline=quarter.get(step),
                must=[Bound("ratio", "≤", 8)],
                goal=Bound("ratio", "≤", 5),
            )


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
        _pull(account, fares, as_of=account.last_day + number * DAY, first_id=number * rows, is_pending=number == 0)
        for number in range(3)
    )
    return [*pulls, _export(folder, account, fares)]


def many_streams(folder: Path, streams: int, *, rows: int) -> list[Submission]:
    """One account, linked again and again, and exported once."""
    account, transactions = busy_account(SEED, rows)
    booked = list(transactions)
    links = (_pull(account, booked, as_of=account.last_day + link * DAY, link=link) for link in range(1, streams))
    return [*links, _export(folder, account, booked)]


def _fares(rows: int) -> tuple[Account, list[Transaction]]:
    account, transactions = busy_account(SEED, rows)
    return account, [
        Transaction(each.id, each.posted_date, each.posted_date, _FARE, "Metroline Fare", "POS METROLINE FARE")
        for each in transactions
    ]


def _two_sources(folder: Path, account: Account, transactions: list[Transaction]) -> list[Submission]:
    return [_pull(account, transactions, as_of=account.last_day + DAY), _export(folder, account, transactions)]


def _pull(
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


def _export(folder: Path, account: Account, transactions: Iterable[Transaction]) -> Submission:
    write_csv(path := folder / "export.csv", account, transactions)
    hints = {"application": APPLICATION, "account": account.number, "account_type": account.type, "currency": CURRENCY}
    return Submission(path, parse_hints(hints))


def _timings(bench: Bench, submissions: list[Submission]) -> dict[str, float | None]:
    """Each step's seconds, or None if a statement of it ran out of time."""
    bench.empty()

    def load() -> None:
        require_loaded([load_application(bench.connection, submissions, apply=True)])

    timings = {"load": _limited(bench, load)}
    if timings["load"] is not None:
        bench.settle()
        for view in _VIEWS:
            timings[f"read `{view}`"] = _limited(bench, partial(bench.read_application, view, APPLICATION))
    return timings


def _limited(bench: Bench, work: Callable[[], None]) -> float | None:
    bench.connection.execute("select set_config('statement_timeout', %s, false)", [f"{TIMEOUT_SECONDS}s"])
    try:
        return seconds(work)
    except psycopg.errors.QueryCanceled:
        return None
    finally:
        bench.connection.execute("reset statement_timeout")
