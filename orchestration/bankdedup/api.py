"""The Python API. `bankdedup.load`, `bankdedup.query` and `bankdedup.connect` are these functions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any

from bankdedup import pipeline
from bankdedup.db.connection import Connection, Database
from bankdedup.dbt import runner
from bankdedup.errors import BankdedupError
from bankdedup.loading import Outcome
from bankdedup.loading.guards import REASONS
from bankdedup.loading.submissions import HINT_NAMES

File = str | PathLike[str] | bytes


def load(
    files: File | Iterable[File] = (),
    *,
    manifest: str | PathLike[str] | None = None,
    name: str | None = None,
    by_folder: bool = False,
    apply: bool = False,
    accept: Collection[str] = (),
    database: Database | None = None,
    **hints: str | date | None,
) -> list[Outcome]:
    """Load files, folders or bytes, and return each application's outcome. Without `apply`, nothing is written.

    `hints` are the manifest's columns, such as `application` and `as_of`. `name` is the file name to keep for bytes.
    With `by_folder`, each subfolder is an application.
    A file that cannot be read raises nothing: its application's outcome is `refused`, and says why.
    """
    accept = [accept] if isinstance(accept, str) else accept
    for names, known, kind in ((hints, HINT_NAMES, "hint"), (accept, REASONS, "reason to accept")):
        if unknown := set(names) - set(known):
            raise BankdedupError(f"{min(unknown)!r} is not a {kind}. Use {', '.join(known)}.")
    texts = {key: None if value is None else str(value) for key, value in hints.items()}
    contents = [files] if isinstance(files, str | PathLike | bytes) else list(files)
    if "" in contents:
        raise BankdedupError("A path is empty. Name a file or a folder.")
    given = [each if isinstance(each, bytes) else Path(each) for each in contents]
    batch = pipeline.gather(given, Path(manifest) if manifest else None, texts, name, by_folder=by_folder)
    database = database or Database()
    with runner.connect(database) as connection:
        return pipeline.ingest(database, connection, batch, apply, accept)


def query(
    sql: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None, *, database: Database | None = None
) -> list[dict[str, Any]]:
    """Run a query with the views on the search path, and return its rows. Money is `Decimal`."""
    with connect(database) as connection:
        cursor = connection.execute(sql.encode(), parameters)
        return cursor.fetchall() if cursor.description else []


def connect(database: Database | None = None) -> Connection:
    """A psycopg connection in autocommit mode to a database that is ready for use, with rows as dicts."""
    database = database or Database()
    runner.connect(database).close()
    return database.connect()
