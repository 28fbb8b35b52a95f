"""The accounts, rows and periods that Finicity's transactions responses and its reports have in common."""

from decimal import Decimal

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import epoch_day
from bankdedup.readers.json_document import NULL
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.records import AccountType, Claim, Row

_ACCOUNT_TYPES: dict[str, AccountType] = {
    "checking": "checking",
    "creditcard": "credit_card",
    **dict.fromkeys(("savings", "cd", "moneymarket"), "savings"),
    **dict.fromkeys(("lineofcredit", "loan", "mortgage"), "loan"),
    **dict.fromkeys(("studentloan", "studentloanaccount", "studentloangroup"), "loan"),
}
_SECONDS_PER_DAY = 86_400
_NO_DESCRIPTION = "No description provided by institution"


class Transaction(Struct, rename="camel", kw_only=True, gc=False):
    id: int | str
    amount: Decimal | None = None
    description: str | None = None
    memo: str | None = None
    check_num: int | str | None = None
    posted_date: int | None = None
    transaction_date: int | None = None
    running_balance_amount: Decimal | None = None


class Account(Struct, rename="camel"):
    id: int | str
    type: str | None = None
    name: str | None = None
    currency: str | None = None
    institution_login_id: int | str | None = None
    real_account_number_last4: int | str | None = None
    account_number_display: str | None = None
    number: int | str | None = None
    balance: Decimal | None = None
    current_balance: Decimal | None = None
    balance_date: int | None = None
    aggregation_status_code: int | None = None
    aggregation_success_date: int | None = None
    oldest_transaction_date: int | None = None
    transactions: Raw = NULL  # These two only in a report.
    transactions_count: int | None = None


def to_row(claim: Claim, sent: Transaction, status: str) -> Row:
    # The bank's text is split over two fields.
    text = "" if sent.description == _NO_DESCRIPTION else sent.description or ""
    text = f"{text} {sent.memo}" if sent.memo and sent.memo != text else text
    day = epoch_day(sent.posted_date or sent.transaction_date)  # Student loans have no postedDate.
    row = Row(claim.section, 0, sent.amount, day, with_cheque_number(clean_text(text), sent.check_num))
    row.external_id, row.status = clean_reference(str(sent.id)), status
    row.purchase_date, row.balance = epoch_day(sent.transaction_date), sent.running_balance_amount
    return row


def describe(claim: Claim, account: Account) -> None:
    kind = (account.type or "unknown").strip().lower()
    number = account.real_account_number_last4 or account.account_number_display or account.number
    claim.connection = str(account.institution_login_id or "") or claim.connection
    claim.account_number = f"{number:04}" if isinstance(number, int) else number
    claim.account_name, claim.account_type, claim.currency = account.name, _ACCOUNT_TYPES.get(kind), account.currency
    claim.current_balance = account.current_balance if account.balance is None else account.balance
    claim.current_balance_date = epoch_day(account.balance_date)
    claim.has_failed = bool(account.aggregation_status_code)
    if kind not in _ACCOUNT_TYPES and kind != "unknown":
        claim.fault = "it is not a deposit, card or loan account, so its signs may be reversed"


def set_period(claim: Claim, from_seconds: int | None, to_seconds: int | None, account: Account | None) -> None:
    """Claim the UTC days wholly inside the request. It is echoed even where the account has no history."""
    starts = [epoch_day(from_seconds and from_seconds + _SECONDS_PER_DAY - 1)]
    ends = [epoch_day(to_seconds and to_seconds - _SECONDS_PER_DAY + 1)]
    if account:
        starts.append(starts[0] and epoch_day(account.oldest_transaction_date))
        ends.append(ends[0] and epoch_day(account.aggregation_success_date))
    start, end = max(filter(None, starts), default=None), min(filter(None, ends), default=None)
    if start and end and start > end:
        claim.kind = "notice"
    else:
        claim.period_start, claim.period_end = start, end
