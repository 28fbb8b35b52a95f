"""Each file finds its account from evidence, and a person can move one."""

from datetime import date, timedelta
from decimal import Decimal

import pytest

from bankdedup.errors import BankdedupError
from bankdedup.loading import Submission, load_application, parse_hints
from bankdedup.review import accounts
from bankdedup.review.decisions import decide

from support import amounts, bank_csv, deliver, plaid, rows_of, statement

MARCH, APRIL = ("2026-03-01", "2026-03-31"), ("2026-04-01", "2026-04-30")


def day(number):
    return str(date(2026, 2, 28) + timedelta(days=number))


def shopping(first, last, cents=25):
    return [(day(n), f"-{n + 10}.{cents}", f"SHOP {n}") for n in range(first, last + 1)]


def with_balances(rows, opening):
    lines, balance = ["Date,Description,Amount,Balance\n"], Decimal(opening)
    for when, amount, text in rows:
        balance += Decimal(amount)
        lines.append(f"{when},{text},{amount},{balance}\n")
    return "".join(lines).encode()


def account_count(connection, app):
    return len(rows_of(connection, "accounts", app))


def test_seventy_overlapping_exports_that_name_no_account_are_one_account(connection, app):
    hints = parse_hints({"application": app, "currency": "USD"})
    files = [Submission(bank_csv(shopping(n, n + 11)), hints, f"{n}.csv") for n in range(1, 71)]
    assert load_application(connection, files, apply=True).status == "loaded"
    assert (account_count(connection, app), len(amounts(connection, app))) == (1, 81)


@pytest.mark.parametrize(
    "hints", [{"account": "4417"}, {"connection": "bank"}, {"account": "4417", "connection": "bank"}]
)
def test_exports_of_two_accounts_under_one_name_withdraw_nothing_from_each_other(connection, app, hints):
    fee = [(day(9), "-12.00", "MONTHLY FEE")]
    deliver(connection, app, with_balances(shopping(1, 8) + fee, "900"), as_of=day(10), **hints)
    before = {row["transaction_id"] for row in rows_of(connection, "ledger", app)}
    deliver(connection, app, with_balances(shopping(1, 8, cents=60) + fee, "5000"), as_of=day(11), **hints)
    assert (account_count(connection, app), len(amounts(connection, app))) == (2, 18)
    assert before < {row["transaction_id"] for row in rows_of(connection, "ledger", app)}


def test_a_feed_places_statements_of_one_masked_number_that_share_no_day(connection, app):
    one, other = shopping(1, 20), shopping(35, 55, cents=60)
    for key, rows in [("one", one + shopping(35, 55)), ("other", shopping(1, 20, cents=60) + other)]:
        deliver(connection, app, plaid([(f"{key}{n}", *row) for n, row in enumerate(rows)], account=key))
    deliver(connection, app, statement(one, *MARCH))
    deliver(connection, app, statement(other, *APRIL, opening="7000.00"))
    assert (account_count(connection, app), len(amounts(connection, app))) == (2, 82)


def test_unnamed_exports_that_each_hold_a_part_of_one_day_keep_both_coffees(connection, app):
    coffee = (day(5), "-4.50", "CAFE")
    deliver(connection, app, with_balances([*shopping(1, 4), coffee], "1000.37"))
    deliver(connection, app, with_balances([coffee, *shopping(6, 9)], "944.87"))
    assert account_count(connection, app) == 1
    assert amounts(connection, app).count("-4.50") == 2


def test_numbered_instalments_in_exports_that_name_no_account_each_count(connection, app):
    for number in (1, 2, 3):
        rows = [(day(2), "-234.52", f"LOJA Parcela {number}/6"), *shopping(1, 6)]
        deliver(connection, app, bank_csv(rows), account_type="credit_card")
    assert amounts(connection, app).count("-234.52") == 3
    assert len(amounts(connection, app)) == 9


def test_two_idle_accounts_that_pay_the_same_fee_every_month_stay_two(connection, app):
    fees = [(f"2026-{month:02}-28", "-12", "MONTHLY FEE") for month in range(1, 13)]
    for mask in ("4417", "9001"):
        deliver(connection, app, plaid([(f"{mask}-{n}", *row) for n, row in enumerate(fees)], account=mask, mask=mask))
    assert len(amounts(connection, app)) == 24


def test_a_file_moves_to_another_account_or_its_own_and_back_with_its_ids_and_decisions(cli, connection, app):
    deliver(connection, app, statement(shopping(1, 3), *MARCH), name="march.json")
    deliver(connection, app, statement(shopping(35, 37), *APRIL, opening="963.25"), name="april.json")
    deliver(connection, app, plaid([("a", *shopping(35, 35)[0])], mask="9001"))
    ids = {row["transaction_id"] for row in rows_of(connection, "transactions", app)}
    decide(connection, rows_of(connection, "ledger", app, "amount")[0]["transaction_id"], "exclude", author="desk")
    before = amounts(connection, app)
    assert (account_count(connection, app), len(before)) == (2, 6)

    cli("accounts", "move", "april.json", "9001", "--application", app)
    assert (account_count(connection, app), len(amounts(connection, app))) == (2, 5)
    cli("accounts", "move", "april.json", "--application", app)
    assert (account_count(connection, app), amounts(connection, app)) == (3, before)
    moved = next(row["stream_id"] for row in rows_of(connection, "streams", app) if "~" in row["stream_id"])
    cli("accounts", "undo", moved, "--application", app)
    assert (account_count(connection, app), amounts(connection, app)) == (2, before)
    assert {row["transaction_id"] for row in rows_of(connection, "transactions", app)} == ids


