from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from readers import provider_samples as samples
from readers.provider_samples import DAY, MIDNIGHT, NOON, SHAPES, dump
from readers.reader_support import fuzz, read_bytes, refusal, resavings

MAY_4 = date(2026, 5, 4)
every_shape = pytest.mark.parametrize(("name", "response", "row"), SHAPES.values(), ids=SHAPES)


def read(document, **hints):
    return read_bytes(dump(document), **hints)


@every_shape
def test_equal_rows_are_all_kept_with_exact_amounts(name, response, row):
    result = read(response(row(), row()))
    assert result.format == name
    assert [(row.line, abs(row.amount), row.booking_date) for row in result.rows] == [
        (1, Decimal("4.10"), MAY_4),
        (2, Decimal("4.10"), MAY_4),
    ]
    assert result.rows[0].description.startswith("Café Müller")
    assert [claim.has_unique_ids for claim in result.claims] == [name in {"plaid", "finicity", "mx"}]


@every_shape
def test_an_empty_response_is_still_one_claim(name, response, row):
    result = read(response())
    assert (result.format, result.rows, len(result.claims)) == (name, [], 1)
    assert (result.claims[0].account_key is None) == (
        name not in {"plaid", "simplefin"} and response != samples.finicity_report
    )


@every_shape
def test_a_response_saved_another_way_reads_the_same(name, response, row):
    text = dump(response(row()))
    for way, data in resavings(text).items():
        assert read_bytes(data) == read_bytes(text), way


@every_shape
def test_a_damaged_response_gives_rows_or_a_refusal(name, response, row):
    fuzz(dump(response(row(), row())), rounds=250)


def test_plaid_keeps_its_sign_and_prefers_the_banks_own_text():
    row = samples.plaid_row(original_description="SQ *CAFE  MULLER", pending_transaction_id="p1")
    _, [posted, pending], [claim] = read(samples.plaid_get(row, samples.plaid_row(pending=True)))
    assert (posted.amount, posted.description, posted.replaces_id) == (Decimal("4.1"), "SQ *CAFE MULLER", "p1")
    assert (posted.status, pending.status, posted.purchase_date) == ("posted", "pending", date(2026, 5, 2))
    assert (claim.connection, claim.institution, claim.account_number) == ("item1", "Hudson Bank", "4417")
    assert (claim.account_type, claim.currency, claim.current_balance) == ("checking", "USD", Decimal("410.25"))
    assert (claim.kind, claim.page_key, claim.has_failed) == ("snapshot", None, False)


def test_plaid_claims_a_quiet_card_but_not_an_account_whose_rows_it_never_sends():
    accounts = [
        samples.plaid_account(account_id="card", type="credit", subtype="credit card"),
        samples.plaid_account(account_id="pension", type="investment", subtype="401k"),
    ]
    [claim] = read(samples.plaid_get(accounts=accounts)).claims
    assert (claim.account_key, claim.account_type) == ("card", "credit_card")


def test_plaid_pages_are_told_apart_and_a_page_fetched_twice_is_not():
    def page(transaction_id, request_id):
        row = samples.plaid_row(transaction_id=transaction_id)
        return read(samples.plaid_get(row, total_transactions=2, request_id=request_id)).claims[0]

    first, again, second = page("t1", "r1"), page("t1", "r2"), page("t2", "r3")
    assert first.page_key == again.page_key != second.page_key
    assert (first.page_rows, first.total_rows) == (1, 2)


def test_plaid_sync_hands_over_changes_and_removals():
    removed = [{"transaction_id": "t8", "account_id": "acc1"}, {"transaction_id": "t9"}]
    response = samples.plaid_sync(samples.plaid_row(), modified=[samples.plaid_row()], removed=removed, has_more=True)
    _, rows, [listed, nameless] = read(response)
    assert [(row.action, row.section) for row in rows] == [(None, 0), ("modify", 0), ("remove", 0), ("remove", 1)]
    assert (listed.kind, listed.has_more, listed.page_rows) == ("sync", True, 4)
    assert (nameless.section, nameless.account_key, nameless.currency, nameless.kind) == (1, None, None, "sync")


def test_plaid_history_that_is_not_ready_or_an_item_in_error_has_failed():
    assert not read(samples.plaid_sync()).claims[0].has_failed
    assert read(samples.plaid_sync(transactions_update_status="INITIAL_UPDATE_COMPLETE")).claims[0].has_failed
    assert read(samples.plaid_get(item={"error": {"error_code": "ITEM_LOGIN_REQUIRED"}})).claims[0].has_failed


