from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

from bankdedup.readers.table import profile_text

HEADER = "Date,Description,Amount\n"
PLAIN = HEADER + "2026-03-02,CAFÉ LUNE,-4.50\n2026-03-13,OWL CAB,-1020.00\n2026-03-25,SALARY,2318.77\n"
EXPECTED = [
    ("2026-03-02", "CAFÉ LUNE", "-4.50"),
    ("2026-03-13", "OWL CAB", "-1020"),
    ("2026-03-25", "SALARY", "2318.77"),
]
GERMAN = """Umsätze Girokonto
Konto:;DE52 9995 0000 3281 7396 81
Zeitraum:;01.03.2026 - 31.03.2026
Anfangssaldo;2.000,00 EUR

Buchungstag;Verwendungszweck;Betrag (EUR);Soll/Haben
02.03.2026;CAFÉ LUNE;4,50;S
13.03.2026;OWL CAB;1.020,00;S
25.03.2026;SALARY;2.318,77;H
Endsaldo;;3.294,27;
Fragen zum Konto? Telefon 0800 555 0100
"""
LAYOUTS = {
    "plain": PLAIN,
    "titles, a flag and decimal commas": GERMAN,
    "no header": PLAIN.removeprefix(HEADER),
    "tabs and a total": PLAIN.replace(",", "\t") + "\nTotal\t\t1294.27\n",
    "rulings and a count": PLAIN.replace(HEADER, HEADER + "----,----,----\n") + "Number of transactions,,3\n",
    "an extra column": PLAIN.replace("\n", ",Remarks\n"),
    "a footer in the description's column": PLAIN + ",End of statement,\n",
    "debit and credit": "Date,Details,Paid out,Paid in\n"
    '02 Mar 2026,CAFÉ LUNE,£4.50,\n13 Mar 2026,OWL CAB,"£1,020.00",\n25 Mar 2026,SALARY,,"£2,318.77"\n',
    "negative debits": "Date;Libellé;Débit;Crédit\n"
    "02/03/26;CAFÉ LUNE;-4,50;\n13/03/26;OWL CAB;-1 020,00;\n25/03/26;SALARY;;2 318,77\n",
    "brackets": HEADER + '3/2/2026,CAFÉ LUNE,($4.50)\n3/13/2026,OWL CAB,"($1,020.00)"\n3/25/2026,SALARY,$2318.77\n',
    "only credits marked": HEADER
    + "2026-03-02,CAFÉ LUNE,4.50\n2026-03-13,OWL CAB,1020\n2026-03-25,SALARY,2318.77 CR\n",
    "no header, with a pair and a balance": "2026-03-02,CAFÉ LUNE,4.50,,1995.50\n"
    "2026-03-13,OWL CAB,1020.00,,975.50\n2026-03-25,SALARY,,2318.77,3294.27\n",
    "a fee that the balance shows is extra": "Date,Description,Amount,Fee,Balance\n"
    "2026-03-02,CAFÉ LUNE,-4.50,0,1995.50\n2026-03-13,OWL CAB,-1000,20,975.50\n2026-03-25,SALARY,2318.77,0,3294.27\n",
    "net beside gross": "Date,Name,Gross,Fee,Net\n"
    "2026-03-02,CAFÉ LUNE,-4,-0.50,-4.50\n2026-03-13,OWL CAB,-1020,0,-1020\n2026-03-25,SALARY,2320,-1.23,2318.77\n",
    "a continuation and a repeated header": PLAIN.replace(" LUNE,-4.50\n", ",-4.50\n,LUNE\n" + HEADER),
    "a column for both ways": PLAIN.replace("Amount", "Credit/Debit Amount"),
    "serial numbers for dates": HEADER + "46083,CAFÉ LUNE,-4.5\n46094,OWL CAB,-1020\n46106.5,SALARY,2318.77\n",
    "a web page": "<html><table><tr><td colspan=3>Owl Bank"
    + "".join("<tr><td>" + line.replace(",", "</td><td>") for line in PLAIN.splitlines())
    + "</table>",
    "an XML spreadsheet": '<?xml version="1.0"?><Workbook><Table>'
    + "".join(
        '<Row><Cell><Data>{}</Data></Cell><Cell ss:Index="3">{}</Cell><Cell>{}</Cell></Row>'.format(*line.split(","))
        for line in PLAIN.splitlines()
    )
    + "</Table></Workbook>",
    "dated balance rows": PLAIN.replace(HEADER, HEADER + "2026-03-01,Opening balance,2000.00\n")
    + "2026-03-31,Closing balance,3294.27\n",
}


