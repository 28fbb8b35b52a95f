"""Turn a :61: statement line and the text that follows it into a row."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from mt940.tags import StatementGLS

from bankdedup.readers.bank_files.fields import bank_amount, bank_date, unreadable
from bankdedup.readers.references import clean_reference
from bankdedup.readers.text import clean_text
from bankdedup.records import Direction, Row

# The library's most tolerant grammar for the line: it admits references of any length. Its whole-file parser is not
# used, since that merges a line with no type code into the next one and reads 12.50 as 12.
_STATEMENT_LINE = StatementGLS().re
_DIRECTIONS: dict[str, Direction] = {"C": "credit", "RD": "credit", "D": "debit", "RC": "debit"}
_EXPECTED = re.compile(r"\A([\d ]{6,11})E(?=[CD])", re.IGNORECASE)  # EC and ED, in an interim report.
_REST_OF_AMOUNT = re.compile(r"(?:[.,']?\d|[.,]| \d{3}[ ,.])[\d.,']*")
_STRUCTURED = re.compile(r"\s*\d{3}([?>~<^])\d\d")
_SEPA_KEYWORD = re.compile(r"(EREF|KREF|MREF|CRED|DEBT|COAM|OAMT|SVWZ|ABWA|ABWE|IBAN|BIC)\+")
_PURPOSE_CODES = frozenset(map(str, (*range(20, 30), *range(60, 66))))
_FULL_LINE = 61  # Some banks count the tag towards the 65 characters of a line.
_FULL_SUBFIELD = 27


def read_entry(section: int, lines: list[str], line: int) -> tuple[Row, str | None]:
    """Return the row and, if it is a cheque, its number."""
    text, is_expected = _EXPECTED.subn(r"\1", "\n".join(each.strip() for each in lines[:2]))
    if not (match := _STATEMENT_LINE.match(text)):
        raise unreadable("the statement line (:61:)", text, line)
    if rest := _REST_OF_AMOUNT.match(text, match.end("amount")):  # Spelled with a point, or padded past 15 digits.
        amount = bank_amount(match["amount"] + rest[0], line)
        match = _STATEMENT_LINE.match(f"{text[: match.start('amount')]}0,{text[rest.end() :]}") or match
    else:
        amount = bank_amount(match["amount"], line)
    entry_day = text[6 : match.start("status")].strip()
    if not (value_date := bank_date(text[:6])) or not (booking_date := _booking_date(value_date, entry_day)):
        raise unreadable("the date", text[: match.start("status")], line)
    description = clean_text(match["extra_details"], line) or clean_reference(match["customer_reference"], line)
    row = Row(section, line, amount, booking_date, description, clean_reference(match["bank_reference"], line))
    row.direction, row.value_date = _DIRECTIONS[match["status"].upper()], value_date
    row.status = "pending" if is_expected else None
    return row, match["customer_reference"] if (match["id"] or "").upper().endswith("CHK") else None


@lru_cache(maxsize=4096)
def _booking_date(value_date: date, month_and_day: str) -> date | None:
    """The booking date has no year. It is in whichever puts it nearest to the value date."""
    if not month_and_day.strip("0"):
        return value_date
    days = filter(None, (bank_date(f"{value_date.year + shift}{month_and_day}") for shift in (0, -1, 1)))
    return min(days, key=lambda day: abs(day - value_date), default=None)


def describe(tag: str, lines: list[str]) -> str:
    """Return the words of an :86: or :NS: field: of a structured one, the other party and the purpose."""
    if tag == "NS":
        return " ".join(each[2:] if each[:2].isdigit() else each for each in lines)
    text = "".join(lines)
    if not (structured := _STRUCTURED.match(text)):
        return text if text.startswith("/") else _unwrap(lines, _FULL_LINE)  # /CODE/ fields wrap anywhere.
    subfields = [(each[:2], each[2:]) for each in text.split(structured[1])[1:]]
    party = _unwrap((value for code, value in subfields if code in ("32", "33")), _FULL_SUBFIELD)
    purpose = _unwrap((value for code, value in subfields if code in _PURPOSE_CODES), _FULL_SUBFIELD)
    keyed = _SEPA_KEYWORD.split(purpose)
    purpose = dict(zip(keyed[1::2], keyed[2::2], strict=True)).get("SVWZ", purpose)
    return f"{party} {purpose}".strip() or " ".join(value for _, value in subfields)


def _unwrap(parts: Iterable[str], full_length: int) -> str:
    """A part that reaches the margin can stop in the middle of a word. A shorter one ends with a word."""
    return "".join(part if len(part) >= full_length else part + " " for part in parts)
