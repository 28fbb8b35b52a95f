"""Turn entries into signed rows, in each way that their layout allows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product

from bankdedup.readers.pdf import vocabulary
from bankdedup.readers.pdf.tables import Entry, Figure
from bankdedup.readers.printed.amounts import Amount
from bankdedup.readers.printed.words import CELLS, FLAGS, fold, plain

COLUMN_WIDTH_POINTS = 25  # Figures whose right edges are closer than this stand in one column.
MOST_ROWS_BETWEEN_BALANCES = 8

Group = tuple[str, str]  # A heading and a column. Its rows are signed by one convention.


@dataclass(slots=True, eq=False)
class Movement:
    entry: Entry
    value: Decimal  # Money in is positive.
    balance: Amount | None
    group: Group | None  # None if a mark, a column's title or a heading leaves no doubt about the sign.


def readings(entries: list[Entry], is_owed: bool) -> Iterator[list[Movement]]:
    """Yield the rows with and without the undated ones, which may be subtotals or amounts in another currency."""
    # Undated zeros, such as a card's lines of interest, are rows only where undated rows are the habit.
    habitual = {entry.table for entry in entries if not entry.has_own_date and entry.figures[0].amount.value}
    everything = [entry for entry in entries if entry.has_own_date or (entry.table in habitual and entry.dates)]
    interest = [entry for entry in entries if not entry.dates and entry.figures[0].amount.value]
    dated = [entry for entry in entries if entry.has_own_date]
    could_end_in_balance = any(len(entry.figures) > 1 and entry.figures[0].role is None for entry in entries)
    has_fees = any(figure.role == "fee" for entry in entries for figure in entry.figures)
    for chosen in dict.fromkeys(map(tuple, (everything + interest, everything, dated + interest, dated))):
        for ends_in_balance in (True, False) if could_end_in_balance else (False,):
            movements = _movements(list(chosen), is_owed, ends_in_balance)
            yield movements
            if has_fees:
                yield [replace(each, value=each.value - _fee(each.entry)) for each in movements]


def _fee(entry: Entry) -> Decimal:
    """Return a fee that stands beside the row's amount. One that stands alone is the amount."""
    fees = [abs(figure.amount.value) for figure in entry.figures if figure.role == "fee"]
    return fees[0] if fees and any(figure.role not in ("fee", "balance") for figure in entry.figures) else Decimal()


def _movements(entries: list[Entry], is_owed: bool, ends_in_balance: bool) -> list[Movement]:
    columns: dict[Group, list[tuple[Movement, Figure]]] = defaultdict(list)
    movements = []
    edges: dict[str, list[float]] = defaultdict(list)
    for entry in entries:
        figures, balance = _amounts_and_balance(entry.figures, ends_in_balance)
        for figure in figures:
            movements.append(Movement(entry, figure.amount.value, balance if figure is figures[-1] else None, None))
            column = figure.role or _column_by_position(figure, edges[entry.table.heading])
            columns[entry.table.heading, column].append((movements[-1], figure))
    for group, members in columns.items():
        _sign_column(group, members, is_owed)
    return movements


def _amounts_and_balance(figures: list[Figure], ends_in_balance: bool) -> tuple[list[Figure], Amount | None]:
    if figures[0].role is None:
        has_balance = ends_in_balance and len(figures) > 1
        amounts = figures[:-1] if has_balance else figures
        amounts = [each for each in amounts if each.amount.value] or amounts
        return amounts[-1:], figures[-1].amount if has_balance else None
    balance = next((figure.amount for figure in figures if figure.role == "balance"), None)
    sided = [figure for figure in figures if figure.role in ("credit", "debit")]
    # Some banks fill the empty side with a zero. Of two amounts, the first is in a foreign currency.
    amounts = [figure for figure in sided if figure.amount.value] or sided[:1]
    amounts = amounts or [figure for figure in figures if figure.role == "amount"][-1:]
    return amounts or [figure for figure in figures if figure.role == "fee"][:1], balance


