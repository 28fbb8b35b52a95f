"""Write a bundle."""

import hashlib
import tempfile
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from typing import BinaryIO

import msgspec
from psycopg import sql

from bankdedup.db.applications import known_application, snapshot
from bankdedup.db.connection import Connection, fetch
from bankdedup.dbt.policy import table_of
from bankdedup.dbt.project import shipped_seeds
from bankdedup.errors import BankdedupError
from bankdedup.export.evidence import bundle
from bankdedup.export.private_files import safe_file_name
from bankdedup.limits import MEGABYTE
from bankdedup.loading import originals


def write_bundle(connection: Connection, application: str, file: BinaryIO) -> bundle.Index:
    known_application(connection, application)
    # The ledger must be the one that a fresh load would make, also after a change of policy.
    connection.execute("select refresh_if_stale(%s)", [application])
    with snapshot(connection), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        index = _write_members(connection, application, archive)
        archive.writestr(bundle.INDEX, msgspec.json.format(msgspec.json.encode(index)))
        if bundle.expands_too_far(archive, sum(member.compress_size for member in archive.infolist())):
            raise BankdedupError("The application is past the size that a bundle may expand to. Use pg_dump instead.")
    return index


def _write_members(connection: Connection, application: str, archive: zipfile.ZipFile) -> bundle.Index:
    checksums: dict[str, str] = {}

    def add(name: str, parts: Iterable[bytes]) -> None:
        digest, entry = hashlib.sha256(), zipfile.ZipInfo(name, datetime.now().timetuple()[:6])
        entry.compress_type = zipfile.ZIP_DEFLATED
        with archive.open(entry, "w", force_zip64=True) as member:
            for part in parts:
                digest.update(part)
                member.write(part)
        checksums[name] = digest.hexdigest()

    deliveries = []
    for number, row in enumerate(fetch(connection, "export/evidence/deliveries", application=application), start=1):
        delivery = bundle.Delivery(member=f"deliveries/{number:05}-{safe_file_name(row['file_name'])}", **row)
        add(delivery.member, originals.parts(connection, application, delivery.delivery_id))
        deliveries.append(delivery)
    for table in bundle.TABLES:
        add(f"tables/{table}.jsonl", _table_lines(connection, table, application))
    for seed in shipped_seeds():
        add(f"seeds/{seed}.csv", _seed_lines(connection, table_of(connection, seed)))
    with tempfile.TemporaryFile() as ledger:
        ledger_rows = bundle.write_ledger(ledger, connection, application)
        ledger.seek(0)
        add(bundle.LEDGER, iter(partial(ledger.read, MEGABYTE), b""))
    return bundle.Index(
        version=bundle.VERSION,
        application=application,
        written_by=f"bankdedup {version('bankdedup')}",
        written_at=datetime.now(UTC),
        ledger_rows=ledger_rows,
        deliveries=deliveries,
        sha256=checksums,
    )


def _table_lines(connection: Connection, table: str, application: str) -> Iterable[bytes]:
    """Postgres writes the JSON and reads it back, so no amount passes through a float."""
    select = sql.SQL("select cast(to_jsonb(rows) as text) as line from {} as rows where application_id = %s and ({})")
    rows = connection.cursor().stream(
        select.format(sql.Identifier(table), sql.SQL(bundle.TABLES[table])), [application]
    )
    return (row["line"].encode() + b"\n" for row in rows)


def _seed_lines(connection: Connection, seed: str) -> Iterable[bytes]:
    with connection.cursor().copy(
        sql.SQL("copy {} to stdout (format csv, header)").format(sql.Identifier(seed))
    ) as copy:
        yield from map(bytes, copy)
