"""Rows of several streams become one ledger, and each copy says why it is one."""

import json
from datetime import date

import pytest
from matching_support import EXPORT, MAY, day, feed

from support import amounts, bank_csv, deliver, plaid, rows_of, statement


def pairs(connection, app):
    """Each duplicate's text, with its kept row's text and the reason."""
    rows = {row["transaction_id"]: row for row in rows_of(connection, "transactions", app)}
    copies = (row for row in rows.values() if row["is_duplicate"])
    return sorted((row["description"], rows[row["duplicate_of"]]["description"], row["match_reason"]) for row in copies)


def kinds(connection, app):
    return [row["kind"] for row in rows_of(connection, "review_queue", app, "kind")]


def test_each_copy_says_how_it_was_matched(connection, app):
    deliver(connection, app, feed([(day(4), "-1", "Cafe"), (day(9), "-2", "Fuel"), (day(20), "-3", "Books")]), **MAY)
    printed = [(day(4), "-1", "CAFE"), (day(9), "-2", "POS 0412 FUEL"), (day(18), "-3", "BOOKS LTD")]
    deliver(connection, app, statement(printed, day(1), day(31)))
    assert pairs(connection, app) == [
        ("BOOKS LTD", "Books", "nearby_date"),
        ("CAFE", "Cafe", "exact"),
        ("POS 0412 FUEL", "Fuel", "same_day"),
    ]


def test_text_says_which_equal_amounts_belong_together(connection, app):
    deliver(connection, app, feed([(day(4), "-20", "Zephyr Cab"), (day(4), "-20", "Moss Cycles")]), **MAY)
    printed = [(day(4), "-20", text) for text in ("ATM MILL RD", "SQ *ZEPHYR CAB 12", "TST* MOSS CYCLES")]
    deliver(connection, app, statement(printed, day(1), day(31)))
    assert [pair[:2] for pair in pairs(connection, app)] == [
        ("SQ *ZEPHYR CAB 12", "Zephyr Cab"),
        ("TST* MOSS CYCLES", "Moss Cycles"),
    ]


@pytest.mark.parametrize(("shift", "per_day"), [(1, 1), (2, 1), (-1, 1), (3, 2), (-3, 3), (2, 6), (1, 80)])
def test_a_shifted_daily_run_is_counted_once(connection, app, shift, per_day):
    days = sorted([*range(5, 25)] * per_day)
    deliver(connection, app, feed([(day(n + shift), "-189", "Loan") for n in days]), **MAY)
    deliver(connection, app, statement([(day(n), "-189", "LOAN") for n in days], day(1), day(31)))
    deliver(connection, app, bank_csv([(day(n), "-189.00", "LOAN") for n in days]), **MAY, **EXPORT)
    assert len(amounts(connection, app)) == len(days)
    assert "nearby_date" in {reason for _, _, reason in pairs(connection, app)}


@pytest.mark.parametrize(("first", "last"), [(1, 3), (1, 14), (28, 31)])
def test_a_busy_run_at_the_edge_of_two_sources_is_counted_once(connection, app, first, last):
    fares = [(day(n), "-2.75", "BUS") for n in range(first, last + 1)] * 70
    deliver(connection, app, feed(fares), **MAY)
    deliver(connection, app, bank_csv(fares), **MAY, **EXPORT)
    assert [reason for *_, reason in pairs(connection, app)] == ["exact"] * len(fares)


@pytest.mark.parametrize(("off_by", "count"), [("-2.75", 9), ("0", 8), ("-3", 8)])
def test_a_stated_balance_says_whether_two_sources_each_missed_a_fare(connection, app, off_by, count):
    days = [7, 9, 11, 13, 14, 18, 20, 22, 24]
    deliver(connection, app, feed([(day(n + 1), "-2.75", "Bus") for n in days if n != 13]), **MAY)
    printed = [(day(n), "-2.75", "BUS") for n in days if n != 14]
    deliver(connection, app, statement(printed, day(1), day(31), off_by=off_by))
    assert len(amounts(connection, app)) == count


def test_a_feeds_own_balance_says_whether_a_row_is_listed_twice(connection, app):
    def pull(number, balance, *rows):
        body = json.loads(plaid([(f"id{number}-{index}", day(number), *row) for index, row in enumerate(rows)]))
        body["accounts"][0]["balances"] = {"current": balance}
        content = json.dumps(body).encode()
        deliver(connection, app, content, period_start=day(number), period_end=day(number), as_of=day(number + 1))

    pull(4, 500, ("-1", "Stamp"))
    pull(6, 486, ("-7", "Tea"), ("-7", "Tea"))
    pull(8, 446, ("-40", "Fuel"), ("-40", "Fuel"))
    assert amounts(connection, app) == ["-40.00", "-7.00", "-7.00", "-1.00"]
    assert pairs(connection, app) == [("Fuel", "Fuel", "surplus_copy")]


