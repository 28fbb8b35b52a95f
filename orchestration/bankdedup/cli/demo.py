"""The demo command."""

import filecmp
import hashlib
import shutil
import tempfile
from pathlib import Path

import click

from bankdedup import pipeline
from bankdedup.cli.loading import run_batch
from bankdedup.cli.options import connected
from bankdedup.db.applications import known_applications
from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError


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
    from bankdedup.lab.simulator import simulate, write

    _require_only_samples(connected(create=True), seed)
    with tempfile.TemporaryDirectory() as scratch:
        manifest = write(simulate(seed, applications), Path(scratch))
        if keep:
            _keep(Path(scratch), keep)
        code = run_batch(ctx.obj, pipeline.gather((), manifest, {}))
    click.echo('\nNext: bankdedup review, bankdedup serve, or bankdedup sql "select * from ledger limit 10"')
    ctx.exit(code)


def _require_only_samples(connection: Connection, seed: int) -> None:
    """A name proves nothing, so each application must hold just the files that this seed makes for it."""
    from bankdedup.lab.simulator import simulate

    names = known_applications(connection, ())
    for name, sample in zip(names, simulate(seed, len(names)), strict=True):
        stored = connection.execute("select sha256 from delivery_log where application_id = %s", [name])
        made = {hashlib.sha256(delivery.content).hexdigest() for delivery in sample.deliveries}
        if name != sample.id or not set() < {row["sha256"] for row in stored} <= made:
            raise BankdedupError(
                f"This database holds other applications, such as {name!r}, so the samples stay out of it."
                " Run the demo with another BANKDEDUP_HOME or BANKDEDUP_SCHEMA."
            )


def _keep(samples: Path, folder: Path) -> None:
    for path in folder.rglob("*"):
        sample = samples / path.relative_to(folder)
        if not (sample.is_dir() if path.is_dir() else sample.is_file() and filecmp.cmp(path, sample, shallow=False)):
            raise BankdedupError(f"{folder} holds other files, such as {path.name}. Give --keep a new or empty folder.")
    shutil.copytree(samples, folder, dirs_exist_ok=True)
