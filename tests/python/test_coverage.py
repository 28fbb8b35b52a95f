"""Each account has a timeline: the authoritative source for each range of days, or a gap."""

import json

from support import deliver, plaid, rows_of, statement


def busy(*spans, account="plaid-account"):
    days = [f"2026-05-{day:02}" for first, last in spans for day in range(first, last + 1)]
    return plaid([(day, day, f"-{day[-2:]}.10", "Shop") for day in days], account=account)


def may(first, last, as_of):
    return {"period_start": f"2026-05-{first:02}", "period_end": f"2026-05-{last:02}", "as_of": as_of}


def timeline(connection, app):
    rows = rows_of(connection, "coverage", app, "start_date")
    return [(f"{row['start_date']:%m-%d}", f"{row['end_date']:%m-%d}", row["source"]) for row in rows]


def test_the_day_of_a_pull_is_not_covered(connection, app):
    deliver(connection, app, busy((1, 10)), **may(1, 10, "2026-05-10T12:00:00Z"))
    assert timeline(connection, app) == [("05-01", "05-09", "plaid")]


def test_a_silent_outage_is_a_gap_and_one_item_until_a_statement_fills_it(connection, app):
    deliver(connection, app, busy((1, 9), (22, 31)), **may(1, 31, "2026-06-09"))
    assert timeline(connection, app) == [
        ("05-01", "05-09", "plaid"),
        ("05-10", "05-21", None),
        ("05-22", "05-31", "plaid"),
    ]
    deliver(connection, app, statement([("2026-05-15", "900", "CLIENT")], "2026-05-10", "2026-05-21"))
    assert timeline(connection, app)[1] == ("05-10", "05-21", "statement")
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["outage"]


def test_a_feed_that_died_covers_nothing_after_its_last_row(connection, app):
    deliver(connection, app, busy((1, 15)), **may(1, 31, "2026-06-02"))
    assert timeline(connection, app) == [("05-01", "05-15", "plaid")]


def test_the_fresher_link_rules_where_a_relink_overlaps(connection, app):
    deliver(connection, app, busy((1, 20), account="old"), **may(1, 20, "2026-05-21"))
    deliver(connection, app, busy((15, 31), account="new"), **may(15, 31, "2026-06-01"))
    assert timeline(connection, app) == [("05-01", "05-14", "plaid"), ("05-15", "05-31", "plaid")]


def test_a_missing_statement_month_is_a_gap(connection, app):
    deliver(connection, app, statement([], "2026-03-01", "2026-03-31"))
    deliver(connection, app, statement([], "2026-05-01", "2026-05-31"))
    assert [source for _, _, source in timeline(connection, app)] == ["statement", None, "statement"]
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["coverage_gap"]


def test_a_partial_page_covers_only_the_days_between_its_rows(connection, app):
    page = json.loads(busy((20, 31))) | {"total_transactions": 31}
    deliver(connection, app, json.dumps(page).encode(), **may(1, 31, "2026-06-02"))
    assert timeline(connection, app) == [("05-21", "05-30", "plaid")]


def test_a_pull_that_failed_covers_nothing(connection, app):
    account = {"id": "a", "name": "Checking", "currency": "USD", "balance-date": 1780300000, "transactions": []}
    response = {"errors": ["The connection needs attention"], "accounts": [account | {"org": {}, "balance": "1"}]}
    deliver(connection, app, json.dumps(response).encode(), **may(1, 31, "2026-06-02"))
    assert len(rows_of(connection, "accounts", app)) == 1
    assert timeline(connection, app) == []
