import io
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal

import pytest
from readers.pdf_support import COLUMNS, COLUMNS_ROWS, LETTER_WIDTH, draw, movements
from readers.reader_support import fuzz, read_bytes, refusal

from bankdedup.errors import ReadError
from bankdedup.readers.pdf import text_layer, to_statements
from bankdedup.records import Hints

SECTIONS = """
Business Checking
May 1, 2026 through May 31, 2026
Beginning balance          $500.00
Ending balance             $845.00

Deposits and additions
Date     Description                     Amount
05/04    MARROW LANE GROCER              900.00
Total deposits and additions             900.00

Checks paid
Number   Date       Amount     Number   Date       Amount
1001     05/06      100.00     1003     05/20      300.00
1002     05/07      150.00

Fees
Date     Description                     Amount
05/29    MONTHLY FEE                       5.00

Daily ending balance
Date       Amount     Date       Amount
05/04    1,400.00     05/07    1,150.00
05/06    1,300.00     05/29      845.00
"""

CARD = """
Tamarack Credit Union
Card number: **** **** **** 2620
Closing date     Payment due date     Credit limit     Minimum payment
01/20/2026       02/15/2026           $5,000.00        $25.00

Previous balance      $612.40
New balance           $108.76

Trans date   Post date   Description                    Amount
12/30        01/02       SUMMIT TRAIL SUPPLY             92.15
01/08        01/09       CORVID FUEL                     41.60
                         EUR 38.00 AT 1.09
01/14        01/14       PAYMENT RECEIVED             {payment}
01/19        01/19       SUMMIT TRAIL RETURN          {refund}
"""


def test_a_statement_gives_its_account_period_balances_and_rows():
    format_name, rows, [claim] = read_bytes(draw(COLUMNS))
    assert format_name == "statement"
    assert (claim.institution, claim.account_number) == ("Larkspur Bank", "0044 1742 17")
    assert (claim.account_type, claim.currency) == ("checking", "GBP")
    assert (claim.period_start, claim.period_end) == (date(2025, 12, 15), date(2026, 1, 14))
    assert (claim.opening_balance, claim.closing_balance, claim.closing_direction) == (1200, 3000, "credit")
    assert rows[2].description == "KESTREL FREIGHT PAYROLL REF 88 OF 12/20 AT 1.25"
    assert [row.balance for row in rows] == [None, 1191, 3191, 3000]
    assert [str(row.confidence) for row in rows] == ["0.9500", "0.9600", "0.9900", "0.9900"]


def test_rows_take_their_year_from_the_period_and_their_day_from_the_row_above():
    assert movements(COLUMNS) == COLUMNS_ROWS


@pytest.mark.parametrize("style", [{"by_column": True}, {"font": "Courier"}, {"font": "Times"}, {"turned": True}])
def test_drawing_order_type_and_rotation_change_nothing(style):
    assert read_bytes(draw(COLUMNS, **style)) == read_bytes(draw(COLUMNS))


def test_the_statement_json_reads_as_the_pdf_does():
    documents = to_statements(io.BytesIO(draw(COLUMNS)), Hints())
    _, rows, [claim] = read_bytes(draw(COLUMNS))
    claim.pdf_created_at = None
    assert read_bytes(json.dumps(documents)) == ("statement", rows, [claim])


def test_sections_sign_rows_cheques_share_lines_and_daily_balances_are_not_rows():
    assert movements(SECTIONS) == [
        ("2026-05-04", "900.00"),
        ("2026-05-06", "-100.00"),
        ("2026-05-20", "-300.00"),
        ("2026-05-07", "-150.00"),
        ("2026-05-29", "-5.00"),
    ]


def test_a_summary_that_repeats_the_cheques_is_not_counted_again():
    summary = """
Summary of checks written
Number   Date       Amount
1001     02 Jan     191.00
"""
    assert movements(COLUMNS + summary) == COLUMNS_ROWS


@pytest.mark.parametrize("spelling", ["-{}", "({})", "{}-", "{} CR", "+{}"])
def test_a_card_charges_what_is_unmarked_however_it_marks_credits(spelling):
    page = CARD.format(payment=spelling.format("612.40").rjust(8), refund=spelling.format("24.99").rjust(8))
    _, rows, [claim] = read_bytes(draw(page))
    assert [row.direction for row in rows] == ["debit", "debit", "credit", "credit"]
    assert (rows[0].purchase_date, rows[0].booking_date) == (date(2025, 12, 30), date(2026, 1, 2))
    assert (claim.account_type, claim.account_number) == ("credit_card", "**** **** **** 2620")
    assert (claim.closing_balance, claim.closing_direction) == (Decimal("108.76"), "debit")
    assert claim.period_end == date(2026, 1, 20)


