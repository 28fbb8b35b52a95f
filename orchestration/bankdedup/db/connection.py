"""Where the data lives, how to connect to it, and the named queries in each package's sql folder."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, LiteralString, cast

import psycopg
from psycopg import pq, sql
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row
from psycopg_pool import ConnectionPool

from bankdedup.db import embedded
from bankdedup.errors import BankdedupError

Connection = psycopg.Connection[DictRow]
Pool = ConnectionPool[Connection]

_OPTIONS: dict[str, Any] = {"autocommit": True, "row_factory": dict_row, "client_encoding": "UTF8"}
# libpq ends a URI's password at its first @ or /, and reads the rest of it as the host or the database.
_SPILT_PASSWORD = re.compile(r"postgres(ql)?://[^@/]*[@/][^?]*@")
_RUN_AGAIN = "No application is left half written: run the command again"


@dataclass(frozen=True)
class Database:
    """A Postgres server and the product's schemas on it. With no DSN, the embedded one in `home` starts on demand."""

    dsn: str | None = field(default_factory=lambda: os.environ.get("BANKDEDUP_DSN") or None, repr=False)
    home: Path = field(default_factory=lambda: Path(os.environ.get("BANKDEDUP_HOME") or ".bankdedup").absolute())
    schema: str = field(default_factory=lambda: os.environ.get("BANKDEDUP_SCHEMA") or "bankdedup")

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z_][a-z0-9_]{0,39}", self.schema):
            raise BankdedupError("BANKDEDUP_SCHEMA must be up to 40 lower-case letters, digits and underscores.")

    def conninfo(self) -> str:
        return self.dsn or embedded.start(self.home)

    def connect(self) -> Connection:
        """Open a connection in autocommit mode, with rows as dicts and the product's schemas on the search path."""
        if self.dsn:
            _require_readable(self.dsn)
        try:
            connection = self._open()
        except psycopg.OperationalError:
            if self.dsn:
                raise
            embedded.wait_out_recovery(self.conninfo())
            connection = self._open()
        self._configure(connection)
        return connection

    def _open(self) -> Connection:
        return psycopg.connect(self.conninfo(), **_OPTIONS)

    def pool(self, size: int, prepare: Callable[[Connection], object], **options: Any) -> Pool:
        """A pool of such connections, to be opened by `with`. Each is given to `prepare` when it is made."""

        def configure(connection: Connection) -> None:
            self._configure(connection)
            prepare(connection)

        options["kwargs"] = _OPTIONS | options.get("kwargs", {})
        # The address is asked anew for each connection, which starts the embedded server if it has stopped.
        return ConnectionPool(self.conninfo, min_size=size, configure=configure, open=False, **options)

    def _configure(self, connection: Connection) -> None:
        schemas = [sql.Identifier(self.schema + suffix) for suffix in ("", "_internal", "_raw")]
        # Compiling a query takes longer than running it.
        settings = sql.SQL("set search_path = {}, public; set jit = off; set timezone = 'UTC'; set datestyle = iso")
        connection.execute(settings.format(sql.SQL(", ").join(schemas)))


def _require_readable(dsn: str) -> None:
    """libpq's own messages quote the text, or what it took for a host, and either may hold part of a password."""
    with suppress(psycopg.ProgrammingError, UnicodeError):
        conninfo_to_dict(dsn)
        if not _SPILT_PASSWORD.match(dsn):
            return
    raise BankdedupError(
        "The DSN cannot be read. Write it as postgresql://user@host:5432/database, with any password in PGPASSWORD."
    )


def libpq_environment(connection: Connection) -> dict[str, str]:
    """The connection's settings as libpq's variables, which keeps the password out of files and arguments."""
    info = connection.info
    settings = info.get_parameters() | {"host": info.host, "port": str(info.port), "user": info.user}
    settings |= {"dbname": info.dbname, "password": info.password}
    names = {option.keyword.decode(): option.envvar.decode() for option in pq.Conninfo.get_defaults() if option.envvar}
    return {names[key]: value for key, value in settings.items() if key in names}


@cache
def query(name: str) -> LiteralString:
    """The text of a query: "loading/totals" is loading/sql/totals.sql."""
    folder, _, stem = name.rpartition("/")
    path = Path(__file__).parents[1] / folder / "sql" / f"{stem}.sql"
    return cast(LiteralString, path.read_text(encoding="utf-8"))  # type: ignore[redundant-cast]


def fetch(connection: Connection, name: str, /, **parameters: Any) -> list[DictRow]:
    """Run a named query and return its rows."""
    return connection.execute(query(name), parameters).fetchall()


def describe_error(error: psycopg.Error) -> str:
    """The server's message without its detail, which can quote a row."""
    message = (error.diag.message_primary or str(error)).strip().partition("\n")[0]
    return f"The database reported: {message.rstrip('.')}."


def remedy_for(error: psycopg.Error) -> str:
    """What to do about a fault of the server or the connection. Empty for any other error."""
    state = error.sqlstate or ""
    if isinstance(error, psycopg.errors.DiskFull | psycopg.errors.ConfigurationLimitExceeded | psycopg.errors.IoError):
        return f"{_RUN_AGAIN} when the server has room."
    if isinstance(error, psycopg.errors.ConnectionTimeout) or error.pgconn is not None:  # It never connected.
        return "Check the DSN and the password, and that the server is running."
    if isinstance(error, psycopg.OperationalError) and (not state or state.startswith(("08", "57P"))):
        return f"{_RUN_AGAIN} when the server can be reached."
    return ""
