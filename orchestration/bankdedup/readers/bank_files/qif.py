"""Read Quicken's QIF: the bank, cash, card and loan registers of one or more accounts. Money out is negative."""

import io
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, NamedTuple

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH, MEGABYTE
from bankdedup.readers.bank_files.fields import cut_off, unreadable
from bankdedup.readers.printed.amounts import DecimalMark, parse_amount, possible_marks
from bankdedup.readers.printed.dates import DateOrder, parse_date
from bankdedup.readers.printed.periods import PrintedDates, choose_order
from bankdedup.readers.references import with_cheque_number
from bankdedup.readers.text import clean_text, open_text
from bankdedup.readers.values import check_section, mend_card_signs
from bankdedup.records import AccountType, Claim, Hints, Reading, Row

_MAX_BYTES = 20 * MEGABYTE  # About 300,000 transactions.
_LISTS = ("cat", "class", "memorized", "security", "prices", "tag", "invst", "port", "invitem", "template", "budget")
_ACCOUNT_TYPES: dict[str, AccountType] = {"ccard": "credit_card", "oth l": "loan"}


class _Entry(NamedTuple):
    line: int
    account: tuple[str | None, str]  # Its name, and the type of its register.
    fields: dict[str, str]

    @property
    def date(self) -> str:
        """Quicken pads with spaces, and marks a year after 1999 with an apostrophe: 5/ 4' 6."""
        day, apostrophe, year = self.fields.get("D", "").replace("/ ", "/").partition("'")
        return f"{day.strip()}/{year.strip():0>2}" if apostrophe else day

    @property
    def amount(self) -> str:
        return self.fields.get("T") or self.fields.get("U", "")


def read(file: BinaryIO, hints: Hints) -> Reading:
    """The file is held whole, since all of it decides the order of its dates and its decimal mark."""
    if file.seek(0, io.SEEK_END) > _MAX_BYTES:
        raise ReadError(f"the QIF file is larger than {_MAX_BYTES // MEGABYTE} MB", "Export it in shorter periods.")
    everything = list(_entries(file))
    registers: defaultdict[tuple[str | None, str], list[_Entry]] = defaultdict(list)
    for entry in everything:
        registers[entry.account].append(entry)
    if hints.account and len(registers) > 1:
        raise ReadError("the file has several accounts, and one account number was given for it", "Leave it out.")
    if not registers:
        raise ReadError("the QIF file holds no bank or card transactions", "Export a bank or card account.")
    order = choose_order([PrintedDates(None, None, [entry.date for entry in everything])], hints)
    marks = possible_marks(entry.amount for entry in everything)
    if len(marks) != 1:
        raise ReadError("the amounts could have a decimal point or a decimal comma", "Export the account as OFX.")
    for section, entries in enumerate(registers.values()):
        name, kind = entries[0].account
        claim = Claim(section=check_section(section), account_name=name, account_type=_ACCOUNT_TYPES.get(kind))
        # Quicken starts a register with its balance, as a transfer to the account itself.
        listed = entries[1:] if entries[0].fields.get("P", "").lower() == "opening balance" else entries
        rows = [_row(claim, entry, order, marks[0]) for entry in listed]
        mend_card_signs(claim, rows, purchase_sign=-1)
        yield claim
        yield from rows


def _row(claim: Claim, entry: _Entry, order: DateOrder, mark: DecimalMark) -> Row:
    if not (day := parse_date(entry.date, order)):
        raise unreadable("the date (D)", entry.date, entry.line)
    if not (amount := parse_amount(entry.amount, mark)) or amount.direction:
        raise unreadable("the amount (T)", entry.amount, entry.line)
    payee, memo = entry.fields.get("P", ""), entry.fields.get("M", "")
    description = clean_text(memo if payee in memo else payee if memo in payee else f"{payee} {memo}", entry.line)
    if amount.value < 0 and claim.account_type is None:  # N also holds references and counters.
        description = with_cheque_number(description, entry.fields.get("N"), "#" if description else "CHECK ")
    return Row(claim.section, entry.line, amount.value, day, description)


def _entries(file: BinaryIO) -> Iterator[_Entry]:
    """Yield each transaction's fields by their letters. A split's parts add up to its total, and are not read."""
    header, name, start = "", None, 0
    fields: dict[str, str] = {}
    for line, raw in enumerate(iter(partial(open_text(file).readline, MAX_FIELD_LENGTH + 1), ""), 1):
        if len(raw) > MAX_FIELD_LENGTH:
            raise ReadError(f"a line is longer than {MAX_FIELD_LENGTH:,} characters", "Export the file again.", line)
        text = raw.strip().strip("\x1a\ufeff")
        is_register = header.startswith("type") and (kind := header[4:].strip(": ")) not in _LISTS
        if text.startswith("^"):
            if is_register and fields:
                yield _Entry(start, (name, kind), fields)
            elif header == "account":
                name = clean_text(fields.get("N"), line)
            fields = {}
        elif is_register and fields and (text.startswith("!") or (text[:1] in ("D", "T") and text[0] in fields)):
            raise ReadError("a transaction does not end with ^", "Export the file again.", start)
        elif text.startswith("!"):
            header, fields = header if text.lower().startswith(("!option", "!clear")) else text[1:].lower(), {}
        elif text:
            start = start if fields else line
            fields.setdefault(text[0], text[1:].strip())
    if fields:
        raise cut_off("the ^ that ends its last transaction", start)
