"""Work that must not grow with what is already there: builds, daily exports and daily pulls."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from psycopg import sql

from bankdedup.db.connection import fetch, libpq_environment
from bankdedup.dbt.project import PROJECT_DIR, run_dbt
from bankdedup.lab.benchmark.bench import Bench, run_python, seconds
from bankdedup.lab.benchmark.figures import Figure
from bankdedup.lab.benchmark.inputs import daily_windows, export, pull
from bankdedup.lab.benchmark.loads import require_portfolio
from bankdedup.lab.simulator.model import DAY
from bankdedup.limits import MEGABYTE


def measure(bench: Bench) -> Iterator[Figure | str]:
    yield _own_table(bench)
    few = bench.scaled(60, 2)
    _, small, large = (_exports_seconds(bench, count) for count in (2, few, 4 * few))  # The first makes the plans.
    yield Figure("scale", f"Load {4 * few} daily exports that name no account", "s", large, f"{few} of them", small)
    yield _daily_pulls(bench)
    parse = seconds(run_dbt, bench.database, ["parse"])
    work = "`bankdedup build` with nothing changed"
    yield Figure("scale", work, "s", seconds(bench.command, "build"), "`dbt parse`", parse)


def _own_table(bench: Bench) -> Figure | str:
    """A second project, in a schema of its own, whose one source is a table of the large portfolio's posted rows."""
    require_portfolio(bench)
    schema, project = f"{bench.database.schema}_own", bench.folder / "own_project"
    shutil.copytree(Path(__file__).with_name("own_project"), project)
    shutil.copyfile(PROJECT_DIR / "profiles.example.yml", project / "profiles.yml")
    (project / "packages.yml").write_text(json.dumps({"packages": [{"local": str(PROJECT_DIR)}]}))
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= libpq_environment(bench.connection) | {"BANKDEDUP_SCHEMA": schema, "DO_NOT_TRACK": "1"}
    environment |= {"DBT_PROJECT_DIR": str(project), "DBT_PROFILES_DIR": str(project)}

    def dbt(*words: str) -> None:
        run_python(["-c", "from dbt.cli.main import cli; cli()", *words], environment)

    def build() -> float:
        return seconds(dbt, "build", "--exclude-resource-type=unit_test")

    def execute(statement: str) -> int:
        names = {"lake": sql.Identifier(f"{schema}_lake"), "own": sql.Identifier(schema)}
        return bench.connection.execute(sql.SQL(statement).format(**names)).rowcount

    posted = (
        "select application_id, stream_id, cast(transaction_id as text) as id, posted_date, amount, currency,"
        " description from transactions where status = 'posted'"
    )
    execute(f"create schema {{lake}}; create table {{lake}}.transactions as {posted} with no data")
    execute('create index on {lake}.transactions (application_id collate "C")')
    dbt("deps")
    build()
    with_no_rows = build()
    rows = execute(f"insert into {{lake}}.transactions {posted}")
    execute("vacuum (analyze) {lake}.transactions")
    build()
    execute(
        "update {lake}.transactions set description = 'Changed' where id = (select min(id) from {lake}.transactions)"
    )
    taken = build()
    if not execute("select from {own}.transactions where description = 'Changed'"):
        return "`dbt build` did not notice a changed row of an own table, and has no figure."
    work = f"`dbt build` over an own table of {rows:,} rows, one application changed"
    return Figure("scale", work, "s", taken, "with no rows", with_no_rows)


def _exports_seconds(bench: Bench, count: int) -> float:
    bench.empty()
    return seconds(bench.load, [export(bench.folder, *window) for window in daily_windows(count)])


def _daily_pulls(bench: Bench) -> Figure:
    def megabytes() -> float:
        schemas = {name: f"{bench.database.schema}_{name}" for name in ("raw", "internal")}
        return int(fetch(bench.connection, "lab/benchmark/stored_bytes", **schemas)[0]["size_bytes"]) / MEGABYTE

    bench.empty()
    count, empty = bench.scaled(730, 3), megabytes()
    for account, window in daily_windows(count):
        bench.load([pull(account, window, as_of=account.last_day + DAY)])
    taken = megabytes() - empty
    bench.connection.execute(sql.SQL("vacuum (full) {}").format(sql.SQL(", ").join(bench.tables())))
    live = megabytes() - empty
    return Figure("scale", f"Disk after {count} daily pulls of one account", "MB", taken, "live data", live)
