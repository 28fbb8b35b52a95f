"""What Enable Banking and GoCardless share: both pass on European banks' rows, which name no account."""

from decimal import Decimal

from msgspec import Struct

from bankdedup.readers.feeds.response import Response
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import currency_code
from bankdedup.records import Hints, Row


class Money(Struct, gc=False):
    amount: Decimal
    currency: str | None = None


def start_row(response: Response, money: Money, balance: Money | None) -> Row:
    """Begin a row under the claim of its currency. A running balance in another currency is left out."""
    currency = currency_code(money.currency)
    claim = response[currency]
    row = Row(claim.section, 0, money.amount, None, None)
    claim.currency = row.currency = currency
    if balance and currency_code(balance.currency) in (None, currency):
        row.balance = balance.amount
    return row


def describe(row: Row, creditor: str | None, debtor: str | None, lines: list[str], *, is_debit: bool) -> None:
    """Give the row its description and, if it has no id, the content that identifies it instead."""
    text = " ".join(lines)
    counterparty = creditor if is_debit else debtor
    if counterparty and counterparty.casefold() not in text.casefold():
        text = f"{counterparty} {text}"
    row.description = clean_text(text)
    if row.external_id is None:
        # Banks send the lines of one payment in another order on the next fetch.
        sorted_lines = sorted(filter(None, map(clean_text, lines)))
        row.remittance = "\x1f".join([clean_text(creditor) or "", clean_text(debtor) or "", *sorted_lines])


def date_by_pull(row: Row, hints: Hints) -> None:
    """A row that is not booked yet may have no date, and then the day of the pull stands in."""
    if hints.as_of and not (row.booking_date or row.purchase_date or row.value_date):
        row.purchase_date = hints.as_of.date()
