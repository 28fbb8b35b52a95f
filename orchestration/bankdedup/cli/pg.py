"""Run a Postgres client program on the database."""

import os
import re
import shutil
import subprocess

import click

from bankdedup.db.connection import Database, libpq_environment
from bankdedup.db.postgres_programs import bin_folder


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("program", type=click.Choice(["pg_dump", "pg_restore", "psql"]))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def pg(database: Database, program: str, arguments: tuple[str, ...]) -> None:
    """Run pg_dump, pg_restore or psql, connected to the database. Files that it creates are private to you.

    The embedded server gets the bundled program. Your own gets the one on the PATH, if that is new enough.

    \b
    Example:
      bankdedup pg pg_dump --schema 'bankdedup(|_internal|_raw)' --no-owner --no-privileges --file backup.sql
    """
    with database.connect() as connection:
        path = _installed(program, connection.info.server_version // 10_000) if database.dsn else None
        path = path or str(bin_folder() / program)
        environment = os.environ | libpq_environment(connection)
        if connection.pgconn.ssl_in_use and not environment.get("PGSSLMODE", "").startswith("verify"):
            environment["PGSSLMODE"] = "require"  # A program built without TLS must fail, not send the data in clear.
    os.umask(0o077)
    os.execve(path, [path, *arguments], environment)


def _installed(program: str, server_version: int) -> str | None:
    """The system's program, unless it is older than the server.

    It has TLS, and knows its server's latest minor release, whose private settings the bundled pg_dump would copy.
    """
    path = shutil.which(program)
    if not path or os.environ.get("BANKDEDUP_PG_BIN"):
        return None
    version = re.search(r"\d+", subprocess.run([path, "--version"], capture_output=True, text=True).stdout)
    return path if version and int(version[0]) >= server_version else None
