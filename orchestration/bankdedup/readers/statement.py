"""Read Statement JSON: what a document-reading service hands over."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from itertools import chain, count, islice
from operator import attrgetter
from typing import Any, NoReturn, cast

import msgspec
from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_AMOUNT, MAX_DECIMALS
from bankdedup.readers.json_document import NULL, JsonDocument, is_list, required_list
from bankdedup.readers.printed.accounts import OWED, type_named
from bankdedup.readers.printed.amounts import Amount, DecimalMark, figure_reader, parse_amount, possible_marks
from bankdedup.readers.printed.periods import PrintedDates, choose_order
from bankdedup.readers.printed.words import FLAGS, fold
from bankdedup.readers.text import clean_text
from bankdedup.readers.values import check_section
from bankdedup.records import AccountType, Claim, Direction, Hints, Reading, Row


class _Dated(Struct, gc=False):
    date: str
    purchase_date: str | None = None


class _Transaction(_Dated, kw_only=True, gc=False):
    amount: Raw  # A string or a number. One decoder cannot keep both "1.000" as text and 1.1 exact.
    description: str | None = None
    direction: str | None = None
    balance: Raw = NULL
    confidence: Decimal | None = None


class _Statement(Struct):
    transactions: Raw = NULL
    institution: str | None = None
    account_number: str | int | None = None
    account_type: str | None = None
    currency: str | None = None
    period_start: str | None = None
    period_end: str | None = None
    opening_balance: Raw = NULL
    closing_balance: Raw = NULL


_figure = figure_reader(".")
_string = msgspec.json.Decoder(str).decode
_ROWS_WEIGHED = 200
_CORRECT_IT = "Correct it; docs/statements.md describes Statement JSON."


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    """Read one statement or a list of them. A row's line is its position among the file's transactions."""
    statements = document.decode(list[_Statement]) if is_list(document.root) else [document.decode(_Statement)]
    amounts = _Amounts(document, statements)
    printed_dates = [_printed_dates(document, statement) for statement in statements]
    order = choose_order(printed_dates, hints)
    shape = _with_direction_under(_direction_key(document, statements, hints))
    positions = count(1)
    for section, (statement, dates) in enumerate(zip(statements, printed_dates, strict=True)):
        yield _claim(statement, section, amounts, dates.period(order, hints))
        convert = partial(_row, section, positions, amounts, dates.days(order, hints))
        yield from document.each(statement.transactions, shape, convert)


def _direction_key(document: JsonDocument, statements: list[_Statement], hints: Hints) -> str:
    """Amounts with no sign may have their direction under a key of the writer's own, such as `type`."""
    listed = (document.each(each.transactions, dict[str, Raw], lambda fields: fields) for each in statements)
    weighed = list(islice(chain.from_iterable(listed), _ROWS_WEIGHED))
    is_described = any(each.period_end or each.closing_balance != NULL for each in statements)
    if is_described and set().union(*weighed) <= set(_Transaction.__struct_fields__):
        return "direction"
    rows = list(map(_short_texts, weighed))
    if any(row.get("direction") for row in rows):
        return "direction"
    unsigned_debits: Counter[str] = Counter()  # By key, less the debits that have a sign.
    is_signed = [bool(re.search("[-−–(]|u2212|[CDcd][RBrb]", row.get("amount", ""))) for row in rows]
    for row, has_sign in zip(rows, is_signed, strict=True):
        for key in row.keys() - _Transaction.__struct_fields__:
            if FLAGS.get(fold(row[key])) == "debit" or re.fullmatch("(?i)(is_?)?(debit|credit)", key):
                unsigned_debits[key] += -1 if has_sign else 1
    for key in sorted(+unsigned_debits):
        if all(fold(row.get(key, "")) in FLAGS for row in rows):
            return key
    types = {_account_type(clean_text(each.account_type)) or hints.account_type for each in statements}
    is_plain = not +unsigned_debits and (is_described or any(types) or not rows or rows[0].get("balance"))
    if is_plain or any(is_signed) or types <= set(OWED):
        return "direction"
    cause = "no amount has a sign, and the file does not say which are money in and which are money out"
    raise ReadError(cause, "Give each transaction a direction, credit or debit.")


