"""The benchmark command."""

import signal

import click

from bankdedup.cli.output import print_json
from bankdedup.db.connection import Database

_SECTIONS = ("load", "match", "scale", "accuracy", "shapes")


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(_SECTIONS))
@click.option(
    "--scale",
    default=1.0,
    type=click.FloatRange(0, 10, min_open=True),
    show_default=True,
    help="Multiply every size by this.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.pass_obj
def benchmark(database: Database, sections: tuple[str, ...], scale: float, as_json: bool) -> None:
    """Measure speed and accuracy on simulated data, and print Markdown tables. With no section, run all but shapes.

    It works in a scratch schema and a scratch folder, and removes both. With no DSN it starts a server of its own.

    \b
    Examples:
      bankdedup benchmark accuracy
      bankdedup benchmark load match --scale 0.1 --json
    """
    from bankdedup.lab.benchmark import run
    from bankdedup.lab.benchmark.figures import markdown

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up then too, as after Ctrl-C.
    chosen = dict.fromkeys(sections or _SECTIONS[:-1])
    report = run(database.dsn, chosen, scale, lambda section: click.echo(f"Measuring {section}.", err=True))
    if as_json:
        print_json(report)
    else:
        click.echo(markdown(report))
