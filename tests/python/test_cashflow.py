import json
from collections import defaultdict
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest

from bankdedup.lab.simulator import CLEAN, simulate
from bankdedup.lab.simulator.bank_files import WRITERS
from bankdedup.lab.simulator.model import days
from bankdedup.loading import Submission, load_application, parse_hints

from support import bank_csv, deliver, plaid, rows_of, statement

MAY = ("2026-05-01", "2026-05-31")
SAVINGS = {"account_number": "****9001", "account_type": "savings"}


def months(connection, application):
    rows = rows_of(connection, "cashflow_monthly", application, "month")
    return {(row["currency"], f"{row['month']:%Y-%m}"): row for row in rows}


def balances(connection, application):
    return {str(row["day"]): row for row in rows_of(connection, "daily_balances", application, "day")}


def values(row, *columns):
    return [row[column] for column in columns]


def true_figures(accounts, month):
    """One month's figures from the simulator's own labels."""
    booked = [each for account in accounts for each in account.transactions if each.posted_date.replace(day=1) == month]
    inflow = sum(each.amount for each in booked if each.amount > 0)
    outflow = -sum(each.amount for each in booked if each.amount < 0)
    earned = [each for each in booked if each.amount > 0 and each.merchant.endswith(("Payout", "Payroll"))]
    dates = [day for day in days(month, accounts[0].last_day) if day.replace(day=1) == month]
    held = [[account.balance(day) for account in accounts if account.type != "credit_card"] for day in dates]
    return {
        "inflow": inflow,
        "outflow": outflow,
        "net": inflow - outflow,
        "adjusted_inflow": sum(each.amount for each in earned if each.kind != "reversal"),
        "returned_item_count": sum(each.kind == "reversal" for each in booked),
        "row_count": len(booked),
        "nsf_fee_count": sum(each.kind == "nsf_fee" for each in booked),
        "overdraft_fee_count": sum(each.kind == "overdraft_fee" for each in booked),
        "average_daily_balance": (sum(map(sum, held)) / len(dates)).quantize(Decimal("0.01"), ROUND_HALF_UP),
        "lowest_daily_balance": min(map(sum, held)),
        "negative_days": sum(min(each) < 0 for each in held),
        "days_covered": len(dates),
    }


def test_every_complete_month_equals_the_simulators_truth(connection, app):
    seen = defaultdict(int)
    for application in simulate(seed=1, applications=6, faults=CLEAN):
        name = f"{app}-{application.id}"
        submissions = []
        for each in application.deliveries:
            hints = {key: str(value) for key, value in each.hints.items()} | {
                "application": name,
                "source": each.source,
            }
            submissions.append(Submission(each.content, parse_hints(hints), each.path))
        assert load_application(connection, submissions, apply=True).status == "loaded"
        complete = [row for row in months(connection, name).values() if not row["is_partial"]]
        assert len(complete) >= 6
        has_loan = any(each.kind == "loan" for each in application.accounts[0].transactions)
        debts = [row["counterparty"] for row in rows_of(connection, "recurring_payments", name) if row["is_debt"]]
        assert debts == ["SWIFTCURRENT CAPITAL"] * has_loan
        for row in complete:
            truth = true_figures(application.accounts, row["month"])
            assert {column: row[column] for column in truth} == truth, (application.id, row["month"])
            for column in ("transfers_in", "reversals_in", "nsf_fee_count", "overdraft_fee_count", "negative_days"):
                seen[column] += row[column]
    assert all(seen.values()), seen


@pytest.mark.parametrize("file_name", WRITERS)
def test_every_format_gives_the_true_daily_balances(connection, app, tmp_path, file_name):
    account = next(simulate(seed=1, applications=1)).accounts[0]
    WRITERS[file_name](tmp_path / file_name, account, account.transactions)
    deliver(connection, app, (tmp_path / file_name).read_bytes(), name=file_name)
    found = rows_of(connection, "daily_balances", app, "day")
    assert len(found) > 260
    assert [row["balance"] for row in found] == [account.balance(row["day"]) for row in found]


def test_a_month_that_nobody_covers_is_null_and_a_quiet_one_is_zero(connection, app):
    deliver(connection, app, statement([("2026-03-04", "50.00", "SALE")], "2026-03-01", "2026-03-31"))
    deliver(connection, app, statement([], *MAY))
    figures = ("inflow", "nsf_fee_count", "negative_days", "days_covered", "is_partial")
    assert [values(row, *figures) for row in months(connection, app).values()] == [
        [50, 0, 0, 31, False],
        [None, None, None, 0, True],
        [0, 0, 0, 31, False],
    ]
    assert values(balances(connection, app)["2026-04-15"], "balance", "is_covered") == [None, False]


