"""Load a bundle in one transaction, and compare the ledger that results with the one that it holds."""

import filecmp
from functools import partial
from pathlib import Path

import psycopg
from msgspec import field, structs
from psycopg import sql

from bankdedup.db.applications import analyse
from bankdedup.db.connection import Connection, describe_error, fetch, query
from bankdedup.dbt.policy import table_of
from bankdedup.dbt.project import shipped_seeds
from bankdedup.errors import ReadError
from bankdedup.export.evidence import bundle
from bankdedup.export.evidence.unpacking import damaged, unpack
from bankdedup.limits import MEGABYTE
from bankdedup.loading import Outcome, Refusal, Submission, load_application, parse_hints
from bankdedup.loading.submissions import HINT_NAMES, parse_stored_hints
from bankdedup.scratch import scratch_folder

_USE_EMPTY = "Load it into an empty database, for example with a new BANKDEDUP_HOME or BANKDEDUP_SCHEMA."


class Restored(Outcome, kw_only=True):
    """A load's outcome, with what became of the bundle's ledger and policy."""

    ledger_rows: int = 0  # In the bundle.
    is_reproduced: bool = False
    seeds_replaced: list[str] = field(default_factory=list)


def restore(connection: Connection, path: Path, *, apply: bool = False) -> Restored:
    """Without `apply`, do it all and roll back."""
    application = str(path)
    with scratch_folder() as folder:
        try:
            index, members = unpack(path, folder)
            application = index.application
            with connection.transaction() as transaction:
                restored = _restore(connection, index, members)
                if restored.refusals or not apply:
                    raise psycopg.Rollback(transaction)
        except (ReadError, psycopg.DataError, psycopg.IntegrityError, psycopg.errors.UndefinedColumn) as failure:
            error = failure if isinstance(failure, ReadError) else damaged(describe_error(failure).rstrip("."))
            refusal = Refusal(file=str(path), cause=error.cause, remedy=error.remedy)
            return Restored(application=application, status="refused", refusals=[refusal])
    if restored.status == "loaded" and not apply:
        restored.status = "would_load"
    return restored


def _restore(connection: Connection, index: bundle.Index, members: dict[str, Path]) -> Restored:
    application = index.application
    if parse_hints({"application": application}).application != application:
        raise damaged("it names no application")
    restored = Restored(application=application, status="unchanged", ledger_rows=index.ledger_rows)
    if connection.execute("select from freshness where application_id = %s", [application]).rowcount:
        restored.is_reproduced = _has_ledger(connection, application, members[bundle.LEDGER])
        if not restored.is_reproduced:
            raise ReadError("the database already holds this application, with another ledger", _USE_EMPTY)
        return restored
    restored.seeds_replaced = _adopt_policy(connection, members)
    connection.execute("select begin_change(%s)", [application])
    if index.deliveries:  # Before the rosters, so that their guards are off.
        outcome = _load_deliveries(connection, index, members)
        restored = structs.replace(restored, **structs.asdict(outcome))
        if outcome.refusals:
            return restored
    for table in bundle.TABLES:
        if lines := members.get(f"tables/{table}.jsonl"):
            _restore_table(connection, table, application, lines)
    analyse(connection, application)
    restored.status = "loaded"
    restored.is_reproduced = _has_ledger(connection, application, members[bundle.LEDGER])
    return restored


def _adopt_policy(connection: Connection, members: dict[str, Path]) -> list[str]:
    """Put the bundle's seeds in the place of those that differ, and name them."""
    bundled = {seed: path for seed in shipped_seeds() if (path := members.get(f"seeds/{seed}.csv"))}
    differing = [seed for seed, path in bundled.items() if _stage_seed(connection, seed, path)]
    if differing:
        connection.execute("lock table applications in share row exclusive mode")  # No first load may slip in.
        if connection.execute("select from freshness limit 1").rowcount:
            cause = f"the bundle's policy ({', '.join(differing)}) differs from that of the applications stored here"
            raise ReadError(cause, _USE_EMPTY)
    for seed in differing:
        connection.execute(_about_seed(connection, seed, "delete from {seed}; insert into {seed} table {staged}"))
    return differing


def _about_seed(connection: Connection, seed: str, text: str, **parts: sql.Composable) -> sql.Composed:
    names = {"seed": sql.Identifier(table_of(connection, seed)), "staged": sql.Identifier(f"bundled_{seed}")}
    return sql.SQL(text).format(**names, **parts)


def _stage_seed(connection: Connection, seed: str, path: Path) -> bool:
    """Copy a seed to a temporary table, and say whether it differs from the database's."""
    statement = partial(_about_seed, connection, seed)
    connection.execute(statement("create temporary table {staged} (like {seed}) on commit drop"))
    with path.open("rb") as file:
        # A seed may have gained columns since the bundle was written.
        header = file.readline(bundle.MAX_LINE_BYTES).decode(errors="replace").strip().split(",")
        columns = sql.SQL(", ").join(map(sql.Identifier, header))
        with connection.cursor().copy(statement("copy {staged} ({names}) from stdin csv", names=columns)) as copy:
            while part := file.read(MEGABYTE):
                copy.write(part)
    difference = "(table {seed} except table {staged}) union all (table {staged} except table {seed}) limit 1"
    return bool(connection.execute(statement(difference)).rowcount)


def _load_deliveries(connection: Connection, index: bundle.Index, members: dict[str, Path]) -> Outcome:
    submissions = []
    for delivery in index.deliveries:
        if not set(delivery.hints) <= set(HINT_NAMES):
            raise damaged("a delivery has an unknown hint")
        hints = parse_stored_hints(delivery.hints, index.application)
        submissions.append(Submission(members[delivery.member], hints, delivery.file_name, delivery.synced_at))
    outcome = load_application(connection, submissions, apply=True, is_restoring=True)
    connection.cursor().executemany(
        "update delivery_log set loaded_at = %s where application_id = %s and delivery_id = %s",
        [(each.loaded_at, index.application, each.delivery_id) for each in index.deliveries],
    )
    connection.execute(query("export/evidence/date_rows"), {"application": index.application})
    return outcome


def _restore_table(connection: Connection, table: str, application: str, path: Path) -> None:
    """Whatever the lines say, the rows go to this application."""
    if not path.stat().st_size:
        return
    connection.execute("create temporary table bundled_lines (line jsonb)")
    with connection.cursor().copy("copy bundled_lines from stdin") as copy, path.open("rb") as file:
        for line in iter(partial(file.readline, bundle.MAX_LINE_BYTES), b""):
            copy.write_row([line.decode(errors="replace")])
    (described,) = fetch(connection, "export/evidence/columns", table=table)
    insert = sql.SQL(
        "insert into {table} ({columns}) select distinct {columns} from bundled_lines cross join"
        " jsonb_populate_record(cast(null as {table}), line || jsonb_build_object('application_id', {application}))"
        " on conflict on constraint {key} do update set ({columns}) = row({new})"
    ).format(
        table=sql.Identifier(table),
        columns=sql.SQL(", ").join(map(sql.Identifier, described["names"])),
        new=sql.SQL(", ").join(sql.Identifier("excluded", name) for name in described["names"]),
        key=sql.Identifier(described["primary_key"]),
        application=application,
    )
    connection.execute(insert)
    connection.execute("drop table bundled_lines")


def _has_ledger(connection: Connection, application: str, bundled: Path) -> bool:
    made = bundled.with_name("ledger")
    with made.open("wb") as file:
        bundle.write_ledger(file, connection, application)
    return filecmp.cmp(made, bundled, shallow=False)