def _short_texts(fields: dict[str, Raw]) -> dict[str, str]:
    return {
        key: str(raw, "utf-8", "replace").strip('"') for key, raw in fields.items() if raw != NULL and len(raw) < 60
    }


@lru_cache(maxsize=16)
def _with_direction_under(key: str) -> type[_Transaction]:
    fields = [("direction", str | None, msgspec.field(default=None, name=key))]
    return cast(type[_Transaction], msgspec.defstruct("_Transaction", fields, bases=(_Transaction,), kw_only=True))


def _printed_dates(document: JsonDocument, statement: _Statement) -> PrintedDates:
    required_list(statement.transactions, "transactions")
    pairs = dict.fromkeys(document.each(statement.transactions, _Dated, msgspec.structs.astuple))
    texts = [booked for booked, _ in pairs] + [purchased for _, purchased in pairs if purchased]
    return PrintedDates(clean_text(statement.period_start), clean_text(statement.period_end), texts)


class _Amounts:
    """Reads one file's amounts, and works out its decimal mark only when an unusual spelling needs it."""

    def __init__(self, document: JsonDocument, statements: list[_Statement]) -> None:
        self._document, self._statements = document, statements

    def read(self, raw: Raw, field: str) -> Amount | None:
        """Return the amount, or None if it is null or blank."""
        if (value := _usual_amount(raw)) is not None:
            return Amount(value)
        source = str(raw, "utf-8", "replace")
        if source == "null" or not source.strip('" '):
            return None
        amount = parse_amount(_string(raw), self._mark) if source.startswith('"') else _number(source)
        if amount is None:
            raise ReadError(f"the {field} {source:.40} is not an amount of money", _CORRECT_IT)
        return amount

    @cached_property
    def _mark(self) -> DecimalMark:
        strings = (raw for raw in self._everything_printed() if bytes(raw).startswith(b'"'))
        texts = {"0.00" if _usual_amount(raw) is not None else _string(raw) for raw in strings}
        marks = possible_marks(texts)
        if len(marks) != 1:
            cause = "could have a decimal point or a decimal comma" if marks else "mix decimal points and commas"
            raise ReadError(f"the file's amounts {cause}", "Write them all as 1,234.50, or as JSON numbers.")
        return marks[0]

    def _everything_printed(self) -> Iterator[Raw]:
        for statement in self._statements:
            yield from (statement.opening_balance, statement.closing_balance)
            pairs = self._document.each(statement.transactions, _Transaction, attrgetter("amount", "balance"))
            yield from chain.from_iterable(pairs)


def _usual_amount(raw: Raw) -> Decimal | None:
    """Read the usual spellings, which need no decision about the file, several times faster than the others."""
    text = str(raw, "utf-8", "replace").strip('"')
    return _figure(text) if text.rstrip(")-")[-3:-2] == "." else None


def _number(source: str) -> Amount | None:
    if not re.fullmatch(r"-?\d{1,40}(\.\d{1,40})?([eE][-+]?\d\d?)?", source):
        return None
    number = Decimal(source)
    return Amount(number) if number.copy_abs() < MAX_AMOUNT and number == round(number, MAX_DECIMALS) else None


def _claim(statement: _Statement, section: int, amounts: _Amounts, period: tuple[date | None, date | None]) -> Claim:
    opening = amounts.read(statement.opening_balance, "opening_balance")
    closing = amounts.read(statement.closing_balance, "closing_balance")
    named_by_balances = next((balance.currency for balance in (opening, closing) if balance), None)
    return Claim(
        section=check_section(section),
        institution=clean_text(statement.institution),
        account_number=clean_text(str(statement.account_number or "")),
        account_type=_account_type(clean_text(statement.account_type)),
        currency=_currency(clean_text(statement.currency)) or named_by_balances,
        period_start=period[0],
        period_end=period[1],
        opening_balance=opening.value if opening else None,
        opening_direction=opening.direction if opening else None,
        closing_balance=closing.value if closing else None,
        closing_direction=closing.direction if closing else None,
    )


