"""Read GoCardless Bank Account Data (Nordigen): signed amounts in a booked list and a pending list."""

from decimal import Decimal
from functools import partial

from msgspec import Struct

from bankdedup.readers.feeds.open_banking import Money, balance_in, claims_by_currency, describe
from bankdedup.readers.feeds.values import Page, Sections, checked_amount, currency_code, dated, iso_day, required_list
from bankdedup.readers.json_document import JsonNode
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


def read_document(document: JsonNode, hints: Hints) -> Reading:
    page = Page()
    sections = Sections[str | None]()
    pull_day = hints.as_of.date() if hints.as_of else None

    def to_row(status: str, transaction: _Transaction) -> Row:
        currency = currency_code(transaction.transaction_amount.currency)
        amount = checked_amount(transaction.transaction_amount.amount)
        row = Row(
            sections[currency],
            0,
            amount,
            iso_day(transaction.booking_date or transaction.booking_date_time),
            None,
            # The provider's own id comes first, since a bank's may be missing, late or shared by several rows.
            clean_reference(transaction.internal_transaction_id)
            or clean_reference(transaction.transaction_id)
            or clean_reference(transaction.entry_reference),
            status,
            currency=currency,
            value_date=iso_day(transaction.value_date or transaction.value_date_time),
            balance=_booked_balance(currency, transaction.balance_after_transaction),
        )
        describe(row, transaction.creditor_name, transaction.debtor_name, _lines(transaction), is_debit=amount < 0)
        return dated(row, pull_day if status == "pending" else None)

    lists = document["transactions"] if document.has("transactions") else document
    yield from page.rows(required_list(lists, "booked"), _Transaction, partial(to_row, "booked"))
    yield from page.rows(lists["pending"], _Transaction, partial(to_row, "pending"))
    yield from page.claims(claims_by_currency(sections))


def _lines(transaction: _Transaction) -> list[str]:
    """Return the first of the fields that banks put their text in."""
    if transaction.remittance_information_unstructured:
        return [transaction.remittance_information_unstructured]
    lines = [line for line in transaction.remittance_information_unstructured_array or () if line]
    others = (transaction.remittance_information_structured, transaction.additional_information)
    return lines or [text for text in others if text and isinstance(text, str)][:1]


def _booked_balance(currency: str | None, balance: _Balance | None) -> Decimal | None:
    # An available balance moves with holds and credit limits, so it does not chain from row to row.
    if balance is None or "available" in (balance.balance_type or "").lower():
        return None
    return balance_in(currency, balance.balance_amount)
