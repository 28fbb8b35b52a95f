import json
from datetime import date
from decimal import Decimal

import pytest
from readers.reader_support import fuzz, read_bytes, refusal, resavings

ROWS = [(4, "Café Müller", -4.5), (15, "Payroll", 900)]


def ocrolus(rows=ROWS, periods=(), **changes):
    period = {"pk": 5, "begin_date": "05/01/2026", "end_date": "05/31/2026", "begin_balance": "100.00"}
    account = {"bank_name": "Hudson Bank", "account_number": "4417", "account_type": "CHECKING", "holder_country": "US"}
    txns = [
        {"bank_account_pk": 7, "period_pk": 5, "description": text, "amount": amount and str(amount)}
        | {"txn_date": day and f"05/{day:02}/2026"}
        for day, text, amount in rows
    ]
    accounts = {"7": account | {"periods": [period | {"end_balance": "995.50"}, *periods]}}
    return {"status": 200, "response": {"txns": txns, "bank_accounts": accounts} | changes}


def veryfi(rows=ROWS, **changes):
    transactions = [
        {"date": day and f"2026-05-{day:02}", "description": text, "account_number": "4417"}
        | {"credit_amount": amount if amount and amount > 0 else None}
        | {"debit_amount": -amount if amount and amount < 0 else None}
        for day, text, amount in rows
    ]
    paper = {"bank_name": "Hudson Bank", "account_number": "4417", "account_type": "CURRENT ACCOUNT"}
    paper |= {"currency_code": "USD", "period_start_date": "2026-05-01", "period_end_date": "2026-05-31"}
    return paper | {"beginning_balance": 100, "ending_balance": 995.5, "transactions": transactions} | changes


def azure_list(objects):
    return {"valueArray": [{"valueObject": each} for each in objects]}


def azure(rows=ROWS, **changes):
    lines = [
        {"Date": {"content": day and f"05/{day:02}", "valueDate": day and f"2019-05-{day:02}"}}
        | {"Description": {"valueString": text}}
        | ({"DepositAmount" if amount > 0 else "WithdrawalAmount": {"valueNumber": abs(amount)}} if amount else {})
        for day, text, amount in rows
    ]
    account = {"AccountNumber": {"valueString": "4417"}, "AccountType": {"content": "Everyday Checking"}}
    account |= {"BeginningBalance": {"content": "$100.00"}, "EndingBalance": {"valueNumber": 995.5}}
    fields = {"BankName": {"valueString": "Hudson Bank"}, "StatementStartDate": {"content": "May 1"}}
    fields["StatementEndDate"] = {"content": "May 31, 2026", "valueDate": "2026-05-31"}
    fields["Accounts"] = azure_list([account | {"Transactions": azure_list(lines)} | changes])
    return {"status": "succeeded", "analyzeResult": {"documents": [{"fields": fields}]}}


def plaid_statement(rows=ROWS, periods=()):
    period = {"start_date": "2026-05-01", "end_date": "2026-05-31", "starting_balance": 100, "ending_balance": 995.5}
    account = {"account_id": "a", "bank_name": "Hudson Bank", "account_type": "CHECKING", "account_number": "4417"}
    transactions = [
        {"account_id": "a", "date": day and f"2026-05-{day:02}", "original_description": text}
        | {"amount": amount and -amount}
        for day, text, amount in rows
    ]
    paper = {"transactions": transactions, "bank_accounts": [account | {"periods": [*periods, period]}]}
    return {"items": [{"bank_statements": [paper]}]}


every_vendor = pytest.mark.parametrize("vendor", [ocrolus, veryfi, azure, plaid_statement])


def dump(document):
    return json.dumps(document, indent=1, ensure_ascii=False)


def read(document):
    return read_bytes(dump(document))


def money_in(rows):
    return [-row.amount if row.direction == "debit" else row.amount for row in rows]


