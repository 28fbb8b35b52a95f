"""The command line. Each command's module is imported only when the command is used."""

import importlib
import logging
import os
import sys
from dataclasses import replace
from typing import Any

import click

from bankdedup.errors import BankdedupError, MisuseError, ReadError

EXIT_ERROR = 1
EXIT_REFUSED = 3

COMMANDS = {
    "demo": "loading",
    "run": "loading",
    "ingest": "loading",
    "build": "database",
    "check": "check",
    "sql": "database",
    "explain": "explain",
    "review": "review",
    "accounts": "accounts",
    "forget": "forget",
    "report": "export",
    "export": "export",
    "serve": "serve",
    "benchmark": "benchmark",
    "grant": "database",
    "init": "database",
    "dsn": "database",
    "pg": "database",
    "stop": "database",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name)
        _add_dsn_option(command)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Turn the errors that a person can act on into a message and an exit code."""
        import psycopg

        from bankdedup.db.connection import Database, describe_error, remedy_for

        # It warns of each rollback that fails on a lost connection, and quotes the error's detail.
        logging.getLogger("psycopg").setLevel(logging.ERROR)
        progress = logging.getLogger("bankdedup.progress")
        progress.setLevel(logging.INFO)
        progress.handlers, progress.propagate = [logging.StreamHandler()], False
        try:
            ctx.obj = Database(dsn=ctx.meta["dsn"]) if "dsn" in ctx.meta else Database()
            return super().invoke(ctx)
        except MisuseError as error:
            raise click.UsageError(str(error)) from error
        except BankdedupError as error:
            message, code = str(error), EXIT_REFUSED if isinstance(error, ReadError) else EXIT_ERROR
        except psycopg.Error as error:
            message, code = f"{describe_error(error)} {remedy_for(error)}".strip(), EXIT_ERROR
        except KeyboardInterrupt:
            click.echo("\nInterrupted. No application is left half written: run the command again to finish.", err=True)
            ctx.exit(EXIT_ERROR)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # As after `| head`.
            ctx.exit()
        except OSError as error:
            message, code = f"{error.filename or 'A file'}: {error.strerror}.", EXIT_ERROR
        click.echo(f"Error: {message}", err=True)
        raise click.exceptions.Exit(code)


def _use_dsn(ctx: click.Context, _: click.Parameter, dsn: str | None) -> None:
    if dsn:
        ctx.meta["dsn"] = dsn
        ctx.obj = ctx.obj and replace(ctx.obj, dsn=dsn)


def _add_dsn_option(command: click.Command) -> None:
    """--dsn may stand before or after any command's name."""
    if not any(parameter.name == "dsn" for parameter in command.params):
        text = "A Postgres server to use. Default: $BANKDEDUP_DSN, which keeps a password out of the process list."
        command.params.append(click.Option(["--dsn"], expose_value=False, callback=_use_dsn, metavar="DSN", help=text))
        for subcommand in getattr(command, "commands", {}).values():
            _add_dsn_option(subcommand)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="bankdedup")
def main() -> None:
    """Make one ledger per bank account from overlapping feeds, statements and bank files.

    With no DSN, an embedded Postgres starts in $BANKDEDUP_HOME (default ./.bankdedup).
    Exit codes: 0 done, 1 error or failed check, 2 usage, 3 input refused.

    \b
    Examples:
      bankdedup demo
      bankdedup run downloads/ --application acme
      bankdedup sql "select * from ledger where application_id = 'acme'"
    """


_add_dsn_option(main)
