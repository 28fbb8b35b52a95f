import json

import pytest

from support import deliver, plaid, rows_of, statement

FIGURES = ("ledger_rows", "rows_lost", "amount_lost", "rows_doubled", "amount_doubled", "key_collisions")


@pytest.fixture
def overlapping(connection, app):
    """Two real coffees, a sale that the sources word and date differently, and a cheque that the feed missed."""
    coffees = [("2026-05-04", "-4.50", "COFFEE")] * 2
    printed = [*coffees, ("2026-05-06", "-60.00", "CHECK 101"), ("2026-05-07", "100.00", "DEPOSIT TILLPOINT")]
    deliver(connection, app, statement(printed, "2026-05-01", "2026-05-31"))
    feed = [("a", *coffees[0]), ("b", *coffees[1]), ("c", "2026-05-08", "100.00", "Tillpoint")]
    deliver(connection, app, plaid([*feed, ("d", "2026-06-02", "-31.00", "FUEL")]))
    return app


def test_parity_counts_what_each_method_loses_and_doubles(connection, overlapping):
    key, key_in_june, blocks, _ = rows_of(connection, "parity", overlapping, "method, month")
    assert [key[figure] for figure in FIGURES] == [4, 1, 4.5, 1, 100, 1]
    assert [blocks[figure] for figure in FIGURES] == [4, 1, 60, 0, 0, None]
    assert key["key_collision_rate"] == 0.25
    assert (key_in_june["inflow_difference"], key_in_june["six_month_inflow_difference"]) == (0, 100)


def test_a_difference_fails_the_check_only_past_a_tolerance(cli, overlapping):
    check = ("check", "--application", overlapping, "--parity")
    assert "coverage_blocks" in cli(*check).output
    assert "FAILED  composite_key" in cli(*check, "--tolerance", 30, code=1).output
    cli(*check, "--method", "coverage_blocks", "--tolerance", 30)
    # One row in five is wrong, but 60 of 200 in money.
    cli(*check, "--method", "coverage_blocks", "--tolerance", 29, code=1)


def test_parity_is_in_the_json(cli, overlapping):
    printed = json.loads(
        cli("check", "--application", overlapping, "--parity", "--tolerance", 0, "--json", code=1).stdout
    )
    assert printed["passed"] is False
    assert [(row["method"], row["rows_wrong_percent"]) for row in printed["parity"]] == [
        ("composite_key", "40.00"),
        ("coverage_blocks", "20.00"),
    ]


def test_a_tolerance_without_parity_is_a_usage_error(cli):
    assert "--parity" in cli("check", "--tolerance", 1, code=2).output
