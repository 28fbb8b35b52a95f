"""Revenue and debts of invented businesses. Where it can be, a rule is tested in wording that no seed knows."""

import json
from datetime import date, timedelta
from decimal import Decimal
from random import Random

import pytest

from bankdedup.review import decisions

from support import bank_csv, deliver, plaid, rows_of, statement

HALF_YEAR = ("2026-01-01", "2026-06-30")
SAVINGS = {"account_number": "****7350", "account_type": "savings"}


def every(step, first, amount, text, last="06-30"):
    """A row each `step` days, or each working day if that is 1. `{}` in the text takes a reference in letters."""
    random, start, end = Random(text), date.fromisoformat(f"2026-{first}"), date.fromisoformat(f"2026-{last}")
    days = [start + timedelta(offset) for offset in range(0, (end - start).days + 1, step)]
    return [
        (f"{day:%m-%d}", amount, text.format("".join(random.choices("BCDFGHJKLM", k=6))))
        for day in days
        if step > 1 or day.weekday() < 5
    ]


def monthly(amounts, text):
    return [(f"{month:02}-12", amount, text) for month, amount in enumerate(amounts, start=1)]


def bank(connection, app, rows, period=HALF_YEAR, **fields):
    dated = sorted((f"2026-{day}", amount, text) for day, amount, text in rows)
    deliver(connection, app, statement(dated, *period, **fields))


def money_in(connection, app):
    return [row["category"] for row in rows_of(connection, "cashflow_entries", app, "posted_date") if row["amount"] > 0]


def debts(connection, app):
    found = rows_of(connection, "recurring_payments", app, "amount")
    return [(f"{row['amount']:.2f}", row["frequency"], row["is_active"]) for row in found if row["is_debt"]]


def summary(connection, app, *columns):
    (row,) = rows_of(connection, "cashflow_summary", app)
    return [row[column] for column in columns]


