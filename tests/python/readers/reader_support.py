"""Helpers for the readers' tests: read bytes, save them again another way, and fuzz them."""

import io
import random
import re
from typing import NamedTuple

import pytest

from bankdedup import limits, readers
from bankdedup.errors import ReadError
from bankdedup.records import Claim, Hints, Row

TROUBLE = [
    b"",
    b"\x00",
    b"\xff\xfe",
    b"NaN",
    b"Infinity",
    b"null",
    b"true",
    b"-",
    b"0",
    b"1e999999999",
    b"1e-999999999",
    b"0.123456789012",
    b"9" * 40,
    b"9" * 5000,
    b"2026-02-30",
    b"0001-01-01",
    b"99999999",
    b"\\u0000",
    b"\\ud83d",
    b'"',
    b",",
    b"\n",
    b"[]",
    b"{}",
    b"[" * 3000,
    b"<a>" * 3000,
    b"x" * 20_000,
]


class Result(NamedTuple):
    format: str
    rows: list[Row]
    claims: list[Claim]


def read_bytes(content, **hints):
    """Read bytes, or text as UTF-8, through detection, and check what every reader promises of its output."""
    data = content.encode() if isinstance(content, str) else content
    format_name, reading = readers.read(io.BytesIO(data), Hints(**hints))
    records = list(reading)
    result = Result(
        format_name,
        [record for record in records if isinstance(record, Row)],
        [record for record in records if isinstance(record, Claim)],
    )
    assert_sound(result.rows, result.claims)
    return result


def refusal(content, **hints):
    """Return the ReadError that the content is refused with."""
    with pytest.raises(ReadError) as caught:
        read_bytes(content, **hints)
    return caught.value


def assert_sound(rows, claims):
    sections = [claim.section for claim in claims]
    assert len(sections) == len(set(sections))
    assert {row.section for row in rows} <= set(sections)
    for row in rows:
        if row.action != "remove":
            assert row.amount is not None
            assert row.booking_date or row.purchase_date or row.value_date
    for record in [*rows, *claims]:
        for field in record.__struct_fields__:
            _assert_storable(getattr(record, field))


def _assert_storable(value):
    if isinstance(value, str):
        assert not re.search("[\x00\ud800-\udfff]", value)
    elif hasattr(value, "year"):
        assert limits.MIN_YEAR <= value.year <= limits.MAX_YEAR
    elif hasattr(value, "is_finite"):
        assert value.is_finite()
        assert abs(value) < limits.MAX_AMOUNT
        assert value == round(value, limits.MAX_DECIMALS)


def resavings(text):
    """Return the text's bytes as editors and Windows save it, by name."""
    return {
        "byte order mark": text.encode("utf-8-sig"),
        "utf-16": text.encode("utf-16"),
        "windows-1252": text.encode("cp1252"),
        "crlf": text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
        "blank lines at the end": (text + "\n\n").encode(),
    }


def mutate(data, rng):
    """Return the bytes cut off, or with a stretch dropped, doubled or overwritten, or with trouble put in."""
    start = rng.randrange(len(data))
    end = start + rng.randrange(1, 40)
    match rng.randrange(8):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[end:]
        case 2:
            return data[:end] + data[start:]
        case 3:
            return data[:start] + rng.randbytes(1) + data[start + 1 :]
        case 4:
            return data[:start] + rng.choice(TROUBLE) + data[start:]
    # Swapping a whole value keeps the file well formed, and so reaches the checks behind the tokeniser.
    start, end = rng.choice([token.span() for token in re.finditer(rb"[\w.+-]+", data)] or [(start, end)])
    return data[:start] + rng.choice(TROUBLE) + data[end:]


def fuzz(content, rounds=300, seed=0, **hints):
    """Assert that each of many damaged copies gives sound rows or a refusal with a cause and a remedy."""
    data = content.encode() if isinstance(content, str) else content
    for number in range(rounds):
        damaged = mutate(data, random.Random(f"{seed}-{number}"))
        try:
            read_bytes(damaged, **hints)
        except ReadError as error:
            assert error.cause
            assert error.remedy
        except Exception as error:
            error.add_note(f"Seed {seed}, round {number}: {damaged[:2000]!r}")
            raise