def money_in(row):
    return -row.amount if row.direction == "debit" else row.amount


def amounts(content, **hints):
    return [money_in(row) for row in read_bytes(content, **hints).rows]


def assert_expected(content, **hints):
    rows = read_bytes(content, **hints).rows
    assert [(str(row.booking_date), row.description, money_in(row)) for row in rows] == [
        (day, text, Decimal(amount)) for day, text, amount in EXPECTED
    ]


def offered_profile(error):
    return error.remedy.split("\n\n", 1)[1] + "\n"


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_rows_however_it_is_saved(name):
    for content in [LAYOUTS[name], *resavings(LAYOUTS[name]).values()]:
        assert_expected(content)


@pytest.mark.parametrize(
    ("header", "text", "encoding"),
    [
        ("Datum zaúčtování;Popis;Částka", "Pekařství", "cp1250"),
        ("Date;Description;Amount", "£5 off at Caffè Nero", "cp1252"),
        ("Дата;Описание;Сумма", "Пекарня", "cp1251"),
        ("交易日期;摘要;交易金额", "消费", "gb18030"),
    ],
)
def test_the_header_shows_the_code_page(header, text, encoding):
    assert read_bytes(f"{header}\n2026-03-02;{text};-4,50\n".encode(encoding)).rows[0].description == text


def test_titles_and_footers_give_the_claim():
    (claim,) = read_bytes(GERMAN).claims
    assert (claim.account_number, claim.currency) == ("DE52 9995 0000 3281 7396 81", "EUR")
    assert (claim.period_start, claim.period_end) == (date(2026, 3, 1), date(2026, 3, 31))
    assert (claim.opening_balance, claim.closing_balance) == (2000, Decimal("3294.27"))
    assert "amount = 'Betrag (EUR)'" in claim.layout


@pytest.mark.parametrize("title", ["Account statement March 2026", "Account statement 01/03/2026 - 31/03/2026"])
def test_a_date_in_a_title_is_not_an_account_number(title):
    assert read_bytes(f"{title}\n{PLAIN}").claims[0].account_number is None


def test_a_fully_masked_account_number_is_no_number():
    assert read_bytes(f"Account: {'x' * 200}\n{PLAIN}").claims[0].account_number is None


def test_each_account_and_currency_is_a_claim():
    result = read_bytes(
        "Account,Date,Description,Amount,Currency\n"
        "11114417,2026-03-02,A,-1.00,EUR\n11114417,2026-03-02,B,-2.00,USD\n22229001,2026-03-03,C,-3.00,EUR\n"
    )
    claims = {claim.section: (claim.account_number, claim.currency) for claim in result.claims}
    assert [claims[row.section] for row in result.rows] == [
        ("11114417", "EUR"),
        ("11114417", "USD"),
        ("22229001", "EUR"),
    ]


def test_a_title_between_tables_starts_another_account():
    result = read_bytes(f"Account: 11114417\n{PLAIN}\nAccount: 22229001\n{PLAIN}")
    assert [claim.account_number for claim in result.claims] == ["11114417", "22229001"]
    assert [row.section for row in result.rows] == [0, 0, 0, 1, 1, 1]


def test_the_other_partys_account_is_not_the_files():
    content = "Date,Payee,Account number,Amount\n2026-03-02,A,11114417,-1.00\n2026-03-03,B,22229001,-2.00\n"
    assert [claim.account_number for claim in read_bytes(content).claims] == [None]


def test_a_header_alone_is_an_empty_statement():
    result = read_bytes(HEADER)
    assert (len(result.rows), len(result.claims)) == (0, 1)


