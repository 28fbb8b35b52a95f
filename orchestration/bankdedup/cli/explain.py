"""The explain command."""

import click

from bankdedup.cli.options import application_option, connected, json_option
from bankdedup.cli.output import plain, print_table, show
from bankdedup.cli.review import print_decisions
from bankdedup.review.explain import Explanation, Member, Version
from bankdedup.review.explain import explain as explain_row


@click.command()
@click.argument("subject", metavar="ID")
@application_option
@json_option
def explain(subject: str, application: str | None, as_json: bool) -> None:
    """Show a transaction's whole group side by side, the rule that matched, and why one row was kept.

    An ID is a transaction's, a review item's, or with --application a provider's.

    \b
    Examples:
      bankdedup explain 53bce4f1-7d0e-9a41-c2b8-5e6f1a0d3c97
      bankdedup explain TX-20418 --application acme --json
    """
    show(explain_row(connected(), subject, application=application), as_json, _print)


def _print(explanation: Explanation) -> None:
    account = f"account {explanation.account_id} ({explanation.account_label})"
    click.echo(plain(f"Application {explanation.application_id}, {account}\n"))
    titles = [f"{number}. {row.source}: {_role(row)}" for number, row in enumerate(explanation.rows, start=1)]
    columns = [_cells(row) for row in explanation.rows]
    labels = dict.fromkeys(label for column in columns for label in column)
    print_table(
        [
            {"": label} | {title: plain(column.get(label)) for title, column in zip(titles, columns, strict=True)}
            for label in labels
        ]
    )
    click.echo(plain(f"\nRow 1: {explanation.why_kept}"))
    for number, row in enumerate(explanation.rows, start=1):
        if row.rule:
            click.echo(plain(f"Row {number} ({row.match_reason or row.removal_reason or row.status}): {row.rule}"))
        if row.doubt:
            click.echo(plain(f"Row {number} needs review: {row.doubt}"))
        for version in row.versions[1:]:
            written = ", ".join(f"{name} {value}" for name, value in version.written.items())
            seen = f"{version.last_seen_at:%Y-%m-%d} in {_place(version)}"
            click.echo(plain(f"Row {number} has another version, last seen {seen}: {written}"))
    if explanation.decisions:
        click.echo("\nDecisions")
        print_decisions(explanation.decisions)


def _role(row: Member) -> str:
    return "duplicate" if row.is_duplicate else "kept" if row.status == "posted" else row.status


def _cells(row: Member) -> dict[str, object]:
    version = row.versions[0]
    return {
        "transaction": row.transaction_id,
        "stream": row.stream_id,
        "counted as": f"{row.amount} {row.currency} on {row.posted_date}, {row.status}",
        "file and line": _place(version),
        "seen": f"{version.first_seen_at:%Y-%m-%d} to {version.last_seen_at:%Y-%m-%d}, {version.times_seen}x",
        "as written:": None,
    } | {f"  {name}": value for name, value in version.written.items()}


def _place(version: Version) -> str:
    return ":".join(str(part) for part in (version.file_name, version.line_number) if part) or "a plain insert"
