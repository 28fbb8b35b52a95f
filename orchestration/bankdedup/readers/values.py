"""The checks on amounts, signs, currencies, times and counts that feeds and bank files share."""

import re
from datetime import UTC, datetime
from decimal import Decimal

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_AMOUNT, MAX_CLAIMS, MAX_DECIMALS, MAX_YEAR, MIN_YEAR
from bankdedup.readers.printed.amounts import CURRENCIES
from bankdedup.readers.references import clean_reference
from bankdedup.records import Claim, Row

DOWNLOAD_AGAIN = "Download the file again."
_SMALLEST = Decimal(10) ** -MAX_DECIMALS


def checked_amount(amount: Decimal, line: int | None = None) -> Decimal:
    """Refuse an amount past the limits. A program that counts in floating point writes 0.3 as 0.30000000000000004."""
    text = str(amount)
    if len(text) <= MAX_DECIMALS + 2 and "E" not in text and "N" not in text and "I" not in text:
        return amount  # Too short to break a limit, and no exponent, NaN or Infinity.
    if amount.is_finite() and amount.copy_abs() < MAX_AMOUNT:
        rounded, cents = amount.quantize(_SMALLEST), round(amount, 2)
        if rounded == cents and (cents or not amount):
            return cents
        if rounded and abs(amount - rounded) <= abs(rounded).scaleb(-15):
            return rounded
    raise ReadError(f"an amount is not a number below 10^15 with at most {MAX_DECIMALS} decimals", DOWNLOAD_AGAIN, line)


def currency_code(text: str | None, line: int | None = None) -> str | None:
    """Return an ISO code, or an unofficial one such as USDT, in capitals. XXX or a placeholder names no currency."""
    if text in CURRENCIES:
        return text
    code = (clean_reference(text, line) or "XXX").upper()
    if not re.fullmatch("[A-Z]{3,5}", code):
        raise ReadError("a currency is not a code such as USD", DOWNLOAD_AGAIN, line)
    return None if code == "XXX" else code


def timestamp(text: str) -> datetime | None:
    """Read an ISO date or time, which is in UTC unless it has an offset. Return None if it is not one."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) if MIN_YEAR <= moment.year <= MAX_YEAR else None


def check_section(section: int, line: int | None = None) -> int:
    if section >= MAX_CLAIMS:
        raise ReadError(f"the file holds more than {MAX_CLAIMS:,} accounts or statements", "Split it.", line)
    return section


def mend_card_signs(claim: Claim, rows: list[Row], purchase_sign: int) -> None:
    """Most of a card's rows are purchases, so many more of the other sign show that the signs are reversed."""
    contrary = sum((row.amount or 0) * purchase_sign < 0 for row in rows)
    if claim.account_type == "credit_card" and contrary >= 3 and contrary > 2 * (len(rows) - contrary):
        claim.fault = "its signs were reversed, since otherwise most of the card's rows would be money in"
        for row in rows:
            row.amount = row.amount and -row.amount
