"""What the lines around a table say: the account, its type and currency, the period and the balances."""

import re
from dataclasses import dataclass, field
from datetime import date

from bankdedup.readers.amounts import Amount, DecimalMark
from bankdedup.readers.dates import DateOrder, parse_date
from bankdedup.readers.table.cells import amount_in, is_date
from bankdedup.readers.table.words import currency_of, label_of
from bankdedup.records import AccountType

_DATE = re.compile(
    r"(?<!\d)(?:\d{1,4}[-/.年]\d\d?[-/.月]\d{1,4}|\d\d?[- ][^\W\d]{3,9}[- ]\d{2,4}|[^\W\d]{3,9} \d\d?, \d{4}|\d{8})(?!\d)"
)
_NUMBER = re.compile(
    r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b|(?<![\w*])(?:[*xX•]{2,}[- ]?)*\d[\d*xX -]{2,}\d[A-Z]?\b"
)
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
_LONGEST_LINE = 500


def account_number_in(text: str) -> str | None:
    """Return the one account number, whole or masked, that a text holds."""
    numbers = [number for number in _NUMBER.findall(text[:_LONGEST_LINE]) if number.isdigit() or not is_date(number)]
    return numbers[0] if len(numbers) == 1 else None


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
            self.balance_lines.append(cells)
            return True
        text = " | ".join(filled)[:_LONGEST_LINE]
        if _CARD.search(text):
            self.account_type = "credit_card"
        if named := _CURRENCY.search(text):
            self.currency = self.currency or currency_of(named[1])
        number = None
        if label := _ACCOUNT.search(text):
            # The number is in the label's cell or the next.
            number = next(filter(None, map(account_number_in, text[label.end() :].split(" | ")[:2])), None)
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
