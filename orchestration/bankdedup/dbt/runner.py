"""Run the dbt project against a database, and only when the database needs it."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from bankdedup.db.connection import Connection, Database, libpq_environment
from bankdedup.errors import BankdedupError

_PACKAGE = Path(__file__).resolve().parents[1]
_IS_INSTALLED = (_PACKAGE / "_dbt" / "dbt_project.yml").is_file() and _PACKAGE.parent.name != "orchestration"
PROJECT_DIR = _PACKAGE / "_dbt" if _IS_INSTALLED else _PACKAGE.parents[1]
_MIGRATIONS = (PROJECT_DIR / "macros/schema/migrate_schema.sql").read_text(encoding="utf-8")
SCHEMA_VERSION = int(re.findall(r"macro schema_version\(\) %}(\d+)", _MIGRATIONS)[0])
# dbt holds a lock of its own, which lasts even if the command that started it is killed first.
_DBT = "from filelock import FileLock\nwith FileLock('dbt.lock'):\n from dbt.cli.main import cli\n cli()"
_CODE_FOLDERS = ("macros", "models", "tests/sql")
_UNFINISHED = "unfinished"  # Stands in for a digest until a build has ended, so that a killed one is done again.


def connect(database: Database, *, with_seeds: bool = False) -> Connection:
    """Connect to a database that is ready for use. Edited seeds are loaded too if `with_seeds` is set."""
    connection = database.connect()
    try:
        if _dbt_is_due(connection, database, with_seeds):
            with _one_build_at_a_time(connection, database):
                if _dbt_is_due(connection, database, with_seeds):
                    _build(connection, database, ["--exclude-resource-type=test"], with_seeds=with_seeds)
    except BaseException:
        connection.close()
        raise
    return connection


def build(database: Database, *, full_refresh: bool = False) -> str:
    """Run `dbt build` with the data tests, and return what dbt printed."""
    with database.connect() as connection, _one_build_at_a_time(connection, database):
        return _build(connection, database, ["--full-refresh"] if full_refresh else [], with_seeds=True)


def seeds_dir() -> Path:
    """Where the user's own seeds are."""
    return Path(os.environ.get("BANKDEDUP_SEEDS") or "seeds")


def seed_files() -> dict[str, Path]:
    """Each seed's file, by name: the user's copy if there is one, else the project's."""
    shipped = {path.stem: path for path in sorted((PROJECT_DIR / "seeds").glob("*.csv"))}
    return shipped | {name: own for name, path in shipped.items() if (own := seeds_dir() / path.name).is_file()}


def run_dbt(database: Database, arguments: list[str]) -> str:
    """Run dbt on a private copy of the project that holds the user's seeds, and return what it printed."""
    from filelock import FileLock  # Slow to import, and most commands never run dbt.

    with database.connect() as connection:
        # Settings meant for the user's own dbt projects, such as DBT_TARGET, must not reach this one.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
        environment |= libpq_environment(connection)
    database.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = database.home / "dbt"
    folder.mkdir(mode=0o700, exist_ok=True)
    environment |= {
        "BANKDEDUP_SCHEMA": database.schema,
        "BANKDEDUP_CODE_DIGEST": _UNFINISHED,  # For migrate_schema to record as it creates the tables.
        "DO_NOT_TRACK": "1",
        "DBT_PROFILES_DIR": str(folder),
        "DBT_PROJECT_DIR": str(folder),
        "DBT_TARGET_PATH": str(folder / "target"),
        "DBT_LOG_PATH": str(folder / "logs"),
        # Both would keep the detail of a database error, which can quote a row.
        "DBT_LOG_LEVEL_FILE": "none",
        "DBT_WRITE_JSON": "false",
        "DBT_USE_COLORS": "false",
    }
    with FileLock(folder / "lock"):
        with FileLock(folder / "dbt.lock"):
            _lay_out_project(folder)
        command = [sys.executable, "-c", _DBT, *arguments]
        done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True)
    if done.returncode < 0:
        raise BankdedupError(f"dbt was ended by signal {-done.returncode}. Nothing is lost: run the command again.")
    if done.returncode:
        raise BankdedupError(f"dbt {arguments[0]} failed:\n{_errors_in(done.stdout or done.stderr)}")
    return done.stdout


