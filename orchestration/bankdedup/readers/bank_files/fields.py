"""Dates, amounts, periods and errors that the readers of bank files have in common."""

import re
from calendar import monthrange
from collections.abc import Container
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_DECIMALS, MAX_YEAR, MIN_YEAR
from bankdedup.readers.printed.amounts import parse_amount
from bankdedup.readers.printed.dates import full_year
from bankdedup.readers.values import DOWNLOAD_AGAIN, checked_amount
from bankdedup.records import Claim, Direction

ONE_DAY = timedelta(days=1)

_DATE = re.compile(r"(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)|(\d\d)(\d\d)(\d\d)$", re.ASCII)
_PLAIN_AMOUNT = re.compile(rf"[+-]?0*(?=[.,]?\d)\d{{0,15}}(?:[.,]\d{{0,{MAX_DECIMALS}}})?", re.ASCII)
_LONG_FRACTION = re.compile(r"[+-]?\d{0,12}[.,]\d{1,25}", re.ASCII)
_LONGEST_AMOUNT = 40
# ISO 4217 currencies whose minor unit is not a hundredth.
_MINOR_UNITS = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX"), Decimal(1)),
    **dict.fromkeys(("VND", "VUV", "XAF", "XOF", "XPF"), Decimal(1)),
    **dict.fromkeys(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"), Decimal("0.001")),
}


class Balance(NamedTuple):
    amount: Decimal
    direction: Direction
    day: date | None
    code: str  # The format's own, such as OPBD or 60M.


def cut_off(missing: str, line: int) -> ReadError:
    return ReadError(f"the file is cut off before {missing}", DOWNLOAD_AGAIN, line)


def unreadable(what: str, text: str | None, line: int) -> ReadError:
    """Quote only the start of the text, which in a damaged file can run on into an account number."""
    text = (text or "").strip()
    cause = f"{what} {text[:12]!r}{'...' if text[12:] else ''} cannot be read" if text else f"{what} is missing"
    return ReadError(cause, DOWNLOAD_AGAIN, line)


@lru_cache(maxsize=4096)
def bank_date(text: str) -> date | None:
    """Read YYMMDD, YYYYMMDD or YYYY-MM-DD. Banks that count 30-day months write 30 February for the month's end."""
    if not (match := _DATE.match(text)):
        return None
    digits, *rest = filter(None, match.groups())
    year, month, day = full_year(digits), *map(int, rest)
    if not (MIN_YEAR <= year <= MAX_YEAR and 1 <= month <= 12 and 1 <= day <= 31):
        return None
    return date(year, month, min(day, monthrange(year, month)[1]))


def bank_amount(text: str | None, line: int, what: str = "the amount") -> Decimal:
    """Read an amount. These formats do not group digits, so a lone point or comma is the decimal mark."""
    text = (text or "").strip()
    if len(text) <= _LONGEST_AMOUNT and _PLAIN_AMOUNT.fullmatch(text):
        return Decimal(text.replace(",", "."))
    if _LONG_FRACTION.fullmatch(text):
        return checked_amount(Decimal(text.replace(",", ".")), line)
    printed = parse_amount(text)
    if printed is None or printed.direction:
        raise unreadable(what, text, line)
    return printed.value


def minor_unit(currency: str) -> Decimal:
    return _MINOR_UNITS.get(currency, Decimal("0.01"))


def bracket(claim: Claim, opening: Balance, closing: Balance, row_days: Container[date | None]) -> None:
    """Give a claim its two balances, and the days between them."""
    claim.opening_balance, claim.opening_direction, opened, _ = opening
    claim.closing_balance, claim.closing_direction, closed, _ = closing
    if opened and closed and opened <= closed:
        # Many banks date the opening balance at the previous statement's close, a day that this one does not cover.
        is_covered = opened == closed or opened in row_days or (opened.day == 1 and _is_month_end(closed))
        claim.period_start, claim.period_end = opened if is_covered else opened + ONE_DAY, closed


def last_covered_day(midnight: date, start: date | None, row_days: Container[date | None]) -> date:
    """A period that ends at 00:00 excludes that day, unless the bank shows that it means the whole day."""
    return midnight if midnight == start or midnight in row_days or _is_month_end(midnight) else midnight - ONE_DAY


def _is_month_end(day: date) -> bool:
    return (day + ONE_DAY).day == 1
