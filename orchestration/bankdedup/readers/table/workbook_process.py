"""A script that copies a workbook's cells from standard input to standard output, under a cap on memory.

Calamine allocates whatever grid a file describes, and aborts if it cannot. In a process of its own, a damaged or
hostile workbook costs only that process. The output is a series of marshalled (sheet, first row's number, rows).
"""

import marshal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

MAX_CELLS = 20_000_000  # In the rectangles that the sheets fill.
MAX_MEMORY_BYTES = 2048 * 1024 * 1024
TOO_LARGE = 3  # The exit status.
_BATCH_ROWS = 2000


def main() -> int:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower cap is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))

    def plain(cell: object) -> str:
        return cell.value if isinstance(cell, CellError) else str(cell)

    workbook = CalamineWorkbook.from_filelike(sys.stdin.buffer)
    cell_count = 0
    for name in [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]:
        sheet = workbook.get_sheet_by_name(name)
        if sheet.end is None:
            continue
        cell_count += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cell_count > MAX_CELLS:
            return TOO_LARGE
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        number = 1
        while batch := [*islice(rows, _BATCH_ROWS)]:
            cells = [[cell if type(cell) in (str, float, int) else plain(cell) for cell in row] for row in batch]
            marshal.dump(marshal.dumps((name, number, cells)), sys.stdout.buffer)
            number += len(batch)
    return 0


if __name__ == "__main__":
    sys.exit(main())
