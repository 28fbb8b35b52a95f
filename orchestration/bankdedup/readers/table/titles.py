"""What the lines around a table say: the account, its type and currency, the period and the balances."""

import re
from dataclasses import dataclass, field
from datetime import date

from bankdedup.readers.printed.amounts import Amount, DecimalMark
from bankdedup.readers.printed.dates import DateOrder, parse_date
from bankdedup.readers.printed.words import currency_of, label_of
from bankdedup.readers.table.cells import amount_in, is_date
from bankdedup.records import AccountType

MAX_STATED_BALANCES = 100  # More are balances of days or pages, which bracket nothing.

_SPELLED_DATE = r"\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}|[^\W\d]{3,9} \d\d?, \d{4}"
_DATE = re.compile(rf"(?<!\d)(?:{_SPELLED_DATE}|\d{{8}})(?!\d)")
_IBAN = r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?\b"
_NUMBER = re.compile(rf"{_IBAN}|(?<![\w*.,/-])(?:[*xX•]{{2,}}+[- ]?){{0,8}}\d[\d*xX -]{{2,}}\d[A-Z]?\b(?![.,/:-]\d)")
_YEAR = re.compile(r"(?:19|20)\d\d(?:\W+\d\d|\W+\d{4})?")
# What a number after the word "account" is, if it is not the account's.
_OTHER_NUMBER = re.compile(r"limit|\bfee|page|call|phone|\btel|holder|sort code|\bbsb|\bblz|[?!]", re.IGNORECASE)
_ACCOUNT = re.compile(
    r"\b(?:account|a/c|iban|konto(?:nummer|nr)?|girokonto|compte|cuenta|cont[oa]|rekening(?:nummer)?|számlaszám"
    r"|card (?:number|no|ending)|numer rachunku|číslo účtu)\b|账 ?号|卡 ?号",
    re.IGNORECASE,
)
_CURRENCY = re.compile(
    r"(?:currency|währung|devise|moneda|moeda|divisa|valuta|waluta|měna|币 ?种)\W+(\w+)", re.IGNORECASE
)
_PERIOD = re.compile(
    r"p[eéě]r[ií]od|zeitraum|range|\b(?:from|between|vo[nm]|du|dal|desde|van|okres)\b|范围|起止|期间", re.IGNORECASE
)
_START = re.compile(r"\b(?:start|from|von|début|desde|kezdete)\b|起始|开始", re.IGNORECASE)
_END = re.compile(r"\b(?:end|to|bis|fin|hasta|vége)\b|终止|结束|截止", re.IGNORECASE)
_CARD = re.compile(r"credit card|kreditkarte|carte de crédit|tarjeta de crédito|carta di credito|信用卡", re.IGNORECASE)
_LONGEST_CARD_TITLE = 60  # In bytes. A longer text that mentions a card is a notice.
_LONGEST_LINE = 500


def account_number_of(cell: str) -> str | None:
    """Return the number in an account column's cell: all of it, unless it is part of a name."""
    is_number = re.search(r"\d{3}", cell) and not re.search(r"[^\W\dxX]{3}", cell)
    return cell if is_number else _number_in(cell)


def _number_in(text: str) -> str | None:
    """Return the one account number, whole or masked, that a text holds."""
    undated = _DATE.sub(lambda match: "/" if is_date(match[0]) and not match[0].isdigit() else match[0], text)
    numbers = [number for number in _NUMBER.findall(undated[:_LONGEST_LINE]) if not _YEAR.fullmatch(number)]
    return numbers[0] if len(numbers) == 1 and not _OTHER_NUMBER.search(text.partition(numbers[0])[0]) else None


@dataclass
class Titles:
    """The facts stated about one account. Dates and figures stay text until the file's spelling of them is known."""

    account_number: str | None = None
    account_type: AccountType | None = None
    currency: str | None = None
    start: str = ""
    end: str = ""
    balance_lines: list[list[str]] = field(default_factory=list)

    def read(self, cells: list[str]) -> bool:
        """Take what a line states. Return whether it is one of the known kinds."""
        filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
        if any(label_of(cell.partition(":")[0]) for cell in filled):
            if len(self.balance_lines) < MAX_STATED_BALANCES:
                self.balance_lines.append(cells)
            return True
        text = " | ".join(filled)[:_LONGEST_LINE]
        if any(_CARD.search(cell) and len(cell.encode()) <= _LONGEST_CARD_TITLE for cell in filled):
            self.account_type = "credit_card"
        if named := _CURRENCY.search(text):
            self.currency = self.currency or currency_of(named[1])
        number = None
        if label := _ACCOUNT.search(text):
            # The number is in the label's cell or the next.
            own, following, *_ = [*text[label.end() :].split(" | "), ""]
            number = _number_in(own) or (None if _OTHER_NUMBER.search(own) else _number_in(following))
            self.account_number = self.account_number or number
        return self._read_period(text) or bool(named or number)

    def _read_period(self, text: str) -> bool:
        found = [match for match in _DATE.finditer(text) if is_date(match[0])]
        if len(found) == 2 and _PERIOD.search(text[: found[0].start()]):
            self.start, self.end = found[0][0], found[1][0]
            return True
        is_read, position = False, 0
        for match in found:
            label, position = text[position : match.start()][-25:], match.end()
            if _START.search(label):
                self.start, is_read = match[0], True
            elif _END.search(label):
                self.end, is_read = match[0], True
        return is_read

    def period(self, order: DateOrder | None) -> tuple[date, date] | None:
        start, end = parse_date(self.start, order), parse_date(self.end, order)
        return (start, end) if start and end and start <= end else None

    def balances(self, mark: DecimalMark) -> list[tuple[str, Amount]]:
        """Return each stated balance with its kind: the first figure after its label."""
        found = []
        for cells in self.balance_lines:
            kind = None
            for piece in (piece for cell in cells for piece in (cell.split(":") if ":" in cell else [cell])):
                if kind and not is_date(piece) and (amount := amount_in(piece, mark)):
                    found.append((kind, amount))
                    kind = None
                else:
                    kind = label_of(piece) or kind
        return found
