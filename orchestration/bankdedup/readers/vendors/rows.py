"""What the vendors' readers share: a service may fail to read any value on the paper."""

from datetime import date
from decimal import Decimal

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.response import NO_AMOUNT, Response
from bankdedup.readers.json_document import SAVE_AGAIN, JsonDocument
from bankdedup.readers.printed.accounts import type_named
from bankdedup.readers.printed.dates import parse_date
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import checked_amount
from bankdedup.records import AccountType, Claim, Reading, Row


class Statements(Response):
    """One response's statements: a claim for each account in each period."""

    def __init__(self, document: JsonDocument) -> None:
        super().__init__(document)
        self._last_days: dict[int, date | None] = {}

    def row(self, claim: Claim, money_in: Decimal | None, day: date | None, description: str | None) -> Row | None:
        """Make a row. One with no amount is left out, and one with no date takes that of the row before it."""
        if money_in is None:
            if claim.opening_balance is None or claim.closing_balance is None:  # Otherwise they show what is missing.
                claim.fault = claim.fault or NO_AMOUNT
            return None
        if day is None:
            claim.fault = claim.fault or "a transaction has no date, and was given that of the one before it"
        day = self._last_days[claim.section] = day or self._last_days.get(claim.section) or claim.period_start
        row = Row(claim.section, 0, abs(checked_amount(money_in)), day, clean_text(description))
        row.direction = "debit" if money_in < 0 else "credit"
        return row

    def finish(self, vendor: str, *, total_rows: int | None = None) -> Reading:
        for claim in self.values():
            if claim.period_start and claim.period_end and claim.period_start > claim.period_end:
                claim.period_start, claim.period_end, claim.fault = None, None, "its period ends before it starts"
        if not self._last_days and all(claim.closing_balance is None for claim in self.values()):
            cause = f"the {vendor} response holds no statement"
            raise ReadError(cause, "Check that the document was read, and fetch the response again.")
        return self.claims(total_rows=total_rows)


def net(credit: Decimal | None, debit: Decimal | None) -> Decimal | None:
    """Return the money in of a row with two columns, in which a debit may or may not keep its printed minus."""
    if credit is None and debit is None:
        return None
    return checked_amount(credit or Decimal()) - abs(checked_amount(debit or Decimal()))


def us_day(text: str | None) -> date | None:
    day = parse_date(text or "", "mdy")
    if not day and text and text.strip():
        raise ReadError(f"{text[:12]!r} is not a date", SAVE_AGAIN)
    return day


def account_type(text: str | None) -> AccountType | None:
    return type_named(f"{text.replace('_', ' ')} account") if text else None