def test_pending_and_declined_rows_are_kept_and_marked():
    rows = read_bytes(
        "Started Date,Completed Date,Description,Amount,State\n"
        "2026-03-01,2026-03-02,A,-1.00,COMPLETED\n2026-03-03,,B,-2.00,\n2026-03-04,,C,-3.00,DECLINED\n"
        "2026-03-05,Pending,D,-4.00,\n2026-03-06,2026-03-06,PENDING - E,-5.00,\n"
    ).rows
    assert [row.status for row in rows] == [None, "pending", "removed", "pending", "pending"]
    assert (rows[1].booking_date, rows[1].purchase_date) == (None, date(2026, 3, 3))


def test_a_lone_purchase_date_is_also_the_booking_date():
    (row,) = read_bytes("Transaction Date,Description,Debit,Credit\n2026-03-16,FUEL,42.60,\n").rows
    assert row.booking_date == row.purchase_date == date(2026, 3, 16)


@pytest.mark.parametrize(("header", "expected"), [("Transaction ID", "T1"), ("Reference", None), ("ID", None)])
def test_only_a_transaction_id_is_an_id(header, expected):
    assert read_bytes(f"Date,Description,Amount,{header}\n2026-03-02,A,-1.00,T1\n").rows[0].external_id == expected


@pytest.mark.parametrize("shop", ["TOTAL", "NEW BALANCE #12", "Balance"])
def test_a_shop_named_like_a_label_is_a_row(shop):
    assert read_bytes(PLAIN.replace("OWL CAB", shop)).rows[1].description == shop


def test_a_negative_debit_among_positive_ones_is_a_refund():
    content = "Date,Description,Debit,Credit,Balance\n2026-03-02,A,60.00,,440.00\n2026-03-04,B,-10.00,,450.00\n"
    assert amounts(content) == [-60, 10]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_cards_spending_is_money_out_whichever_sign_it_has(sign):
    rows = [("FUEL", 40), ("DELI", 9), ("CINEMA", 17), ("SHOP REFUND", -5)]
    content = HEADER + "".join(f"2026-03-02,{text},{sign * amount}.00\n" for text, amount in rows)
    assert amounts(content, account_type="credit_card") == [-40, -9, -17, 5]


def test_purchases_shown_as_positive_are_money_out_without_an_account_type():
    content = "Date,Description,Type,Amount\n2026-03-02,FUEL,Purchase,40.00\n2026-03-03,DELI,Purchase,9.00\n"
    assert amounts(content + "2026-03-04,TRANSFER,Payment,-30.00\n") == [-40, -9, 30]


def test_rows_that_could_be_a_cards_or_a_shops_takings_need_an_account_type():
    content = HEADER + "2026-03-02,FUEL,40.00\n2026-03-03,DELI,9.00\n2026-03-04,ONLINE PAYMENT,-30.00\n"
    assert "which way the amounts count" in refusal(content).cause
    assert amounts(content, account_type="credit_card") == [-40, -9, 30]
    assert amounts(content, account_type="checking") == [40, 9, -30]


def test_a_balance_that_grows_with_spending_is_owed():
    content = "Date,Description,Debit,Credit,Balance\n2026-03-02,A,60.00,,160.00\n2026-03-04,B,10.00,,170.00\n"
    assert {row.balance_direction for row in read_bytes(content).rows} == {"debit"}


def test_a_manual_entry_is_signed_as_written():
    assert amounts(HEADER + "2026-03-02,Final balance,55.00\n", source="manual", account_type="credit_card") == [55]


@pytest.mark.parametrize(
    ("early", "late", "first"),
    [
        ("03/04/2026,A,-1.50", "03/24/2026,B,-1.50", (date(2026, 3, 4), Decimal("-1.5"))),
        ("2026-03-04,A,-1.000", '2026-03-24,B,"-1,50"', (date(2026, 3, 4), -1000)),
        ("2026-03-04,DEPOSIT,1.50", "2026-03-24,B,-1.50", (date(2026, 3, 4), Decimal("1.5"))),
    ],
)
def test_the_last_of_many_rows_can_settle_the_first(early, late, first):
    rows = read_bytes(HEADER + f"{early}\n" * 3000 + late).rows
    assert (len(rows), rows[0].booking_date, money_in(rows[0])) == (3001, *first)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (HEADER + "03/04/2026,A,-1.00\n", "date order is ambiguous"),
        (HEADER + "2026-03-04,A,-1.000\n", "number format is ambiguous"),
        (HEADER + "2026-03-04,A,1.00\n", "which way the amounts count"),
        ("Date,Description,Amount,Fee\n2026-03-04,A,-9.00,1.00\n", "include the fee"),
        ("Date,Amount,Amount\n2026-03-04,-9.00,-8.00\n", "which column"),
        ("2026-03-04,A,-9.00,-8.00,-7.00\n", "which column"),
    ],
)
def test_an_ambiguous_file_is_refused_with_a_profile_that_reads_it(content, cause):
    error = refusal(content)
    assert cause in error.cause
    assert len(read_bytes(content, profile=offered_profile(error)).rows) == 1


