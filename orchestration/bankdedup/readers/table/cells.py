"""Read one cell as a date or a figure, quickly in the ordinary case, and settle a file's spelling of both."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache

from bankdedup.errors import without_account_numbers
from bankdedup.readers.printed.amounts import MARKS, Amount, DecimalMark, parse_amount, possible_marks
from bankdedup.readers.printed.dates import DateOrder, parse_date
from bankdedup.readers.table.profile import needs_profile, setting

Record = tuple[int, list[str]]  # A line's number and its cells.
Located = Sequence[tuple[int, str]]  # Cells, each with its line's number.

_BEFORE_TIME = re.compile(r"(\d+[-/.]\d+[-/.]\d+)[ T]+\d\d?:\d\d")
_SCIENTIFIC = re.compile(r" *([-+]?[0-9][.,][0-9]{1,20}[Ee][-+][0-9]{2}) *")
_MAX_REMEMBERED_DATES = 20_000
_FILLERS = frozenset({"", "-", "--", "---", "–", "—", "n/a", "na", "null"})


class Number(str):
    """A spreadsheet's numeric cell. It has a decimal point, whatever mark the sheet's text cells use."""

    __slots__ = ()


class Dates(dict[str, date | None]):
    """Maps a cell to its date, or to None. A file has few distinct days, so each is parsed once."""

    def __init__(self, order: DateOrder | None) -> None:
        self.order = order

    def __missing__(self, text: str) -> date | None:
        if timed := _BEFORE_TIME.match(text):
            return self[timed[1]]
        if len(self) > _MAX_REMEMBERED_DATES:
            self.clear()
        day = self[text] = parse_date(text, self.order)
        return day


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _FILLERS


@lru_cache(maxsize=1024, typed=True)
def any_amount(cell: str) -> Amount | None:
    """Read a cell before the decimal mark is known, when only its sign and its marks matter."""
    return amount_in(cell, ".") or amount_in(cell, ",")


@lru_cache(maxsize=1024, typed=True)  # Deciding a file's layout reads the same cells many times.
def amount_in(cell: str, mark: DecimalMark) -> Amount | None:
    if ("E" in cell or "e" in cell) and (scientific := _SCIENTIFIC.fullmatch(cell)):
        value = Decimal(scientific[1].replace(",", "."))
        # Short of the cents, a spreadsheet has rounded it for display.
        return parse_amount(format(value, "f"), ".") if int(value.as_tuple().exponent) <= -2 else None
    # Exports put an apostrophe before a minus, so that a spreadsheet does not take the cell for a formula.
    return parse_amount(cell.removeprefix("'"), "." if isinstance(cell, Number) else mark)


def is_rounded_id(cell: str) -> bool:
    """Say whether a spreadsheet has rounded an id, as in 8.20671E+17, so that different rows may share it."""
    return "E+" in cell or (isinstance(cell, Number) and len(cell) > 15)


def shown(cell: str) -> str:
    """Quote a cell in a message, without any account number that it may hold."""
    return repr(without_account_numbers(cell.strip()[:200])[:60])


@lru_cache(maxsize=1024)
def without_time(text: str) -> str:
    return timed[1] if (timed := _BEFORE_TIME.match(text)) else text


def choose_mark(
    cells: Located, support: Callable[[DecimalMark], int] = lambda mark: 0, has_no_cents: bool = False
) -> DecimalMark:
    """Decide the decimal mark from the figures, then by how many running balances each supports, or refuse the file."""
    printed = [(line, text) for line, text in cells if not isinstance(text, Number)]
    marks = possible_marks({text for _, text in printed})
    if len(marks) == 1:
        return marks[0]
    if not marks:
        return max(MARKS, key=lambda mark: sum(parse_amount(text, mark) is not None for _, text in printed))
    if support(".") != support(","):
        return max(MARKS, key=support)
    line, text = next(cell for cell in printed if any_amount(cell[1]) and not parse_amount(cell[1]))
    if has_no_cents:
        return "." if "," in text else ","
    cause = f"the number format is ambiguous: the mark in {shown(text)} could set off decimals or thousands"
    raise needs_profile(cause, setting("decimal_mark", MARKS), line=line)
