"""Read a page of MX Platform API transactions: amounts with a type of CREDIT or DEBIT."""

from collections import defaultdict
from decimal import Decimal

from msgspec import Struct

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
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Direction, Hints, Reading, Row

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


class _Pagination(Struct):
    current_page: int = 1
    total_pages: int = 1
    total_entries: int | None = None


def read_document(document: JsonNode, hints: Hints) -> Reading:
    page = Page()
    sections = Sections[str | None]()
    members: dict[int, str | None] = {}
    currencies: defaultdict[int, set[str]] = defaultdict(set)

    def to_row(transaction: _Transaction) -> Row:
        section = sections[transaction.account_guid]
        members[section] = transaction.member_guid
        # The status may be null, and then only a posting time tells.
        status = transaction.status or ("POSTED" if transaction.posted_at else "PENDING")
        row = Row(
            section,
            0,
            checked_amount(transaction.amount),
            iso_day(transaction.posted_at or transaction.date),
            clean_text(transaction.original_description) or clean_text(transaction.description),
            clean_reference(transaction.guid),
            known_code(status, _STATUSES, "status"),
            known_code(transaction.type, _DIRECTIONS, "type"),
            currency_code(transaction.currency_code),
            purchase_date=iso_day(transaction.transacted_at),
        )
        if row.currency:
            currencies[section].add(row.currency)
        return dated(row)

    yield from page.rows(required_list(document, "transactions"), _Transaction, to_row)
    claims = [
        Claim(
            section=section,
            connection=clean_reference(members[section]),
            account_key=clean_reference(key),
            currency=min(currencies[section]) if len(currencies[section]) == 1 else None,
            has_unique_ids=True,
        )
        for key, section in sections.items()
    ]
    paging = document.get("pagination", _Pagination) or _Pagination()
    yield from page.claims(claims, total_rows=paging.total_entries, has_more=paging.current_page < paging.total_pages)