STORIES = {
    "an advance is known by its repayments": (
        [("03-02", "19400.00", "EING QUILLMARK 88K1"), *every(7, "03-09", "-905.15", "ZUG QUILLMARK {}")],
        ["financing"],
        [("905.15", "weekly", True)],
    ),
    "an advance with only two repayments so far": (
        [("06-15", "19400.00", "QUILLMARK"), *every(7, "06-22", "-905.15", "QUILLMARK")],
        ["financing"],
        [("905.15", "weekly", True)],
    ),
    "a customer who pays on the funder's day stays a customer": (
        [("03-02", "9700.00", "QUILLMARK"), ("03-03", "30000.00", "MARLOW"), *every(1, "03-04", "-99.10", "QUILLMARK")],
        ["financing", "revenue"],
        [("99.10", "daily", True)],
    ),
    "a funder wires under another name": (
        [("03-02", "24250.00", "TERN TRUST"), *every(1, "03-04", "-260.40", "PVX")],
        ["financing"],
        [("260.40", "daily", True)],
    ),
    "a renewal ends one debt and starts another": (
        [
            *every(1, "01-02", "-150.00", "PVX", last="03-31"),
            ("04-01", "30000.00", "PVX"),
            *every(1, "04-02", "-310.00", "PVX"),
        ],
        ["financing"],
        [("150.00", "daily", False), ("310.00", "daily", True)],
    ),
    "a top-up from a creditor": (
        [("04-01", "8000.00", "PVX"), *every(1, "01-02", "-150.00", "PVX")],
        ["financing"],
        [("150.00", "daily", True)],
    ),
    "repayments that follow sales": (
        [
            ("05-01", "15000.00", "ZENDARA"),
            *(
                (day, f"-{90 + number * 7}.25", text)
                for number, (day, _, text) in enumerate(every(1, "05-04", "", "ZENDARA"))
            ),
        ],
        ["financing"],
        [("230.25", "daily", True)],
    ),
    "a loan goes on after its rate has changed": (
        monthly(["-610.20"] * 5 + ["-622.75"], "TERN BANK LOAN"),
        [],
        [("610.20", "monthly", True)],
    ),
    "a new supplier after a large sale is no funder": (
        [("03-02", "30000.00", "MARLOW"), *every(7, "03-06", "-480.00", "METRO WASTE")],
        ["revenue"],
        [],
    ),
    "a bank's unknown word before every name makes no customer a funder or a supplier": (
        [
            ("03-02", "9000.00", "KORP ACH MARLOW"),
            ("03-04", "2500.00", "KORP ACH ASHBY"),
            ("03-01", "-2500.00", "KORP ACH STONEBRIDGE"),
            *every(1, "01-02", "-450.00", "KORP ACH PVX"),
        ],
        ["revenue", "revenue"],
        [("450.00", "daily", True)],
    ),
    "a payment bounces, in no known words": (
        [("03-11", "150.35", "KORREKTUR"), *every(1, "01-02", "-150.35", "PVX")],
        ["returned_payment"],
        [("150.35", "daily", True)],
    ),
    "a deposit bounces, in no known words": (
        [("03-02", "2210.45", "SCHALTER"), ("03-06", "-2210.45", "KORREKTUR"), ("03-09", "900.00", "SCHALTER")],
        ["returned_deposit", "revenue"],
        [],
    ),
    "round amounts in and out are chance": (
        [("03-02", "2000.00", "MARLOW"), ("03-03", "-2000.00", "STONEBRIDGE"), ("03-05", "2000.00", "ASHBY")],
        ["revenue", "revenue"],
        [],
    ),
    "a customer's transfer is revenue, and one from an account that was not delivered is not": (
        [
            ("03-02", "1200.00", "TRANSFER FROM J OKAFOR"),
            ("03-03", "5000.00", "INCOMING WIRE TRANSFER"),
            ("03-04", "700.00", "EBANK TRF 5988"),
            ("04-04", "2500.00", "EBANK TRF 5988"),
        ],
        ["revenue", "revenue", "own_transfer", "own_transfer"],
        [],
    ),
    "lenders' words in a customer's or an employer's name": (
        [("03-02", "9000.00", "CAPITAL CITY SCHOOLS"), ("03-03", "3100.00", "HEARTH LOANS PAYROLL")],
        ["revenue", "revenue"],
        [],
    ),
    "interest and a supplier's credit are not revenue": (
        [*every(9, "01-02", "-84.10", "TINWHISTLE"), ("03-02", "31.00", "TINWHISTLE"), ("03-31", "2.10", "INTEREST")],
        ["refund", "other"],
        [],
    ),
}


@pytest.mark.parametrize(("rows", "categories", "owed"), STORIES.values(), ids=STORIES)
def test_a_story_gives_its_revenue_and_debts(connection, app, rows, categories, owed):
    bank(connection, app, rows)
    assert (money_in(connection, app), debts(connection, app)) == (categories, owed)


def test_rent_payroll_and_coffee_recur_and_only_the_loan_is_debt_service(connection, app):
    loan = [*every(7, "01-05", "-300.00", "OAK RIVER LOAN PMT"), ("02-03", "300.00", "ACH RETURN OAK RIVER")]
    bills = monthly(["-2500.00"] * 6, "STONEBRIDGE") + every(14, "01-09", "-1800.00", "PAYWRIGHT") * 2
    bank(connection, app, loan + bills + every(1, "01-02", "-4.75", "KETTLE") + monthly(["13000.00"] * 6, "MARLOW"))
    columns = ("counterparty", "frequency", "monthly_cost", "bounced_count", "is_debt")
    assert [[row[name] for name in columns] for row in rows_of(connection, "recurring_payments", app, "amount")] == [
        ["KETTLE", "daily", Decimal("102.92"), 0, False],
        ["OAK RIVER", "weekly", 1300, 1, True],
        ["PAYWRIGHT", "biweekly", 7800, 0, False],
        ["STONEBRIDGE", "monthly", 2500, 0, False],
    ]
    figures = ("monthly_revenue", "monthly_debt_service", "debt_service_share", "debt_payments_out")
    assert summary(connection, app, *figures) == [13000, 1300, Decimal("0.1"), 25 * 300]
    assert summary(connection, app, "deposit_count", "returned_item_count", "nsf_fee_count") == [6, 1, 0]


