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
DUPLICATES = """
    with flagged as (select * from transactions where application_id = %s)
    select
        copy.source, copy.posted_date, trim_scale(copy.amount) as amount, copy.status, copy.match_reason,
        kept.source as kept_source, kept.posted_date as kept_date, count(*)
    from flagged as copy left join flagged as kept on kept.transaction_id = copy.duplicate_of
    where copy.is_duplicate
    group by 1, 2, 3, 4, 5, 6, 7
    order by 2, 3, 1, 5
"""


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("in_rounds", [False, True], ids=["at_once", "in_rounds"])
@pytest.mark.parametrize("case", read(CASES / "index.csv"), ids=lambda case: case["case"])
def test_a_case_gives_its_ledger(connection, app, case, in_rounds):
    submissions = gather([CASES / case["case"]], [], {}).submissions
    files = [Submission(each.content, structs.replace(each.hints, application=app)) for each in submissions]
    for batch in [[file] for file in reversed(files)] if in_rounds else [files]:
        assert not load_application(connection, batch, apply=True).refusals

    expected = read(CASES / case["case"] / "expected.csv")

    def key(row):
        return row["currency"], Decimal(row["amount"]), str(row["posted_date"]) if "posted_date" in expected[0] else ""

    assert Counter(map(key, rows_of(connection, "ledger", app))) == {key(row): int(row["count"]) for row in expected}
    duplicates = CASES / case["case"] / "duplicates.csv"
    found = [{name: str(value) for name, value in row.items()} for row in connection.execute(DUPLICATES, [app])]
    assert found == (read(duplicates) if duplicates.exists() else [])
    if (check := CASES / case["case"] / "check.sql").exists():
        (result,) = connection.execute(check.read_text().replace(f"'{case['case']}'", f"'{app}'"))
        assert list(result.values()) == [True]
    if case["accounts"]:
        assert len(rows_of(connection, "accounts", app)) == int(case["accounts"])
    if case["review"]:
        assert bool(rows_of(connection, "review_queue", app)) == (case["review"] == "yes")
