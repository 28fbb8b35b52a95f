"""Where the data lives, how to connect to it, and the named queries in each package's sql folder."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, LiteralString, NamedTuple, cast

import psycopg
from psycopg import pq, sql
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, scalar_row
from psycopg_pool import ConnectionPool

from bankdedup.db import embedded
from bankdedup.db.pooling import PoolerSafeConnection
from bankdedup.errors import BankdedupError, without_quoted_numbers

Connection = psycopg.Connection[DictRow]
Pool = ConnectionPool[Connection]

_OPTIONS: dict[str, Any] = {"autocommit": True, "row_factory": dict_row, "client_encoding": "UTF8"}
# libpq ends a URI's password at its first @ or /, and reads the rest of it as the host or the database.
_SPILT_PASSWORD = re.compile(r"postgres(ql)?://[^@/]*[@/][^?]*@")
_RUN_AGAIN = "No application is left half written: run the command again"
_PLACES = (
    "select relname, nspname from {}.built_relations join pg_namespace as home on nspname = schema_name"
    " join pg_class on (relnamespace, relname) = (home.oid, relation_name)"
    " where relation_name in ('freshness', 'int_refresh') order by pg_class.oid"
)


class Schemas(NamedTuple):
    public: str
    internal: str
    raw: str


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

    def connect(self, *, own_tables_first: bool = False) -> Connection:
        """Open a connection in autocommit mode, with rows as dicts and the product's schemas on the search path.

        The public schema leads, as a person expects. It may hold a table of theirs with a name such as `decisions`,
        so the product's own queries ask for `own_tables_first`.
        """
        if self.dsn:
            _require_readable(self.dsn)
        try:
            connection = self._open()
        except psycopg.OperationalError:
            if self.dsn:
                raise
            embedded.wait_out_recovery(self.conninfo())
            connection = self._open()
        try:
            self._configure(connection, own_tables_first)
        except BaseException:
            connection.close()
            raise
        return connection

    def _open(self) -> PoolerSafeConnection:
        return PoolerSafeConnection.connect(self.conninfo(), **_OPTIONS)

    def pool(self, size: int, prepare: Callable[[Connection], object], **options: Any) -> Pool:
        """A pool of such connections, to be opened by `with`. Each is given to `prepare` when it is made."""

        def configure(connection: Connection) -> None:
            self._configure(connection, own_tables_first=True)
            prepare(connection)

        options |= {"kwargs": _OPTIONS | options.get("kwargs", {}), "connection_class": PoolerSafeConnection}
        # The address is asked anew for each connection, which starts the embedded server if it has stopped.
        return ConnectionPool(self.conninfo, min_size=size, configure=configure, open=False, **options)

    def _configure(self, connection: Connection, own_tables_first: bool) -> None:
        assert isinstance(connection, PoolerSafeConnection)
        schemas = self.schemas(connection)
        names = dict.fromkeys([*(reversed(schemas) if own_tables_first else schemas), self.schema, "public"])
        search_path = sql.SQL("search_path = ") + sql.SQL(", ").join(map(sql.Identifier, names))
        # Compiling a query takes longer than running it.
        connection.keep_settings([search_path, *map(sql.SQL, ["jit = off", "timezone = 'UTC'", "datestyle = iso"])])

    def schemas(self, connection: Connection) -> Schemas:
        """A user's dbt project may name the first two in its own way. If it has moved them, the newer ones count."""
        raw, found = f"{self.schema}_raw", {}
        if has_relation(connection, raw, "built_relations"):
            select = sql.SQL(_PLACES).format(sql.Identifier(raw))
            with suppress(psycopg.errors.InsufficientPrivilege):
                found = {row["relname"]: row["nspname"] for row in connection.execute(select, prepare=False)}
        return Schemas(found.get("freshness", self.schema), found.get("int_refresh", f"{self.schema}_internal"), raw)

    def exists(self, connection: Connection | None = None) -> bool:
        """Whether a build has ever begun here. Asking creates nothing."""
        if connection is not None:
            return has_relation(connection, f"{self.schema}_raw", "schema_version")
        if not self.dsn and not embedded.exists(self.home):
            return False
        with self.connect() as own:
            return self.exists(own)

    def require(self) -> None:
        """For a command that has nothing to do in a new database, and so was probably run in the wrong place."""
        if self.exists():
            return
        if self.dsn or embedded.exists(self.home):
            place, remedy = f"the schema {self.schema}", "Check BANKDEDUP_SCHEMA, and BANKDEDUP_DSN or BANKDEDUP_HOME"
        else:
            place, remedy = str(self.home), "Go to the folder that has it, or set BANKDEDUP_HOME or BANKDEDUP_DSN"
        raise BankdedupError(f"There is no database in {place}. {remedy}. `bankdedup run` or `build` makes a new one.")


def has_relation(connection: Connection, schema: str, name: str) -> bool:
    """By its full name, since `public` is on the search path too and may hold another tool's schema_version."""
    select = (
        "select from pg_class join pg_namespace as home on home.oid = relnamespace where (nspname, relname) = (%s, %s)"
    )
    return bool(connection.execute(select, [schema, name], prepare=False).rowcount)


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


def execute(connection: Connection, name: str, /, **parameters: Any) -> psycopg.Cursor[DictRow]:
    return connection.execute(query(name), parameters)


def fetch(connection: Connection, name: str, /, **parameters: Any) -> list[DictRow]:
    """Run a named query and return its rows."""
    return execute(connection, name, **parameters).fetchall()


def column(connection: Connection, statement: LiteralString | sql.Composed, *parameters: Any) -> list[Any]:
    """The first value of each row."""
    return connection.cursor(row_factory=scalar_row).execute(statement, parameters or None).fetchall()


def describe_error(error: psycopg.Error) -> str:
    """The server's message without its detail, which can quote a row."""
    message = (error.diag.message_primary or str(error)).strip().partition("\n")[0]
    return f"The database reported: {without_quoted_numbers(message).rstrip('.')}."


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
