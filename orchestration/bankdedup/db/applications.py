"""Find the application that an id belongs to, and read or change it in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NotRequired, TypedDict
from uuid import UUID

from psycopg.pq import TransactionStatus

from bankdedup.db.connection import Connection, column
from bankdedup.errors import BankdedupError
from bankdedup.names import is_name


class Signed(TypedDict):
    """Who makes a change, and why."""

    author: str
    note: NotRequired[str | None]


def parse_id(text: UUID | str) -> UUID:
    try:
        return UUID(str(text).strip())
    except ValueError:
        raise BankdedupError(f"{text!r} is not an id. Copy a whole one, which has 32 digits and letters.") from None


def application_of(connection: Connection, scoped_id: UUID, application: str | None = None) -> str:
    """The application of a transaction, review item, account or decision, unless the caller has named it."""
    if application is not None:
        return known_application(connection, application)
    found = column(connection, "select application_id from applications where id_prefix = %s", scoped_id.hex[:8])
    if not found:
        raise BankdedupError(f"Nothing has the id {scoped_id}. Check it, or name its application.")
    if len(found) > 1:
        raise BankdedupError(f"The id {scoped_id} fits several applications. Name the one that you mean.")
    return str(found[0])


def known_application(connection: Connection, application: str) -> str:
    if not connection.execute("select from freshness where application_id = %s", [application]).rowcount:
        raise BankdedupError(f"There is no application {application!r}. The `freshness` view lists them.")
    return application


def known_applications(connection: Connection, applications: Iterable[str]) -> list[str]:
    """Those that are named, in order. If none is, all."""
    named = [known_application(connection, name) for name in sorted(set(applications))]
    return named or column(connection, "select application_id from freshness order by 1")


def named_author(author: str) -> str:
    if not is_name(author):
        raise BankdedupError("A decision needs an author. Give your name.")
    return author.strip()


def signature(author: str, note: str | None = None) -> dict[str, str | None]:
    """The two as they are stored."""
    if "\0" in (note or ""):
        raise BankdedupError("The note holds a control character. Type it again.")
    return {"author": named_author(author), "note": note or None}


@contextmanager
def snapshot(connection: Connection) -> Iterator[None]:
    """Read with several statements, and see one state of the database. Inside a transaction, it is left to that one."""
    is_outermost = connection.info.transaction_status == TransactionStatus.IDLE
    with connection.transaction():
        if is_outermost:
            connection.execute("set transaction isolation level repeatable read")
        yield


@contextmanager
def locked(connection: Connection, application: str, *, apply: bool = True) -> Iterator[None]:
    """A transaction in which nobody else changes the application. Call `analyse` after writing to it."""
    with connection.transaction(force_rollback=not apply):
        connection.execute("select begin_change(%s)", [application])
        yield


def analyse(connection: Connection, application: str) -> None:
    connection.execute("select analyse_application(%s)", [application])
