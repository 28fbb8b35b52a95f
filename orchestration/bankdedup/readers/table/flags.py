"""Find the columns that mark rows as debit or credit, or as pending. Their headers are often missing or vague."""

from bankdedup.readers.printed.words import CELLS, FLAGS, fold, header_roles, names_both_ways
from bankdedup.readers.table.columns import Table
from bankdedup.readers.table.profile import Profile
from bankdedup.records import Direction


def known_flags(profile: Profile) -> dict[str, Direction]:
    """Return the direction of each flag, by its folded text."""
    named: dict[Direction, tuple[str, ...]] = {"debit": profile.debit_flags, "credit": profile.credit_flags}
    return FLAGS | {fold(flag): direction for direction, flags in named.items() for flag in flags}


def find_flag(table: Table, profile: Profile) -> None:
    if "flag" in profile.columns or "amount" not in table.columns:
        return
    flags = known_flags(profile)
    is_signed = table.has_negatives(table.columns["amount"])
    found: list[tuple[int, int, int]] = []
    for index in table.unused():
        filled = [cells[index] for _, cells in table.sample if cells[index].strip()]
        if is_signed and not all(fold(cell) in flags for cell in filled):
            continue
        texts = list(map(fold, filled))
        known = [text for text in texts if text in flags]
        directions = {flags[text] for text in known}
        header = table.header_at(index)
        is_named = names_both_ways(header)
        if len(known) < len(texts):
            # Among unsigned amounts, a flag that is not known is a row to refuse, not a column to overlook.
            is_flag = is_named or (len(directions) == 2 and 2 * len(known) > len(texts))
        else:
            # A column of nothing but C could as well mean "cleared", and one of "Deposit" be the description.
            is_plain = bool(known) and set(known) <= CELLS["plain_flags"] and "description" not in header_roles(header)
            is_flag = len(directions) == 2 or is_plain or (is_named and bool(known))
        if is_flag:
            found.append((len(directions), len(known), -index))
    if found:
        table.columns["flag"] = -max(found)[2]


def find_status(table: Table, profile: Profile) -> None:
    if "status" in table.columns or "status" in profile.columns:
        return
    for index in sorted(set(table.unused()) - set(table.description)):
        if not CELLS["plain_statuses"].isdisjoint(map(fold, set(table.values(index)))):
            table.columns["status"] = index
            return
