"""Find a Postgres client program, and the environment that connects it to the database."""

import os
import re
import shutil
import subprocess

from bankdedup.db.connection import Connection, Database, libpq_environment
from bankdedup.db.pooling import server_process
from bankdedup.db.postgres_programs import bin_folder
from bankdedup.errors import BankdedupError


def client_program(database: Database, program: str) -> tuple[str, dict[str, str]]:
    with database.connect() as connection:
        if database.dsn and _shares_server_processes(database, connection):
            raise BankdedupError(
                f"The DSN names a transaction pooler, where {program} would leave its settings to other clients."
                " Give the server's direct address with --dsn."
            )
        path = _installed(program, connection.info.server_version // 10_000) if database.dsn else None
        environment = os.environ | libpq_environment(connection)
        if connection.pgconn.ssl_in_use and not environment.get("PGSSLMODE", "").startswith("verify"):
            environment["PGSSLMODE"] = "require"  # A program built without TLS must fail, not send the data in clear.
    return path or str(bin_folder() / program), environment


def _shares_server_processes(database: Database, connection: Connection) -> bool:
    first = server_process(connection)
    if first == connection.info.backend_pid:
        return False
    with database.connect() as other, other.transaction():
        return server_process(other) == first or server_process(connection) != first


def _installed(program: str, server_version: int) -> str | None:
    """The system's program, unless it is older than the server.

    It has TLS, and knows its server's latest minor release, whose private settings the bundled pg_dump would copy.
    """
    path = shutil.which(program)
    if not path or os.environ.get("BANKDEDUP_PG_BIN"):
        return None
    version = re.search(r"\d+", subprocess.run([path, "--version"], capture_output=True, text=True).stdout)
    return path if version and int(version[0]) >= server_version else None
