"""Read a SimpleFIN account set, of protocol version 1 or 2. Amounts are signed, with deposits positive."""

import re
from decimal import Decimal
from functools import partial

from msgspec import Struct

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.values import (
    Page,
    Sections,
    checked_amount,
    currency_code,
    dated,
    epoch_day,
    epoch_moment,
    optional_amount,
    required_id,
)
from bankdedup.readers.json_document import JsonNode
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Hints, Reading, Row

# The protocol has no account number, but names often end in its last digits: "Checking (4417)", "Visa ...4417".
_LAST_DIGITS = re.compile(r"(?:\(|\.\.\.|…|\*|•|\b[xX]+)(\d{4})\)?$")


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


def read_document(document: JsonNode, hints: Hints) -> Reading:
    page = Page()
    sections = Sections[tuple[str | None, str | None]]()
    connections = {link.conn_id: link for link in document.get("connections", list[_Organisation]) or ()}
    errors = _errors(document)
    claims: dict[int, Claim] = {}
    for account in document["accounts"].elements():
        connection_id = account.get("conn_id", str)
        organisation = account.get("org", _Organisation) or connections.get(connection_id) or _Organisation()
        claim = _claim(account, organisation, connection_id)
        claim.section = sections[claim.connection, claim.account_key]
        scopes = {_Error(link, key) for link in (None, connection_id) for key in (None, claim.account_key)}
        claim.has_failed = not errors.isdisjoint(scopes)
        claims[claim.section] = claim
        yield from page.rows(account["transactions"], _Transaction, partial(_to_row, claim))
    if errors and not claims:
        raise ReadError("the response lists errors and no accounts", "Mend the connection, and fetch again.")
    yield from page.claims(list(claims.values()))


def _errors(document: JsonNode) -> set[_Error]:
    """Return what each error concerns. Those of version 1 are bare messages, so they may concern any account."""
    if scoped := document.get("errlist", list[_Error]):
        return set(scoped)
    return {_Error()} if document.get("errors", list[object]) else set()


def _claim(account: JsonNode, organisation: _Organisation, connection_id: str | None) -> Claim:
    name = clean_text(account.get("name", str))
    last_digits = _LAST_DIGITS.search(name[-20:]) if name else None
    currency = clean_reference(account.get("currency", str))
    refreshed = epoch_moment(account.get("balance-date", int))
    return Claim(
        section=0,
        connection=clean_reference(connection_id or organisation.id or organisation.domain or organisation.name),
        account_key=required_id(str(account.get("id", object) or ""), "an account's id"),
        account_number=last_digits[1] if last_digits else None,
        account_name=name,
        institution=clean_text(organisation.org_name or organisation.name),
        # Points and miles have a URL for a currency. XTS is ISO's code for what is not real money.
        currency="XTS" if currency and "://" in currency else currency_code(currency),
        as_of=refreshed,
        current_balance=optional_amount(account.get("balance", Decimal)),
        current_balance_date=refreshed.date() if refreshed else None,
        # A request for balances alone leaves the list out, which says nothing about the account's rows.
        kind="snapshot" if account["transactions"].is_list else "notice",
    )


def _to_row(claim: Claim, transaction: _Transaction) -> Row:
    is_pending = transaction.pending or not transaction.posted
    row = Row(
        claim.section,
        0,
        checked_amount(transaction.amount),
        epoch_day(transaction.posted),
        clean_text(transaction.description) or clean_text(transaction.payee),
        clean_reference(str(transaction.id or "")),
        "pending" if is_pending else "posted",
        purchase_date=epoch_day(transaction.transacted_at),
    )
    return dated(row, claim.current_balance_date)