def test_a_daily_coffee_in_yen_is_no_debt(connection, app):
    bank(connection, app, every(1, "06-01", "-480", "KETTLE") + every(1, "06-01", "-18000", "PVX"), currency="JPY")
    assert debts(connection, app) == [("18000.00", "daily", True)]


def test_one_cheque_of_a_larger_deposit_bounces(connection, app):
    bank(connection, app, [("03-02", "5000.00", "DEPOSIT"), ("03-05", "-740.00", "DEPOSITED ITEM RETURNED")])
    assert summary(connection, app, "adjusted_inflow", "returned_deposits_in", "inflow") == [4260, 740, 5000]


def test_transfers_in_no_known_words_are_known_by_their_habit_and_a_chance_match_is_not_one(connection, app):
    moves = [("02-02", "700.00"), ("03-09", "1500.00"), ("04-20", "300.00")]
    sales = [(f"05-{day:02}", f"{day * 100}.00", "KASSENWERK TRANSFER") for day in range(1, 6)]
    bank(connection, app, [(day, amount, "HABEN") for day, amount in moves] + sales)
    sent = [(day, f"-{amount}", "SOLL") for day, amount in moves]
    bank(connection, app, [*sent, ("05-02", "-200.00", "TRANSFER TO BROKER")], **SAVINGS)
    assert summary(connection, app, "transfers_in", "transfers_out", "adjusted_inflow") == [2500, 2500, 1500]
    by_account = rows_of(connection, "cashflow_account_monthly", app, "inflow")
    assert [(row["inflow"], row["transfers_out"]) for row in by_account if row["month"].month == 3] == [
        (0, 1500),
        (1500, 0),
    ]


def test_a_transfer_that_names_nobody_is_own_money_but_does_not_claim_an_equal_payment_to_a_supplier(connection, app):
    bank(connection, app, [("03-02", "-500.00", "ZELLE TO MILLRACE"), ("04-02", "-300.00", "TRANSFER REF KWXB")])
    bank(connection, app, [("03-03", "500.00", "TRANSFER REF QZPL")], **SAVINGS)
    assert [
        (row["counterparty"], row["category"]) for row in rows_of(connection, "cashflow_entries", app, "amount")
    ] == [
        ("MILLRACE", "other"),
        ("TRANSFER", "own_transfer"),
        ("TRANSFER", "own_transfer"),
    ]


def test_a_draw_on_an_own_credit_line_is_financing_and_paying_it_back_is_debt_service(connection, app):
    paid = monthly(["-400.00"] * 6, "TRANSFER TO 2620")
    bank(connection, app, [("01-05", "6000.00", "TRANSFER FROM 2620"), *paid])
    line = [("01-05", "6000.00", "DRAW"), *monthly(["-400.00"] * 6, "PAYMENT")]  # Its statement counts what is owed.
    bank(connection, app, line, account_number="****2620", account_type="loan")
    assert summary(connection, app, "financing_in", "adjusted_inflow", "monthly_debt_service") == [6000, 0, 400]


def test_a_series_holds_together_when_the_sources_word_it_differently(connection, app):
    bank(connection, app, every(1, "01-02", "-150.00", "ZUG PVX {}"))
    feed = [(day, f"2026-{day}", amount, text) for day, amount, text in every(1, "04-01", "-150.00", "Pvx")]
    deliver(connection, app, plaid(feed))
    assert debts(connection, app) == [("150.00", "daily", True)]


