"""The commands that write files: export and report."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from bankdedup.cli.options import connected
from bankdedup.cli.output import counted, plain
from bankdedup.db.connection import Database
from bankdedup.export import writers
from bankdedup.export.evidence.writing import write_bundle
from bankdedup.export.ofx import write_ofx
from bankdedup.export.private_files import file_stem, private_file
from bankdedup.export.views import select_view

_FORMATS = [*writers.WRITERS, "ofx"]


@click.command()
@click.argument("view", required=False)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="Default: from the file's ending, else csv.",
)
@click.option("--application", metavar="NAME", help="Only this application's rows.")
@click.option("--evidence", metavar="APPLICATION", help="Write a bundle from which its ledger can be made again.")
@click.pass_obj
def export(
    database: Database,
    view: str | None,
    output: Path | None,
    format_name: str | None,
    application: str | None,
    evidence: str | None,
) -> None:
    """Write a public view as CSV, JSON or XLSX, one application's ledger as OFX, or the evidence behind it as a zip.

    \b
    Examples:
      bankdedup export ledger --application acme --output acme.xlsx
      bankdedup export ledger --application acme --output acme.ofx
      bankdedup export cashflow_monthly --format json
      bankdedup export --evidence acme --output acme.zip
    """
    if evidence is not None and not (view or format_name or application):
        _export_evidence(evidence, output)
    elif view and evidence is None:
        _export_view(database, view.lower(), application, output, format_name or _format_of(output))
    else:
        raise click.UsageError("Give either a view, such as ledger, or --evidence APPLICATION with only --output.")


def _format_of(output: Path | None) -> str:
    ending = output.suffix[1:].lower() if output and output.suffix else "csv"
    if ending not in _FORMATS:
        raise click.UsageError(
            f"The ending .{ending} names no format. Use .csv, .json, .xlsx or .ofx, or give --format."
        )
    return ending


def _export_view(database: Database, view: str, application: str | None, output: Path | None, format_name: str) -> None:
    if format_name == "xlsx" and not output and sys.stdout.isatty():
        raise click.UsageError("A workbook needs --output FILE.")
    if format_name == "ofx" and (view != "ledger" or application is None):
        raise click.UsageError("OFX holds one application's ledger: export ledger --application NAME.")
    connection = connected()
    statement = select_view(connection, database.schemas(connection).public, view, application)
    with private_file(output) if output else nullcontext(sys.stdout.buffer) as file:
        if format_name == "ofx":
            count = write_ofx(file, connection, str(application))
        else:
            count = writers.write_query(file, connection, statement, format_name)
        file.flush()
    if output:
        click.echo(plain(f"Wrote {counted(count, 'row')} to {output}."), err=True)


def _export_evidence(application: str, output: Path | None) -> None:
    output = output or Path(f"{file_stem(application)}-evidence.zip")
    with private_file(output) as file:
        index = write_bundle(connected(), application, file)
    what = f"{counted(len(index.deliveries), 'file')} and a ledger of {counted(index.ledger_rows, 'row')}"
    click.echo(plain(f"Wrote {output}: {what}. It holds the original files, with their account numbers."), err=True)


@click.command()
@click.argument("application")
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Default: APPLICATION-report.html."
)
def report(application: str, output: Path | None) -> None:
    """Write one application's report as a single HTML page, with account numbers masked.

    \b
    Example:
      bankdedup report acme --output acme.html
    """
    from bankdedup.web.report import report_page

    page = report_page(connected(), application)
    output = output or Path(f"{file_stem(application)}-report.html")
    with private_file(output) as file:
        file.write(page.encode())
    click.echo(plain(f"Wrote {output}."), err=True)
