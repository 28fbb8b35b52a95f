"""Rewrite a seed, as a spreadsheet or an editor saved it, in the one form that dbt reads.

Only the form is settled here. macros/check_seed.sql judges the values, for plain dbt as well.
"""

import csv
import re
from pathlib import Path

from bankdedup.errors import BankdedupError
from bankdedup.readers.text import open_text


def copy_as_plain_csv(source: Path, target: Path, *, like: Path) -> None:
    """Write `source` as UTF-8 with commas and no empty rows, under the header of the shipped seed `like`."""
    columns = like.read_text(encoding="utf-8").partition("\n")[0].split(",")
    try:
        with source.open("rb") as file:
            rows = _rows(open_text(file).readlines(), columns)
    except (csv.Error, ValueError) as error:
        raise BankdedupError(f"{source}: {error}. Save it as CSV under the header {','.join(columns)}.") from error
    with target.open("w", encoding="utf-8", newline="") as output:
        writer = csv.DictWriter(output, columns)
        writer.writeheader()
        writer.writerows(rows)


def _rows(lines: list[str], columns: list[str]) -> list[dict[str, str]]:
    start, header, delimiter = _header(lines, columns)
    reader = csv.reader(lines[start:], delimiter=delimiter, strict=True)
    rows = []
    for cells in reader:
        row = {name: cell for name, cell in zip(header, cells, strict=False) if name and cell.strip()}
        if len(row) < sum(1 for cell in cells if cell.strip()):
            raise ValueError(f"line {start + reader.line_num} has a cell under no column")
        if row:
            rows.append(row)
    return rows


def _header(lines: list[str], columns: list[str]) -> tuple[int, list[str], str]:
    for number, line in enumerate(lines, start=1):
        delimiter = max(",;\t|", key=line.count)
        header = [re.sub(r"[\s-]+", "_", name.strip(' "\r\n').lower()) for name in line.split(delimiter)]
        if columns[0] in header:
            for name in filter(None, header):
                if name not in columns or header.count(name) > 1:
                    raise ValueError(f"the column {name!r} is {'repeated' if name in columns else 'unknown'}")
            return number, header, delimiter
    raise ValueError(f"no line names the column {columns[0]}")
