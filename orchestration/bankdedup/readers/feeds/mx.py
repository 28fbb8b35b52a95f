"""Read a page of MX Platform API transactions: amounts with a type of CREDIT or DEBIT."""

from collections import defaultdict
from decimal import Decimal

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import Response, iso_day, known_code
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import currency_code
from bankdedup.records import Direction, Hints, Reading, Row

_DIRECTIONS: dict[str, Direction] = {"CREDIT": "credit", "DEBIT": "debit"}
_STATUSES = {"POSTED": "POSTED", "PENDING": "PENDING"}


class _Transaction(Struct, gc=False):
    amount: Decimal
    type: str
    guid: str | None = None
    account_guid: str | None = None
    member_guid: str | None = None
    status: str | None = None
    currency_code: str | None = None
    date: str | None = None
    posted_at: str | None = None
    transacted_at: str | None = None
    original_description: str | None = None
    description: str | None = None
    check_number_string: str | None = None
    is_manual: bool | None = None


class _Pagination(Struct):
    current_page: int = 1
    total_pages: int = 1
    total_entries: int | None = None


class _Page(Struct):
    transactions: Raw = NULL
    pagination: _Pagination | None = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    page, response = document.decode(_Page), Response(document)
    currencies: defaultdict[int, set[str]] = defaultdict(set)

    def to_row(sent: _Transaction) -> Row:
        claim = response[sent.account_guid, bool(sent.is_manual)]
        if sent.is_manual:
            claim.fault = "the account's user typed these rows in, and no bank reported them"
        claim.connection, claim.account_key, claim.has_unique_ids = sent.member_guid, sent.account_guid, True
        description = clean_text(sent.original_description) or clean_text(sent.description)
        description = with_cheque_number(description, sent.check_number_string)
        row = Row(claim.section, 0, sent.amount, iso_day(sent.posted_at or sent.date), description)
        row.external_id, row.purchase_date = clean_reference(sent.guid), iso_day(sent.transacted_at)
        # The status may be null, and then only a posting time tells.
        row.status = known_code(sent.status or ("POSTED" if sent.posted_at else "PENDING"), _STATUSES, "status")
        row.direction, row.currency = known_code(sent.type, _DIRECTIONS, "type"), currency_code(sent.currency_code)
        if row.currency:
            currencies[claim.section].add(row.currency)
            claim.currency = row.currency if len(currencies[claim.section]) == 1 else None
        return row

    yield from response.rows(required_list(page.transactions, "transactions"), _Transaction, to_row)
    paging = page.pagination or _Pagination()
    yield from response.claims(total_rows=paging.total_entries, has_more=paging.current_page < paging.total_pages)
