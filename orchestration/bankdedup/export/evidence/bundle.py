"""What a bundle holds, and its limits."""

import zipfile
from datetime import datetime
from pathlib import Path
from typing import BinaryIO
from uuid import UUID

from msgspec import Struct
from psycopg import sql

from bankdedup.db.connection import Connection, query
from bankdedup.export import writers
from bankdedup.limits import MEGABYTE

VERSION = 2
INDEX = "bankdedup-evidence.json"
LEDGER = "ledger.csv"

_NOT_FROM_A_FILE = (
    "not exists (select from delivery_files as files"
    " where files.application_id = rows.application_id and files.delivery_id = rows.delivery_id)"
)
# Each source table, and which of an application's rows in it no delivery would bring back.
TABLES = {
    "delivery_log": _NOT_FROM_A_FILE,
    "delivery_accounts": _NOT_FROM_A_FILE,
    "source_rows": f"{_NOT_FROM_A_FILE} or array_position(earlier_claim_ids, null) is not null",
    "account_rules": "true",
    "account_details": "true",
    "roster_feeds": "true",
    "roster_accounts": "true",
    "decisions": "true",
    "category_corrections": "true",
}
NEW_IN_VERSION_2 = {"tables/account_details.jsonl", "tables/category_corrections.jsonl"}

MAX_INDEX_BYTES = 64 * MEGABYTE
MAX_LINE_BYTES = 4 * MEGABYTE
_MAX_EXPANDED_BYTES = 8192 * MEGABYTE
_ALWAYS_ALLOWED_BYTES = 256 * MEGABYTE
_MAX_EXPANSION = 200  # Bank files shrink to a tenth or a fiftieth.


class Delivery(Struct, kw_only=True):
    member: str
    delivery_id: UUID
    file_name: str
    hints: dict[str, str]
    loaded_at: datetime
    synced_at: datetime | None  # The time that gives an undated sync page its place among the others.


class Index(Struct, kw_only=True):
    version: int
    application: str
    written_by: str
    written_at: datetime
    ledger_rows: int
    deliveries: list[Delivery]  # In the order of loading.
    sha256: dict[str, str]  # Of every other member.


def is_bundle(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(2) == b"PK" and INDEX in zipfile.ZipFile(file).namelist()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False  # The loader refuses it as a damaged zip.


def expands_too_far(archive: zipfile.ZipFile, size_bytes: int) -> bool:
    allowed = min(max(_ALWAYS_ALLOWED_BYTES, size_bytes * _MAX_EXPANSION), _MAX_EXPANDED_BYTES)
    return sum(member.file_size for member in archive.infolist()) > allowed


def write_ledger(file: BinaryIO, connection: Connection, application: str) -> int:
    return writers.write_query(
        file, connection, sql.SQL(query("export/evidence/ledger")).format(application=application)
    )
