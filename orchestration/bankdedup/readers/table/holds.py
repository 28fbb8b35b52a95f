"""Let the running balance say which rows are booked, whatever their status is called.

A hold that later balances build on is booked. A memo line that moves nothing is not a payment. A row with no balance,
where all the others have one, is only reserved.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise, starmap

from bankdedup.readers.printed.words import any_phrase, plain
from bankdedup.readers.table.evidence import signed
from bankdedup.records import Claim, Reading, Row

WINDOW_ROWS = 20_000  # Judged together, so that memory does not grow with the file.


def follow_balance(reading: Reading) -> Reading:
    is_first = True
    while window := list(islice(reading, WINDOW_ROWS)):
        accounts: dict[int, list[Row]] = defaultdict(list)
        for record in window:
            if isinstance(record, Row):
                accounts[record.section].append(record)
        for rows in accounts.values():
            stands_still = any(before.balance == row.balance for before, row in pairwise(rows))
            if stands_still or any(row.status or row.balance is None for row in rows):
                in_order = max(rows, rows[::-1], key=lambda each: sum(starmap(_moved, pairwise(_balanced(each)))))
                _judge(in_order, has_newest=isinstance(window[-1], Claim) if in_order is rows else is_first)
        is_first = False
        yield from window


def _balanced(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.balance is not None]


def _moved(before: Row, row: Row) -> bool:
    """Say whether a row's own amount leads from the balance before it to its own."""
    step = signed(row.balance, row.balance_direction) - signed(before.balance, before.balance_direction)
    return step == signed(row.amount, row.direction)


def _judge(rows: list[Row], has_newest: bool) -> None:
    """Correct the statuses of one account's rows, given oldest first, if its balance is one that can be trusted."""
    chain = _balanced(rows)
    moved = [_moved(*pair) for pair in pairwise(chain)]
    still = [before.balance == row.balance for before, row in pairwise(chain)]
    breaks = sum(not (has_moved or is_still) for has_moved, is_still in zip(moved, still, strict=True))
    if not any(moved) or 10 * breaks > len(moved):
        return
    is_built_on = False
    for index in reversed(range(len(moved))):
        before, row = chain[index : index + 2]
        if moved[index] and row.status and is_built_on and row.amount:
            row.status, row.booking_date = None, row.booking_date or row.purchase_date or row.value_date
        elif still[index] and not moved[index] and not row.status and not _is_repeat(before, row):
            # Some banks print the day's closing balance on each of its rows, and then the day's first has not moved it.
            follows_a_link = index > 0 and (moved[index - 1] or still[index - 1])
            if before.booking_date != row.booking_date or (follows_a_link and not breaks):
                row.status = "removed"
        is_built_on = (moved[index] or still[index]) and (is_built_on or not row.status)
    if not breaks:
        for row in _reserved(rows, chain, has_newest):
            row.status = row.status or "pending"


def _is_repeat(before: Row, row: Row) -> bool:
    """A line that is listed twice is for matching to flag."""
    traits = [(each.amount, each.booking_date, each.description, each.external_id) for each in (before, row)]
    return traits[0] == traits[1]


def _reserved(rows: list[Row], chain: list[Row], has_newest: bool) -> Iterator[Row]:
    """Yield the rows that an unbroken chain passes over, and those that come after its end."""
    start, end = rows.index(chain[0]), rows.index(chain[-1])
    passed = [row for row in rows[start:end] if row.balance is None]
    # A payment and its refund leave the balance whole too, where a bank prints one balance a day.
    if sum(signed(row.amount, row.direction) for row in passed):
        yield from passed
    is_on_every_row = any(before.booking_date == row.booking_date for before, row in pairwise(chain))
    days_printed = {row.booking_date for row in chain}
    for row in rows[end + 1 :] if has_newest else ():
        is_called_so = any_phrase("descriptions", "reserved").search(plain(row.description or ""))
        if is_on_every_row or is_called_so or row.booking_date not in days_printed:
            yield row