def _errors_in(output: str) -> str:
    """dbt's closing list of errors, without its clock, its macro stack and any rows that Postgres quotes."""
    report = output.partition("Completed with")[2].partition("\n")[2] or output
    lines = (re.sub(r"^\d\d:\d\d:\d\d +", "", line) for line in report.splitlines())
    noise = re.compile(r"\s*(DETAIL:|CONTEXT:|> (in|called by) |compiled code at |Done\. |$)")
    return "\n".join(line for line in lines if not noise.match(line))[-3000:]


def _stored_state(connection: Connection, database: Database) -> dict[str, object] | None:
    """What the last build recorded, or None if no build has come as far as `freshness`."""
    if not _exists(connection, f"{database.schema}_raw", "schema_version"):
        return None
    state = connection.execute("select * from schema_version").fetchall()[0]
    if state["version"] > SCHEMA_VERSION:
        raise BankdedupError(
            f"The database has format version {state['version']}, and this bankdedup reads up to version"
            f" {SCHEMA_VERSION}. Upgrade bankdedup."
        )
    return state if _exists(connection, database.schema, "freshness") else None


def _dbt_is_due(connection: Connection, database: Database, with_seeds: bool) -> bool:
    state = _stored_state(connection, database)
    if state is None:
        return True
    if state["code_digest"] is None:
        return False  # Someone runs dbt on this database themselves, perhaps with models of their own.
    return state["code_digest"] != _code_digest() or (with_seeds and _seed_digest() not in (None, state["seed_digest"]))


def _build(connection: Connection, database: Database, options: list[str], *, with_seeds: bool) -> str:
    state = _stored_state(connection, database)
    # A run from a folder with no seeds must not put the defaults back over a policy that someone has set.
    edited = _editable_seeds() if with_seeds else {}
    loaded = [name for name in seed_files() if _exists(connection, f"{database.schema}_internal", name)]
    untouched = [name for name in loaded if name not in edited]
    # Other commands wait only for a build that changes the models.
    code, seeds = _code_digest(), _seed_digest() if edited or not untouched else None
    if _exists(connection, f"{database.schema}_raw", "schema_version"):
        connection.execute(
            "update schema_version set code_digest = case when code_digest = %s then code_digest else %s end,"
            " seed_digest = case when seed_digest = coalesce(%s, seed_digest) then seed_digest end",
            [code if state else None, _UNFINISHED, seeds],
        )
    excluded = [f"--exclude={name}" for name in untouched]
    output = run_dbt(
        database, ["build", "--exclude-resource-type=unit_test", "--exclude=tag:keys", *options, *excluded]
    )
    connection.execute(
        "update schema_version set code_digest = %s, seed_digest = coalesce(%s, seed_digest)",
        [code, seeds],
    )
    return output


def _exists(connection: Connection, schema: str, table: str) -> bool:
    """By its full name, since `public` is on the search path too and may hold another tool's schema_version."""
    select = (
        "select from pg_class join pg_namespace as home on home.oid = relnamespace where (nspname, relname) = (%s, %s)"
    )
    return bool(connection.execute(select, [schema, table]).rowcount)


@contextmanager
def _one_build_at_a_time(connection: Connection, database: Database) -> Iterator[None]:
    connection.execute("select pg_advisory_lock(hashtext(%s))", [f"{database.schema} build"])
    yield
    connection.execute("select pg_advisory_unlock(hashtext(%s))", [f"{database.schema} build"])


def _editable_seeds() -> dict[str, Path]:
    return {name: path for name, path in seed_files().items() if not (_IS_INSTALLED and PROJECT_DIR in path.parents)}


def _seed_digest() -> str | None:
    return _digest(seeds.values()) if (seeds := _editable_seeds()) else None


def _code_digest() -> str:
    files = (path for folder in ("macros", "models", "seeds/facts") for path in (PROJECT_DIR / folder).rglob("*"))
    return _digest(sorted(path for path in files if path.suffix in (".sql", ".yml", ".csv")))


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()


def _lay_out_project(folder: Path) -> None:
    from bankdedup.dbt.seeds import copy_as_plain_csv

    (folder / ".gitignore").write_text("*\n")
    for name in (*_CODE_FOLDERS, "seeds"):
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(PROJECT_DIR / name, folder / name, copy_function=shutil.copyfile)
    for path in seed_files().values():
        copy_as_plain_csv(path, folder / "seeds" / path.name, like=PROJECT_DIR / "seeds" / path.name)
    shutil.copyfile(PROJECT_DIR / "dbt_project.yml", folder / "dbt_project.yml")
    shutil.copyfile(PROJECT_DIR / "profiles.example.yml", folder / "profiles.yml")
