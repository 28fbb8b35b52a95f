"""The limits on input that all readers share. Each is well above what a bank or a provider sends."""

from decimal import Decimal

from bankdedup.errors import ReadError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 2048 * MEGABYTE  # A million camt entries take about a gigabyte.
MAX_JSON_BYTES = 200 * MEGABYTE  # JSON is held in memory as bytes. A provider's largest page is about 2 MB.
MAX_JSON_OBJECTS = 2_000_000
MAX_JSON_ROW_BYTES = 2 * MEGABYTE  # One transaction, with everything nested in it.
MAX_JSON_KEYS = 1_000  # In an object that holds lists of accounts or transactions.
MAX_NESTING = 100  # Levels of elements within elements.
MAX_FIELD_LENGTH = 10_000  # Characters in one description or cell.
MAX_ID_LENGTH = 500  # Characters in an id, which a database index has to hold.
MAX_CLAIMS = 100_000  # Statements and accounts in one file.

MAX_AMOUNT = Decimal(10**15)  # Not included.
MAX_DECIMALS = 8
MIN_YEAR = 1900
MAX_YEAR = 2200


def check_file_size(size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise ReadError(f"the file is larger than {MAX_FILE_BYTES // MEGABYTE:,} MB", "Export it in shorter periods.")
