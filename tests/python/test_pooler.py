"""Through the real PgBouncer in transaction mode, which hands each transaction to its next server process."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest
from operating_support import deliver_twice_over, start, wait_for

import bankdedup
from bankdedup.db.postgres_programs import Programs

from support import amounts, bank_csv, rows_of

PGBOUNCER = shutil.which("pgbouncer", path=os.environ["PATH"] + ":/usr/sbin")
SERVER_PROCESSES = 3

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


@pytest.fixture(scope="module")
def pooled(database):
    with tempfile.TemporaryDirectory(dir="/tmp") as name, database.connect() as direct:  # A socket's path is short.
        folder, info = Path(name), direct.info
        (folder / "users").write_text(f'"{info.user}" "{info.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{info.dbname} = host={info.host} port={info.port}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\n"
            f"auth_type = trust\nauth_file = {folder}/users\n"
            f"pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = {SERVER_PROCESSES}\n"
        )
        not_as_root = Programs.find(folder, None).prefix
        with subprocess.Popen([*not_as_root, PGBOUNCER, "--quiet", folder / "pgbouncer.ini"]) as pooler:
            try:
                wait_for((folder / ".s.PGSQL.6432").exists)
                pooled = replace(database, dsn=f"host={folder} port=6432 user={info.user} dbname={info.dbname}")
                session_state(pooled)
                yield pooled
            finally:
                pooler.terminate()


def session_state(pooled):
    """What a client that is not ours finds on each of the pooler's server processes."""
    select = (
        "select current_setting('search_path'), current_setting('default_statistics_target'),"
        " (select count(*) from pg_prepared_statements),"
        " (select count(*) from pg_class where relnamespace = pg_my_temp_schema()),"
        " (select count(*) from pg_locks where locktype = 'advisory' and pid = pg_backend_pid())"
    )
    with ExitStack() as clients:  # Each holds its transaction open, and so its own process.
        return {
            clients.enter_context(psycopg.connect(pooled.dsn)).execute(select).fetchone()
            for _ in range(SERVER_PROCESSES)
        }


def test_the_commands_work_and_leave_nothing_behind_for_other_clients(pooled, connection, cli, app, tmp_path):
    before = session_state(pooled)
    names = [f"{app}-{number}" for number in range(8)]
    for number, name in enumerate(names, start=1):
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "may.csv").write_bytes(bank_csv([("2026-05-04", f"-{number}.00", "CAFE")]))

    cli("run", tmp_path / "in", "--by-folder", on=pooled)
    assert [amounts(connection, name) for name in names] == [[f"-{number}.00"] for number in range(1, 9)]
    assert cli("sql", f"select amount from ledger where application_id = '{names[2]}'", on=pooled).stdout.split() == [
        *("amount", "-3.00")
    ]
    cli("review", "exclude", rows_of(connection, "ledger", names[0])[0]["transaction_id"], "--author=desk", on=pooled)
    assert amounts(connection, names[0]) == []
    cli("export", "--evidence", names[1], "--output", tmp_path / "evidence.zip", on=pooled)
    cli("forget", "--application", names[1], "--apply", on=pooled)
    assert "equals the bundle's exactly" in cli("run", tmp_path / "evidence.zip", on=pooled).stdout
    assert session_state(pooled) == before


def test_dbt_runs_through_it(pooled, connection, cli, app, tmp_path):
    before = session_state(pooled)
    deliver_twice_over(connection, app)
    connection.execute("drop view review_queue cascade")
    assert "ERROR=0" in cli("build", on=pooled).stdout
    assert rows_of(connection, "review_queue", app) == []
    assert session_state(pooled) == before


def test_each_client_reads_its_own_schemas_ledger(pooled, connection, app):
    other = replace(pooled, schema=f"{pooled.schema}_other")
    deliver_twice_over(connection, app)
    connection.execute(
        f"create schema {other.schema} create view ledger as select 7 as amount, '{app}' as application_id"
    )
    try:
        with pooled.connect() as ours, other.connect() as theirs:
            for _ in range(10):  # More than it takes psycopg to prepare a statement.
                assert (amounts(ours, app), amounts(theirs, app)) == (["-4.50", "-4.50", "900.00"], ["7.00"])
    finally:
        connection.execute(f"drop schema {other.schema} cascade")


def test_a_programs_own_transactions_hold(pooled, connection, app):
    deliver_twice_over(connection, app)
    delete = f"delete from source_rows where application_id = '{app}'"
    with bankdedup.connect(pooled) as own:
        own.execute("begin")
        own.execute(delete)
        own.execute("rollback")
        with pytest.raises(psycopg.errors.DivisionByZero):
            own.execute("select 1 / 0")
        own.autocommit = False
        own.execute(delete)
        own.rollback()
        assert len(amounts(own, app)) == 3


def test_pg_dump_is_sent_to_the_direct_address(pooled):
    command = start(pooled, "pg", "pg_dump")
    assert "direct address" in command.communicate()[0] and command.returncode == 1
