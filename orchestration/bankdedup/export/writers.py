"""Write a query's result as CSV, JSON or XLSX, a row at a time."""

import csv
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, BinaryIO

import msgspec
import psycopg
from psycopg import pq, sql
from psycopg.postgres import types
from psycopg.rows import tuple_row
from psycopg.types.string import TextLoader

from bankdedup.db.connection import Connection
from bankdedup.db.pooling import pinned

_NUMBERS = ("int2", "int4", "int8", "numeric", "float4", "float8")
_HARMLESS_TYPES = {types[name].oid for name in (*_NUMBERS, "bool", "date", "timestamptz", "interval", "uuid")}
_NATIVE_TYPES = {
    oid
    for name in (*_NUMBERS, "bool", "date", "timestamptz", "text", "uuid")
    for oid in (types[name].oid, types[name].array_oid)
}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-][0-9.,]*[0-9]")
_CHUNK_ROWS = 2000
_SHEET_ROWS = 1_048_575  # Below the header.
_SHEET_DIGITS = 15
_TEXT_WIDTHS = {"description": 48, "detail": 48, "account_label": 28, "counterparty": 28}


@dataclass(frozen=True)
class Table:
    names: list[str]
    type_ids: list[int]
    rows: Iterable[tuple[Any, ...]]


def _describe(connection: Connection, statement: bytes) -> pq.abc.PGresult | None:
    """The columns that a statement would return. None if it returns none, is invalid, or is several statements."""
    with pinned(connection):
        if connection.pgconn.prepare(b"", statement).status != pq.ExecStatus.COMMAND_OK:
            return None
        described = connection.pgconn.describe_prepared(b"")
    return described if described.nfields else None


@contextmanager
def select(connection: Connection, statement: bytes, *, as_text: bool) -> Iterator[Table | str]:
    """Run SQL, and give its last result, or its status if that has no rows. A single statement's rows are streamed.

    With `as_text`, every value is as Postgres prints it. Otherwise numbers, dates, truth values and lists are Python's.
    """
    cursor = connection.cursor(row_factory=tuple_row)
    for oid in {oid for kind in types for oid in (kind.oid, kind.array_oid)} - (set() if as_text else _NATIVE_TYPES):
        cursor.adapters.register_loader(oid, TextLoader)
    if columns := _describe(connection, statement):
        size = _CHUNK_ROWS if psycopg.capabilities.has_stream_chunked() else 1
        with closing(cursor.stream(statement, size=size)) as rows:  # type: ignore[type-var]
            yield _table(columns, rows)
    else:
        result = cursor.execute(statement).set_result(-1).pgresult
        yield _table(result, cursor) if result and result.nfields else cursor.statusmessage or ""


def _table(result: pq.abc.PGresult, rows: Iterable[tuple[Any, ...]]) -> Table:
    positions = range(result.nfields)
    return Table([(result.fname(n) or b"").decode() for n in positions], [result.ftype(n) for n in positions], rows)


def as_spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return "'" + text if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


@dataclass
class _Lines:
    """The csv module quotes a carriage return only if lines end in one, so that ending is taken off here."""

    file: BinaryIO

    def write(self, line: str) -> None:
        self.file.write(line[:-2].encode() + b"\n")


def write_csv(file: BinaryIO, table: Table) -> int:
    """Write a table that was selected as text. Each writer returns the number of rows."""
    rows = iter(table.rows)
    row = next(rows, None)  # A query that fails at once leaves no header behind.
    texts = [position for position, oid in enumerate(table.type_ids) if oid not in _HARMLESS_TYPES]
    writer, count = csv.writer(_Lines(file)), 0
    writer.writerow(map(as_spreadsheet_text, table.names))
    while row is not None:
        cells = list(row)
        for position in texts:
            cells[position] = cells[position] and as_spreadsheet_text(cells[position])
        writer.writerow(cells)
        row, count = next(rows, None), count + 1
    return count


def write_json(file: BinaryIO, table: Table) -> int:
    """A list of objects, one to a line. Money is a string, so that no reader takes it for a float."""
    encode, count = msgspec.json.Encoder().encode, 0
    file.write(b"[")
    for count, row in enumerate(table.rows, start=1):
        values = (f"{value:f}" if type(value) is Decimal else value for value in row)
        file.write((b",\n" if count > 1 else b"\n") + encode(dict(zip(table.names, values, strict=True))))
    file.write(b"\n]\n")
    return count


def write_xlsx(file: BinaryIO, table: Table) -> int:
    """Rows that one sheet cannot hold go on to the next."""
    import xlsxwriter

    with tempfile.TemporaryDirectory(prefix="bankdedup-") as scratch:
        options = {"constant_memory": True, "remove_timezone": True, "use_zip64": True, "tmpdir": scratch}
        book = xlsxwriter.Workbook(file, options)
        sheet, count = _add_sheet(book, table), 0
        for count, row in enumerate(table.rows, start=1):
            line = (count - 1) % _SHEET_ROWS + 1
            if line == 1 and count > 1:
                sheet = _add_sheet(book, table)
            for column, value in enumerate(row):
                if value is not None:
                    _write_cell(sheet, line, column, value)
        book.close()
    return count


def _add_sheet(book: Any, table: Table) -> Any:
    looks = {"numeric": (14, "#,##0.00######"), "date": (12, "yyyy-mm-dd"), "timestamptz": (20, "yyyy-mm-dd hh:mm:ss")}
    by_type = {types[name].oid: look for name, look in looks.items()}
    sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for column, (name, oid) in enumerate(zip(table.names, table.type_ids, strict=True)):
        width, pattern = by_type.get(oid, (_TEXT_WIDTHS.get(name, 16), "General"))
        sheet.set_column(column, column, max(width, len(name) + 2), book.add_format({"num_format": pattern}))
        sheet.write_string(0, column, name, bold)
    return sheet


def _write_cell(sheet: Any, line: int, column: int, value: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(line, column, value)
    elif isinstance(value, int | float | Decimal) and _fits_a_cell(Decimal(str(value))):
        sheet.write_number(line, column, value)
    elif isinstance(value, date):
        sheet.write_datetime(line, column, value)
    elif (text := ", ".join(map(str, value)) if isinstance(value, list) else str(value)).startswith("<r>"):
        sheet.write_rich_string(line, column, text[:1], text[1:2], text[2:])  # Else XlsxWriter takes it for XML.
    else:
        sheet.write_string(line, column, text)


def _fits_a_cell(number: Decimal) -> bool:
    return number.is_finite() and len(number.normalize().as_tuple().digits) <= _SHEET_DIGITS


WRITERS: dict[str, Callable[[BinaryIO, Table], int]] = {"csv": write_csv, "json": write_json, "xlsx": write_xlsx}


def write_query(file: BinaryIO, connection: Connection, statement: sql.Composable, format_name: str = "csv") -> int:
    """Write a query's result, and return the number of rows."""
    with select(connection, statement.as_bytes(connection), as_text=format_name == "csv") as table:
        assert isinstance(table, Table)
        return WRITERS[format_name](file, table)
