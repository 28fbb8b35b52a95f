"""Read Finicity's (Mastercard Open Finance) transactions. Signs are as sent, which depends on the account's type."""

from decimal import Decimal

from msgspec import Raw, Struct

from bankdedup.readers.feeds.finicity.fields import Account, Transaction, describe, set_period, to_row
from bankdedup.readers.feeds.finicity.reports import read_report
from bankdedup.readers.feeds.response import Response, known_code, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.records import Hints, Reading, Row

_STATUSES = {status: status for status in ("active", "pending", "shadow")}


class _Transaction(Transaction, kw_only=True, gc=False):
    amount: Decimal
    account_id: int | str
    status: str
    customer_id: int | str | None = None


class _Page(Struct, rename="camel"):
    transactions: Raw = NULL
    accounts: list[Account] | None = None
    found: int | None = None
    more_available: bool | None = None
    from_date: int | None = None
    to_date: int | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    is_report = document.has("institutions") or document.has("requesterName")
    return read_report(document) if is_report else _read_page(document)


def _read_page(document: JsonDocument) -> Reading:
    page, response = document.decode(_Page), Response(document)

    def convert(sent: _Transaction) -> Row:
        claim = response[str(sent.account_id)]
        claim.account_key = claim.account_key or required_id(sent.account_id, "accountId")
        claim.connection = str(sent.customer_id or "")
        return to_row(claim, sent, known_code(sent.status, _STATUSES, "status"))

    # With nothing found, the list itself may be left out.
    transactions = page.transactions if page.found == 0 else required_list(page.transactions, "transactions")
    yield from response.rows(transactions, _Transaction, convert)
    # An account that is listed without rows is not claimed: the request may have been for another account alone.
    listed = {str(account.id): account for account in page.accounts or ()}
    for key in list(response) or [None]:
        if account := listed.get(str(key)):
            describe(response[key], account)
        set_period(response[key], page.from_date, page.to_date, account)
    yield from response.claims(total_rows=page.found, has_more=bool(page.more_available), has_unique_ids=True)
