"""A statement's dates, which lean on its period: the period supplies missing years and tells days from months."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from bankdedup.errors import ReadError
from bankdedup.readers.printed.dates import DateOrder, parse_date, possible_orders
from bankdedup.records import Hints

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ANY_LEAP_YEAR = date(2000, 7, 1)
_parse_date = lru_cache(maxsize=4096)(parse_date)  # A portfolio's statements share a few hundred dates.


class PrintedDates(NamedTuple):
    """The dates of one statement, as printed."""

    start: str | None
    end: str | None
    rows: Sequence[str]

    def period(self, order: DateOrder, hints: Hints) -> tuple[date | None, date | None]:
        start, end = self._bounds(order, hints)
        for text, day in (self.start, start), (self.end, end):
            if text and not day:
                raise ReadError(f"the period's {text!r:.40} is not a date", "Write it as 2026-05-31.")
        if start and end and start > end:
            raise ReadError(f"the period starts on {start}, after its end on {end}", "Correct the period.")
        return start, end

    def days(self, order: DateOrder, hints: Hints) -> dict[str, date | None]:
        """Map each row's text to its date, or to None if it is not one."""
        start, end = self._bounds(order, hints)
        start, end = start or hints.period_start, end or hints.period_end
        middle = start + (end - start) / 2 if start and end else start or end
        return {text: _parse_date(text, order) or _parse_date(text, order, middle) for text in set(self.rows)}

    def fits(self, order: DateOrder, hints: Hints, slack: timedelta) -> bool:
        """Say whether the order puts every row in the period, give or take the slack."""
        start, end = self._bounds(order, hints)
        return all(
            day and (start or day) - slack <= day <= (end or day) + slack for day in self.days(order, hints).values()
        )

    def _bounds(self, order: DateOrder, hints: Hints) -> tuple[date | None, date | None]:
        end = _parse_date(self.end or "", order, hints.period_end)
        # The start of "December 15 to January 14, 2026" is in the year that ends with the period.
        return _parse_date(self.start or "", order, end - timedelta(days=182) if end else hints.period_start), end


def choose_order(statements: Sequence[PrintedDates], hints: Hints) -> DateOrder:
    """Decide whether a file's dates put the day or the month first."""
    texts = dict.fromkeys(text for each in statements for text in (each.start, *each.rows, each.end) if text)
    if all(map(_ISO_DATE.fullmatch, texts)):
        return "ymd"
    orders = possible_orders(texts, near=_ANY_LEAP_YEAR)
    for slack in timedelta(0), timedelta(days=7):
        fitting = tuple(
            order
            for order in orders
            if all(_with_hinted_period(each, hints).fits(order, hints, slack) for each in statements)
        )
        if fitting:
            orders = fitting
            break
    if len(orders) != 1:
        cause = "could put the day or the month first" if orders else "mix day-first and month-first spellings"
        raise ReadError(f"the dates {cause}", "Give --period-start and --period-end, or write dates as 2026-05-04.")
    return orders[0]


def _with_hinted_period(dates: PrintedDates, hints: Hints) -> PrintedDates:
    start, end = hints.period_start, hints.period_end
    return PrintedDates(str(start) if start else dates.start, str(end) if end else dates.end, dates.rows)
