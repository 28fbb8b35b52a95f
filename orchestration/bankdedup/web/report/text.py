"""How values are written on a page."""

import re
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache

from bankdedup.review.reasons import counted

UNKNOWN = "–"

# Six digits in a row, or nine in groups, as a card number or an IBAN is printed. A date is neither.
_NUMBER = re.compile(
    r"((?:(?:19|20)\d\d-[01]\d-[0-3]\d|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?!\d))|\d(?:[\s./-]?\d){8,}|\d{6,}"
)
_AMOUNT = re.compile(r"(\d+\.\d\d\b)")


def masked(text: object) -> str:
    """Text in which only the last four digits of any long number are left."""
    return _NUMBER.sub(_last_digits, "" if text is None else str(text))


def masked_around_amounts(text: str) -> str:
    """For the product's own sentences, in which a long number with decimals is money."""
    return "".join(part if position % 2 else masked(part) for position, part in enumerate(_AMOUNT.split(text)))


def _last_digits(number: re.Match[str]) -> str:
    return number[1] or "••••" + re.sub(r"\D", "", number[0])[-4:]


def money(amount: Decimal | int | None) -> str:
    """Two decimals, or more if the amount has them."""
    if amount is None:
        return UNKNOWN
    whole, _, decimals = f"{Decimal(amount).copy_abs():,f}".partition(".")
    return f"{'−' if amount < 0 else ''}{whole}.{decimals.rstrip('0'):0<2}"


def number(count: int | None) -> str:
    return UNKNOWN if count is None else f"{count:,}"


@lru_cache(maxsize=4096)
def day(value: str | date | None) -> str:
    if value is None:
        return UNKNOWN
    parsed = date.fromisoformat(value[:10]) if isinstance(value, str) else value
    return f"{parsed.day} {parsed:%b %Y}"


def period(first: str | date | None, last: str | date | None) -> str:
    start, end = day(first), day(last)
    return start if start == end else f"{start.removesuffix(end[-5:])} – {end}"


def month(value: str) -> str:
    return f"{date.fromisoformat(value):%b %Y}"


def moment(value: datetime) -> str:
    return f"{day(value.date())}, {value:%H:%M} UTC"


def words(code: str | None) -> str:
    return (code or "").replace("_", " ").capitalize()


FILTERS = {each.__name__: each for each in (masked, money, number, counted, day, period, month, moment, words)}
