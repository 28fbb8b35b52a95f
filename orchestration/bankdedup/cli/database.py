"""Commands about the database itself: build, sql, grant, init, dsn, pg and stop."""

import json
import os
import re
import sys
from collections.abc import Iterator
from itertools import islice

import click
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from bankdedup.cli.options import connected, tell
from bankdedup.cli.output import counted, plain, print_table, progress
from bankdedup.db import embedded
from bankdedup.db.clients import client_program
from bankdedup.db.connection import Database
from bankdedup.dbt import policy
from bankdedup.dbt.project import run_dbt, shipped_seeds
from bankdedup.errors import BankdedupError
from bankdedup.export import writers
from bankdedup.export.private_files import private_file

_TABLE_ROWS = 1000


@click.command()
@click.option("--full-refresh", is_flag=True, help="Refresh every application, changed or not.")
@click.pass_obj
def build(database: Database, full_refresh: bool) -> None:
    """Run dbt build: load the seeds, update the views, refresh what changed and run the data tests.

    \b
    Example, after editing seeds/source_priority.csv:
      bankdedup build
    """
    from bankdedup.dbt.rebuild import rebuild

    with progress("Building"):
        done = rebuild(database, full_refresh=full_refresh, tell=tell)
    click.echo(f"Built. {done}")


@click.command()
@click.argument("query")
@click.pass_obj
def sql(database: Database, query: str) -> None:
    """Run a query. Prints a table on a terminal, and CSV with a header when piped. A QUERY of - reads standard input.

    \b
    Example:
      bankdedup sql "select match_reason, count(*) from transactions group by 1"
    """
    text = (sys.stdin.read() if query == "-" else query).encode()
    connected().close()
    with database.connect() as connection, writers.select(connection, text, as_text=not sys.stdout.isatty()) as table:
        if isinstance(table, str):
            click.echo(table, err=True)
        elif sys.stdout.isatty():
            _print_first_rows(table.names, iter(table.rows))
        else:
            writers.write_csv(sys.stdout.buffer, table)
            sys.stdout.flush()


def _print_first_rows(names: list[str], rows: Iterator[tuple[object, ...]]) -> None:
    labels = [name + " " * names[:position].count(name) for position, name in enumerate(names)]
    shown = [dict(zip(labels, row, strict=True)) for row in islice(rows, _TABLE_ROWS)]
    count = len(shown) + sum(1 for _ in rows)
    print_table(shown, labels)
    more = ", of which the first 1,000 are shown. Pipe the output for all" if count > len(shown) else ""
    click.echo(counted(count, "row") + more)


@click.command()
@click.pass_obj
def init(database: Database) -> None:
    """Copy the policy in force to ./seeds (or $BANKDEDUP_SEEDS). Files that are there already are left alone.

    \b
    Example:
      bankdedup init && $EDITOR seeds/source_priority.csv && bankdedup build
    """
    in_force = {}
    if database.exists():
        connection = connected()
        in_force = policy.in_force(connection, database.schemas(connection).internal)
    policy.seeds_dir().mkdir(parents=True, exist_ok=True)
    for name, shipped in shipped_seeds().items():
        target = policy.seeds_dir() / shipped.name
        if target.exists():
            click.echo(plain(f"Kept    {target}"))
        else:
            with private_file(target) as file:
                file.write(
                    policy.as_plain_csv(name, in_force[name]).encode() if name in in_force else shipped.read_bytes()
                )
            target.chmod(0o644)
            click.echo(plain(f"Created {target}, from {'the policy in force' if name in in_force else 'the defaults'}"))
    click.echo("Edit them, then run `bankdedup build` from this folder.")


@click.command()
@click.pass_obj
def dsn(database: Database) -> None:
    """Print the connection string, for psql or a BI tool, without any password. Starts the embedded server.

    \b
    Example:
      psql "$(bankdedup dsn)"
    """
    database.connect().close()
    settings = conninfo_to_dict(database.conninfo())
    click.echo(make_conninfo("", **{key: value for key, value in settings.items() if "password" not in key}))


@click.command()
@click.pass_obj
def stop(database: Database) -> None:
    """Stop the embedded server. Its data stays, and the next command starts it again.

    \b
    Example:
      bankdedup stop
    """
    click.echo("Stopped." if embedded.stop(database.home) else "The embedded server is not running.")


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
    if program == "pg_dump":  # An empty backup would pass for a good one.
        database.require()
    path, environment = client_program(database, program)
    os.umask(0o077)
    os.execve(path, [path, *arguments], environment)


@click.command()
@click.argument("role")
@click.pass_obj
def grant(database: Database, role: str) -> None:
    """Let ROLE read the public views, and no stored originals or internal tables. Creates the role if need be.

    \b
    Example:
      bankdedup grant analysts
      bankdedup sql "create role dashboards login in role analysts"
    """
    if not re.fullmatch(r"[a-z_][a-z0-9_]{0,62}", role):
        raise click.BadParameter("use up to 63 lower-case letters, digits and underscores.", param_hint="ROLE")
    if database.schemas(connected()).public != database.schema:
        raise BankdedupError("Your dbt project has moved the views. Run `dbt run-operation grant_analyst` there.")
    with progress("Granting"):
        run_dbt(database, ["run-operation", "grant_analyst", "--args", json.dumps({"role": role})])
    click.echo(f"The role {role} can read the views in the schema {database.schema}.")