def test_a_cards_undated_interest_is_charged_on_its_last_day():
    page = CARD.format(payment=" -612.40", refund="  -24.99").replace("108.76", "111.76")
    interest = """
Interest charged
Interest charge on purchases                              3.00
Interest charge on cash advances                          0.00
"""
    assert movements(page + interest)[3:] == [("2026-01-19", "24.99"), ("2026-01-20", "-3.00")]


def test_a_table_and_a_description_carry_on_over_the_page():
    first = """
Statement period  01/03/2026 - 31/03/2026
Date         Description                 Paid out      Paid in      Balance
01/03/2026   Balance brought forward                                 100.00
02/03/2026   DIRECT DEBIT
             HERON WATER                    30.00                     70.00
             TRANSFER FROM
             Balance carried forward                                  70.00
Page 1 of 2
"""
    second = """
Statement period  01/03/2026 - 31/03/2026
Date         Description                 Paid out      Paid in      Balance
             Balance brought forward                                  70.00
             OAKHAVEN FURNITURE                          15.00        85.00
             Balance carried forward                                  85.00
"""
    _, rows, [claim] = read_bytes(draw(first, second))
    assert [row.description for row in rows] == ["DIRECT DEBIT HERON WATER", "TRANSFER FROM OAKHAVEN FURNITURE"]
    assert (claim.opening_balance, claim.closing_balance) == (100, 85)


def test_each_account_is_its_own_statement_even_with_no_rows():
    idle = """
Holiday Savings
Account number:  0044 9001
Opening balance     50.00
Closing balance     50.00
"""
    savings = """
Reserve Savings
Account number:  0044 9350
Opening balance     10.00
Closing balance     10.25
Date     Description                      Debit       Credit      Balance
14 Jan   INTEREST                                       0.25        10.25
"""
    _, rows, claims = read_bytes(draw(COLUMNS, idle + savings))
    assert [(claim.account_number, claim.account_type) for claim in claims] == [
        ("0044 1742 17", "checking"),
        ("0044 9001", "savings"),
        ("0044 9350", "savings"),
    ]
    assert [row.section for row in rows] == [0, 0, 0, 0, 2]
    assert rows[-1].booking_date == date(2026, 1, 14)


def test_a_german_statement_reads_with_decimal_commas_and_its_booking_date():
    page = """
Girokonto
IBAN: DE02 1203 0000 0000 2020 51
Zeitraum 01.04.2026 bis 30.04.2026
Buchung    Valuta     Verwendungszweck           Betrag EUR
                      Alter Kontostand             1.000,00 H
02.04.     03.04.     Stadtwerke Lindach              80,50 S
07.04.     07.04.     Gehalt                       2.100,00 H
                      Neuer Kontostand             3.019,50 H
"""
    assert movements(page) == [("2026-04-02", "-80.50"), ("2026-04-07", "2100.00")]
    assert read_bytes(draw(page)).claims[0].currency == "EUR"


def test_unsigned_amounts_are_signed_by_the_running_balance():
    page = """
Opening balance   100.00
Date          Description          Amount     Balance
2026-03-02    CORVID FUEL           40.00       60.00
2026-03-03    REFUND                15.00
2026-03-03    CORVID FUEL           20.00       55.00
"""
    assert [amount for _, amount in movements(page)] == ["-40.00", "15.00", "-20.00"]


def test_running_balances_alone_verify_a_list_that_starts_with_the_newest():
    page = """
Date           Description          Amount     Balance
Mar 9, 2026    CORVID FUEL          -20.00       55.00
Mar 3, 2026    REFUND                15.00       75.00
Mar 2, 2026    CORVID FUEL          -40.00       60.00
"""
    assert [amount for _, amount in movements(page)] == ["-20.00", "15.00", "-40.00"]
    assert "cannot be verified" in refusal(draw(page.replace("75.00", "76.00"))).cause


def test_printed_totals_verify_a_statement_that_has_no_balances():
    page = """
Date          Description          Amount
2026-03-02    CORVID FUEL          -40.00
2026-03-03    REFUND               +15.00
Total credits:    15.00
Total debits:     40.00
"""
    assert [amount for _, amount in movements(page)] == ["-40.00", "15.00"]
    assert "cannot be verified" in refusal(draw(page.replace("debits:     40", "debits:     41"))).cause


