"""Data outlives a release, a backup and a move to another server."""

import json
import lzma
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from freeze_database import APPLICATION, FROZEN, results
from operating_support import contents, deliver_twice_over, ledger_sources

from bankdedup.db import embedded
from bankdedup.dbt import runner

from support import ROOT, bank_csv, deliver, environment, has_citus, rows_of

POSTGRES_15 = Path("/usr/lib/postgresql/15/bin")
LEFT_BEHIND = """
    select relname from pg_class
    where relnamespace = %s::regnamespace and relkind in ('r', 'v')
        and relname not in (select relation_name from built_relations where relation_name !~ '^retired')
"""


def test_a_version_1_database_keeps_its_ledger_ids_and_decisions_and_an_analysts_view(own_database, cli):
    models = lzma.decompress((FROZEN / "version_1_models.sql.xz").read_bytes()).decode()
    dump = (FROZEN / "version_1.sql").read_text() + models
    with own_database.connect() as connection:
        if has_citus(connection):
            pytest.skip("the frozen database is of one node")
        connection.execute(
            "set check_function_bodies = off;" + re.sub(r"\bfrozen(?=_raw|_internal|[.;])", own_database.schema, dump)
        )
        connection.execute("create view takings as select count(*), sum(amount) from ledger")

        seen = []
        with ThreadPoolExecutor(1) as pool:
            upgrade = pool.submit(lambda: runner.connect(own_database).close())
            while not upgrade.done():
                seen.append(tuple(connection.execute("table takings").fetchone().values()))
                time.sleep(0.3)
        upgrade.result()
        assert set(seen) == {(4, 831)}

        assert results(connection) == json.loads((FROZEN / "version_1.json").read_text())
        stored = rows_of(connection, "stored_transactions", APPLICATION, "transaction_id")
        assert stored == rows_of(connection, "transactions", APPLICATION, "transaction_id")
        assert connection.execute("select from source_priority where source = 'qif'").rowcount  # A new default.
        assert connection.execute(LEFT_BEHIND, [f"{own_database.schema}_internal"]).fetchall() == []
        deliver(connection, APPLICATION, bank_csv([("2026-07-01", "-7.00", "FERRY")]))
        assert connection.execute("table takings").fetchall() == [{"count": 5, "sum": 824}]
    cli("check", on=own_database)


def follow_the_manual(heading, database, folder, **variables):
    """Run the first block of commands under a heading of docs/operating.md."""
    section = (ROOT / "docs/operating.md").read_text().partition(f"# {heading}\n")[2]
    script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].replace("'bankdedup(", f"'{database.schema}(")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(POSTGRES_15), os.environ["PATH"]])
    variables = os.environ | environment(database) | {"PATH": path} | variables
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], env=variables, cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("heading", ["Restore", "Moving to a server"])
def test_a_backup_brings_back_the_ledger_and_the_priorities(
    database, connection, cli, app, tmp_path, monkeypatch, heading
):
    deliver_twice_over(connection, app)
    connection.execute("insert into source_priority (source, priority) values ('statement', -1)")
    try:
        before = contents(connection, app)
        follow_the_manual("Backup", database, tmp_path)
    finally:
        connection.execute("delete from source_priority where priority = -1")

    target = replace(database, dsn=None, home=tmp_path / "new")
    try:
        if heading == "Restore":
            follow_the_manual(heading, target, tmp_path)
        elif POSTGRES_15.is_dir():
            with monkeypatch.context() as patch:
                patch.setenv("BANKDEDUP_PG_BIN", str(POSTGRES_15))
                target = replace(target, dsn=target.conninfo())
            follow_the_manual(heading, target, tmp_path)
        else:
            pytest.skip("Debian's Postgres 15 is not installed")
        with runner.connect(target) as restored:
            assert restored.info.server_version // 10_000 == (18 if heading == "Restore" else 15)
            assert contents(restored, app) == before
            assert ledger_sources(restored, app) == {"statement"}
            deliver(restored, app, bank_csv([("2026-07-01", "-7.00", "FERRY")]))
        cli("check", "--application", app, on=target)
    finally:
        embedded.stop(target.home)
