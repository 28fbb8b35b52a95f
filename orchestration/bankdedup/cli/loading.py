"""The commands that take files: ingest and run."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from bankdedup import pipeline
from bankdedup.cli import EXIT_ERROR, EXIT_REFUSED
from bankdedup.cli.check import print_report
from bankdedup.cli.options import apply_option, connected, stacked
from bankdedup.cli.output import counted, plain, print_json, progress
from bankdedup.db.connection import Database
from bankdedup.errors import ReadError
from bankdedup.export.evidence.restoring import Restored
from bankdedup.loading import Outcome, guards, parse_hints
from bankdedup.loading.submissions import HINT_HELP

_FILES_SHOWN = 40
_NAMES_SHOWN = 5


_input_options = stacked(
    click.argument("paths", nargs=-1, type=click.Path(path_type=Path)),
    click.option(
        "--manifest",
        type=click.Path(path_type=Path),
        help="A CSV file with a path column and any of the options below as columns.",
    ),
    click.option("--by-folder", is_flag=True, help="Make each subfolder an application of that name."),
    *(
        click.option(f"--{name.replace('_', '-')}", metavar=metavar, help=text)
        for name, (metavar, text) in HINT_HELP.items()
    ),
    click.option(
        "--accept", multiple=True, type=click.Choice(guards.REASONS), help="Let a roster's objection pass this once."
    ),
)


@click.command()
@_input_options
@apply_option
@click.option("--json", "as_json", is_flag=True, help="Print each application's outcome as JSON.")
@click.pass_context
def ingest(ctx: click.Context, /, apply: bool, as_json: bool, accept: tuple[str, ...], **inputs: Any) -> None:
    """Show what loading files or folders would do, and with --apply, do it.

    \b
    Examples:
      bankdedup ingest may.csv --application acme --account 4417 --currency USD
      bankdedup ingest --manifest deliveries.csv --apply
    """
    batch = _batch(**inputs)
    outcomes = pipeline.ingest(ctx.obj, connected(create=True), batch, apply, accept, progress)
    if as_json:
        print_json(outcomes)
    else:
        _print_files(outcomes)
        _print_notes(outcomes)
        click.echo(_loaded_line(outcomes, "Loaded" if apply else "Would load"))
        if not apply:
            click.echo("Nothing was written. Add --apply to load.")
    ctx.exit(_report_refusals(outcomes) or _report_bundle(outcomes[0], is_quiet=as_json))


@click.command()
@_input_options
@click.pass_context
def run(ctx: click.Context, /, accept: tuple[str, ...], **inputs: Any) -> None:
    """The main job: load files or folders, match, check and summarise.

    \b
    Examples:
      bankdedup run downloads/ --application acme
      bankdedup run borrowers/ --by-folder
      bankdedup run --manifest deliveries.csv
    """
    ctx.exit(run_batch(ctx.obj, _batch(**inputs), accept))


def _batch(
    paths: tuple[Path, ...], manifest: Path | None, by_folder: bool = False, **flags: str | None
) -> pipeline.Batch:
    if not paths and not manifest:
        raise click.UsageError("Give files, folders or --manifest.")
    try:
        parse_hints(flags)
    except ReadError as error:
        raise click.UsageError(str(error)) from error
    return pipeline.gather(paths, manifest, flags, by_folder=by_folder)


def run_batch(database: Database, batch: pipeline.Batch, accept: tuple[str, ...] = ()) -> int:
    done = pipeline.run(database, connected(create=True, with_seeds=True), batch, accept, progress)
    _print_notes(done.outcomes)
    click.echo(_loaded_line(done.outcomes, "Loaded") + "\n")
    if any(outcome.status != "refused" for outcome in done.outcomes):
        _print_summary(done.counts)
        print_report(done.report)
    refused = _report_refusals(done.outcomes) or _report_bundle(done.outcomes[0])
    return refused if done.report.passed else EXIT_ERROR


def _print_summary(counts: Counter[tuple[str, str]]) -> None:
    def line(label: str, count: int) -> None:
        click.echo(f"{label:<30}{count:>10,}")

    line("Rows in", sum(count for (outcome, _), count in counts.items() if outcome != "review"))
    labels = {
        "kept": "  Kept in the ledger",
        "pending": "  Pending",
        "removed": "  Removed",
        "flagged": "  Flagged as duplicates",
        "review": "Items to review",
    }
    for outcome, label in labels.items():
        reasons = Counter({reason: count for (each, reason), count in counts.items() if each == outcome})
        if reasons or outcome not in ("pending", "removed"):
            line(label, reasons.total())
        for reason, count in reasons.most_common():
            if reason:
                line(f"    {reason}", count)
    click.echo()


def _loaded_line(outcomes: list[Outcome], verb: str) -> str:
    taken = [outcome for outcome in outcomes if outcome.status != "refused"]
    files = [file for outcome in taken for file in outcome.files]
    new = [file for file in files if file.is_new]
    names = [outcome.application for outcome in taken[:_NAMES_SHOWN]] + ["..."] * (len(taken) > _NAMES_SHOWN)
    whose = counted(len(taken), "application") + (plain(f" ({', '.join(names)})") if names else "")
    text = (
        f"{verb} {counted(len(new), 'file')} of {whose}:"
        f" {counted(sum(file.rows for file in new), 'row')}, {sum(outcome.new_versions for outcome in taken):,} new."
    )
    return text + (f" {len(files) - len(new):,} had been loaded before." if len(new) < len(files) else "")


def _print_files(outcomes: list[Outcome]) -> None:
    is_brief = sum(len(outcome.files) for outcome in outcomes) > _FILES_SHOWN
    for outcome in outcomes[:_FILES_SHOWN]:
        before, after = outcome.before, outcome.after
        change = f", ledger {before.change_to(after)}" if before and after and not outcome.refusals else ""
        click.echo(plain(f"{outcome.application}: {outcome.status.replace('_', ' ')}{change}"))
        for file in [] if is_brief or outcome.refusals else outcome.files:
            what = f"{file.format}, {counted(file.rows, 'row')}" if file.is_new else "loaded before"
            click.echo(f"  {file.file}: {what}, delivery {file.delivery_id}")
            for layout in file.layouts:
                click.echo(plain(f"    {layout}"))


def _print_notes(outcomes: list[Outcome]) -> None:
    taken = [outcome for outcome in outcomes if not outcome.refusals]
    notes = [f"Skipped {each.file}: {each.reason}." for outcome in taken for each in outcome.skipped]
    files = [file for outcome in taken for file in outcome.files]
    notes[:0] = (
        f"{file.file} replaces its earlier delivery: {', '.join(file.changes)}." for file in files if file.replaced
    )
    notes += (f"{file.file}: set aside the hint {hint}." for file in files for hint in file.set_aside)
    notes += (f"{file.file}: {note}." for file in files for note in file.notes)
    notes += (f"{file.file} holds no transactions." for file in files if file.is_new and not file.rows)
    for note in notes[:_FILES_SHOWN]:
        click.echo(plain(note))
    if len(notes) > _FILES_SHOWN:
        click.echo(f"And {len(notes) - _FILES_SHOWN:,} more such notes, which ingest --json lists.")


def _report_refusals(outcomes: list[Outcome]) -> int:
    refused = [outcome for outcome in outcomes if outcome.refusals]
    for outcome in refused:
        click.echo(plain(f"Refused {outcome.application}. Nothing of its batch was written."), err=True)
        for refusal in outcome.refusals:
            click.echo(plain(f"  {refusal}"), err=True)
    return EXIT_REFUSED if refused else 0


def _report_bundle(outcome: Outcome, *, is_quiet: bool = False) -> int:
    if not isinstance(outcome, Restored):
        return 0
    if outcome.seeds_replaced:
        verb = "takes" if outcome.status == "loaded" else "would take"
        click.echo(f"This database {verb} the bundle's policy: {', '.join(outcome.seeds_replaced)}.", err=is_quiet)
    if outcome.is_reproduced:
        click.echo(f"The ledger equals the bundle's exactly: {counted(outcome.ledger_rows, 'row')}.", err=is_quiet)
        return 0
    click.echo("The ledger DIFFERS from the bundle's. Use the version of bankdedup that the bundle names.", err=True)
    return EXIT_ERROR