@pytest.mark.parametrize(("days_available", "start"), [(10, date(2026, 5, 1)), (400, date(2026, 4, 11))])
def test_an_asset_report_claims_the_days_available_up_to_the_last_refresh(days_available, start):
    [claim] = read(samples.plaid_report(samples.plaid_row(), days_available=days_available)).claims
    assert (claim.period_start, claim.period_end) == (start, date(2026, 5, 9))
    assert claim.as_of == datetime(2026, 5, 9, 8, tzinfo=UTC)


def test_finicity_joins_its_text_and_keeps_its_statuses():
    rows = [
        samples.finicity_row(description="TRANSFER", memo="TO SAVINGS", status="Shadow"),
        samples.finicity_row(description="No description provided by institution", postedDate=None),
    ]
    shadow, bare = read(samples.finicity(*rows)).rows
    assert (shadow.description, shadow.status, shadow.external_id) == ("TRANSFER TO SAVINGS", "shadow", "901")
    assert (bare.description, bare.booking_date, bare.amount) == (None, date(2026, 5, 3), Decimal("-4.1"))


def test_finicity_paging_and_dates_may_be_strings():
    response = samples.finicity(samples.finicity_row(), found=9, moreAvailable="true", fromDate=str(MIDNIGHT))
    [claim] = read(response).claims
    assert (claim.has_more, claim.page_rows, claim.total_rows) == (True, 1, 9)
    assert (claim.period_start, claim.period_end) == (MAY_4, date(2026, 5, 5))
    assert not read(samples.finicity(moreAvailable="false")).claims[0].has_more


def test_finicity_claims_only_whole_days():
    [claim] = read(samples.finicity(fromDate=NOON, toDate=MIDNIGHT + 3 * DAY)).claims
    assert (claim.period_start, claim.period_end) == (date(2026, 5, 5), date(2026, 5, 6))


def test_finicity_takes_account_details_from_a_list_beside_the_rows():
    accounts = [
        {"id": "77", "type": "creditCard", "realAccountNumberLast4": "0417", "currency": "USD"},
        {"id": "78", "type": "401k", "aggregationStatusCode": 103},
        {"id": "79", "type": "savings"},
    ]
    response = samples.finicity(samples.finicity_row(), samples.finicity_row(accountId=78), accounts=accounts)
    card, pension = read(response).claims
    assert (card.account_type, card.account_number, card.fault, card.has_failed) == ("credit_card", "0417", None, False)
    assert "signs may be reversed" in pension.fault
    assert pension.has_failed


def test_enable_banking_prefers_the_entry_reference_unless_it_is_a_placeholder():
    rows = [samples.enable_banking_row(), samples.enable_banking_row(entry_reference="NOTPROVIDED")]
    assert [(row.external_id, row.direction, row.remittance) for row in read(samples.enable_banking(*rows)).rows] == [
        ("e1", "debit", None),
        ("d1", "debit", None),
    ]


def test_enable_banking_rows_without_ids_are_known_by_parties_and_sorted_lines():
    row = samples.enable_banking_row(entry_reference=None, transaction_id=None)
    first, second = read(samples.enable_banking(row, row | {"remittance_information": ["Lunch", "Table 4"]})).rows
    assert first.remittance == second.remittance == "Café Müller\x1f\x1fLunch\x1fTable 4"


def test_enable_banking_makes_one_claim_for_each_currency():
    krona = samples.enable_banking_row(transaction_amount={"amount": "9", "currency": "sek"})
    _, rows, claims = read(samples.enable_banking(samples.enable_banking_row(), krona, continuation_key="next"))
    assert [row.section for row in rows] == [0, 1]
    assert [(claim.currency, claim.has_more) for claim in claims] == [("EUR", True), ("SEK", True)]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"entry_reference": None, "transaction_id": None, "booking_date": None}, "has no date"),
        ({"credit_debit_indicator": "OUT"}, "not one of CRDT, DBIT"),
        ({"transaction_amount": {"amount": "4.10", "currency": "kr."}}, "a currency is not a code"),
        ({"status": "DONE"}, "status is not one of"),
    ],
)
def test_enable_banking_refuses_a_row_that_it_would_have_to_guess_at(changes, cause):
    assert cause in refusal(dump(samples.enable_banking(samples.enable_banking_row(**changes)))).cause


def test_gocardless_reads_both_lists_and_only_booked_balances():
    def with_balance(kind):
        balance = {"balanceAmount": {"amount": "95.90", "currency": "EUR"}, "balanceType": kind}
        return samples.gocardless_row(balanceAfterTransaction=balance)

    response = samples.gocardless(with_balance("interimBooked"), pending=[with_balance("interimAvailable")])
    assert [(row.status, row.external_id, row.amount, row.balance) for row in read(response).rows] == [
        ("booked", "g1", Decimal("-4.10"), Decimal("95.90")),
        ("pending", "g1", Decimal("-4.10"), None),
    ]


