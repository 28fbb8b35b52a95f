"""The demo command."""

import tempfile
from pathlib import Path

import click

from bankdedup import pipeline
from bankdedup.cli.loading import run_batch
from bankdedup.cli.options import connected


@click.command()
@click.option(
    "--applications", default=5, type=click.IntRange(1), show_default=True, help="How many borrowers to make."
)
@click.option("--seed", default=1, show_default=True, help="The same seed makes the same files.")
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the sample files in this new or empty folder.",
)
@click.pass_context
def demo(ctx: click.Context, applications: int, seed: int, keep: Path | None) -> None:
    """Make a sample portfolio of Plaid, Finicity and statement deliveries, and run it. Needs a database of its own.

    \b
    Example:
      bankdedup demo --keep samples/
    """
    from bankdedup.lab import samples
    from bankdedup.lab.simulator import simulate, write

    samples.require_only_samples(connected(create=True), seed)
    with tempfile.TemporaryDirectory() as scratch:
        manifest = write(simulate(seed, applications), Path(scratch))
        if keep:
            samples.keep(Path(scratch), keep)
        code = run_batch(ctx.obj, pipeline.gather((), manifest, {}))
    click.echo('\nNext: bankdedup review, bankdedup serve, or bankdedup sql "select * from ledger limit 10"')
    ctx.exit(code)
