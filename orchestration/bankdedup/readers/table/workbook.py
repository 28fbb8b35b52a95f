"""Read XLS and XLSX workbooks as records, within limits."""

import marshal
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from tempfile import TemporaryFile
from typing import IO, BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.readers.table import workbook_process
from bankdedup.readers.table.cells import Number, Record
from bankdedup.readers.table.workbook_process import MAX_CELLS, TOO_LARGE

MAX_WORKBOOK_BYTES = 100 * MEGABYTE
MAX_EXPANDED_BYTES = 600 * MEGABYTE
MAX_SECONDS = 120

_USE_CSV = "Save it as CSV, or export a shorter period."
_SAVE_AGAIN = "Open it, and save it as XLSX or CSV with no password."
_CELL_COLUMN = re.compile(rb' r="([A-Z]{1,3})[0-9]')
_ROW_NUMBER = re.compile(rb'row r="([0-9]{1,9})"')


class Sheet:
    """A sheet's records, from its start each time that it is iterated."""

    def __init__(self, store: IO[bytes]) -> None:
        self.store = store
        self.batch_offsets: list[int] = []

    def __iter__(self) -> Iterator[Record]:
        for offset in self.batch_offsets:
            self.store.seek(offset)
            _, first_number, rows = marshal.loads(marshal.load(self.store))
            for number, row in enumerate(rows, first_number):
                yield number, [cell if type(cell) is str else _number(cell) for cell in row]


def _number(value: float) -> Number:
    """Write a float as the sheet shows it: in its shortest form, without the noise that binary sums leave."""
    text = repr(value).removesuffix(".0")
    if len(text) > 10 or "e" in text:
        text = format(Decimal(f"{round(value, 8):.15g}"), "f")
    return Number(text)


@contextmanager
def open_sheets(file: BinaryIO) -> Iterator[dict[str, Sheet]]:
    """Give each sheet that holds any cell, by name."""
    if file.seek(0, 2) > MAX_WORKBOOK_BYTES:
        raise ReadError(f"the workbook is over {MAX_WORKBOOK_BYTES // MEGABYTE} MB", _USE_CSV)
    file.seek(0)
    if file.read(2) == b"PK":
        _check_archive(file)
    with TemporaryFile() as store:
        _copy_cells(file, store)
        size = store.seek(0, 2)
        store.seek(0)
        sheets: dict[str, Sheet] = {}
        while (offset := store.tell()) < size:
            name, _, _ = marshal.loads(marshal.load(store))
            sheets.setdefault(name, Sheet(store)).batch_offsets.append(offset)
        yield sheets


def _copy_cells(file: BinaryIO, store: IO[bytes]) -> None:
    command = [sys.executable, "-P", workbook_process.__file__]
    with TemporaryFile() as source:
        file.seek(0)
        shutil.copyfileobj(file, source)
        source.seek(0)
        try:
            done = subprocess.run(command, stdin=source, stdout=store, stderr=subprocess.DEVNULL, timeout=MAX_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise ReadError(f"the workbook takes over {MAX_SECONDS} seconds to open", _USE_CSV) from error
    if done.returncode == TOO_LARGE:
        raise _too_many_cells()
    if done.returncode:
        raise ReadError("the file is not a workbook, or is damaged, encrypted or too large to open", _SAVE_AGAIN)


def _too_many_cells() -> ReadError:
    return ReadError(f"the workbook's sheets span over {MAX_CELLS:,} cells", f"Delete stray cells. {_USE_CSV}")


def _check_archive(file: BinaryIO) -> None:
    """Refuse an XLSX that is past the limits before calamine allocates anything. Its memory cap stops one that lies."""
    try:
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_EXPANDED_BYTES:
                raise ReadError(f"the workbook expands to over {MAX_EXPANDED_BYTES // MEGABYTE} MB", _USE_CSV)
            sheets = [member for member in members if "worksheets/" in member.filename]
            if sum(_cells_spanned(archive.open(member)) for member in sheets) > MAX_CELLS:
                raise _too_many_cells()
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise ReadError("the workbook is damaged or cut off", _SAVE_AGAIN) from error


def _cells_spanned(sheet: IO[bytes]) -> int:
    columns, height = {b"A"}, 0
    with sheet:
        while chunk := sheet.read(MEGABYTE):
            columns.update(_CELL_COLUMN.findall(chunk))
            height = max(height, max(map(int, _ROW_NUMBER.findall(chunk)), default=0))
    last = max(columns, key=lambda letters: (len(letters), letters))
    width: int = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last)))
    return height * width
