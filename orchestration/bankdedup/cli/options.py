"""What several commands share: options, and the connection."""

import getpass
from collections.abc import Callable
from functools import reduce
from typing import Any

import click

from bankdedup.cli.output import plain, progress
from bankdedup.db.connection import Connection
from bankdedup.dbt import runner

Decorator = Callable[[Any], Any]


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return ""


application_option = click.option("--application", metavar="NAME", help="The borrower or household.")
apply_option = click.option("--apply", is_flag=True, help="Write. Without it, nothing is written.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
author_option = click.option(
    "--author",
    metavar="NAME",
    envvar="BANKDEDUP_AUTHOR",
    default=_login_name,
    help="Who decides. Default: $BANKDEDUP_AUTHOR, else your login name.",
)


def stacked(*decorators: Decorator) -> Decorator:
    """Several of click's decorators as one, in the order in which they would stand above a function."""
    return lambda command: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), command)


def connected(*, create: bool = False, with_seeds: bool = False) -> Connection:
    """A connection to a database that is ready for use, and must exist unless `create`. It closes with the command."""
    ctx = click.get_current_context()
    with progress("Preparing the database"):
        if not create:
            ctx.obj.require()
        return ctx.with_resource(runner.connect(ctx.obj, with_seeds=with_seeds, tell=tell))


def tell(line: str) -> None:
    click.echo(plain(line), err=True)
