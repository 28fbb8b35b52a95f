"""Read Plaid's transactions responses and lending reports. Money out is positive, as Plaid sends it."""

from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from typing import Literal

from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.response import NO_AMOUNT, Response, iso_day, iso_moment, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, is_list, required_list
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import currency_code
from bankdedup.records import AccountType, Claim, Hints, Reading, Row

# By subtype, else by type.
_ACCOUNT_TYPES: dict[str, AccountType] = {
    "checking": "checking",
    **dict.fromkeys(("savings", "money market", "cd"), "savings"),
    "credit": "credit_card",
    "loan": "loan",
}
_LONGEST_REPORT_DAYS = 3660
_ROWS_UNAVAILABLE = "TRANSACTIONS_UNAVAILABLE"
_HISTORY_NOT_READY = {"NOT_READY", "INITIAL_UPDATE_COMPLETE"}


class _CashFlowTransaction(Struct, gc=False):
    account_id: str
    amount: Decimal | None
    date: str
    pending: bool | None  # Null where the bank has no pending rows.
    check_number: str | None = None
    transaction_id: str | None = None
    pending_transaction_id: str | None = None
    iso_currency_code: str | None = None
    unofficial_currency_code: str | None = None
    authorized_date: str | None = None
    date_transacted: str | None = None  # An asset report's name for the day of the purchase.
    original_description: str | None = None
    name: str | None = None


class _Transaction(_CashFlowTransaction, gc=False):
    amount: Decimal


class _Removal(Struct, gc=False):
    transaction_id: str
    account_id: str | None = None  # Older versions of the API leave it out.


class _Balances(Struct, frozen=True):
    current: Decimal | None = None
    iso_currency_code: str | None = None
    unofficial_currency_code: str | None = None


class _History(Struct):
    """The days that the bank supplied and, in a verification report, their rows."""

    start_date: str | None = None
    end_date: str | None = None
    all_transactions: Raw = NULL


class _Account(Struct):
    account_id: str
    mask: str | None = None
    name: str | None = None
    official_name: str | None = None
    type: str | None = None
    subtype: str | None = None
    balances: _Balances | None = None
    days_available: float | None = None
    metadata: _History | None = None
    transactions_insights: _History | None = None
    transactions: Raw = NULL


class _Item(Struct):
    item_id: str | None = None
    institution_name: str | None = None
    error: Raw = NULL
    date_last_updated: str | None = None
    last_update_time: str | None = None
    accounts: list[_Account] | None = None


class _Report(Struct):
    items: list[_Item] | None = None
    date_generated: str | None = None
    generated_time: str | None = None
    days_requested: float | None = None
    voa: "_Report | None" = None


class _Cause(Struct):
    item_id: str | None = None


class _Warning(Struct):
    warning_code: str | None = None
    cause: _Cause | None = None


class _Body(Struct):
    report: _Report | None = None
    warnings: list[_Warning] | None = None
    account: _Account | None = None  # A processor's token is for one account.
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
    body.accounts = [body.account] if body.account else body.accounts
    if body.report:
        return _read_report(response, body.report.voa or body.report, body.warnings or [])
    return _read_sync(response, body) if document.has("added") else _read_get(response, body)


def _read_get(response: Response, body: _Body) -> Reading:
    shape = _Transaction if body.has_more is None else _CashFlowTransaction
    yield from response.rows(required_list(body.transactions, "transactions"), shape, partial(_row, response))
    for account in body.accounts or ():
        _describe(response, account)
    for claim in response.claims(total_rows=body.total_transactions, has_more=bool(body.has_more)):
        yield _name_item(claim, body.item or _Item())


def _read_sync(response: Response, body: _Body) -> Reading:
    yield from response.rows(required_list(body.added, "added"), _Transaction, partial(_row, response))
    yield from response.rows(body.modified, _Transaction, partial(_row, response, action="modify"))
    yield from response.rows(body.removed, _Removal, partial(_removal, response))
    for account in body.accounts or ():
        _describe(response, account)
    is_early = (body.transactions_update_status or "").strip().upper() in _HISTORY_NOT_READY
    yield from response.claims(has_more=bool(body.has_more), cursor=body.next_cursor, kind="sync", has_failed=is_early)


def _read_report(response: Response, report: _Report, warnings: list[_Warning]) -> Reading:
    generated = iso_moment(report.date_generated or report.generated_time)
    unavailable = {(each.cause or _Cause()).item_id for each in warnings if each.warning_code == _ROWS_UNAVAILABLE}
    for item in report.items or ():
        as_of = iso_moment(item.date_last_updated or item.last_update_time) or generated
        for account in item.accounts or ():
            history = account.transactions_insights or account.metadata or _History()
            transactions = history.all_transactions if account.transactions_insights else account.transactions
            yield from response.rows(transactions, _Transaction, partial(_row, response))
            if is_list(transactions) and (claim := _describe(response, account)):
                _name_item(claim, item).as_of = as_of
                claim.has_failed |= not unavailable.isdisjoint((None, item.item_id))
                if as_of:
                    days = (report.days_requested, account.days_available)
                    _set_period(claim, (generated or as_of).date(), as_of.date(), days, history)
    if not response:
        cause = "the Plaid report does not list its accounts' transactions"
        raise ReadError(cause, "Load a full asset report, a base report or a verification of assets.")
    # A fast asset report has empty lists, which say nothing about its days.
    yield from response.claims(kind="snapshot" if response.row_count else "notice")


def _set_period(
    claim: Claim, generated: date, updated: date, days: tuple[float | None, ...], history: _History
) -> None:
    """Claim the days that were asked for and that the bank supplied, up to the item's last refresh."""
    count = min((each for each in days if each is not None), default=0)
    counted = generated - timedelta(int(count) - 1) if 0 < count <= _LONGEST_REPORT_DAYS else None
    start = max(filter(None, (counted, iso_day(history.start_date))), default=None)
    end = min(updated, iso_day(history.end_date) or updated)
    if start and start <= end:
        claim.period_start, claim.period_end = start, end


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


def _row(response: Response, sent: _CashFlowTransaction, action: Literal["modify"] | None = None) -> Row | None:
    description = clean_text(sent.original_description) or clean_text(sent.name)
    description = with_cheque_number(description, sent.check_number)
    claim = _claim(response, sent.account_id)
    if sent.amount is None:
        claim.fault = NO_AMOUNT
        return None
    row = Row(claim.section, 0, sent.amount, iso_day(sent.date), description, clean_reference(sent.transaction_id))
    row.replaces_id = clean_reference(sent.pending_transaction_id)
    row.status, row.action = "pending" if sent.pending else "posted", action
    row.currency = currency_code(sent.iso_currency_code or sent.unofficial_currency_code)
    row.purchase_date = iso_day(sent.authorized_date or sent.date_transacted)
    return row


def _removal(response: Response, sent: _Removal) -> Row:
    section = _claim(response, sent.account_id or None).section
    return Row(section, 0, None, None, None, required_id(sent.transaction_id, "transaction_id"), action="remove")
