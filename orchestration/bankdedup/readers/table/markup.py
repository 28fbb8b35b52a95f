"""Read the rows of an HTML table or an XML spreadsheet, which many banks save under the name of a workbook."""

from collections.abc import Iterator
from html.parser import HTMLParser
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH, MEGABYTE
from bankdedup.readers.table.cells import Number, Record
from bankdedup.readers.table.delimited import MAX_COLUMNS
from bankdedup.readers.text import EXPORT_AGAIN, open_text

_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")


class Markup:
    """A file's records, from its start each time that it is iterated. A record's number is its row's."""

    def __init__(self, file: BinaryIO, encoding: str) -> None:
        self.file, self.encoding = file, encoding

    def __iter__(self) -> Iterator[Record]:
        text, parser = open_text(self.file, self.encoding), _Rows()
        while chunk := text.read(MEGABYTE // 16):
            parser.feed(chunk)
            if len(parser.rawdata) > MEGABYTE:
                raise ReadError("a tag or a comment is never closed", EXPORT_AGAIN, parser.count + 1)
            yield from parser.records
            parser.records.clear()
        if parser.open_tables > 0:
            raise ReadError("the table is never closed, so the file may be cut off", EXPORT_AGAIN, parser.count + 1)


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.records: list[Record] = []
        self.count = self.open_tables = 0
        self._cells: list[str] = []
        self._text: str | None = None  # None between cells.
        self._span, self._is_number = 1, False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name.rpartition(":")[2]: value or "" for name, value in attrs}
        numbers = {
            name: min(int(value), MAX_COLUMNS) for name, value in values.items() if value.isdecimal() and len(value) < 9
        }
        self.open_tables += tag == "table"
        if tag in _ROWS:
            self._end_row()
        elif tag in _CELLS:
            self._end_cell()
            self._cells += [""] * (numbers.get("index", 0) - 1 - len(self._cells))
            self._text, self._span = "", numbers.get("colspan", numbers.get("mergeacross", 0) + 1)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        self._is_number = values.get("type") == "Number"

    def handle_endtag(self, tag: str) -> None:
        self.open_tables -= tag == "table"
        if tag in _CELLS:
            self._end_cell()
        elif tag in (*_ROWS, "table"):
            self._end_row()

    def handle_data(self, data: str) -> None:
        if self._text is not None and len(self._text) <= MAX_FIELD_LENGTH:
            self._text += data

    def _end_cell(self) -> None:
        if self._text is not None:
            text = " ".join(self._text.split())
            self._cells += [Number(text) if self._is_number else text, *[""] * (self._span - 1)]
        if len(self._cells) > MAX_COLUMNS:
            raise ReadError(f"the row has over {MAX_COLUMNS:,} cells", EXPORT_AGAIN, self.count + 1)
        self._text = None

    def _end_row(self) -> None:
        self._end_cell()
        if self._cells:
            self.count += 1
            self.records.append((self.count, self._cells))
        self._cells = []
