"""The policy seeds: those in force in the database, and the files that should take their place.

Only a file's form is settled here. macros/check_seed.sql judges the values, for plain dbt as well.
"""

import csv
import hashlib
import io
import json
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import psycopg
from psycopg import sql

from bankdedup.db.connection import Connection, has_relation
from bankdedup.dbt.project import shipped_seeds
from bankdedup.errors import BankdedupError, ReadError

Rows = list[dict[str, str]]  # Each row's filled cells.
Policy = dict[str, Rows]

# Format version 1 did not record which seeds were still the defaults. These are the digests of its own.
VERSION_1_DEFAULTS = (
    "b9cd67cb9df1e7d0",  # cashflow_patterns
    "d7af9000d7f321cc",  # repeat_risk
    "11bed77c8e3ddda0",  # source_priority
)
_CELLS = "select (select json_object_agg(key, value) from json_each_text(to_json(seed)) where value != '') as cells"


def seeds_dir() -> Path:
    """Where the user's own seeds are."""
    return Path(os.environ.get("BANKDEDUP_SEEDS") or "seeds")


def own_files() -> dict[str, Path]:
    if os.environ.get("BANKDEDUP_SEEDS") and not seeds_dir().is_dir():
        raise BankdedupError(f"BANKDEDUP_SEEDS names {seeds_dir()}, which is not a folder. Run `bankdedup init`.")
    return {name: own for name, path in shipped_seeds().items() if (own := seeds_dir() / path.name).is_file()}


def table_of(connection: Connection, name: str) -> str:
    """Where a user's dbt project has a seed of its own, the models read a copy of that."""
    select = "select from pg_depend where refobjid = to_regclass(%s) and classid = cast('pg_rewrite' as regclass)"
    return f"{name}__own" if connection.execute(select, [f"{name}__own"]).rowcount else name


def in_force(connection: Connection, schema: str) -> Policy:
    return {
        name: _select(connection, sql.Identifier(schema, table_of(connection, name)))
        for name in shipped_seeds()
        if has_relation(connection, schema, name)
    }


def due(connection: Connection, schema: str, files: dict[str, Path], defaults: Collection[str] = ()) -> dict[str, str]:
    """The texts to load, by name. A seed with no file stays as it is, unless it is missing or an outdated default."""
    stored = in_force(connection, schema)
    wanted = {
        name: path for name, path in shipped_seeds().items() if name not in stored or digest(stored[name]) in defaults
    }
    read = {name: read_seed(name, path) for name, path in (wanted | files).items()}
    return {
        name: as_plain_csv(name, rows)
        for name, rows in read.items()
        if name not in stored or not _is_same(connection, schema, name, rows, stored[name])
    }


def edited(texts: dict[str, str], names: Collection[str], defaults: Collection[str]) -> dict[str, str]:
    """Those of the named texts that were not a release's defaults."""

    def rows(text: str) -> Rows:
        return [{key: cell for key, cell in row.items() if cell} for row in csv.DictReader(io.StringIO(text))]

    return {name: text for name, text in texts.items() if name in names and digest(rows(text)) not in defaults}


def default_digests(connection: Connection, schema: str) -> list[str]:
    """Of the seeds that nobody has changed, which the next release may therefore bring up to date."""
    changed = due(connection, schema, shipped_seeds())
    return [digest(rows) for name, rows in in_force(connection, schema).items() if name not in changed]


def changes(before: Policy, after: Policy) -> Iterator[str]:
    """The rows that went and came, as lines to print."""
    for name in before:
        old, new = (as_plain_csv(name, each[name]).splitlines() for each in (before, after))
        gone, added = [line for line in old if line not in new], [line for line in new if line not in old]
        if gone or added:
            yield f"The policy changed in {name} ({new[0]}):"
            yield from (f"  - {line}" for line in gone)
            yield from (f"  + {line}" for line in added)


def digest(rows: Rows) -> str:
    return hashlib.sha256(json.dumps(sorted(sorted(row.items()) for row in rows)).encode()).hexdigest()[:16]


def read_seed(name: str, path: Path) -> Rows:
    """Read a file as a spreadsheet or an editor saved it."""
    from bankdedup.loading.headed_csv import headed_rows

    try:
        return [row for _, row in headed_rows(path, _columns(name))]
    except ReadError as error:
        raise BankdedupError(f"{path}: {error}") from error


def as_plain_csv(name: str, rows: Rows) -> str:
    """The one form that dbt reads: commas and no empty rows, under the shipped file's header."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _columns(name), extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _columns(name: str) -> list[str]:
    return shipped_seeds()[name].read_text(encoding="utf-8").partition("\n")[0].split(",")


def _is_same(connection: Connection, schema: str, name: str, rows: Rows, stored: Rows) -> bool:
    """The rows are compared as the table would hold them, in which 01 is 1."""
    typed = sql.SQL("json_populate_recordset(cast(null as {}), {})").format(
        sql.Identifier(schema, name), json.dumps(rows)
    )
    with suppress(psycopg.DataError):  # dbt names the bad value.
        cast = _select(connection, typed)
        return digest(cast) == digest(stored) and sum(map(len, cast)) == sum(map(len, rows))
    return False


def _select(connection: Connection, rows: sql.Composable) -> Rows:
    return [row["cells"] or {} for row in connection.execute(sql.SQL(_CELLS + " from {} as seed").format(rows))]
