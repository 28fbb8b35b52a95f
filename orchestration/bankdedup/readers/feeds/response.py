"""What the readers of providers' JSON share, so that a provider's own module only maps its fields."""

import hashlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Raw, structs

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_YEAR, MIN_YEAR
from bankdedup.readers.json_document import SAVE_AGAIN, JsonDocument, Shape
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import check_section, checked_amount, currency_code, timestamp
from bankdedup.records import Claim, Row

Meaning = TypeVar("Meaning")

NO_AMOUNT = "a transaction has no amount, and was left out"
_UNIX_SECONDS = range(*(int(datetime(year, 1, 1, tzinfo=UTC).timestamp()) for year in (MIN_YEAR, MAX_YEAR + 1)))


class Response(dict[Hashable, Claim]):
    """One response's claims, each made when it is first asked for. It numbers and checks them, and their rows."""

    def __init__(self, document: JsonDocument) -> None:
        self.document = document
        self.row_count = 0
        self._first_id: str | None = None
        self._last_id: str | None = None

    def __missing__(self, key: Hashable) -> Claim:
        return self.setdefault(key, Claim(section=check_section(len(self))))

    def describe(self, key: Hashable, **stated: Any) -> Claim:
        claim = self[key] = structs.replace(self[key], **stated)
        return claim

    def rows(self, transactions: Raw, shape: type[Shape], to_row: Callable[[Shape], Row | None]) -> Iterator[Row]:
        """Yield a list's rows, numbered from 1 over all the response's lists."""
        return filter(None, self.document.each(transactions, shape, lambda sent: self.checked(to_row(sent))))

    def claims(
        self, *, total_rows: int | None = None, has_more: bool = False, cursor: str | None = None, **stated: Any
    ) -> Iterator[Claim]:
        """Yield the claims with their paging. A response that names no account makes one claim that names none."""
        if total_rows is not None and not 0 <= total_rows < 2**31:
            raise ReadError("the response's count of transactions is impossible", SAVE_AGAIN)
        # Pages by offset carry no number, so they are told apart by their rows. A page fetched twice gets one key.
        if has_more or cursor or (total_rows or 0) > self.row_count:
            name = cursor or f"{self._first_id} {self._last_id} {self.row_count}"
            stated["page_key"] = hashlib.md5(name.encode(), usedforsecurity=False).hexdigest()
        for claim in self.values() or [Claim(section=0)]:
            claim.connection, claim.account_key = map(clean_reference, (claim.connection, claim.account_key))
            claim.account_number, claim.account_name = map(clean_text, (claim.account_number, claim.account_name))
            claim.institution, claim.currency = clean_text(claim.institution), currency_code(claim.currency)
            for name in ("opening_balance", "closing_balance", "current_balance"):
                if (balance := getattr(claim, name)) is not None:
                    setattr(claim, name, checked_amount(balance))
            yield structs.replace(claim, has_more=has_more, page_rows=self.row_count, total_rows=total_rows, **stated)

    def checked(self, row: Row | None) -> Row | None:
        """Number and check a row. None is one that was left out, which still counts towards its page."""
        self.row_count += 1
        if row is None:
            return None
        if row.amount is not None:
            row.amount = checked_amount(row.amount)
            if not (row.booking_date or row.purchase_date or row.value_date):
                raise ReadError("a transaction has no date", "Fetch it again, or pass --as-of if it is still pending.")
        if row.balance is not None:
            row.balance = checked_amount(row.balance)
        row.line = self.row_count
        self._first_id, self._last_id = self._first_id or row.external_id, row.external_id
        return row


def known_code(code: str, meanings: Mapping[str, Meaning], field: str) -> Meaning:
    """Look up a provider's code in any letter case. An unknown one could hide a row or turn its sign."""
    if meaning := meanings.get(code) or meanings.get(code.strip().upper()) or meanings.get(code.strip().lower()):
        return meaning
    raise ReadError(f"{field} is not one of {', '.join(meanings)}", SAVE_AGAIN)


def required_id(value: str | int, field: str) -> str:
    if reference := clean_reference(str(value)):
        return reference
    raise ReadError(f"{field} is blank", SAVE_AGAIN)


def iso_moment(text: str | None) -> datetime | None:
    moment = timestamp(text or "")
    if not moment and text and text.strip():
        raise ReadError(f"{text[:12]!r} is not a date from {MIN_YEAR} to {MAX_YEAR}, as YYYY-MM-DD", SAVE_AGAIN)
    return moment


@lru_cache(maxsize=8192)
def iso_day(text: str | None) -> date | None:
    """Return the day of an ISO date or timestamp, in the timestamp's own offset."""
    return moment.date() if (moment := iso_moment(text)) else None


def epoch_moment(seconds: int | None) -> datetime | None:
    """Providers write 0 for none."""
    if seconds and seconds not in _UNIX_SECONDS:
        raise ReadError(f"a date is not in Unix seconds between {MIN_YEAR} and {MAX_YEAR}", SAVE_AGAIN)
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


@lru_cache(maxsize=8192)
def epoch_day(seconds: int | None) -> date | None:
    return moment.date() if (moment := epoch_moment(seconds)) else None
