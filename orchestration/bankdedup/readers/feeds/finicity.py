"""Read Finicity's (Mastercard Open Finance) transactions. Signs are as sent, which depends on the account's type."""

from datetime import date
from decimal import Decimal

from msgspec import Struct

from bankdedup.readers.feeds.values import (
    SECONDS_PER_DAY,
    Page,
    Sections,
    checked_amount,
    currency_code,
    dated,
    epoch_day,
    known_code,
    optional_amount,
    required_id,
    required_list,
)
from bankdedup.readers.json_document import JsonNode
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.records import AccountType, Claim, Hints, Reading, Row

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


def read_document(document: JsonNode, hints: Hints) -> Reading:
    page = Page()
    sections = Sections[str]()
    customers: dict[int, int | str | None] = {}

    def to_row(transaction: _Transaction) -> Row:
        section = sections[str(transaction.account_id)]
        customers[section] = transaction.customer_id
        row = Row(
            section,
            0,
            checked_amount(transaction.amount),
            epoch_day(transaction.posted_date or transaction.transaction_date),  # Student loans have no postedDate.
            _description(transaction),
            clean_reference(str(transaction.id)),
            known_code(transaction.status, _STATUSES, "status"),
            purchase_date=epoch_day(transaction.transaction_date),
            balance=optional_amount(transaction.running_balance_amount),
        )
        return dated(row)

    total_rows = document.get("found", int)
    # With nothing found, the list itself may be left out.
    transactions = document["transactions"] if total_rows == 0 else required_list(document, "transactions")
    yield from page.rows(transactions, _Transaction, to_row)

    # An account that is listed without rows is not claimed: the request may have been for another account alone.
    accounts = document["accounts"].read_each(_Account, _account_claim)
    listed = {claim.account_key: claim for claim in accounts if claim.account_key in sections}
    claims = []
    for key, section in sections.items():
        claim = listed.get(key) or Claim(section=0, account_key=required_id(key, "accountId"))
        claim.section = section
        claim.connection = clean_reference(str(customers[section] or ""))
        claims.append(claim)
    period = _whole_days(document.get("fromDate", int), document.get("toDate", int))
    for claim in page.claims(claims, total_rows=total_rows, has_more=bool(document.get("moreAvailable", bool))):
        claim.period_start, claim.period_end = period
        claim.has_unique_ids = True
        yield claim


def _description(transaction: _Transaction) -> str | None:
    """Join the two fields that the bank's text is split over."""
    description = "" if transaction.description == _NO_DESCRIPTION else transaction.description
    if transaction.memo and transaction.memo != description:
        description = f"{description or ''} {transaction.memo}"
    return clean_text(description)


def _account_claim(account: _Account) -> Claim:
    kind = (account.type or "unknown").strip().lower()
    last_digits = account.real_account_number_last4
    is_investment = kind not in _ACCOUNT_TYPES and kind != "unknown"
    return Claim(
        section=0,
        account_key=required_id(account.id, "id"),
        account_number=clean_text(
            f"{last_digits:04}" if isinstance(last_digits, int) else last_digits or account.account_number_display
        ),
        account_name=clean_text(account.name),
        account_type=_ACCOUNT_TYPES.get(kind),
        currency=currency_code(account.currency),
        current_balance=optional_amount(account.balance),
        current_balance_date=epoch_day(account.balance_date),
        has_failed=bool(account.aggregation_status_code),
        fault="it is not a deposit, card or loan account, so its signs may be reversed" if is_investment else None,
    )


def _whole_days(from_seconds: int | None, to_seconds: int | None) -> tuple[date | None, date | None]:
    """Return the first and last UTC day wholly inside the request. Part of a day may hold only part of its rows."""
    start = epoch_day(from_seconds and from_seconds + SECONDS_PER_DAY - 1)
    end = epoch_day(to_seconds and to_seconds - SECONDS_PER_DAY + 1)
    return (None, None) if start and end and start > end else (start, end)
