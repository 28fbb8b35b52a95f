import re
from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings


def transaction(amount="-4.50", more="<NAME>Café Alder &amp; Co<MEMO>B&B", name="STMTTRN", kind="OTHER"):
    return f"<{name}><TRNTYPE>{kind}<DTPOSTED>20260531220000[-5:EST]<TRNAMT>{amount}<FITID>F1{more}</{name}>\n"


def statement(body, name="STMTRS", end="20260531235959"):
    return (
        f"<{name}><CURDEF>USD<BANKACCTFROM><ACCTID>40017788<ACCTTYPE>SAVINGS</BANKACCTFROM>\n"
        f"<BANKTRANLIST><DTSTART>20260501<DTEND>{end}\n{body}</BANKTRANLIST>\n"
        f"<LEDGERBAL><BALAMT>95.50<DTASOF>20260602</LEDGERBAL><AVAILBAL><BALAMT>1<DTASOF>20260603</AVAILBAL></{name}>"
    )


def download(body):
    return f"OFXHEADER:100\n<OFX><SONRS><DTSERVER>20260602090000[-5:EST]<FI><ORG>Alder Bank</FI></SONRS>{body}</OFX>\n"


DOWNLOAD = download(statement(transaction(more="<BANKACCTTO><ACCTID>999</BANKACCTTO><NAME>Café &amp; Co<MEMO>B&B")))


def test_a_transaction_keeps_its_sign_and_the_date_as_written():
    result = read_bytes(DOWNLOAD)
    (row,) = result.rows
    assert (result.format, row.line, row.amount, row.booking_date) == ("ofx", 4, Decimal("-4.50"), date(2026, 5, 31))
    assert (row.description, row.external_id, row.status) == ("Café & Co B&B", "F1", "posted")


def test_the_ledger_balance_is_current_rather_than_closing():
    (claim,) = read_bytes(DOWNLOAD).claims
    assert (claim.account_number, claim.account_type, claim.institution) == ("40017788", "savings", "Alder Bank")
    assert (claim.current_balance, claim.current_balance_date) == (Decimal("95.50"), date(2026, 6, 2))
    assert (claim.closing_balance, claim.as_of.isoformat()) == (None, "2026-06-02T09:00:00-05:00")


def test_xml_lower_case_and_cdata_read_the_same_as_sgml():
    xml = re.sub(r"<(\w+)>([^<\n]+)", r"<\1><![CDATA[\2]]></\1><!-- <STMTTRN> -->", DOWNLOAD.replace("&amp;", "&"))
    assert read_bytes(xml) == read_bytes(re.sub(r"</?\w+>", lambda tag: tag[0].lower(), DOWNLOAD))
    assert read_bytes(xml) == read_bytes(DOWNLOAD)


def test_a_long_download_loses_nothing_between_pieces():
    rows = read_bytes(download(statement(transaction(more="<NAME><![CDATA[A </STMTTRN> B]]> < C") * 900))).rows
    assert [(row.line, row.description) for row in rows] == [(4 + n, "A </STMTTRN> B < C") for n in range(900)]


@pytest.mark.parametrize("figure", ["+0001204.3000", " 1204,3", "1,204.30", "1.204,30", "1204.3000000000002"])
def test_an_amount_is_read_however_it_is_spelled(figure):
    assert read_bytes(download(statement(transaction(figure)))).rows[0].amount == Decimal("1204.30")


@pytest.mark.parametrize("figure", ["", "NaN", "1e9", "1.123456789", "1<TRNAMT>2"])
def test_an_unreadable_amount_is_refused_with_its_line(figure):
    assert refusal(download(statement(transaction(figure)))).line == 4


def test_a_correction_replaces_or_removes_the_earlier_row():
    body = "".join(transaction(more=f"<CORRECTFITID>F0<CORRECTACTION>{action}") for action in ("REPLACE", "DELETE"))
    replacement, removal = read_bytes(download(statement(body))).rows
    assert (replacement.external_id, replacement.replaces_id) == ("F1", "F0")
    assert (removal.external_id, removal.action, removal.amount) == ("F0", "remove", None)


@pytest.mark.parametrize(
    ("tag", "rate", "amount", "currency"),
    [("CURRENCY", "1.1100", "-5.00", "USD"), ("CURRENCY", "1", "-4.50", "EUR"), ("ORIGCURRENCY", "1.1", "-4.50", None)],
)
def test_a_foreign_amount_is_billed_at_its_rate(tag, rate, amount, currency):
    (row,) = read_bytes(download(statement(transaction(more=f"<{tag}><CURRATE>{rate}<CURSYM>EUR</{tag}>")))).rows
    assert (row.amount, row.currency) == (Decimal(amount), currency)


def typed(rows, name="STMTRS"):
    return download(
        statement("".join(transaction(row[1], kind=row[0]) for row in map(str.split, rows.split(","))), name)
    )


