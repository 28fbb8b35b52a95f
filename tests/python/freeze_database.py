"""Freeze a small database of the current format, for test_stored_data.py to open with every later release.

    uv run tests/python/freeze_database.py

Run it once, when a format version is released. It writes the source tables as SQL, the models built over them as
compressed SQL, and what they gave as JSON.
"""

import json
import lzma
import re
import tempfile
from pathlib import Path

from operating_support import deliver_twice_over, start

from bankdedup.db import embedded
from bankdedup.db.connection import Database
from bankdedup.dbt import runner
from bankdedup.dbt.project import SCHEMA_VERSION
from bankdedup.review import decisions

from support import bank_csv, deliver, rows_of

FROZEN = Path(__file__).parent / "frozen"
APPLICATION = "blue-door"
_COLUMNS = {
    "transactions": "transaction_id, account_id, source, posted_date, amount, currency, status, duplicate_of",
    "ledger": "transaction_id, amount",
    "decisions": "decision_id, subject_id, decision, target_id, author, note, undone_by",
    "deliveries": "delivery_id",
}


def results(connection):
    """The ids, ledger and decisions that no release may change."""
    select = "select row({})::text as line from {} where application_id = %s"
    return {
        view: sorted(row["line"] for row in connection.execute(select.format(columns, view), [APPLICATION]))
        for view, columns in _COLUMNS.items()
    }


def _fill(connection):
    deliver_twice_over(connection, APPLICATION)
    typed = [("2026-06-02", "-60.00", "KILN HIRE"), ("2026-06-20", "-60.00", "KILN"), ("2026-06-25", "15.00", "TEST")]
    deliver(connection, APPLICATION, bank_csv(typed), source="manual", account="4417", currency="USD")
    ids = {row["description"]: row["transaction_id"] for row in rows_of(connection, "ledger", APPLICATION)}
    decisions.decide(connection, ids["KILN"], "duplicate_of", target=ids["KILN HIRE"], author="credit desk")
    decisions.decide(connection, ids["TEST"], "exclude", author="credit desk", note="Typed in as a trial.")
    decisions.decide(connection, ids["TILLPOINT PAYOUT"], "exclude", author="credit desk")
    decisions.undo(connection, ids["TILLPOINT PAYOUT"], author="audit desk")
    connection.execute("select refresh_if_stale(%s)", [APPLICATION])


def _freeze(database):
    stem = FROZEN / f"version_{SCHEMA_VERSION}"
    FROZEN.mkdir(exist_ok=True)
    with runner.connect(database) as connection:
        _fill(connection)
        stem.with_suffix(".json").write_text(json.dumps(results(connection), indent=2) + "\n")
    stem.with_suffix(".sql").write_text(
        "-- Written by freeze_database.py. Never edit it.\n" + _dump(database, "frozen_raw")
    )
    stem.with_name(f"{stem.name}_models.sql.xz").write_bytes(
        lzma.compress(_dump(database, "frozen(|_internal)").encode())
    )


def _dump(database, schemas):
    options = [f"--schema={schemas}", "--inserts", "--no-owner", "--no-privileges", "--no-comments"]
    dump = start(database, "pg", "pg_dump", *options).communicate()[0]
    # Without comments, psql's commands and session settings, any driver can run it on any server.
    return re.sub(r"(?m)^(--.*|\\.*|SET .*|SELECT pg_catalog.set_config.*|)\n", "", dump)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        try:
            _freeze(Database(dsn=None, home=Path(home), schema="frozen"))
        finally:
            embedded.stop(Path(home))
