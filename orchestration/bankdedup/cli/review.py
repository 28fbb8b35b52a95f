"""The review command: the queue, and a person's decisions."""

from typing import Any

import click

from bankdedup.cli.options import Decorator, application_option, author_option, connected, json_option, stacked
from bankdedup.cli.output import counted, plain, print_table, progress, show
from bankdedup.pipeline import refresh_stale
from bankdedup.review import categories, decisions

_decision_options = stacked(author_option, click.option("--note", help="Why."), application_option, json_option)


@click.group(invoke_without_command=True)
@application_option
@click.option("--limit", type=click.IntRange(1), help="Show only this many items.")
@json_option
@click.pass_context
def review(ctx: click.Context, application: str | None, limit: int | None, as_json: bool) -> None:
    """List what a person should decide, most money first, or record a decision.

    An ID is a transaction's or a review item's.

    \b
    Examples:
      bankdedup review --application acme
      bankdedup review distinct ID --note "Two invoices for one amount"
      bankdedup review duplicate-of ID KEPT_ID
      bankdedup review categorise financing ID
      bankdedup review undo ID
    """
    if ctx.invoked_subcommand:
        ctx.default_map = {ctx.invoked_subcommand: {"application": application, "as_json": as_json}}
        return
    connection = connected()
    if application is None:
        refresh_stale(ctx.obj, connection, progress)
    show(decisions.queue(connection, application, limit=limit), as_json, _print_queue)


def _print_queue(items: list[dict[str, Any]]) -> None:
    for item in items:
        days = " to ".join(dict.fromkeys(str(day) for day in (item["first_date"], item["last_date"]) if day))
        stake = f"{item['amount_at_stake'] or 0:,.2f} {item['currency']}"
        click.echo(plain(f"{stake:>18}  {item['kind']}  {item['application_id']}  {days}"))
        rows = counted(len(item["transaction_ids"]), "row") if item["transaction_ids"] else None
        for line in (item["detail"], ", ".join(filter(None, [f"item {item['item_id']}", rows]))):
            click.echo(plain(f"{'':20}{line}"))
    click.echo(f"\n{counted(len(items), 'item')}. Next: bankdedup explain ID" if items else "Nothing to review.")


def _decision_command(name: str, text: str, *more: Decorator) -> None:
    @review.command(name, help=text)
    @stacked(click.argument("subject", metavar="ID"), *more, _decision_options)
    def record(subject: str, as_json: bool, **details: Any) -> None:
        show(decisions.decide(connected(), subject, name, **details), as_json, _print_recorded)


_decision_command(
    "duplicate-of",
    "Count a row as a copy of another. Naming one of its own copies swaps which is kept.",
    click.argument("target", metavar="KEPT_ID"),
)
_decision_command("distinct", "Count a row as a transaction of its own.")
_decision_command("exclude", "Leave a transaction out of the ledger, with any copy that arrives later.")
_decision_command("accept", "Agree with how an item was counted, and take it off the queue.")


@review.command(epilog=f"Categories: {', '.join(categories.CATEGORIES)}.")
@click.argument("category")
@click.argument("subject", metavar="[ID]", required=False)
@click.option("--counterparty", metavar="NAME", help="Every row of this name in cashflow_entries, later ones too.")
@_decision_options
def categorise(category: str, subject: str | None, as_json: bool, **details: Any) -> None:
    """Correct the cash-flow category of one row, or of a counterparty.

    \b
    Examples:
      bankdedup review categorise revenue ID --note "Invoice 1042"
      bankdedup review categorise debt_payment --counterparty "OAK RIVER GROUP" --application acme
    """
    show(categories.correct(connected(), category, id=subject, **details), as_json, _print_recorded)


@review.command()
@click.argument("subject", metavar="ID")
@author_option
@application_option
@json_option
def undo(subject: str, author: str, application: str | None, as_json: bool) -> None:
    """Take back a decision, or the latest one about a row or an item."""
    undone = decisions.undo(connected(), subject, author=author, application=application)
    show(undone, as_json, lambda each: click.echo(f"Undone: {_summary(each)}."))


@review.command()
@application_option
@json_option
def log(application: str | None, as_json: bool) -> None:
    """List the decisions, newest first, with those that were undone."""
    made = decisions.history(connected(), application)
    show(made, as_json, print_decisions if made else lambda _: click.echo("No decisions yet."))


def print_decisions(made: list[decisions.Decision]) -> None:
    print_table(
        [
            {
                "when (UTC)": f"{each.decided_at:%Y-%m-%d %H:%M}",
                "application": each.application_id,
                "decision": _summary(each),
                "author": each.author,
                "note": each.note,
                "undone": each.undone_at and f"{each.undone_at:%Y-%m-%d %H:%M} by {each.undone_by}",
                "decision_id": each.decision_id,
            }
            for each in made
        ]
    )


def _print_recorded(made: decisions.Decision) -> None:
    click.echo(f"Recorded: {_summary(made)}.\nTo take it back: bankdedup review undo {made.decision_id}")


def _summary(made: decisions.Decision) -> str:
    if made.category:
        return plain(f"{made.counterparty or made.subject_id} is {made.category}")
    if made.target_id:
        return f"{made.subject_id} is a duplicate of {made.target_id}"
    return f"{made.decision} {made.subject_id}"
