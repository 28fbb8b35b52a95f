"""Where the data lives, how to connect to it, and the named queries in sql/."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, LiteralString, cast

import psycopg
from psycopg import sql
from psycopg.rows import DictRow, dict_row

from bankdedup.errors import BankdedupError

Connection = psycopg.Connection[DictRow]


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
        if self.dsn:
            return self.dsn
        from bankdedup import embedded

        return embedded.start(self.home)

    def connect(self) -> Connection:
        """Open a connection in autocommit mode, with rows as dicts and the product's schemas on the search path."""
        try:
            connection = psycopg.connect(self.conninfo(), autocommit=True, row_factory=dict_row)
        except psycopg.ProgrammingError:
            # libpq's own message quotes the text, which may hold a password.
            raise BankdedupError("The DSN cannot be read. Write it as postgresql://user@host:5432/database.") from None
        self.configure(connection)
        return connection

    def configure(self, connection: Connection) -> None:
        schemas = [sql.Identifier(self.schema + suffix) for suffix in ("", "_internal", "_raw")]
        # Compiling the matching view takes longer than running it.
        settings = sql.SQL("set search_path = {}, public; set jit = off; set timezone = 'UTC'; set datestyle = iso")
        connection.execute(settings.format(sql.SQL(", ").join(schemas)))


@cache
def query(name: str) -> LiteralString:
    """The text of sql/<name>.sql."""
    return cast(LiteralString, (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8"))  # type: ignore[redundant-cast]


def fetch(connection: Connection, name: str, /, **parameters: Any) -> list[DictRow]:
    """Run a named query and return its rows."""
    return connection.execute(query(name), parameters).fetchall()


def describe_error(error: psycopg.Error) -> str:
    """The server's message without its detail, which can quote a row."""
    message = error.diag.message_primary or str(error).strip().partition("\n")[0]
    return f"The database reported: {message.rstrip('.')}."
