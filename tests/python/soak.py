"""Kill the loader, dbt and the embedded server at random moments, and check what is left each time.

    uv run tests/python/soak.py --seed 1 --count 100

Three kills in ten wait until dbt or a refresh is at work. It works in a temporary home, and kills only its own
commands, their dbt and that home's server. It needs Linux.
"""

import argparse
import os
import shutil
import signal
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import psycopg
from click.testing import CliRunner
from msgspec import structs
from operating_support import children, contents, start

from bankdedup.cli import main
from bankdedup.db import embedded
from bankdedup.db.connection import Database, fetch
from bankdedup.dbt import runner
from bankdedup.lab.simulator import simulate, write
from bankdedup.loading import load_application
from bankdedup.loading.manifest import gather

from support import ROOT, environment

OF_A_COMMAND = ["command", "server", "one server process", "all server processes"]
VICTIMS = {
    "load": OF_A_COMMAND,
    "refresh": OF_A_COMMAND,
    "first build": ["dbt", "command and dbt", *OF_A_COMMAND],
    "rebuild": ["dbt", "command and dbt", *OF_A_COMMAND],
}
# Each twenty kills. A round with dbt takes several times as long as the others.
JOBS = ["first build", *["load"] * 4, "refresh", *["load"] * 3, "refresh"]
JOBS += ["rebuild", *["load"] * 4, "refresh", *["load"] * 3, "refresh"]
REFRESHING = """
    select from pg_stat_activity
    where state = 'active' and query ~ 'analyse_application|refresh_if_stale' and pid != pg_backend_pid()
"""


class Soak:
    """One batch for two applications, of which one already holds earlier deliveries."""

    def __init__(self, folder, seed):
        self.random = Random(seed)
        self.database = Database(dsn=None, home=folder / "home", schema="soak")
        portfolio = list(simulate(seed, 2, prefix="soak"))
        self.names = [each.id for each in portfolio]
        self.earlier = gather([], [_write_first(2, portfolio[:1], folder / "earlier")], {}).submissions
        self.batch = _write_first(5, portfolio, folder / "batch")
        self.seconds = {}
        self.outcomes, self.hits = Counter(), Counter()

    def learn(self, reference):
        """Record what each application holds before and after the batch, in a database where nothing is killed."""
        self.reset(reference)
        self.absent = self.contents(reference)
        self.seconds["load"] = self.timed(reference, "run", "--manifest", self.batch)
        self.whole = self.contents(reference)

    def timed(self, database, *words):
        began = time.monotonic()
        command = start(database, *words)
        output = command.communicate()[0]
        assert command.returncode == 0, output
        return time.monotonic() - began

    def contents(self, database):
        with database.connect() as connection:
            return {name: contents(connection, name) for name in self.names}

    def erase(self, connection):
        with connection.transaction():
            tables = [table["name"] for table in fetch(connection, "db/application_tables")]
            for table in [*tables, "applications"]:
                connection.execute(f"delete from {table} where application_id = any(%s)", [self.names])

    def reset(self, database):
        with runner.connect(database) as connection:
            self.erase(connection)
            load_application(connection, self.earlier, apply=True)

    def prepare(self, job):
        """Return the job's command. Every round ends with the whole batch loaded."""
        if job == "load":
            self.reset(self.database)
        elif job == "refresh":
            with self.database.connect() as connection:
                connection.execute("update applications set rules_digest = null")
        elif job == "first build":
            embedded.stop(self.database.home)
            shutil.rmtree(self.database.home / "postgres", ignore_errors=True)  # dbt keeps what it has parsed.
        return {"refresh": ["build"], "rebuild": ["build", "--full-refresh"]}.get(
            job, ["run", "--manifest", self.batch]
        )

    def round(self, job, victim, when=None):
        """Kill during the job, once `when()` holds or else at a random moment. False if the job ended first."""
        words = self.prepare(job)
        moment = time.monotonic() + (0 if when or job == "refresh" else self.random.uniform(0, 0.9 * self.seconds[job]))
        command = start(self.database, *words)
        targets = []
        while command.poll() is None and not targets:
            time.sleep(0.01)
            if time.monotonic() > moment and (when is None or when()):
                found, work = self.processes(victim, command.pid), self.at_work(command.pid)
                targets = found if when or job == "load" or work != "other" else []
        for pid in targets:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        output = command.communicate(timeout=300)[0]
        assert "Traceback" not in output, output
        assert targets or command.returncode == 0, output
        assert command.returncode <= 0 or output.startswith("Error: "), output
        self.hits.update([work] if targets else [])
        self.check(job)
        return bool(targets)

    def at_work(self, command):
        if _dbt_of(command):
            return "dbt"
        if self.server():
            with suppress(psycopg.OperationalError), psycopg.connect(self.database.conninfo()) as connection:
                return "a refresh" if connection.execute(REFRESHING).rowcount else "other"
        return "other"

    def server(self):
        with suppress(OSError, IndexError):
            return int((self.database.home / "postgres/data/postmaster.pid").read_text().split()[0])

    def processes(self, victim, command):
        """The victim's process ids, or none while it has not started."""
        if victim == "command":
            return [command]
        if "dbt" in victim:
            found = _dbt_of(command)
            return found and found + [command] * (victim == "command and dbt")
        if not (server := self.server()):
            return []
        workers = list(children(server))
        if victim == "one server process":
            return workers and [self.random.choice(workers)]
        return [server, *(workers if victim == "all server processes" else [])]

    def check(self, job):
        if job == "first build":
            runner.connect(self.database).close()
        assert {model.stem for model in (ROOT / "models").rglob("*.sql")} <= _relations(self.database)
        found = self.contents(self.database)
        for name in self.names:
            before = {"load": self.absent[name], "first build": {}}.get(job, self.whole[name])
            assert found[name] in (before, self.whole[name]), f"{name} is half written"
            if job in ("load", "first build"):
                self.outcomes["wholly there" if found[name] == self.whole[name] else "wholly absent"] += 1
        if job in ("refresh", "rebuild"):
            _run(self.database, "build")
        else:
            _run(self.database, "run", "--manifest", self.batch)  # Either makes the reconciliation checks.
        assert self.contents(self.database) == self.whole, "the rerun gave another ledger"


