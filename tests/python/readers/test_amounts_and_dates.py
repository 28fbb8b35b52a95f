from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bankdedup.readers.printed.amounts import figure_reader, parse_amount, possible_marks
from bankdedup.readers.printed.dates import parse_date
from bankdedup.readers.printed.periods import PrintedDates, possible_orders
from bankdedup.records import Hints


@pytest.mark.parametrize(
    "text",
    ["-1204.50", "(1,204.50)", "1,204.50-", "($1,204.50)", "-1.204,50 €", "USD −1 204,50", "-1'204.50", "$-1204.5"],
)
def test_spellings_of_one_amount_read_alike(text):
    assert parse_amount(text).value == Decimal("-1204.50")


@pytest.mark.parametrize(
    "text", ["", "NaN", "1e9", "12.03.2026", "1,23,4.50", "--4.50", "(4.50", "C1042", "9" * 16, "0.123456789", "1.000"]
)
def test_other_texts_are_not_amounts(text):
    assert parse_amount(text) is None


def test_a_mark_is_reported_and_not_applied():
    assert parse_amount("£4.50 DR")[:3] == (Decimal("4.50"), "debit", "GBP")


def test_a_dash_for_the_decimals_is_not_a_minus():
    assert parse_amount("12,-").value == 12


@pytest.mark.parametrize(
    ("texts", "marks"),
    [(["1.000", "62,4"], (",",)), (["1.000", "50"], (".", ",")), (["4.50", "4,50"], ()), (["50"], (".",))],
)
def test_the_decimal_mark_is_decided_by_all_the_figures(texts, marks):
    assert possible_marks(texts) == marks


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("0123456789.,-+()$ ", max_size=9), st.sampled_from(".,"))
def test_the_fast_figure_reader_agrees_with_the_full_one(text, mark):
    figure = figure_reader(mark)(text)
    assert figure is None or figure == parse_amount(text, mark).value


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14",
        "2026-03-14T23:30:00-05:00",
        "20260314120000[0:GMT]",
        "14.03.26",
        "3/14/2026 4:05 PM",
        "14-Mar-2026",
        "Saturday, March 14th, 2026",
        "14. März 2026",
        "2026年3月14日",
    ],
)
def test_spellings_of_one_date_read_alike(text):
    assert parse_date(text) == date(2026, 3, 14)


@pytest.mark.parametrize("text", ["", "2026-02-30", "0001-01-01", "4.50", "03/04/2026", "14 Mar"])
def test_impossible_ambiguous_and_yearless_dates_are_not_guessed(text):
    assert parse_date(text) is None


def test_a_date_without_a_year_takes_the_nearest():
    assert parse_date("12/30", "mdy", near=date(2027, 1, 5)) == date(2026, 12, 30)


@pytest.mark.parametrize(
    ("texts", "orders"),
    [
        (["03/04/2026", "13/04/2026"], ("dmy",)),
        (["03/04/2026", "03/05/2026"], ("dmy", "mdy")),
        (["13/04/2026", "04/13/2026"], ()),
        (["03.04.2026"], ("dmy",)),
        (["01/02/2026", "09/02/2026", "03/03/2026", "05/03/2026"], ("dmy",)),
        (["26-03-02", "26-03-09", "26-03-17", "26-03-30"], ("ymd",)),
    ],
)
def test_the_date_order_is_decided_by_all_the_dates(texts, orders):
    assert possible_orders([PrintedDates(None, None, texts)], Hints()) == orders


def test_the_period_settles_the_date_order():
    assert possible_orders([PrintedDates("2026-03-01", "2026-03-31", ["03/04/2026"])], Hints()) == ("mdy",)
