"""Recognise a file by its content and hand it to its reader. A new source is one module and one line in a table here.

Readers are imported on first use, because their libraries take longer to import than a small file takes to load.
"""

import importlib
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import check_file_size
from bankdedup.readers.json_document import JsonDocument, is_list
from bankdedup.readers.text import open_text
from bankdedup.records import Hints, Reading

# The first format with a mark that fits wins. A mark fits if the document has every key path in it.
# Each module has read_document(document, hints).
JSON_FORMATS = {
    "plaid": ["total_transactions accounts", "added removed", "report.items", "transactions[].pending_transaction_id"],
    "finicity": ["found displaying", "moreAvailable", "transactions[].accountId transactions[].customerId"],
    "enable_banking": ["continuation_key", "transactions[].transaction_amount"],
    "mx": ["transactions[].guid", "transactions pagination.total_entries"],
    "gocardless": ["transactions.booked", "transactions.pending", "booked pending"],
    "simplefin": ["accounts errors", "accounts errlist", "accounts[].balance-date"],
    "statement": ["period_start", "period_end", "account_number", "transactions[].date transactions[].description"],
}

# The first pattern found near the start of the text wins, and anything else is a table. Each module has
# read(file, hints).
TEXT_FORMATS = {
    "ofx": r"(?is)(?:\A|[\r\n])[ \t]*(?:OFXHEADER|<OFX[\s>])|\A\s*<.*?<OFX[\s>]",
    "camt": r"(?is)\A\s*<.*?(?:BkToCstmr|camt\.05[234])",
    "mt940": r"(?i)(?:\A|[\r\n]|@@)[ \t]*:(?:25P?|60[FM]):",
    "bai2": r"(?s)(?:\A|[\r\n])[ \t]*01,(?:[^,\n]*,){2} *\d{6,8} *,[\d: ]{0,9},.{0,400}?[\r\n/]\s*(?:02|88|99),",
    "frollo": r"(?im)^(?=.*?transaction.id)(?=.*?credit.debit)(?=.*?posted.date)(?=.*?account.name)",
}

_JSON_START = r"""\s*(?:\{\s*(?:["'}]|\Z)|\[\s*(?:[\[\]{]|\Z))"""  # A SWIFT envelope starts with a brace too.
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ERROR_KEYS = ("error_code", "error", "code", "status_code")
_HEAD_LENGTH = 16_384


def read(file: BinaryIO, hints: Hints) -> tuple[str, Reading]:
    """Return the file's format, and its rows and claims. Either step may raise ReadError. The file must be seekable."""
    check_file_size(file.seek(0, io.SEEK_END))
    with _decoding():
        format_name, reading = _start_reading(file, hints)
    return format_name, _decoded(reading)


def _start_reading(file: BinaryIO, hints: Hints) -> tuple[str, Reading]:
    file.seek(0)
    start = file.read(1024)
    if start.startswith(WORKBOOK_STARTS):
        return "csv", _read_file("table", file, hints)
    if re.search(rb"%PDF-\d", start):
        return "statement", _read_file("pdf", file, hints)
    head = open_text(file).read(_HEAD_LENGTH)
    if len(head) < _HEAD_LENGTH and not head.strip():
        raise ReadError("the file is empty", "Download it again.")
    if re.match(_JSON_START, head):
        document = JsonDocument(file)
        name = _json_format(document, hints)
        module = name if name == "statement" else f"feeds.{name}"
        return name, importlib.import_module(f"{__name__}.{module}").read_document(document, hints)
    for name, pattern in TEXT_FORMATS.items():
        if re.search(pattern, head):
            return name, _read_file(f"feeds.{name}" if name == "frollo" else f"bank_files.{name}", file, hints)
    return "csv", _read_file("table", file, hints)


def _read_file(module: str, file: BinaryIO, hints: Hints) -> Reading:
    file.seek(0)
    reading: Reading = importlib.import_module(f"{__name__}.{module}").read(file, hints)
    return reading


def _json_format(document: JsonDocument, hints: Hints) -> str:
    fitting = (name for name, marks in JSON_FORMATS.items() for mark in marks if all(map(document.has, mark.split())))
    name = next(fitting, hints.source if hints.source in JSON_FORMATS and document.has("transactions") else None)
    if name is None:
        _refuse_error_body(document)
        raise ReadError(
            "the JSON is neither Statement JSON nor a provider's whole transactions response",
            f"Save the response as it was sent, or name its --source: {', '.join(JSON_FORMATS)}.",
        )
    if is_list(document.root) and name != "statement":
        raise ReadError(f"the JSON is a list of {name} responses", "Save each response in a file of its own.")
    return name


def _refuse_error_body(document: JsonDocument) -> None:
    """Only an error's code is quoted, since its message can hold a token."""
    fields = document.fields()
    if "transactions" not in fields and (values := [bytes(fields[key]) for key in _ERROR_KEYS if key in fields]):
        codes = (re.fullmatch(rb'"?([A-Z_]{1,80}|\d{1,6})"?', value) for value in values)
        quoted = next((f" ({code[1].decode()})" for code in codes if code), "")
        cause = f"the file is a provider's error response{quoted} and holds no transactions"
        raise ReadError(cause, "Mend the connection or the request, and fetch again.")


def _decoded(reading: Reading) -> Reading:
    with _decoding():
        yield from reading


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        cause = "the file is cut off inside a character, or mixes text encodings"
        raise ReadError(cause, "Export it again as UTF-8.") from error
