"""The scratch schema and folder that every section works in, and the clock."""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from psycopg import sql

from bankdedup.db import embedded
from bankdedup.db.connection import Connection, Database, fetch, query
from bankdedup.dbt.refresh import update_statistics
from bankdedup.errors import BankdedupError
from bankdedup.loading import Outcome, load
from bankdedup.loading.manifest import gather

COMMAND = [sys.executable, "-m", "bankdedup"]
SEED = 1


@dataclass(frozen=True)
class Bench:
    database: Database
    connection: Connection
    folder: Path
    scale: float

    def scaled(self, full_size: int, at_least: int = 1) -> int:
        return max(at_least, round(full_size * self.scale))

    def environment(self) -> dict[str, str]:
        """Points a command at the scratch schema, and away from the user's own seeds."""
        return os.environ | {
            "BANKDEDUP_DSN": self.database.dsn or "",
            "BANKDEDUP_HOME": str(self.database.home),
            "BANKDEDUP_SCHEMA": self.database.schema,
            "BANKDEDUP_SEEDS": str(self.folder / "seeds"),
        }

    def command(self, *words: object) -> None:
        """Run the command line as a process of its own."""
        done = subprocess.run([*COMMAND, *map(str, words)], env=self.environment(), capture_output=True, text=True)
        if done.returncode:
            raise BankdedupError(f"bankdedup {words[0]} failed in the benchmark:\n{done.stdout}{done.stderr}".strip())

    def tables(self) -> list[sql.Identifier]:
        """Every table that holds applications' rows."""
        found = fetch(self.connection, "db/application_tables")
        return [sql.Identifier(table["schema"], table["name"]) for table in found]

    def empty(self) -> None:
        self.connection.execute(sql.SQL("truncate {}").format(sql.SQL(", ").join(self.tables())))

    def settle(self) -> None:
        """Do now what autovacuum would otherwise do in the middle of a measurement."""
        self.connection.execute(sql.SQL("vacuum (analyze) {}").format(sql.SQL(", ").join(self.tables())))

    def read(self, statement: sql.Composed, *parameters: object) -> None:
        """Fetch a query's rows. It is planned afresh each time."""
        self.connection.execute(statement, parameters or None, prepare=False)

    def read_application(self, view: str, application: str) -> None:
        self.read(sql.SQL("select * from {} where application_id = %s").format(sql.Identifier(view)), application)

    def count(self, relation: str) -> int:
        statement = sql.SQL("select count(*) from {}").format(sql.Identifier(relation))
        return int(self.connection.execute(statement).fetchall()[0]["count"])


@contextmanager
def scratch_bench(dsn: str | None, scale: float) -> Iterator[Bench]:
    """A built, empty project that shares nothing with the user's but the server, if they name one."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="bankdedup-benchmark-")))
        database = Database(dsn=dsn, home=folder / "home", schema=f"benchmark_{secrets.token_hex(6)}")
        if not dsn:
            cleanup.callback(embedded.stop, database.home)
        connection = database.connect()
        if dsn:
            cleanup.callback(_drop_schemas, database)
        bench = Bench(database, cleanup.enter_context(connection), folder, scale)
        bench.command("sql", "select 1")  # The first command builds the models.
        connection.execute(query("lab/benchmark/create_baselines"))
        yield bench


def _drop_schemas(database: Database) -> None:
    with database.connect() as connection:
        for suffix in ("", "_internal", "_raw"):
            schema = sql.Identifier(database.schema + suffix)
            connection.execute(sql.SQL("drop schema if exists {} cascade").format(schema))


def load_manifest(database: Database, manifest: Path) -> list[Outcome]:
    """What `ingest --apply` does once it has started."""
    submissions, held_back = gather([], [manifest], {})
    outcomes = load(database, submissions, apply=True)
    with database.connect() as connection:
        update_statistics(connection)
    require_loaded(held_back + outcomes)
    return outcomes


def require_loaded(outcomes: Iterable[Outcome]) -> None:
    """A refusal is quick, and must not pass for a quick load."""
    for outcome in outcomes:
        if outcome.refusals:
            raise BankdedupError(f"A simulated file was refused: {outcome.refusals[0]}")


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median_seconds(work: Callable[..., object], *arguments: Any) -> float:
    return median(seconds(work, *arguments) for _ in range(3))
