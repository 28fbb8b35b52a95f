"""Bank CSV, XLS and XLSX: find the table, decide its layout, and stream its rows."""

from contextlib import suppress
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.readers import WORKBOOK_STARTS
from bankdedup.readers.table.columns import Table, find_table, header_score
from bankdedup.readers.table.delimited import Delimited
from bankdedup.readers.table.layout import decide_layout
from bankdedup.readers.table.profile import Profile, load_profile, needs_profile, profile_text, setting
from bankdedup.readers.table.rows import RowReader
from bankdedup.readers.table.workbook import read_sheets
from bankdedup.readers.text import find_encoding
from bankdedup.records import Hints, Reading

__all__ = ["profile_text", "read", "read_table"]

# Central European, Cyrillic and Chinese. Nothing but the header's words tells these from Windows-1252.
_CODE_PAGES = ("cp1250", "cp1251", "gb18030")


def read(file: BinaryIO, hints: Hints) -> Reading:
    profile = load_profile(hints.profile)
    yield from RowReader(decide_layout(read_table(file, profile), profile, hints), profile, hints).read()


def read_table(file: BinaryIO, profile: Profile) -> Table:
    file.seek(0)
    table = (_sheet_table if file.read(4).startswith(WORKBOOK_STARTS) else _text_table)(file, profile)
    if table is None:
        cause = "the file is in no known format, and holds no table with a date and an amount in each row"
        raise ReadError(cause, "Export it from the bank as CSV, XLSX, OFX or camt. Dates need a year.")
    return table


def _sheet_table(file: BinaryIO, profile: Profile) -> Table | None:
    sheets = read_sheets(file)
    if profile.sheet and profile.sheet not in sheets:
        raise ReadError(f"the workbook has no sheet {profile.sheet!r} with cells", "Correct the profile's sheet.")
    names = [profile.sheet] if profile.sheet else sheets
    tables = {name: table for name in names if (table := find_table(sheets[name], profile))}
    # Beside a sheet of rows under a header, one that merely holds a date and a figure is a cover or a summary.
    tables = {name: table for name, table in tables.items() if table.header and table.sample} or tables
    if len(tables) > 1:
        raise needs_profile("several sheets hold transactions, and a load reads one", setting("sheet", [*tables]))
    return next(iter(tables.values()), None)


def _text_table(file: BinaryIO, profile: Profile) -> Table | None:
    encoding = profile.encoding or find_encoding(file)
    tables = [find_table(Delimited(file, encoding, profile.separator), profile)]
    if not profile.encoding and not encoding.startswith("utf"):
        for code_page in _CODE_PAGES:
            with suppress(ReadError):
                tables.append(find_table(Delimited(file, code_page, profile.separator), profile))
    return max(tables, key=lambda table: header_score(table.header, profile) if table else 0)
