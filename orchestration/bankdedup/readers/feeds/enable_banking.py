"""Read Enable Banking's account transactions: amounts with a credit or debit indicator, and one claim per currency."""

from msgspec import Raw, Struct

from bankdedup.readers.feeds.open_banking import Money, date_by_pull, describe, start_row
from bankdedup.readers.feeds.response import Response, iso_day, known_code
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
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


class _Page(Struct):
    transactions: Raw = NULL
    continuation_key: str | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    page, response = document.decode(_Page), Response(document)

    def to_row(sent: _Transaction) -> Row:
        row = start_row(response, sent.transaction_amount, sent.balance_after_transaction)
        # The provider says that transaction_id can change from one fetch to the next.
        row.external_id = clean_reference(sent.entry_reference) or clean_reference(sent.transaction_id)
        row.status = known_code(sent.status, _STATUSES, "status")
        row.direction = known_code(sent.credit_debit_indicator, _DIRECTIONS, "credit_debit_indicator")
        row.booking_date, row.value_date = iso_day(sent.booking_date), iso_day(sent.value_date)
        row.purchase_date = iso_day(sent.transaction_date)
        creditor, debtor = (party.name if party else None for party in (sent.creditor, sent.debtor))
        describe(row, creditor, debtor, _lines(sent), is_debit=row.direction == "debit")
        if row.status != "BOOK":
            date_by_pull(row, hints)
        return row

    yield from response.rows(required_list(page.transactions, "transactions"), _Transaction, to_row)
    yield from response.claims(has_more=bool(page.continuation_key), cursor=page.continuation_key)


def _lines(transaction: _Transaction) -> list[str]:
    lines = transaction.remittance_information or transaction.reference_number or []
    return [lines] if isinstance(lines, str) else [line for line in lines if line]
