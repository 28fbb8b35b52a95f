"""The check command."""

import click

from bankdedup import project
from bankdedup.checks import Report, run_checks
from bankdedup.cli import EXIT_ERROR
from bankdedup.cli.database import refresh_stale
from bankdedup.cli.output import counted, print_json, print_table, progress
from bankdedup.database import Database
from bankdedup.errors import BankdedupError

_ROWS_SHOWN = 20


@click.command()
@click.option("--application", "applications", multiple=True, metavar="NAME", help="Check only this one. Repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.pass_context
def check(ctx: click.Context, applications: tuple[str, ...], as_json: bool) -> None:
    """Run the reconciliation checks, and exit 1 if one fails. Statements that do not tie are reported, and exit 0.

    \b
    Examples:
      bankdedup check
      bankdedup check --application acme --json
    """
    database: Database = ctx.obj
    with project.connect(database) as connection:
        refresh_stale(database, connection)
        known = [row["application_id"] for row in connection.execute("select application_id from freshness order by 1")]
    if unknown := set(applications) - set(known):
        raise BankdedupError(f"There is no application {min(unknown)!r}.")
    with progress("Checking"):
        report = run_checks(database, applications or known)
    if as_json:
        print_json(report)
    else:
        print_report(report)
    ctx.exit(0 if report.passed else EXIT_ERROR)


def print_report(report: Report) -> None:
    for result in report.checks:
        click.echo(f"{'ok    ' if result.passed else 'FAILED'}  {result.claim}")
        if result.offences:
            print_table(result.offences[:_ROWS_SHOWN])
            click.echo(f"{counted(len(result.offences), 'offence')} in all.\n")
    if report.findings:
        click.echo(f"\n{counted(len(report.findings), 'statement')} to look at (see statement_reconciliation):")
        print_table(
            report.findings[:_ROWS_SHOWN], ["application_id", "stream_id", "period_start", "period_end", "finding"]
        )
