from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

STATEMENT = """\
{1:F01ZZVBDEFFAXXX0000000000}{2:I940ZZVBDEFFXXXXN}{4:
:20:STATEMENT
:25:ZZVBDEFF/1234567890EUR
:28C:1/1
:60F:C251229EUR100,
:61:2601011231CR20,NTRFNONREF//B1
:86:166?00GUTSCHRIFT?20EREF+77?21SVWZ+Rechnung 12 vom Dezemb?22er?32Café Al
der
:62M:C251231EUR120,
-}{1:F01ZZVBDEFFAXXX0000000000}{2:I940ZZVBDEFFXXXXN}{4:
:20:STATEMENT
:25:ZZVBDEFF/1234567890EUR
:28C:1/2
:60M:C251231EUR120,
:61:2512310102RC20,00NTRFNONREF//NONREF
:86:RETURNED AT 10
:20:15
:62F:C260102EUR100,00
:86:ABOUT THE STATEMENT
-}
"""
INTERIM = """\
:20:INTERIM
:25:1234567890
:34F:EUR0,
:13D:2605041130+0200
:61:260504D4,5NMSCNONREF
:90D:1EUR4,50
:90C:0EUR0,
"""


def statement(*lines, closing="C260331EUR0,"):
    return "\n".join([":20:A", ":25:1234567890", ":60F:C260301EUR0,", *lines, f":62F:{closing}", "-"])


def test_a_booking_date_can_lie_in_the_year_before_or_after_the_value_date():
    result = read_bytes(STATEMENT)
    assert result.format == "mt940"
    assert [(row.booking_date, row.value_date) for row in result.rows] == [
        (date(2025, 12, 31), date(2026, 1, 1)),
        (date(2026, 1, 2), date(2025, 12, 31)),
    ]


def test_wrapped_text_is_joined_and_placeholders_are_no_ids():
    assert [(row.line, row.external_id, row.description) for row in read_bytes(STATEMENT).rows] == [
        (6, "B1", "Café Alder Rechnung 12 vom Dezember"),
        (15, None, "RETURNED AT 10 :20:15"),
    ]


def test_pages_are_one_claim_from_the_day_after_the_previous_close():
    (claim,) = read_bytes(STATEMENT).claims
    assert (claim.account_number, claim.currency, claim.kind) == ("1234567890", "EUR", "snapshot")
    assert (claim.opening_balance, claim.closing_balance) == (100, 100)
    assert (claim.period_start, claim.period_end) == (date(2025, 12, 30), date(2026, 1, 2))


def test_a_page_without_the_rest_promises_nothing():
    assert read_bytes(STATEMENT[: STATEMENT.index("-}")]).claims[0].kind == "notice"


def test_spaces_at_the_ends_of_lines_change_nothing():
    assert read_bytes(STATEMENT.replace("\n", "  \n")) == read_bytes(STATEMENT)


def test_only_a_leading_r_reverses():
    rows = read_bytes(statement(*(f":61:260302{mark}1,NMSC" for mark in ("RC", "RD", "CR", "DR", "CD")))).rows
    assert [row.direction for row in rows] == ["debit", "credit", "credit", "debit", "credit"]


@pytest.mark.parametrize("figure", ["1204,5", "000000001204,50", "00000000000001204,50", "1204.50", "1.204,50"])
def test_an_amount_is_read_whole_however_it_is_spelled(figure):
    (row,) = read_bytes(statement(f":61:260302D{figure}NTRFNONREF//B7")).rows
    assert (row.amount, row.external_id) == (Decimal("1204.50"), "B7")


def test_lines_with_no_type_code_stay_apart():
    assert len(read_bytes(statement(":61:260302D1,", ":61:260302D1,")).rows) == 2


def test_a_hyphen_in_the_text_does_not_end_the_statement():
    result = read_bytes(statement(":61:260302D1,NMSC", ":86:RENT", "-", ":61:260302D1,NMSC"))
    assert (len(result.rows), [claim.kind for claim in result.claims]) == (2, ["snapshot"])


def test_impossible_dates_of_30_day_months_fall_on_the_months_end():
    result = read_bytes(statement(":61:260230D1,NINT", closing="D261131EUR1,"))
    assert result.rows[0].booking_date == date(2026, 2, 28)
    assert (result.claims[0].period_end, result.claims[0].closing_direction) == (date(2026, 11, 30), "debit")


def test_each_account_and_empty_statement_is_a_claim():
    claims = read_bytes(statement() + "\n" + statement().replace("EUR", "CHF").replace("1234", "9999")).claims
    assert [(claim.account_number, claim.currency) for claim in claims] == [
        ("1234567890", "EUR"),
        ("9999567890", "CHF"),
    ]


def test_an_mt942_is_an_interim_notice_checked_by_its_totals():
    (claim,) = read_bytes(INTERIM).claims
    assert (claim.kind, claim.is_interim, claim.currency, claim.fault) == ("notice", True, "EUR", None)
    assert claim.as_of.isoformat() == "2026-05-04T11:30:00+02:00"
    assert ":90D:" in read_bytes(INTERIM.replace("4,50", "5,50")).claims[0].fault


@pytest.mark.parametrize(
    ("text", "end", "line"), [(STATEMENT, ":62F", 17), (STATEMENT, "0,00\n:86:AB", 18), (INTERIM, ":90", 5)]
)
def test_a_cut_off_file_is_refused(text, end, line):
    error = refusal(text[: text.index(end)])
    assert ("cut off" in error.cause, error.line) == (True, line)


@pytest.mark.parametrize("text", [STATEMENT, INTERIM], ids=["940", "942"])
def test_damaged_statements_give_rows_or_a_refusal(text):
    fuzz(text)


@pytest.mark.parametrize("way", resavings(STATEMENT))
def test_a_file_saved_another_way_reads_the_same(way):
    assert read_bytes(resavings(STATEMENT)[way]) == read_bytes(STATEMENT)


def test_an_expected_entry_is_pending_and_a_cheque_has_its_number():
    lines = ":61:2605040504D31,62NCHK002187//B1\n:86:Roofer\n:61:260505EC18,NTRFNONREF//B2\n:90C:0EUR0,\n-\n"
    _, [cheque, expected], [claim] = read_bytes(f":20:A\n:25:4417\n:34F:EUR0,\n{lines}")
    assert (cheque.status, cheque.description, claim.fault) == (None, "Roofer CHECK 2187", None)
    assert (expected.status, expected.direction, expected.amount) == ("pending", "credit", 18)