def test_a_balance_read_on_the_first_of_a_month_does_not_add_that_month(connection, app):
    response = json.loads(plaid([("a", "2026-05-29", "-20.00", "FUEL")]))
    response["accounts"][0]["balances"] = {"current": 80}
    hints = {"period_start": "2026-05-27", "period_end": "2026-06-01", "as_of": "2026-06-01"}
    deliver(connection, app, json.dumps(response).encode(), **hints)
    assert list(months(connection, app)) == [("USD", "2026-05")]
    assert values(balances(connection, app)["2026-05-28"], "balance", "anchor_kind") == [100, "current"]
    assert rows_of(connection, "cashflow_summary", app)[0]["last_month"] == date(2026, 5, 1)


def test_a_month_that_one_account_lacks_is_partial(connection, app):
    deliver(connection, app, statement([], "2026-04-01", "2026-05-31"))
    deliver(connection, app, statement([], *MAY, opening="500.00", **SAVINGS))
    figures = ("is_partial", "is_balance_partial", "average_daily_balance")
    assert [values(row, *figures) for row in months(connection, app).values()] == [
        [True, True, 1000],
        [False, False, 1500],
    ]


def test_a_cards_debt_is_no_overdraft_and_savings_cure_none(connection, app):
    deliver(connection, app, statement([("2026-05-30", "-1100.00", "RENT")], *MAY))
    deliver(connection, app, statement([], *MAY, opening="500.00", **SAVINGS))
    deliver(connection, app, statement([], *MAY, opening="9000.00", account_number="7777", account_type="credit_card"))
    assert values(months(connection, app)["USD", "2026-05"], "negative_days", "lowest_daily_balance") == [2, 400]
    assert {row["balance"] for row in rows_of(connection, "daily_balances", app) if row["is_debt"]} == {-9000}


def test_currencies_are_never_added_and_each_total_says_what_it_leaves_out(connection, app):
    euros = {"iso_currency_code": "EUR"}
    rows = [("a", "2026-05-04", "10", "SALE"), ("b", "2026-05-05", "20", "SALE"), ("c", "2026-05-06", "7", "X", euros)]
    deliver(connection, app, plaid(rows))
    for view in ("cashflow_monthly", "cashflow_summary"):
        found = rows_of(connection, view, app, "currency")
        assert [values(row, "currency", "inflow", "other_currency_rows") for row in found] == [
            ["EUR", 7, 2],
            ["USD", 30, 1],
        ]


def test_a_balance_is_not_carried_across_a_gap(connection, app):
    deliver(connection, app, statement([("2026-03-04", "50.00", "SALE")], "2026-03-01", "2026-03-31"))
    hints = {"account": "4417", "account_type": "checking", "currency": "USD", "as_of": "2026-06-01"}
    export = bank_csv([("2026-05-04", "-5.00", "FUEL")])
    deliver(connection, app, export, period_start=MAY[0], period_end=MAY[1], **hints)
    found = balances(connection, app)
    assert values(found["2026-03-30"], "balance", "is_stated") == [1050, False]
    assert values(found["2026-03-31"], "balance", "is_stated") == [1050, True]
    assert values(found["2026-05-04"], "balance", "is_covered") == [None, True]


def test_a_statements_balances_stand_when_the_kept_rows_bear_other_dates(connection, app):
    deliver(connection, app, statement([("2026-05-04", "900.00", "PAY"), ("2026-05-05", "-1500.00", "RENT")], *MAY))
    deliver(connection, app, plaid([("a", "2026-05-06", "900.00", "PAY"), ("b", "2026-05-05", "-1500.00", "RENT")]))
    figures = ("negative_days", "inflow", "inflow_before_dedup", "outflow", "outflow_before_dedup")
    assert values(months(connection, app)["USD", "2026-05"], *figures) == [0, 900, 1800, 1500, 3000]


@pytest.mark.parametrize(
    ("text", "amount", "nsf", "overdraft"),
    [
        ("NSF FEE", "-35.00", 1, 0),
        ("Insufficient Funds Charge", "-34.00", 1, 0),
        ("RETURNED ITEM FEE", "-35.00", 1, 0),
        ("OVERDRAFT ITEM FEE FOR ACTIVITY OF 05-03", "-35.00", 0, 1),
        ("NSF/OVERDRAFT FEE", "-35.00", 0, 1),
        ("WIRE TRANSFER FEE", "-15.00", 0, 0),
        ("OVERDRAFT PROTECTION TO CHECKING", "-50.00", 0, 0),
        ("NSF FEE REFUND", "35.00", 0, 0),
    ],
)
def test_fees_are_known_by_their_words(connection, app, text, amount, nsf, overdraft):
    deliver(connection, app, statement([("2026-05-04", amount, text)], *MAY))
    assert values(months(connection, app)["USD", "2026-05"], "nsf_fee_count", "overdraft_fee_count") == [nsf, overdraft]


def test_the_summary_holds_the_last_six_whole_months(connection, app):
    rows = [(f"2026-{month:02}-01", f"{month}.00", "SALE") for month in range(1, 9)]
    deliver(connection, app, statement(rows, "2026-01-01", "2026-08-02"))
    (summary,) = rows_of(connection, "cashflow_summary", app)
    figures = ("first_month", "inflow", "lowest_daily_balance", "days_covered", "is_partial")
    assert values(summary, *figures) == [date(2026, 2, 1), 27, 1003, 181, False]
