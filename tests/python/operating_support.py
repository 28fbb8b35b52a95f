"""Commands as processes of their own, and what they leave behind."""

import os
import shutil
import subprocess
import sys
import time
import warnings
from contextlib import chdir, suppress
from pathlib import Path
from unittest.mock import patch

from bankdedup.db.connection import libpq_environment

from support import ROOT, deliver, environment, has_citus, plaid, rows_of, statement

ACCOUNT_NUMBER = "730195824417"
_WRITTEN = {
    "delivery_log": "delivery_id",
    "delivery_files": "delivery_id, part_number, md5(content)",
    "delivery_accounts": "claim_id, row_count",
    "source_rows": "fingerprint, claim_id, cardinality(earlier_claim_ids)",
    "transactions": "to_jsonb(transactions) - 'payment_id'",
    "review_queue": "review_queue.*",
}


def start(database, *words, cwd=None, **variables):
    """Start the command line, with its errors among its output."""
    return subprocess.Popen(
        [sys.executable, "-m", "bankdedup", *map(str, words)],
        env=os.environ | environment(database) | variables,
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def children(parent):
    """The arguments of each child of a process, by its id."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if int((process / "stat").read_text().rpartition(")")[2].split()[1]) == parent:
                found[int(process.name)] = (process / "cmdline").read_text()
    return found


def contents(connection, application):
    """A digest of each table and view in which the application has rows, without the times of loading."""
    digests = {}
    for name, columns in _WRITTEN.items():
        digests[name] = connection.execute(
            "select md5(string_agg(line, '' order by line collate \"C\")) as digest"
            f" from (select row({columns})::text as line from {name} where application_id = %s) as lines",
            [application],
        ).fetchone()["digest"]
    return {name: digest for name, digest in digests.items() if digest}


def dbt(database, folder, *words, project=ROOT, succeeds=True):
    """Run plain dbt with profiles.example.yml, and return its messages. In this process, which saves its start-up."""
    from dbt.cli.main import dbtRunner

    shutil.copyfile(ROOT / "profiles.example.yml", folder / "profiles.yml")
    with database.connect() as connection:
        variables = libpq_environment(connection) | {"BANKDEDUP_SCHEMA": database.schema, "DO_NOT_TRACK": "1"}
    variables |= {"DBT_TARGET_PATH": str(folder / "target"), "DBT_LOG_PATH": str(folder / "logs")}
    events = []
    with patch.dict(os.environ, variables), chdir(folder), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* does not match the name of any column")  # One that a seed leaves out.
        arguments = [*words, "--quiet", f"--project-dir={project}", f"--profiles-dir={folder}"]
        result = dbtRunner(callbacks=[events.append]).invoke(arguments)
    messages = "\n".join(event.info.msg for event in events if event.info.level != "debug")
    assert result.success == succeeds, messages[-3000:]
    return messages


def deliver_twice_over(connection, application):
    """Two coffees and a payout, from Plaid and again from a statement. The ledger has three rows, of 891.00 in all."""
    rows = [*[("2026-05-04", "-4.50", "BLUE DOOR COFFEE")] * 2, ("2026-05-12", "900.00", "TILLPOINT PAYOUT")]
    deliver(connection, application, plaid([(f"id-{number}", *row) for number, row in enumerate(rows)]))
    deliver(connection, application, statement(rows, "2026-05-01", "2026-05-31", account_number=ACCOUNT_NUMBER))


def ledger_sources(connection, application):
    return {row["source"] for row in rows_of(connection, "ledger", application)}


def wait_for(condition):
    """Return the condition's first true value."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def blocked_by(connection):
    """The server processes that wait for one of this connection's locks."""
    select = "select distinct pid from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))"
    if has_citus(connection):  # The lock may be on a worker. A global id ends in the coordinator's process id.
        select = (
            "select distinct cast(mod(waiting_gpid, 10000000000) as integer) as pid from citus_lock_waits"
            " where blocking_gpid = (select citus_backend_gpid())"
        )
    return [row["pid"] for row in connection.execute(select)]
