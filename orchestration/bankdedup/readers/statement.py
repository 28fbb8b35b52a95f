"""Read Statement JSON: what a document-reading service hands over, and what the PDF reader produces."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, BinaryIO

import msgspec

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_AMOUNT, MAX_CLAIMS, MAX_DECIMALS
from bankdedup.readers.amounts import Amount, DecimalMark, parse_amount, possible_marks
from bankdedup.readers.statement_dates import PrintedDates, choose_order
from bankdedup.readers.text import clean_text, open_text
from bankdedup.records import AccountType, Claim, Direction, Hints, Reading, Row

Printed = Any  # A string as the paper printed it, or a JSON number. msgspec cannot decode `str | Decimal`.


class Transaction(msgspec.Struct, gc=False, omit_defaults=True):
    date: str
    amount: Printed
    description: str | None = None
    direction: str | None = None
    balance: Printed = None
    confidence: Decimal | None = None
    purchase_date: str | None = None


class Statement(msgspec.Struct, kw_only=True, omit_defaults=True):
    institution: str | None = None
    account_number: str | int | None = None
    account_type: str | None = None
    currency: str | None = None
    period_start: str | None = None
    period_end: str | None = None
    opening_balance: Printed = None
    closing_balance: Printed = None
    transactions: list[Transaction]


_DECODER = msgspec.json.Decoder(Statement | list[Statement], float_hook=Decimal)
_ACCOUNT_TYPES: dict[AccountType, str] = {
    "checking": "checking chequing cheque current dda transaction",
    "savings": "savings saving moneymarket",
    "credit_card": "creditcard card credit chargecard",
    "loan": "loan mortgage lineofcredit",
}
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(["credit", "cr", "c", "crdt", "deposit", "in", "inflow", "moneyin"], "credit"),
    **dict.fromkeys(["debit", "dr", "db", "d", "dbit", "withdrawal", "out", "outflow", "moneyout"], "debit"),
}
# The usual spellings, which need no decision about the file, and are read several times faster than the others.
_USUAL_AMOUNT = re.compile(
    r"(-|(\())?\$?([0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})(\.[0-9]{2})(?(2)\)|(?(1)|(-)?))"
)
_CORRECT_IT = "Correct it; docs/statements.md describes Statement JSON."


def read(file: BinaryIO, hints: Hints) -> Reading:
    """Read one statement, or a list of them."""
    try:
        document = _DECODER.decode(open_text(file).read())
    except (msgspec.DecodeError, RecursionError, ArithmeticError, UnicodeError) as error:
        raise ReadError(f"this is not valid Statement JSON: {error}", _CORRECT_IT) from error
    return read_statements(document if isinstance(document, list) else [document], hints)


def read_statements(statements: Sequence[Statement], hints: Hints) -> Reading:
    """Yield each statement's claim and rows. A row's line is its position among the file's transactions."""
    if len(statements) > MAX_CLAIMS:
        raise ReadError(f"the file has more than {MAX_CLAIMS:,} statements", "Split it.")
    amounts = _Amounts(statements)
    printed_dates = [_printed_dates(statement) for statement in statements]
    order = choose_order(printed_dates, hints)
    first_line = 1
    for section, (statement, dates) in enumerate(zip(statements, printed_dates, strict=True)):
        claim = _claim(statement, section, amounts, dates.period(order, hints))
        yield claim
        yield from _rows(statement, claim, amounts, dates.days(order, hints), first_line)
        first_line += len(statement.transactions)


def _printed_dates(statement: Statement) -> PrintedDates:
    days = [row.date for row in statement.transactions]
    days += [row.purchase_date for row in statement.transactions if row.purchase_date]
    return PrintedDates(clean_text(statement.period_start), clean_text(statement.period_end), days)


