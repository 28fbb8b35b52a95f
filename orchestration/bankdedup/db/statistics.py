"""Postgres's statistics. Its planner needs them, and they hold samples of the rows, with their text."""

from collections.abc import Iterable
from uuid import UUID

from psycopg import sql
from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch

_STAND_IN = "\n"  # No application can have a name that starts so.
# By pg_type.typcategory: numbers, truth values, text, dates, spans of time, arrays, multiranges and ids.
_NEUTRAL = {"N": "0", "B": "0", "S": "", "D": "epoch", "T": "0", "A": "{}", "R": "{}", "U": str(UUID(int=0))}
# The cells that the source tables' checks ask for.
_CHECKED = {"amount": "0", "booking_date": "epoch", "counterparty": "", "category": "other", "decision": "exclude"}
_CHECKED |= {"rule": "link", "standing": "expected"}


def update_statistics(connection: Connection) -> None:
    """Analyse tables that have grown by half since they last were, without waiting for autovacuum."""
    if tables := fetch(connection, "db/tables_without_statistics"):
        with connection.transaction():
            _analyse(connection, _names(tables, "name"))


def renew_samples(connection: Connection, application: str) -> None:
    """Replace every sample, so that none holds a row of the application that this transaction has deleted."""
    with connection.transaction():
        # Readers and writers go on. Autovacuum, which still sees the deleted rows, waits for the commit.
        parents = fetch(connection, "db/application_tables")
        connection.execute(sql.SQL("lock table {} in share update exclusive mode").format(_names(parents, "name")))
        # Analysing an empty table leaves its old samples, and only a superuser may delete those. So it gets a row.
        tables = fetch(connection, "db/analysed_tables", table_ids=[each["table_id"] for each in parents])
        if connection.execute("select from pg_extension where extname = 'citus'").rowcount:
            # The samples are on the application's shards, and the coordinator cannot tell which of those are empty.
            stand_in = fetch(connection, "db/name_on_same_shard", prefix=_STAND_IN, application=application)[0]["name"]
            sampled = empty = tables
        else:
            stand_in, sampled = _STAND_IN, [table for table in tables if table["has_samples"]]
            empty = [table for table in sampled if _is_empty(connection, table)]
        for table in sorted(empty, key=lambda table: table["name"] != "applications"):  # Before a trigger adds it.
            add_stand_in(connection, table, stand_in)
        if sampled:
            _analyse(connection, _names(sampled, "parent"))
        for name in [*(_names([table], "name") for table in empty), sql.Identifier("applications")]:
            connection.execute(sql.SQL("delete from {} where application_id = %s").format(name), [stand_in])


def _is_empty(connection: Connection, table: DictRow) -> bool:
    return not connection.execute(sql.SQL("select from {} limit 1").format(_names([table], "name"))).rowcount


def add_stand_in(connection: Connection, table: DictRow, application: str) -> None:
    name = _names([table], "name")
    cells = {
        column: _CHECKED[column] if column in _CHECKED else _NEUTRAL[category]
        for column, is_required, category in table["columns"]
        if is_required or column in _CHECKED
    } | {"application_id": application}
    columns, values = (
        sql.SQL(", ").join(each) for each in (map(sql.Identifier, cells), map(sql.Literal, cells.values()))
    )
    connection.execute(sql.SQL("insert into {} ({}) values ({})").format(name, columns, values))


def _analyse(connection: Connection, names: sql.Composable) -> None:
    """A small sample is enough until autovacuum takes a full one."""
    connection.execute(sql.SQL("set local default_statistics_target = 10; analyze (skip_locked) {}").format(names))


def _names(tables: Iterable[DictRow], key: str) -> sql.Composed:
    names = dict.fromkeys((table["schema"], table[key]) for table in tables)
    return sql.SQL(", ").join(sql.Identifier(*name) for name in names)
