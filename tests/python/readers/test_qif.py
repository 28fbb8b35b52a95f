from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

QUICKEN = """!Type:Cat
NGroceries
DFood
^
!Option:AutoSwitch
!Account
NEveryday
TBank
^
!Clear:AutoSwitch
!Type:Bank
D5/ 1'26
T1,200.00
POpening Balance
L[Everyday]
^
D5/14'26
U-1,204.50
T-1,204.50
N2187
PCafé Müller
SFood
$-4.50
SRent
$-1,200.00
^
!Account
NVisa
TCCard
^
!Type:CCard
D5/ 4' 6
T-9.00
N17
PBooks
MBooks and maps
^
"""


def register(*rows, kind="Bank"):
    return f"!Type:{kind}\n" + "".join(f"D{day}\nT{amount}\nPShop\n^\n" for day, amount in rows)


def test_each_register_is_an_account_and_a_split_is_one_row():
    name, rows, claims = read_bytes(QUICKEN)
    assert [(row.section, row.line, row.booking_date, row.amount, row.description) for row in rows] == [
        (0, 17, date(2026, 5, 14), Decimal("-1204.50"), "Café Müller #2187"),
        (1, 32, date(2006, 5, 4), -9, "Books and maps"),
    ]
    assert [(claim.account_name, claim.account_type) for claim in claims] == [
        ("Everyday", None),
        ("Visa", "credit_card"),
    ]
    assert name == "qif"


def test_the_whole_file_decides_its_dates_and_its_decimal_mark():
    first, _ = read_bytes(register(("04/05/2026", "-1.200"), ("13/05/2026", "4,50"))).rows
    assert (first.booking_date, first.amount) == (date(2026, 5, 4), -1200)


def test_a_card_whose_purchases_are_positive_is_reversed_and_suspect():
    _, rows, [claim] = read_bytes(register(*(("05/14/2026", amount) for amount in (5, 6, 7, -18)), kind="CCard"))
    assert ([row.amount for row in rows], "reversed" in claim.fault) == ([-5, -6, -7, 18], True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (register(("04/05/2026", "4.50")), "day or the month first"),
        (register(("05/14/2026", "four")), "the amount (T)"),
        (register(("05/14/2026", "4.50"))[:-3], "cut off"),
        (register(("05/14/2026", "4.50"), ("05/15/2026", "1")).replace("^\n", "", 1), "does not end with ^"),
        (register(("05/14/2026", "4.50"), kind="Invst"), "no bank or card transactions"),
    ],
)
def test_a_file_that_would_need_a_guess_is_refused(text, cause):
    assert cause in refusal(text).cause


def test_a_file_saved_another_way_reads_the_same():
    for way, data in (resavings(QUICKEN) | {"cr": QUICKEN.replace("\n", "\r")}).items():
        assert read_bytes(data) == read_bytes(QUICKEN), way


def test_a_damaged_file_gives_rows_or_a_refusal():
    fuzz(QUICKEN)