def test_a_forged_deposit_is_disputed_and_the_balances_follow_its_exclusion(connection, app):
    real = [("2026-05-04", "800.00", "SALE"), ("2026-05-08", "-90.10", "FUEL"), ("2026-05-14", "-2000.00", "RENT")]
    deliver(connection, app, statement([*real, ("2026-05-11", "50000.00", "WIRE")], "2026-05-01", "2026-05-31"))
    deliver(connection, app, statement([], "2026-06-01", "2026-06-30", opening="49709.90"))
    period = {"period_start": "2026-05-01", "period_end": "2026-05-31", "as_of": "2026-06-02"}
    deliver(connection, app, plaid([(row[2], *row) for row in real]), **period)
    figures = ("inflow", "adjusted_inflow", "disputed_in", "negative_days")
    assert summary(connection, app, *figures) == [50800, 800, 50000, 0]
    (item,) = rows_of(connection, "review_queue", app)
    accepted = decisions.decide(connection, item["item_id"], "accept", author="desk")
    assert summary(connection, app, *figures) == [50800, 50800, 0, 0]
    decisions.undo(connection, accepted.decision_id, author="desk")
    decisions.decide(connection, item["item_id"], "exclude", author="desk")
    assert summary(connection, app, *figures) == [800, 800, 0, 18 + 30]


def test_a_deposit_that_a_statement_repeats_leaves_the_balances_when_a_person_merges_it(connection, app):
    bank(connection, app, [("05-04", "900.00", "SALE"), ("05-05", "900.00", "SALE")])
    first, second = rows_of(connection, "ledger", app, "posted_date")
    decisions.decide(
        connection, second["transaction_id"], "duplicate_of", target=first["transaction_id"], author="desk"
    )
    assert rows_of(connection, "daily_balances", app, "day")[-1]["balance"] == 1900


@pytest.mark.parametrize(("text", "is_debt"), [("PAYMENT THANK YOU", True), ("ORCHARD ROW", False)])
def test_an_untyped_account_that_is_always_below_zero_is_debt_unless_it_takes_income(connection, app, text, is_debt):
    bank(connection, app, [("05-04", "200.00", text)], opening="-900.00", account_type=None)
    assert summary(connection, app, "negative_days", "adjusted_inflow") == ([None, 0] if is_debt else [181, 200])


def test_a_payment_to_a_card_is_no_revenue_although_its_export_gives_no_type_or_balance(connection, app):
    deliver(
        connection, app, bank_csv([("2026-05-04", "-80.00", "WREN"), ("2026-05-20", "900.00", "PAYMENT THANK YOU")])
    )
    assert money_in(connection, app) == ["card_credit"]


@pytest.mark.parametrize("savings", [[], monthly(["0.12"] * 6, "INTEREST PAID")], ids=["idle", "interest"])
@pytest.mark.parametrize(
    ("months", "kind"),
    [("3456", "missing_account"), ("1234", "missing_account"), ("1256", "coverage_gap")],
    ids=["starts late", "ends early", "hole"],
)
def test_a_month_without_the_main_account_is_never_zero(connection, app, savings, months, kind):
    bank(connection, app, savings, **SAVINGS)
    statements = []
    for month in map(int, months):
        last = date(2026, month + 1, 1) - timedelta(1)
        rows = [(f"{last}", "500.00", "SALE"), (f"{last}", "-500.00", "RENT")]
        statements.append(json.loads(statement(rows, f"{last:%Y-%m}-01", f"{last}")))
    deliver(connection, app, json.dumps(statements).encode())
    assert [
        (row["adjusted_inflow"], row["missing_accounts"])
        for row in rows_of(connection, "cashflow_monthly", app, "month")
    ] == [(500, []) if month in months else (None, ["checking account 4417"]) for month in "123456"]
    assert [item["kind"] for item in rows_of(connection, "review_queue", app)] == [kind]
    assert summary(connection, app, "monthly_revenue", "is_partial") == [500, True]
