"""Bank CSV, XLS and XLSX: find the table, decide its layout, and stream its rows."""

import io
import re
from contextlib import suppress
from itertools import islice
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.readers import WORKBOOK_STARTS
from bankdedup.readers.table.columns import Table, find_table, header_score
from bankdedup.readers.table.delimited import Delimited
from bankdedup.readers.table.holds import follow_balance
from bankdedup.readers.table.layout import decide_layout
from bankdedup.readers.table.markup import Markup
from bankdedup.readers.table.profile import Profile, load_profile, needs_profile, profile_text, setting
from bankdedup.readers.table.recast import recast
from bankdedup.readers.table.rows import RowReader
from bankdedup.readers.table.workbook import read_sheets
from bankdedup.readers.text import MAX_DETECTED_BYTES, find_encoding, open_text
from bankdedup.records import Hints, Reading

__all__ = ["profile_text", "read", "read_table"]

# Central European, Cyrillic, Greek, Turkish, Baltic, Chinese, Japanese and Korean. Only the header's words tell these
# from Windows-1252: on so little prose, a detector takes £5 for Ł5.
_CODE_PAGES = ("cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "gb18030", "cp932", "cp949")
_HEADER_LINES = 50
_MARKUP_HEAD = 100_000  # Characters. Styles can come before the table.


def read(file: BinaryIO, hints: Hints) -> Reading:
    profile = load_profile(hints.profile)
    layout = decide_layout(read_table(file, profile), profile, hints)
    reading = RowReader(layout, profile, hints).read()
    yield from follow_balance(reading) if "balance" in layout.table.columns else reading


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
    tables = {name: table for name in names if (table := find_table(recast(sheets[name]), profile))}
    # Beside a sheet of rows under a header, one that merely holds a date and a figure is a cover or a summary.
    tables = {name: table for name, table in tables.items() if table.header and table.sample} or tables
    if len(tables) > 1:
        raise needs_profile("several sheets hold transactions, and a load reads one", setting("sheet", [*tables]))
    return next(iter(tables.values()), None)


def _text_table(file: BinaryIO, profile: Profile) -> Table | None:
    found = find_encoding(file)
    is_plainly_unicode = found.startswith("utf") and file.seek(0, io.SEEK_END) <= MAX_DETECTED_BYTES
    encoding = profile.encoding if profile.encoding and (not is_plainly_unicode or "16" in profile.encoding) else found
    if re.match(r"(?is)\s*<.*?<(?:table|workbook)\b", open_text(file, encoding).read(_MARKUP_HEAD)):
        return find_table(recast(Markup(file, encoding)), profile)
    records = Delimited(file, encoding, profile.separator)
    if not profile.encoding and not found.startswith("utf"):
        records.encoding = max((found, *_CODE_PAGES), key=lambda each: _known_headers(records, each, profile))
    return find_table(recast(records), profile)


def _known_headers(records: Delimited, encoding: str, profile: Profile) -> int:
    with suppress(ReadError):
        head = islice(Delimited(records.file, encoding, records.separator), _HEADER_LINES)
        return max((header_score(cells, profile) for _, cells in head), default=0)
    return 0
