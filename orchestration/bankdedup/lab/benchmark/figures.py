"""What the benchmark measured, and the same as Markdown."""

from collections.abc import Iterable

from msgspec import Struct


class Figure(Struct):
    section: str
    work: str
    unit: str
    value: float
    baseline_name: str
    baseline: float
    ratio: float = 0  # The value over the baseline. Less is better.

    def __post_init__(self) -> None:
        self.ratio = self.value / self.baseline


class Accuracy(Struct, kw_only=True):
    portfolio: str
    method: str
    transactions: int
    wrong_per_10000: float
    lost: int
    doubled: int
    applications: int
    exact_applications: int
    wrong_money_in: int  # Applications whose money in is off by over 0.5%.
    median_review_items: float | None = None


class Report(Struct, kw_only=True):
    scale: float
    hardware: str
    figures: list[Figure]
    accuracy: list[Accuracy]
    notes: list[str]


def markdown(report: Report) -> str:
    tables = [_table(map(_figure_cells, report.figures)), _table(map(_accuracy_cells, report.accuracy))]
    return "\n\n".join([*filter(None, tables), f"Hardware: {report.hardware}.", *report.notes])


def _figure_cells(figure: Figure) -> dict[str, str]:
    return {
        "Work": figure.work,
        "Figure": f"{_number(figure.value)} {figure.unit}",
        "Baseline": f"{_number(figure.baseline)} {figure.unit}, {figure.baseline_name}",
        "Ratio": f"{_number(figure.ratio)}×",
    }


def _accuracy_cells(line: Accuracy) -> dict[str, str]:
    return {
        "Portfolio": f"{line.portfolio}, {line.transactions:,} transactions",
        "Method": line.method,
        "Wrong per 10,000": _number(line.wrong_per_10000),
        "Lost": f"{line.lost:,}",
        "Doubled": f"{line.doubled:,}",
        "Applications exact": f"{line.exact_applications} of {line.applications}",
        "Money in off": str(line.wrong_money_in),
        "Review items": "" if line.median_review_items is None else f"{line.median_review_items:g}",
    }


def _number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def _table(rows: Iterable[dict[str, str]]) -> str:
    body = list(rows)
    lines = [list(body[0]), ["---"] * len(body[0]), *(row.values() for row in body)] if body else []
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