def test_a_table_with_no_header_is_read_by_the_position_of_its_figures():
    page = """
Opening balance   100.00
Closing balance    55.00
2026-03-02    CORVID FUEL        40.00                  60.00
2026-03-03    REFUND                        15.00       75.00
2026-03-09    CORVID FUEL        20.00                  55.00
"""
    assert [amount for _, amount in movements(page)] == ["-40.00", "15.00", "-20.00"]
    assert [amount for _, amount in movements(re.sub(" +", " ", page))] == ["-40.00", "15.00", "-20.00"]


def test_figures_that_stand_to_the_right_of_their_titles_keep_their_columns():
    page = """
Opening balance   100.00
Closing balance    40.00
Date          Description     Out               In                Bal
2026-03-02    CORVID FUEL                40.00                               60.00
2026-03-09    CORVID FUEL                20.00                               40.00
"""
    assert [amount for _, amount in movements(page)] == ["-40.00", "-20.00"]


def test_a_statement_that_does_not_add_up_is_refused_with_the_miss():
    error = refusal(draw(SECTIONS.replace("150.00\n\n", "160.00\n\n")))
    assert "a miss of 10.00" in error.cause
    assert "Statement JSON" in error.remedy


def test_a_statement_with_nothing_to_verify_it_by_is_refused():
    page = "Date          Description          Amount\n2026-03-02    CORVID FUEL          -40.00"
    assert "prints no balances or totals" in refusal(draw(page)).cause


def test_rows_of_another_account_are_never_dropped_to_make_the_first_add_up():
    other = "\nDate     Description                     Amount\n" + "".join(
        f"0{day} Jan   CORVID FUEL                      1{day}.00\n" for day in range(1, 6)
    )
    assert "does not add up" in refusal(draw(COLUMNS, other)).cause


def test_dates_that_stay_ambiguous_are_refused_until_the_period_is_given():
    page = """
Opening balance   100.00
Closing balance    60.00
Date          Description          Amount
03/04/2026    CORVID FUEL          -40.00
"""
    assert "day or the month first" in refusal(draw(page)).cause
    assert movements(page, period_start=date(2026, 4, 1), period_end=date(2026, 4, 30)) == [("2026-04-03", "-40.00")]


def test_losing_or_changing_one_row_never_passes():
    rng = random.Random(7)
    for page in COLUMNS, SECTIONS:
        for line in re.findall(r"^.*(?:COFFEE|PAYROLL|TYRES|GROCER|1002|FEE).*$", page, re.MULTILINE):
            changed = re.sub(r"\.\d\d\b", f".{rng.randrange(51, 100)}", line, count=1)
            for damaged in "", changed:
                with pytest.raises(ReadError, match="does not add up"):
                    read_bytes(draw(page.replace(f"{line}\n", f"{damaged}\n", 1)))


def test_a_blank_or_encrypted_pdf_is_refused():
    assert "blank" in refusal(draw("")).cause
    assert "encrypted" in refusal(draw(COLUMNS, password="larkspur")).cause


def test_a_cut_off_or_overlong_pdf_is_refused():
    assert "cut off" in refusal(draw(COLUMNS)[:300]).cause
    assert f"the limit is {text_layer.MAX_PAGES}" in refusal(draw(*[""] * (text_layer.MAX_PAGES + 1))).cause


def test_threads_can_read_at_once():
    content = draw(COLUMNS)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read_bytes, [content] * 40)) == [read_bytes(content)] * 40


@pytest.mark.parametrize("page", [COLUMNS, SECTIONS], ids=["columns", "sections"])
def test_a_damaged_pdf_gives_rows_or_a_refusal(page):
    fuzz(draw(page), rounds=100)


def test_pages_that_each_open_and_close_are_one_statement():
    page = """
Statement period  1 March 2026 to 31 March 2026
Date      Description           Debit      Balance
          Opening balance                    {}.00
{} Mar    CORVID FUEL           20.00        {}.00
"""
    _, rows, [claim] = read_bytes(draw(page.format(90, 10, 70), page.format(70, 20, 50)))
    assert (claim.opening_balance, [row.balance for row in rows]) == (90, [70, 50])


def test_a_summary_across_the_page_gives_the_balances():
    page = """
Balance summary
Product     Opening balance     Money out     Money in     Closing balance
Main        100.00              30.00         20.00        90.00

Date           Description                Amount
1 Mar 2026     HERON WATER                -30.00
4 Mar 2026     TOP-UP                      20.00
"""
    _, rows, [claim] = read_bytes(draw(page))
    assert (len(rows), claim.opening_balance, claim.closing_balance) == (2, 100, 90)


