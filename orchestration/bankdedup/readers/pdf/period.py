"""Find a statement's period, and give its rows their years."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice, pairwise, product
from typing import NamedTuple

from bankdedup.errors import ReadError
from bankdedup.readers.pdf.labels import token_below
from bankdedup.readers.pdf.lines import USE_OUTSIDE_READER
from bankdedup.readers.pdf.proof import Proof
from bankdedup.readers.pdf.tokens import Line
from bankdedup.readers.printed.dates import DateOrder, is_date, parse_date
from bankdedup.readers.printed.periods import UNTIL, PrintedDates, choose_order, periods_in
from bankdedup.readers.printed.words import plain
from bankdedup.records import Hints

MOST_PERIODS = 8
DAY = timedelta(days=1)
MONTH = timedelta(days=31)

_MONTH_AND_YEAR = re.compile(r"\b[^\W\d]{3,10} 20\d\d\b")
_STATEMENT_DATE = re.compile(
    r"(?:statement (?:date|ending|issued)|closing date|(?:period|statement) end(?:ing|ed| date)?|date of statement)$"
)


class Calendar(NamedTuple):
    start: date | None
    end: date | None
    days: dict[str, date]  # Each printed date of a row.

    def holds(self, day: date | None) -> bool:
        return bool(day and (self.start or day) <= day <= (self.end or day))


def read_calendar(lines: list[Line], document: list[Line], proof: Proof, hints: Hints) -> Calendar:
    """Take the first printed period that holds the rows, or else their years from the statement's other dates."""
    texts = [text for movement in proof.movements for text in movement.entry.dates]
    telling = [text for movement in proof.movements if movement.value for text in movement.entry.dates]
    others = [token.text for line in lines for token in line.tokens if token.is_date and is_date(token.text)]
    for start, end in islice(_periods(lines), MOST_PERIODS):
        with suppress(ReadError):
            dates = PrintedDates(start, end, texts)
            order = choose_order([dates], hints, others)
            if dates._replace(rows=telling).fits(order, hints, MONTH / 3 if proof.convention == 1 else MONTH):
                return Calendar(*dates.period(order, hints), dates.days(order, hints))
    dates = PrintedDates(None, None, texts)
    order = choose_order([dates], hints, others)
    issued = next(filter(None, (parse_date(text, order) for text in _statement_dates(lines, document))), None)
    near = issued or hints.period_end or _typical_day(others, lines, order)
    days = dates.days(order, hints if hints.period_start and not issued else Hints(period_end=near and near - MONTH))
    if yearless := [text for text in texts if text not in days]:
        raise ReadError(f"nothing gives the year of {yearless[0]!r}", f"Give --period-end. {USE_OUTSIDE_READER}")
    opened, closed = (parse_date((label and label.day) or "", order, near) for label in (proof.opening, proof.closing))
    if not closed and issued and days and issued - max(days.values()) < MONTH:
        closed = issued
    return _bounded(opened, closed, days)


def _bounded(start: date | None, end: date | None, days: dict[str, date]) -> Calendar:
    """Take the balances' dates for the period, where the rows bear them out."""
    if end and any(day > end for day in days.values()):
        end = None
    # An opening balance is often dated at the close of the previous statement.
    if start and start.day != 1 and start not in days.values() and not (end and (end + DAY).day == start.day):
        start += DAY
    if start and any(day < start for day in (*days.values(), end or start)):
        start = None
    return Calendar(start, end, days)


def _periods(lines: list[Line]) -> Iterator[tuple[str, str]]:
    for line, following in pairwise([*lines, *lines[-1:]]):
        wraps = UNTIL.fullmatch(line.tokens[-1].text)
        yield from periods_in(f"{line.text} {following.tokens[-1].text}" if wraps else line.text)
        # Or it has a line for each end.
        for start, (until, end) in product(line.tokens, pairwise(following.tokens)):
            if start.is_date and end.is_date and UNTIL.fullmatch(until.text) and until.left < start.left:
                yield from periods_in(f"{start.text} {until.text} {end.text}")


def _statement_dates(lines: list[Line], document: list[Line]) -> Iterator[str]:
    for line in lines:
        for index, title in enumerate(line.tokens):
            if _STATEMENT_DATE.search(plain(title.text)):
                under = [token for _, token in token_below(title, line, document)]
                yield from (token.text for token in line.tokens[index + 1 : index + 3] + under[:1] if token.is_date)


def _typical_day(others: list[str], lines: list[Line], order: DateOrder) -> date | None:
    """Return the middle one of the dates that have a year, since the small print quotes dates from other years."""
    months = (f"28 {month}" for line in lines for month in _MONTH_AND_YEAR.findall(line.text))
    days = sorted(filter(None, (parse_date(text, order) for text in others or months)))
    return days[len(days) // 2] if days else None
