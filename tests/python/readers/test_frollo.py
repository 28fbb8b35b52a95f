from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

EXPORT = """\
account_name,transaction_id,description,amount,currency,transaction_date,posted_date,account_number,credit_debit,provider_name
Everyday,501,CAFÉ LUNE,-4.50,AUD,2026-05-13,2026-05-14,xxxx7310,debit,Gumleaf Mutual
Everyday,502,SERVERS,-30.00,USD,2026-05-15,,xxxx7310,debit,Gumleaf Mutual
Saver,503,INTEREST,2.06,AUD,2026-05-31,2026-05-31,xxxx8124,credit,Gumleaf Mutual
"""


def test_columns_are_read_by_name_with_one_claim_for_each_account():
    result = read_bytes(EXPORT)
    assert result.format == "frollo"
    assert [(claim.account_number, claim.institution, claim.currency) for claim in result.claims] == [
        ("xxxx7310", "Gumleaf Mutual", None),
        ("xxxx8124", "Gumleaf Mutual", None),
    ]
    assert [(row.section, row.external_id, row.amount, row.direction, row.currency) for row in result.rows] == [
        (0, "501", Decimal("-4.50"), "debit", "AUD"),
        (0, "502", Decimal("-30.00"), "debit", "USD"),
        (1, "503", Decimal("2.06"), "credit", "AUD"),
    ]


def test_a_row_that_has_not_posted_has_no_booking_date():
    row = read_bytes(EXPORT).rows[1]
    assert (row.booking_date, row.purchase_date) == (None, date(2026, 5, 15))


def test_an_export_saved_another_way_reads_the_same():
    for content in [*resavings(EXPORT).values(), EXPORT.replace(",", ";").replace(".", ",")]:
        assert read_bytes(content) == read_bytes(EXPORT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("provider_name", "bank", "no column provider_name"),
        ("502", "5.02E+17", "rounded"),
        ("-30.00", "NaN", "not a figure"),
        ("2026-05-15", "2026-05-32", "not a date"),
        (",credit,Gumleaf Mutual\n", "", "cells"),
    ],
)
def test_a_damaged_export_is_refused(old, new, cause):
    assert cause in refusal(EXPORT.replace(old, new)).cause


def test_damaged_exports_give_rows_or_a_refusal():
    fuzz(EXPORT, rounds=100)
