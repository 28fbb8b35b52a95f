import json
from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings


def statement(*rows, **fields):
    header = {
        "institution": "Hudson Bank",
        "account_number": "****4417",
        "account_type": "checking",
        "currency": "USD",
        "period_start": "2026-05-01",
        "period_end": "2026-05-31",
    }
    usual = {"date": "2026-05-04", "description": "CAFÉ  ZOË", "amount": "4.50"}
    return header | fields | {"transactions": [usual | row for row in rows]}


def read(*rows, **fields):
    return read_bytes(json.dumps(statement(*rows, **fields)))


def cause(*rows, **fields):
    return refusal(json.dumps(statement(*rows, **fields))).cause


def test_a_statement_gives_a_claim_and_its_rows():
    format_name, [row], [claim] = read(
        {"direction": "debit", "balance": "1,195.50", "confidence": 0.98},
        opening_balance="1,200.00",
        closing_balance="1,195.50 CR",
    )
    assert format_name == "statement"
    assert (row.booking_date, row.description, row.direction) == (date(2026, 5, 4), "CAFÉ ZOË", "debit")
    assert (row.amount, row.balance, row.confidence) == (Decimal("4.50"), Decimal("1195.50"), Decimal("0.98"))
    assert (claim.institution, claim.account_number, claim.currency) == ("Hudson Bank", "****4417", "USD")
    assert (claim.period_start, claim.period_end) == (date(2026, 5, 1), date(2026, 5, 31))
    assert (claim.opening_balance, claim.opening_direction, claim.closing_direction) == (1200, None, "credit")


def test_a_list_gives_a_claim_for_each_statement_even_an_empty_one():
    _, rows, claims = read_bytes(json.dumps([statement({}, {}), statement(), statement({})]))
    assert [claim.section for claim in claims] == [0, 1, 2]
    assert [(row.section, row.line) for row in rows] == [(0, 1), (0, 2), (2, 3)]


@pytest.mark.parametrize(
    ("printed", "value", "direction"),
    [
        ("-4.50", "-4.50", None),
        ("(4.50)", "-4.50", None),
        ("4.50-", "-4.50", None),
        ("−4.50", "-4.50", None),
        ("-$1,204.50", "-1204.50", None),
        ("4.50 CR", "4.50", "credit"),
        (" 4.50dr ", "4.50", "debit"),
        ("1.204,50", "1204.50", None),
        (-4.1, "-4.1", None),
        (12, "12", None),
    ],
)
def test_amounts_are_read_as_printed(printed, value, direction):
    [row] = read({"amount": printed}).rows
    assert (row.amount, row.direction) == (Decimal(value), direction)


def test_a_json_number_keeps_every_digit():
    text = json.dumps(statement({"amount": 1})).replace('"amount": 1', '"amount": 123456789012345.12345678')
    assert read_bytes(text).rows[0].amount == Decimal("123456789012345.12345678")


def test_the_whole_file_decides_the_decimal_mark():
    assert read({"amount": "1.200"}, closing_balance="4,50").rows[0].amount == 1200
    assert read({"amount": "1,200"}, {"amount": "4.50"}).rows[0].amount == 1200
    assert "decimal point or a decimal comma" in cause({"amount": "1.200"})
    assert "mix decimal points and commas" in cause({"amount": "4,50"}, {"amount": "4.50"})


@pytest.mark.parametrize(
    "printed", ["05/04/2026", "04/05/2026", "4 May 2026", "May 4", "05/04", "2026-05-04T23:30-05:00"]
)
def test_the_period_settles_a_dates_order_and_year(printed):
    assert read({"date": printed}).rows[0].booking_date == date(2026, 5, 4)


def test_a_period_over_new_year_gives_each_row_its_own_year():
    rows = read({"date": "Dec 30"}, {"date": "Jan 2"}, period_start="15/12/2025", period_end="14/01/2026").rows
    assert [row.booking_date.year for row in rows] == [2025, 2026]


def test_dates_that_stay_ambiguous_are_refused():
    assert "day or the month first" in cause({"date": "05/04/2026"}, period_start=None, period_end=None)


def test_types_directions_and_currencies_have_synonyms_in_any_case():
    _, rows, [claim] = read(
        {"direction": "DEBIT"},
        {"direction": " Money In"},
        {"direction": ""},
        account_type="Credit Card",
        currency="eur",
    )
    assert [row.direction for row in rows] == ["debit", "credit", None]
    assert (claim.account_type, claim.currency) == ("credit_card", "EUR")
    assert read(account_type="Current account").claims[0].account_type == "checking"


@pytest.mark.parametrize(
    ("row", "fields", "expected"),
    [
        ({"direction": "sideways"}, {}, "direction 'sideways' is unknown"),
        ({"direction": "debit", "amount": "4.50 CR"}, {}, "marked as a credit"),
        ({"amount": None}, {}, "has no amount"),
        ({"amount": "NaN"}, {}, "not an amount"),
        ({"amount": "(4.50"}, {}, "not an amount"),
        ({"amount": 1e300}, {}, "not an amount"),
        ({"amount": True}, {}, "not an amount"),
        ({"date": "2026-02-30"}, {}, "not a date"),
        ({"confidence": 98}, {}, "between 0 and 1"),
        ({}, {"account_type": "pension"}, "account_type 'pension' is unknown"),
        ({}, {"currency": "dollars"}, "currency 'dollars' is unknown"),
        ({}, {"period_end": "2026-04-30"}, "after its end"),
        ({}, {"period_end": "soon"}, "not a date"),
        ({}, {"opening_balance": "n/a"}, "opening_balance"),
    ],
)
def test_a_value_that_cannot_be_understood_is_refused(row, fields, expected):
    assert expected in cause(row, **fields)


def test_a_refusal_names_the_line_and_the_row():
    error = refusal(json.dumps(statement({}, {"amount": "four"}), indent=1))
    assert (error.line, error.cause.endswith("in transaction 2")) == (14, True)


def test_saving_the_file_another_way_changes_nothing():
    text = json.dumps(statement({}, {"amount": "(9.00)"}), indent=1, ensure_ascii=False)
    assert {name for name, content in resavings(text).items() if read_bytes(content) != read_bytes(text)} == set()


def test_a_damaged_file_gives_rows_or_a_refusal():
    row = {"direction": "debit", "balance": "1,195.50 CR", "confidence": 0.98, "purchase_date": "May 2"}
    fuzz(json.dumps([statement(row, {"amount": 7.25}, opening_balance="1,200.00")]), rounds=1000)


def test_unsigned_amounts_take_their_direction_from_a_key_of_the_writers_own():
    assert [row.direction for row in read({"type": "DEBIT"}, {"type": "Deposit"}).rows] == ["debit", "credit"]
    assert read({"type": "debit", "amount": "-4.50"}, {"type": "debit"}).rows[1].direction is None


@pytest.mark.parametrize("rows", [[{"type": "debit"}, {"type": "fee"}], [{"is_debit": True}]])
def test_unsigned_amounts_whose_direction_cannot_be_read_are_refused(rows):
    assert "no amount has a sign" in cause(*rows)


def test_bare_rows_are_a_statement_only_if_their_signs_are_plain():
    row = {"date": "2026-05-04", "description": "Café", "amount": "4.50"}
    assert "no amount has a sign" in refusal(json.dumps({"transactions": [row]})).cause
    assert "not read" in refusal(json.dumps({"transactions": [row | {"amount": -1, "pending": True}]})).cause
    assert len(read_bytes(json.dumps({"transactions": [row, row | {"amount": -1}]})).rows) == 2