def test_a_large_deposit_that_only_a_feed_lists_twice_counts_once_until_reviewed(connection, app):
    takings = [(day(n % 28 + 1), f"{600 + n}.37", "Payout") for n in range(60)]
    twice = [takings[9], *[(day(12), "1000", "Transfer")] * 2, *[(day(13), "-31.20", "Tickets")] * 2]
    deliver(connection, app, feed(takings + twice), **MAY)
    assert pairs(connection, app) == [("Payout", "Payout", "doubtful_repeat")]
    assert kinds(connection, app) == ["doubtful_repeat"]


def test_an_unusual_repeat_counts_once_unless_a_person_or_a_named_rule_keeps_it(cli, connection, app):
    purchases = [(day(n % 28 + 1), f"-{10 + n}.37", "SHOP") for n in range(60)] + [(day(9), "-214.80", "AIR TICKET")]
    deliver(connection, app, feed([*purchases, purchases[-1]]), **MAY)
    deliver(connection, app, bank_csv(purchases), **MAY, **EXPORT)
    (item,) = rows_of(connection, "review_queue", app)
    assert (item["kind"], amounts(connection, app).count("-214.80")) == ("doubtful_repeat", 1)

    with connection.transaction(force_rollback=True):
        connection.execute(
            "insert into repeat_risk (rule_order, description_pattern, verdict) values (1, 'air', 'keep')"
        )
        connection.execute("select analyse_application(%s)", [app])
        assert (kinds(connection, app), amounts(connection, app).count("-214.80")) == ([], 2)

    cli("review", "distinct", item["item_id"], "--author", "desk")
    assert (kinds(connection, app), amounts(connection, app).count("-214.80")) == ([], 2)


def test_a_relink_with_no_overlap_merges_no_fares(connection, app):
    for account, first, last in [("old", 1, 15), ("new", 16, 31)]:
        fares = feed([(day(n), "-2.75", "Bus") for n in range(first, last + 1)], account=account)
        deliver(connection, app, fares, period_start=day(first), period_end=day(last), as_of=day(last + 1))
    assert len(amounts(connection, app)) == 31
    assert len(rows_of(connection, "accounts", app)) == 1


def test_streams_that_date_alike_do_not_pair_each_others_missed_fares(connection, app):
    shared = [(day(n), f"-{n}.11", "SHOP") for n in range(1, 31)]
    fares = [(day(n), "-2.75", "BUS") for n in range(1, 31)]
    deliver(connection, app, feed(shared + fares[:9] + fares[10:]), **MAY)
    deliver(connection, app, bank_csv(shared + fares[:11] + fares[12:]), **MAY, **EXPORT)
    assert amounts(connection, app).count("-2.75") == 30


def test_a_second_salary_that_another_source_lacks_is_counted_once_and_reviewed(connection, app):
    rows = [(day(15), "2400.00", "PAYROLL"), (day(16), "-4.50", "CAFE")]
    deliver(connection, app, feed(rows * 2), **MAY)
    assert amounts(connection, app) == ["-4.50", "-4.50", "2400.00", "2400.00"]
    deliver(connection, app, bank_csv(rows), **MAY, **EXPORT)
    assert amounts(connection, app) == ["-4.50", "-4.50", "2400.00"]
    assert kinds(connection, app) == ["doubtful_repeat"]


def test_a_proven_statement_flags_a_feeds_copy_but_not_a_debit_that_it_leaves_out(connection, app):
    deliver(connection, app, feed([(day(12), "-9", "Deli"), (day(12), "-9", "Deli"), (day(14), "-700", "Loan")]), **MAY)
    deliver(connection, app, statement([(day(12), "-9", "DELI")], day(1), day(31)))
    assert amounts(connection, app) == ["-700.00", "-9.00"]
    assert ("Deli", "Deli", "surplus_copy") in pairs(connection, app)
    assert kinds(connection, app) == ["not_on_statement"]


def test_a_deposit_that_only_a_statement_shows_is_kept_and_reviewed(connection, app):
    deliver(connection, app, feed([(day(12), "-9", "Deli")]), **MAY)
    deliver(connection, app, statement([(day(12), "-9", "DELI"), (day(14), "5000", "CLIENT")], day(1), day(31)))
    assert amounts(connection, app) == ["-9.00", "5000.00"]
    (item,) = rows_of(connection, "review_queue", app)
    assert (item["kind"], item["amount_at_stake"]) == ("statement_only_deposit", 5000)


