"""Read GoCardless Bank Account Data (Nordigen): signed amounts in a booked list and a pending list."""

from functools import partial

from msgspec import Raw, Struct

from bankdedup.readers.feeds.open_banking import Money, date_by_pull, describe, start_row
from bankdedup.readers.feeds.response import Response, iso_day
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.readers.references import clean_reference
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
    additional_information: str | None = None
    balance_after_transaction: _Balance | None = None


class _Lists(Struct):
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
        if status == "pending":
            date_by_pull(row, hints)
        return row

    lists = body.transactions or body
    yield from response.rows(required_list(lists.booked, "booked"), _Transaction, partial(to_row, "booked"))
    yield from response.rows(lists.pending, _Transaction, partial(to_row, "pending"))
    yield from response.claims()


def _lines(transaction: _Transaction) -> list[str]:
    """Return the first of the fields that banks put their text in."""
    if transaction.remittance_information_unstructured:
        return [transaction.remittance_information_unstructured]
    lines = [line for line in transaction.remittance_information_unstructured_array or () if line]
    others = (transaction.remittance_information_structured, transaction.additional_information)
    return lines or [text for text in others if text and isinstance(text, str)][:1]


def _booked_balance(balance: _Balance | None) -> Money | None:
    # An available balance moves with holds and credit limits, so it does not chain from row to row.
    return balance.balance_amount if balance and "available" not in (balance.balance_type or "").lower() else None
