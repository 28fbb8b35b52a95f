"""Split SWIFT messages into tagged fields, leaving out envelopes and the banks' own header lines."""

import re
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_FIELD_LENGTH
from bankdedup.readers.text import open_text

END = "-"  # Stands for the line that ends a message.

_TAG = re.compile(r":(13D?|2[01]|25P?|28C?|34F|6[025][FM]?|6[14]|86|90[CD]|NS):", re.IGNORECASE)
_END = re.compile(r"-(?:\}|XXX$|$)|\}?\$$")
_ENVELOPE = re.compile(r"\{4:\s*")
_MINUTES_AND_SECONDS = re.compile(r":[0-5]\d:[0-5]\d(?!\d)")
_PADDING = " \t\r\n\x00\x01\x02\x03\x1a\ufeff"


def read_fields(file: BinaryIO) -> Iterator[tuple[str, list[str], int]]:
    """Yield each field's tag, its lines and the number of the first."""
    tag, start, length = "", 0, 0
    lines: list[str] = []
    for number, raw in enumerate(iter(partial(open_text(file).readline, MAX_FIELD_LENGTH + 1), ""), 1):
        text = raw.strip(_PADDING)
        is_end = bool(_END.match(text))
        if "{" in text and (envelope := _ENVELOPE.search(text)):
            is_end, text = True, text[envelope.end() :]
        match = _TAG.match(text)
        if match and tag == "86" and _MINUTES_AND_SECONDS.match(text) and lines[-1][-2:].isdigit():
            match = None  # A time of day, wrapped after its hour.
        if tag and (match or is_end):
            yield tag, lines, start
            if is_end:
                yield END, [], number
            tag = ""
        if match:
            tag, lines, start, length = match[1].upper(), [raw.rstrip(_PADDING).partition(match[0])[2]], number, 0
        elif tag and text:
            lines.append(raw.rstrip(_PADDING))
        length = length + len(raw) if tag and text else length
        if length > MAX_FIELD_LENGTH:
            cause = f"field :{tag}: is longer than {MAX_FIELD_LENGTH:,} characters"
            raise ReadError(cause, "Export the file again, with its line breaks.", start)
    if tag:
        yield tag, lines, start