def test_unknown_flags_are_refused_with_a_profile_that_names_them():
    content = "Date,Description,Amount,Way\n2026-03-02,A,1.00,MENO\n2026-03-03,B,2.00,TULO\n2026-03-04,C,3.00,MENO\n"
    error = refusal(content, account_type="checking")
    assert amounts(content, profile=offered_profile(error)) == [-1, 2, -3]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2026-02-30,A,-1.00", "not a date"),
        ("2026-03-04,A,NaN", "not a figure"),
        ("2026-03-04,A,1e99", "not a figure"),
        ("2026-03-04,A,", "no amount"),
        (",A,-1.00", "no date"),
        ("2026-03-04,A,-1,200.00", "4 cells"),
        ("2026-03-04;A;-1.00", "damaged"),
        ("something else", "not a transaction"),
        ('2026-03-04,"A,-1.00', "quote"),
        ("Date,Amount,Description", "second table"),
    ],
)
def test_a_line_that_is_not_accounted_for_refuses_the_file(line, cause):
    error = refusal(PLAIN.replace("2026-03-13", f"{line}\n2026-03-13"))
    assert (error.line, cause in error.cause) == (3, True)


@pytest.mark.parametrize("ending", ["2026-03-2", "2026-03-26,SAL", "2026-03-26,SALARY,23", '2026-03-26,A,1,"9'])
def test_a_cut_off_file_is_refused(ending):
    start = "Date,Description,Amount,Balance\n2026-03-02,A,-1.00,9.00\n2026-03-03,B,-1.00,8.00\n"
    assert refusal(start + ending).line == 4


def test_a_damaged_first_row_does_not_pass_as_a_title():
    assert refusal(PLAIN.removeprefix(HEADER).replace("03-02", "02-30")).line == 1


def test_a_refusal_hides_account_numbers():
    assert "3281739681" not in str(refusal(PLAIN + "2026-03-26,A,DE52999500003281739681\n"))


def test_a_profile_names_columns_and_lines_to_ignore():
    content = PLAIN.replace(HEADER, "When,What,Much\n").replace("2026-03-13", "page break\n2026-03-13")
    assert_expected(content, profile='ignore_lines = ["Page break"]\n[columns]\ndate = "when"\namount = "Much"\n')


@pytest.mark.parametrize("folder", ["profiles", "home/profiles"])
def test_a_profile_is_found_by_name_or_path(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BANKDEDUP_HOME", "home")
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "owl.toml").write_text('date_order = "mdy"')
    assert profile_text("owl") == profile_text(f"{folder}/owl.toml") == 'date_order = "mdy"\n'
    assert read_bytes(HEADER + "03/04/2026,A,-1.00\n", profile="owl").rows[0].booking_date == date(2026, 3, 4)


@pytest.mark.parametrize(
    "profile",
    [
        "absent",
        "date_order =\n",
        'order = "dmy"\n',
        'encoding = "rot13"\n',
        'separator = ""\n',
        "[columns]\ndate = 9\n",
    ],
)
def test_a_bad_profile_is_refused(profile):
    assert "profile" in str(refusal(PLAIN, profile=profile))


@pytest.mark.parametrize("name", LAYOUTS)
def test_damaged_tables_give_rows_or_a_refusal(name):
    fuzz(LAYOUTS[name], rounds=40)


def table(header, *rows):
    return header + "\n" + "".join(f"2026-03-{day:02},{row}\n" for day, row in enumerate(rows, 2))


