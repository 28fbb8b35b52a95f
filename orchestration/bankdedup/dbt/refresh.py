"""Refresh the applications that are stale, as after a change of policy."""

from collections.abc import Callable

from psycopg import errors

from bankdedup.db.connection import Connection, Database, column
from bankdedup.db.workers import each_on_a_connection

_BAD_DATA = (errors.DataError, errors.IntegrityError, errors.CardinalityViolation, errors.ProgramLimitExceeded)


def stale_applications(connection: Connection) -> list[str]:
    return column(connection, "select application_id from int_refresh where is_stale")


def refresh(database: Database, applications: list[str], on_done: Callable[[], object] = lambda: None) -> None:
    def store(connection: Connection, application: str) -> None:
        try:
            connection.execute("select refresh_if_stale(%s)", [application])
        except _BAD_DATA as error:  # It holds up no other application, and `freshness` reports it.
            connection.execute(
                "update applications set refresh_fault = %s where application_id = %s",
                [f"The refresh failed: {error.diag.message_primary}", application],
            )
        on_done()

    each_on_a_connection(database, store, applications)
