"""Find a table's header, and give its columns their roles: by the profile, by their headers, or by what they hold."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from bankdedup.errors import ReadError
from bankdedup.readers.printed.amounts import currency_in_header, currency_of
from bankdedup.readers.printed.dates import is_date
from bankdedup.readers.printed.words import fold, header_roles, label_of, names_both_ways, phrases, status_of, words_of
from bankdedup.readers.table.cells import Record, any_amount, is_blank, shown
from bankdedup.readers.table.profile import Column, Profile, needs_profile, setting

MAX_TITLE_LINES = 200
SAMPLE_ROWS = 200
DATE_ROLES = ("date", "purchase_date", "value_date")
MONEY_ROLES = ("amount", "debit", "credit")
_OTHER_PARTY = phrases("header_parts", "other_party")
_CARD_HOLDERS = ("cardmember", "cardholder")
_VAGUE_ACCOUNTS = ("product", "produit")


@dataclass
class Table:
    """Where a table starts, and a sample of it to decide by."""

    records: Iterable[Record]
    header: list[str]  # Empty if it has none.
    first_line: int  # The header's line, or the first row's.
    titles: list[Record]
    sample: list[Record]  # Lines that hold a date and a figure, padded to the table's width.
    width: int
    columns: dict[str, int] = field(default_factory=dict)  # By role, from 0.
    description: list[int] = field(default_factory=list)
    _values: dict[tuple[int, int], list[str]] = field(default_factory=dict, init=False)  # The sample only grows.

    def values(self, index: int) -> list[str]:
        """Return a column's sampled cells that are not blank."""
        if (key := (index, len(self.sample))) not in self._values:
            self._values[key] = [cells[index] for _, cells in self.sample if not is_blank(cells[index])]
        return self._values[key]

    def holds(self, index: int, test: Callable[[str], object]) -> bool:
        """Say whether most of a column's distinct cells pass a test. An empty column does."""
        distinct = list(dict.fromkeys(self.values(index)))[:30]
        return 2 * sum(bool(test(cell)) for cell in distinct) >= len(distinct)

    def has_negatives(self, index: int) -> bool:
        return any(amount and amount.value < 0 for amount in map(any_amount, self.values(index)))

    def unused(self) -> list[int]:
        return [index for index in range(self.width) if index not in self.columns.values()]

    def header_at(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def header_of(self, role: str) -> str:
        return self.header_at(self.columns.get(role, self.width))

    def name(self, index: int) -> str | int:
        """Name a column as a profile would: by its header if that is unique, else by its position."""
        header = self.header_at(index)
        return header.strip() if header.strip() and self.header.count(header) == 1 else index + 1

    def ask_for_columns(self, cause: str, **choices: Sequence[int]) -> ReadError:
        """Refuse the file with a profile that holds the columns found so far, and the choices for the rest."""
        known = {role: [index] for role, index in self.columns.items()} | choices
        lines = [setting(role, [self.name(index) for index in each]) for role, each in known.items() if each]
        hint = "# A header, or a position from 1. For separate columns, give debit and credit in place of amount."
        return needs_profile(cause, "[columns]", hint, *lines, line=self.first_line)


def looks_like_row(cells: Sequence[str]) -> bool:
    for dated, cell in enumerate(cells):
        if is_date(cell):
            return any(map(any_amount, reversed([*cells[:dated], *cells[dated + 1 :]])))  # Figures usually come last.
    return False


def header_score(cells: Sequence[str], profile: Profile) -> int:
    """Count a line's known headers, if they include a date and an amount or those that the profile names."""
    if len(cells) < 2 or any(map(is_date, cells)):
        return 0
    roles = [header_roles(cell) for cell in cells]
    found = set[str]().union(*roles)
    named = (each for columns in profile.columns.values() for each in _listed(columns))
    wanted = {each.strip().casefold() for each in named if isinstance(each, str)}
    if wanted and wanted <= {cell.strip().casefold() for cell in cells}:
        return len(cells)
    return sum(map(bool, roles)) if found.intersection(DATE_ROLES) and found.intersection(MONEY_ROLES) else 0


def find_table(records: Iterable[Record], profile: Profile) -> Table | None:
    """Find the header, or failing that the first row. Return None if there is neither."""
    filled = (record for record in records if any(map(str.strip, record[1])))
    head = list(islice(filled, MAX_TITLE_LINES + SAMPLE_ROWS))
    position = _header_position(head[:MAX_TITLE_LINES], profile)
    header = [] if position is None else head[position][1]
    if position is None:
        starts = (at for at, (_, cells) in enumerate(head[:MAX_TITLE_LINES]) if _is_unlabelled_row(cells))
        if (position := next(starts, None)) is None:
            return None
    rows = list(islice((record for record in head[position:] if _is_row_or_pending(record[1])), SAMPLE_ROWS))
    widths = Counter(len(cells) for _, cells in rows)
    usual_width = max(widths, key=lambda width: (widths[width], -width), default=0)
    width = max(len(header), usual_width)
    sample = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return Table(records, header, head[position][0], head[:position], sample, width)


def _is_row_or_pending(cells: list[str]) -> bool:
    return looks_like_row(cells) or (any(map(status_of, cells)) and any(map(any_amount, cells)))


def _is_unlabelled_row(cells: list[str]) -> bool:
    return looks_like_row(cells) and not label_of(cells[0]) and not cells[0].rstrip().endswith(":")


def _header_position(head: list[Record], profile: Profile) -> int | None:
    """Take the best header before the first row that follows one, since a summary above the table can have its own."""
    best, best_score = None, 0
    for position, (_, cells) in enumerate(head):
        if (score := header_score(cells, profile)) > best_score:
            best, best_score = position, score
        elif best is not None and _is_unlabelled_row(cells) and sum(map(bool, cells)) > 2:
            break
    return best


def _listed(named: Column | list[Column]) -> list[Column]:
    return named if isinstance(named, list) else [named]


def apply_profile(table: Table, profile: Profile) -> None:
    for role, named in profile.columns.items():
        indexes = [_index_of(table, column) for column in _listed(named) if column != 0]
        if role == "description":
            table.description = indexes
        elif len(indexes) > 1:
            raise ReadError(f"the profile gives several columns for {role}", "Give one.")
        elif indexes:
            table.columns[role] = indexes[0]


def _index_of(table: Table, column: Column) -> int:
    headers = [cell.strip().casefold() for cell in table.header]
    if isinstance(column, int) and column <= table.width:
        return column - 1
    if isinstance(column, str) and column.strip().casefold() in headers:
        return headers.index(column.strip().casefold())
    raise ReadError(f"the table has no column {column!r}", "Correct the profile's [columns].", table.first_line)


def assign_by_header(table: Table, profile: Profile) -> None:
    """Give each role that the profile leaves open to the best-named column that holds the right kind of cell."""
    roles = [header_roles(header) for header in table.header]
    tests: dict[str, Callable[[str], object]] = {
        **dict.fromkeys(DATE_ROLES, lambda cell: is_date(cell) or status_of(cell)),
        **dict.fromkeys((*MONEY_ROLES, "fee", "balance"), any_amount),
        **{"currency": currency_of, "account": bool, "status": bool, "id": bool},
    }
    has_money = any(role in table.columns for role in MONEY_ROLES)
    for role, test in tests.items():
        if role in profile.columns or (has_money and role in MONEY_ROLES):
            continue
        ranked = sorted((ranks[role], index) for index, ranks in enumerate(roles) if role in ranks)
        free = [(rank, index) for rank, index in ranked if index not in table.columns.values()]
        fitting = [(rank, index) for rank, index in free if table.holds(index, test)]
        # A plainly named column of unreadable cells is still that column, so that the message names the cell.
        if not fitting and role in ("date", *MONEY_ROLES):
            fitting = [(rank, index) for rank, index in free if rank == 0]
        if fitting:
            best = [index for rank, index in fitting if rank == fitting[0][0]]
            table.columns[role] = _only_one(table, role, best) if role in MONEY_ROLES else best[0]
    if not has_money:
        _keep_one_kind_of_money(table)
    if "account" in table.columns and "account" not in profile.columns and not _is_own_account(table, roles):
        del table.columns["account"]
    if "description" not in profile.columns:
        texts = [index for index, ranks in enumerate(roles) if "description" in ranks or "party" in ranks]
        texts = [index for index in texts if index not in table.columns.values()]
        kinds = [index for index, ranks in enumerate(roles) if "kind" in ranks]
        table.description = texts or kinds or text_columns(table)


def _only_one(table: Table, role: str, indexes: list[int]) -> int:
    """Choose among equally named money columns: the one in a named currency is what the account was charged."""
    indexes = [index for index in indexes if table.values(index)] or indexes[:1]
    priced = [index for index in indexes if currency_in_header(table.header[index])] or indexes
    if len({tuple(table.values(index)) for index in priced}) > 1:
        names = " and ".join(shown(table.header[index]) for index in priced)
        raise table.ask_for_columns(f"it is ambiguous which column is the {role}: {names} differ", **{role: priced})
    return priced[0]


def _keep_one_kind_of_money(table: Table) -> None:
    """Keep an amount column, or a pair of debit and credit columns, but not both."""
    columns = table.columns
    is_signed = "amount" in columns and table.has_negatives(columns["amount"])
    if "debit" in columns and "credit" in columns and not is_signed:
        columns.pop("amount", None)
        return
    lone = {role: columns.pop(role) for role in ("debit", "credit") if role in columns}
    # One column headed "Credit/Debit" holds both, and so does one of credits with a minus in it.
    both = [at for at in lone.values() if names_both_ways(table.header[at])]
    both += [at for role, at in lone.items() if role == "credit" and table.has_negatives(at)]
    if "amount" not in columns and both:
        columns["amount"] = both[0]
    elif lone and not is_signed:
        others = [index for index in range(table.width) if table.values(index) and table.holds(index, any_amount)]
        choices = {role: [lone[role]] if role in lone else others for role in ("debit", "credit")}
        columns.pop("amount", None)
        raise table.ask_for_columns("only one of a pair of debit and credit columns is recognised", **choices)


def _is_own_account(table: Table, roles: list[dict[str, int]]) -> bool:
    """Tell the file's own account from the other party's, which many banks also head "Account number"."""
    index = table.columns["account"]
    values = table.values(index)
    # A card's holders each have a number, and share one account.
    if len(values) < len(table.sample) or any(fold(header) in _CARD_HOLDERS for header in table.header):
        return False
    if fold(table.header[index]) in _VAGUE_ACCOUNTS:
        return "balance" in table.columns
    others = [header for header, ranks in zip(table.header, roles, strict=True) if "party" not in ranks]
    if any(word in fold(header) for header in others for word in _OTHER_PARTY):
        return True
    # The other party's account goes with its name, and is a number. One's own is used with many parties, or has a name.
    parties = [at for at, ranks in enumerate(roles) if "party" in ranks]
    pairs = {(cells[index], *(cells[at] for at in parties)) for _, cells in table.sample}
    if (parties and len(pairs) >= 2 * len(set(values))) or all(re.search(r"^[^\W\d]{3}", value) for value in values):
        return True
    is_constant = len(set(values)) == 1 and len(values) > 2
    return is_constant or not any(at < index for at in parties) or "name" in words_of(table.header[index])


def text_columns(table: Table) -> list[int]:
    """Return the unclaimed columns that hold words."""
    free = filter(table.values, table.unused())
    return [index for index in free if table.holds(index, lambda cell: words_of(cell) and not any_amount(cell))]
