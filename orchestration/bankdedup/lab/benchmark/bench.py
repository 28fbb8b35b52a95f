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
from typing import Any, LiteralString

from psycopg import sql

from bankdedup.db import embedded
from bankdedup.db.connection import Connection, Database, fetch, query
from bankdedup.errors import BankdedupError
from bankdedup.loading import Submission, load_application

SEED = 1


@dataclass
class Bench:
    database: Database
    connection: Connection
    folder: Path
    scale: float
    holds_portfolio: bool = False  # Several sections use the large portfolio, and it is loaded only once.

    def scaled(self, full_size: int, at_least: int = 1) -> int:
        return max(at_least, round(full_size * self.scale))

    def command(self, *words: object) -> None:
        """Run the command line as a process of its own, on the scratch schema and away from the user's own seeds."""
        (self.folder / "seeds").mkdir(exist_ok=True)
        environment = os.environ | {
            "BANKDEDUP_DSN": self.database.dsn or "",
            "BANKDEDUP_HOME": str(self.database.home),
            "BANKDEDUP_SCHEMA": self.database.schema,
            "BANKDEDUP_SEEDS": str(self.folder / "seeds"),
        }
        run_python(["-m", "bankdedup", *words], environment)

    def load(self, submissions: list[Submission]) -> None:
        """A refusal is quick, and must not pass for a quick load."""
        if refusals := load_application(self.connection, submissions, apply=True).refusals:
            raise BankdedupError(f"A simulated file was refused: {refusals[0]}")

    def tables(self) -> list[sql.Identifier]:
        """Every table that holds applications' rows."""
        found = fetch(self.connection, "db/application_tables")
        return [sql.Identifier(table["schema"], table["name"]) for table in found]

    def empty(self) -> None:
        self.holds_portfolio = False
        self.connection.execute(sql.SQL("truncate {}").format(sql.SQL(", ").join(self.tables())))

    def settle(self) -> None:
        """Do now what autovacuum would otherwise do in the middle of a measurement."""
        self.connection.execute(sql.SQL("vacuum (analyze) {}").format(sql.SQL(", ").join(self.tables())))

    def value(self, statement: LiteralString | sql.Composed, *parameters: object) -> Any:
        (found,) = self.connection.execute(statement, parameters or None).fetchall()[0].values()
        return found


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
        bench.command("build")
        connection.execute(query("lab/benchmark/create_baselines"))
        yield bench


def _drop_schemas(database: Database) -> None:
    with database.connect() as connection:
        select = "select nspname as name from pg_namespace where starts_with(nspname, %s)"
        for schema in connection.execute(select, [database.schema]).fetchall():
            connection.execute(sql.SQL("drop schema {} cascade").format(sql.Identifier(schema["name"])))


def run_python(words: Iterable[object], environment: dict[str, str]) -> None:
    done = subprocess.run([sys.executable, *map(str, words)], env=environment, capture_output=True, text=True)
    if done.returncode:
        raise BankdedupError(f"A command failed in the benchmark:\n{(done.stdout + done.stderr)[-3000:]}".strip())


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def median_seconds(work: Callable[..., object], *arguments: Any) -> float:
    return median(seconds(work, *arguments) for _ in range(3))