def test_the_two_parts_of_a_split_label_can_be_linked_again(connection, app):
    for cents, opening in [(25, "900"), (60, "5000")]:
        deliver(connection, app, statement(shopping(1, 8, cents), *MARCH, opening=opening))
    one, other = (row["stream_id"] for row in rows_of(connection, "streams", app))
    accounts.link(connection, app, one, other, author="desk")
    assert (account_count(connection, app), len(amounts(connection, app))) == (1, 16)


def test_a_file_cannot_move_to_an_account_of_another_currency(connection, app):
    deliver(connection, app, statement(shopping(1, 3), *MARCH), name="march.json")
    deliver(connection, app, statement(shopping(1, 3), *MARCH, currency="EUR", account_number="9001"))
    with pytest.raises(BankdedupError, match="EUR and USD"):
        accounts.move(connection, app, "march.json", "9001", author="desk")


def test_one_equal_row_at_the_edge_does_not_join_two_accounts_that_end_alike(connection, app):
    """The quiet account's last coffee, and the busy one's first of the next month."""
    busy, quiet = shopping(1, 28), [(day(2), "-8.10", "BAKER"), (day(15), "-9.20", "BAKER"), (day(31), "-4.75", "CAFE")]
    later = [(day(33), "-4.75", "CAFE"), *shopping(34, 58)]
    after_march = 9000 + sum(Decimal(amount) for _, amount, _ in busy)
    files = [(busy, 9000), (later, after_march), (busy[20:] + later, 9000 + sum(Decimal(row[1]) for row in busy[:20]))]
    for rows, opening in [*files, (quiet, "300.17")]:
        deliver(connection, app, with_balances(rows, opening), account="4417")
    assert (account_count(connection, app), len(amounts(connection, app))) == (2, 57)


@pytest.mark.parametrize("hints", [{}, {"account": "4417"}])
def test_a_few_days_of_savings_that_mirror_transfers_are_not_checking_inverted(connection, app, hints):
    transfers = [(day(22), "-500.00"), (day(25), "-250.00"), (day(29), "-1000.00")]
    checking = sorted([*shopping(1, 31), *((when, amount, "TRANSFER") for when, amount in transfers)])
    savings = [(when, amount[1:], "DEPOSIT") for when, amount in transfers] + [(day(45), "3.12", "INTEREST")]
    deliver(connection, app, statement(checking, *MARCH))
    deliver(connection, app, bank_csv(savings), account_type="checking", **hints)
    assert sorted(amounts(connection, app)) == sorted(amount for _, amount, _ in checking + savings)


def test_exports_cut_by_posting_and_dated_by_purchase_are_one_account_and_share_no_row(connection, app):
    fare = (day(30), "-2.75", "METRO")
    stragglers = [(day(12), "-61.40", "SHOP HOTEL"), (day(20), "-72.15", "SHOP CARS"), (day(29), "-8.05", "SHOP 2")]
    march, april = [*shopping(1, 30), fare], [*stragglers, fare, *shopping(31, 60, cents=60)]
    for rows in (march, april):
        deliver(connection, app, bank_csv(rows))
    assert (account_count(connection, app), len(amounts(connection, app))) == (1, len(march + april))


@pytest.mark.parametrize(
    ("shared", "accounts_found"),
    [
        ([(day(1), "2500.00", "ONLINE TRANSFER REF KSFKK1I")], 1),
        ([(day(1), "2500.00", "TRANSFER"), (day(2), "-2500.00", "TRANSFER")], 1),
        ([(day(1), "-12.00", "MONTHLY FEE")], 2),
    ],
)
def test_an_export_that_ends_in_a_statements_first_days_joins_it_on_telling_rows(
    connection, app, shared, accounts_found
):
    deliver(connection, app, statement([*shared, (day(25), "1.55", "INTEREST")], *MARCH))
    deliver(connection, app, with_balances([(day(-20), "-40.00", "ATM"), (day(-9), "-60.00", "ATM"), *shared], "700"))
    assert account_count(connection, app) == accounts_found


def test_two_debits_that_bounce_in_the_next_file_invert_neither(connection, app):
    debits = [(day(30), "-297.73", "ACH LENDER"), (day(31), "-443.26", "ACH SUPPLIER")]
    march = [*shopping(1, 29), *debits]
    april = [*((day(32), amount[1:], f"RETURNED {text}") for _, amount, text in debits), *shopping(33, 60)]
    deliver(connection, app, with_balances(march, "9000.37"))
    closing = Decimal("9000.37") + sum(Decimal(amount) for _, amount, _ in march)
    deliver(connection, app, statement(april, *APRIL, opening=str(closing)))
    assert sorted(amounts(connection, app)) == sorted(amount for _, amount, _ in march + april)


def test_a_statement_that_takes_over_within_a_day_still_pairs_with_the_export_before_that(connection, app):
    rows = shopping(1, 20)
    deliver(connection, app, with_balances(rows, "1000.37"))
    deliver(connection, app, statement(rows[:19], day(1), day(19), opening="1000.37"))
    closing = Decimal("1000.37") + sum(Decimal(amount) for _, amount, _ in rows)
    deliver(connection, app, statement(shopping(20, 31, cents=60), day(20), day(31), opening=str(closing)))
    assert (account_count(connection, app), len(amounts(connection, app))) == (1, 32)


def test_two_rows_in_common_under_other_digits_are_reviewed(connection, app):
    deliver(connection, app, bank_csv(shopping(1, 31)), account="9001")
    deliver(connection, app, statement(shopping(30, 45), day(30), day(59)))
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["possibly_one_account"]