PURCHASES = ["CAFE,17.10", "GROCER,40.41", "FUEL,63.72", "CINEMA,9.44"]


@pytest.mark.parametrize(
    "others",
    [
        ["ACH PMT,-500.00"],
        ["ONLINE PAYMENT,-500.00", "INTEREST CHARGE ON PURCHASES,21.40"],
        ["ACME PAYROLL SERVICES,45.00", "TRANSFER,-500.00"],
        ["KESTREL DIRECT DEP,-900.00", "KESTREL DIRECT DEP,-900.00", "KESTREL DIRECT DEP,-900.00"],
    ],
)
def test_mostly_positive_rows_are_not_taken_for_income_on_a_word(others):
    assert "which way the amounts count" in refusal(table(HEADER.strip(), *PURCHASES, *others)).cause


@pytest.mark.parametrize(
    ("content", "first"),
    [
        (table(HEADER.strip(), *PURCHASES, "PAYMENT - THANK YOU,-90.00", "CAFE,-3.00"), -1),
        (table("Date,Merchant,Amount", "CAFE,17.10", "CAFE REFUND,-3.00"), -1),
        (table("Date,Description,Amount,Reward points", "CAFE,17.10,1", "FUEL,3.00,0"), -1),
        (table("Date,Description,Amount,Balance", "CAFE,17.10,90.00", "FUEL,3.00,87.00", "DELI,7.00,80.00"), -1),
        (table("Date,Description,Amount,Card brand", "CAFE,17.10,Visa", "DELI,3.00,Visa"), 1),
        (table("Date,Description,Amount,Balance", "A,17.10,90.00", "B,3.00,93.00", "RENT,-7.00,86.00"), 1),
        (table(HEADER.strip(), "STRIPE TRANSFER,17.10", "STRIPE TRANSFER,9.00", "BOB,8.00", "RENT,-7.00"), 1),
    ],
    ids=["thanks", "merchants", "rewards", "falling balance", "takings", "rising balance", "payouts"],
)
def test_two_witnesses_settle_the_signs(content, first):
    assert amounts(content)[0] == first * Decimal("17.10")


@pytest.mark.parametrize("hints", [{"account_type": "credit_card"}, {"profile": 'spending = "positive"\n'}])
def test_a_hint_or_profile_does_not_invert_an_account_that_names_its_type(hints):
    content = "Business Checking\n" + table("Date,Description,Amount,Balance", "A,17.00,90.00", "B,3.00,93.00")
    assert amounts(content, **hints) == [17, 3]


def test_a_profile_that_the_table_contradicts_is_set_aside_and_named():
    content = HEADER + "03/02/2026,CAFÉ LUNE,-4.50\n03/13/2026,OWL CAB,-1020.00\n03/25/2026,SALARY,2318.77\n"
    profile = 'date_order = "dmy"\ndecimal_mark = ","\nspending = "positive"\nencoding = "cp1250"\n'
    assert_expected(content, profile=profile)
    assert (
        read_bytes(content, profile=profile)
        .claims[0]
        .note.startswith("set aside the profile's date_order, decimal_mark, spending")
    )


def statuses(*rows):
    """Return the rows' statuses, which are the same whether the oldest or the newest comes first."""
    header, *lines = table("Date,Description,Amount,Balance,Status", *rows).splitlines(keepends=True)
    forward, backward = (
        [row.status for row in read_bytes(header + "".join(lines[::step])).rows][::step] for step in (1, -1)
    )
    assert forward == backward
    return forward


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["HOLD,-5.00,85.00,Pending", "RELEASE,5.00,90.00,Done"], [None, None]),
        (["SHOP,-5.00,85.00,Done", "HOLD,-5.00,80.00,Pending"], [None, "pending"]),
        (["AUTHORISATION,-5.00,90.00,Done", "SHOP,-5.00,85.00,Done"], ["removed", None]),
        (["SHOP,-5.00,85.00,Done", "HOTEL,-9.00,,Done"], [None, "pending"]),
        (["HOTEL,-9.00,,Done", "SHOP,-5.00,85.00,Done"], ["pending", None]),
        (["HOTEL,-9.00,,Done", "SHOP,-5.00,76.00,Done"], [None, None]),
    ],
    ids=["built on", "newest", "memo", "reserved", "passed over", "a balance on some rows"],
)
def test_the_running_balance_says_what_is_booked(rows, expected):
    assert statuses("A,-1.00,92.00,Done", "B,-2.00,90.00,Done", *rows) == [None, None, *expected]


