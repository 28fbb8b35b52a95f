"""The result depends on the set of deliveries alone: not on their order, their repeats or how many loaders ran.

Ids hold the application's name, so each test loads, records, erases and loads the same application again.
"""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from random import Random
from threading import Barrier

import pytest
from feed_support import all_rows

from bankdedup.lab.simulator import HARD, simulate
from bankdedup.loading import Submission, load_application, parse_hints
from bankdedup.loading.forget import erase_application

from support import amounts, bank_csv, plaid, rows_of

SEEDS = range(int(os.environ.get("BANKDEDUP_TEST_SEEDS", "1")))
HABITS = ["no_ids", "rotating_ids", "positional_ids", "pages"]


def day(number):
    return str(date(2026, 3, 1) + timedelta(days=number))


def submission(content, app, **hints):
    return Submission(content, parse_hints({"application": app} | {name: str(hint) for name, hint in hints.items()}))


def simulated(app, seed):
    deliveries = next(simulate(seed, 1, HARD)).deliveries
    return [submission(each.content, app, source=each.source, **each.hints) for each in deliveries]


def snapshots(app, seed, habit):
    """Overlapping pulls of one account with real repeats, oldest first, and the amounts that they show."""
    random = Random(seed)
    truth = sorted(
        (
            day(random.randrange(20)),
            random.choice(["-4.50", "-4.50", "-2.75", "120.00"]),
            random.choice(["KIOSK", "TRAM"]),
        )
        for _ in range(40)
    )
    files = []
    for number, (first, last) in enumerate([(0, 7), (3, 12), (3, 14), (10, 19)]):
        window = [(f"t{key}", *row) for key, row in enumerate(truth) if day(first) <= row[0] <= day(last)]
        random.shuffle(window)
        hints = {"account": "4417", "period_start": day(first), "period_end": day(last), "as_of": day(last + 1)}
        files += [submission(content, app, **hints) for content in responses(window, number, habit)]
    return files, sorted((amount for _, amount, _ in truth), key=float)


def responses(window, pull_number, habit):
    if habit == "no_ids":
        return [bank_csv([row[1:] for row in window])]
    if habit == "pages":
        pages = [json.loads(plaid(window[start : start + 8])) for start in range(0, len(window), 8)]
        return [json.dumps(page | {"total_transactions": len(window)}).encode() for page in pages]
    prefix = f"pull{pull_number}-" if habit == "rotating_ids" else "row"
    booked = [
        {"transactionId": f"{prefix}{position}", "bookingDate": when, "remittanceInformationUnstructured": text}
        | {"transactionAmount": {"amount": amount, "currency": "EUR"}}
        for position, (_, when, amount, text) in enumerate(window)
    ]
    return [json.dumps({"transactions": {"booked": booked, "pending": []}}).encode()]


def load(connection, files):
    outcome = load_application(connection, files, apply=True)
    assert outcome.status != "refused", outcome.refusals


def in_batches(files, count):
    return [files[start::count] for start in range(min(count, len(files)))]


def result_then_erase(connection, app):
    result = all_rows(connection, app), rows_of(connection, "review_queue", app, "item_id")
    erase_application(connection, app, apply=True)
    return result


def shuffled_with_repeats(files, seed):
    random = Random(seed)
    mixed = files + random.sample(files, len(files) // 2)
    random.shuffle(mixed)
    return mixed


@pytest.mark.parametrize("seed", SEEDS)
def test_any_order_and_any_repeat_of_a_hard_portfolio_gives_the_same_rows_and_ids(connection, app, seed):
    files = simulated(app, seed)
    load(connection, files)
    expected = result_then_erase(connection, app)
    for batch in in_batches(shuffled_with_repeats(files, seed), 4):
        load(connection, batch)
    assert result_then_erase(connection, app) == expected


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("habit", HABITS)
def test_snapshots_with_unsound_ids_give_the_truth_in_any_order_and_keep_their_ids(connection, app, habit, seed):
    files, truth = snapshots(app, seed, habit)
    known = {}
    for each in files:
        load(connection, [each])
        now = {row["transaction_id"]: (row["posted_date"], row["amount"]) for row in rows_of(connection, "ledger", app)}
        assert known.items() <= now.items()
        known = now
    assert amounts(connection, app) == truth
    expected = result_then_erase(connection, app)
    for batch in in_batches(shuffled_with_repeats(files, seed), 4):
        load(connection, batch)
    assert result_then_erase(connection, app) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_later_deliveries_of_a_hard_portfolio_take_no_id_away(connection, app, seed):
    files = sorted(simulated(app, seed + 1000), key=lambda each: str(each.hints.as_of or each.hints.period_end))
    known = set()
    for third in range(3):
        load(connection, files[: max(1, len(files) * (third + 1) // 3)])
        now = {row["transaction_id"] for row in all_rows(connection, app)}
        assert known <= now
        known = now


@pytest.mark.parametrize("seed", SEEDS)
def test_eight_loaders_on_overlapping_shuffled_files_give_what_one_does(database, connection, app, seed):
    apps = {app: snapshots(app, seed, "pages")[0], app + "-hard": simulated(app + "-hard", seed + 2000)}
    apps[app] += snapshots(app, seed, "positional_ids")[0]
    expected = {}
    for name, files in apps.items():
        load(connection, files)
        expected[name] = result_then_erase(connection, name)
    start = Barrier(8)

    def loader(number):
        random = Random(f"{seed}/{number}")
        batches = [files[number::8] + random.sample(files, len(files) // 3 + 1) for files in apps.values()]
        with database.connect() as own:
            start.wait(60)
            for batch in random.sample(batches, len(batches)):
                load(own, random.sample(batch, len(batch)))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(loader, range(8)))
    assert {name: result_then_erase(connection, name) for name in apps} == expected
