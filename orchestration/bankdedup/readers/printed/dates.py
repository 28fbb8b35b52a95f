"""Dates as people print them. Whether 03/04/2026 is in March or April is decided per file."""

import re
import unicodedata
from datetime import date
from functools import lru_cache
from itertools import filterfalse
from typing import Literal

from bankdedup.limits import MAX_YEAR, MIN_YEAR

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
YEARS = range(MIN_YEAR, MAX_YEAR + 1)

# English, German, Dutch, Indonesian, and the Romance and Nordic languages, without accents.
_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari ianuarie",
    "february februar fevrier febrero febbraio fevereiro februari februarie",
    "march marz maerz mrz mars marzo marco maart mrt marts martie maret",
    "april avril abril aprile aprilie",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho iunie",
    "july juli juillet julio luglio julho iulie",
    "august aout agosto augustus augusti agustus",
    "september septembre septiembre settembre setembro septembrie",
    "october oktober octobre octubre ottobre outubro octombrie",
    "november novembre noviembre novembro noiembrie",
    "december dezember decembre diciembre dicembre dezembro desember decembrie",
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
ANY_LEAP_YEAR = date(2000, 7, 1)
_MONTH = rf"(?:{'|'.join(sorted({name[:3] for name in MONTHS}))}|mär|fév|aoû|déc|jän)[^\W\d]{{0,7}}\.?"
# What could be a date among other words.
DATE = re.compile(
    r"(?<!\d)(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?([-/.])\d\d?(?:\1(?:\d\d){1,2}|\.)?|\d{8}"
    r"|(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?:\d\d?(?:st|nd|rd|th|\.)?[-/ ]?(?:de )?{_MONTH}|\b{_MONTH}[-/ ]?\d\d?(?:st|nd|rd|th)?)"
    r"(?:(?:, ?|[-/ ]| de )?(?:19|20)\d\d|[-/ ']\d\d|(?<=[a-z])\d\d)?)(?!\d)",
    re.IGNORECASE,
)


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
        return _date(full_year(year), month_number, int(day))
    if near is None:
        return None
    days = filter(None, (_date(near.year + step, month_number, int(day)) for step in (0, -1, 1)))
    return min(days, key=lambda each: abs(each - near), default=None)


def _fields(text: str, order: DateOrder) -> tuple[str, str, str] | None:
    """Split a date into year (empty if it has none), month and day."""
    if len(text) > _LONGEST:
        return None
    plain = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text.lower())))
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


def full_year(digits: str) -> int:
    """Return the year, or 0 if the text is not one. Of two digits, 80 is 1980 and 79 is 2079."""
    year = int(digits) if digits.isdecimal() else -2000
    return year + (1900 if year >= 80 else 2000) if len(digits) == 2 else year


@lru_cache(maxsize=4096)
def is_date(text: str, near: date | None = None) -> bool:
    return any(parse_date(text, order, near) for order in ORDERS)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None
