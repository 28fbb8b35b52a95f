"""The accounts command: list accounts, keep each feed's roster, and link, separate, move, flip or describe."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

import click

from bankdedup.cli.options import application_option, author_option, connected, json_option
from bankdedup.cli.output import plain, print_json, print_table
from bankdedup.db.applications import known_application
from bankdedup.db.connection import Connection
from bankdedup.loading import parse_hints
from bankdedup.records import AccountType
from bankdedup.review import accounts as rules
from bankdedup.review import listings, rosters


@click.group(invoke_without_command=True)
@application_option
@json_option
@click.pass_context
def accounts(ctx: click.Context, application: str | None, as_json: bool) -> None:
    """List accounts and their streams, keep a feed's roster, or link, separate, move, flip and describe.

    Name a stream by its id, and an account by its id or its last digits.

    \b
    Examples:
      bankdedup accounts --application acme
      bankdedup accounts expect frollo 4417 7350 --application acme
      bankdedup accounts link 4417 9001 --application acme
    """
    if ctx.invoked_subcommand:
        ctx.default_map = {ctx.invoked_subcommand: {"application": application, "as_json": as_json}}
        return
    connection = connected()
    if application is not None:
        known_application(connection, application)
    if as_json:
        print_json(listings.streams(connection, application))
    else:
        _print_accounts(connection, application)


@accounts.command()
@application_option
@json_option
def roster(application: str | None, as_json: bool) -> None:
    """Show each feed's roster."""
    connection = connected()
    if as_json:
        print_json(rosters.rosters(connection, application))
    else:
        _print_rosters(connection, application)


accounts.add_command(roster, "show")


def _change(show: Callable[[Connection, str], None]) -> Callable[[Callable[..., None]], click.Command]:
    """Make a subcommand of a function that changes one application, and show the result."""

    def register(change: Callable[..., None]) -> click.Command:
        @wraps(change)
        def run(application: str | None, **arguments: Any) -> None:
            name = parse_hints({"application": application}).application
            connection = connected(create=show is _print_rosters)  # A roster may come before the first load.
            change(connection, name, **arguments)
            show(connection, name)

        return accounts.command()(application_option(run))

    return register


def _print_accounts(connection: Connection, application: str | None) -> None:
    streams = listings.streams(connection, application)
    account_id = None
    for stream in streams:
        if stream["account_id"] != account_id:
            account_id = stream["account_id"]
            kind = " ".join(filter(None, [stream["given_name"], stream["account_type"], stream["currency"]]))
            click.echo(plain(f"{stream['application_id']}: account {account_id}, {kind}"))
        digits = stream["last_digits"] and f"****{stream['last_digits']}"
        facts = [
            " ".join(filter(None, [stream["institution"], stream["account_name"], digits])),
            f"{stream['row_count']:,} rows",
            stream["first_date"] and f"{stream['first_date']} to {stream['last_date']}",
            stream["is_sign_flipped"] and "signs flipped",
            stream["is_excluded"] and "excluded",
        ]
        click.echo(plain(f"  {stream['stream_id']:<26} {', '.join(filter(None, facts))}"))
    if not streams:
        click.echo("No accounts yet.")
    if decided := listings.account_rules(connection, application):
        click.echo("\nRules")
        print_table(decided)


def _print_rosters(connection: Connection, application: str | None) -> None:
    if rows := rosters.rosters(connection, application):
        print_table(rows)
    else:
        click.echo("No feed has a roster, so the guards are off.")


@_change(_print_rosters)
@click.argument("source")
@click.argument("names", metavar="ACCOUNT...", nargs=-1, required=True)
def expect(connection: Connection, application: str, source: str, names: tuple[str, ...]) -> None:
    """Put accounts on a feed's roster. A load in which one has no rows is refused."""
    rosters.enrol(connection, application, source, names, "expected")


@_change(_print_rosters)
@click.argument("source")
@click.argument("names", metavar="ACCOUNT...", nargs=-1, required=True)
def exclude(connection: Connection, application: str, source: str, names: tuple[str, ...]) -> None:
    """Leave a feed's accounts out on purpose. Their rows are loaded, and are `removed`."""
    rosters.enrol(connection, application, source, names, "excluded")


@_change(_print_rosters)
@click.argument("source")
@click.argument("names", metavar="[ACCOUNT]...", nargs=-1)
def remove(connection: Connection, application: str, source: str, names: tuple[str, ...]) -> None:
    """Take accounts off a feed's roster. With none named, remove the roster and its guards."""
    rosters.remove(connection, application, source, names)


@_change(_print_rosters)
@click.argument("source")
@click.argument("rows", type=click.IntRange(0, 1_000_000_000))
def limit(connection: Connection, application: str, source: str, rows: int) -> None:
    """Set how many new transactions one load of a feed may bring. Default: 200."""
    rosters.set_limit(connection, application, source, rows)


@_change(_print_accounts)
@click.argument("name")
@click.argument("other")
@author_option
def link(connection: Connection, application: str, name: str, other: str, author: str) -> None:
    """Make two accounts or streams one account."""
    rules.link(connection, application, name, other, author=author)


@_change(_print_accounts)
@click.argument("name")
@click.argument("other", required=False)
@author_option
def separate(connection: Connection, application: str, name: str, other: str | None, author: str) -> None:
    """Keep two accounts or streams apart, or part one stream from the rest of its account."""
    rules.separate(connection, application, name, other, author=author)


@_change(_print_accounts)
@click.argument("file")
@click.argument("account", required=False)
@author_option
def move(connection: Connection, application: str, file: str, account: str | None, author: str) -> None:
    """Put one loaded file in an account, or with no account named, in one of its own."""
    rules.move(connection, application, file, account, author=author)


@_change(_print_accounts)
@click.argument("name")
@author_option
def flip(connection: Connection, application: str, name: str, author: str) -> None:
    """Invert the signs that a stream's rows have now."""
    rules.flip(connection, application, name, author=author)


@_change(_print_accounts)
@click.argument("name")
@click.option("--name", "account_name", metavar="TEXT", help="What to call it in reports and exports.")
@click.option("--type", "account_type", type=click.Choice(get_args(AccountType)))
@author_option
def describe(connection: Connection, application: str, name: str, **details: Any) -> None:
    """Give an account a name or a type, whatever its sources say."""
    rules.describe(connection, application, name, **details)


@_change(_print_accounts)
@click.argument("name")
@click.argument("other", required=False)
def undo(connection: Connection, application: str, name: str, other: str | None) -> None:
    """Take back the link or separation of a pair, or with one name every rule about it."""
    rules.undo(connection, application, name, other)
