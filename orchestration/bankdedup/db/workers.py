"""Work on several applications at once, each worker with a connection of its own."""

import os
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
    with runner.connect(database) as connection:
        if len(items) <= 1:
            return [work(connection, item) for item in items]
    size = min(WORKERS, len(items))
    connections: list[Connection] = []

    def run(item: Item) -> Result:
        with pool.connection() as connection:
            return work(connection, item)

    with ThreadPoolExecutor(size) as threads, database.pool(size, connections.append) as pool:
        try:
            return list(threads.map(run, items))
        except BaseException:
            pool.close()  # First, so that no worker goes on to another item.
            for connection in connections:
                with suppress(psycopg.Error):  # The server may be gone, and the first error says so best.
                    connection.cancel_safe()
            raise