def _dbt_of(command):
    return [pid for pid, arguments in children(command).items() if "dbt.cli" in arguments]


def _write_first(count, portfolio, folder):
    return write([structs.replace(each, deliveries=each.deliveries[:count]) for each in portfolio], folder)


def _run(database, *words):
    result = CliRunner().invoke(main, list(map(str, words)), env=environment(database), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def _relations(database):
    select = (
        "select relname from pg_class join pg_namespace as home on home.oid = relnamespace"
        " where nspname = any(%s) and relkind in ('r', 'p', 'v')"
    )
    schemas = [database.schema + suffix for suffix in ("", "_internal", "_raw")]
    with database.connect() as connection:
        return {row["relname"] for row in connection.execute(select, [schemas])}


def _soak(soak, count):
    began = time.monotonic()
    soak.timed(soak.database, "build")
    soak.learn(soak.database)
    soak.seconds["first build"] = soak.seconds["rebuild"] = soak.timed(soak.database, "build", "--full-refresh")
    kills = Counter()
    while kills.total() < count:
        job = JOBS[kills.total() % len(JOBS)]
        victim = soak.random.choice(VICTIMS[job])
        print(f"{kills.total() + 1} at {time.monotonic() - began:.0f} s: {victim}, during a {job}", flush=True)
        kills[job] += soak.round(job, victim)
    print(f"Passed in {time.monotonic() - began:.0f} s. Kills by job: {dict(kills)}.")
    print(f"At work when they struck: {dict(soak.hits)}. Batches after a kill: {dict(soak.outcomes)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="Chooses the data, the victims and the moments.")
    parser.add_argument("--count", type=int, default=100, help="How many kills.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="bankdedup-soak-") as scratch:
        soak = Soak(Path(scratch), options.seed)
        try:
            _soak(soak, options.count)
        finally:
            embedded.stop(soak.database.home)
