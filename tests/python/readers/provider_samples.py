"""Small responses in each provider's shape, with keyword arguments for what a test changes."""

import json

NOON = 1777896000  # 2026-05-04 12:00 UTC
DAY = 86_400
MIDNIGHT = NOON - DAY // 2


def dump(document):
    return json.dumps(document, indent=1, ensure_ascii=False)


def plaid_account(**changes):
    balances = {"current": 410.25, "iso_currency_code": "USD"}
    account = {"account_id": "acc1", "mask": "4417", "name": "Everyday", "type": "depository", "subtype": "checking"}
    return account | {"balances": balances} | changes


def plaid_row(**changes):
    row = {"transaction_id": "t1", "account_id": "acc1", "amount": 4.1, "iso_currency_code": "USD", "pending": False}
    return row | {"date": "2026-05-04", "authorized_date": "2026-05-02", "name": "Café Müller"} | changes


def plaid_get(*rows, **changes):
    item = {"item_id": "item1", "institution_name": "Hudson Bank", "error": None}
    return {
        "accounts": [plaid_account()],
        "transactions": rows,
        "total_transactions": len(rows),
        "item": item,
    } | changes


def plaid_sync(*rows, **changes):
    lists = {"accounts": [plaid_account()], "added": rows, "modified": [], "removed": []}
    state = {"next_cursor": "c1", "has_more": False, "transactions_update_status": "HISTORICAL_UPDATE_COMPLETE"}
    return lists | state | changes


def plaid_report(*rows, **changes):
    account = plaid_account(transactions=rows, days_available=10) | changes
    item = {"item_id": "item1", "institution_name": "Hudson Bank", "date_last_updated": "2026-05-09T08:00:00Z"}
    report = {"date_generated": "2026-05-10T09:00:00Z", "days_requested": 30}
    return {"report": report | {"items": [item | {"accounts": [account]}]}}


def finicity_row(**changes):
    row = {"id": 901, "accountId": 77, "customerId": 5, "amount": -4.1, "status": "active"}
    return row | {"description": "Café Müller", "postedDate": NOON, "transactionDate": NOON - DAY} | changes


def finicity(*rows, **changes):
    counts = {"found": len(rows), "displaying": len(rows), "moreAvailable": False}
    return counts | {"fromDate": MIDNIGHT, "toDate": MIDNIGHT + 2 * DAY - 1, "transactions": rows} | changes


def finicity_report(*rows, **changes):
    account = {"id": 77, "number": "XX4417", "type": "checking", "transactions": rows} | changes
    dates = {"createdDate": NOON + 9 * DAY, "startDate": MIDNIGHT, "endDate": MIDNIGHT + 2 * DAY}
    bank = {"id": 55, "name": "Hudson Bank", "accounts": [account]}
    return {"type": "transactions", "status": "success", "institutions": [bank]} | dates


def enable_banking_row(**changes):
    row = {"entry_reference": "e1", "transaction_id": "d1", "status": "BOOK", "booking_date": "2026-05-04"}
    money = {"transaction_amount": {"amount": "4.10", "currency": "EUR"}, "credit_debit_indicator": "DBIT"}
    return row | money | {"creditor": {"name": "Café Müller"}, "remittance_information": ["Table 4", "Lunch"]} | changes


def enable_banking(*rows, **changes):
    return {"transactions": rows, "continuation_key": None} | changes


def gocardless_row(**changes):
    row = {"transactionId": "b1", "internalTransactionId": "g1", "bookingDate": "2026-05-04"}
    money = {"transactionAmount": {"amount": "-4.10", "currency": "EUR"}}
    return row | money | {"remittanceInformationUnstructured": "Café Müller"} | changes


def gocardless(*rows, pending=()):
    return {"transactions": {"booked": rows, "pending": pending}}


def simplefin_row(**changes):
    return {"id": "s1", "posted": NOON, "amount": "-4.10", "description": "Café Müller"} | changes


def simplefin_account(*rows, **changes):
    account = {"org": {"domain": "hudson.example", "name": "Hudson Bank"}, "id": "a1", "name": "Checking (4417)"}
    return account | {"currency": "USD", "balance": "10.50", "balance-date": NOON + DAY, "transactions": rows} | changes


def simplefin(*rows, **changes):
    return {"errors": [], "accounts": [simplefin_account(*rows)]} | changes


def mx_row(**changes):
    row = {"guid": "TRN-1", "account_guid": "ACT-1", "member_guid": "MBR-1", "status": "POSTED", "currency_code": "USD"}
    dates = {"date": "2026-05-02", "transacted_at": "2026-05-02T12:00:00Z", "posted_at": "2026-05-04T12:00:00Z"}
    return row | dates | {"amount": 4.1, "type": "DEBIT", "original_description": "Café Müller"} | changes


def mx(*rows, **changes):
    pagination = {"current_page": 1, "per_page": 25, "total_entries": len(rows), "total_pages": 1}
    return {"transactions": rows, "pagination": pagination | changes}


# By name: the format, the response and its row.
SHAPES = {
    "plaid get": ("plaid", plaid_get, plaid_row),
    "plaid sync": ("plaid", plaid_sync, plaid_row),
    "plaid report": ("plaid", plaid_report, plaid_row),
    "finicity": ("finicity", finicity, finicity_row),
    "finicity report": ("finicity", finicity_report, finicity_row),
    "enable banking": ("enable_banking", enable_banking, enable_banking_row),
    "gocardless": ("gocardless", gocardless, gocardless_row),
    "simplefin": ("simplefin", simplefin, simplefin_row),
    "mx": ("mx", mx, mx_row),
}
