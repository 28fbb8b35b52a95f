"""Turn one camt entry into one row, at its booked amount. Its details only describe it."""

from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element

from bankdedup.readers.bank_files.fields import bank_amount, bank_date, unreadable
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import currency_code
from bankdedup.records import Direction, Row

_DIRECTIONS: dict[str, Direction] = {"CRDT": "credit", "DBIT": "debit"}
_STATUSES = frozenset({"BOOK", "PDNG", "INFO", "FUTR"})
_MAX_REMITTANCE_LINES = 20


def read_entry(entry: Element, ns: str, line: int) -> Row:
    """`ns` is the namespace in braces, which changes with each version. The caller sets the row's section."""
    amount, direction, currency = read_money(entry, ns, line)
    row = Row(0, line, amount, None, None, None, _status(entry, ns, line), direction, currency)
    row.booking_date = read_date(entry.find(ns + "BookgDt"), line)
    row.value_date = read_date(entry.find(ns + "ValDt"), line)
    row.external_id = clean_reference(entry.findtext(ns + "AcctSvcrRef"), line)
    note = entry.findtext(ns + "AddtlNtryInf")
    details = list(entry.iter(ns + "TxDtls"))
    if len(details) == 1 or (details and not note):
        _describe(row, details[0], ns, note, is_batch=len(details) > 1)
    else:
        row.description = clean_text(note, line)
    return row


def read_money(parent: Element, ns: str, line: int) -> tuple[Decimal, Direction, str | None]:
    """Read direct children only: deeper amounts can be parts, or in another currency. A reversal's mark is final."""
    amount, mark = parent.find(ns + "Amt"), parent.findtext(ns + "CdtDbtInd", "")
    if amount is None:
        raise unreadable("the amount (Amt)", None, line)
    if not (direction := _DIRECTIONS.get(mark.strip().upper())):
        raise unreadable("the credit or debit mark (CdtDbtInd)", mark, line)
    return bank_amount(amount.text, line), direction, currency_code(amount.get("Ccy"), line)


def read_date(element: Element | None, line: int) -> date | None:
    """Read a Dt or a DtTm as the calendar date that the bank wrote."""
    text = first_text(element)
    if not (day := bank_date(text[:10])) and text:
        raise unreadable("the date", text, line)
    return day


def first_text(element: Element | None) -> str:
    """Return the first value within an element, since versions differ in how deeply they wrap one."""
    if element is None:
        return ""
    while len(element):
        element = element[0]
    return (element.text or "").strip()


def _status(entry: Element, ns: str, line: int) -> str:
    status = first_text(entry.find(ns + "Sts")).upper() or "BOOK"
    if status not in _STATUSES:
        raise unreadable("the status (Sts)", status, line)
    return status


def _describe(row: Row, detail: Element, ns: str, note: str | None, *, is_batch: bool) -> None:
    debtor, creditor = _party(detail, ns, "Dbtr"), _party(detail, ns, "Cdtr")
    lines = []
    if (remittance := detail.find(ns + "RmtInf")) is not None:
        texts = remittance.findall(ns + "Ustrd") or [*remittance.iter(ns + "Ref"), *remittance.iter(ns + "AddtlRmtInf")]
        lines = [text for each in texts[:_MAX_REMITTANCE_LINES] if (text := clean_text(each.text, row.line))]
    purpose = " ".join(lines) or detail.findtext(ns + "AddtlTxInf") or note or ""
    row.description = clean_text(f"{debtor if row.direction == 'credit' else creditor} {purpose}", row.line)
    if not is_batch and (references := detail.find(ns + "Refs")) is not None:
        row.external_id = row.external_id or clean_reference(references.findtext(ns + "AcctSvcrRef"), row.line)
        row.description = with_cheque_number(row.description, references.findtext(ns + "ChqNb"))
    if row.external_id is None and lines:
        row.remittance = "\x1f".join(
            [*(clean_text(name, row.line) or "" for name in (debtor, creditor)), *sorted(lines)]
        )


def _party(detail: Element, ns: str, role: str) -> str:
    if (parties := detail.find(ns + "RltdPties")) is None or (party := parties.find(ns + role)) is None:
        return ""
    return first_text(next(party.iter(ns + "Nm"), None))