class _Amounts:
    """Reads one file's amounts, and works out its decimal mark only when an unusual spelling needs it."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        self._mark: DecimalMark | None = None

    def read(self, printed: Printed, field: str, line: int | None = None) -> Amount:
        amount = None
        if isinstance(printed, str):
            if usual := _USUAL_AMOUNT.fullmatch(printed):
                sign = "-" if usual[1] or usual[5] else ""
                return Amount(Decimal(sign + usual[3].replace(",", "") + usual[4]))
            self._mark = self._mark or self._choose_mark()
            amount = parse_amount(printed, self._mark)
        elif type(printed) in (int, Decimal) and _is_money(number := Decimal(printed)):
            amount = Amount(number)
        if amount is None:
            raise ReadError(f"the {field} {printed!s:.40} is not an amount of money", _CORRECT_IT, line)
        return amount

    def read_optional(self, printed: Printed, field: str, line: int | None = None) -> Amount | None:
        is_blank = printed is None or (isinstance(printed, str) and not printed.strip())
        return None if is_blank else self.read(printed, field, line)

    def _choose_mark(self) -> DecimalMark:
        texts = [text for text in self._everything_printed() if isinstance(text, str)]
        usual = next(filter(_USUAL_AMOUNT.fullmatch, texts), "")  # One speaks for all of its kind.
        marks = possible_marks({usual, *(text for text in texts if not _USUAL_AMOUNT.fullmatch(text))})
        if len(marks) != 1:
            cause = "could have a decimal point or a decimal comma" if marks else "mix decimal points and commas"
            raise ReadError(f"the amounts {cause}", "Write them all as 1,234.50, or as JSON numbers.")
        return marks[0]

    def _everything_printed(self) -> Iterable[Printed]:
        for statement in self._statements:
            yield from (statement.opening_balance, statement.closing_balance)
            for row in statement.transactions:
                yield from (row.amount, row.balance)


def _is_money(number: Decimal) -> bool:
    return number.copy_abs() < MAX_AMOUNT and number == round(number, MAX_DECIMALS) and number.adjusted() > -99


def _claim(statement: Statement, section: int, amounts: _Amounts, period: tuple[date | None, date | None]) -> Claim:
    opening = amounts.read_optional(statement.opening_balance, "opening_balance")
    closing = amounts.read_optional(statement.closing_balance, "closing_balance")
    named_by_balances = (opening and opening.currency) or (closing and closing.currency) or None
    return Claim(
        section=section,
        institution=clean_text(statement.institution),
        account_number=clean_text(str(statement.account_number or "")),
        account_type=_account_type(statement.account_type),
        currency=_currency(statement.currency) or named_by_balances,
        period_start=period[0],
        period_end=period[1],
        opening_balance=opening.value if opening else None,
        opening_direction=opening.direction if opening else None,
        closing_balance=closing.value if closing else None,
        closing_direction=closing.direction if closing else None,
    )


def _rows(statement: Statement, claim: Claim, amounts: _Amounts, days: dict[str, date | None], first: int) -> Reading:
    for line, printed in enumerate(statement.transactions, first):
        value, mark, currency, _ = amounts.read(printed.amount, "amount", line)
        row = Row(claim.section, line, value, days[printed.date], clean_text(printed.description, line))
        if row.booking_date is None:
            raise _not_a_date(printed.date, line)
        row.direction = _direction(printed.direction, mark, line) if printed.direction else mark
        row.currency = currency
        if printed.balance is not None and (balance := amounts.read_optional(printed.balance, "balance", line)):
            row.balance, row.balance_direction = balance.value, balance.direction
        if (confidence := printed.confidence) is not None:
            if not (confidence.is_finite() and 0 <= confidence <= 1):
                raise ReadError(f"the confidence {confidence!s:.40} is not between 0 and 1", _CORRECT_IT, line)
            row.confidence = round(confidence, 4)
        if printed.purchase_date:
            row.purchase_date = days[printed.purchase_date]
            if row.purchase_date is None:
                raise _not_a_date(printed.purchase_date, line)
        yield row


def _not_a_date(text: str, line: int) -> ReadError:
    return ReadError(f"{text!r:.40} is not a date", "Write it as 2026-05-04, with its year.", line)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _direction(text: str, mark: Direction | None, line: int) -> Direction | None:
    direction = _DIRECTIONS.get(text) or _DIRECTIONS.get(_letters(text))
    if direction is None and text.strip():
        raise ReadError(f"the direction {text!r:.40} is unknown", "Write credit or debit.", line)
    if direction and mark and direction != mark:
        raise ReadError(f"the direction is {direction}, but the amount is marked as a {mark}", _CORRECT_IT, line)
    return direction or mark


def _account_type(text: str | None) -> AccountType | None:
    if not clean_text(text):
        return None
    name = re.sub("^(personal|business)|account$", "", _letters(text or ""))
    for account_type, names in _ACCOUNT_TYPES.items():
        if name in names.split():
            return account_type
    raise ReadError(f"the account_type {text!r:.40} is unknown", f"Write one of {', '.join(_ACCOUNT_TYPES)}.")


def _currency(text: str | None) -> str | None:
    """Return the ISO code. A symbol that several currencies share, such as $, names none."""
    if not (name := clean_text(text)):
        return None
    if re.fullmatch("[A-Za-z]{3}", name):
        return name.upper()
    if amount := parse_amount(f"{name} 1", "."):
        return amount.currency
    raise ReadError(f"the currency {name!r:.40} is unknown", "Write its ISO code, such as USD.")
