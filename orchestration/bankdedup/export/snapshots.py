"""Read with several statements, and see one state of the database."""

from collections.abc import Iterator
from contextlib import contextmanager

from psycopg.pq import TransactionStatus

from bankdedup.db.connection import Connection


@contextmanager
def snapshot(connection: Connection) -> Iterator[None]:
    """Inside a transaction, this leaves it to that one."""
    is_outermost = connection.info.transaction_status == TransactionStatus.IDLE
    with connection.transaction():
        if is_outermost:
            connection.execute("set transaction isolation level repeatable read")
        yield
