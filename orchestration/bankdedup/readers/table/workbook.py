"""Read XLS and XLSX workbooks as records, within limits."""

import io
import marshal
import zipfile
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.readers.isolation import isolated
from bankdedup.readers.table.cells import Number, Record

MAX_WORKBOOK_BYTES = 100 * MEGABYTE
MAX_EXPANDED_BYTES = 600 * MEGABYTE
MAX_CELLS = 20_000_000  # In the rectangles that the sheets fill.
_BATCH_ROWS = 2000
_USE_CSV = "Save it as CSV, or export a shorter period."


class Sheet:
    """A sheet's records, from its start each time that it is iterated. They stay packed until then."""

    def __init__(self) -> None:
        self.batches: list[bytes] = []

    def __iter__(self) -> Iterator[Record]:
        for number, row in enumerate((row for batch in self.batches for row in marshal.loads(batch)), 1):
            yield number, [cell if type(cell) is str else _number(cell) for cell in row]


def _number(value: float) -> Number:
    """Write a float as the sheet shows it: in its shortest form, without the noise that binary sums leave."""
    text = repr(value).removesuffix(".0")
    if len(text) > 10 or "e" in text:
        text = format(Decimal(f"{round(value, 8):.15g}"), "f")
    return Number(text)


def read_sheets(file: BinaryIO) -> dict[str, Sheet]:
    """Return each sheet that holds any cell, by name."""
    if file.seek(0, 2) > MAX_WORKBOOK_BYTES:
        raise ReadError(f"the workbook is over {MAX_WORKBOOK_BYTES // MEGABYTE} MB", _USE_CSV)
    cause = "the file is not a workbook, or is damaged, encrypted or too large to open"
    sheets: dict[str, Sheet] = {}
    file.seek(0)
    for name, batch in isolated(_batches, file.read(), ReadError(cause, "Save it as XLSX or CSV with no password.")):
        sheets.setdefault(name, Sheet()).batches.append(batch)
    return sheets


def _batches(content: bytes) -> Iterator[tuple[str, bytes]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
    if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
        raise ReadError(f"the workbook expands to over {MAX_EXPANDED_BYTES // MEGABYTE} MB", _USE_CSV)
    workbook, cell_count = CalamineWorkbook.from_filelike(io.BytesIO(content)), 0
    for name in [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]:
        sheet = workbook.get_sheet_by_name(name)
        if sheet.end is None:
            continue
        cell_count += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cell_count > MAX_CELLS:
            raise ReadError(f"the workbook's sheets span over {MAX_CELLS:,} cells", f"Delete stray cells. {_USE_CSV}")
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        while batch := [[_storable(cell) for cell in row] for row in islice(rows, _BATCH_ROWS)]:
            yield name, marshal.dumps(batch)


def _storable(cell: object) -> object:
    return cell if type(cell) in (str, float, int) else str(getattr(cell, "value", cell))  # An error has a value.
