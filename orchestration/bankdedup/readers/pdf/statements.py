"""Find the statements in a document's pages, and turn each into a claim and its rows."""

import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from bankdedup.errors import ReadError
from bankdedup.readers.pdf import account, issuer
from bankdedup.readers.pdf.columns import LEANS, Lean, find_headers
from bankdedup.readers.pdf.document import Document
from bankdedup.readers.pdf.gaps import Numbering, is_long_silence
from bankdedup.readers.pdf.labels import Label, find_labels
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER, Page
from bankdedup.readers.pdf.parts import Numbers, Part, divide, number_of
from bankdedup.readers.pdf.period import Calendar, read_calendar
from bankdedup.readers.pdf.proof import prove
from bankdedup.readers.pdf.signs import Movement
from bankdedup.readers.pdf.tables import Entry, find_entries
from bankdedup.readers.pdf.tokens import Line, decimal_mark, tokenise
from bankdedup.readers.printed.accounts import OWED
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.readers.printed.dates import ORDERS, parse_date
from bankdedup.readers.printed.words import fold
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Direction, Hints, Row

# A row's confidence says what confirms it. It is a grade, not a measured probability.
CONFIRMED_BY_ITS_BALANCE = Decimal("0.9900")
CONFIRMED_BY_THE_SUM = Decimal("0.9500")
PENALTY_FOR_BORROWED_DATE = Decimal("0.03")
PENALTY_FOR_A_SCAN = Decimal("0.05")
NO_CENTS = Decimal("0.00")  # Adding it gives a whole figure its two decimals.
MOST_EDITS_NAMED = 5
SCAN_AGAIN = f"Scan it again, flat and at 200 dpi or more. {USE_OUTSIDE_READER}"


@dataclass
class Statement:
    claim: Claim
    rows: list[Row]
    opening: Label | None
    closing: Label | None
    pages: list[int]  # Those of its rows.
    has_summary: bool  # Both its balances stand before its rows, so they are the whole period's and not a page's.


def prints_balances(pages: list[Page]) -> bool:
    labels = find_labels(tokenise(pages, decimal_mark(pages)), {})
    return any(label.kind not in ("credits", "debits") for label in labels)


def read_statements(document: Document, hints: Hints) -> list[Statement]:
    mark = decimal_mark(document.pages)
    lines = tokenise(document.pages, mark)
    if not lines:
        raise ReadError("no words can be read in the file", SCAN_AGAIN)
    numbering = Numbering(lines, len(document.pages))
    edits = [edit for page in document.pages for edit in page.edits][:MOST_EDITS_NAMED]
    refusals = []
    for lean in LEANS:
        try:
            statements = _statements(lines, mark, lean, hints)
            break
        except ReadError as error:
            refusals.append(error)
    else:
        cause = "; ".join(filter(None, [refusals[0].cause, *edits, numbering.notice()]))
        raise ReadError(cause, refusals[0].remedy)
    _give_up_lost_days(statements, numbering, len(document.pages))
    unread = [str(number) for number, page in enumerate(document.pages, 1) if page.is_picture and not page.lines]
    notes = numbering.notice(), unread and f"nothing was read from the picture on page {', '.join(unread[:10])}"
    for statement in statements:
        claim = statement.claim
        claim.pdf_producer, claim.pdf_created_at, claim.pdf_modified_at = document.facts
        claim.note = "; ".join(note for note in notes if note) or None
    _note_edits(statements, document.pages)
    return statements


def _note_edits(statements: list[Statement], pages: list[Page]) -> None:
    """Give each page's edits to the first statement whose rows reach that page."""
    done = 0
    for statement in statements:
        end = len(pages) if statement is statements[-1] else max([done, *statement.pages])
        if found := [edit for page in pages[done:end] for edit in page.edits]:
            statement.claim.edits = "; ".join(found[:MOST_EDITS_NAMED])
        done = end


