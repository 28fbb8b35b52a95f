"""Identity: what is stored once, what never collides, and which ids last."""

from datetime import date, timedelta

import pytest
from feed_support import all_rows, frollo

from bankdedup.loading import Submission, load_application, parse_hints

from support import amounts, bank_csv, deliver, plaid, rows_of


def day(number):
    return str(date(2026, 1, 1) + timedelta(days=number))


def kept_ids(connection, app):
    return {row["external_id"]: row["transaction_id"] for row in rows_of(connection, "ledger", app)}


@pytest.mark.parametrize("has_ids", [True, False])
def test_ninety_daily_pulls_of_a_sliding_window_store_each_version_once(connection, app, has_ids):
    rows = [(f"t{number}", day(number // 2), f"-{number % 7 + 3}.10", "KIOSK") for number in range(240)]

    def pull(first):
        window = rows[2 * first : 2 * (first + 31)]
        hints = {"application": app, "account": "4417", "period_start": day(first), "as_of": day(first + 31)}
        return Submission(plaid(window) if has_ids else bank_csv([row[1:] for row in window]), parse_hints(hints))

    pulls = [pull(first) for first in range(90)]
    for batch in (pulls[:80], *([each] for each in pulls[80:])):
        assert load_application(connection, batch, apply=True).status == "loaded"
    assert len(rows_of(connection, "source_rows", app)) == len(amounts(connection, app)) == len(rows)


def test_one_id_on_another_account_source_or_application_never_collides(connection, app):
    for name in (app, app + "-other"):
        deliver(connection, name, plaid([("1", day(0), "-1", "FEE")], account="a", mask="1111"))
        deliver(connection, name, plaid([("1", day(0), "-2", "FEE")], account="b", mask="2222"))
        deliver(connection, name, plaid([("1", day(0), "-3", "FEE")], account="a", mask="1111"), source="reseller")
        deliver(connection, name, frollo([("1", day(0), "-4", "FEE"), ("1", day(0), "-5", "FEE", {"account": "7350"})]))
        assert amounts(connection, name) == ["-5.00", "-4.00", "-3.00", "-2.00", "-1.00"]
    assert len({row["transaction_id"] for name in (app, app + "-other") for row in all_rows(connection, name)}) == 10


def test_a_renewed_consent_doubles_no_salary_keeps_real_repeats_and_changes_no_id(connection, app):
    history = [
        (100, day(0), "4200", "SALARY KILN WORKS"),
        (101, day(1), "-4.50", "BLUE DOOR COFFEE"),
        (102, day(1), "-4.50", "BLUE DOOR COFFEE"),
        (103, day(2), "-900", "HARBOUR LETTINGS"),
    ]
    deliver(connection, app, frollo(history), as_of=day(3))
    before = kept_ids(connection, app)
    assert len(before) == 4
    for renewals in (1, 2):
        twins = [(key + 60 * number, *rest) for number in range(renewals + 1) for key, *rest in history]
        deliver(connection, app, frollo(twins[::-1]), as_of=day(3 + renewals))
        assert kept_ids(connection, app) == before
        assert {row["match_reason"] for row in all_rows(connection, app)} == {None, "reconsent_twin"}


@pytest.mark.parametrize(
    ("amount", "text", "count"),
    [
        ("-3", "ATM FEE", 2),
        ("80", "REFUND", 2),
        ("80", "PAYROLL KILN WORKS", 1),
        ("900", "TRANSFER", 1),
        ("-900", "TRANSFER", 2),
        ("-2000", "WIRE OUT", 1),
    ],
)
def test_risk_settles_a_doubtful_pair_by_direction_size_and_kind_and_asks_a_person(
    connection, app, amount, text, count
):
    deliver(connection, app, frollo([(key, day(0), amount, text) for key in (100, 9000)]))
    assert len(amounts(connection, app)) == count
    assert [item["kind"] for item in rows_of(connection, "review_queue", app)] == ["doubtful_repeat"]


@pytest.mark.parametrize("order", [1, -1])
def test_manual_entries_are_claimed_one_to_one_in_either_order(connection, app, order):
    entries = bank_csv(
        [(day(3), "-60", "Window cleaner"), (day(3), "-60", "Window cleaner"), (day(4), "-15", "Stamps")]
    )
    feed = plaid([("a", day(0), "-9", "KIOSK"), ("b", day(5), "-60", "CLEARVIEW"), ("c", day(4), "-15", "POST OFFICE")])
    for content, hints in [(entries, {"source": "manual", "account": "4417"}), (feed, {"as_of": day(9)})][::order]:
        deliver(connection, app, content, **hints)
    ledger = [(row["source"], row["amount"]) for row in rows_of(connection, "ledger", app, "amount, source")]
    assert ledger == [("manual", -60), ("plaid", -60), ("plaid", -15), ("plaid", -9)]
    queue = rows_of(connection, "review_queue", app)
    assert [(item["kind"], item["amount_at_stake"]) for item in queue] == [("awaiting_bank", 60)]
