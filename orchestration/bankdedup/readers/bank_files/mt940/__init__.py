"""Read SWIFT MT940 statements and MT942 interim reports. The pages of one statement are one claim."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from itertools import count
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.readers.bank_files.fields import Balance, bank_amount, bank_date, bracket, cut_off, unreadable
from bankdedup.readers.bank_files.mt940.entries import describe, read_entry
from bankdedup.readers.bank_files.mt940.fields import END, read_fields
from bankdedup.readers.references import with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import DOWNLOAD_AGAIN, check_section, currency_code, timestamp
from bankdedup.records import Claim, Direction, Hints, Reading, Row

_BALANCE = re.compile(r"([CD])(\d{6}) ?([A-Z]{3})? ?(-?[\d.,']+)", re.IGNORECASE)
_TOTAL = re.compile(r"(\d{0,9})([A-Z]{3})([\d.,]+)", re.IGNORECASE)
_BANK_PREFIX = re.compile(r"^(?:[A-Z]{6}[A-Z0-9]*/|\w+/(?=[A-Z]{2}\d\d\w{10}))")
_TOTAL_TAGS: dict[str, Direction] = {"90C": "credit", "90D": "debit"}
_CARRIED_IN, _CARRIED_ON = "60M", "62M"  # The balances at a page break.


@dataclass
class _Statement:
    """One message, or several that are pages of one statement."""

    section: int | None = None
    account: str | None = None
    currency: str | None = None
    created: datetime | None = None
    opening: Balance | None = None
    closing: Balance | None = None
    is_interim: bool = False
    is_complete: bool = False
    fault: str | None = None
    row_days: set[date | None] = field(default_factory=set)
    amounts: defaultdict[tuple[str | None, str | None], Decimal] = field(default_factory=lambda: defaultdict(Decimal))


def read(file: BinaryIO, hints: Hints) -> Reading:
    messages = _Messages()
    row: Row | None = None
    cheque_number: str | None = None
    texts: list[str] = []
    tag, line = "", 1
    lines: list[str] = []
    for tag, lines, line in read_fields(file):
        if tag in ("86", "NS"):
            if row:  # Otherwise it is about the statement.
                texts.append(describe(tag, lines))
                row.description = clean_text(" ".join(texts), line) or row.description
            continue
        if row:
            row.description = with_cheque_number(row.description, cheque_number)
            yield row
            row, texts = None, []
        if tag == "61":
            row, cheque_number = messages.read_row(lines, line)
        else:
            yield from messages.read_field(tag, lines[0].strip() if lines else "", line)
    # With nothing after it, an amount that lacks its comma has lost digits too.
    is_amount_cut = tag[:2] in ("62", "90") and not re.search("[.,]", lines[0])
    if messages.statement and (is_amount_cut or not messages.statement.is_complete):
        ending = "totals (:90D:, :90C:)" if messages.statement.is_interim else "closing balance (:62F:)"
        raise cut_off(f"the end of the {ending}", line + max(len(lines) - 1, 0))
    yield from messages.finish(line)


class _Messages:
    def __init__(self) -> None:
        self.sections = count()
        self.statement: _Statement | None = None
        self.unfinished: dict[tuple[str | None, str | None], _Statement] = {}  # Those that ended at a page break.
        self.has_statement = False

    def read_row(self, lines: list[str], line: int) -> tuple[Row, str | None]:
        statement = self.statement
        if statement is None or statement.closing:
            raise ReadError("a statement line (:61:) stands outside any statement", DOWNLOAD_AGAIN, line)
        row, cheque_number = read_entry(self._section(statement, line), lines, line)
        statement.is_complete = False  # A hyphen alone on a line of text only looked like the end.
        statement.row_days.add(row.booking_date)
        statement.amounts[row.direction, row.status] += row.amount or 0
        return row, cheque_number

    def read_field(self, tag: str, text: str, line: int) -> Iterator[Claim]:
        previous = self.statement
        if tag == END:
            if previous:
                previous.is_complete = True
            return
        # Some banks leave out the :20: between accounts, or the whole header between days.
        is_next_account = tag[:2] == "25" and previous and previous.account
        is_next_day = tag[:2] == "60" and previous and previous.opening
        if previous and (tag == "20" or is_next_account or is_next_day):
            if not (previous.is_complete or previous.is_interim or previous.section is None):
                raise ReadError("a statement stops before its closing balance (:62F:)", DOWNLOAD_AGAIN, line)
            yield from self._close(line)
        statement = self.statement or _Statement(account=previous.account if previous and is_next_day else None)
        self.statement = statement
        if tag[:2] == "25":
            statement.account = clean_text(text, line)
        elif tag[:2] == "60":
            statement.opening = _read_balance(statement, tag, text, line)
            yield from self._resume(statement, line)
        elif tag[:2] == "62":
            statement.closing = _read_balance(statement, tag, text, line)
        elif tag == "34F":
            statement.is_interim, statement.currency = True, currency_code(text[:3], line)
        elif tag[:2] == "13":
            statement.created = timestamp(f"{bank_date(text[:6])}T{text[6:]}")
        elif tag in _TOTAL_TAGS:
            _check_total(statement, tag, text, line)
        statement.is_complete |= tag[:2] in ("62", "64", "65", "90")

    def finish(self, line: int) -> Iterator[Claim]:
        yield from self._close(line)
        yield from (_claim(each, self._section(each, line)) for each in self.unfinished.values())
        if not self.has_statement:
            raise ReadError("the file holds no MT940 or MT942 statement", DOWNLOAD_AGAIN, line)

    def _resume(self, statement: _Statement, line: int) -> Iterator[Claim]:
        """Make this message the next page of its account's unfinished statement, if there is one."""
        if not (earlier := self.unfinished.pop((statement.account, statement.currency), None)):
            return
        opening, closing = statement.opening, earlier.closing
        if opening and closing and (opening.code == _CARRIED_IN or opening[:2] == closing[:2]):
            earlier.closing, earlier.is_complete = None, False
            self.statement = earlier
        else:
            yield _claim(earlier, self._section(earlier, line))

    def _close(self, line: int) -> Iterator[Claim]:
        statement, self.statement = self.statement, None
        if statement is None or (statement.account is None and statement.section is None):
            return
        self.has_statement = True
        section, key = self._section(statement, line), (statement.account, statement.currency)
        if statement.closing and statement.closing.code == _CARRIED_ON and key not in self.unfinished:
            self.unfinished[key] = statement
        else:
            yield _claim(statement, section)

    def _section(self, statement: _Statement, line: int) -> int:
        if statement.section is None:
            statement.section = check_section(next(self.sections), line)
        return statement.section


