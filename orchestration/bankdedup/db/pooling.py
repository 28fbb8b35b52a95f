"""Work through a pooler such as PgBouncer, which may give each transaction to another server process.

A setting made for the session would stay behind for some other client, and be missing from our next transaction. So
behind a pooler every statement runs in a transaction that first makes the settings for itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import pq, sql
from psycopg.rows import DictRow


class PoolerSafeConnection(psycopg.Connection[DictRow]):
    local_settings: sql.Composed | None = None  # Only behind a pooler.

    def keep_settings(self, settings: list[sql.Composable]) -> None:
        """Have each `name = value` hold for all of this connection's statements, and for no other client's."""
        # A pooler cannot know which process will answer, so it greets a client with an id of its own making.
        is_direct = server_process(self) == self.info.backend_pid
        command = sql.SQL("set {}" if is_direct else "set local {}")
        commands = sql.SQL("; ").join(map(command.format, settings))
        if is_direct:
            self.execute(commands)
        else:
            self.local_settings, self.cursor_factory, self.prepare_threshold = commands, _PinnedCursor, None

    @contextmanager
    def transaction(self, *arguments: Any, **options: Any) -> Iterator[psycopg.Transaction]:
        is_outermost = _is_idle(self)
        with super().transaction(*arguments, **options) as transaction:
            if is_outermost and self.local_settings:
                psycopg.Cursor(self).execute(self.local_settings)
            yield transaction

    @contextmanager
    def pipeline(self) -> Iterator[psycopg.Pipeline]:
        with pinned(self), super().pipeline() as pipeline:
            yield pipeline


@contextmanager
def pinned(connection: psycopg.Connection[Any], cursor: psycopg.Cursor[Any] | None = None) -> Iterator[None]:
    """Keep to one server process, with our settings. If `cursor` runs a `begin`, the transaction is left open."""
    settings = getattr(connection, "local_settings", None)
    if not settings or not _is_idle(connection):
        yield
        return
    try:
        psycopg.Cursor(connection).execute(sql.SQL("begin; ") + settings if connection.autocommit else settings)
        yield
    except BaseException:
        with suppress(psycopg.Error):
            connection.rollback()
        raise
    if connection.autocommit and not (cursor is not None and cursor.statusmessage in ("BEGIN", "START TRANSACTION")):
        connection.commit()


class _PinnedCursor(psycopg.Cursor[Any]):
    def execute(self, *arguments: Any, **options: Any) -> Any:
        with pinned(self.connection, self):
            return super().execute(*arguments, **options)

    def executemany(self, *arguments: Any, **options: Any) -> None:
        with pinned(self.connection):
            super().executemany(*arguments, **options)

    def stream(self, *arguments: Any, **options: Any) -> Iterator[Any]:
        with pinned(self.connection):
            yield from super().stream(*arguments, **options)

    @contextmanager
    def copy(self, *arguments: Any, **options: Any) -> Iterator[psycopg.Copy]:
        with pinned(self.connection), super().copy(*arguments, **options) as copy:
            yield copy


def server_process(connection: psycopg.Connection[DictRow]) -> int:
    return int(connection.execute("select pg_backend_pid() as pid", prepare=False).fetchall()[0]["pid"])


def _is_idle(connection: psycopg.Connection[Any]) -> bool:
    return connection.info.transaction_status == pq.TransactionStatus.IDLE
