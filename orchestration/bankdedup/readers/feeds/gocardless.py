"""Read GoCardless Bank Account Data (Nordigen): signed amounts in a booked list and a pending list.

A bank's own Berlin Group report has the same lists, and may also name its account and its next page.
"""

from collections.abc import Sequence
from functools import partial

from msgspec import Raw, Struct

from bankdedup.readers.feeds.open_banking import Money, date_by_pull, describe, start_row
from bankdedup.readers.feeds.response import Response, iso_day
from bankdedup.readers.json_document import NULL, JsonDocument, is_list, required_list
from bankdedup.readers.references import clean_reference, is_same_number, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.records import Hints, Reading, Row


class _Balance(Struct, rename="camel", gc=False):
    balance_amount: Money | None = None
    balance_type: str | None = None


class _Transaction(Struct, rename="camel", gc=False):
    transaction_amount: Money
    internal_transaction_id: str | None = None
    transaction_id: str | None = None
    entry_reference: str | None = None
    booking_date: str | None = None
    booking_date_time: str | None = None
    value_date: str | None = None
    value_date_time: str | None = None
    creditor_name: str | None = None
    debtor_name: str | None = None
    remittance_information_unstructured: str | None = None
    remittance_information_unstructured_array: list[str | None] | None = None
    remittance_information_structured: object = None  # Text at most banks, an object at some.
    remittance_information_structured_array: list[object] | None = None
    check_id: str | int | None = None
    additional_information: str | None = None
    balance_after_transaction: _Balance | None = None


class _Link(Struct):
    href: str | None = None


class _Links(Struct):
    next: _Link | str | None = None


class _Account(Struct, rename="camel"):
    iban: str | None = None
    bban: str | None = None
    masked_pan: str | None = None


class _Lists(Struct, rename={"links": "_links"}):
    account: _Account | str | None = None
    links: _Links | None = None
    booked: Raw = NULL
    pending: Raw = NULL
    transactions: "_Lists | None" = None  # Some clients save the lists without this key around them.


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, response = document.decode(_Lists), Response(document)

    def to_row(status: str, sent: _Transaction) -> Row:
        row = start_row(response, sent.transaction_amount, _booked_balance(sent.balance_after_transaction))
        # The provider's own id comes first, since a bank's may be missing, late or shared by several rows.
        ids = (sent.internal_transaction_id, sent.transaction_id, sent.entry_reference)
        row.external_id, row.status = next(filter(None, map(clean_reference, ids)), None), status
        row.booking_date = iso_day(sent.booking_date or sent.booking_date_time)
        row.value_date = iso_day(sent.value_date or sent.value_date_time)
        describe(
            row, sent.creditor_name, sent.debtor_name, _lines(sent), is_debit=sent.transaction_amount.amount.is_signed()
        )
        row.description = with_cheque_number(row.description, sent.check_id)
        if status == "pending":
            date_by_pull(row, hints)
        return row

    lists = body.transactions or body
    has_booked = is_list(lists.booked) or not is_list(lists.pending)  # A request may be for pending rows alone.
    if has_booked:
        yield from response.rows(required_list(lists.booked, "booked"), _Transaction, partial(to_row, "booked"))
    yield from response.rows(lists.pending, _Transaction, partial(to_row, "pending"))
    cursor = _next_page(lists.links) or _next_page(body.links)
    yield from response.claims(
        has_more=bool(cursor),
        cursor=cursor,
        kind="snapshot" if has_booked else "notice",
        account_number=_account_number(body.account, hints),
    )


def _next_page(links: _Links | None) -> str | None:
    link = links.next if links else None
    return link.href if isinstance(link, _Link) else link


def _account_number(account: _Account | str | None, hints: Hints) -> str | None:
    """Not every report names its account, so the sender's spelling of the same number keeps them in one stream."""
    number = clean_text(account.iban or account.bban or account.masked_pan) if isinstance(account, _Account) else None
    return None if number and hints.account and is_same_number(number, hints.account) else number


def _lines(sent: _Transaction) -> list[str]:
    """Return the first of the fields that banks put their text in."""
    fields: list[Sequence[object] | None] = [
        [sent.remittance_information_unstructured],
        sent.remittance_information_unstructured_array,
        [sent.remittance_information_structured],
        [sent.additional_information],
        sent.remittance_information_structured_array,
    ]
    texts = ([line for line in field or () if line and isinstance(line, str)] for field in fields)
    references = (each.get("reference") for field in fields for each in field or () if isinstance(each, dict))
    return next(filter(None, texts), None) or [each for each in references if each and isinstance(each, str)]


def _booked_balance(balance: _Balance | None) -> Money | None:
    # An available balance moves with holds and credit limits, so it does not chain from row to row.
    return balance.balance_amount if balance and "available" not in (balance.balance_type or "").lower() else None
