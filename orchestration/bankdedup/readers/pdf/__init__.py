"""Read a PDF statement's text layer into Statement JSON. A reading that its balances do not confirm is refused."""

import io
from decimal import Decimal
from typing import Any, BinaryIO

import msgspec

from bankdedup.errors import ReadError
from bankdedup.readers import statement
from bankdedup.readers.json_document import open_json
from bankdedup.readers.pdf import account
from bankdedup.readers.pdf.columns import LEANS, Lean, find_headers
from bankdedup.readers.pdf.labels import find_labels
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER, read_pages
from bankdedup.readers.pdf.parts import Numbers, Part, divide, number_of
from bankdedup.readers.pdf.period import Calendar, read_calendar
from bankdedup.readers.pdf.proof import Proof, prove
from bankdedup.readers.pdf.signs import Movement, signed
from bankdedup.readers.pdf.tables import find_entries
from bankdedup.readers.pdf.tokens import Line, decimal_mark, tokenise
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.records import Hints, Reading

Document = dict[str, Any]

# A row's confidence says what confirms it. It is a grade, not a measured probability.
CONFIRMED_BY_ITS_BALANCE = 99
CONFIRMED_BY_THE_SUM = 95
PENALTY_FOR_BORROWED_DATE = 3


def read(file: BinaryIO, hints: Hints) -> Reading:
    encoded = msgspec.json.encode(to_statements(file, hints))
    return statement.read_document(open_json(io.BytesIO(encoded)), hints)


def to_statements(file: BinaryIO, hints: Hints) -> list[Document]:
    """Return one Statement JSON document for each account and period in the PDF, or raise ReadError."""
    pages = read_pages(file)
    mark = decimal_mark(pages)
    lines = tokenise(pages, mark)
    refusals = []
    for lean in LEANS:
        try:
            return _statements(lines, mark, lean, hints)
        except ReadError as error:
            refusals.append(error)
    raise refusals[0]


def _statements(lines: list[Line], mark: DecimalMark, lean: Lean, hints: Hints) -> list[Document]:
    headers = find_headers(lines, lean)
    labels = find_labels(lines, headers)
    entries = find_entries(lines, headers, labels, mark)
    row_lines = {entry.line.number for entry in entries if entry.table.header}
    prose = [line for line in lines if line.number not in row_lines]
    numbers = list(account.account_numbers(prose, lines))
    parts = divide(entries, labels, numbers, len(lines))
    statements: list[Document] = []
    for part in parts:
        following = _statement(part, lines, numbers, hints)
        if statements and _continues(statements[-1], following):
            statements[-1]["transactions"] += following["transactions"]
            statements[-1].pop("closing_balance", None)
            statements[-1] |= _without_nulls({"closing_balance": following.get("closing_balance")})
        else:
            statements.append(following)
    return statements


def _continues(previous: Document, following: Document) -> bool:
    """Some banks open and close every page. As separate statements, each page would claim the whole period."""
    last_row = previous["transactions"][-1] if previous["transactions"] else {}
    last_balance = previous.get("closing_balance") or last_row.get("balance")
    identity = "account_number", "account_type", "currency", "period_start", "period_end"
    is_same = all(following[key] == previous.get(key) for key in identity if key in following)
    return bool(is_same and last_balance and last_balance == following.get("opening_balance"))


def _statement(part: Part, document: list[Line], numbers: Numbers, hints: Hints) -> Document:
    row_lines = {entry.line.number for entry in part.entries} | {
        line.number for entry in part.entries for line in entry.wrapped
    }
    lines = document[part.first_line : part.end_line]
    prose = [line for line in lines if line.number not in row_lines]
    account_type = account.account_type(prose, part.entries, part.summary_line)
    is_owed = (hints.account_type or account_type) in ("credit_card", "loan")
    proof = prove(part.entries, part.labels, is_owed, document[part.summary_line].page)

    entries = [movement.entry for movement in proof.movements]
    proven_lines = {entry.line.number for entry in entries}
    # In a document of several accounts, the period may be printed only once, at the top.
    letterhead = document[: min(part.first_line, 4 * account.LETTERHEAD_LINES)]
    around_rows = [line for line in lines + letterhead if line.number not in proven_lines]
    calendar = read_calendar(around_rows, document, proof, hints)
    opening, closing = (
        label and _marked(signed(label.amount, proof.convention)) for label in (proof.opening, proof.closing)
    )
    fields = {
        "institution": account.institution(document),
        "account_number": number_of(part, numbers) or (account.card_number(prose) if is_owed else None),
        "account_type": account_type,
        "currency": account.currency(prose, entries, [label for label in (proof.opening, proof.closing) if label]),
        "period_start": calendar.start and calendar.start.isoformat(),
        "period_end": calendar.end and calendar.end.isoformat(),
        "opening_balance": opening,
        "closing_balance": closing,
        "transactions": _transactions(proof, calendar),
    }
    return _without_nulls(fields)


def _transactions(proof: Proof, calendar: Calendar) -> list[Document]:
    balances = proof.confirmed_balances()
    return [_transaction(movement, calendar, balances.get(movement)) for movement in proof.movements]


def _transaction(movement: Movement, calendar: Calendar, balance: Decimal | None) -> Document:
    entry = movement.entry
    # Of two dates, the later is when the bank booked it.
    days = sorted({calendar.days[text] for text in entry.dates}) or [day for day in [calendar.end] if day]
    if not days:
        raise ReadError(f"a row on page {entry.line.page} has no date", USE_OUTSIDE_READER)
    confidence = CONFIRMED_BY_THE_SUM if balance is None else CONFIRMED_BY_ITS_BALANCE
    fields = {
        "date": days[-1].isoformat(),
        "purchase_date": days[0].isoformat() if len(days) > 1 else None,
        "description": " ".join(entry.words),
        "amount": _printed(movement.value),
        "direction": "credit" if movement.value > 0 else "debit",
        "balance": None if balance is None else _marked(balance),
        "confidence": (confidence - (0 if entry.has_own_date else PENALTY_FOR_BORROWED_DATE)) / 100,
    }
    return _without_nulls(fields)


def _printed(value: Decimal) -> str:
    """Never write three decimals, which could be read as thousands."""
    return f"{abs(value):.2f}" if value == round(value, 2) else f"{abs(value):.8f}"


def _marked(balance: Decimal) -> str:
    """A mark keeps a balance's meaning whichever type the account turns out to have."""
    return f"{_printed(balance)} {'DR' if balance < 0 else 'CR'}"


def _without_nulls(fields: Document) -> Document:
    return {key: value for key, value in fields.items() if value is not None}
