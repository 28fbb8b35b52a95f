"""The server's connections. They are kept for good, since a new one must plan every step of the analysis again."""

import psycopg

from bankdedup.db.connection import Connection, Database, Pool
from bankdedup.loading import Submission, load_application
from bankdedup.records import Hints

_SIZE = 4
_YEAR = 365 * 24 * 3600
# A dry run of this makes the plans that a request would otherwise wait for.
_WARM_UP = Submission(b"Date,Description,Amount\n2026-05-04,Fee,-1.00\n", Hints(application=""))


def server_pool(database: Database) -> Pool:
    def check(connection: Connection) -> None:
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.check()  # After a restart all are dead, and the pool would pause longer after each one.
            raise

    pool: Pool = database.pool(
        _SIZE,
        lambda connection: load_application(connection, [_WARM_UP], apply=False),
        kwargs={"prepare_threshold": 1, "fallback_application_name": f"bankdedup serve {database.schema}"},
        check=check,
        max_lifetime=_YEAR,
        reconnect_timeout=5,  # Retries grow ever further apart. A request that waits starts them afresh.
        reconnect_failed=lambda _: pool.check() if pool.get_stats().get("requests_waiting") else None,
    )
    return pool