def _statements(lines: list[Line], mark: DecimalMark, lean: Lean, hints: Hints) -> list[Statement]:
    headers = find_headers(lines, lean)
    labels = find_labels(lines, headers)
    entries = find_entries(lines, headers, labels, mark)
    row_lines = {entry.line.number for entry in entries if entry.table.header}
    numbers = list(account.account_numbers([line for line in lines if line.number not in row_lines], lines))
    prose = _prose(lines, entries)
    institution = issuer.institution(prose)
    prints_dollars = any(
        "$" in token.text for line in lines for token in line.tokens if token.amount and token.is_alone
    )
    home_currency = None if hints.currency else issuer.home_currency(prose, prints_dollars)
    statements: list[Statement] = []
    for part in divide(entries, labels, numbers, len(lines)):
        following = _statement(
            part, lines, numbers, institution, replace(hints, currency=hints.currency or home_currency)
        )
        if statements and _continues(last := statements[-1], following.claim):
            last.rows += following.rows
            last.pages += following.pages
            last.closing = following.closing
            last.claim.closing_balance = following.claim.closing_balance
            last.claim.closing_direction = following.claim.closing_direction
        else:
            statements.append(following)
    for statement in statements:
        statement.claim.currency = statement.claim.currency or home_currency
    return statements


def _prose(lines: list[Line], entries: list[Entry]) -> list[Line]:
    row_lines = {line.number for entry in entries for line in (entry.line, *entry.wrapped)}
    return [line for line in lines if line.number not in row_lines]


def _continues(previous: Statement, following: Claim) -> bool:
    """Some banks open and close every page. As separate statements, each page would claim the whole period."""
    last = previous.claim.closing_balance, previous.claim.closing_direction
    if last[0] is None and previous.rows:
        last = previous.rows[-1].balance, previous.rows[-1].balance_direction
    identity = "account_number", "account_type", "currency", "period_start", "period_end"
    is_same = all(getattr(following, key) in (None, getattr(previous.claim, key)) for key in identity)
    return is_same and last[0] is not None and last == (following.opening_balance, following.opening_direction)


def _statement(part: Part, document: list[Line], numbers: Numbers, institution: str | None, hints: Hints) -> Statement:
    lines = document[part.first_line : part.end_line]
    prose = _prose(lines, part.entries)
    titles = [line for line in prose if fold(line.text) not in fold(institution or "")]  # A savings bank's logo.
    account_type = account.account_type(titles, part.entries, part.summary_line)
    is_owed = (account_type or hints.account_type) in OWED
    proof = prove(part.entries, part.labels, is_owed, document[part.summary_line].page)

    entries = [movement.entry for movement in proof.movements]
    _check_scanned_dates(entries, document)
    proven_lines = {entry.line.number for entry in entries}
    # In a document of several accounts, the period may be printed only once, at the top.
    letterhead = document[: min(part.first_line, 4 * issuer.LETTERHEAD_LINES)]
    around_rows = [line for line in lines + letterhead if line.number not in proven_lines]
    currency = account.currency(prose, document, entries, [each for each in (proof.opening, proof.closing) if each])
    calendar = read_calendar(around_rows, document, proof, replace(hints, currency=currency or hints.currency))
    claim = Claim(
        section=0,
        institution=institution,
        account_number=number_of(part, numbers) or account.unlabelled_number(prose, is_owed),
        account_type=account_type,
        currency=currency,
        period_start=calendar.start,
        period_end=calendar.end,
    )
    opening, closing = (label and label.amount.signed(proof.convention) for label in (proof.opening, proof.closing))
    claim.opening_balance, claim.opening_direction = _marked(opening)
    claim.closing_balance, claim.closing_direction = _marked(closing)
    balances = proof.confirmed_balances()
    rows = [_row(movement, calendar, balances.get(movement)) for movement in proof.movements]
    rows = [row for row in rows if row.amount or calendar.holds(row.booking_date)]
    ahead = {label.kind for label in part.labels if entries and label.line < entries[0].line.number}
    has_summary = ahead >= {"opening", "closing"} and bool(proof.opening and proof.closing)
    return Statement(claim, rows, proof.opening, proof.closing, [entry.line.page for entry in entries], has_summary)


