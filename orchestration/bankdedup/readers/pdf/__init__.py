"""Read a PDF statement's text layer. A reading that its balances do not confirm is refused."""

from decimal import Decimal
from itertools import count
from typing import Any, BinaryIO

from msgspec.structs import replace

from bankdedup.errors import ReadError
from bankdedup.readers.pdf import account
from bankdedup.readers.pdf.columns import LEANS, Lean, find_headers
from bankdedup.readers.pdf.labels import find_labels
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER, read_pages
from bankdedup.readers.pdf.parts import Numbers, Part, divide, number_of
from bankdedup.readers.pdf.period import Calendar, read_calendar
from bankdedup.readers.pdf.proof import prove
from bankdedup.readers.pdf.signs import Movement
from bankdedup.readers.pdf.tables import find_entries
from bankdedup.readers.pdf.tokens import Line, decimal_mark, tokenise
from bankdedup.readers.printed.accounts import OWED
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.readers.statement import to_json
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Direction, Hints, Reading, Row

Statement = tuple[Claim, list[Row]]

# A row's confidence says what confirms it. It is a grade, not a measured probability.
CONFIRMED_BY_ITS_BALANCE = Decimal("0.9900")
CONFIRMED_BY_THE_SUM = Decimal("0.9500")
PENALTY_FOR_BORROWED_DATE = Decimal("0.03")
NO_CENTS = Decimal("0.00")  # Adding it gives a whole figure its two decimals.


def read(file: BinaryIO, hints: Hints) -> Reading:
    positions = count(1)
    for section, (claim, rows) in enumerate(_best_reading(file, hints)):
        yield replace(claim, section=section)
        yield from (replace(row, section=section, line=next(positions)) for row in rows)


def to_statements(file: BinaryIO, hints: Hints) -> list[dict[str, Any]]:
    """Return the PDF as Statement JSON: one document for each account and period."""
    return [to_json(claim, rows) for claim, rows in _best_reading(file, hints)]


def _best_reading(file: BinaryIO, hints: Hints) -> list[Statement]:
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


def _statements(lines: list[Line], mark: DecimalMark, lean: Lean, hints: Hints) -> list[Statement]:
    headers = find_headers(lines, lean)
    labels = find_labels(lines, headers)
    entries = find_entries(lines, headers, labels, mark)
    row_lines = {entry.line.number for entry in entries if entry.table.header}
    numbers = list(account.account_numbers([line for line in lines if line.number not in row_lines], lines))
    statements: list[Statement] = []
    for part in divide(entries, labels, numbers, len(lines)):
        claim, rows = _statement(part, lines, numbers, hints)
        if statements and _continues(*statements[-1], claim):
            first, earlier = statements.pop()
            first.closing_balance, first.closing_direction = claim.closing_balance, claim.closing_direction
            claim, rows = first, earlier + rows
        statements.append((claim, rows))
    return statements


def _continues(previous: Claim, rows: list[Row], following: Claim) -> bool:
    """Some banks open and close every page. As separate statements, each page would claim the whole period."""
    last = previous.closing_balance, previous.closing_direction
    if last[0] is None and rows:
        last = rows[-1].balance, rows[-1].balance_direction
    identity = "account_number", "account_type", "currency", "period_start", "period_end"
    is_same = all(getattr(following, key) in (None, getattr(previous, key)) for key in identity)
    return is_same and last[0] is not None and last == (following.opening_balance, following.opening_direction)


def _statement(part: Part, document: list[Line], numbers: Numbers, hints: Hints) -> Statement:
    row_lines = {line.number for entry in part.entries for line in (entry.line, *entry.wrapped)}
    lines = document[part.first_line : part.end_line]
    prose = [line for line in lines if line.number not in row_lines]
    account_type = account.account_type(prose, part.entries, part.summary_line)
    is_owed = (hints.account_type or account_type) in OWED
    proof = prove(part.entries, part.labels, is_owed, document[part.summary_line].page)

    entries = [movement.entry for movement in proof.movements]
    proven_lines = {entry.line.number for entry in entries}
    # In a document of several accounts, the period may be printed only once, at the top.
    letterhead = document[: min(part.first_line, 4 * account.LETTERHEAD_LINES)]
    around_rows = [line for line in lines + letterhead if line.number not in proven_lines]
    calendar = read_calendar(around_rows, document, proof, hints)
    claim = Claim(
        section=0,
        institution=account.institution(document),
        account_number=number_of(part, numbers) or (account.card_number(prose) if is_owed else None),
        account_type=account_type,
        currency=account.currency(prose, entries, [label for label in (proof.opening, proof.closing) if label]),
        period_start=calendar.start,
        period_end=calendar.end,
    )
    opening, closing = (label and label.amount.signed(proof.convention) for label in (proof.opening, proof.closing))
    claim.opening_balance, claim.opening_direction = _marked(opening)
    claim.closing_balance, claim.closing_direction = _marked(closing)
    balances = proof.confirmed_balances()
    return claim, [_row(movement, calendar, balances.get(movement)) for movement in proof.movements]


def _row(movement: Movement, calendar: Calendar, balance: Decimal | None) -> Row:
    entry = movement.entry
    # Of two dates, the later is when the bank booked it.
    days = sorted({calendar.days[text] for text in entry.dates}) or [day for day in [calendar.end] if day]
    if not days:
        raise ReadError(f"a row on page {entry.line.page} has no date", USE_OUTSIDE_READER)
    row = Row(0, 0, abs(movement.value) + NO_CENTS, days[-1], clean_text(" ".join(entry.words)))
    row.direction, row.purchase_date = "credit" if movement.value > 0 else "debit", days[0] if len(days) > 1 else None
    row.balance, row.balance_direction = _marked(balance)
    row.confidence = CONFIRMED_BY_THE_SUM if balance is None else CONFIRMED_BY_ITS_BALANCE
    row.confidence -= 0 if entry.has_own_date else PENALTY_FOR_BORROWED_DATE
    return row


def _marked(balance: Decimal | None) -> tuple[Decimal | None, Direction | None]:
    """A direction keeps a balance's meaning whichever type the account turns out to have."""
    return (None, None) if balance is None else (abs(balance) + NO_CENTS, "debit" if balance < 0 else "credit")
