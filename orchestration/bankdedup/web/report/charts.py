"""Where things go in the charts. Places across are percentages, so a chart fits any width with its text unscaled.

Floats here are positions, and are never shown as money.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby

from psycopg.rows import DictRow

_MOST_LABELS = 12


@dataclass(frozen=True)
class Calendar:
    """A horizontal scale from the start of one day to the end of another."""

    first: date
    last: date

    def place(self, day: str, days_later: float = 0) -> float:
        offset = (date.fromisoformat(day) - self.first).days + days_later
        return round(100 * offset / ((self.last - self.first).days + 1), 3)

    def width(self, first: str, last: str) -> float:
        return round(self.place(last, 1) - self.place(first), 3)

    def ticks(self) -> Iterator[tuple[float, str]]:
        """The starts of months, thinned to fit."""
        months = range(
            self.first.year * 12 + self.first.month - (self.first.day == 1), self.last.year * 12 + self.last.month
        )
        starts = [date(each // 12, each % 12 + 1, 1) for each in months[:: math.ceil(len(months) / _MOST_LABELS) or 1]]
        if not starts:
            yield 0, f"{self.first.day} {self.first:%b %Y}"
        for start in starts:
            yield self.place(start.isoformat()), f"{start:%b} ’{start:%y}"


class Scale:
    """A vertical scale that includes zero and ends on round figures."""

    def __init__(self, amounts: Iterable[Decimal | None], height: int, steps: int = 4) -> None:
        values = [0.0, *(float(amount) for amount in amounts if amount is not None)]
        rough = max(max(values) - min(values), steps) / steps
        unit = 10 ** math.floor(math.log10(rough))
        self.step: float = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor >= rough)
        self.low: int = math.floor(min(values) / self.step)
        self.high: int = max(math.ceil(max(values) / self.step), self.low + 1)
        self.height = height

    def place(self, amount: Decimal | float) -> float:
        return round(self.height * (self.high - float(amount) / self.step) / (self.high - self.low), 1)

    def ticks(self) -> Iterator[tuple[float, str]]:
        for step in range(self.low, self.high + 1):
            yield self.place(step * self.step), _short(step * self.step)


def balance_lines(days: list[DictRow], calendar: Calendar, scale: Scale) -> Iterator[tuple[str, str]]:
    """Each unbroken run of known balances, as the path of its line and of the area between that and zero."""
    for is_known, run in groupby(days, key=lambda each: each["balance"] is not None):
        if is_known:
            known = list(run)
            steps = "".join(f"V{scale.place(each['balance'])}H{calendar.place(each['day'], 1)}" for each in known)
            start, zero = calendar.place(known[0]["day"]), scale.place(0)
            yield f"M{start} {scale.place(known[0]['balance'])}{steps}", f"M{start} {zero}{steps}V{zero}Z"


def _short(figure: float) -> str:
    size, suffix = next((pair for pair in ((1e9, "bn"), (1e6, "m"), (1e3, "k")) if abs(figure) >= pair[0]), (1, ""))
    return f"{figure / size:g}{suffix}".replace("-", "−")