def _check_scanned_dates(entries: list[Entry], document: list[Line]) -> None:
    """No balance confirms a date. On a scan, a row takes the date above only if the bank plainly prints each once."""
    scanned = [entry for entry in entries if entry.line.is_scanned and entry.dates]
    undated_count = sum(not entry.has_own_date for entry in scanned)
    repeats_dates = any(
        below.has_own_date
        and below.dates == above.dates
        and (below.table, below.line.page) == (above.table, above.line.page)
        for above, below in pairwise(entries)
        if below is not above
    )
    spellings = Counter((entry.table, entry.dates[0][0].isdigit()) for entry in scanned)
    for above, entry in pairwise([*scanned[:1], *scanned]):
        if entry.has_own_date:  # With its day blurred, 21 Mar 26 would be March 26.
            starts_with_digit = entry.dates[0][0].isdigit()
            is_lost = spellings[entry.table, starts_with_digit] <= spellings[entry.table, not starts_with_digit]
        else:
            is_lost = repeats_dates or undated_count < 2 or _has_ink_for_a_date(entry, above, document)
        if is_lost:
            figure = entry.figures[0].token.text
            raise ReadError(f"the date of the row of {figure} on page {entry.line.page} cannot be read", SCAN_AGAIN)


def _has_ink_for_a_date(entry: Entry, above: Entry, document: list[Line]) -> bool:
    """Look in the column of dates, on the row's own line and on those just over it that may start the row."""
    line, place = entry.line, entry.date_token
    lines = [each for each in document[above.line.number + 1 : line.number] if each.distance_to(line) < 4]
    tokens = [token for each in lines for token in each.tokens if not re.search(r"[^\W\d]{4}", token.text[:9])]
    return bool(
        place and any(token.gap_to(place.left, place.right) < -line.height / 3 for token in tokens + line.tokens)
    )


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
    row.confidence -= PENALTY_FOR_BORROWED_DATE * (not entry.has_own_date) + PENALTY_FOR_A_SCAN * entry.line.is_scanned
    return row


def _marked(balance: Decimal | None) -> tuple[Decimal | None, Direction | None]:
    """A direction keeps a balance's meaning whichever type the account turns out to have."""
    return (None, None) if balance is None else (abs(balance) + NO_CENTS, "debit" if balance < 0 else "credit")


def _give_up_lost_days(statements: list[Statement], numbering: Numbering, page_count: int) -> None:
    """Where rows may be missing from one end of a statement, it covers only the days from its first row to its last."""
    with_rows = [statement for statement in statements if statement.rows]
    pages_before = [0, *(statement.pages[-1] for statement in with_rows)]
    pages_after = [*(statement.pages[0] for statement in with_rows[1:]), page_count + 1]
    for statement, before, after in zip(with_rows, pages_before, pages_after, strict=False):
        if statement.has_summary:
            continue
        claim, days = statement.claim, [row.booking_date for row in statement.rows if row.booking_date]
        lacks = [numbering.lacks_page(before, statement.pages[0]), numbering.lacks_page(statement.pages[-1], after)]
        is_known = [numbering.is_printed, numbering.has_totals]
        if days[0] > days[-1]:  # The newest rows are on the first page.
            lacks, is_known = lacks[::-1], is_known[::-1]
        ends = zip(
            (claim.period_start, claim.period_end), (statement.opening, statement.closing), lacks, is_known, strict=True
        )
        lost = []
        for edge, label, lacks_page, is_numbered in ends:
            # A balance that is carried from page to page shows nothing about where the statement starts or ends.
            is_final = bool(label and label.kind in ("opening", "closing"))
            is_dated = label and label.day and edge and edge in (parse_date(label.day, each, edge) for each in ORDERS)
            is_in_doubt = not (is_final and is_dated) and (lacks_page or not (is_final or is_numbered))
            lost.append((lacks_page and not is_final) or (is_in_doubt and is_long_silence(edge, days)))
        claim.period_start = min(days) if lost[0] else claim.period_start
        claim.period_end = max(days) if lost[1] else claim.period_end
