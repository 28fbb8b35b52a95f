"""A JSON document, decoded into typed structures. A long list of rows is decoded one row at a time."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import Any, BinaryIO, TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_JSON_BYTES, MAX_JSON_KEYS, MAX_JSON_OBJECTS, MAX_JSON_ROW_BYTES, MEGABYTE
from bankdedup.readers.text import open_text

Shape = TypeVar("Shape")
Result = TypeVar("Result")

NULL = Raw(b"null")
SAVE_AGAIN = "Save the JSON again, whole and unchanged."
ONE_TO_A_FILE = "Save each response in a file of its own."
_SPLIT = "Split it into pages or shorter periods."
_LARGEST_EXPLAINED = 20 * MEGABYTE
# An escaped backslash and a whole surrogate pair match first, so that the group holds only a lone surrogate.
_ESCAPE = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")
# At the start of the text, or of a line or a code fence after other words. A SWIFT envelope starts with a brace too.
JSON_START = (
    r"""\A\s*(?=\{\s*(?:["'}]|\Z)|\[\s*(?:[\[\]{]|\Z))"""
    r"""|(?:(?m:^)[ \t]*|```\w*[ \t]*|\A[^\n{,;\t]*: +)(?=(?:\[\s*)?\{\s*"\w[^"\n]{0,99}"\s*:)"""
)
_decoder: Callable[[Any], "msgspec.json.Decoder[Any]"] = cache(partial(msgspec.json.Decoder, strict=False))


class _AnyObject(Struct, gc=False):
    pass


class _First(Struct, array_like=True):
    element: Raw = NULL


class _Key(str):
    """An object's key. A type of our own makes the decoder call back for each one, so that they can be checked."""


class JsonDocument:
    def __init__(self, file: BinaryIO) -> None:
        self._data = data = _unwrapped(_read_as_utf8(file))
        try:
            self.root = msgspec.json.decode(data, type=Raw)
        except (msgspec.DecodeError, RecursionError) as error:
            raise _malformed(data) from error
        self.fields = cache(self._decode_fields)

    def has(self, path: str) -> bool:
        """Say whether a key path such as `report.items` exists. In `rows[].id`, the list's first element is asked."""
        *parents, key = path.split(".")
        return key in self.fields(*parents)

    def decode(self, shape: type[Shape], raw: Raw | None = None) -> Shape:
        """Decode the document, or a part of it. A number or a boolean may be written as a string."""
        try:
            return cast(Shape, _decoder(shape).decode(self.root if raw is None else raw))
        except (msgspec.DecodeError, RecursionError) as error:
            raise ReadError(f"the JSON does not fit its format ({error})", SAVE_AGAIN) from error

    def each(self, rows: Raw, shape: type[Shape], convert: Callable[[Shape], Result]) -> Iterator[Result]:
        """Decode and convert each transaction of a list. Null is an empty list. A refusal names the one at fault."""
        number, listed = 1, self._listed(rows, shape)
        try:
            for sent in listed:
                yield convert(sent)
                number += 1
        except ReadError as error:
            # It is found by its bytes, since an equal one before it would have failed first.
            raw = self.decode(list[Raw], rows)[number - 1]
            line = self._data.count(b"\n", 0, self._data.find(memoryview(raw))) + 1
            raise ReadError(f"{error.cause}, in transaction {number}", error.remedy, line) from error

    def _listed(self, rows: Raw, shape: type[Shape]) -> Iterable[Shape]:
        """A short list is decoded at once, unless it has a fault whose place is yet to be found."""
        if len(rows) > MAX_JSON_ROW_BYTES:
            self.decode(list[_AnyObject], rows)  # Objects were counted on opening; millions of zeros were not.
        else:
            with suppress(ReadError):
                return [] if rows == NULL else self.decode(list[shape], rows)  # type: ignore[valid-type]
        return (self._one(raw, shape) for raw in self.decode(list[Raw], rows))

    def _one(self, raw: Raw, shape: type[Shape]) -> Shape:
        if len(raw) > MAX_JSON_ROW_BYTES:
            raise ReadError(f"a value is larger than {MAX_JSON_ROW_BYTES // MEGABYTE} MB", SAVE_AGAIN)
        return self.decode(shape, raw)

    def _decode_fields(self, *path: str) -> dict[str, Raw]:
        raw = self.fields(*path[:-1]).get(path[-1].removesuffix("[]"), NULL) if path else self.root
        if is_list(raw) and (not path or path[-1].endswith("[]")):
            raw = self.decode(_First, raw).element
        names: set[str] = set()

        def check_key(_: type, name: str) -> _Key:
            if name in names:  # A decoder would keep the last value and lose the other's rows.
                raise ReadError("a key is given twice", SAVE_AGAIN)
            if len(names) == MAX_JSON_KEYS:
                raise ReadError(f"an object has more than {MAX_JSON_KEYS:,} keys", SAVE_AGAIN)
            names.add(name)
            return _Key(name)

        is_object = memoryview(raw)[0] == ord("{")
        return dict(msgspec.json.decode(raw, type=dict[_Key, Raw], dec_hook=check_key).items()) if is_object else {}


def is_list(raw: Raw) -> bool:
    return memoryview(raw)[0] == ord("[")


def required_list(raw: Raw, name: str) -> Raw:
    """Were a missing list of rows read as an empty one, it would claim a quiet period."""
    if not is_list(raw):
        raise ReadError(f"the JSON has no list named {name}", SAVE_AGAIN)
    return raw


def _read_as_utf8(file: BinaryIO) -> bytearray:
    if file.seek(0, io.SEEK_END) > MAX_JSON_BYTES:
        raise ReadError(f"the JSON is larger than {MAX_JSON_BYTES // MEGABYTE} MB", _SPLIT)
    text, data = open_text(file), bytearray()
    while chunk := text.read(MEGABYTE):
        data += chunk.encode()
    if len(data) > 2 * MAX_JSON_OBJECTS and data.count(b"{") > MAX_JSON_OBJECTS:
        raise ReadError(f"the JSON holds more than {MAX_JSON_OBJECTS:,} objects", _SPLIT)
    for escape in _ESCAPE.finditer(data):
        if escape[1]:  # Text that was cut inside an emoji would stop the decoder.
            data[escape.start(1) : escape.end(1)] = b"u0020"
    return data


def _unwrapped(data: bytearray) -> bytearray:
    """Leave out the words or the code fence that a language model or a terminal puts around the JSON."""
    start = re.search(JSON_START.encode(), data)
    if not start or not data[: start.end()].strip():
        return data
    fence = data.find(b"\n```", start.end())
    end = fence if fence >= 0 else max(data.rfind(b"}"), data.rfind(b"]")) + 1
    if re.search(rb'\{\s*"', data[end:]):  # More JSON follows, or this is cut off.
        end = len(data)
    del data[max(end, start.end()) :]
    data[: start.end()] = b"\n" * data.count(b"\n", 0, start.end())
    return data


def _malformed(data: bytearray) -> ReadError:
    """The standard library's parser is slower and needs more memory, but says on which line a fault lies."""
    text = data.decode().rstrip() if len(data) <= _LARGEST_EXPLAINED else "null"
    try:
        end = json.JSONDecoder(parse_int=len).raw_decode(text, len(text) - len(text.lstrip()))[1]
    except RecursionError:
        return ReadError("the JSON is nested too deeply", SAVE_AGAIN)
    except json.JSONDecodeError as error:
        is_cut = error.pos == len(text) or text[-1] not in "}]"
        return ReadError(f"the JSON is {'cut off' if is_cut else f'malformed ({error.msg})'}", SAVE_AGAIN, error.lineno)
    if end < len(text):
        return ReadError("more follows the JSON", ONE_TO_A_FILE, text.count("\n", 0, end) + 1)
    if constant := re.search(r"[:,\[]\s*(NaN|-?Infinity)\s*[,}\]]", text):  # Python writes them, and JSON has neither.
        line = text.count("\n", 0, constant.start(1)) + 1
        return ReadError(f"the JSON has the value {constant[1]}", "Write null in its place.", line)
    return ReadError("the JSON is malformed or cut off", SAVE_AGAIN)