@every_vendor
def test_each_vendor_gives_the_same_statement(vendor):
    name, rows, [claim] = read(vendor())
    assert (name, money_in(rows)) == (vendor.__name__, [Decimal("-4.5"), 900])
    assert (rows[0].booking_date, rows[0].description) == (date(2026, 5, 4), "Café Müller")
    assert (claim.institution, claim.account_number) == ("Hudson Bank", "4417")
    assert (claim.account_type, claim.currency, claim.fault) == ("checking", "USD", None)
    assert (claim.period_start, claim.period_end) == (date(2026, 5, 1), date(2026, 5, 31))
    assert (claim.opening_balance, claim.closing_balance) == (100, Decimal("995.5"))


@every_vendor
def test_a_line_with_no_amount_is_no_row_and_a_borrowed_date_is_suspect(vendor):
    assert read(vendor([*ROWS, (31, "Ending balance", None)])).claims[0].fault is None
    _, rows, [claim] = read(vendor([*ROWS, (None, "Fee", -1)]))
    assert (rows[-1].booking_date, "no date" in claim.fault) == (date(2026, 5, 15), True)


@every_vendor
def test_a_response_saved_another_way_reads_the_same(vendor):
    for way, data in resavings(dump(vendor())).items():
        assert read_bytes(data) == read(vendor()), way


@every_vendor
def test_a_damaged_response_gives_rows_or_a_refusal(vendor):
    fuzz(dump(vendor()), rounds=250)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (ocrolus([], bank_accounts={}), "holds no statement"),
        ({"status": 400, "code": 1401, "message": "secret", "response": None}, "error response (1401)"),
        ({"status": "running", "createdDateTime": "2026-06-01T00:00:00Z"}, "status 'running'"),
        ({"analyzeResult": {"documents": [{"fields": {"InvoiceTotal": {}}}]}}, "holds no statement"),
        ({"items": [{"bank_statements": []}]}, "holds no statement"),
    ],
)
def test_a_response_with_no_statement_is_refused(document, cause):
    assert cause in refusal(dump(document)).cause


def test_ocrolus_claims_a_period_without_rows_only_if_its_balance_stood_still():
    quiet = {"pk": 6, "begin_date": "06/01/2026", "end_date": "06/30/2026", "begin_balance": "9", "end_balance": "9"}
    claims = read(ocrolus(periods=[quiet, quiet | {"pk": 8, "end_balance": "20"}])).claims
    assert [claim.period_start.month for claim in claims] == [5, 6]


def test_enriched_ocrolus_rows_are_a_page_with_ids():
    row = {"txn_pk": 31, "txn_date": "2026-05-04", "amount": -4.5, "bank_account_pk": 7}
    _, [row], [claim] = read({"filtered_total": 9, "enriched_transactions": [row]})
    assert (row.external_id, row.direction, claim.account_key, claim.total_rows) == ("31", "debit", "7", 9)


def test_veryfi_splits_rows_by_account_and_reads_values_with_scores():
    paper = veryfi(beginning_balance={"value": 100, "score": 0.9})
    paper["transactions"][1] |= {"account_number": {"value": "9001"}, "credit_amount": {"value": 900}}
    _, rows, claims = read({"data": paper})
    assert [(claim.account_number, claim.opening_balance) for claim in claims] == [("4417", 100), ("9001", None)]
    assert [(row.section, row.amount) for row in rows] == [(0, Decimal("4.5")), (1, 900)]


def test_azure_adds_only_the_cheques_that_its_transactions_lack():
    cheques = [
        {"Number": {"content": number}, "Date": {"content": day}, "Amount": {"content": amount}}
        for number, day, amount in [("101", "05/04", "4.50"), ("103*", "05/20", "50.00")]
    ]
    rows = read(azure(Checks=azure_list(cheques), EndingBalance={"valueNumber": 945.5})).rows
    assert (money_in(rows), rows[-1].description) == ([Decimal("-4.5"), 900, -50], "CHECK 103")


def test_plaid_puts_each_row_in_its_own_period():
    _, rows, claims = read(plaid_statement(periods=[{"start_date": "2026-04-01", "end_date": "2026-04-30"}]))
    assert {claims[row.section].period_start for row in rows} == {date(2026, 5, 1)}