def _claim(statement: _Statement, section: int) -> Claim:
    opening, closing = statement.opening, statement.closing
    claim = Claim(section=section, currency=statement.currency, as_of=statement.created, fault=statement.fault)
    claim.account_number = _account_number(statement.account, statement.currency)
    if not (opening and closing):
        claim.kind, claim.is_interim = "notice", not (opening or closing)
        claim.fault = claim.fault or ("the statement has no closing balance (:62F:)" if opening else None)
        return claim
    bracket(claim, opening, closing, statement.row_days)
    if opening.code == _CARRIED_IN or closing.code == _CARRIED_ON:  # Its other pages are not in this file.
        claim.kind = "notice"
    return claim


def _account_number(text: str | None, currency: str | None) -> str | None:
    """Leave off a BIC before the number and a currency after it, which other sources do not write."""
    return _BANK_PREFIX.sub("", text or "").removesuffix(currency or "").strip(" /") or None


def _read_balance(statement: _Statement, tag: str, text: str, line: int) -> Balance:
    if not (match := _BALANCE.fullmatch(text.strip("\x03-} "))):
        raise unreadable(f"the balance (:{tag}:)", text, line)
    mark, day, currency, figure = match.groups()
    statement.currency = statement.currency or currency_code(currency, line)
    direction: Direction = "debit" if mark in "Dd" or figure[0] == "-" else "credit"
    return Balance(abs(bank_amount(figure, line, "the balance")), direction, bank_date(day), tag)


def _check_total(statement: _Statement, tag: str, text: str, line: int) -> None:
    if not (match := _TOTAL.match(text)):
        raise unreadable(f"the total (:{tag}:)", text, line)
    statement.currency = statement.currency or currency_code(match[2], line)
    booked, expected = (statement.amounts[_TOTAL_TAGS[tag], status] for status in (None, "pending"))
    if bank_amount(match[3], line, "the total") not in (booked, booked + expected):
        statement.fault = statement.fault or f"the total (:{tag}:) on line {line} does not match the statement lines"
