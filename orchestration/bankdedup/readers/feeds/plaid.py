"""Read Plaid's /transactions/get, /transactions/sync and asset reports. Money out is positive, as Plaid sends it."""

from datetime import timedelta
from decimal import Decimal
from functools import partial
from typing import Literal

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import Response, iso_day, iso_moment, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, is_list, required_list
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import currency_code
from bankdedup.records import AccountType, Claim, Hints, Reading, Row

# By subtype, else by type.
_ACCOUNT_TYPES: dict[str, AccountType] = {
    "checking": "checking",
    "savings": "savings",
    "money market": "savings",
    "cd": "savings",
    "credit": "credit_card",
    "loan": "loan",
}
_LONGEST_REPORT_DAYS = 3660
_HISTORY_NOT_READY = {"NOT_READY", "INITIAL_UPDATE_COMPLETE"}


class _Transaction(Struct, gc=False):
    account_id: str
    amount: Decimal
    date: str
    pending: bool
    transaction_id: str | None = None
    pending_transaction_id: str | None = None
    iso_currency_code: str | None = None
    unofficial_currency_code: str | None = None
    authorized_date: str | None = None
    date_transacted: str | None = None  # An asset report's name for the day of the purchase.
    original_description: str | None = None
    name: str | None = None


class _Removal(Struct, gc=False):
    transaction_id: str
    account_id: str | None = None  # Older versions of the API leave it out.


class _Balances(Struct, frozen=True):
    current: Decimal | None = None
    iso_currency_code: str | None = None
    unofficial_currency_code: str | None = None


class _Account(Struct):
    account_id: str
    mask: str | None = None
    name: str | None = None
    official_name: str | None = None
    type: str | None = None
    subtype: str | None = None
    balances: _Balances | None = None
    days_available: float | None = None
    transactions: Raw = NULL


class _Item(Struct):
    item_id: str | None = None
    institution_name: str | None = None
    error: Raw = NULL
    date_last_updated: str | None = None
    accounts: list[_Account] | None = None


class _Report(Struct):
    items: list[_Item] | None = None
    date_generated: str | None = None
    days_requested: float | None = None


class _Body(Struct):
    report: _Report | None = None
    accounts: list[_Account] | None = None
    item: _Item | None = None
    transactions: Raw = NULL
    total_transactions: int | None = None
    added: Raw = NULL
    modified: Raw = NULL
    removed: Raw = NULL
    has_more: bool | None = None
    next_cursor: str | None = None
    transactions_update_status: str | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, response = document.decode(_Body), Response(document)
    if body.report:
        return _read_report(response, body.report)
    return _read_sync(response, body) if document.has("added") else _read_get(response, body)


def _read_get(response: Response, body: _Body) -> Reading:
    yield from response.rows(required_list(body.transactions, "transactions"), _Transaction, partial(_row, response))
    for account in body.accounts or ():
        _describe(response, account)
    for claim in response.claims(total_rows=body.total_transactions):
        yield _name_item(claim, body.item or _Item())


def _read_sync(response: Response, body: _Body) -> Reading:
    yield from response.rows(required_list(body.added, "added"), _Transaction, partial(_row, response))
    yield from response.rows(body.modified, _Transaction, partial(_row, response, action="modify"))
    yield from response.rows(body.removed, _Removal, partial(_removal, response))
    for account in body.accounts or ():
        _describe(response, account)
    is_early = (body.transactions_update_status or "").strip().upper() in _HISTORY_NOT_READY
    yield from response.claims(has_more=bool(body.has_more), cursor=body.next_cursor, kind="sync", has_failed=is_early)


def _read_report(response: Response, report: _Report) -> Reading:
    generated = iso_moment(report.date_generated)
    for item in report.items or ():
        as_of = iso_moment(item.date_last_updated) or generated
        for account in item.accounts or ():
            yield from response.rows(account.transactions, _Transaction, partial(_row, response))
            if is_list(account.transactions) and (claim := _describe(response, account)):
                _name_item(claim, item).as_of = as_of
                days = [count for count in (report.days_requested, account.days_available) if count is not None]
                if as_of and days and 0 < min(days) <= _LONGEST_REPORT_DAYS:
                    start = (generated or as_of).date() - timedelta(int(min(days)) - 1)
                    if start <= as_of.date():
                        claim.period_start, claim.period_end = start, as_of.date()
    yield from response.claims()


def _claim(response: Response, account_id: str | None) -> Claim:
    claim = response[account_id]
    claim.account_key, claim.has_unique_ids = account_id, True
    return claim


def _describe(response: Response, account: _Account) -> Claim | None:
    kind, subtype = ((text or "").strip().lower() for text in (account.type, account.subtype))
    # Plaid lists investments and most loans without ever sending their rows, so their silence is no claim.
    if not (account.account_id in response or kind in {"depository", "credit"} or subtype == "student"):
        return None
    claim, balances = _claim(response, account.account_id), account.balances or _Balances()
    claim.account_number, claim.account_name = account.mask, account.name or account.official_name
    claim.account_type = _ACCOUNT_TYPES.get(subtype) or _ACCOUNT_TYPES.get(kind)
    claim.currency = balances.iso_currency_code or balances.unofficial_currency_code
    claim.current_balance = balances.current
    return claim


def _name_item(claim: Claim, item: _Item) -> Claim:
    claim.connection, claim.institution = clean_reference(item.item_id), clean_text(item.institution_name)
    claim.has_failed = item.error != NULL  # The rows are those of the last refresh that worked.
    return claim


def _row(response: Response, sent: _Transaction, action: Literal["modify"] | None = None) -> Row:
    description = clean_text(sent.original_description) or clean_text(sent.name)
    row = Row(_claim(response, sent.account_id).section, 0, sent.amount, iso_day(sent.date), description, action=action)
    row.external_id, row.replaces_id = map(clean_reference, (sent.transaction_id, sent.pending_transaction_id))
    row.status = "pending" if sent.pending else "posted"
    row.currency = currency_code(sent.iso_currency_code or sent.unofficial_currency_code)
    row.purchase_date = iso_day(sent.authorized_date or sent.date_transacted)
    return row


def _removal(response: Response, sent: _Removal) -> Row:
    section = _claim(response, sent.account_id or None).section
    return Row(section, 0, None, None, None, required_id(sent.transaction_id, "transaction_id"), action="remove")
