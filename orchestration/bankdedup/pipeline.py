"""From files to a checked ledger. The command line, the Python API and the server all load through `ingest`."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, Database, fetch
from bankdedup.db.statistics import update_statistics
from bankdedup.db.workers import each_on_a_connection
from bankdedup.dbt import checks
from bankdedup.dbt.refresh import refresh, stale_applications
from bankdedup.errors import MisuseError, ReadError
from bankdedup.export.evidence.bundle import is_bundle
from bankdedup.export.evidence.restoring import restore
from bankdedup.loading import Outcome, Submission, load, load_application, manifest, parse_hints
from bankdedup.loading.manifest import Batch as Batch
from bankdedup.records import Hints

# Given a step's name and size, it yields the function that counts work done.
Progress = Callable[[str, int | None], AbstractContextManager[Callable[[int], object]]]


def _silent(label: str, total: int | None) -> AbstractContextManager[Callable[[int], object]]:
    return nullcontext(lambda _: None)


@dataclass(frozen=True)
class Run:
    outcomes: list[Outcome]
    report: checks.Report
    counts: Counter[tuple[str, str]]  # Rows by what became of them and why, and review items by kind.


def gather(
    files: Sequence[Path | bytes],
    listing: Path | None,
    texts: Mapping[str, str | None],
    name: str | None = None,
    *,
    by_folder: bool = False,
) -> Batch:
    """The batch that files, folders and a manifest make. `texts` are hints, and `name` is the one to keep for bytes."""
    hints = parse_hints(texts)
    paths = [each for each in files if isinstance(each, Path)]
    found = manifest.gather(paths, [listing] if listing else [], texts, by_folder=by_folder)
    submissions, held_back = found.submissions, found.held_back
    if hints.application not in {outcome.application for outcome in held_back}:
        submissions += (Submission(each, hints, name) for each in files if isinstance(each, bytes))
    if not submissions and not held_back:
        passed = "".join(f" Skipped {each.file}: {each.reason}." for each in found.skipped[:5])
        raise ReadError("there are no files to load", f"Check the folder or the manifest.{passed}")
    for each in submissions:
        if isinstance(each.content, Path) and is_bundle(each.content):
            if len(submissions) > 1 or held_back or each.hints != Hints():
                raise MisuseError(f"{each.label} is an evidence bundle. Load it by itself, with no hints.")
            found.bundle = each.content
    return found


def ingest(
    database: Database,
    connection: Connection,
    batch: Batch,
    apply: bool,
    accept: Collection[str],
    progress: Progress = _silent,
    on_loaded: Callable[[Connection, str], object] = lambda *_: None,
) -> list[Outcome]:
    """Load a batch, or without `apply` say what that would do. Several applications load side by side."""

    def done(loader: Connection, outcome: Outcome) -> None:
        if outcome.status == "loaded":
            on_loaded(loader, outcome.application)
        advance(len(outcome.files))

    outcomes: list[Outcome]
    with progress("Loading", len(batch.submissions)) as advance:
        if batch.bundle:
            outcomes = [restore(connection, batch.bundle, apply=apply)]
        elif len({each.hints.application for each in batch.submissions}) == 1:
            outcomes = [load_application(connection, batch.submissions, apply=apply, accept=accept)]
            done(connection, outcomes[0])
        else:
            outcomes = load(database, batch.submissions, apply=apply, accept=accept, on_outcome=done)
        if apply:
            update_statistics(connection)
    outcomes = batch.held_back + outcomes
    next((each for each in outcomes if not each.refusals), outcomes[0]).skipped += batch.skipped
    return outcomes


def refresh_stale(database: Database, connection: Connection, progress: Progress = _silent) -> None:
    if stale := stale_applications(connection):
        with progress("Matching", len(stale)) as advance:
            refresh(database, stale, lambda: advance(1))
    update_statistics(connection)


def run(
    database: Database, connection: Connection, batch: Batch, accept: Collection[str], progress: Progress = _silent
) -> Run:
    """Load, match, check and count. An application is checked on the connection that has just loaded it."""
    found: dict[str, checks.Found] = {}
    summaries: dict[str, list[DictRow]] = {}

    def check(checker: Connection, application: str) -> None:
        with checks.fresh(checker, application):
            found[application] = checks.look_in(checker, application, checks.LEDGER_CHECKS)
            summaries[application] = fetch(checker, "dbt/summary", application=application)

    outcomes = ingest(database, connection, batch, True, accept, progress, check)
    names = [outcome.application for outcome in outcomes if outcome.status != "refused"]
    refresh_stale(database, connection, progress)
    if unchanged := [name for name in names if name not in found]:
        with progress("Checking", None):
            each_on_a_connection(database, check, unchanged)
    counts: Counter[tuple[str, str]] = Counter()
    for row in (row for name in names for row in summaries[name]):
        counts[row["outcome"], row["reason"]] += row["count"]
    return Run(outcomes, checks.report(checks.LEDGER_CHECKS, [found[name] for name in names]), counts)
