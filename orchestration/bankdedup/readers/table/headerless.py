"""Give roles to the columns of a table with no known header, by what they hold and by what adds up."""

import re
from decimal import Decimal
from itertools import combinations

from bankdedup.readers.printed.accounts import OWED
from bankdedup.readers.printed.amounts import MARKS, DecimalMark, currency_of
from bankdedup.readers.printed.balances import count_links
from bankdedup.readers.printed.dates import is_date
from bankdedup.readers.table.cells import Number, amount_in, any_amount
from bankdedup.readers.table.columns import MONEY_ROLES, Table
from bankdedup.records import Hints

_MAX_MONEY_COLUMNS = 8
_BARE_DIGITS = re.compile(r"\s*\d+\s*")


def assign_by_content(table: Table, hints: Hints) -> None:
    free = list(filter(table.values, table.unused()))
    dates = [index for index in free if table.holds(index, is_date)]
    # Eight digits can also be a reference, so spelled-out dates come first.
    dates.sort(key=lambda index: (table.holds(index, _BARE_DIGITS.fullmatch), -len(table.values(index))))
    for role, index in zip([role for role in ("date", "value_date") if role not in table.columns], dates, strict=False):
        table.columns[role] = index
    for index in free:
        if all(map(currency_of, table.values(index))) and len(table.values(index)) == len(table.sample):
            table.columns.setdefault("currency", index)
    if not any(role in table.columns for role in MONEY_ROLES):
        figures = [index for index in free if index not in dates and table.holds(index, any_amount)]
        money = [index for index in figures if not all(map(_BARE_DIGITS.fullmatch, table.values(index)))]
        if any(isinstance(cell, Number) for index in figures for cell in table.values(index)):
            money = figures  # A sheet stores 500.00 as 500.
        table.columns |= _money_roles(table, (money or figures)[:_MAX_MONEY_COLUMNS], hints)


def _money_roles(table: Table, money: list[int], hints: Hints) -> dict[str, int]:
    if len(money) == 1:
        return {"amount": money[0]}
    cells = [cell for index in money for cell in table.values(index)]
    mark = max(MARKS, key=lambda mark: sum(bool(amount_in(cell, mark)) for cell in cells))
    figures = {index: _figures(table, index, mark) for index in money}
    filled = {index: {row for row, figure in enumerate(figures[index]) if figure} for index in money}
    pairs = [(first, second) for first, second in combinations(money, 2) if filled[first].isdisjoint(filled[second])]
    if roles := _roles_by_balance(figures, pairs, hints) or _roles_by_sign(figures, pairs):
        return roles
    cause = "the table has no known header, and it is ambiguous which column holds the amount"
    raise table.ask_for_columns(cause, amount=money or range(table.width))


def _figures(table: Table, index: int, mark: DecimalMark) -> list[Decimal]:
    return [amount.value if (amount := amount_in(cells[index], mark)) else Decimal(0) for _, cells in table.sample]


def _roles_by_balance(
    figures: dict[int, list[Decimal]], pairs: list[tuple[int, int]], hints: Hints
) -> dict[str, int] | None:
    """Take the roles under which most running balances follow from the amounts."""
    options = [({"amount": index}, amounts) for index, amounts in figures.items()]
    options += [({"amount": index}, [-amount for amount in amounts]) for index, amounts in figures.items()]
    for first, second in pairs:
        net = [abs(other) - abs(one) for one, other in zip(figures[first], figures[second], strict=True)]
        options.append(({"debit": first, "credit": second}, net))
        # A balance that grows with the first column is a card's debt, or else that column is money in.
        is_owed = hints.account_type in OWED
        if is_owed or hints.account_type or sum(map(bool, figures[second])) > sum(map(bool, figures[first])):
            roles = {"debit": first, "credit": second} if is_owed else {"debit": second, "credit": first}
            options.append((roles, [-amount for amount in net]))
    best, best_links = None, 0
    for roles, amounts in options:
        for balance in figures.keys() - roles.values():
            links = count_links(amounts, figures[balance])
            is_whole = sum(map(bool, amounts)) >= 0.9 * len(amounts)
            if is_whole and links > best_links and 2 * links >= len(amounts) - 1:
                best, best_links = roles | {"balance": balance}, links
    return best


def _roles_by_sign(figures: dict[int, list[Decimal]], pairs: list[tuple[int, int]]) -> dict[str, int] | None:
    """With no balance that adds up, trust only signs: one column with minus signs, and what goes with it."""
    signed = [index for index, amounts in figures.items() if min(amounts) < 0]
    if len(signed) != 1:
        return None
    (amount,) = signed
    if all(figures[amount]):
        return {"amount": amount} if len(figures) == 2 and amount == min(figures) else None
    partners = [first + second - amount for first, second in pairs if amount in (first, second)]
    return {"debit": amount, "credit": partners[0]} if len(partners) == 1 and max(figures[amount]) <= 0 else None
