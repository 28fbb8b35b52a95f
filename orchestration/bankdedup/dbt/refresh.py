"""Refresh the applications that are stale, as after a change of policy."""

from collections.abc import Callable

from psycopg import sql

from bankdedup.db.connection import Connection, Database, query
from bankdedup.db.workers import each_on_a_connection


def stale_applications(connection: Connection) -> list[str]:
    return [
        row["application_id"] for row in connection.execute("select application_id from int_refresh where is_stale")
    ]


def refresh(database: Database, applications: list[str], on_done: Callable[[], object] = lambda: None) -> None:
    def store(connection: Connection, application: str) -> None:
        connection.execute("select refresh_if_stale(%s)", [application])
        on_done()

    each_on_a_connection(database, store, applications)


def update_statistics(connection: Connection) -> None:
    """Analyse tables that have grown by half since they last were, without waiting for autovacuum."""
    if tables := connection.execute(query("dbt/tables_without_statistics")).fetchall():
        names = sql.SQL(", ").join(sql.Identifier(table["schema"], table["name"]) for table in tables)
        # A small sample is enough until autovacuum takes a full one.
        connection.execute("set default_statistics_target = 10")
        connection.execute(sql.SQL("analyze (skip_locked) {}").format(names))
        connection.execute("reset default_statistics_target")
