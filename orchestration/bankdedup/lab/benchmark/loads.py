"""Load each format through the real loader, beside a bare indexed insert of the same rows."""

import multiprocessing
import resource
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from bankdedup import readers
from bankdedup.db.connection import Connection, Database, query
from bankdedup.lab.benchmark.bench import SEED, Bench, load_manifest, seconds
from bankdedup.lab.benchmark.figures import Bound, Figure
from bankdedup.lab.benchmark.inputs import large_file, monthly_files
from bankdedup.lab.simulator import simulate, write
from bankdedup.limits import MEGABYTE
from bankdedup.loading.manifest import gather
from bankdedup.records import Row

_QUICK_FORMATS = {"JSON": "plaid.json", "CSV": "bank.csv", "BAI2": "bank.bai2"}
_OTHER_FORMATS = {"camt": "camt053.xml", "MT940": "bank.mt940", "OFX": "bank.ofx", "XLSX": "bank.xlsx"}
_QUICK_TARGETS = {
    "must": [Bound("value", "≥", 50_000), Bound("ratio", "≥", 0.333)],
    "needs_one_must": True,
    "goal": Bound("value", "≥", 100_000),
}
_OTHER_TARGETS = {"must": [Bound("value", "≥", 20_000)], "goal": Bound("value", "≥", 50_000)}


class _Load(NamedTuple):
    files: int
    rows: int
    seconds: float
    seconds_again: float
    peak_megabytes: float


def measure(bench: Bench) -> Iterator[Figure]:
    loads: dict[str, _Load] = {}
    for name, write_files, targets in _cases(bench):
        folder = bench.folder / "files"
        folder.mkdir()
        manifest = write_files(folder)
        bench.empty()
        # A process that is forked from a small server does not inherit this one's peak memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as child:
            done = child.submit(_load_twice, bench.database, manifest).result()
        label = f"{name}, {f'{done.files:,} files' if done.files > 1 else 'one file'}"
        loads[label] = done
        yield Figure(
            section="load",
            work=f"Load {label}, {done.rows:,} rows",
            value=done.rows / done.seconds,
            unit="rows/s",
            baseline_name="bare insert",
            baseline=done.rows / seconds(_insert_bare, bench.connection, list(_parsed_rows(manifest))),
            **targets,
        )
        bench.connection.execute("truncate bare_rows")
        shutil.rmtree(folder)
    label, done = min(loads.items(), key=lambda item: item[1].seconds / item[1].seconds_again)
    yield Figure(
        section="load",
        work=f"The same files again, at worst ({label})",
        value=done.rows / done.seconds_again,
        unit="rows/s",
        baseline_name="first load",
        baseline=done.rows / done.seconds,
        must=[Bound("ratio", "≥", 5)],
    )
    label, done = max(loads.items(), key=lambda item: item[1].peak_megabytes)
    yield Figure(
        section="load",
        work=f"Python's peak memory, at worst ({label})",
        value=done.peak_megabytes,
        unit="MB",
        must=[Bound("value", "≤", 500)],
    )


def _cases(bench: Bench) -> Iterator[tuple[str, Callable[[Path], Path], dict[str, Any]]]:
    for name, file_name in _QUICK_FORMATS.items():
        yield name, partial(large_file, file_name, bench.scaled(300_000, 100)), _QUICK_TARGETS
    yield "JSON", partial(write, simulate(SEED, bench.scaled(100))), _QUICK_TARGETS
    for name in ("CSV", "BAI2"):
        yield name, partial(monthly_files, _QUICK_FORMATS[name], bench.scaled(225)), _QUICK_TARGETS
    for name, file_name in _OTHER_FORMATS.items():
        yield name, partial(large_file, file_name, bench.scaled(100_000, 100)), _OTHER_TARGETS


def _load_twice(database: Database, manifest: Path) -> _Load:
    start = time.perf_counter()
    files = [file for outcome in load_manifest(database, manifest) for file in outcome.files]
    first = time.perf_counter() - start
    again = seconds(load_manifest, database, manifest)
    # A workbook is read in a process of its own. Linux counts in kilobytes, and macOS in bytes.
    peak = sum(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
    return _Load(len(files), sum(file.rows for file in files), first, again, megabytes)


def _parsed_rows(manifest: Path) -> Iterator[tuple[object, ...]]:
    for submission in gather([], [manifest], {})[0]:
        application = submission.hints.application
        with submission.open() as file:
            for row in readers.read(file, submission.hints)[1]:
                if isinstance(row, Row):
                    yield application, row.external_id, row.booking_date, row.amount, row.currency, row.description


def _insert_bare(connection: Connection, rows: list[tuple[object, ...]]) -> None:
    with connection.transaction():
        connection.execute("create temporary table bare_incoming (like bare_rows) on commit drop")
        connection.execute("alter table bare_incoming drop column fingerprint")
        with connection.cursor().copy("copy bare_incoming from stdin") as copy:
            for row in rows:
                copy.write_row(row)
        connection.execute(query("lab/benchmark/insert_bare"))
