"""The cases in tests/cases give their expected ledgers, loaded at once or one file at a time, last first."""

import csv
from collections import Counter
from decimal import Decimal

import pytest
from msgspec import structs

from bankdedup.loading import Submission, load_application
from bankdedup.loading.manifest import gather

from support import ROOT, rows_of

CASES = ROOT / "tests" / "cases"


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("in_rounds", [False, True], ids=["at_once", "in_rounds"])
@pytest.mark.parametrize("case", read(CASES / "index.csv"), ids=lambda case: case["case"])
def test_a_case_gives_its_ledger(connection, app, case, in_rounds):
    submissions, _ = gather([CASES / case["case"]], [], {})
    files = [Submission(each.content, structs.replace(each.hints, application=app)) for each in submissions]
    for batch in [[file] for file in reversed(files)] if in_rounds else [files]:
        assert not load_application(connection, batch, apply=True).refusals

    expected = read(CASES / case["case"] / "expected.csv")

    def key(row):
        return row["currency"], Decimal(row["amount"]), str(row["posted_date"]) if "posted_date" in expected[0] else ""

    assert Counter(map(key, rows_of(connection, "ledger", app))) == {key(row): int(row["count"]) for row in expected}
    if case["accounts"]:
        assert len(rows_of(connection, "accounts", app)) == int(case["accounts"])
    if case["review"]:
        assert bool(rows_of(connection, "review_queue", app)) == (case["review"] == "yes")
