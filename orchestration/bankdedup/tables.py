"""Write a query's result as CSV."""

import csv
import re
from typing import Any, TextIO

import psycopg
from psycopg.postgres import types

_TEXT_TYPES = {types[name].oid for name in ("text", "varchar", "bpchar", "name")}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def as_spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return "'" + text if _FORMULA.match(text) else text


def write_csv(file: TextIO, cursor: psycopg.Cursor[Any]) -> None:
    """Write the cursor's result under a header, with values as Postgres prints them."""
    columns, result = cursor.description or [], cursor.pgresult
    assert result is not None
    is_text = [column.type_code in _TEXT_TYPES for column in columns]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(column.name for column in columns)
    for row in range(result.ntuples):
        cells = ((result.get_value(row, position) or b"").decode() for position in range(len(columns)))
        writer.writerow(as_spreadsheet_text(cell) if text else cell for cell, text in zip(cells, is_text, strict=True))
