"""A person corrects a category, and the correction lasts as other decisions do."""

import json
import zipfile

import pytest

from bankdedup.export.evidence import bundle
from bankdedup.review import categories, decisions

from support import deliver, plaid, rows_of, statement

MARCH = ("2026-03-01", "2026-03-31")
ROWS = [
    ("2026-03-02", "9000.00", "TERN TRUST"),
    *((f"2026-03-{day:02}", "-400.00", "OAK RIVER") for day in (6, 13, 20, 27)),
    ("2026-03-14", "400.00", "ACH RETURN OAK RIVER"),
]


@pytest.fixture
def deposit(connection, app):
    deliver(connection, app, statement(ROWS, *MARCH))
    return rows_of(connection, "ledger", app, "amount desc")[0]["transaction_id"]


def figures(connection, app):
    (row,) = rows_of(connection, "cashflow_summary", app)
    return [row[name] for name in ("adjusted_inflow", "financing_in", "debt_payments_out", "active_debt_count")]


def test_a_rows_correction_outlasts_a_preferred_copy_and_is_logged_and_undone(cli, connection, app, deposit):
    assert f"{deposit} is financing" in cli("review", "categorise", "financing", deposit, "--note", "Bridge").stdout
    deliver(connection, app, plaid([(row[0], *row) for row in ROWS]))
    entry = rows_of(connection, "cashflow_entries", app, "amount desc")[0]
    assert entry["transaction_id"] != deposit
    assert (entry["category"], entry["reason"], figures(connection, app)) == ("financing", "decision", [0, 9000, 0, 0])
    assert "Bridge" in cli("review", "log", "--application", app).stdout
    assert "Bridge" in cli("explain", entry["transaction_id"]).stdout
    cli("review", "undo", entry["decision_id"])
    assert figures(connection, app) == [9000, 0, 0, 0]
    assert [each.undone_at is not None for each in decisions.history(connection, app)] == [True]


def test_a_counterpartys_correction_makes_a_debt_reaches_later_rows_and_leaves_a_bounce(cli, connection, app, deposit):
    cli("review", "categorise", "debt-payment", "--counterparty", " oak  river", "--application", app)
    assert figures(connection, app) == [9000, 0, 1200, 1]
    later = statement([("2026-04-03", "-400.00", "ACH OAK RIVER 77")], "2026-04-01", "2026-04-07", opening="8800.00")
    deliver(connection, app, later)
    assert rows_of(connection, "cashflow_entries", app, "posted_date")[-1]["category"] == "debt_payment"
    categories.correct(connection, "other", counterparty="OAK RIVER", application=app, author="desk")
    assert figures(connection, app) == [9000, 0, 0, 0]


def test_calling_a_return_something_else_gives_the_deposit_back(connection, app):
    deliver(connection, app, statement([("2026-03-02", "812.45", "A"), ("2026-03-04", "-812.45", "B")], *MARCH))
    assert figures(connection, app)[0] == 0
    debit = rows_of(connection, "ledger", app, "amount")[0]
    categories.correct(connection, "other", id=debit["transaction_id"], author="desk")
    assert str(figures(connection, app)[0]) == "812.45"


def test_a_correction_that_cannot_hold_is_refused_and_says_why(cli, connection, app, deposit):
    for words, message in [
        (["income", deposit], "not a category"),
        (["fee", deposit], "is money in"),
        (["revenue"], "either a transaction or a counterparty"),
        (["revenue", "--counterparty", "TERN TRUST"], "Name the application"),
        (["revenue", "--counterparty", "tern trst", "--application", app], "Did you mean 'TERN TRUST'?"),
        (["revenue", f"{str(deposit)[:24]}000000000000"], "no posted transaction"),
    ]:
        assert message in cli("review", "categorise", *words, code=1).stderr
    assert decisions.history(connection, app) == []


def test_corrections_travel_in_a_bundle_and_are_erased_with_the_application(cli, connection, app, deposit, tmp_path):
    cli("review", "categorise", "financing", deposit)
    cli("export", "--evidence", app, "--output", path := tmp_path / "evidence.zip")
    cli("forget", "--application", app, "--apply")
    assert rows_of(connection, "category_corrections", app) == []
    cli("ingest", path, "--apply")
    assert figures(connection, app) == [0, 9000, 0, 0]


def test_a_bundle_from_before_there_were_corrections_still_loads(cli, connection, app, deposit, tmp_path):
    cli("export", "--evidence", app, "--output", path := tmp_path / "evidence.zip")
    with zipfile.ZipFile(path) as new, zipfile.ZipFile(older := tmp_path / "older.zip", "w") as old:
        index = json.loads(new.read(bundle.INDEX)) | {"version": 1}
        index["sha256"] = {name: each for name, each in index["sha256"].items() if name not in bundle.NEW_IN_VERSION_2}
        old.writestr(bundle.INDEX, json.dumps(index))
        for name in index["sha256"]:
            old.writestr(name, new.read(name))
    cli("forget", "--application", app, "--apply")
    cli("ingest", older, "--apply")
    assert figures(connection, app) == [9000, 0, 0, 0]
