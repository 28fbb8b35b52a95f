"""Read Finicity's (Mastercard Open Finance) transactions. Signs are as sent, which depends on the account's type."""

from datetime import date
from decimal import Decimal

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import Response, epoch_day, known_code, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.records import AccountType, Hints, Reading, Row

_STATUSES = {status: status for status in ("active", "pending", "shadow")}
_ACCOUNT_TYPES: dict[str, AccountType] = {
    "checking": "checking",
    "savings": "savings",
    "cd": "savings",
    "moneymarket": "savings",
    "creditcard": "credit_card",
    "lineofcredit": "loan",
    "loan": "loan",
    "mortgage": "loan",
    "studentloan": "loan",
    "studentloanaccount": "loan",
    "studentloangroup": "loan",
}
_SECONDS_PER_DAY = 86_400
_NO_DESCRIPTION = "No description provided by institution"


class _Transaction(Struct, rename="camel", gc=False):
    id: int | str
    account_id: int | str
    amount: Decimal
    status: str
    customer_id: int | str | None = None
    description: str | None = None
    memo: str | None = None
    posted_date: int | None = None
    transaction_date: int | None = None
    running_balance_amount: Decimal | None = None


class _Account(Struct, rename="camel"):
    id: int | str
    type: str | None = None
    name: str | None = None
    currency: str | None = None
    real_account_number_last4: int | str | None = None
    account_number_display: str | None = None
    balance: Decimal | None = None
    balance_date: int | None = None
    aggregation_status_code: int | None = None


class _Page(Struct, rename="camel"):
    transactions: Raw = NULL
    accounts: list[_Account] | None = None
    found: int | None = None
    more_available: bool | None = None
    from_date: int | None = None
    to_date: int | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    page, response = document.decode(_Page), Response(document)

    def to_row(sent: _Transaction) -> Row:
        claim = response[str(sent.account_id)]
        claim.account_key = claim.account_key or required_id(sent.account_id, "accountId")
        claim.connection = str(sent.customer_id or "")
        day = epoch_day(sent.posted_date or sent.transaction_date)  # Student loans have no postedDate.
        row = Row(claim.section, 0, sent.amount, day, _description(sent), clean_reference(str(sent.id)))
        row.status = known_code(sent.status, _STATUSES, "status")
        row.purchase_date, row.balance = epoch_day(sent.transaction_date), sent.running_balance_amount
        return row

    # With nothing found, the list itself may be left out.
    transactions = page.transactions if page.found == 0 else required_list(page.transactions, "transactions")
    yield from response.rows(transactions, _Transaction, to_row)
    for account in page.accounts or ():
        if str(account.id) in response:  # One without rows is not claimed: the request may have been for another.
            _describe(response, account)
    start, end = _whole_days(page.from_date, page.to_date)
    yield from response.claims(
        total_rows=page.found,
        has_more=bool(page.more_available),
        period_start=start,
        period_end=end,
        has_unique_ids=True,
    )


def _description(transaction: _Transaction) -> str | None:
    """Join the two fields that the bank's text is split over."""
    description = "" if transaction.description == _NO_DESCRIPTION else transaction.description
    if transaction.memo and transaction.memo != description:
        description = f"{description or ''} {transaction.memo}"
    return clean_text(description)


def _describe(response: Response, account: _Account) -> None:
    kind = (account.type or "unknown").strip().lower()
    digits = account.real_account_number_last4
    is_investment = kind not in _ACCOUNT_TYPES and kind != "unknown"
    response.describe(
        str(account.id),
        account_number=f"{digits:04}" if isinstance(digits, int) else digits or account.account_number_display,
        account_name=account.name,
        account_type=_ACCOUNT_TYPES.get(kind),
        currency=account.currency,
        current_balance=account.balance,
        current_balance_date=epoch_day(account.balance_date),
        has_failed=bool(account.aggregation_status_code),
        fault="it is not a deposit, card or loan account, so its signs may be reversed" if is_investment else None,
    )


def _whole_days(from_seconds: int | None, to_seconds: int | None) -> tuple[date | None, date | None]:
    """Return the first and last UTC day wholly inside the request. Part of a day may hold only part of its rows."""
    start = epoch_day(from_seconds and from_seconds + _SECONDS_PER_DAY - 1)
    end = epoch_day(to_seconds and to_seconds - _SECONDS_PER_DAY + 1)
    return (None, None) if start and end and start > end else (start, end)
