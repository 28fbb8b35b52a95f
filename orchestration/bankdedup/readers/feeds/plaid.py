"""Read Plaid's /transactions/get, /transactions/sync and asset reports. Money out is positive, as Plaid sends it."""

from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from bankdedup.limits import MAX_CLAIMS
from bankdedup.readers.feeds.values import (
    Page,
    Sections,
    checked_amount,
    currency_code,
    dated,
    iso_day,
    iso_moment,
    optional_amount,
    required_id,
    required_list,
)
from bankdedup.readers.json_document import SAVE_AGAIN, JsonNode
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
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


class _Response:
    """One response's rows, and the accounts that they fall under."""

    def __init__(self, accounts: Iterable[JsonNode] = ()) -> None:
        self.page = Page()
        self.sections = Sections[str | None]()
        self._listed: dict[str | None, Claim] = {}
        for account in accounts:
            self.list_account(account, may_be_quiet=True)

    def list_account(self, account: JsonNode, *, may_be_quiet: bool) -> Claim:
        """Note what the response says of an account. One with no rows is claimed only if it may have been quiet."""
        key = account.get("account_id", str)
        if not key or len(self._listed) == MAX_CLAIMS:
            raise account.refusal(f"an account has no account_id, or there are more than {MAX_CLAIMS:,}", SAVE_AGAIN)
        kind, subtype = ((account.get(field, str) or "").strip().lower() for field in ("type", "subtype"))
        balances = account.get("balances", _Balances) or _Balances()
        claim = self._listed[key] = Claim(
            section=0,
            account_number=clean_text(account.get("mask", str)),
            account_name=clean_text(account.get("name", str) or account.get("official_name", str)),
            account_type=_ACCOUNT_TYPES.get(subtype) or _ACCOUNT_TYPES.get(kind),
            currency=currency_code(balances.iso_currency_code or balances.unofficial_currency_code),
            current_balance=optional_amount(balances.current),
        )
        # Plaid lists investments and most loans without ever sending their rows.
        if may_be_quiet and (kind in {"depository", "credit"} or subtype == "student"):
            claim.section = self.sections[key]
        return claim

    def rows(self, transactions: JsonNode, action: Literal["modify"] | None = None) -> Reading:
        sections = self.sections

        def to_row(transaction: _Transaction) -> Row:
            row = Row(
                sections[transaction.account_id],
                0,
                checked_amount(transaction.amount),
                iso_day(transaction.date),
                clean_text(transaction.original_description) or clean_text(transaction.name),
                clean_reference(transaction.transaction_id),
                "pending" if transaction.pending else "posted",
                currency=currency_code(transaction.iso_currency_code or transaction.unofficial_currency_code),
                purchase_date=iso_day(transaction.authorized_date or transaction.date_transacted),
                replaces_id=clean_reference(transaction.pending_transaction_id),
                action=action,
            )
            return dated(row)

        return self.page.rows(transactions, _Transaction, to_row)

    def removal(self, removal: _Removal) -> Row:
        external_id = required_id(removal.transaction_id, "transaction_id")
        return Row(self.sections[removal.account_id or None], 0, None, None, None, external_id, action="remove")

    def claims(self) -> list[Claim]:
        claims = []
        for key, section in self.sections.items():
            claim = self._listed.get(key) or Claim(section=0)
            claim.section = section
            claim.account_key = clean_reference(key)
            claim.has_unique_ids = True
            claims.append(claim)
        return claims


def read_document(document: JsonNode, hints: Hints) -> Reading:
    if document.has("report.items"):
        return _read_asset_report(document["report"])
    return _read_sync(document) if document.has("added") else _read_get(document)


def _read_get(document: JsonNode) -> Reading:
    response = _Response(document["accounts"].elements())
    yield from response.rows(required_list(document, "transactions"))
    for claim in response.page.claims(response.claims(), total_rows=document.get("total_transactions", int)):
        _name_item(claim, document["item"])
        yield claim


def _read_sync(document: JsonNode) -> Reading:
    response = _Response(document["accounts"].elements())
    yield from response.rows(required_list(document, "added"))
    yield from response.rows(document["modified"], "modify")
    yield from response.page.rows(document["removed"], _Removal, response.removal)
    has_more, cursor = bool(document.get("has_more", bool)), document.get("next_cursor", str)
    status = (document.get("transactions_update_status", str) or "").strip().upper()
    for claim in response.page.claims(response.claims(), has_more=has_more, cursor=cursor):
        claim.kind = "sync"
        claim.has_failed = status in _HISTORY_NOT_READY
        yield claim


def _read_asset_report(report: JsonNode) -> Reading:
    response = _Response()
    generated = iso_moment(report.get("date_generated", str))
    days_requested = report.get("days_requested", float)
    for item in report["items"].elements():
        as_of = iso_moment(item.get("date_last_updated", str)) or generated
        for account in item["accounts"].elements():
            claim = response.list_account(account, may_be_quiet=account["transactions"].is_list)
            _name_item(claim, item)
            claim.as_of = as_of
            days = [count for count in (days_requested, account.get("days_available", float)) if count is not None]
            if as_of and days and 0 < min(days) <= _LONGEST_REPORT_DAYS:
                start = (generated or as_of).date() - timedelta(int(min(days)) - 1)
                if start <= as_of.date():
                    claim.period_start, claim.period_end = start, as_of.date()
            yield from response.rows(account["transactions"])
    yield from response.page.claims(response.claims())


def _name_item(claim: Claim, item: JsonNode) -> None:
    claim.connection = clean_reference(item.get("item_id", str))
    claim.institution = clean_text(item.get("institution_name", str))
    claim.has_failed = not item["error"].is_null  # The rows are those of the last refresh that worked.
