"""What Enable Banking and GoCardless share: both pass on European banks' rows, which name no account."""

from decimal import Decimal

from msgspec import Struct

from bankdedup.readers.feeds.values import Sections, checked_amount, currency_code
from bankdedup.readers.text import clean_text
from bankdedup.records import Claim, Row


class Money(Struct, gc=False):
    amount: Decimal
    currency: str | None = None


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


def balance_in(currency: str | None, balance: Money | None) -> Decimal | None:
    """Return a running balance, unless it is in another currency than its row."""
    if balance is None or currency_code(balance.currency) not in (None, currency):
        return None
    return checked_amount(balance.amount)


def claims_by_currency(sections: Sections[str | None]) -> list[Claim]:
    return [Claim(section=section, currency=currency) for currency, section in sections.items()]