def _row(
    section: int, positions: Iterator[int], amounts: _Amounts, days: dict[str, date], printed: _Transaction
) -> Row:
    day = days.get(printed.date) or _not_a_date(printed.date)
    row = Row(section, next(positions), _usual_amount(printed.amount), day, clean_text(printed.description))
    if row.amount is None:
        if not (amount := amounts.read(printed.amount, "amount")):
            raise ReadError("a transaction has no amount", _CORRECT_IT)
        row.amount, row.direction, row.currency = amount.value, amount.direction, amount.currency
    if printed.direction:
        row.direction = _direction(printed.direction, row.direction)
    if printed.balance is not NULL and (balance := amounts.read(printed.balance, "balance")):
        row.balance, row.balance_direction = balance.value, balance.direction
    if printed.confidence is not None:
        row.confidence = _confidence(str(printed.confidence))
    if printed.purchase_date:
        row.purchase_date = days.get(printed.purchase_date) or _not_a_date(printed.purchase_date)
    return row


@lru_cache(maxsize=1024)
def _confidence(text: str) -> Decimal:
    confidence = Decimal(text)
    if not (confidence.is_finite() and 0 <= confidence <= 1):
        raise ReadError(f"the confidence {text:.40} is not between 0 and 1", _CORRECT_IT)
    return round(confidence, 4)


def _not_a_date(text: str) -> NoReturn:
    raise ReadError(f"{text!r:.40} is not a date", "Write it as 2026-05-04, with its year.")


def _direction(text: str, mark: Direction | None) -> Direction | None:
    direction = FLAGS.get(text) or FLAGS.get(fold(text))
    if direction is None and text.strip():
        raise ReadError(f"the direction {text!r:.40} is unknown", "Write credit or debit.")
    if direction and mark and direction != mark:
        raise ReadError(f"the direction is {direction}, but the amount is marked as a {mark}", _CORRECT_IT)
    return direction or mark


def _account_type(text: str | None) -> AccountType | None:
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", text or "")
    name = re.sub("(?i)^(?:credit|card|creditcard)(?: account)?$", "credit card", words)
    if (account_type := type_named(f"{name} account")) or text is None:
        return account_type
    raise ReadError(f"the account_type {text!r:.40} is unknown", "Write checking, savings, credit_card or loan.")


def _currency(name: str | None) -> str | None:
    """Return the ISO code. A symbol that several currencies share, such as $, names none."""
    if name is None:
        return None
    if re.fullmatch(r"[A-Za-z]{3}\.?", name):
        return name[:3].upper()
    if amount := parse_amount(f"{name} 1", "."):
        return amount.currency
    raise ReadError(f"the currency {name!r:.40} is unknown", "Write its ISO code, such as USD.")


def to_json(claim: Claim, rows: list[Row]) -> dict[str, Any]:
    """Write a statement whose figures all have directions."""

    def figure(value: Decimal | None, direction: Direction | None = None) -> str | None:
        mark = {"credit": " CR", "debit": " DR", None: ""}[direction]  # Three decimals could be read as thousands.
        return None if value is None else f"{value:.{2 if value == round(value, 2) else 8}f}{mark}"

    def transaction(row: Row) -> dict[str, object]:
        fields = {"date": row.booking_date, "purchase_date": row.purchase_date, "description": row.description}
        fields |= {"amount": figure(row.amount), "direction": row.direction}
        fields["balance"] = figure(row.balance, row.balance_direction)
        return {key: str(value) for key, value in fields.items() if value} | {"confidence": float(row.confidence or 1)}

    keys = "institution", "account_number", "account_type", "currency", "period_start", "period_end"
    return {key: str(value) for key in keys if (value := getattr(claim, key))} | {
        "opening_balance": figure(claim.opening_balance, claim.opening_direction),
        "closing_balance": figure(claim.closing_balance, claim.closing_direction),
        "transactions": [transaction(row) for row in rows],
    }
