"""Read Finicity's lending reports, which nest their rows under institutions and accounts."""

from functools import partial
from typing import TypeVar

from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.finicity.fields import Account, Transaction, describe, set_period, to_row
from bankdedup.readers.feeds.response import NO_AMOUNT, Response, epoch_moment, required_id
from bankdedup.readers.json_document import NULL, JsonDocument, is_list
from bankdedup.readers.values import mend_card_signs
from bankdedup.records import Claim, Reading, Row

Element = TypeVar("Element")

_SELECTIVE_TYPES = ("voi", "voe", "prequal", "assetsummary")  # Income, employment and summaries list only some rows.


class _Institution(Struct):
    id: int | str | None = None
    name: str | None = None
    accounts: list[Account] | Account | None = None


class _Constraints(Struct, rename="camel"):
    find_transaction: dict[str, Raw] | None = None


class _Report(Struct, rename="camel"):
    type: str | None = None
    status: str | None = None
    created_date: int | None = None
    start_date: int | None = None
    end_date: int | None = None
    constraints: _Constraints | None = None
    institutions: list[_Institution] | _Institution | None = None


def read_report(document: JsonDocument) -> Reading:
    report, response = document.decode(_Report), Response(document)
    if (report.status or "success").lower() != "success":
        raise ReadError(f"the Finicity report has the status {report.status!r:.20}", "Fetch it again once it succeeds.")
    kind = (report.type or "").lower()
    is_selective = kind.startswith(_SELECTIVE_TYPES) or bool(report.constraints and report.constraints.find_transaction)
    for institution in _as_list(report.institutions):
        for account in _as_list(institution.accounts):
            if account.transactions == NULL:
                continue
            key = required_id(account.id, "an account's id")
            claim = response.describe(
                key, account_key=key, institution=institution.name, connection=str(institution.id or "")
            )
            describe(claim, account)
            set_period(claim, report.start_date, report.end_date, account)
            listed = account.transactions if is_list(account.transactions) else Raw(b"[%b]" % account.transactions)
            rows = list(response.rows(listed, Transaction, partial(_to_row, claim)))
            # Analytics reports send an empty list for an account that has rows.
            if is_selective or len(rows) < (account.transactions_count or 0) or not (rows or kind == "transactions"):
                claim.kind = "notice"
            # Finicity makes a card's purchases positive, but does not promise it of reports.
            mend_card_signs(claim, rows, purchase_sign=1)
            yield from rows
    if not (response.row_count or (response and kind == "transactions")):
        raise ReadError("the Finicity report lists no transactions", "Load a transactions, assets or cash flow report.")
    yield from response.claims(as_of=epoch_moment(report.created_date), has_unique_ids=True)


def _as_list(elements: list[Element] | Element | None) -> list[Element]:
    """Some reports have a lone object in the place of a list."""
    return elements if isinstance(elements, list) else [elements] if elements else []


def _to_row(claim: Claim, sent: Transaction) -> Row | None:
    if sent.amount is None:
        claim.fault = claim.fault or NO_AMOUNT
        return None
    return to_row(claim, sent, "active")
