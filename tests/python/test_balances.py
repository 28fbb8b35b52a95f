"""Statements are judged by their balances, and the ledger is tied out to them."""

import json
from decimal import Decimal

from support import amounts, deliver, plaid, rows_of, statement

MARCH = ("2026-03-01", "2026-03-31")
PULL = {"period_start": MARCH[0], "period_end": MARCH[1], "as_of": "2026-04-02"}
TRUE = [("2026-03-04", "-44.00", "PHONE"), ("2026-03-10", "-231.40", "TYRES"), ("2026-03-17", "-58.12", "GROCER")]
MISREAD = [TRUE[0], ("2026-03-10", "-281.40", "TYRES"), TRUE[2]]
LEDGER = ["-231.40", "-58.12", "-44.00"]


def feed():
    return plaid([(text, day, amount, text) for day, amount, text in TRUE])


def test_a_misread_row_is_paired_with_the_feeds_and_explains_the_difference(connection, app):
    deliver(connection, app, feed(), **PULL)
    deliver(connection, app, statement(MISREAD, *MARCH, off_by="50"))
    assert amounts(connection, app) == LEDGER
    (misread,) = [row for row in rows_of(connection, "transactions", app) if row["match_reason"] == "misread"]
    (tie_out,) = rows_of(connection, "statement_reconciliation", app)
    assert (tie_out["adds_up"], tie_out["difference"], tie_out["ledger_ties"]) == (False, 50, True)
    assert tie_out["explaining_transaction_ids"] == [misread["transaction_id"]]
    (item,) = rows_of(connection, "review_queue", app)
    assert (item["kind"], item["transaction_ids"]) == ("suspect_statement", [misread["transaction_id"]])


def test_two_misread_rows_are_both_paired_and_are_one_item(connection, app):
    deliver(connection, app, feed(), **PULL)
    deliver(connection, app, statement([*MISREAD[:2], ("2026-03-17", "-53.12", "GROCER")], *MARCH, off_by="45"))
    assert amounts(connection, app) == LEDGER
    assert len(rows_of(connection, "review_queue", app)) == 1


def test_a_dropped_row_comes_from_the_feed_and_the_ledger_ties(connection, app):
    deliver(connection, app, feed(), **PULL)
    deliver(connection, app, statement(TRUE[:2], *MARCH, off_by="-58.12"))
    (tie_out,) = rows_of(connection, "statement_reconciliation", app)
    (supplied,) = [row for row in rows_of(connection, "ledger", app) if row["amount"] == Decimal("-58.12")]
    assert (tie_out["ledger_ties"], tie_out["explaining_transaction_ids"]) == (True, [supplied["transaction_id"]])


def test_the_reading_that_adds_up_wins_although_the_other_is_newer(connection, app):
    deliver(connection, app, statement(TRUE, *MARCH), as_of="2026-04-02")
    deliver(connection, app, statement(MISREAD, *MARCH, off_by="50"), as_of="2026-04-09")
    assert amounts(connection, app) == LEDGER
    assert rows_of(connection, "review_queue", app) == []


def test_a_statement_that_a_file_holds_twice_is_counted_once(connection, app):
    deliver(connection, app, json.dumps([json.loads(statement(TRUE, *MARCH))] * 2).encode())
    assert amounts(connection, app) == LEDGER
    assert len(rows_of(connection, "transactions", app)) == 6


def test_equal_fares_bought_on_one_day_and_printed_on_two_statements_are_two(connection, app):
    fare = [("2026-03-31", "-2.75", "BUS")]
    deliver(connection, app, statement(fare, *MARCH))
    deliver(connection, app, statement(fare, "2026-04-01", "2026-04-30", opening="997.25"))
    assert amounts(connection, app) == ["-2.75", "-2.75"]
    tie_outs = rows_of(connection, "statement_reconciliation", app, "period_start")
    assert [(row["ledger_ties"], row["continues_previous"]) for row in tie_outs] == [(True, None), (True, True)]


def test_a_statement_that_does_not_continue_is_reported_and_fails_no_check(cli, connection, app):
    deliver(connection, app, statement(TRUE, *MARCH))
    deliver(connection, app, statement([], "2026-04-01", "2026-04-30", opening="9000.00"))
    assert "does not open where the one before closed" in cli("check", "--application", app).stdout
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["statements_disagree"]


def test_overlapping_statements_that_each_add_up_with_other_rows_are_two_accounts_and_reviewed(connection, app):
    deliver(connection, app, statement(TRUE, *MARCH))
    deliver(connection, app, statement([("2026-03-12", "-7.00", "FERRY")], "2026-03-09", "2026-04-08", opening="50.00"))
    assert amounts(connection, app) == [*LEDGER, "-7.00"]
    assert len(rows_of(connection, "accounts", app)) == 2
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["possibly_one_account"]
