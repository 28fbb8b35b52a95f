"""Read a list that a person keeps, such as a manifest or a seed, as a spreadsheet or an editor saved it."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bankdedup.errors import ReadError
from bankdedup.loading.submissions import Submission
from bankdedup.readers.text import open_text


def headed_rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each line's number and filled cells. The header is the first line that names the first of `columns`."""
    try:
        with Submission(path).open() as file:
            lines = open_text(file).readlines()
        start, header, delimiter = _header(lines, columns)
        reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
        for cells in reader:
            row = {name: cell for name, cell in zip(header, cells, strict=False) if name and cell.strip()}
            if len(row) < sum(1 for cell in cells if cell.strip()):
                raise ReadError("a cell is under no column", "Check the line's quoting.", start + reader.line_num)
            if row:
                yield start + reader.line_num, row
    except (csv.Error, UnicodeError) as error:
        raise ReadError(f"the text is not valid CSV ({error})", "Save it again as CSV.") from error


def _header(lines: list[str], columns: Sequence[str]) -> tuple[int, list[str], str]:
    remedy = f"Start the file with a header, whose columns may be {', '.join(columns)}."
    for number, line in enumerate(lines, start=1):
        delimiter = max(",;\t|", key=line.count)
        header = [re.sub(r"[\s-]+", "_", name.strip(' "\r\n').lower()) for name in line.split(delimiter)]
        if columns[0] in header:
            for name in filter(None, header):
                if name not in columns or header.count(name) > 1:
                    raise ReadError(
                        f"the column {name!r} is {'repeated' if name in columns else 'unknown'}", remedy, number
                    )
            return number, header, delimiter
    raise ReadError(f"no line names the column {columns[0]}", remedy)