def test_a_timestamp_gives_the_day_in_its_own_offset():
    row = samples.gocardless_row(bookingDate=None, bookingDateTime="2026-05-04T00:30:00+02:00")
    assert read(samples.gocardless(row)).rows[0].booking_date == MAY_4


def test_a_pending_row_with_no_date_takes_the_day_of_the_pull():
    response = samples.gocardless(pending=[samples.gocardless_row(bookingDate=None)])
    assert "--as-of" in refusal(dump(response)).remedy
    assert read(response, as_of=datetime(2026, 5, 4, tzinfo=UTC)).rows[0].purchase_date == MAY_4


def test_simplefin_reads_a_posting_time_of_zero_as_pending():
    _, [row], [claim] = read(samples.simplefin(samples.simplefin_row(posted=0, transacted_at=NOON)))
    assert (row.status, row.booking_date, row.purchase_date) == ("pending", None, MAY_4)
    assert (claim.account_number, claim.institution, claim.has_failed) == ("4417", "Hudson Bank", False)


def test_a_simplefin_error_fails_the_accounts_that_it_may_concern():
    assert read(samples.simplefin(errors=["Hudson Bank may need attention"])).claims[0].has_failed
    accounts = [samples.simplefin_account(org=None, conn_id=link) for link in ("c1", "c2")]
    connections = [{"conn_id": "c1", "org_name": "Hudson Bank"}]
    claims = read({"errlist": [{"conn_id": "c2"}], "connections": connections, "accounts": accounts}).claims
    assert [(claim.institution, claim.has_failed) for claim in claims] == [("Hudson Bank", False), (None, True)]


def test_simplefin_balances_alone_claim_no_rows_and_miles_are_not_money():
    account = samples.simplefin_account(transactions=None, currency="https://hudson.example/miles")
    [claim] = read(samples.simplefin(accounts=[account])).claims
    assert (claim.kind, claim.currency) == ("notice", "XTS")


def test_mx_books_a_row_on_its_posting_day_and_reports_its_page():
    rows = [samples.mx_row(), samples.mx_row(status=None, posted_at=None, type="credit")]
    _, [posted, pending], [claim] = read(samples.mx(*rows, total_entries=30, total_pages=2))
    assert (posted.status, posted.direction, posted.booking_date) == ("POSTED", "debit", MAY_4)
    assert (pending.status, pending.direction, pending.purchase_date) == ("PENDING", "credit", date(2026, 5, 2))
    assert (claim.connection, claim.account_key, claim.currency) == ("MBR-1", "ACT-1", "USD")
    assert (claim.has_more, claim.page_rows, claim.total_rows) == (True, 2, 30)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"error_code": "ITEM_LOGIN_REQUIRED", "error_message": "secret"}, "error response (ITEM_LOGIN_REQUIRED)"),
        ({"code": 10023, "message": "secret"}, "error response (10023)"),
        ({"error": {"message": "secret"}}, "error response"),
        ({"summary": "Invalid token", "detail": "secret", "status_code": 401}, "error response (401)"),
        ({"errors": ["secret"], "accounts": []}, "errors and no accounts"),
    ],
)
def test_an_error_body_is_refused_without_quoting_its_message(body, cause):
    error = refusal(dump(body))
    assert cause in error.cause
    assert "secret" not in str(error)


def test_a_cheque_number_joins_the_description():
    responses = [
        samples.plaid_get(samples.plaid_row(check_number="2187")),
        samples.finicity(samples.finicity_row(checkNum=2187)),
        samples.mx(samples.mx_row(check_number_string="02187")),
        samples.gocardless(samples.gocardless_row(checkId="2187")),
    ]
    assert {read(response).rows[0].description for response in responses} == {"Café Müller CHECK 2187"}


def test_a_plaid_warning_fails_only_the_item_that_it_names():
    def has_failed(code, item):
        warning = {"warning_code": code, "cause": {"item_id": item}}
        return read(samples.plaid_report(samples.plaid_row()) | {"warnings": [warning]}).claims[0].has_failed

    assert has_failed("TRANSACTIONS_UNAVAILABLE", "item1")
    assert not has_failed("TRANSACTIONS_UNAVAILABLE", "item2")
    assert not has_failed("OWNERS_UNAVAILABLE", "item1")


def test_a_plaid_report_claims_no_more_than_the_bank_supplied():
    history = {"start_date": "2026-05-03", "end_date": "2026-05-08"}
    base = samples.plaid_report(samples.plaid_row(), metadata=history)
    insights = history | {"all_transactions": [samples.plaid_row()]}
    verification = {"report": {"voa": samples.plaid_report(transactions_insights=insights)["report"]}}
    for report in base, verification:
        _, [row], [claim] = read(report)
        assert (row.booking_date, claim.period_start.day, claim.period_end.day) == (MAY_4, 3, 8)


