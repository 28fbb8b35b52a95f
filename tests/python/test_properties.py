"""What must hold for any portfolio, checked on seeded ones with a known truth."""

from collections import Counter, defaultdict
from itertools import permutations

import pytest
from msgspec import structs

from bankdedup.lab.scoring import score
from bankdedup.lab.simulator import CLEAN, HARD, ORDINARY, simulate
from bankdedup.loading import Submission, load_application, parse_hints

from support import rows_of

SOURCES = ("plaid", "finicity", "statement")


def load(connection, name, deliveries, **hints):
    def submission(delivery):
        stated = {key: str(value) for key, value in delivery.hints.items()}
        return Submission(delivery.content, parse_hints(stated | hints | {"application": name}), delivery.path)

    outcome = load_application(connection, list(map(submission, deliveries)), apply=True)
    assert outcome.status == "loaded", outcome.refusals
    return {file.delivery_id: delivery for file, delivery in zip(outcome.files, deliveries, strict=True)}


def groups(connection, name):
    members = defaultdict(set)
    for row in rows_of(connection, "transactions", name):
        members[row["duplicate_of"] or row["transaction_id"]].add(row["transaction_id"])
    return members


@pytest.mark.parametrize("seed", [1, 2])
def test_every_order_of_priorities_gives_the_same_groups(connection, app, seed):
    load(connection, app, next(simulate(seed, 1, HARD)).deliveries)
    partitions, kept = set(), set()
    for order in permutations(SOURCES):
        with connection.transaction(force_rollback=True):
            connection.execute("update source_priority set priority = array_position(%s, source)", [list(order)])
            found = groups(connection, app)
        partitions.add(frozenset(map(frozenset, found.values())))
        kept.add(frozenset(found))
    assert len(partitions) == 1
    assert len(kept) > 1


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_a_source_that_only_repeats_another_changes_no_total(connection, app, seed):
    deliveries = next(simulate(seed, 1, ORDINARY)).deliveries
    load(connection, app, deliveries)
    before = Counter(row["amount"] for row in rows_of(connection, "ledger", app))
    load(connection, app, [each for each in deliveries if each.source == deliveries[0].source], source="mirror")
    assert Counter(row["amount"] for row in rows_of(connection, "ledger", app)) == before


def test_applications_never_affect_one_another(connection, app):
    deliveries = next(simulate(6, 1, HARD)).deliveries
    load(connection, app, deliveries[::2])
    views = ("transactions", "review_queue", "coverage")
    before = [rows_of(connection, view, app, "2, 3") for view in views]
    load(connection, app + "-neighbour", deliveries)
    assert [rows_of(connection, view, app, "2, 3") for view in views] == before


@pytest.mark.parametrize("seed", [7, 8, 9])
def test_a_duplicate_points_to_its_true_counterpart_wherever_only_one_exists(connection, app, seed):
    truth = next(simulate(seed, 1, ORDINARY))
    deliveries = load(connection, app, truth.deliveries)
    rows = {row["transaction_id"]: row for row in rows_of(connection, "transactions", app)}
    by_id, frequency = truth.by_external_id(), Counter(truth.shown().values())

    def real(row):
        if row["external_id"]:
            return by_id[row["external_id"]]
        return deliveries[row["delivery_id"]].rows[row["line_number"] - 1].transaction

    copies = [row for row in rows.values() if row["is_duplicate"] and frequency[row["amount"]] == 1]
    posted = [row for row in copies if row["status"] == "posted"]
    assert len(posted) > 50
    assert [row for row in posted if real(row) is not real(rows[row["duplicate_of"]])] == []


@pytest.mark.parametrize(("faults", "limit"), [(CLEAN, 0), (ORDINARY, 10)], ids=["clean", "ordinary"])
def test_few_rows_in_ten_thousand_are_wrong(connection, app, faults, limit):
    portfolio = [structs.replace(each, id=f"{app}-{each.id}") for each in simulate(10, 8, faults)]
    for each in portfolio:
        load(connection, each.id, each.deliveries)
    assert score(connection, portfolio).wrong_per_10000 <= limit
