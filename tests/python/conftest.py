"""One real Postgres for the whole run: the embedded one, or the server that BANKDEDUP_DSN names.

Tests share one built schema and keep apart by application. A test that changes policy or the schema takes
`own_database`, which costs a dbt build.
"""

import os
import re
import signal
import uuid
from contextlib import contextmanager
from dataclasses import replace

import psycopg
import pytest
from click.testing import CliRunner
from psycopg.pq import TransactionStatus

from bankdedup.cli import main
from bankdedup.db import embedded
from bankdedup.db.connection import Database
from bankdedup.dbt import runner

from support import environment

# A shell's background jobs ignore Ctrl-C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@contextmanager
def scratch_schema(server):
    database = replace(server, schema=f"test_{uuid.uuid4().hex[:12]}")
    yield database
    if database.dsn:
        with database.connect() as connection:
            for suffix in ("", "_internal", "_raw"):
                connection.execute(f"drop schema if exists {database.schema}{suffix} cascade")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Database(dsn=os.environ.get("BANKDEDUP_DSN") or None, home=tmp_path_factory.mktemp("home"))
    yield server
    embedded.stop(server.home)


@pytest.fixture(scope="session")
def database(server):
    with scratch_schema(server) as database:
        runner.connect(database).close()
        yield database


@pytest.fixture
def own_database(server):
    """An empty schema, not yet built."""
    with scratch_schema(server) as database:
        yield database


@pytest.fixture(scope="session")
def idle_connections():
    """By schema. A connection plans each step of a refresh once, which takes longer than most tests."""
    idle = {}
    yield idle
    for connection in idle.values():
        connection.close()


@pytest.fixture
def connection(database, idle_connections):
    connection = idle_connections.pop(database.schema, None) or database.connect()
    try:
        connection.execute("reset role")
    except psycopg.OperationalError:  # An earlier test has closed it, or stopped the server.
        connection = database.connect()
    yield connection
    if connection.info.transaction_status == TransactionStatus.IDLE:
        idle_connections[database.schema] = connection
    else:
        connection.close()


@pytest.fixture
def app(request):
    """An application's name that no other test uses."""
    return re.sub(r"\W+", "-", request.node.name)[:60] + "-" + uuid.uuid4().hex[:6]


@pytest.fixture
def cli(database):
    """Run the command line in this process. Pass `on=` for another database."""

    def run(*words, code=0, on=database, **options):
        result = CliRunner().invoke(main, list(map(str, words)), env=environment(on), catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return result

    return run
