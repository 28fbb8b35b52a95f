"""The accounts command: list accounts, keep each feed's roster, and link, separate, move, flip or describe."""

from collections.abc import Callable
from typing import Any, get_args

import click

from bankdedup.cli.options import Decorator, application_option, author_option, connected, json_option, stacked
from bankdedup.cli.output import plain, print_json, print_table, show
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
    show(rosters.rosters(connected(), application), as_json, _print_rosters)


accounts.add_command(roster, "show")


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


def _print_rosters(rows: list[dict[str, Any]]) -> None:
    if rows:
        print_table(rows)
    else:
        click.echo("No feed has a roster, so the guards are off.")


def _change(name: str, change: Callable[..., None], *parameters: Decorator) -> None:
    """Make a subcommand of a function that changes one application. Its docstring is the help."""
    is_about_roster = change.__module__ == rosters.__name__

    @accounts.command(name, help=change.__doc__)
    @stacked(application_option, *parameters)
    def run(application: str | None, **arguments: Any) -> None:
        application = parse_hints({"application": application}).application
        connection = connected(create=is_about_roster)  # A roster may come before the first load.
        change(connection, application, **arguments)
        if is_about_roster:
            _print_rosters(rosters.rosters(connection, application))
        else:
            _print_accounts(connection, application)


_source, _name, _other = click.argument("source"), click.argument("name"), click.argument("other", required=False)
_names = click.argument("names", metavar="ACCOUNT...", nargs=-1, required=True)
_new_name = click.option("--name", "account_name", metavar="TEXT", help="What to call it in reports and exports.")
_new_type = click.option("--type", "account_type", type=click.Choice(get_args(AccountType)))

_change("expect", rosters.expect, _source, _names)
_change("exclude", rosters.exclude, _source, _names)
_change("remove", rosters.remove, _source, click.argument("names", metavar="[ACCOUNT]...", nargs=-1))
_change("limit", rosters.set_limit, _source, click.argument("rows", type=click.IntRange(0, 1_000_000_000)))
_change("link", rules.link, _name, click.argument("other"), author_option)
_change("separate", rules.separate, _name, _other, author_option)
_change("move", rules.move, click.argument("file"), click.argument("account", required=False), author_option)
_change("flip", rules.flip, _name, author_option)
_change("describe", rules.describe, _name, _new_name, _new_type, author_option)
_change("undo", rules.undo, _name, _other)
