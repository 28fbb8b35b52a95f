from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

REPORT = """\
01,BANK,CLIENT,260506,0510,1,,,2/
02,CLIENT,BANK,1,260505,2400,USD,2/
03,40017788,,010,100000,,,015/
88,124000,,,100,25000,1,,400,1000,2,/
16,165,25000,V,260507,,B1,INV7,CAFÉ ALDER, DUE 05/16,2026/
88,SECOND LINE/
16,698,500,Z,,,ITEM FEE
16,698,500,S,500,0,0,NONREF,,ITEM FEE/
49,276000,7/
98,276000,1,9/
99,276000,1,11/
"""


def report(*details, status="1", modifier="2", account="03,40017788/"):
    header = f"01,BANK,CLIENT,260506,0510,1,,,2/\n02,CLIENT,BANK,{status},260505,,,{modifier}/"
    return "\n".join([header, account, *details, "49,,/", "98,,,/", "99,,,/"])


def test_details_become_rows_on_the_groups_day():
    result = read_bytes(REPORT)
    assert result.format == "bai2"
    assert [(row.line, row.amount, row.direction, row.external_id, row.description) for row in result.rows] == [
        (5, Decimal("250.00"), "credit", "B1", "CAFÉ ALDER, DUE 05/16,2026 SECOND LINE"),
        (7, Decimal("5.00"), "debit", None, "ITEM FEE"),
        (8, Decimal("5.00"), "debit", None, "ITEM FEE"),
    ]
    assert {row.booking_date for row in result.rows} == {date(2026, 5, 5)}
    assert result.rows[0].value_date == date(2026, 5, 7)


def test_a_prior_day_report_claims_its_day_with_both_balances():
    (claim,) = read_bytes(REPORT).claims
    assert (claim.account_number, claim.currency, claim.fault, claim.is_interim) == ("40017788", "USD", None, False)
    assert (claim.opening_balance, claim.closing_balance) == (1000, 1240)
    assert claim.period_start == claim.period_end == date(2026, 5, 5)
    assert claim.as_of == datetime(2026, 5, 6, 5, 10, tzinfo=UTC)


@pytest.mark.parametrize("gap", ["", "  "])
def test_records_may_share_a_line(gap):
    result = read_bytes(REPORT.replace("FEE\n", "FEE/\n").replace("\n", gap))
    assert [row.description for row in result.rows] == [row.description for row in read_bytes(REPORT).rows]
    assert result.claims[0].fault is None


def test_a_long_file_on_one_line_loses_no_record():
    details = [f"16,451,{cents},Z,R{cents},,FARE/" for cents in range(1, 9001)]
    rows = read_bytes(report(*details).replace("\n", "")).rows
    assert [row.amount * 100 for row in rows] == list(range(1, 9001))


def test_a_continuation_finishes_the_fields_before_it_adds_text():
    (row,) = read_bytes(report("16,195,900,D,2,0,400/", "88,1,500,B9,/", "88,WIRE IN")).rows
    assert (row.amount, row.external_id, row.description) == (9, "B9", "WIRE IN")


@pytest.mark.parametrize(("currency", "amount"), [("JPY", "1500"), ("EUR", "15.00"), ("KWD", "1.500")])
def test_amounts_are_in_the_currencys_minor_unit(currency, amount):
    assert read_bytes(report("16,195,1500/", account=f"03,1,{currency}/")).rows[0].amount == Decimal(amount)


def test_bank_specific_codes_have_a_direction_and_a_message_is_no_row():
    rows = read_bytes(report("16,920,100/", "16,999,100/", "16,890,,,,,CLOSED MONDAY")).rows
    assert [row.direction for row in rows] == ["credit", "debit"]


@pytest.mark.parametrize("detail", ["16,905,100/", "16,195,-100/", "16,195,1e3/", "16,195,/"])
def test_an_amount_with_no_sure_direction_or_value_is_refused(detail):
    assert refusal(report(detail)).line == 4


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("49,276000", "49,276001"), ("98,276000", "98,1"), ("99,276000", "99,1"), (",7/", ",8/"), ("100,25000", "100,9")],
)
def test_wrong_control_totals_make_the_claim_suspect(right, wrong):
    result = read_bytes(REPORT.replace(right, wrong))
    assert len(result.rows) == 3
    assert "does not match" in result.claims[0].fault


def test_a_summary_with_no_details_is_not_a_quiet_day():
    assert read_bytes(report(account="03,1,,100,5000,1,/")).claims[0].fault


def test_a_same_day_report_is_interim_and_closes_at_the_current_ledger():
    (claim,) = read_bytes(report("16,195,100/", modifier="3", account="03,1,,010,500,,,015,500,,,030,600,,/")).claims
    assert (claim.kind, claim.is_interim, claim.closing_balance) == ("snapshot", True, 6)


@pytest.mark.parametrize(("status", "rows", "is_correction"), [("2", 0, True), ("3", 1, True), ("4", 0, False)])
def test_deletions_and_tests_count_nothing_and_corrections_replace(status, rows, is_correction):
    result = read_bytes(report("16,195,100/", status=status))
    assert (len(result.rows), result.claims[0].is_correction) == (rows, is_correction)


def test_one_account_listed_twice_in_a_group_is_one_claim():
    result = read_bytes(report("16,698,5/", "49,,/", "03,2,EUR/", "49,,/", "03,40017788/", "16,698,5/"))
    assert [(claim.account_number, claim.currency) for claim in result.claims] == [("40017788", "USD"), ("2", "EUR")]
    assert [row.section for row in result.rows] == [0, 0]


@pytest.mark.parametrize("lines", range(2, 11))
def test_a_cut_off_file_is_refused(lines):
    error = refusal("".join(REPORT.splitlines(keepends=True)[:lines]))
    assert "cut off" in error.cause
    assert lines - 1 <= error.line <= lines


def test_damaged_reports_give_rows_or_a_refusal():
    fuzz(REPORT)


@pytest.mark.parametrize("way", resavings(REPORT))
def test_a_file_saved_another_way_reads_the_same(way):
    assert read_bytes(resavings(REPORT)[way]) == read_bytes(REPORT)
