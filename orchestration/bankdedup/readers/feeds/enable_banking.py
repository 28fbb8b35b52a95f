"""Read Enable Banking's account transactions: amounts with a credit or debit indicator, and one claim per currency."""

from msgspec import Struct

from bankdedup.readers.feeds.open_banking import Money, balance_in, claims_by_currency, describe
from bankdedup.readers.feeds.values import (
    Page,
    Sections,
    checked_amount,
    currency_code,
    dated,
    iso_day,
    known_code,
    required_list,
)
from bankdedup.readers.json_document import JsonNode
from bankdedup.readers.references import clean_reference
from bankdedup.records import Direction, Hints, Reading, Row

_DIRECTIONS: dict[str, Direction] = {"CRDT": "credit", "DBIT": "debit"}
_STATUSES = {status: status for status in ("BOOK", "PDNG", "HOLD", "SCHD", "CNCL", "RJCT", "OTHR")}


class _Party(Struct, gc=False):
    name: str | None = None


class _Transaction(Struct, gc=False):
    transaction_amount: Money
    credit_debit_indicator: str
    status: str
    entry_reference: str | None = None
    transaction_id: str | None = None
    booking_date: str | None = None
    value_date: str | None = None
    transaction_date: str | None = None
    creditor: _Party | None = None
    debtor: _Party | None = None
    remittance_information: list[str | None] | str | None = None
    reference_number: str | None = None
    balance_after_transaction: Money | None = None


def read_document(document: JsonNode, hints: Hints) -> Reading:
    page = Page()
    sections = Sections[str | None]()
    pull_day = hints.as_of.date() if hints.as_of else None

    def to_row(transaction: _Transaction) -> Row:
        currency = currency_code(transaction.transaction_amount.currency)
        row = Row(
            sections[currency],
            0,
            checked_amount(transaction.transaction_amount.amount),
            iso_day(transaction.booking_date),
            None,
            # The provider says that transaction_id can change from one fetch to the next.
            clean_reference(transaction.entry_reference) or clean_reference(transaction.transaction_id),
            known_code(transaction.status, _STATUSES, "status"),
            known_code(transaction.credit_debit_indicator, _DIRECTIONS, "credit_debit_indicator"),
            currency,
            purchase_date=iso_day(transaction.transaction_date),
            value_date=iso_day(transaction.value_date),
            balance=balance_in(currency, transaction.balance_after_transaction),
        )
        creditor = transaction.creditor.name if transaction.creditor else None
        debtor = transaction.debtor.name if transaction.debtor else None
        describe(row, creditor, debtor, _lines(transaction), is_debit=row.direction == "debit")
        return dated(row, None if row.status == "BOOK" else pull_day)

    yield from page.rows(required_list(document, "transactions"), _Transaction, to_row)
    cursor = document.get("continuation_key", str)
    yield from page.claims(claims_by_currency(sections), has_more=bool(cursor), cursor=cursor)


def _lines(transaction: _Transaction) -> list[str]:
    lines = transaction.remittance_information or transaction.reference_number or []
    return [lines] if isinstance(lines, str) else [line for line in lines if line]