def test_a_card_that_prints_spending_as_negative_is_signed_by_its_totals():
    page = """
Credit card statement
Issuer: Banco Lindero, tarjetas de crédito
Date          Description          Amount
2026-03-02    CORVID FUEL          -40.00
Total credits:     0.00
Total debits:    -40.00
"""
    assert movements(page) == [("2026-03-02", "-40.00")]


def test_printed_totals_show_a_last_row_that_running_balances_would_not_miss():
    page = """
Date          Description          Debit      Credit     Balance
2026-03-02    CORVID FUEL          40.00                   60.00
2026-03-03    CORVID FUEL          20.00                   40.00
              Totals               {}.00        0.00
"""
    assert len(movements(page.format(60))) == 2
    assert "cannot be verified" in refusal(draw(page.format(75))).cause


def test_a_type_or_period_given_for_a_batch_yields_to_the_printed_one():
    hints = {"account_type": "credit_card", "period_start": date(2025, 1, 1), "period_end": date(2025, 6, 30)}
    page = """
Checking Account Statement
Period  03/01/2026 to 03/31/2026
Opening balance   100.00
Closing balance    60.00
Date     Description          Amount
03/04    CORVID FUEL          -40.00
"""
    assert movements(page, **hints) == [("2026-03-04", "-40.00")]


def test_a_zero_beside_a_due_date_is_no_row_and_a_waived_fee_is_one():
    page = CARD.format(payment=" -612.40", refund="  -24.99")
    summary = page.replace("Previous", "Payment Due Date   02/15/2026      Fees Charged      $0.00\nPrevious")
    assert movements(summary) == movements(page)
    assert movements(page + "01/19        01/19       FEE WAIVED                       0.00\n")[-1][0] == "2026-01-19"


def test_dotted_titles_stacked_labels_and_a_caption_that_says_date_are_read():
    page = """
Statement date  01/09/2026
BALANCE           TOTAL AMOUNT      BALANCE THIS
LAST STATEMENT    OF DEBITS PAID    STATEMENT
  217.00            16.12             200.88

OTHER DEBITS
       Activity in Date Order
DATE..........AMOUNT.TRANSACTION DESCRIPTION
12/20     16.12 DEBIT CARD PURCHASE
"""
    assert movements(page) == [("2025-12-20", "-16.12")]


def test_a_column_of_fees_is_part_of_the_amount_where_the_balance_says_so():
    page = """
Opening balance   100.00
Date          Description       Debit     Credit     Fee      Balance
2026-03-02    CASH              40.00               2.00        58.00
2026-03-03    MONTHLY                               5.00        53.00
"""
    assert [amount for _, amount in movements(page)] == ["-42.00", "-5.00"]


@pytest.mark.parametrize("label", ["Nouveau solde", "Solde débiteur au 31.03.2026"])
def test_a_balance_among_the_debits_is_owed(label):
    page = f"""
Date          Libellé                           Debit     Credit
              {"Ancien solde" if "Nouveau" in label else "Solde créditeur au 28.02.2026":31}              10,00
02.03.2026    LOYER                             40,00
              {label:31}   30,00
"""
    [claim] = read_bytes(draw(page)).claims
    assert (claim.closing_balance, claim.closing_direction) == (30, "debit")


def test_a_last_row_whose_amount_cannot_be_read_is_not_left_out():
    page = """
Opening balance   100.00
Date          Description          Amount     Balance
2026-03-02    CORVID FUEL          -40.00       60.00
2026-03-03    CORVID FUEL          -2O.OO       40.00
"""
    assert "cannot be verified" in refusal(draw(page)).cause


def numbered_page(number, first_day, opening, words=("Balance brought forward", "Balance carried forward")):
    rows = "".join(
        f"{first_day + step:02} Mar    CORVID FUEL              10.00      {opening - 10 * step - 10}.00\n"
        for step in range(10)
    )
    return f"""Statement period  1 March 2026 to 31 March 2026
Date      Description              Debit     Balance
          {words[0]:36}{opening}.00
{rows}          {words[1]:36}{opening - 100}.00
{number}"""


