import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from bankdedup.db import embedded
from bankdedup.errors import BankdedupError


@pytest.fixture
def home(tmp_path):
    home = tmp_path / ("a long name with spaces, $signs and 'quotes' " * 3) / "home"
    yield home
    embedded.stop(home)


def query(dsn, statement):
    with psycopg.connect(dsn, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


def test_simultaneous_commands_share_one_private_server(home):
    script = "import sys, pathlib, bankdedup.db.embedded as e; print(e.start(pathlib.Path(sys.argv[1])))"
    commands = [subprocess.Popen([sys.executable, "-c", script, home], stdout=subprocess.PIPE) for _ in range(4)]
    (dsn,) = {command.communicate(timeout=120)[0].decode().strip() for command in commands}

    assert query(dsn, "select current_database()") == "bankdedup"
    assert query(dsn, "show listen_addresses") == ""
    for folder in (home, home / "postgres/data", Path(query(dsn, "show unix_socket_directories"))):
        assert folder.stat().st_mode & 0o777 == 0o700
    with pytest.raises(psycopg.DataError):
        query(dsn, "select 'a secret'::integer")
    assert "secret" not in (home / "postgres/server.log").read_text()
    assert [embedded.stop(home), embedded.stop(home)] == [True, False]


def test_rows_outlive_a_kill_and_a_lost_socket_but_not_the_home(home):
    dsn = embedded.start(home)
    query(dsn, "create table kept as select 7 as number")

    killed = int((home / "postgres/data/postmaster.pid").read_text().split()[0])
    os.kill(killed, signal.SIGKILL)
    assert query(embedded.start(home), "table kept") == 7

    shutil.rmtree(query(dsn, "show unix_socket_directories"))
    assert query(embedded.start(home), "table kept") == 7

    shutil.rmtree(home)
    (home / "postgres").mkdir(mode=0o700, parents=True)
    (home / "postgres/draft/left by an interrupted initdb").mkdir(parents=True)
    assert query(embedded.start(home), "select to_regclass('kept')") is None


def test_data_of_another_version_is_refused(home):
    home.mkdir(parents=True)
    (home / "postgres").mkdir(mode=0o700)
    (home / "postgres/data").mkdir()
    (home / "postgres/data/PG_VERSION").write_text("12\n")
    with pytest.raises(BankdedupError, match="made by Postgres 12"):
        embedded.start(home)


def test_a_socket_folder_that_others_can_enter_is_refused(home):
    sockets = Path(query(embedded.start(home), "show unix_socket_directories"))
    sockets.chmod(0o755)
    with pytest.raises(BankdedupError, match="nobody else can enter"):
        embedded.start(home)
    sockets.chmod(0o700)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root has to change its user id")
def test_root_needs_no_user_namespace_and_loosens_nothing(home, tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    (tmp_path / "unshare").symlink_to(shutil.which("false"))
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert query(embedded.start(home), "select 1") == 1
    assert tmp_path.stat().st_mode & 0o777 == 0o700
