"""Settle what a table leaves open by the application's other files. Whatever stays open refuses the batch."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal

from msgspec import structs

from bankdedup import readers
from bankdedup.db.connection import Connection, column, fetch
from bankdedup.errors import Undecided
from bankdedup.loading.submissions import Submission
from bankdedup.records import Claim, Hints, Row

FEWEST_SHARED_ROWS = 2
_NEARBY = [timedelta(days) for days in range(-3, 4)]


def with_setting(hints: Hints, key: str, value: str) -> Hints:
    return structs.replace(hints, profile=f'{key} = "{value}"\n{hints.profile or ""}')


def as_written(hints: Hints) -> Hints:
    """Read amounts with the signs that they have, for the models to compare with an overlapping source."""
    return with_setting(hints, "spending", "negative")


def date_order(
    connection: Connection, submission: Submission, hints: Hints, doubt: Undecided, layouts: set[str]
) -> str | None:
    """Return the order in which other files show the same rows, or else the one of other files with the same layout."""
    readings = {order: list(_records(submission, with_setting(hints, doubt.key, order))) for order in doubt.choices}
    rows = {order: [each for each in records if isinstance(each, Row)] for order, records in readings.items()}
    sizes = list({abs(row.amount) for row in rows[doubt.choices[0]] if row.amount})
    found = fetch(connection, "loading/rows_of_sizes", application=hints.application, sizes=sizes)
    known = {(each["day"], each["size"]) for each in found}
    shared = {order: _shared_rows(rows[order], known) for order in rows}
    best, second = sorted(shared, key=shared.__getitem__, reverse=True)[:2]
    if shared[best] >= max(FEWEST_SHARED_ROWS, 2 * shared[second] + 1):
        return best
    select = "select distinct layout from delivery_accounts where application_id = %s and layout is not null"
    used = {_columns_and_order(layout) for layout in (*layouts, *column(connection, select, hints.application))}
    alike = [
        order
        for order, records in readings.items()
        if any(isinstance(each, Claim) and _columns_and_order(each.layout or "") in used for each in records)
    ]
    return alike[0] if len(alike) == 1 and shared[alike[0]] == shared[best] else None


def _records(submission: Submission, hints: Hints) -> Iterator[Row | Claim]:
    with submission.open() as file:
        try:
            yield from readers.read(file, hints)[1]
        except Undecided:  # Its signs are open too, which makes no difference to its dates.
            yield from readers.read(file, as_written(hints))[1]


def _shared_rows(rows: list[Row], known: set[tuple[date, Decimal]]) -> int:
    """Count the sizes of amount that another file has within days. A size counts once, since a rent recurs."""
    dated = ((row.booking_date, abs(row.amount)) for row in rows if row.booking_date and row.amount)
    return len({size for day, size in dated if any((day + step, size) in known for step in _NEARBY)})


def _columns_and_order(layout: str) -> tuple[str, ...]:
    return tuple(layout.split("; ")[:2])
