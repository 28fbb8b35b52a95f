"""Split delimited text into records, with whichever separator the file uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.readers.printed.dates import is_date
from bankdedup.readers.table.cells import Record, any_amount
from bankdedup.readers.text import EXPORT_AGAIN, open_text

MAX_COLUMNS = 1000
_SEPARATORS = "\t;|,"  # A tie goes to the one least likely to be part of a text or a figure.
_SAMPLE_CHARACTERS = 32 * 1024
_SAMPLE_LINES = 100


class Delimited:
    """A file's records, from its start each time that it is iterated."""

    def __init__(self, file: BinaryIO, encoding: str, separator: str | None = None) -> None:
        self.file = file
        self.encoding = encoding
        self.separator = separator or self._find_separator()

    def __iter__(self) -> Iterator[Record]:
        text = open_text(self.file, self.encoding)
        # The empty last line comes back as an empty record, unless an open quote swallows it.
        lines = chain(iter(partial(text.readline, MEGABYTE), ""), ["\n"])
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=self.separator != " ")
        line, last_line = 1, 1
        cells: list[str] = []
        try:
            for cells in reader:
                if reader.line_num != line:
                    self._check_line_breaks(line, cells)
                if len(cells) > MAX_COLUMNS:
                    raise ReadError(f"the line has over {MAX_COLUMNS:,} cells", EXPORT_AGAIN, line)
                yield line, cells
                last_line, line = line, reader.line_num + 1
        except csv.Error as error:
            raise ReadError(f"a cell is too long, or a quote is never closed ({error})", EXPORT_AGAIN, line) from error
        except UnicodeError as error:
            cause = f"the text from here on is not all {self.encoding}"
            raise ReadError(cause, "Save the file as UTF-8, or name its encoding in a profile.", line) from error
        if cells:
            raise ReadError("a quote is never closed, so the file may be cut off", EXPORT_AGAIN, last_line)

    def _check_line_breaks(self, line: int, cells: list[str]) -> None:
        """Refuse a quoted cell that has swallowed the rows after it."""
        for cell in cells:
            if cell.count(self.separator) >= max(len(cells) - 1, 2) and re.search("[\r\n]", cell):
                pieces = re.split(f"[\r\n{re.escape(self.separator)}]", cell)
                if any(map(is_date, pieces)) and any(map(any_amount, pieces)):
                    raise ReadError("a quote is not closed on its line", "Close or remove the stray quote.", line)

    def _find_separator(self) -> str:
        try:
            lines = open_text(self.file, self.encoding).read(_SAMPLE_CHARACTERS).splitlines()[:_SAMPLE_LINES]
        except UnicodeError:
            return ","  # Iterating names the fault.
        if lines and (declared := re.fullmatch(r'"?sep=([^"])"?', lines[0])):
            return declared[1]
        return max(_SEPARATORS, key=lambda each: _fit(lines, each) if any(each in line for line in lines) else (0, 0))


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """Score a separator by the lines in which it sets a date and a figure apart, then by lines of equal width."""
    records: list[list[str]] = []
    with suppress(csv.Error):
        records += (cells for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True) if len(cells) > 1)
    rows = (cells for cells in records if any(map(any_amount, cells)) and any(map(is_date, cells)))
    widths = Counter(map(len, records))
    return len(list(islice(rows, 10))), max(widths.values(), default=0)
