"""What the benchmark measured, the targets that it is held to, and both as Markdown."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct


class Bound(Struct, frozen=True):
    """A limit on a figure's value, or on its ratio to the baseline."""

    of: Literal["value", "ratio"]
    sign: Literal["≥", "≤"]
    limit: float

    def holds(self, value: float | None, ratio: float | None) -> bool:
        measured = value if self.of == "value" else ratio
        return measured is not None and (measured >= self.limit if self.sign == "≥" else measured <= self.limit)

    def __str__(self) -> str:
        return f"{self.sign} {self.limit:,g}{'×' if self.of == 'ratio' else ''}"


class Figure(Struct, kw_only=True):
    section: str
    work: str
    value: float | None  # None if the work ran out of time.
    unit: str
    baseline_name: str | None = None
    baseline: float | None = None
    ratio: float | None = None  # The value over the baseline.
    must: Sequence[Bound] = ()
    needs_one_must: bool = False  # Any one of the bounds is enough.
    goal: Bound | None = None
    met: Literal["goal", "must", "no"] | None = None

    def __post_init__(self) -> None:
        if self.value is not None and self.baseline:
            self.ratio = self.value / self.baseline
        if not self.must:
            return
        if not (any if self.needs_one_must else all)(bound.holds(self.value, self.ratio) for bound in self.must):
            self.met = "no"
        else:
            self.met = "goal" if self.goal and self.goal.holds(self.value, self.ratio) else "must"


class Accuracy(Struct, kw_only=True):
    portfolio: str
    method: str
    transactions: int
    wrong_per_10000: float
    lost: int
    doubled: int
    applications: int
    exact_applications: int
    median_review_items: float | None = None
    mean_review_items: float | None = None


class Report(Struct, kw_only=True):
    scale: float
    hardware: str
    figures: list[Figure] = []
    accuracy: list[Accuracy] = []
    notes: list[str] = []


def markdown(report: Report) -> str:
    parts = []
    if report.figures:
        header = ["Work", "Figure", "Baseline", "Ratio", "Must", "Goal", "Met"]
        parts.append(_table(header, map(_figure_cells, report.figures)))
    if report.accuracy:
        header = ["Portfolio", "Method", "Wrong per 10,000", "Lost", "Doubled", "Applications exact", "Review items"]
        parts.append(_table(header, map(_accuracy_cells, report.accuracy)))
    return "\n\n".join([*parts, f"Hardware: {report.hardware}.", *report.notes])


def _figure_cells(figure: Figure) -> list[str]:
    return [
        figure.work,
        "timed out" if figure.value is None else f"{_number(figure.value)} {figure.unit}",
        "" if figure.baseline is None else f"{_number(figure.baseline)} {figure.unit}, {figure.baseline_name}",
        "" if figure.ratio is None else f"{_number(figure.ratio)}×",
        (" or " if figure.needs_one_must else " and ").join(map(str, figure.must)),
        str(figure.goal or ""),
        {"goal": "yes, and the goal", "must": "yes", "no": "**no**", None: ""}[figure.met],
    ]


def _accuracy_cells(line: Accuracy) -> list[str]:
    has_queue = line.median_review_items is not None
    return [
        f"{line.portfolio}, {line.transactions:,} transactions",
        line.method,
        _number(line.wrong_per_10000),
        f"{line.lost:,}",
        f"{line.doubled:,}",
        f"{line.exact_applications:,} of {line.applications:,}",
        f"median {line.median_review_items:g}, mean {line.mean_review_items:.1f}" if has_queue else "",
    ]


def _number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def _table(header: list[str], lines: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *lines])