def test_a_plaid_report_without_rows_is_refused_or_covers_no_days():
    assert "does not list" in refusal(dump(samples.plaid_report(transactions=None))).cause
    assert read(samples.plaid_report()).claims[0].kind == "notice"


def test_a_cash_flow_row_with_no_amount_makes_its_account_suspect():
    rows = samples.plaid_row(pending=None), samples.plaid_row(amount=None)
    _, [row], [claim] = read(samples.plaid_get(*rows, has_more=True, total_transactions=3))
    assert (row.status, claim.has_more, claim.page_rows) == ("posted", True, 2)
    assert "no amount" in claim.fault


def test_finicity_claims_only_the_history_that_it_holds():
    account = {"id": 77, "institutionLoginId": 9, "oldestTransactionDate": NOON, "aggregationSuccessDate": NOON + DAY}
    request = {"fromDate": MIDNIGHT - 9 * DAY, "toDate": MIDNIGHT + 9 * DAY}
    [claim] = read(samples.finicity(samples.finicity_row(), accounts=[account], **request)).claims
    assert (claim.period_start, claim.period_end, claim.connection) == (MAY_4, date(2026, 5, 5), "9")


def test_a_finicity_report_may_have_lone_objects_for_lists():
    report = samples.finicity_report(samples.finicity_row())
    [bank] = report["institutions"]
    lone = report | {
        "institutions": bank | {"accounts": bank["accounts"][0] | {"transactions": samples.finicity_row()}}
    }
    assert read(lone) == read(report)
    [claim] = read(report).claims
    assert (claim.institution, claim.account_number, claim.kind) == ("Hudson Bank", "XX4417", "snapshot")


@pytest.mark.parametrize("changes", [{"type": "voi"}, {"constraints": {"findTransaction": {"amountFrom": 1}}}])
def test_a_finicity_report_of_some_rows_covers_no_days(changes):
    assert read(samples.finicity_report(samples.finicity_row()) | changes).claims[0].kind == "notice"


def test_a_finicity_report_that_is_unfinished_or_lists_no_rows_is_refused():
    assert "inProgress" in refusal(dump(samples.finicity_report() | {"status": "inProgress"})).cause
    assert "lists no transactions" in refusal(dump(samples.finicity_report() | {"type": "preQualVoa"})).cause


@pytest.mark.parametrize("sign", [1, -1])
def test_a_cards_purchases_in_a_finicity_report_come_out_positive(sign):
    rows = [samples.finicity_row(amount=sign * amount) for amount in (5, 6, 7, -18)]
    _, rows, [claim] = read(samples.finicity_report(*rows, type="creditCard"))
    assert ([row.amount for row in rows], bool(claim.fault)) == ([5, 6, 7, -18], sign < 0)


def test_a_berlin_group_report_names_its_account_and_its_next_page():
    lists = {"booked": [samples.gocardless_row()], "_links": {"next": {"href": "/page/2"}}}
    report = {"account": {"iban": "DE02120300000000202051"}, "transactions": lists}
    [claim] = read(report).claims
    assert (claim.account_number, claim.has_more, bool(claim.page_key)) == ("DE02120300000000202051", True, True)
    assert read(report, account="****2051").claims[0].account_number is None
    assert read(report, account="9999").claims[0].account_number == claim.account_number


@pytest.mark.parametrize(("posted", "start"), [(NOON, None), (NOON + 3600, date(2026, 5, 5))])
def test_simplefin_leaves_its_first_day_open_if_its_rows_have_times(posted, start):
    response = samples.simplefin(samples.simplefin_row(posted=posted), samples.simplefin_row(posted=NOON + 2 * DAY))
    assert read(response).claims[0].period_start == read(response, period_start=MAY_4).claims[0].period_start == start
    assert read(response, period_start=date(2026, 5, 1)).claims[0].period_start is None


def test_a_simplefin_connection_is_a_login_and_its_holder_is_not_the_bank():
    connections = [{"conn_id": "c1", "name": "Hudson Bank - Ada"}]
    response = {
        "errlist": [],
        "connections": connections,
        "accounts": [samples.simplefin_account(org=None, conn_id="c1")],
    }
    [claim] = read(response).claims
    assert (claim.connection, claim.institution) == ("c1", "Hudson Bank")


def test_rows_that_an_mx_user_typed_in_are_suspect_apart_from_the_banks():
    _, rows, claims = read(samples.mx(samples.mx_row(), samples.mx_row(is_manual=True)))
    assert [bool(claims[row.section].fault) for row in rows] == [False, True]
