"""Work on several applications at once, each worker with a connection of its own."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import psycopg

from bankdedup.db.connection import Connection, Database
from bankdedup.dbt import runner

Item = TypeVar("Item")
Result = TypeVar("Result")

# Most of the time is spent in Postgres, so threads are enough. One more than the cores covers waits for the disk.
WORKERS = min((os.cpu_count() or 1) + 1, 6)


def each_on_a_connection(
    database: Database, work: Callable[[Connection, Item], Result], items: Sequence[Item]
) -> list[Result]:
    """Return each item's result, in order. After an error or Ctrl-C, unfinished transactions are rolled back."""
    if len(items) <= 1:
        with runner.connect(database) as connection:
            return [work(connection, item) for item in items]
    runner.connect(database).close()
    own = threading.local()
    connections: list[Connection] = []

    def run(item: Item) -> Result:
        if not hasattr(own, "connection"):
            own.connection = database.connect()
            connections.append(own.connection)
        return work(own.connection, item)

    pool = ThreadPoolExecutor(WORKERS)
    try:
        return list(pool.map(run, items))
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        for connection in connections:
            with suppress(psycopg.Error):  # The server may be gone, and the first error says so best.
                connection.cancel_safe()
        raise
    finally:
        pool.shutdown()
        for connection in connections:
            connection.close()