def _column_by_position(figure: Figure, edges: list[float]) -> str:
    for index, edge in enumerate(edges):
        if abs(edge - figure.token.right) < COLUMN_WIDTH_POINTS:
            return str(index)
    edges.append(figure.token.right)
    return str(len(edges) - 1)


def _sign_column(group: Group, members: list[tuple[Movement, Figure]], is_owed: bool) -> None:
    heading, column = group
    marks = [figure.amount.direction or _direction_cell(movement.entry) for movement, figure in members]
    unmarked = [figure.amount for (_, figure), mark in zip(members, marks, strict=True) if not mark]
    is_sided = column in ("credit", "debit", "fee")
    usual = (1 if column == "credit" else -1) if is_sided else section_sign(heading) or _payments_sign(heading, is_owed)
    signs = Counter(amount.value > 0 for amount in unmarked if amount.value)
    marks_only_credits = not signs[False] and not is_sided and any(amount.has_plus for amount in unmarked)
    signs_every_figure = signs[False] and any(amount.has_plus for amount in unmarked)
    # Under a heading, figures of both signs suggest that the heading was some other table's.
    is_certain = is_sided or bool(section_sign(heading) and vocabulary.SURE_SECTION.search(heading) and len(signs) < 2)
    if usual:
        # Whichever sign most figures carry means the column's or the section's direction. The other is a reversal.
        convention = -usual if signs[False] > signs[True] else usual
    elif not signs[False] and (marks_only_credits or len(set(marks) - {None}) == 1):
        convention = 1 if "debit" in marks else -1
    else:
        convention = -1 if is_owed else 1
    for (movement, figure), mark in zip(members, marks, strict=True):
        if mark or (marks_only_credits and figure.amount.has_plus):
            movement.value = -abs(movement.value) if mark == "debit" else abs(movement.value)
        elif signs_every_figure and not figure.amount.has_plus and movement.entry.line.is_scanned:
            movement.value, movement.group = -abs(movement.value) * convention, group  # A scan can lose a minus.
        else:
            movement.value *= convention
            movement.group = None if is_certain else group


def _direction_cell(entry: Entry) -> str | None:
    """Read a column such as "Type" that says Debit or Credit."""
    header = entry.table.header
    if not header or "amount" not in header.roles:
        return None
    flags = [token for token in entry.line.tokens if token.is_alone and fold(token.text) in CELLS["plain_flags"]]
    for token, column in product(flags, header.columns):
        if token.gap_to(column.left, column.right) < 0 and vocabulary.DIRECTION_COLUMN.search(plain(column.title)):
            return FLAGS[fold(token.text)]
    return None


def section_sign(heading: str) -> int:
    return bool(vocabulary.CREDIT_SECTION.search(heading)) - bool(vocabulary.DEBIT_SECTION.search(heading))


def _payments_sign(heading: str, is_owed: bool) -> int:
    """Payments go into a card, and out of a bank account."""
    return (1 if is_owed else -1) if vocabulary.PAYMENT_SECTION.search(heading) else 0


def signed_by_balances(movements: list[Movement], opening: Decimal, convention: int) -> list[Movement] | None:
    """Sign rows that nothing else signs by the steps of the running balance, if each step has one explanation."""
    result: list[Movement] = []
    waiting: list[Movement] = []
    for movement in movements:
        waiting.append(movement)
        if len(waiting) > MOST_ROWS_BETWEEN_BALANCES:
            return None
        if movement.balance:
            balance = movement.balance.signed(convention)
            choices = product(*({each.value, -each.value} if each.group else {each.value} for each in waiting))
            fitting = [values for values in choices if opening + sum(values) == balance]
            if len(fitting) != 1:
                return None
            result += [replace(each, value=value) for each, value in zip(waiting, fitting[0], strict=True)]
            opening, waiting = balance, []
    return None if waiting else result
