"""The dbt project that comes with this release, and how to run dbt on a private copy of it."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from bankdedup.db.connection import Database, libpq_environment
from bankdedup.errors import BankdedupError

_PACKAGE = Path(__file__).resolve().parents[1]
_IS_INSTALLED = (_PACKAGE / "_dbt" / "dbt_project.yml").is_file() and _PACKAGE.parent.name != "orchestration"
PROJECT_DIR = _PACKAGE / "_dbt" if _IS_INSTALLED else _PACKAGE.parents[1]
_MIGRATIONS = (PROJECT_DIR / "macros/schema/migrate_schema.sql").read_text(encoding="utf-8")
SCHEMA_VERSION = int(re.findall(r"macro schema_version\(\) %}(\d+)", _MIGRATIONS)[0])
RELEASE: str = re.findall(r"macro release\(\) %}([\d.]+)", _MIGRATIONS)[0]
UNFINISHED = "unfinished"  # Stands in for a digest until a build has ended, so that a killed one is done again.

# dbt holds a lock of its own, which lasts even if the command that started it is killed first.
# Nearly all that it allocates lives until it exits, so the collector is asked to look seldom.
_DBT = """
import atexit, gc
gc.set_threshold(200_000, 50)
atexit.register(gc.freeze)
from filelock import FileLock
with FileLock('dbt.lock'):
    from dbt.cli.main import cli
    cli()
"""
_FOLDERS = ("macros", "models", "seeds", "tests/sql")


def shipped_seeds() -> dict[str, Path]:
    """The default policy's files, by name."""
    return {path.stem: path for path in sorted((PROJECT_DIR / "seeds").glob("*.csv"))}


def code_digest() -> str:
    """Of everything in the project but its policy."""
    files = {path for folder in _FOLDERS for path in (PROJECT_DIR / folder).rglob("*")} - {*shipped_seeds().values()}
    code = sorted(path for path in files if path.suffix in (".sql", ".yml", ".csv"))
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, [PROJECT_DIR / "dbt_project.yml", *code]))).hexdigest()


def run_dbt(database: Database, arguments: list[str], seeds: Mapping[str, str] | None = None) -> str:
    """Run dbt, and return what it printed. `seeds` holds texts, by name, to use for the project's files."""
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
        "BANKDEDUP_CODE_DIGEST": UNFINISHED,  # For migrate_schema to record as it creates the tables.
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
            _lay_out_project(folder, seeds or {})
        command = [sys.executable, "-c", _DBT, *arguments]
        done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, errors="replace")
        for name in ("compiled", "run"):  # The checks name the applications that they are for.
            shutil.rmtree(folder / "target" / name, ignore_errors=True)
    if done.returncode < 0:
        raise BankdedupError(f"dbt was ended by signal {-done.returncode}. Nothing is lost: run the command again.")
    if done.returncode:
        raise BankdedupError(f"dbt {arguments[0]} failed:\n{_errors_in(done.stdout or done.stderr)}")
    return done.stdout


def _lay_out_project(folder: Path, seeds: Mapping[str, str]) -> None:
    (folder / ".gitignore").write_text("*\n")
    for name in _FOLDERS:
        shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(PROJECT_DIR / name, folder / name, copy_function=shutil.copyfile)
    for name, text in seeds.items():
        (folder / "seeds" / f"{name}.csv").write_text(text, encoding="utf-8", newline="")
    shutil.copyfile(PROJECT_DIR / "dbt_project.yml", folder / "dbt_project.yml")
    shutil.copyfile(PROJECT_DIR / "profiles.example.yml", folder / "profiles.yml")


def _errors_in(output: str) -> str:
    """dbt's closing list of errors, without its clock, its stacks and any rows that Postgres quotes."""
    report = output.partition("Completed with")[2].partition("\n")[2] or output
    report = re.sub(r"Traceback \(most recent call last\):\n(?: .*\n)*", "", report)
    lines = (re.sub(r"^\d\d:\d\d:\d\d +", "", line) for line in report.splitlines())
    noise = re.compile(r"\s*(DETAIL:|CONTEXT:|> (in|called by) |compiled code at |Done\. |$)")
    return "\n".join(line for line in lines if not noise.match(line))[-3000:]
