"""Read BAI2 balance reports. One account in one group is one claim, for the group's day."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_AMOUNT
from bankdedup.readers.bank_files.bai2.records import join_fields, read_records
from bankdedup.readers.bank_files.fields import bank_amount, bank_date, cut_off, minor_unit, unreadable
from bankdedup.readers.references import clean_reference, with_cheque_number
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import DOWNLOAD_AGAIN, check_section, currency_code
from bankdedup.records import Claim, Direction, Hints, Reading, Row

_TOO_MANY_UNITS = int(MAX_AMOUNT)
_DIRECTIONS: dict[str, Direction] = {
    **{str(code): "credit" for code in (*range(100, 400), *range(720, 760), *range(920, 960))},
    **{str(code): "debit" for code in (*range(400, 700), *range(760, 800), *range(960, 1000))},
}
_NON_MONETARY, _CHEQUE_PAID = "890", "475"
_OPENING_LEDGER, _CLOSING_LEDGER, _CURRENT_LEDGER, _TOTAL_CREDITS, _TOTAL_DEBITS = "010", "015", "030", "100", "400"
_DELETION, _CORRECTION, _TEST = "2", "3", "4"
_INTERIM_PRIOR_DAY, _INTERIM_SAME_DAY, _FINAL_SAME_DAY = "1", "3", "4"
_PLAIN_FUNDS_TYPES = frozenset({"", "Z", "0", "1", "2"})
_LEVELS = ("file", "group", "account")
_HEADERS = {"01": 0, "02": 1, "03": 2}
_TRAILERS = {"99": 0, "98": 1, "49": 2}
_FIELDS_READ = 8  # A record may leave off its last fields.


@dataclass(slots=True)
class _Account:
    """One account within a group, which a bank may spread over several 03 records. Amounts are in minor units."""

    claim: Claim
    unit: Decimal
    summaries: list[dict[str, int]] = field(default_factory=list)
    credits: int = 0
    debits: int = 0


@dataclass(slots=True)
class _Envelope:
    """An open file, group or account, with what its trailer has to confirm."""

    total_before: int
    records_before: int
    first_claim: int


def read(file: BinaryIO, hints: Hints) -> Reading:
    report, line = _Report(hints), 1
    for line, record, continuations in read_records(file):
        if record[:2] != "16":
            report.read_control(join_fields(record, continuations), line, continuations)
        elif row := report.read_detail(record, continuations, line):
            yield row
    if report.envelopes:
        code = list(_TRAILERS)[len(report.envelopes) - 1]
        raise cut_off(f"the {_LEVELS[_TRAILERS[code]]} trailer (record {code})", line)
    if not report.claims:
        raise ReadError("the BAI2 file reports no account", "Ask the bank for a report with accounts.", line)
    yield from report.claims  # Last, since the file's trailer can put all of them in doubt.


class _Report:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.claims: list[Claim] = []
        self.envelopes: list[_Envelope] = []
        self.total = self.records = 0
        self.created: datetime | None = None
        self.day = date.min
        self.status = self.modifier = ""
        self.group_currency: str | None = None
        self.accounts: dict[tuple[str, str], _Account] = {}
        self.account: _Account | None = None

    def read_control(self, fields: list[str], line: int, continuations: list[str] | None) -> None:
        code = fields[0]
        level = _HEADERS.get(code)
        if len(self.envelopes) != (_TRAILERS[code] + 1 if level is None else level):
            raise _out_of_place(code, line)
        if level is not None:
            self.envelopes.append(_Envelope(self.total, self.records, len(self.claims)))
        self.records += 1 + len(continuations or ())
        padded = fields + [""] * _FIELDS_READ
        if code == "01":
            self.created = _timestamp(padded[3], padded[4])
        elif code == "02":
            self._open_group(padded, line)
        elif code == "03":
            self._open_account(padded, line)
        else:
            self._close(code, padded, line)

    def read_detail(self, record: str, continuations: list[str] | None, line: int) -> Row | None:
        account = self.account
        if account is None:
            raise _out_of_place("16", line)
        self.records += 1 + len(continuations) if continuations else 1
        code, figure, value_date, reference, own_reference, text = _detail_fields(record, continuations, line)
        if code == _NON_MONETARY:
            self.total += _minor_units(figure or "0", account.unit, line)
            return None
        units = _minor_units(figure, account.unit, line)
        self.total += units
        direction = _DIRECTIONS.get(code)
        if direction == "debit":
            account.debits += abs(units)
        elif direction == "credit" and units >= 0:
            account.credits += units
        else:
            cause = f"type code {code[:3]!r} does not say whether this amount is money in or out"
            raise ReadError(cause, "Ask the bank for standard type codes and unsigned amounts.", line)
        if self.status in (_DELETION, _TEST):
            return None
        external_id = clean_reference(reference, line) if reference else None
        description = clean_text(text or own_reference, line)
        if code == _CHEQUE_PAID:
            description = with_cheque_number(clean_text(text, line), own_reference) or description
        row = Row(account.claim.section, line, units * account.unit, self.day, description, external_id)
        row.direction, row.value_date = direction, value_date
        return row

    def _open_group(self, fields: list[str], line: int) -> None:
        if not (day := bank_date(fields[4][:10])):
            raise unreadable("the group's as-of date", fields[4], line)
        self.day, self.status, self.modifier = day, fields[3], fields[7]
        self.group_currency = currency_code(fields[6], line)
        self.accounts = {}

    def _open_account(self, fields: list[str], line: int) -> None:
        number = clean_text(fields[1], line)
        currency = currency_code(fields[2], line) or self.group_currency or self.hints.currency or "USD"
        key = (fields[1], currency)
        if key not in self.accounts:
            claim = Claim(section=check_section(len(self.claims), line), account_number=number, currency=currency)
            self.claims.append(claim)
            self.accounts[key] = _Account(claim, minor_unit(currency))
        self.account = self.accounts[key]
        summary, position = {}, 3
        while position + 3 < len(fields):
            code, figure = fields[position : position + 2]
            if not code:  # Banks differ on whether ",/" before a continuation is an empty field.
                position += 1
                continue
            if figure:
                summary[code] = _minor_units(figure, self.account.unit, line)
                self.total += summary[code]
            position += 3
            if not (len(fields[position]) == 3 and fields[position].isdigit()):  # Else the next type code came early.
                position += 1 + _funds_width(fields[position], fields[position + 1 : position + 2], line)
        self.account.summaries.append(summary)

    def _close(self, code: str, fields: list[str], line: int) -> None:
        envelope = self.envelopes.pop()
        total, count, fault = fields[1], fields[2 if code == "49" else 3], None
        if not _states(total, self.total - envelope.total_before):
            fault = "the control total in the {} trailer on line {} does not match the amounts"
        elif not _states(count, self.records - envelope.records_before):
            fault = "the record count in the {} trailer on line {} does not match the records"
        if fault:
            for claim in [self.account.claim] if self.account else self.claims[envelope.first_claim :]:
                claim.fault = claim.fault or fault.format(_LEVELS[_TRAILERS[code]], line)
        if code == "98":
            for account in self.accounts.values():
                self._describe(account)
        self.account = None

    def _describe(self, account: _Account) -> None:
        claim = account.claim
        claim.as_of, claim.period_start, claim.period_end = self.created, self.day, self.day
        claim.is_interim = self.modifier in (_INTERIM_PRIOR_DAY, _INTERIM_SAME_DAY, _FINAL_SAME_DAY)
        claim.is_correction = self.status in (_DELETION, _CORRECTION)
        if self.status == _TEST:
            claim.kind, claim.fault = "notice", "the bank marks this group as a test, so none of it is counted"
        elif self.status != _DELETION:
            self._set_balances(account)
            _check_summaries(account)

    def _set_balances(self, account: _Account) -> None:
        # Until the day is over, the closing ledger is still yesterday's.
        closing_code = _CURRENT_LEDGER if self.modifier == _INTERIM_SAME_DAY else _CLOSING_LEDGER
        openings = {each[_OPENING_LEDGER] for each in account.summaries if _OPENING_LEDGER in each}
        closings = {each[closing_code] for each in account.summaries if closing_code in each}
        if len(closings) != 1:  # Several mean that masked numbers collide, and no pair brackets the rows.
            return
        claim, closing = account.claim, closings.pop() * account.unit
        if len(openings) == 1:
            claim.opening_balance, claim.closing_balance = openings.pop() * account.unit, closing
        else:
            claim.current_balance, claim.current_balance_date = closing, self.day


def _check_summaries(account: _Account) -> None:
    """A summary can count items that have no detail record, and then the rows are not the whole day."""
    for code, found in ((_TOTAL_CREDITS, account.credits), (_TOTAL_DEBITS, account.debits)):
        stated = [abs(summary[code]) for summary in account.summaries if code in summary]
        if not stated or found in (sum(stated), stated[-1]):
            continue
        if account.claim.is_interim and found < stated[-1]:  # Running totals, with only the newest items.
            account.claim.kind = "notice"
        else:
            account.claim.fault = account.claim.fault or f"summary {code} does not match the detail records"


def _detail_fields(
    record: str, continuations: list[str] | None, line: int
) -> tuple[str, str, date | None, str, str, str]:
    """Return a 16 record's type code, amount, value date, bank reference, customer's reference and text."""
    fields = record.removesuffix("/").split(",", 6)
    if len(fields) == 7 and fields[3] in _PLAIN_FUNDS_TYPES and not continuations:
        return fields[1].strip(), fields[2], None, fields[4], fields[5], fields[6].rstrip(", /")
    fields = record.removesuffix("/").split(",")
    text_start = _text_start(fields, line)
    more_text = []
    for continuation in continuations or ():
        if len(fields) > text_start:
            more_text.append(continuation.rstrip(", /"))
        else:
            fields += continuation.removesuffix("/").split(",")
            text_start = _text_start(fields, line)
    text = " ".join([",".join(fields[text_start:]).rstrip(", /"), *more_text]).strip()
    fields += [""] * (text_start - len(fields))
    value_date = bank_date(fields[4].strip()[:10]) if fields[3].strip() in ("V", "v") else None
    return fields[1].strip(), fields[2], value_date, fields[text_start - 2], fields[text_start - 1], text


def _text_start(fields: list[str], line: int) -> int:
    return 6 + (_funds_width(fields[3], fields[4:5], line) if len(fields) > 3 else 0)


def _funds_width(funds_type: str, following: list[str], line: int) -> int:
    """Count the fields that a funds type adds: a value date and time, three amounts, or pairs of days and amount."""
    funds_type = funds_type.strip().upper()
    if funds_type != "D":
        return {"V": 2, "S": 3}.get(funds_type, 0)
    count = "".join(following).strip() or "0"
    if not (count.isdecimal() and len(count) <= 3):
        raise unreadable("the number of distributions", count, line)
    return 1 + 2 * int(count)


def _minor_units(figure: str, unit: Decimal, line: int) -> int:
    if figure.isdecimal() and len(figure) <= 15:
        return int(figure)
    amount = bank_amount(figure, line)
    units = amount / unit if "." in figure else amount
    if units != int(units) or abs(units) >= _TOO_MANY_UNITS:
        raise unreadable("the amount", figure, line)
    return int(units)


def _states(figure: str, expected: int) -> bool:
    if figure in ("", str(expected)):  # A trailer may leave a total out.
        return True
    return bool(re.fullmatch(r"[+-]?\d{1,30}", digits := figure.replace(".", ""))) and int(digits) == expected


def _timestamp(day_text: str, time_text: str) -> datetime | None:
    if not (day := bank_date(day_text[:10])):
        return None
    clock = re.match(r"([01]\d|2[0-3]):?([0-5]\d)", time_text, re.ASCII)
    # 2400 and 9999 both mean the end of the day.
    return datetime.combine(day, time(int(clock[1]), int(clock[2])) if clock else time(23, 59, 59), UTC)


def _out_of_place(code: str, line: int) -> ReadError:
    return ReadError(f"record {code} is out of place: a header or trailer before it is missing", DOWNLOAD_AGAIN, line)
