"""The report command."""

from pathlib import Path

import click

from bankdedup.cli.output import plain
from bankdedup.db.connection import Database
from bankdedup.dbt import runner
from bankdedup.export.private_files import private_file, safe_file_name


@click.command()
@click.argument("application")
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Default: APPLICATION-report.html."
)
@click.pass_obj
def report(database: Database, application: str, output: Path | None) -> None:
    """Write one application's report as a single HTML page, with account numbers masked.

    \b
    Example:
      bankdedup report acme --output acme.html
    """
    from bankdedup.web.report import report_page

    with runner.connect(database) as connection:
        page = report_page(connection, application)
    output = output or Path(f"{safe_file_name(application)}-report.html")
    with private_file(output) as file:
        file.write(page.encode())
    click.echo(plain(f"Wrote {output}."), err=True)
