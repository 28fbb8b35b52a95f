"""Read a SimpleFIN account set, of protocol version 1 or 2. Amounts are signed, with deposits positive."""

import re
from datetime import timedelta
from decimal import Decimal
from functools import partial

from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.response import Response, epoch_day, epoch_moment, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, is_list
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Hints, Reading, Row

# The protocol has no account number, but names often end in its last digits: "Checking (4417)", "Visa ...4417".
_LAST_DIGITS = re.compile(r"(?:\(|\.\.\.|…|\*|•|\b[xX]+)(\d{4})\)?$")
_HALF_A_DAY = 43_200  # Seconds. A bank that gives only dates has its rows at midnight or at noon.


class _Transaction(Struct, gc=False):
    amount: Decimal
    id: str | int | None = None
    posted: int | None = None
    transacted_at: int | None = None
    description: str | None = None
    payee: str | None = None
    pending: bool | None = None


class _Organisation(Struct, frozen=True):
    """Version 1's `org`, or version 2's connection."""

    conn_id: str | None = None
    id: str | None = None
    domain: str | None = None
    org_name: str | None = None
    name: str | None = None


class _Error(Struct, frozen=True):
    conn_id: str | None = None
    account_id: str | None = None


class _Account(Struct, rename={"balance_date": "balance-date"}):
    id: str | int
    conn_id: str | None = None
    org: _Organisation | None = None
    name: str | None = None
    currency: str | None = None
    balance: Decimal | None = None
    balance_date: int | None = None
    transactions: Raw = NULL


class _AccountSet(Struct):
    accounts: list[_Account] | None = None
    connections: list[_Organisation] | None = None
    errlist: list[_Error] | None = None
    errors: list[str | _Error] | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, response = document.decode(_AccountSet), Response(document)
    connections = {link.conn_id: link for link in body.connections or ()}
    # Errors of version 1 are bare messages, so they may concern any account.
    errors = set(body.errlist or ([_Error()] if body.errors else []))
    if errors and not body.accounts:
        raise ReadError("the response lists errors and no accounts", "Mend the connection, and fetch again.")
    for account in body.accounts or ():
        claim = _claim(response, account, account.org or connections.get(account.conn_id) or _Organisation())
        claim.as_of = hints.as_of or epoch_moment(account.balance_date)  # The response gives no time of its own.
        scopes = {_Error(link, key) for link in (None, account.conn_id) for key in (None, claim.account_key)}
        claim.has_failed = not errors.isdisjoint(scopes)
        posting_times: list[int] = []
        yield from response.rows(account.transactions, _Transaction, partial(_to_row, claim, posting_times))
        _leave_first_day_open(claim, posting_times, hints)
    yield from response.claims()


def _claim(response: Response, account: _Account, organisation: _Organisation) -> Claim:
    connection = account.conn_id or organisation.id or organisation.domain or organisation.name
    name = organisation.name or ""
    key = required_id(account.id, "an account's id")
    last_digits = _LAST_DIGITS.search((account.name or "").strip()[-20:])
    return response.describe(
        (connection, key),
        connection=connection,
        account_key=key,
        account_number=last_digits[1] if last_digits else None,
        account_name=account.name,
        # A connection's own name may end in its holder's: "Hudson Bank - Ada".
        institution=organisation.org_name or (name.partition(" - ")[0] if account.conn_id else name),
        # Points and miles have a URL for a currency. XTS is ISO's code for what is not real money.
        currency="XTS" if "://" in (account.currency or "") else account.currency,
        current_balance=account.balance,
        current_balance_date=epoch_day(account.balance_date),
        # A request for balances alone leaves the list out, which says nothing about the account's rows.
        kind="snapshot" if is_list(account.transactions) else "notice",
    )


def _leave_first_day_open(claim: Claim, posting_times: list[int], hints: Hints) -> None:
    """A request starts at a second, which the response does not repeat, so it may cut a day whose rows have times."""
    first_day = hints.period_start or epoch_day(min(posting_times, default=None))
    if len(posting_times) > 2 and len({seconds % _HALF_A_DAY for seconds in posting_times}) == 1:
        return  # Midnight or noon, in the bank's own time zone.
    if first_day and any(seconds % _HALF_A_DAY and epoch_day(seconds) == first_day for seconds in posting_times):
        if first_day < (hints.period_end or epoch_day(max(posting_times)) or first_day):
            claim.period_start = first_day + timedelta(days=1)
        else:
            claim.kind = "notice"


def _to_row(claim: Claim, posting_times: list[int], sent: _Transaction) -> Row:
    if sent.posted:
        posting_times.append(sent.posted)
    description = clean_text(sent.description) or clean_text(sent.payee)
    row = Row(claim.section, 0, sent.amount, epoch_day(sent.posted), description, clean_reference(str(sent.id or "")))
    row.status = "pending" if sent.pending or not sent.posted else "posted"
    row.purchase_date = epoch_day(sent.transacted_at) or (None if sent.posted else claim.current_balance_date)
    return row
