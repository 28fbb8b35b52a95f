"""Recast two kinds of table as ordinary ones: a history of transfers, and one whose dates are serial numbers."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from itertools import islice

from bankdedup.errors import ReadError
from bankdedup.readers.printed.words import fold, header_roles, is_total
from bankdedup.readers.table.cells import Record, amount_in, shown
from bankdedup.readers.table.columns import DATE_ROLES
from bankdedup.readers.text import EXPORT_AGAIN

_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")  # From 1982 to 2091.
_HEAD_LINES = 40
_DAY_ZERO = date(1899, 12, 30)
_TRANSFER_COLUMNS = {"direction", "sourceamountafterfees", "sourcecurrency", "targetamountafterfees", "targetcurrency"}
_PLAIN_HEADER = "Transaction ID,Status,Created on,Completed date,Payee,Payment reference,Amount,Currency"


@dataclass
class Recast:
    """Records that are rewritten below their header, each time that they are iterated."""

    records: Iterable[Record]
    header: Record
    rewrite: Callable[[int, list[str]], Iterable[list[str]]]

    def __iter__(self) -> Iterator[Record]:
        for line, cells in self.records:
            if line <= self.header[0]:
                yield self.header if line == self.header[0] else (line, cells)
            elif any(cells):
                yield from ((line, each) for each in self.rewrite(line, cells))


def recast(records: Iterable[Record]) -> Iterable[Record]:
    head = list(islice(records, _HEAD_LINES))
    for position, (line, cells) in enumerate(head[:-1]):
        if position < 5 and len(cells) > len(_TRANSFER_COLUMNS) and _TRANSFER_COLUMNS.issubset(map(fold, cells[:50])):
            return recast(Recast(records, (line, _PLAIN_HEADER.split(",")), partial(_transfer, [*map(fold, cells)])))
        below = zip(cells, head[position + 1][1], strict=False)
        serial = [at for at, (title, cell) in enumerate(below) if _SERIAL.fullmatch(cell) and _is_date_title(title)]
        if serial:
            return Recast(records, (line, cells), partial(_with_dates, serial))
    return records


def _is_date_title(title: str) -> bool:
    return not title[:1].isdigit() and not header_roles(title).keys().isdisjoint(DATE_ROLES)


def _with_dates(columns: list[int], _: int, cells: list[str]) -> Iterator[list[str]]:
    yield [
        str(_DAY_ZERO + timedelta(int(cell[:5]))) if index in columns and _SERIAL.fullmatch(cell) else cell
        for index, cell in enumerate(cells)
    ]


def _transfer(titles: list[str], line: int, cells: list[str]) -> Iterator[list[str]]:
    """Money out is the source amount with its fee, and money in is the target amount. A conversion is both."""
    row = dict.fromkeys(titles, "") | dict(zip(titles, cells, strict=False))
    if not row["direction"] and is_total(cells[0]):
        return
    sides = {"out": ["source"], "in": ["target"], "neutral": ["source", "target"]}.get(fold(row["direction"]))
    if sides is None or len(cells) != len(titles):
        raise ReadError("the line is not a whole transfer with a direction of IN, OUT or NEUTRAL", EXPORT_AGAIN, line)
    for side in sides:
        figures = [row[f"{side}amountafterfees"], (side == "source" and row.get("sourcefeeamount")) or "0"]
        amount, fee = (
            amount_in(figure, ",") if re.search(r",\d\d?$", figure) else amount_in(figure, ".") for figure in figures
        )
        if not (amount and fee):
            raise ReadError(f"{shown(figures[bool(amount)])} is not a figure", EXPORT_AGAIN, line)
        is_undone = sides == ["source"] and fold(row.get("status", "")) == "refunded"  # The money came back.
        yield [
            row.get("id", "") + f" {side}" * (len(sides) - 1),
            "cancelled" if is_undone else row.get("status", ""),
            row.get("createdon", ""),
            row.get("finishedon", ""),
            row.get("targetname" if side == "source" else "sourcename", ""),
            row.get("reference", ""),
            f"{-(amount.value + fee.value) if side == 'source' else amount.value:+.8f}".removesuffix("000000"),
            row[f"{side}currency"],
        ]