def test_a_pending_row_points_past_a_copy_to_the_row_that_is_kept(connection, app):
    hold = (day(3), "-40", "Bistro", {"pending": True})
    deliver(connection, app, feed([hold, (day(5), "-48", "Bistro 22")]), **MAY, source="late_feed")
    deliver(connection, app, statement([(day(5), "-48", "BISTRO LTD")], day(1), day(31)))
    assert pairs(connection, app) == [
        ("Bistro", "BISTRO LTD", "pending_settled"),
        ("Bistro 22", "BISTRO LTD", "same_day"),
    ]


def test_accounts_at_two_banks_stay_apart_although_they_end_alike(connection, app):
    for bank in ("Larkfield Bank", "Tamarack Credit Union"):
        deliver(connection, app, statement([(day(29), "-12", "FEE")], day(1), day(31), institution=bank))
    assert amounts(connection, app) == ["-12.00", "-12.00"]


def test_files_that_name_no_account_are_joined_by_their_rows(connection, app):
    rows = [(day(n), f"-{n}.25", "SHOP") for n in range(1, 13)]
    deliver(connection, app, bank_csv(rows[:8]))
    deliver(connection, app, bank_csv(rows[4:]))
    assert len(amounts(connection, app)) == 12
    assert [row["currency"] for row in rows_of(connection, "accounts", app)] == ["XXX"]


def test_an_empty_response_joins_the_account_that_it_names(connection, app):
    deliver(connection, app, feed([(day(n), f"-{n}.25", "Shop") for n in range(1, 31)]), **MAY)
    deliver(
        connection, app, b'{"found": 0, "displaying": 0, "moreAvailable": false, "transactions": []}', **MAY, **EXPORT
    )
    assert [row["sources"] for row in rows_of(connection, "accounts", app)] == [["finicity", "plaid"]]


def test_fares_that_each_source_missed_do_not_cancel_although_they_date_differently(connection, app):
    def posting_day(n):
        return n + {4: 3, 5: 2}.get(date.fromisoformat(day(n)).weekday(), 1)

    shared = [(n, f"-{n}.11", "SHOP") for n in range(1, 86)]
    fares = [(n, "-2.75", "BUS") for n in range(4, 80) if date.fromisoformat(day(n)).weekday() in (0, 3)]
    hints = {"period_start": day(1), "period_end": day(90), "as_of": day(92)}
    deliver(connection, app, feed([(day(n), *rest) for n, *rest in shared + fares[:5] + fares[6:]]), **hints)
    posted = [(day(posting_day(n)), *rest) for n, *rest in shared + fares[:19] + fares[20:]]
    deliver(connection, app, bank_csv(posted), **hints, **EXPORT)
    assert amounts(connection, app).count("-2.75") == len(fares)


@pytest.mark.parametrize(("text", "count"), [("POS WREN BOOKS 0412", 1), ("ATM MILL RD", 2)])
def test_a_purchase_that_posts_weeks_late_pairs_on_its_payee_and_never_on_its_amount_alone(
    connection, app, text, count
):
    deliver(connection, app, feed([(day(3), "-58.60", "Wren Books"), (day(9), "-2", "Fuel")]), **MAY)
    deliver(connection, app, statement([(day(9), "-2", "FUEL"), (day(24), "-58.60", text)], day(1), day(31)))
    assert amounts(connection, app).count("-58.60") == count


def test_a_monthly_charge_in_two_sources_that_do_not_overlap_counts_twice(connection, app):
    deliver(connection, app, statement([(day(20), "-14.99", "REELHOUSE")], day(1), day(31)))
    deliver(connection, app, feed([(day(51), "-14.99", "Reelhouse")]), period_start=day(32), as_of=day(62))
    assert amounts(connection, app) == ["-14.99", "-14.99"]


def test_a_payment_keeps_its_id_as_copies_arrive_and_as_the_priority_flips(connection, app):
    deliver(connection, app, statement([(day(4), "-1", "CAFE")], day(1), day(31)))
    (first,) = rows_of(connection, "ledger", app)
    deliver(connection, app, feed([(day(4), "-1", "Cafe")]), **MAY)
    (kept,) = rows_of(connection, "ledger", app)
    assert (kept["source"], kept["payment_id"]) == ("plaid", first["transaction_id"])
    with connection.transaction(force_rollback=True):
        connection.execute("update source_priority set priority = 0 where source = 'statement'")
        assert rows_of(connection, "ledger", app) == [first]
