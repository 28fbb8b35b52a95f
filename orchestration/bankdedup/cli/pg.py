"""Run a Postgres client program on the database."""

import os

import click

from bankdedup.database import Database, libpq_environment
from bankdedup.programs import bin_folder


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("program", type=click.Choice(["pg_dump", "pg_restore", "psql"]))
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def pg(database: Database, program: str, arguments: tuple[str, ...]) -> None:
    """Run the pg_dump, pg_restore or psql that comes with bankdedup, connected to its database.

    A system's own pg_dump may be too old for the embedded server. Files that the program creates are private to you.

    \b
    Example:
      bankdedup pg pg_dump --schema 'bankdedup(|_internal|_raw)' --no-owner --no-privileges --file backup.sql
    """
    path = bin_folder() / program
    with database.connect() as connection:
        environment = os.environ | libpq_environment(connection)
        if connection.pgconn.ssl_in_use and not environment.get("PGSSLMODE", "").startswith("verify"):
            environment["PGSSLMODE"] = "require"  # A program built without TLS must fail, not send the data in clear.
    os.umask(0o077)
    os.execve(path, [str(path), *arguments], environment)
