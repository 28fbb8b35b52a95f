"""A JSON document that is decoded piece by piece, so that memory follows the file's bytes rather than its rows."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import Any, BinaryIO, TypeVar, cast

import msgspec
from msgspec import Raw, Struct

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_JSON_BYTES, MAX_JSON_KEYS, MAX_JSON_OBJECTS, MAX_JSON_ROW_BYTES, MEGABYTE
from bankdedup.readers.text import find_encoding, open_text

Shape = TypeVar("Shape")
Result = TypeVar("Result")

SAVE_AGAIN = "Save the JSON again, whole and unchanged."
_SPLIT = "Split it into pages or shorter periods."
_NULL = Raw(b"null")
# An escaped backslash and a whole surrogate pair match first, so that the group holds only a lone surrogate.
_ESCAPE = re.compile(rb"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(u[dD][89a-fA-F]\w\w))")


class _AnyObject(Struct, gc=False):
    pass


class _First(Struct, array_like=True):
    element: Raw = _NULL


class _Key:
    """An object's key. A type of our own makes the decoder call back for each one, so that they can be counted."""

    def __init__(self, name: str) -> None:
        self.name = name


class JsonNode:
    """One value of a document, not yet decoded, that knows where it stands. A missing value is null."""

    def __init__(self, data: bytearray, raw: Raw, path: str) -> None:
        self._data = data
        self._raw = raw
        self.path = path

    @property
    def is_null(self) -> bool:
        return self._raw == _NULL

    @property
    def is_list(self) -> bool:
        return memoryview(self._raw)[0] == ord("[")

    @property
    def is_object(self) -> bool:
        return memoryview(self._raw)[0] == ord("{")

    @cached_property
    def fields(self) -> dict[str, "JsonNode"]:
        """An object's values by key. Any other value has none."""
        if not self.is_object:
            return {}
        names: set[str] = set()

        def check_key(_: type, name: str) -> _Key:
            if name in names:  # A decoder would keep the last value and lose the other's rows.
                raise self.refusal("a key is given twice", SAVE_AGAIN)
            if len(names) == MAX_JSON_KEYS:
                raise self.refusal(f"an object has more than {MAX_JSON_KEYS:,} keys", SAVE_AGAIN)
            names.add(name)
            return _Key(name)

        values = self._run(msgspec.json.Decoder(dict[_Key, Raw], dec_hook=check_key))
        return {key.name: JsonNode(self._data, raw, f"{self.path}.{key.name}") for key, raw in values.items()}

    @cached_property
    def first(self) -> "JsonNode":
        """A list's first element."""
        element = self._run(_decoder(_First)).element if self.is_list else _NULL
        return JsonNode(self._data, element, f"{self.path}[0]")

    def __getitem__(self, key: str) -> "JsonNode":
        return self.fields.get(key) or JsonNode(self._data, _NULL, f"{self.path}.{key}")

    def has(self, path: str) -> bool:
        """Say whether a key path such as `report.items` exists. In `rows[].id`, the list's first element is asked."""
        *steps, key = path.replace("[]", ".[]").strip(".").split(".")
        node = self
        for step in steps:
            node = node.first if step == "[]" else node[step]
        return key in node.fields

    def decode(self, shape: type[Shape]) -> Shape:
        """Decode a small value. A number or a boolean may be written as a string."""
        if len(self._raw) > MAX_JSON_ROW_BYTES:
            raise self.refusal(f"a value is larger than {MAX_JSON_ROW_BYTES // MEGABYTE} MB", SAVE_AGAIN)
        return cast(Shape, self._run(_decoder(shape)))

    def get(self, key: str, shape: type[Shape]) -> Shape | None:
        """Decode one of an object's values, or return None if it is null or missing."""
        return None if self[key].is_null else self[key].decode(shape)

    def elements(self) -> Iterator["JsonNode"]:
        """Yield each element of a list of objects. Null is an empty list."""
        for index, raw in enumerate(self._raw_elements()):
            yield JsonNode(self._data, raw, f"{self.path}[{index}]")

    def read(self, shape: type[Shape], convert: Callable[[Shape], Result]) -> Result:
        """Decode this value and convert it. A ReadError from `convert` gains the value's line and path."""
        value = self.decode(shape)
        try:
            return convert(value)
        except ReadError as error:
            raise self.refusal(error.cause, error.remedy) from error

    def read_each(self, shape: type[Shape], convert: Callable[[Shape], Result]) -> Iterator[Result]:
        """Do as `read` does for each element of a list of objects, without the cost of a node for each."""
        done = 0
        try:
            for value in self._decode_each(shape):
                yield convert(value)
                done += 1
        except (ReadError, ValueError, RecursionError, msgspec.DecodeError):
            # Go over the faulty element again by the slow road, which says where it is.
            JsonNode(self._data, self._raw_elements()[done], f"{self.path}[{done}]").read(shape, convert)
            raise

    def refusal(self, cause: str, remedy: str) -> ReadError:
        """Make an error that names this value's path and line."""
        place = "" if self.path == "$" else f", at {self.path}"
        return ReadError(cause + place, remedy, self._line())

    def _decode_each(self, shape: type[Shape]) -> Iterator[Any]:
        if len(self._raw) <= MAX_JSON_ROW_BYTES:
            try:
                return iter(_decoder(list[shape]).decode(self._raw))  # type: ignore[valid-type]
            except (ValueError, msgspec.DecodeError):
                pass  # One at a time, to find the element at fault.
        decode = _decoder(shape).decode
        # Null is never of the shape, so an oversized element fails as a faulty one does.
        return (decode(raw if len(raw) <= MAX_JSON_ROW_BYTES else _NULL) for raw in self._raw_elements())

    def _raw_elements(self) -> list[Raw]:
        if len(self._raw) > MAX_JSON_ROW_BYTES:
            self._run(_decoder(list[_AnyObject]))  # Objects were counted on opening; millions of zeros were not.
        return self._run(_decoder(list[Raw] | None)) or []

    def _run(self, decoder: "msgspec.json.Decoder[Shape]") -> Shape:
        try:
            return decoder.decode(self._raw)
        except msgspec.ValidationError as error:
            problem, _, inner_path = str(error).replace("`", "").partition(" - at $")
            cause = f"{problem[0].lower()}{problem[1:]}, at {self.path}{inner_path}"
            raise ReadError(cause, SAVE_AGAIN, self._line()) from error
        except msgspec.DecodeError as error:
            raise self._malformed(str(error)) from error
        except RecursionError as error:
            raise self.refusal("the JSON is nested too deeply", SAVE_AGAIN) from error

    def _malformed(self, message: str) -> ReadError:
        if "truncated" in message:
            return ReadError("the JSON is cut off", SAVE_AGAIN, self._line(len(self._raw) - 1))
        problem, _, offset = message.removeprefix("JSON is malformed: ").removesuffix(")").partition(" (byte ")
        remedy = "Save each response in a file of its own." if problem == "trailing characters" else SAVE_AGAIN
        return ReadError(f"the JSON is malformed ({problem})", remedy, self._line(int(offset or 0)))

    def _line(self, offset: int = 0) -> int | None:
        # An object or list is found by its bytes, since an equal one before it would have failed first. A scalar such
        # as `true` could be anywhere.
        if not (self.is_object or self.is_list):
            return None
        return self._data.count(b"\n", 0, self._data.find(memoryview(self._raw)) + offset) + 1


