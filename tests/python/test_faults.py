"""Kills, lost connections, a full disk and Ctrl-C leave each application whole."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from operating_support import blocked_by, contents, start, wait_for
from soak import Soak

from bankdedup.db import embedded
from bankdedup.db.connection import fetch

from support import amounts, bank_csv

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="processes are found through /proc")


@linux_only
def test_kills_leave_each_batch_whole_or_absent_and_a_rerun_gives_the_same_ledger(database, tmp_path):
    soak = Soak(tmp_path, seed=1)
    soak.learn(database)

    def holds(select):
        with soak.database.connect() as connection:
            return connection.execute(select).rowcount

    def build_is_nearly_done():
        return holds("select where to_regclass('freshness') is not null")

    def loader_is_writing():
        return holds("select from pg_locks where relation = 'source_rows'::regclass and mode = 'RowExclusiveLock'")

    try:
        assert soak.round("first build", "command and dbt", when=build_is_nearly_done)
        assert soak.round("load", "command", when=loader_is_writing)
        assert soak.round("load", "one server process", when=loader_is_writing)
        assert any(soak.round("refresh", "server") for _ in range(5))
    finally:
        embedded.stop(soak.database.home)
    assert soak.outcomes["wholly absent"] >= 2


def write_batch(folder, names, rows):
    (folder / "may.csv").write_bytes(bank_csv(rows))
    (folder / "deliveries.csv").write_text("path,application\n" + "".join(f"may.csv,{name}\n" for name in names))
    return folder


@pytest.mark.parametrize("applications", [1, 2])
@pytest.mark.parametrize(("fault", "message"), [("ctrl-c", "Interrupted."), ("dropped", "server can be reached.")])
def test_a_load_cut_off_midway_writes_nothing(database, connection, cli, app, tmp_path, fault, message, applications):
    names = [f"{app}-{number}" for number in range(applications)]
    batch = write_batch(tmp_path, names, [("2026-05-04", "-4.50", "COFFEE")])
    with connection.transaction():
        connection.execute("lock table delivery_accounts in share mode")  # Written after the files and the rows.
        command = start(database, "ingest", batch, "--apply")
        wait_for(lambda: len(blocked_by(connection)) == applications)
        if fault == "ctrl-c":
            command.send_signal(signal.SIGINT)
        else:
            for pid in blocked_by(connection):
                connection.execute("select pg_terminate_backend(%s::integer)", [pid])
        output = command.communicate(timeout=120)[0].strip()

    assert command.returncode == 1
    assert message in output and "run the command again" in output and "\n" not in output
    assert not any(contents(connection, name) for name in names)
    cli("ingest", batch, "--apply")
    assert [amounts(connection, name) for name in names] == [["-4.50"]] * applications


def many_rows(count):
    return [("2026-05-04", f"-{number}.25", f"SHOP {number}") for number in range(1, count + 1)]


def test_a_load_that_outgrows_the_servers_temporary_space_writes_nothing(database, connection, cli, app, tmp_path):
    batch = write_batch(tmp_path, [app], many_rows(3000))
    command = start(database, "ingest", batch, "--apply", PGOPTIONS="-c work_mem=64kB -c temp_file_limit=16kB")
    output = command.communicate()[0].strip()

    assert command.returncode == 1
    assert "temp_file_limit" in output and output.endswith("when the server has room.") and "\n" not in output
    assert contents(connection, app) == {}
    cli("ingest", batch, "--apply")
    assert len(amounts(connection, app)) == 3000


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=200m,mode=700", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a tmpfs")
    yield disk
    embedded.stop(disk / "home")
    subprocess.run(["umount", disk], check=True)


def test_a_load_that_fills_the_disk_writes_nothing(database, connection, cli, app, tmp_path, small_disk):
    small = replace(database, dsn=None, home=small_disk / "home")
    no_rows = [f"--exclude-table-data=*.{table['name']}" for table in fetch(connection, "db/application_tables")]
    definitions = start(database, "pg", "pg_dump", "-Ox", f"-n{database.schema}*", *no_rows)
    restore = ["pg", "psql", "-q1", "-v", "ON_ERROR_STOP=1", "-f", tmp_path / "copy.sql"]
    (tmp_path / "copy.sql").write_text(definitions.communicate()[0])
    assert start(small, *restore).communicate()[0].count("ERROR") == 0  # Quicker than another dbt build.
    batch = write_batch(tmp_path, [app], many_rows(3000))
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free - 500_000))

    output = cli("ingest", batch, "--apply", on=small, code=1).output.strip()

    assert "No space left on device" in output and output.endswith("when the server has room.") and "\n" not in output
    os.truncate(small_disk / "filler", 0)
    with small.connect() as connection:
        assert contents(connection, app) == {}
        cli("ingest", batch, "--apply", on=small)
        assert len(amounts(connection, app)) == 3000
