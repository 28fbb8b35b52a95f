"""The check command."""

import math
from typing import Any

import click
from msgspec import structs

from bankdedup.cli import EXIT_ERROR
from bankdedup.cli.options import connected
from bankdedup.cli.output import counted, plain, print_json, print_table, progress
from bankdedup.db.applications import known_applications
from bankdedup.dbt.checks import CLASSIC_METHODS, Report, compare_methods, run_checks
from bankdedup.pipeline import refresh_stale

_ROWS_SHOWN = 20


@click.command()
@click.option("--application", "applications", multiple=True, metavar="NAME", help="Check only this one. Repeatable.")
@click.option("--parity", is_flag=True, help="Also compare the two classic methods with the ledger.")
@click.option("--method", type=click.Choice(CLASSIC_METHODS), help="With --parity: compare only this method.")
@click.option(
    "--tolerance",
    type=click.FloatRange(min=0),
    metavar="PERCENT",
    help="With --parity: exit 1 if a method loses or doubles more than this share of rows or of money.",
)
@click.option("--json", "as_json", is_flag=True, help="Print everything as JSON.")
@click.pass_context
def check(
    ctx: click.Context,
    applications: tuple[str, ...],
    parity: bool,
    method: str | None,
    tolerance: float | None,
    as_json: bool,
) -> None:
    """Run the reconciliation checks, and exit 1 if one fails. Statements that do not tie are reported, and exit 0.

    \b
    Examples:
      bankdedup check
      bankdedup check --application acme --json
      bankdedup check --parity --method coverage_blocks --tolerance 0.5
    """
    if not parity and (method or tolerance is not None):
        raise click.UsageError("--method and --tolerance need --parity.")
    if tolerance is not None and math.isnan(tolerance):
        raise click.BadParameter("it must be a number.", param_hint="--tolerance")
    connection = connected()
    refresh_stale(ctx.obj, connection, progress)
    chosen = known_applications(connection, applications)
    with progress("Checking"):
        report = run_checks(ctx.obj, chosen)
        comparisons = compare_methods(connection, chosen, method, tolerance) if parity else []
    passed = report.passed and all(row["is_within_tolerance"] is not False for row in comparisons)
    if as_json:
        print_json(structs.asdict(report) | {"passed": passed} | ({"parity": comparisons} if parity else {}))
    else:
        print_report(report)
        _print_parity(comparisons, tolerance)
    ctx.exit(0 if passed else EXIT_ERROR)


def _print_parity(comparisons: list[dict[str, Any]], tolerance: float | None) -> None:
    """Print a table per currency, with a column per method."""
    for currency in dict.fromkeys(row["currency"] for row in comparisons):
        methods = [row for row in comparisons if row["currency"] == currency]
        figures = [name for name in methods[0] if name not in ("method", "currency", "is_within_tolerance")]
        click.echo(f"\nThe classic methods against the ledger, in {plain(currency)} (see the parity view):")
        print_table([{"figure": name} | {row["method"]: row[name] for row in methods} for name in figures])
    for row in comparisons if tolerance is not None else []:
        verdict = "ok      {} is within" if row["is_within_tolerance"] else "FAILED  {} is not within"
        click.echo(f"{verdict.format(row['method'])} {tolerance:g}% of the ledger in {plain(row['currency'])}")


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