def open_json(file: BinaryIO) -> JsonNode:
    """Hold the file's JSON as UTF-8 bytes, in whichever encoding it was saved."""
    data = _read_as_utf8(file)
    if len(data) > 2 * MAX_JSON_OBJECTS and data.count(b"{") > MAX_JSON_OBJECTS:
        raise ReadError(f"the JSON holds more than {MAX_JSON_OBJECTS:,} objects", _SPLIT)
    for escape in _ESCAPE.finditer(data):
        if escape[1]:  # Text that was cut inside an emoji would stop the decoder.
            data[escape.start(1) : escape.end(1)] = b"u0020"
    start = re.search(rb"[\[{]", data)  # Past a byte order mark and white space.
    if not start:
        raise ReadError("the file holds no JSON object or list", SAVE_AGAIN)
    return JsonNode(data, Raw(memoryview(data)[start.start() :]), "$")


def refuse_error_response(document: JsonNode) -> None:
    """Refuse a provider's error body. Only its code is quoted, since the message can hold a token."""
    if document.has("transactions") or not document.fields.keys() & {"error_code", "error", "code", "status_code"}:
        return
    codes = (document[key] for key in ("error_code", "error", "code", "status_code") if not document[key].is_null)
    code = next((str(node.decode(object)) for node in codes if not node.is_object), "")
    quoted = f" ({code})" if re.fullmatch(r"[A-Z_]{1,80}|\d{1,6}", code) else ""
    raise ReadError(
        f"the file is a provider's error response{quoted} and holds no transactions",
        "Mend the connection or the request, and fetch again.",
    )


def _read_as_utf8(file: BinaryIO) -> bytearray:
    too_large = ReadError(f"the JSON is larger than {MAX_JSON_BYTES // MEGABYTE} MB", _SPLIT)
    if file.seek(0, io.SEEK_END) > MAX_JSON_BYTES:
        raise too_large
    encoding = find_encoding(file)
    text = open_text(file, encoding)
    data = bytearray()
    while chunk := file.read(MEGABYTE) if encoding == "utf_8" else text.read(MEGABYTE).encode():
        data += chunk
        if len(data) > MAX_JSON_BYTES:
            raise too_large
    return data


_decoder: Callable[[Any], "msgspec.json.Decoder[Any]"] = cache(partial(msgspec.json.Decoder, strict=False))
