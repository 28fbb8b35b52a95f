"""How values are written on a page."""

import re
from collections.abc import Collection
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache

from bankdedup.review.reasons import CATEGORY_NAMES, ITEM_TITLES, counted

UNKNOWN = "–"

# Six digits in a row, or nine in groups, as a card number or an IBAN is printed. A date is neither.
_NUMBER = re.compile(
    r"((?:(?:19|20)\d\d-[01]\d-[0-3]\d|\d\d?[./]\d\d?[./](?:19|20)\d\d)(?!\d))|\d(?:[\s./-]?\d){8,}|\d{6,}"
)
_AMOUNT = r"\d+\.\d\d\b"
_YEAR, _MONTH, _DAY = r"(?:19|20)\d\d", "(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
# In a file's name or a note, a run of digits is more often a date, a time or a sum of money than an account's number.
_NO_ACCOUNT = re.compile(
    rf"((?<!\d)(?:(?:{_YEAR}{_MONTH}{_DAY}|(?:{_MONTH}{_DAY}|{_DAY}{_MONTH}){_YEAR})(?:-?[0-2]\d(?:[0-5]\d){{1,2}})?"
    rf"|{_YEAR}[-.]{_MONTH}(?:[-.]{_DAY})?|\d\d?[-./]\d\d?[-./]{_YEAR}"
    r"|\d+\.\d\d|(?<!\d[\s./-])(?:\d{6,7}|\d{5,6}000)(?![\s./-]\d))(?!\d))"
)
_COMMAND = r"(?:`|(?<!\w)--\w|\bprofile|\bbankdedup [a-z]|pip install|docs/)"


def masked(text: object) -> str:
    """Text in which only the last four digits of any long number are left."""
    return _NUMBER.sub(_last_digits, "" if text is None else str(text))


def masked_around_amounts(text: str, keeping: Collection[str] = ()) -> str:
    """For the product's own sentences, in which a long number with decimals is money. The words `keeping` are ids."""
    ids = "".join(f"{re.escape(word)}|" for word in text.split() if word in keeping)
    return _masked_around(re.compile(f"({ids}{_AMOUNT})"), text)


def written(text: str | None) -> str:
    """A file's name or a person's note. Only what could be an account's number is masked."""
    return _masked_around(_NO_ACCOUNT, text or "")


def _masked_around(kept: re.Pattern[str], text: str) -> str:
    return "".join(part if position % 2 else masked(part) for position, part in enumerate(kept.split(text)))


def account(label: str) -> str:
    return masked(label).replace("****", "••••")


def for_browser(message: str) -> str:
    """A message without its advice on commands, flags and profiles, which a browser does not have."""
    message = re.sub(rf"(?:,? or |, and )[^.,]*{_COMMAND}[^.]*", "", message.partition("\n")[0])
    return " ".join(each for each in re.split(r"(?<=[.?]) (?=[A-Z`])", message) if not re.search(_COMMAND, each))


def _last_digits(number: re.Match[str]) -> str:
    return number[1] or "••••" + re.sub(r"\D", "", number[0])[-4:]


def money(amount: Decimal | int | None) -> str:
    """Two decimals, or more if the amount has them."""
    if amount is None:
        return UNKNOWN
    whole, _, decimals = f"{Decimal(amount).copy_abs():,f}".partition(".")
    return f"{'−' if amount < 0 else ''}{whole}.{decimals.rstrip('0'):0<2}"


def amount(value: Decimal | int | None, currency: str | None) -> str:
    return money(value) if currency in (None, "XXX") else f"{money(value)} {currency}"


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


def sentence(cause: str) -> str:
    """A refusal's cause, without its aside about a flag."""
    cause = re.sub(rf" \([^()]*{_COMMAND}[^()]*\)|, nor in a profile.*", "", cause)
    return f"{cause[:1].upper()}{cause[1:]}."


def item_title(kind: str) -> str:
    return ITEM_TITLES.get(kind) or words(kind)


def category(name: str | None) -> str:
    return CATEGORY_NAMES.get(name or "") or words(name)


FILTERS = {
    each.__name__: each
    for each in (
        *(masked, masked_around_amounts, written, account, for_browser, sentence, words, item_title, category),
        *(money, amount, number, counted, day, period, month, moment),
    )
}
