"""Read OFX and QFX, in SGML or XML. One bank, card, loan or investment statement is one claim."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, timezone
from decimal import ROUND_HALF_UP, Decimal
from html import unescape
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.readers.bank_files.fields import (
    bank_amount,
    bank_date,
    cut_off,
    last_covered_day,
    minor_unit,
    unreadable,
)
from bankdedup.readers.bank_files.markup import markup_pieces
from bankdedup.readers.bank_files.ofx import signs
from bankdedup.readers.printed.accounts import OWED
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import DOWNLOAD_AGAIN, check_section, checked_amount, currency_code
from bankdedup.records import AccountType, Claim, Hints, Reading, Row

# A tag and the text after it. SGML leaves values unclosed, so closing tags matter only for aggregates.
_TAG = re.compile(r"<(/?[\w.:]++)[^<>]*+>([^<]*+(?:<(?!/?[\w.:]++[^<>]*+>)[^<]*+)*+)")
_CDATA_OR_COMMENT = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[\da-f]{1,6});", re.IGNORECASE)
_TIME = re.compile(r"\d{8}(?:([01]\d|2[0-3])([0-5]\d)([0-5]\d)?)?[^[]*(?:\[([+-]?(?:1[0-4]|0?\d)(?:\.\d\d?)?)[]:])?")
_RATE = re.compile(r"[0-9]{1,7}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20}")
_BANK_NAME = re.compile(r"[^\d.]*(?:[a-z]| )[^\d.]*")  # ORG is as often a code or a domain.
# Brazilian banks list the day's balance as if it were a transaction.
_BALANCE_LINE = re.compile(r"saldo (?:anterior|do dia|final|total dispon.vel dia)[\d /]*|s a l d o", re.IGNORECASE)

_STATEMENTS: dict[str, AccountType | None] = {
    "STMTRS": None,
    "CCSTMTRS": "credit_card",
    "LOANSTMTRS": "loan",
    "INVSTMTRS": None,
}
_ACCOUNT_TYPES: dict[str, AccountType] = {
    "CHECKING": "checking",
    "SAVINGS": "savings",
    "MONEYMRKT": "savings",
    "CD": "savings",
    "CREDITLINE": "loan",
}
_ROWS = frozenset({"STMTTRN", "STMTTRNP", "LOANSTMTTRN"})
_ROW_ENDS = frozenset(f"/{name}" for name in (*_ROWS, "BANKTRANLIST", "BANKTRANLISTP", "INVBANKTRAN", "LOANTRANLIST"))
_STATEMENT_ENDS = frozenset(f"/{name}" for name in _STATEMENTS)
_STRUCTURE = frozenset({*_ROWS, *_ROW_ENDS, *_STATEMENTS, *_STATEMENT_ENDS, "OFX", "/OFX"})
_VALUES = frozenset(
    {"TRNTYPE", "DTPOSTED", "DTUSER", "DTTRAN", "DTAVAIL", "TRNAMT", "FITID", "CORRECTFITID", "CORRECTACTION", "NAME"}
    | {"EXTDNAME", "MEMO", "CHECKNUM", "CURRENCY", "CURSYM", "CURDEF", "ACCTID", "ACCTTYPE", "DTSTART", "DTEND"}
    | {"CURRATE", "INVTRAN", "DTSERVER", "ORG"}
)


@dataclass
class _Statement:
    section: int
    name: str
    values: dict[str, str] = field(default_factory=dict)
    row_days: set[date | None] = field(default_factory=set)
    held: list[tuple[str, Row]] = field(default_factory=list)  # With their types, until their signs are known.
    convention: signs.Convention | None = None

    @property
    def account_type(self) -> AccountType | None:
        return _STATEMENTS[self.name] or _ACCOUNT_TYPES.get(self.values.get("ACCTTYPE", "").upper())

    def release(self) -> list[Row]:
        """Return the held rows, with money in positive. The first ones to be released decide how."""
        held, self.held, is_owed = self.held, [], self.account_type in OWED
        if self.convention is None:
            amounts = [(kind, row.amount) for kind, row in held if row.amount]
            self.convention = signs.find_convention(amounts, is_owed=is_owed)
        return [signs.apply(self.convention, kind, row, is_owed=is_owed) for kind, row in held]


def read(file: BinaryIO, hints: Hints) -> Reading:
    document = _Document()
    line, piece = 1, ""
    for line, piece in markup_pieces(file):
        yield from document.scan(_CDATA_OR_COMMENT.sub(_as_plain_text, piece) if "<!" in piece else piece, line)
    if document.is_open or document.statement:
        raise cut_off("the closing </OFX>", line + piece.rstrip().count("\n"))
    if not document.sections:
        cause = f"the bank sent error {document.error} in place of a statement" if document.error else None
        raise ReadError(cause or "the OFX file holds no statement", "Download the account's transactions again.")


class _Document:
    def __init__(self) -> None:
        self.sections = 0
        self.is_open = False
        self.signon: dict[str, str] = {}
        self.statement: _Statement | None = None
        self.values = self.signon  # Those of the innermost open row, statement or document.
        self.row_name, self.row_line = "", 0
        self.is_ledger_balance = False
        self.code = self.error = ""

    def scan(self, piece: str, line: int) -> Reading:
        position = 0
        for tag in _TAG.finditer(piece):
            name = tag[1].upper()
            if name in _VALUES:
                if name == "TRNAMT" and self.statement and (name in self.values or not self.row_name):
                    line += piece.count("\n", position, tag.start())
                    raise ReadError("an amount has no <STMTTRN> of its own", DOWNLOAD_AGAIN, line)
                self.values.setdefault(name, tag[2].strip())
            elif name in _STRUCTURE:
                line += piece.count("\n", position, tag.start())
                position = tag.start()
                yield from self._step(name, line)
            elif not self.row_name:
                self._note(name, tag[2].strip())

    def _note(self, name: str, value: str) -> None:
        """Keep values whose meaning depends on the aggregate around them."""
        if name in ("LEDGERBAL", "/LEDGERBAL", "AVAILBAL"):
            self.is_ledger_balance = name == "LEDGERBAL"
        elif name in ("BALAMT", "DTASOF") and self.is_ledger_balance:
            self.values[name] = value
        elif name == "CODE":
            self.code = value
        elif name == "SEVERITY" and value.upper() == "ERROR" and self.code.isdecimal():
            self.error = self.code[:8]

    def _step(self, name: str, line: int) -> Iterator[Row | Claim]:
        statement = self.statement
        if statement and self.row_name:
            for row in _rows(self.values, self.row_name, statement, self.row_line):
                statement.row_days.add(row.booking_date)
                statement.held.append((self.values.get("TRNTYPE", "").upper(), row))
            if len(statement.held) >= signs.ROWS_WEIGHED:
                yield from statement.release()
            self.values, self.row_name = statement.values, ""
        if name in _ROWS:
            if not statement:
                raise ReadError("a transaction stands outside any statement", DOWNLOAD_AGAIN, line)
            self.values, self.row_name, self.row_line = {}, name, line
        elif name not in _ROW_ENDS:
            if statement and name == "OFX":
                raise cut_off("the end of a statement, where another download begins", line)
            if statement:
                yield from statement.release()
                yield _claim(statement, self.signon, line)
            self.statement, self.is_open = None, name != "/OFX"
            if name in _STATEMENTS:
                self.statement = _Statement(check_section(self.sections, line), name)
                self.sections += 1
            elif name == "OFX":
                self.signon = {}
            self.values = self.statement.values if self.statement else self.signon


def _rows(values: dict[str, str], name: str, statement: _Statement, line: int) -> Iterator[Row]:
    description = _description(values, line)
    # Some banks write an empty transaction for a period with none.
    if not values or _BALANCE_LINE.fullmatch(description or ""):
        return
    corrected = clean_reference(values.get("CORRECTFITID"), line)
    if corrected and values.get("CORRECTACTION", "").upper() == "DELETE":
        yield Row(statement.section, line, None, None, None, corrected, action="remove")
        return
    posted = values.get("DTPOSTED") or values.get("DTTRAN") or values.get("DTUSER") or ""
    if not (day := bank_date(posted[:10])):
        raise unreadable("the date (DTPOSTED)", posted, line)
    figure = values.get("TRNAMT")
    amount = bank_amount("0" if figure == "." else figure, line, "the amount (TRNAMT)")  # A zero, its digits blanked.
    row = Row(statement.section, line, amount, day, description, replaces_id=corrected)
    row.external_id = clean_reference(values.get("FITID"), line)
    row.status = "pending" if name == "STMTTRNP" or values.get("TRNTYPE", "").upper() == "HOLD" else "posted"
    row.purchase_date = bank_date(values.get("DTUSER", "")[:10])
    row.value_date = bank_date(values.get("DTAVAIL", "")[:10])
    if "CURRENCY" in values:  # Under ORIGCURRENCY, the amount is already converted.
        _convert(row, amount, values, statement)
    yield row


def _convert(row: Row, amount: Decimal, values: dict[str, str], statement: _Statement) -> None:
    """Bill a foreign amount in the account's currency, at the row's rate. With no real rate, it stays foreign."""
    row.currency = currency_code(values.get("CURSYM"), row.line)
    if row.currency and not statement.values.get("CURDEF"):
        statement.values["CURDEF"] = row.currency
    billed_in, figure = currency_code(statement.values.get("CURDEF"), row.line), values.get("CURRATE", "")
    rate = Decimal(figure.replace(",", ".")) if _RATE.fullmatch(figure) else 0
    if billed_in and row.currency not in (None, billed_in) and rate not in (0, 1):
        billed = (amount * rate).quantize(minor_unit(billed_in), ROUND_HALF_UP)
        row.amount, row.currency = checked_amount(billed, row.line), billed_in


def _description(values: dict[str, str], line: int) -> str | None:
    """NAME holds 32 characters, and MEMO often repeats it in full."""
    name, memo = _text(values.get("EXTDNAME") or values.get("NAME"), line), _text(values.get("MEMO"), line)
    if name and memo:
        name = memo if name in memo else name if memo in name else f"{name} {memo}"
    # Some banks put a document number of their own in CHECKNUM, on rows of any type.
    is_cheque = values.get("TRNTYPE", "").upper() == "CHECK" or not (name or memo)
    number = values.get("CHECKNUM") if is_cheque or values.get("CHECKNUM") != values.get("FITID") else None
    return with_cheque_number(name or memo, number, "CHECK " if is_cheque else "#")


def _claim(statement: _Statement, signon: dict[str, str], line: int) -> Claim:
    values, bank = statement.values, _text(signon.get("ORG"), line)
    claim = Claim(
        section=statement.section,
        account_number=_text(values.get("ACCTID"), line),
        account_type=statement.account_type,
        institution=bank if bank and len(bank) < 100 and _BANK_NAME.fullmatch(bank) else None,
        currency=currency_code(values.get("CURDEF"), line),
        as_of=_timestamp(signon.get("DTSERVER", "")),
        # Trades move cash too, so beside them the bank transactions are not the whole account.
        kind="notice" if "INVTRAN" in values else "snapshot",
    )
    if statement.convention == "doubtful":
        claim.fault = "the types of its rows (TRNTYPE) disagree with their signs"
    claim.period_start, claim.period_end = _period(
        values.get("DTSTART", ""), values.get("DTEND", ""), statement.row_days
    )
    if values.get("BALAMT"):
        claim.current_balance = bank_amount(values["BALAMT"], line, "the balance (BALAMT)")
        if claim.account_type in OWED and statement.convention in ("unsigned", "reversed"):
            claim.current_balance = -abs(claim.current_balance)
        claim.current_balance_date = bank_date(values.get("DTASOF", "")[:10])
        if claim.period_end and claim.current_balance_date == claim.period_end:
            claim.closing_balance = claim.current_balance
    return claim


def _period(since: str, until: str, row_days: set[date | None]) -> tuple[date | None, date | None]:
    start, end = bank_date(since[:10]), bank_date(until[:10])
    if not (start and end and start <= end):
        return None, None
    if row_days and not any(day and start <= day <= end for day in row_days):  # It is only the day of the download.
        return None, None
    # The specification excludes DTEND. Banks that give only a date mostly include it.
    is_midnight = until[8:12] == "0000" or (len(until) == 8 and end.day == 1)
    return start, last_covered_day(end, start, row_days) if is_midnight else end


def _text(value: str | None, line: int) -> str | None:
    """Only complete entities are decoded, since SGML files also hold bare ampersands."""
    if value and "&" in value:
        value = _ENTITY.sub(lambda entity: unescape(entity[0]), value)
    return clean_text(value, line)


def _as_plain_text(section: re.Match[str]) -> str:
    if section[1] is None:
        return "\n" * section[0].count("\n")
    return section[1].replace("&", "&amp;").replace("<", "&lt;")


def _timestamp(text: str) -> datetime | None:
    if not (day := bank_date(text[:10])) or not (match := _TIME.match(text)):
        return None
    *clock, hours = match.groups("0")
    hour, minute, second = map(int, clock)
    return datetime.combine(day, time(hour, minute, second), timezone(timedelta(hours=float(hours))))
