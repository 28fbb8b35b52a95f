"""Kill the loader, dbt and the embedded server at random moments, and check what is left each time.

    uv run tests/python/soak.py --seed 1 --count 100

It works in a temporary home, and kills only its own commands, their dbt and that home's server. It needs Linux.
"""

import argparse
import os
import signal
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from click.testing import CliRunner
from msgspec import structs
from operating_support import children, contents, start

from bankdedup.cli import main
from bankdedup.db import embedded
from bankdedup.db.connection import Database
from bankdedup.dbt import runner
from bankdedup.lab.simulator import simulate, write
from bankdedup.loading import forget

from support import ROOT, environment

VICTIMS = {
    "load": ["command", "server", "one server process", "all server processes"],
    "first build": ["command", "dbt", "command and dbt", "server", "all server processes"],
    "rebuild": ["command", "dbt", "command and dbt", "server", "one server process"],
}
JOBS = ["first build", *["load"] * 4, "rebuild", *["load"] * 4]


class Soak:
    """One batch for three applications, of which two already hold earlier deliveries."""

    def __init__(self, folder, seed):
        self.random = Random(seed)
        self.database = Database(dsn=None, home=folder / "home", schema="soak")
        portfolio = list(simulate(seed, 3))
        self.names = [each.id.replace("app-", "soak-") for each in portfolio]
        self.earlier = _write_first(3, portfolio[:2], folder / "earlier")
        self.batch = _write_first(8, portfolio, folder / "batch")
        self.seconds = {}
        self.outcomes = Counter()

    def learn(self, reference):
        """Record what each application holds before and after the batch, in a database where nothing is killed."""
        self.absent = self.reset(reference)
        self.seconds["load"] = self.timed(reference, "run", "--manifest", self.batch)
        self.whole = self.contents(reference)
        self.erase(reference)

    def timed(self, database, *words):
        began = time.monotonic()
        command = start(database, *words)
        output = command.communicate()[0]
        assert command.returncode == 0, output
        return time.monotonic() - began

    def contents(self, database):
        with database.connect() as connection:
            return {name: contents(connection, name) for name in self.names}

    def erase(self, database):
        with runner.connect(database) as connection:
            for name in self.names:
                if connection.execute("select from applications where application_id = %s", [name]).rowcount:
                    forget.erase_application(connection, name, apply=True)

    def reset(self, database):
        self.erase(database)
        _run(database, "ingest", "--apply", "--manifest", self.earlier)
        return self.contents(database)

    def round(self, job, victim, when=None):
        """Kill during the job, once `when()` holds or else at a random moment. False if the job ended first."""
        words = ["run", "--manifest", self.batch]
        if job == "load":
            self.reset(self.database)
        elif job == "rebuild":
            words = ["build", "--full-refresh"]
        else:
            embedded.stop(self.database.home)
            self.database = replace(self.database, home=Path(tempfile.mkdtemp(dir=self.database.home.parent)))
        moment = time.monotonic() + (0 if when else self.random.uniform(0, self.seconds[job]))
        command = start(self.database, *words)
        targets = []
        while command.poll() is None and not targets:
            time.sleep(0.01)
            if time.monotonic() > moment and (when is None or when()):
                targets = self.processes(victim, command.pid)
        for pid in targets:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        output = command.communicate(timeout=300)[0]
        assert "Traceback" not in output, output
        assert targets or command.returncode == 0, output
        assert command.returncode <= 0 or output.startswith("Error: "), output
        self.check(job)
        return bool(targets)

    def processes(self, victim, command):
        """The victim's process ids, or none while it has not started."""
        if victim == "command":
            return [command]
        if "dbt" in victim:
            found = [pid for pid, arguments in children(command).items() if "dbt.cli" in arguments]
            return found and found + [command] * (victim == "command and dbt")
        try:
            server = int((self.database.home / "postgres/data/postmaster.pid").read_text().split()[0])
        except (OSError, IndexError):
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
            before = {"load": self.absent[name], "rebuild": self.whole[name], "first build": {}}[job]
            assert found[name] in (before, self.whole[name]), f"{name} is half written"
            if job != "rebuild":
                self.outcomes["wholly there" if found[name] == self.whole[name] else "wholly absent"] += 1
        if job == "rebuild":
            _run(self.database, "build")
        _run(self.database, "run", "--manifest", self.batch)
        assert self.contents(self.database) == self.whole, "the rerun gave another ledger"
        _run(self.database, "check")


def _write_first(count, portfolio, folder):
    """Write each application's first deliveries, under a name that no other test uses."""
    manifest = write([structs.replace(each, deliveries=each.deliveries[:count]) for each in portfolio], folder)
    manifest.write_text(manifest.read_text().replace(",app-", ",soak-"))
    return manifest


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
    building = soak.timed(soak.database, "build")
    soak.learn(soak.database)
    soak.seconds["first build"] = building + soak.seconds["load"]
    soak.seconds["rebuild"] = soak.timed(soak.database, "build")
    kills = Counter()
    while kills.total() < count:
        job = JOBS[kills.total() % len(JOBS)]
        victim = soak.random.choice(VICTIMS[job])
        print(f"{kills.total() + 1}: {victim}, during a {job}", flush=True)
        kills[job] += soak.round(job, victim)
    print(f"Passed. Kills: {dict(kills)}. Batches after a kill: {dict(soak.outcomes)}.")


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
