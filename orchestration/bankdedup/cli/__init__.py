"""The command line. Each command's module is imported only when the command is used."""

import errno
import importlib
import logging
import os
import sys
from dataclasses import replace
from typing import Any, NoReturn

import click

from bankdedup.cli.arguments import FilledPath, Text
from bankdedup.errors import BankdedupError, MisuseError, ReadError
from bankdedup.names import legible

EXIT_ERROR = 1
EXIT_REFUSED = 3
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)

COMMANDS = {
    "demo": "demo",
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
        _prepare(command)
        return command

    def main(self, *arguments: Any, **options: Any) -> Any:
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # Even --help can meet a full disk.
            _fail(_describe(error), EXIT_ERROR)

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
            raise click.UsageError(legible(str(error))) from error
        except BankdedupError as error:
            _fail(str(error), EXIT_REFUSED if isinstance(error, ReadError) else EXIT_ERROR)
        except psycopg.Error as error:
            _fail(f"{describe_error(error)} {remedy_for(error)}".strip(), EXIT_ERROR)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. No application is left half written: run the command again to finish.", err=True)
            ctx.exit(EXIT_ERROR)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # As after `| head`.
            ctx.exit()
        except UnicodeError as error:
            _fail(f"Some input or output is not in UTF-8 ({getattr(error, 'reason', error)}).", EXIT_ERROR)
        except OSError as error:
            _fail(_describe(error), EXIT_ERROR)
        except Exception as error:
            if isinstance(cause := error.__context__, OSError) and cause.errno in _DISK_FAULTS:  # A library's wrapping.
                _fail(_describe(cause), EXIT_ERROR)
            raise


def _describe(error: OSError) -> str:
    sys.unraisablehook = lambda _: None  # Files that are half written fail again as they are closed.
    return f"{error.filename or 'A file'}: {error.strerror or error}."


def _fail(message: str, code: int) -> NoReturn:
    click.echo("\n".join(map(legible, f"Error: {message}".split("\n"))), err=True)
    sys.exit(code)


def _use_dsn(ctx: click.Context, _: click.Parameter, dsn: str | None) -> None:
    if dsn:
        ctx.meta["dsn"] = dsn
        ctx.obj = ctx.obj and replace(ctx.obj, dsn=dsn)


def _prepare(command: click.Command) -> None:
    """--dsn may stand before or after any command's name, and every command's arguments are checked alike."""
    if not any(parameter.name == "dsn" for parameter in command.params):
        text = "A Postgres server to use. Default: $BANKDEDUP_DSN, which keeps a password out of the process list."
        command.params.append(click.Option(["--dsn"], expose_value=False, callback=_use_dsn, metavar="DSN", help=text))
        for parameter in command.params:
            if isinstance(parameter.type, click.Path):
                parameter.type = FilledPath(parameter.type)
            elif parameter.type is click.STRING:
                parameter.type = Text()
        for subcommand in getattr(command, "commands", {}).values():
            _prepare(subcommand)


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


_prepare(main)
