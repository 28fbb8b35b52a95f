"""`bankdedup run`, from files to a checked ledger, beside a bare indexed insert of the same rows."""

from collections.abc import Iterator
from pathlib import Path

from bankdedup import readers
from bankdedup.db.connection import Connection, query
from bankdedup.lab.benchmark.bench import SEED, Bench, seconds
from bankdedup.lab.benchmark.figures import Figure
from bankdedup.lab.benchmark.inputs import monthly_files
from bankdedup.lab.simulator import simulate, write
from bankdedup.loading.manifest import gather
from bankdedup.records import Row
from bankdedup.review.reasons import counted

_APPLICATIONS = 320  # About a million rows.


def measure(bench: Bench) -> Iterator[Figure]:
    for name, file_name in {"CSV": "bank.csv", "BAI2": "bank.bai2"}.items():
        manifest = monthly_files(file_name, bench.scaled(225), bench.folder)
        yield run_beside_bare_insert(bench, "load", f"monthly {name} files", manifest)
    yield run_beside_bare_insert(bench, "load", "a portfolio", _write_portfolio(bench))
    bench.holds_portfolio = True


def require_portfolio(bench: Bench) -> None:
    if not bench.holds_portfolio:
        bench.empty()
        bench.command("run", _write_portfolio(bench).parent)
        bench.holds_portfolio = True
    bench.settle()


def run_beside_bare_insert(bench: Bench, section: str, name: str, manifest: Path) -> Figure:
    bench.empty()
    rows = list(_parsed_rows(manifest))
    bare = seconds(_insert_bare, bench.connection, rows)
    bench.connection.execute("truncate bare_rows")
    taken = seconds(bench.command, "run", "--manifest", manifest)
    files = counted(bench.value("select count(*) from deliveries"), "file")
    work = f"`run` of {name}: {len(rows):,} rows in {files}, {len(rows) / taken:,.0f} rows/s"
    return Figure(section, work, "s", taken, "bare indexed insert", bare)


def _write_portfolio(bench: Bench) -> Path:
    return write(simulate(SEED, bench.scaled(_APPLICATIONS, 2)), bench.folder / "portfolio")


def _parsed_rows(manifest: Path) -> Iterator[tuple[object, ...]]:
    for submission in gather([], [manifest], {}).submissions:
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
