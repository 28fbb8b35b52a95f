"""What the readers of providers' JSON share: checked values, and the numbering of a response's rows and claims."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_AMOUNT, MAX_CLAIMS, MAX_DECIMALS, MAX_YEAR, MIN_YEAR
from bankdedup.readers.json_document import SAVE_AGAIN, JsonNode, Shape
from bankdedup.readers.references import clean_reference
from bankdedup.records import Claim, Row

Key = TypeVar("Key")
Meaning = TypeVar("Meaning")

SECONDS_PER_DAY = 86_400
_SMALLEST = Decimal(10) ** -MAX_DECIMALS
_DOUBLE_NOISE = Decimal("1e-15")


class Sections(dict[Key, int]):
    """Numbers a response's accounts from 0, each when it is first asked for."""

    def __missing__(self, key: Key) -> int:
        if len(self) == MAX_CLAIMS:
            raise ReadError(f"the response lists more than {MAX_CLAIMS:,} accounts", "Split it by account.")
        self[key] = len(self)
        return self[key]


class Page:
    """Numbers a response's rows from 1 over all its lists, and then tells each claim how much of its pull this is."""

    def __init__(self) -> None:
        self.row_count = 0
        self._first_id: str | None = None
        self._last_id: str | None = None

    def rows(self, transactions: JsonNode, shape: type[Shape], to_row: Callable[[Shape], Row]) -> Iterator[Row]:
        for row in transactions.read_each(shape, to_row):
            row.line = self.row_count = self.row_count + 1
            self._last_id = row.external_id
            self._first_id = self._first_id or row.external_id
            yield row

    def claims(
        self, claims: list[Claim], *, total_rows: int | None = None, has_more: bool = False, cursor: str | None = None
    ) -> Iterator[Claim]:
        """Yield the claims with their paging. A response that names no account makes one claim that names none."""
        if total_rows is not None and not 0 <= total_rows < 2**31:
            raise ReadError("the response's count of transactions is impossible", SAVE_AGAIN)
        is_whole = not has_more and not cursor and (total_rows or 0) <= self.row_count
        # Pages by offset carry no number, so they are told apart by their rows. A page fetched twice gets one key.
        name = cursor or f"{self._first_id} {self._last_id} {self.row_count}"
        page_key = None if is_whole else hashlib.md5(name.encode(), usedforsecurity=False).hexdigest()
        for claim in claims or [Claim(section=0)]:
            claim.has_more = has_more
            claim.page_key = page_key
            claim.page_rows = self.row_count
            claim.total_rows = total_rows
            yield claim


def required_list(document: JsonNode, key: str) -> JsonNode:
    """Return a list of rows. Were a missing list read as an empty one, it would claim a quiet period."""
    if not document[key].is_list:
        raise document.refusal(f"the response has no list named {key}", SAVE_AGAIN)
    return document[key]


def checked_amount(amount: Decimal) -> Decimal:
    text = str(amount)
    if len(text) <= MAX_DECIMALS + 2 and "E" not in text and "N" not in text and "I" not in text:
        return amount  # Too short to break a limit, and no exponent, NaN or Infinity.
    if amount.is_finite() and amount.copy_abs() < MAX_AMOUNT:
        rounded = amount.quantize(_SMALLEST)
        # A client that held the amount as a double writes 0.3 as 0.30000000000000004.
        if abs(amount - rounded) <= abs(rounded) * _DOUBLE_NOISE and (rounded or not amount):
            return rounded.quantize(Decimal("0.01")) if rounded == round(rounded, 2) else rounded
    raise ReadError(f"an amount is not a number below 10^15 with at most {MAX_DECIMALS} decimals", SAVE_AGAIN)


def optional_amount(amount: Decimal | None) -> Decimal | None:
    return None if amount is None else checked_amount(amount)


def known_code(code: str, meanings: Mapping[str, Meaning], field: str) -> Meaning:
    """Look up a provider's code in any letter case. An unknown one could hide a row or turn its sign."""
    if code in meanings:
        return meanings[code]
    for known, meaning in meanings.items():
        if known.lower() == code.strip().lower():
            return meaning
    raise ReadError(f"{field} is not one of {', '.join(meanings)}", SAVE_AGAIN)


def required_id(value: str | int, field: str) -> str:
    if reference := clean_reference(str(value)):
        return reference
    raise ReadError(f"{field} is blank", SAVE_AGAIN)


def dated(row: Row, pending_since: date | None = None) -> Row:
    """Refuse a row with no date, unless it is still pending and the day of the pull can stand in."""
    if not (row.booking_date or row.purchase_date or row.value_date):
        if not pending_since:
            raise ReadError("a transaction has no date", "Fetch it again, or pass --as-of if it is still pending.")
        row.purchase_date = pending_since
    return row


@lru_cache(maxsize=256)
def currency_code(text: str | None) -> str | None:
    """Return an ISO code, or an unofficial one such as USDT, in capitals. A placeholder names no currency."""
    code = (clean_reference(text) or "XXX").upper()
    if not re.fullmatch("[A-Z]{3,5}", code):
        raise ReadError("a currency is not a code such as USD", SAVE_AGAIN)
    return None if code == "XXX" else code


@lru_cache(maxsize=8192)
def iso_day(text: str | None) -> date | None:
    """Return the day of an ISO date or timestamp, in the timestamp's own offset."""
    moment = iso_moment(text)
    return moment.date() if moment else None


def iso_moment(text: str | None) -> datetime | None:
    if not text or not text.strip():
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise ReadError(f"{text[:12]!r} is not a real date written as YYYY-MM-DD", SAVE_AGAIN) from None
    if not MIN_YEAR <= moment.year <= MAX_YEAR:
        raise ReadError(f"{text[:10]!r} is not between {MIN_YEAR} and {MAX_YEAR}", SAVE_AGAIN)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def epoch_day(seconds: int | None) -> date | None:
    """Return the UTC day of a Unix time. Providers write 0 for none."""
    return _day_from_epoch(seconds // SECONDS_PER_DAY) if seconds else None


def epoch_moment(seconds: int | None) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds and epoch_day(seconds) else None


@lru_cache(maxsize=8192)
def _day_from_epoch(days: int) -> date:
    epoch = date(1970, 1, 1)
    if not (date(MIN_YEAR, 1, 1) - epoch).days <= days <= (date(MAX_YEAR, 12, 31) - epoch).days:
        raise ReadError(f"a date is not in Unix seconds between {MIN_YEAR} and {MAX_YEAR}", SAVE_AGAIN)
    return epoch + timedelta(days)
