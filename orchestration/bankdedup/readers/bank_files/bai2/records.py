"""Split a BAI2 file into logical records, however the bank laid them out on lines."""

import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH
from bankdedup.readers.text import open_text
from bankdedup.readers.values import DOWNLOAD_AGAIN

_CODES = frozenset({"01,", "02,", "03,", "16,", "49,", "98,", "99,"})
_BLOCK_LENGTH = 64 * 1024
_MAX_RECORD_LENGTH = 4 * MAX_FIELD_LENGTH
_AFTER_FIELDS = re.compile(r"/\s*(?=(?:0[123]|16|49|88|9[89]),)")
# Text can hold anything, such as "DUE 05/16,2026" or "01/02/88, X", so what follows it must have a record's shape.
_AFTER_TEXT = re.compile(
    r"/\s*(?=16,\d{3},[+-]?\d*[,/]|49,[+-]?\d*,(?:\d*\s*/|\d+\s*$))|/(?:\s+|(?<!/\d\d/)(?<!/\d/))(?=88,)"
)
_TEXT_CODES = ("16,", "88,")


def read_records(file: BinaryIO) -> Iterator[tuple[int, str, list[str] | None]]:
    """Yield each record's line, its text from the code on, and the texts of its 88 continuations if it has any."""
    start, record, length = 0, "", 0
    continuations: list[str] | None = None
    for line, text in _physical_records(open_text(file)):
        if text[:3] in _CODES:
            if record:
                yield start, record, continuations
            start, record, continuations, length = line, text, None, 0
            continue
        length += len(text)
        if length > _MAX_RECORD_LENGTH:
            raise _too_long(start or line)
        if text.startswith(("88,", "88:")):
            continuations = continuations or []
            continuations.append(text[3:])
        elif continuations:
            continuations[-1] = _unwrap(record, continuations[-1], text)
        elif record:
            record = _unwrap(record, record, text)
    if record:
        yield start, record, continuations


def _unwrap(record: str, start: str, rest: str) -> str:
    """Mend a record that was broken over two lines with no continuation code."""
    return f"{start} {rest}" if record.startswith("16,") and start.count(",") > 2 else start + rest


def _physical_records(text: TextIO) -> Iterator[tuple[int, str]]:
    line, rest = 1, ""
    while block := text.read(_BLOCK_LENGTH):
        if block.endswith("\r"):
            block += text.read(1)
        *whole_lines, rest = (rest + block).replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for each in whole_lines:
            record = each.strip()
            if "/" in record[:-1]:
                for part in _split_line(record):
                    yield line, part
            elif record:
                yield line, record
            line += 1
        if len(rest) > _BLOCK_LENGTH:  # Some banks send the whole file as one line.
            *records, rest = _split_line(rest.lstrip())
            yield from ((line, record) for record in records)
            if len(rest) > _MAX_RECORD_LENGTH:
                raise _too_long(line)
    yield from ((line, record) for record in _split_line(rest.strip("\x00\x1a \t")) if record)


def _split_line(text: str) -> Iterator[str]:
    start = 0
    has_text = text[:3] == "16," or text[:3] not in _CODES
    while end := (_AFTER_TEXT if has_text else _AFTER_FIELDS).search(text, start):
        yield text[start : end.start() + 1]
        start = end.end()
        has_text = text.startswith(_TEXT_CODES, start)
    yield text[start:]


def _too_long(line: int) -> ReadError:
    return ReadError(f"a record is longer than {_MAX_RECORD_LENGTH:,} characters", DOWNLOAD_AGAIN, line)


def join_fields(record: str, continuations: list[str] | None) -> list[str]:
    """Return the fields of a record that has no free text. A slash ends a field as a comma does."""
    text = record.partition("/")[0]
    for continuation in continuations or ():
        text += "," + continuation.partition("/")[0]
    return list(map(str.strip, text.split(",")))
