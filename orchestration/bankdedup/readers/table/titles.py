"""What the lines around a table say: the account, its type and currency, the period and the balances."""

import re
from dataclasses import dataclass, field
from datetime import date

from bankdedup.readers.printed.accounts import ACCOUNT_LABEL, OTHER_NUMBER, currencies_noted, number_in, type_named
from bankdedup.readers.printed.amounts import Amount, DecimalMark
from bankdedup.readers.printed.dates import DATE, DateOrder, is_date, parse_date
from bankdedup.readers.printed.periods import periods_in
from bankdedup.readers.printed.words import label_of
from bankdedup.readers.table.cells import amount_in
from bankdedup.records import AccountType

MAX_STATED_BALANCES = 100  # More are balances of days or pages, which bracket nothing.

_PERIOD = re.compile(
    r"p[eéě]r[ií]od|zeitraum|range|\b(?:from|between|vo[nm]|du|dal|desde|van|okres)\b|范围|起止|期间", re.IGNORECASE
)
_START = re.compile(r"\b(?:start|from|von|début|desde|kezdete)\b|起始|开始", re.IGNORECASE)
_END = re.compile(r"\b(?:end|to|bis|fin|hasta|vége)\b|终止|结束|截止", re.IGNORECASE)
_LONGEST_TITLE = 60  # In bytes. A longer text that mentions a type of account is a notice.
_LONGEST_LINE = 500


def account_number_of(cell: str) -> str | None:
    """Return the number in an account column's cell: all of it, unless it is part of a name."""
    is_number = re.search(r"\d{3}", cell) and not re.search(r"[^\W\dxX]{3}", cell)
    return cell if is_number else number_in(cell)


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
        types = (type_named(cell) for cell in filled if len(cell.encode()) <= _LONGEST_TITLE)
        self.account_type = next(filter(None, types), self.account_type)
        named = next(currencies_noted(text), None)
        self.currency = self.currency or named
        number = None
        if label := ACCOUNT_LABEL.search(text):
            # The number is in the label's cell or the next.
            own, following, *_ = [*text[label.end() :].split(" | "), ""]
            number = number_in(own) or (None if OTHER_NUMBER.search(own) else number_in(following))
            self.account_number = self.account_number or number
        return self._read_period(text) or bool(named or number)

    def _read_period(self, text: str) -> bool:
        found = [match for match in DATE.finditer(text) if is_date(match[0])]
        is_named = len(found) == 2 and _PERIOD.search(text[: found[0].start()])
        if period := (found[0][0], found[1][0]) if is_named else next(periods_in(text), None):
            self.start, self.end = period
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
