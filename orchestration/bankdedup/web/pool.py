"""The server's connections. They are kept for good, since a new one must plan every step of the analysis again."""

from contextlib import AbstractContextManager

import psycopg
from psycopg.rows import dict_row
from psycopg_pool import ConnectionPool

from bankdedup.db.connection import Connection, Database
from bankdedup.loading import Submission, load_application
from bankdedup.records import Hints

_SIZE = 4
_WAIT_SECONDS = 30
_YEAR = 365 * 24 * 3600
# A dry run of this makes the plans and the temporary tables that a request would otherwise wait for.
_WARM_UP = Submission(b"Date,Description,Amount\n2026-05-04,Fee,-1.00\n", Hints(application=""))


class Pool:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            database.conninfo,  # Asked anew for each connection, which starts the embedded server if it has stopped.
            kwargs={
                "autocommit": True,
                "row_factory": dict_row,
                "prepare_threshold": 1,
                "fallback_application_name": f"bankdedup serve {database.schema}",
            },
            min_size=_SIZE,
            configure=self._prepare,
            check=self._check,
            timeout=_WAIT_SECONDS,
            max_lifetime=_YEAR,
            reconnect_timeout=5,  # Retries grow ever further apart. A request that waits starts them afresh.
            reconnect_failed=self._retry,
            open=False,
        )

    def __enter__(self) -> "Pool":
        self._pool.open(wait=True)
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.close()

    def connection(self) -> AbstractContextManager[Connection]:
        return self._pool.connection()

    def _prepare(self, connection: Connection) -> None:
        self.database.configure(connection)
        load_application(connection, [_WARM_UP], apply=False)

    def _check(self, connection: Connection) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.OperationalError:
            self._pool.check()  # After a restart all are dead, and the pool would pause longer after each one.
            raise

    def _retry(self, _: object) -> None:
        if self._pool.get_stats().get("requests_waiting"):
            self._pool.check()