@pytest.mark.parametrize("words", [("Brought forward", "Carried forward"), ("Opening balance", "Closing balance")])
@pytest.mark.parametrize(
    ("kept", "periods"), [("123", [(1, 31)]), ("23", [(11, 31)]), ("12", [(1, 20)]), ("2", [(11, 20)])]
)
def test_a_statement_that_lacks_a_page_claims_no_days_that_were_on_it(words, kept, periods):
    pages = [numbered_page(f"Page {at} of 3", 10 * at - 9, 1000 - 100 * at, words) for at in map(int, kept)]
    claims = read_bytes(draw(*pages)).claims
    assert [(claim.period_start.day, claim.period_end.day) for claim in claims] == periods


def test_a_long_silence_before_a_carried_balance_shows_a_lost_page_with_no_numbers():
    [claim] = read_bytes(draw(numbered_page("", 1, 900))).claims
    assert (claim.period_start.day, claim.period_end.day) == (1, 10)


def test_leaving_out_the_small_print_loses_no_days():
    [claim] = read_bytes(draw(COLUMNS + "Page 1 of 3")).claims
    assert claim.period_end == date(2026, 1, 14)


@pytest.mark.parametrize(
    ("letterhead", "institution", "currency"),
    [
        ("Write to Prairie Star Bank, N.A. at any time\nPortland, OR 97228", "Prairie Star Bank", "USD"),
        ("Thornfield\nwww.thornfield.co.uk\nSort code 40-11-62", "Thornfield", "GBP"),
        ("Banque du Littoral\nMonnaie du compte : devise Euro", "Banque du Littoral", "EUR"),
        ("Volksbank Auental eG\nDE02 1203 0000 0000 2020 51", "Volksbank Auental", "EUR"),
        ("Your Bank Statement\nAll amounts are in Canadian dollars\nMember FDIC", None, "CAD"),
        ("Bank Statement\nToronto ON M5W 1L5\nAustin TX 78701", None, None),
    ],
)
def test_the_bank_and_the_currency_are_found_where_they_are_printed(letterhead, institution, currency):
    [claim] = read_bytes(draw(letterhead + SECTIONS.replace("$", " "))).claims
    assert (claim.institution, claim.currency) == (institution, currency)


def test_a_hinted_currency_outranks_the_banks_address():
    assert read_bytes(draw("Portland, OR 97228" + SECTIONS), currency="EUR").claims[0].currency is None


def test_a_savings_bank_does_not_make_a_savings_account():
    page = "HERON\nSAVINGS\nBANK\n" + SECTIONS.replace("Business Checking", "") + "HERON SAVINGS BANK"
    assert read_bytes(draw(page)).claims[0].account_type is None


PAYROLL_AT = (20 + 60 * LETTER_WIDTH, 30 + 12 * 11)  # The right edge and baseline of 2,000.00 in COLUMNS.


def retype(pdf, text, *, cover=False, fonts=("Helvetica",)):
    right, baseline = PAYROLL_AT
    if cover:
        pdf.set_fill_color(255)
        pdf.rect(right - 40, baseline - 8, 42, 11, style="F")
    x = right - pdf.get_string_width("".join(text))
    for piece, font in zip(text, fonts, strict=False):
        pdf.set_font(font, size=8)
        pdf.text(x, baseline, piece)
        x += pdf.get_string_width(piece)


@pytest.mark.parametrize(
    ("printed", "edit", "edits"),
    [
        ("1,000.00", {"text": ["2,000.00"], "cover": True}, "on page 1, 2,000.00 is printed over 1,000.00"),
        ("1,000.00", {"text": ["2,000.00"]}, "on page 1, 2,000.00 is printed over 1,000.00"),
        ("2,000.00", {"text": [""], "cover": True}, "on page 1, 2,000.00 is covered"),
        (
            " " * 8,
            {"text": ["2", ",000.00"], "fonts": ["Times", "Helvetica"]},
            "on page 1, 2,000.00 is set in two fonts",
        ),
        ("2,000.00", {"text": ["2,000.00"]}, None),
        (" " * 8, {"text": ["2,000.00"], "cover": True}, None),
    ],
    ids=["covered and retyped", "overprinted", "covered", "two fonts", "drawn twice for bold", "on a shaded cell"],
)
def test_an_edited_amount_is_read_as_it_shows_and_reported(printed, edit, edits):
    _, rows, [claim] = read_bytes(draw(COLUMNS.replace("2,000.00", printed), finish=lambda pdf: retype(pdf, **edit)))
    assert (rows[2].amount, claim.edits) == (2000, edits)


def test_an_edit_that_breaks_the_sum_is_named_in_the_refusal():
    assert "9,000.00 is printed over" in refusal(draw(COLUMNS, finish=lambda pdf: retype(pdf, ["9,000.00"]))).cause