def test_a_days_closing_balance_on_each_of_its_rows_makes_no_memo():
    rows = ["02,A,-1.00,97.00", "02,B,-2.00,97.00", "03,C,-3.00,94.00", "04,D,-4.00,90.00"]
    content = "Date,Description,Amount,Balance\n" + "".join(f"2026-03-{row}\n" for row in rows)
    assert {row.status for row in read_bytes(content).rows} == {None}


def test_a_column_of_account_names_after_the_payee_splits_accounts():
    content = table("Date,Merchant,Account,Amount", "A,Checking ...6440,-1.00", "B,Card ...7730,-2.00")
    assert [claim.account_number for claim in read_bytes(content).claims] == ["6440", "7730"]


@pytest.mark.parametrize(
    ("header", "day"),
    [("Date,Imeingizwa,Text,Amount", 4), ("Siku,Imeingizwa,Maelezo,Kiasi", 4), ("Date,Value date,Text,Amount", 2)],
)
def test_the_later_date_is_the_booking_date_in_any_language(header, day):
    content = table(header, "2026-03-04,A,-1.00", "2026-03-03,B,-2.00")
    assert read_bytes(content).rows[0].booking_date.day == day


@pytest.mark.parametrize(
    ("header", "dates", "currency", "first"),
    [
        (HEADER, "04/01 04/02 04/09", "USD", date(2026, 4, 1)),
        (HEADER, "01/04 02/04 09/04", "GBP", date(2026, 4, 1)),
        ("Post Date,Description,Amount\n", "04/01 04/02", None, date(2026, 4, 1)),
        ("Date,Narration,Amount\n", "01/04", None, date(2026, 4, 1)),
        (HEADER, "01/04 02/04 03/04", "USD", None),
        (HEADER, "04/01 04/02 04/09", "GBP", None),
        (HEADER, "04/01 04/02 04/09", "CAD", None),
        (HEADER, "04/01 04/02 04/09", None, None),
    ],
)
def test_a_short_export_is_dated_only_where_its_country_and_its_spacing_agree(header, dates, currency, first):
    content = header + "".join(f"{each}/2026,A,-1.00\n" for each in dates.split())
    if first:
        assert read_bytes(content, currency=currency).rows[0].booking_date == first
    else:
        assert "date order is ambiguous" in refusal(content, currency=currency).cause


def test_a_conversion_in_a_history_of_transfers_is_a_row_in_each_currency():
    header = "ID,Direction,Finished on,Source fee amount,Source amount (after fees),Source currency,"
    content = header + "Target amount (after fees),Target currency\nT1,NEUTRAL,2026-03-02,0.50,9.50,EUR,11.00,USD\n"
    assert [(row.amount, row.currency) for row in read_bytes(content).rows] == [(-10, "EUR"), (11, "USD")]


def test_balances_in_columns_of_their_own_bracket_the_rows():
    content = "Date,Note,Amount,Beginning Balance,Ending Balance\n,,,$9.00,\n2026-03-02,A,- $1.00,,\n,,,,$8.00\n"
    [claim] = read_bytes(content).claims
    assert (claim.opening_balance, claim.closing_balance) == (9, 8)


def test_a_date_on_a_days_first_row_only_needs_a_running_balance():
    content = "Date,Description,Amount,Balance\n2026-03-02,A,-1.00,9.00\n,B,-1.00,8.00\n"
    assert [row.booking_date.day for row in read_bytes(content).rows] == [2, 2]


def test_a_header_over_lines_that_are_no_rows_is_not_an_empty_statement():
    assert "none is a transaction" in refusal(HEADER + "foo,bar,baz\n").cause


def test_a_currency_with_no_cents_has_no_decimal_mark():
    assert amounts('日付,摘要,出金,入金\n2026/3/2,カフェ,"1,450",\n'.encode("cp932")) == [-1450]
