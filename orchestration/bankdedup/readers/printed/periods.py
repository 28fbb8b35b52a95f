"""A statement's dates, which lean on its period: the period supplies missing years and tells days from months."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from bankdedup.errors import ReadError
from bankdedup.readers.printed.dates import ANY_LEAP_YEAR, DATE, ORDERS, DateOrder, is_date, parse_date
from bankdedup.records import Hints

Readings = dict[DateOrder, list[date]]
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FEWEST_IN_SEQUENCE = 4  # Fewer dates can fall into sequence by chance.
# January 1-31, 2026 and 1-31 January 2026.
_WITHIN_MONTH = re.compile(r"(?:([^\W\d]{3,10}) )?\b(\d\d?) ?(?:[-–—]|to) ?(\d\d?),? (?:([^\W\d]{3,10}) )?(20\d\d)")
UNTIL = re.compile(
    r"(?i)[-–—~]|(?:to|through|thru|until|bis(?: zum)?|au|al|a|até|hasta|tot(?: en met)?|t/m|till?|do|по|至|and)"
    r"(?: date)? ?:?|(?:period )?end(?: date)? ?:?"
)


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

    def days(self, order: DateOrder, hints: Hints) -> dict[str, date]:
        """Map each row's text to its date, leaving out any that is not one."""
        start, end = self._bounds(order, hints)
        start, end = start or hints.period_start, end or hints.period_end
        middle = start + (end - start) / 2 if start and end else start or end
        return {text: day for text in set(self.rows) if (day := parse_date(text, order, middle))}

    def fits(self, order: DateOrder, hints: Hints, slack: timedelta) -> bool:
        """Say whether the order puts every row in the period, give or take the slack."""
        start, end = self._bounds(order, hints)
        return all((start or day) - slack <= day <= (end or day) + slack for day in self.days(order, hints).values())

    def is_about(self, order: DateOrder, hints: Hints) -> bool:
        """Say whether the order reads the printed period as the hinted one."""
        return self._bounds(order, hints) == (hints.period_start, hints.period_end)

    def _bounds(self, order: DateOrder, hints: Hints) -> tuple[date | None, date | None]:
        end = parse_date(self.end or "", order, hints.period_end)
        # The start of "December 15 to January 14, 2026" is in the year that ends with the period.
        return parse_date(self.start or "", order, end - timedelta(days=182) if end else hints.period_start), end


def choose_order(statements: Sequence[PrintedDates], hints: Hints, others: Iterable[str] = ()) -> DateOrder:
    """Decide whether a file's dates put the day or the month first, or refuse it."""
    orders = possible_orders(statements, hints, others, order_of_currency(hints.currency))
    if len(orders) != 1:
        cause = "could put the day or the month first" if orders else "mix day-first and month-first spellings"
        raise ReadError(f"the dates {cause}", "Give --period-start and --period-end, or write dates as 2026-05-04.")
    return orders[0]


def possible_orders(
    statements: Sequence[PrintedDates], hints: Hints, others: Iterable[str] = (), custom: DateOrder | None = None
) -> tuple[DateOrder, ...]:
    """Return the orders that a file's dates allow: several if they stay ambiguous, and none if they contradict.

    Orders that read every text alike count as one. The file's other dates, its periods and the sequence of its rows
    only choose among the orders that fit every text. So does the country's custom, if it alone puts the rows in one
    month, where the other order would put them on one day of several months.
    """
    texts = dict.fromkeys(text for each in statements for text in (each.start, *each.rows, each.end) if text)
    if all(map(_ISO_DATE.fullmatch, texts)):
        return ("ymd",)
    dates = [text for text in texts if is_date(text, ANY_LEAP_YEAR)]
    readings: Readings = {}
    for order in ORDERS:
        days = [day for text in dates if (day := parse_date(text, order, ANY_LEAP_YEAR))]
        if len(days) == len(dates) and days not in readings.values():
            readings[order] = days
    if len(readings) < 2:
        return tuple(readings)

    def narrow(test: Callable[[DateOrder], object]) -> Readings:
        return {order: days for order, days in readings.items() if test(order)} or readings

    deciding = [text for text in set(others) if parse_date(text)]
    readings = narrow(lambda order: order == "ymd" or all(parse_date(text, order) for text in deciding))
    start, end = (str(day) if day else None for day in (hints.period_start, hints.period_end))
    hinted = [PrintedDates(each.start or start, each.end or end, each.rows) for each in statements]
    readings = narrow(lambda order: all(each.fits(order, hints, timedelta(days=7)) for each in hinted))
    readings = narrow(lambda order: all(each.fits(order, hints, timedelta(0)) for each in hinted))
    readings = narrow(lambda order: all(each.is_about(order, hints) for each in statements))
    readings = _without_scattered_years(readings)
    if all(re.match(r"\s*\d\d?\.|\s*\d{4}|.*[^\W\d]{3}", text) for text in dates):
        readings = narrow(lambda order: order != "mdy")  # No country writes 03.04.2026 month first.
    readings = narrow(lambda order: _is_in_sequence(readings[order]))
    spans = {order: max(days) - min(days) for order, days in readings.items()}
    is_customary = custom in spans and all(2 * spans[custom] < spans[order] for order in spans if order != custom)
    return (custom,) if custom and is_customary else tuple(readings)


def order_of_currency(code: str | None) -> DateOrder | None:
    """Return the order in which a currency's country writes dates, unless it uses both, or puts the year first."""
    if code in (None, "XXX", "CAD", "PHP", "ZAR", "KES", "SEK", "HUF", "CNY", "JPY", "KRW", "TWD", "PAB"):
        return None
    return "mdy" if code == "USD" else "dmy"


def periods_in(text: str) -> Iterator[tuple[str, str]]:
    """Yield each span of days that a text prints, as its first and last date."""
    for start, end in pairwise(found for found in DATE.finditer(text) if is_date(found[0], ANY_LEAP_YEAR)):
        if UNTIL.fullmatch(text[start.end() : end.start()].strip(" |,()[]")) and is_date(end[0]):
            yield start[0], end[0]
    if (found := _WITHIN_MONTH.search(text)) and is_date(
        f"{found[2]} {(month := f'{found[4] or found[1]} {found[5]}')}"
    ):
        yield f"{found[2]} {month}", f"{found[3]} {month}"


def _without_scattered_years(readings: Readings) -> Readings:
    """Tell 24-03-15 from 15-03-24: taking days for years scatters the rows. Year first is rare, so it loses a tie."""
    others: Readings = {order: days for order, days in readings.items() if order != "ymd"}
    if "ymd" not in readings or not others:
        return readings
    span = {order: max(days) - min(days) for order, days in readings.items()}
    if span["ymd"] >= min(span[order] for order in others):
        return others
    is_scattered = all(len({day.year for day in days}) > 3 for days in others.values())
    return {"ymd": readings["ymd"]} if is_scattered else readings


def _is_in_sequence(days: Sequence[date]) -> bool:
    steps = {later > earlier for earlier, later in pairwise(days) if later != earlier}
    return len(set(days)) >= _FEWEST_IN_SEQUENCE and len(steps) == 1
