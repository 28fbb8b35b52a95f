"""Follow a running balance."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import compress

Step = tuple[Decimal | None, Decimal | None]  # A row's amount, and the balance after it if one is printed.


def links(steps: Iterable[Step], balance: Decimal | None = None) -> Iterator[bool]:
    """Say of each row whether its balance follows from the last one and the amounts since."""
    for amount, printed in steps:
        balance = None if balance is None else balance + (amount or 0)
        yield printed is not None and printed == balance
        balance = balance if printed is None else printed


def count_links(amounts: Sequence[Decimal | None], balances: Sequence[Decimal | None]) -> int:
    """Count the balances that move as the amounts say, reading down or up the table."""
    steps = list(zip(amounts, balances, strict=True))
    return max(sum(bool(amount) for amount, _ in compress(way, links(way))) for way in (steps, steps[::-1]))
