"""Read ISO 20022 camt.052, camt.053 and camt.054, of any version. One statement in one currency is one claim."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import count
from typing import BinaryIO
from xml.etree.ElementTree import Element

from bankdedup.errors import ReadError
from bankdedup.readers.bank_files import fields
from bankdedup.readers.bank_files.camt.elements import STATEMENTS, local_name, read_parts
from bankdedup.readers.bank_files.camt.entries import first_text, read_date, read_entry, read_money
from bankdedup.readers.bank_files.fields import Balance, bank_amount, bank_date, unreadable
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import check_section, currency_code, timestamp
from bankdedup.records import AccountType, Claim, Direction, Hints, Reading, Row

_ACCOUNT_TYPES: dict[str, AccountType] = {
    "CACC": "checking",
    "SVGS": "savings",
    "CARD": "credit_card",
    "LOAN": "loan",
}
_BIC = re.compile(r"[A-Z]{6}[A-Z0-9]{2}(?:[A-Z0-9]{3})?")
_OPENING_CODES = ("OPBD", "PRCD")
_BOOKED_CODES = (*_OPENING_CODES, "CLBD", "ITBD")
_TOTALS: dict[Direction, str] = {"credit": "TtlCdtNtries", "debit": "TtlDbtNtries"}
_PAGINATIONS = ("StmtPgntn", "RptPgntn", "NtfctnPgntn", "MsgPgntn")
_HEADERS = frozenset({"CreDtTm", "FrToDt", "Acct", "TxsSummry", *_PAGINATIONS})


@dataclass
class _Ledger:
    """What a statement holds in one currency."""

    section: int
    balances: list[Balance] = field(default_factory=list)
    row_days: set[date] = field(default_factory=set)
    sums: defaultdict[tuple[str | None, str | None], Decimal] = field(default_factory=lambda: defaultdict(Decimal))


def read(file: BinaryIO, hints: Hints) -> Reading:
    sections = count()
    message: dict[str, Element] = {}
    headers: dict[str, Element] = {}
    statement: _Statement | None = None
    unfinished: dict[str | None, _Statement] = {}  # By account: statements that a later page may continue.
    has_statement = False
    for name, element, line in read_parts(file):
        if name == "GrpHdr":
            message = {local_name(child): child for child in element}
        elif name in _HEADERS:
            headers[name] = element
        elif name in ("Ntry", "Bal") or name in STATEMENTS:
            if statement is None:
                statement = _Statement(message | headers, element.tag.removesuffix(name), sections, line)
                if earlier := unfinished.pop(statement.account_number, None):
                    if statement.page == earlier.page + 1:
                        statement.ledgers, statement.first_page = earlier.ledgers, earlier.first_page
                    else:
                        yield from earlier.claims()
            if name == "Ntry":
                yield statement.add_entry(element, line)
            elif name == "Bal":
                statement.add_balance(element)
            else:
                statement.name, statement.headers = name, message | headers
                if statement.is_last_page:
                    yield from statement.claims()
                else:
                    unfinished[statement.account_number] = statement
                statement, headers, has_statement = None, {}, True
    if not has_statement or statement:
        raise ReadError("the XML holds no camt statement, report or notification", "Export camt.052, 053 or 054.")
    for each in unfinished.values():
        yield from each.claims()


class _Statement:
    def __init__(self, headers: dict[str, Element], ns: str, sections: Iterator[int], line: int) -> None:
        self.headers, self.ns, self.sections, self.line = headers, ns, sections, line
        self.name = "Stmt"
        self.currency = currency_code(self._text("Acct", "Ccy"), line)  # XXX means several.
        self.ledgers: dict[str | None, _Ledger] = {}
        pagination = next((name for name in _PAGINATIONS if name in headers), "")
        page = self._text(pagination, "PgNb")
        self.first_page = self.page = int(page) if page.isdecimal() and len(page) < 9 else 1
        self.is_last_page = self._text(pagination, "LastPgInd").lower() not in ("false", "0", "no")
        self.created = timestamp(self._text("CreDtTm"))

    @property
    def account_number(self) -> str | None:
        return clean_text(self._text("Acct", "Id"), self.line)

    def add_balance(self, element: Element) -> None:
        code = first_text(element.find(self.ns + "Tp")).upper()
        if code in _BOOKED_CODES:
            amount, direction, currency = read_money(element, self.ns, self.line)
            day = bank_date(first_text(element.find(self.ns + "Dt"))[:10])
            self._ledger(currency or self.currency).balances.append(Balance(amount, direction, day, code))

    def add_entry(self, element: Element, line: int) -> Row:
        row = read_entry(element, self.ns, line)
        # An account with no currency of its own holds several. Otherwise a foreign entry belongs to the account.
        ledger = self.ledgers.get(row.currency) or self._ledger(
            self.currency or row.currency or next(iter(self.ledgers), None)
        )
        row.section = ledger.section
        if not (row.booking_date or row.value_date):
            row.value_date = self._report_day(ledger, line)
        if row.booking_date:
            ledger.row_days.add(row.booking_date)
        ledger.sums[row.direction, row.status] += abs(row.amount or Decimal())
        return row

    def claims(self) -> Iterator[Claim]:
        if not self.ledgers:
            self._ledger(self.currency)
        is_whole = self.first_page <= 1 and self.is_last_page
        for currency, ledger in self.ledgers.items():
            claim = Claim(
                section=ledger.section,
                account_number=self.account_number,
                account_name=clean_text(self._text("Acct", "Nm"), self.line),
                account_type=_ACCOUNT_TYPES.get(self._text("Acct", "Tp")),
                institution=clean_text(self._bank_name(), self.line),
                currency=currency,
                as_of=self.created,
                is_interim=self.name != "Stmt",
                fault=self._check_totals(),
            )
            opening, closing = _ends(ledger.balances)
            if opening and closing:
                fields.bracket(claim, opening, closing, ledger.row_days)
            elif closing:
                claim.current_balance = -abs(closing.amount) if closing.direction == "debit" else closing.amount
                claim.current_balance_date = closing.day
            if stated := self._stated_period(closing and closing.day, ledger.row_days):
                claim.period_start, claim.period_end = stated
            if not is_whole or self.name == "Ntfctn" or (self.name == "Rpt" and not opening):
                claim.kind = "notice"
            yield claim

    def _ledger(self, currency: str | None) -> _Ledger:
        if currency not in self.ledgers:
            self.ledgers[currency] = _Ledger(check_section(next(self.sections), self.line))
        return self.ledgers[currency]

    def _text(self, header: str, *path: str) -> str:
        element = self.headers.get(header)
        for name in path:
            element = None if element is None else element.find(self.ns + name)
        return first_text(element)

    def _bank_name(self) -> str:
        bank = ("Acct", "Svcr", "FinInstnId")
        name = self._text(*bank, "Nm") or self._text(*bank, "NmAndAdr", "Nm")
        return "" if _BIC.fullmatch(name) else name

    def _report_day(self, ledger: _Ledger, line: int) -> date:
        """Both of an entry's dates are optional. Without them, it is known only to be on the books by this day."""
        closing = _ends(ledger.balances)[1]
        day = (closing and closing.day) or bank_date(self._text("FrToDt", "ToDtTm")[:10])
        if day := day or read_date(self.headers.get("CreDtTm"), line):
            return day
        raise unreadable("the entry's date (BookgDt)", None, line)

    def _stated_period(self, closed: date | None, row_days: set[date]) -> tuple[date, date] | None:
        since, until = self._text("FrToDt", "FrDtTm"), self._text("FrToDt", "ToDtTm")
        start, end = bank_date(since[:10]), bank_date(until[:10])
        if not (start and end and start <= end):
            return None
        if until[11:16] == "00:00" and end != closed:
            end = fields.last_covered_day(end, start, row_days)
        # A period that starts in the evening, at the cut-off or at local midnight in UTC, is about the next day.
        is_eve = since[11:13] >= "12" and start < end and start not in row_days
        return start + fields.ONE_DAY if is_eve else start, end

    def _check_totals(self) -> str | None:
        """Banks differ on whether totals include pending entries, and on whether a page's totals are the page's."""
        if self.page > 1 or not self.is_last_page or len(self.ledgers) > 1:
            return None
        (ledger,) = self.ledgers.values()
        for direction, name in _TOTALS.items():
            if stated := self._text("TxsSummry", name, "Sum"):
                listed = sum(amount for (way, _), amount in ledger.sums.items() if way == direction)
                if abs(bank_amount(stated, self.line, "the total")) not in (listed, ledger.sums[direction, "BOOK"]):
                    return f"the total of {direction} entries ({name}) does not match the entries"
        return None


def _ends(balances: list[Balance]) -> tuple[Balance | None, Balance | None]:
    """Find the first opening and the last closing balance. Pages can carry theirs over as interim ones."""
    opening = next((each for each in balances if each.code in _OPENING_CODES), None)
    closings = [each for each in balances if each.code == "CLBD"] or [each for each in balances if each.code == "ITBD"]
    return opening, closings[-1] if closings else None
