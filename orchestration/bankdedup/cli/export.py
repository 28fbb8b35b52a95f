"""The export command."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click
from psycopg import sql

from bankdedup.cli.output import counted, plain
from bankdedup.db.applications import known_application
from bankdedup.db.connection import Connection, Database
from bankdedup.dbt import runner
from bankdedup.errors import BankdedupError
from bankdedup.export import writers
from bankdedup.export.private_files import private_file, safe_file_name

# A view is sorted by those of these that it has, so that two exports can be compared.
_SORT_COLUMNS = (
    *("application_id", "account_id", "currency", "posted_date", "month", "balance_date", "start_date", "period_start"),
    *("first_date", "transaction_id", "item_id", "delivery_id", "stream_id"),
)


@click.command()
@click.argument("view", required=False)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Default: standard output.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(writers.WRITERS), case_sensitive=False),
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
    """Write a public view as CSV, JSON or XLSX, or the evidence behind one application's ledger as a zip file.

    \b
    Examples:
      bankdedup export ledger --application acme --output acme.xlsx
      bankdedup export cashflow_monthly --format json
      bankdedup export --evidence acme --output acme.zip
    """
    if evidence is not None and not (view or format_name or application):
        _export_evidence(database, evidence, output)
    elif view and evidence is None:
        _export_view(database, view.lower(), application, output, format_name or _format_of(output))
    else:
        raise click.UsageError("Give either a view, such as ledger, or --evidence APPLICATION with only --output.")


def _format_of(output: Path | None) -> str:
    ending = output.suffix[1:].lower() if output and output.suffix else "csv"
    if ending not in writers.WRITERS:
        raise click.UsageError(f"The ending .{ending} names no format. Use .csv, .json or .xlsx, or give --format.")
    return ending


def _export_view(database: Database, view: str, application: str | None, output: Path | None, format_name: str) -> None:
    if format_name == "xlsx" and not output and sys.stdout.isatty():
        raise click.UsageError("A workbook needs --output FILE.")
    with runner.connect(database) as connection:
        statement = _select(connection, database.schema, view, application)
        with private_file(output) if output else nullcontext(sys.stdout.buffer) as file:
            count = writers.write_query(file, connection, statement, format_name)
            file.flush()
    if output:
        click.echo(plain(f"Wrote {counted(count, 'row')} to {output}."), err=True)


def _select(connection: Connection, schema: str, view: str, application: str | None) -> sql.Composed:
    listed = connection.execute(
        "select table_name as name, array_agg(cast(column_name as text)) as columns from information_schema.columns"
        " where table_schema = %s group by table_name order by table_name",
        [schema],
    )
    views = {row["name"]: row["columns"] for row in listed if "application_id" in row["columns"]}
    if view not in views:
        raise BankdedupError(f"There is no public view {view!r}. Use one of {', '.join(views)}.")
    if application is not None:
        known_application(connection, application)
    return sql.SQL("select * from {} where {} order by {}").format(
        sql.Identifier(schema, view),
        sql.SQL("true") if application is None else sql.SQL("application_id = {}").format(application),
        sql.SQL(", ").join(sql.Identifier(name) for name in _SORT_COLUMNS if name in views[view]),
    )


def _export_evidence(database: Database, application: str, output: Path | None) -> None:
    from bankdedup.export.evidence.writing import write_bundle

    output = output or Path(f"{safe_file_name(application)}-evidence.zip")
    with runner.connect(database) as connection, private_file(output) as file:
        index = write_bundle(connection, application, file)
    what = f"{counted(len(index.deliveries), 'file')} and a ledger of {counted(index.ledger_rows, 'row')}"
    click.echo(plain(f"Wrote {output}: {what}. It holds the original files, with their account numbers."), err=True)
