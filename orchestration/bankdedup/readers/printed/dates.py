"""Dates as people print them. Whether 03/04/2026 is in March or April is decided per file."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
YEARS = range(1900, 2201)

# English, German, French, Spanish, Italian, Portuguese, Dutch and the Nordic languages, without accents.
_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt marts",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro desember",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # June or July.
}
_TIME = re.compile(
    r"(?:t|,? (?:at |- )?|, ?)\d{1,2}(?::\d\d|\.\d\d\.\d\d(?!\d)|h\d\d)[\d:.,]*(?: ?[ap]\.?m\.?)?[-+ a-z\d:/()]*$"
)
_NOISE = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:de|of)\b")
_COMPACT = re.compile(r"(\d{8})(?:t?\d{6}(?:\.\d+)?z?(?:\[.*\])?)?")
_SEPARATED = re.compile(
    r"(\d{1,4}|[a-z]{3,10})(?:[-/., 年月]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
    r"(\d{1,2}|[a-z]{3,10})(?:(?:[-/., '月]+|(?<=[a-z]))(\d{1,4}))?[.日]?"
)
_LONGEST = 60
# Fewer dates than this can fall into sequence by chance.
_FEWEST_IN_SEQUENCE = 4


@lru_cache(maxsize=4096)  # Deciding a file's layout reads the same cells many times.
def parse_date(text: str, order: DateOrder | None = None, near: date | None = None) -> date | None:
    """Return the calendar date as written, whatever time or offset follows it, or None if the text is not a date.

    The order matters only to all-digit dates that do not start with a four-digit year. With no order, one that could
    be read day first or month first is None. A date without a year needs `near`, and takes the year closest to it.
    """
    if order is None:
        readings = {parse_date(text, each, near) for each in ORDERS[:2]} - {None}
        return readings.pop() if len(readings) == 1 else None
    if not (fields := _fields(text, order)):
        return None
    year, month, day = fields
    month_number = int(month) if month.isdecimal() else MONTHS.get(month, 0)
    if not day.isdecimal() or len(day) > 2:
        return None
    if year:
        return _date(_full_year(year), month_number, int(day))
    if near is None:
        return None
    days = filter(None, (_date(near.year + step, month_number, int(day)) for step in (0, -1, 1)))
    return min(days, key=lambda each: abs(each - near), default=None)


def _fields(text: str, order: DateOrder) -> tuple[str, str, str] | None:
    """Split a date into year (empty if it has none), month and day."""
    if len(text) > _LONGEST:
        return None
    plain = "".join(char for char in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(char))
    plain = _NOISE.sub("", _TIME.sub("", " ".join(plain.split()))).strip()
    if compact := _COMPACT.fullmatch(plain):
        digits = compact[1]
        if int(digits[:4]) in YEARS and int(digits[4:6]) <= 12:
            return digits[:4], digits[4:6], digits[6:]
        first, second, third = digits[:2], digits[2:4], digits[4:]
    elif separated := _SEPARATED.fullmatch(plain):
        first, second, third = separated.groups("")
    else:
        return None
    if first.isalpha():
        return third, first, second
    if len(first) == 4:
        return first, second, third
    if second.isalpha():
        return third, second, first
    if "月" in plain and not third:
        return "", first, second
    if order == "ymd":
        return (first, second, third) if third and len(first) == 2 else None
    return (third, second, first) if order == "dmy" else (third, first, second)


def _full_year(digits: str) -> int:
    """Read a two-digit year as POSIX does: 69 is 1969, and 68 is 2068."""
    if len(digits) != 2:
        return int(digits) if digits.isdecimal() else 0
    return int(digits) + (1900 if int(digits) >= 69 else 2000) if digits.isdecimal() else 0


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def possible_orders(
    texts: Iterable[str], start: date | None = None, end: date | None = None, near: date | None = None
) -> tuple[DateOrder, ...]:
    """Return the orders that a file's dates allow, given in the file's order, ignoring texts that are not dates.

    Several orders mean that the dates stay ambiguous, and none that they contradict each other. Orders that read every
    text alike count as one. The period and the sequence of the rows only choose among orders that fit every text.
    """
    readings: dict[DateOrder, list[date]] = {order: [] for order in ORDERS}
    is_dotted = True
    for text in dict.fromkeys(texts):
        days = {order: parse_date(text, order, near) for order in ORDERS}
        if not any(days.values()):
            continue
        is_dotted &= len(set(days.values())) == 1 or bool(re.match(r"\s*\d\d?\.", text))
        readings = {order: seen for order, seen in readings.items() if days[order]}
        for order, seen in readings.items():
            seen.append(days[order] or date.min)
    distinct: dict[DateOrder, list[date]] = {}
    for order, seen in readings.items():
        if seen not in distinct.values():
            distinct[order] = seen
    if len(distinct) < 2:
        return tuple(distinct)
    orders = _without_scattered_years(_within_period(distinct, start, end))
    if is_dotted and "dmy" in orders:  # No country writes 03.04.2026 month first.
        orders.pop("mdy", None)
    return tuple(order for order, seen in orders.items() if _is_in_sequence(seen)) or tuple(orders)


def _within_period(
    readings: dict[DateOrder, list[date]], start: date | None, end: date | None
) -> dict[DateOrder, list[date]]:
    """Keep the orders that put every date in the period, or failing that within a few days of it."""
    first, last = (start or date.min).toordinal(), (end or date.max).toordinal()
    for slack_days in (0, 7):
        inside = {
            order: days
            for order, days in readings.items()
            if first - slack_days <= min(days).toordinal() and max(days).toordinal() <= last + slack_days
        }
        if inside:
            return inside
    return readings


def _without_scattered_years(readings: dict[DateOrder, list[date]]) -> dict[DateOrder, list[date]]:
    """Tell 24-03-15 from 15-03-24: taking days for years scatters the rows. Year first is rare, so it loses a tie."""
    others: dict[DateOrder, list[date]] = {order: days for order, days in readings.items() if order != "ymd"}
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