@pytest.mark.parametrize(
    ("name", "rows", "amounts"),
    [
        ("STMTRS", "DEBIT 5, POS 6, ATM 7, CREDIT 8, INT 9", [-5, -6, -7, 8, 9]),
        ("STMTRS", "DEBIT 5, DEBIT 6, XFER 7, CREDIT -8", [-5, -6, -7, 8]),
        ("CCSTMTRS", "DEBIT 5, INT 6, PAYMENT 7", [-5, -6, 7]),
        ("CCSTMTRS", "DEBIT 5, DEBIT 6, PAYMENT -7", [-5, -6, 7]),
        ("CCSTMTRS", "CREDIT -5, CREDIT -6, DEBIT 7", [-5, -6, 7]),
        ("STMTRS", "DEBIT -5, DEBIT 6, CREDIT 7, CREDIT -8", [-5, 6, 7, -8]),
        ("STMTRS", "DEP 5, ATM 6, FEE 7", [5, 6, 7]),
    ],
    ids=["unsigned", "reversed", "unsigned card", "reversed card", "reversed types", "refunds", "deposits"],
)
def test_types_give_the_signs_only_where_the_amounts_do_not(name, rows, amounts):
    result = read_bytes(typed(rows, name))
    assert ([row.amount for row in result.rows], result.claims[0].fault) == (amounts, None)


def test_signs_that_the_types_do_not_settle_are_refused_or_suspect():
    assert "'XFER' does not say which way" in refusal(typed("DEBIT 5, XFER 6")).cause
    assert "TRNTYPE" in read_bytes(typed("DEBIT 5, DEBIT 6, XFER -7")).claims[0].fault


def test_an_unsigned_statement_is_signed_to_its_end_and_a_cards_balance_is_owed():
    _, rows, [claim] = read_bytes(typed(",".join(["DEBIT 5"] * 1500), "CCSTMTRS"))
    assert (sum(row.amount for row in rows), claim.current_balance) == (-7500, Decimal("-95.50"))


@pytest.mark.parametrize(
    ("kind", "name", "description"),
    [
        ("CHECK", "Roofer", "Roofer CHECK 2187"),
        ("DEBIT", "Cheque", "Cheque 2187"),
        ("DEBIT", "Roofer", "Roofer #2187"),
        ("CHECK", "CHK 02187", "CHK 02187"),
        ("DEBIT", "", "CHECK 2187"),
    ],
)
def test_a_cheque_number_is_in_the_description_once(kind, name, description):
    body = transaction(more=f"<CHECKNUM>002187<NAME>{name}", kind=kind)
    assert read_bytes(download(statement(body))).rows[0].description == description


def test_a_credit_line_is_a_loan():
    assert read_bytes(DOWNLOAD.replace("SAVINGS", "CREDITLINE")).claims[0].account_type == "loan"


def test_cards_pending_rows_and_investment_cash_are_read():
    card = statement(transaction(name="STMTTRNP").replace("DTPOSTED", "DTTRAN"), "CCSTMTRS")
    trade = "<BUYSTOCK><INVTRAN><FITID>T1</INVTRAN><TOTAL>-90</BUYSTOCK>"
    result = read_bytes(download(card + statement(f"{trade}<INVBANKTRAN>{transaction()}</INVBANKTRAN>", "INVSTMTRS")))
    assert [(row.section, row.status) for row in result.rows] == [(0, "pending"), (1, "posted")]
    assert (result.claims[0].account_type, result.claims[1].kind) == ("credit_card", "notice")


def test_a_balance_listed_as_a_transaction_is_no_row():
    body = transaction("900", "<NAME>Saldo do dia") + transaction("9", "<NAME>Saldo devedor juros")
    assert [row.amount for row in read_bytes(download(statement(body))).rows] == [9]


@pytest.mark.parametrize(
    ("end", "last_day"),
    [
        ("20260601", date(2026, 5, 31)),
        ("20260605", date(2026, 6, 5)),
        ("20260605000000", date(2026, 6, 4)),
        ("20260501", None),
    ],
)
def test_a_period_ends_on_the_last_day_that_it_can_vouch_for(end, last_day):
    assert read_bytes(download(statement(transaction(), end=end))).claims[0].period_end == last_day


def test_an_error_in_place_of_a_statement_is_named():
    assert "error 15500" in refusal(download("<STATUS><CODE>15500<SEVERITY>ERROR</STATUS>")).cause


@pytest.mark.parametrize(("end", "line"), [("50<FITID", 4), ("</OFX>", 6)])
def test_a_cut_off_file_is_refused(end, line):
    error = refusal(DOWNLOAD[: DOWNLOAD.index(end)])
    assert ("cut off" in error.cause, error.line) == (True, line)


def test_damaged_downloads_give_rows_or_a_refusal():
    fuzz(DOWNLOAD)


@pytest.mark.parametrize("way", resavings(DOWNLOAD))
def test_a_file_saved_another_way_reads_the_same(way):
    assert read_bytes(resavings(DOWNLOAD)[way]) == read_bytes(DOWNLOAD)
