"""What `bankdedup build` does. If the models are as dbt left them, the refresh and the checks need no dbt."""

from bankdedup.db.connection import Database, fetch, query
from bankdedup.dbt import runner
from bankdedup.dbt.checks import run_checks
from bankdedup.dbt.refresh import refresh, stale_applications
from bankdedup.review.reasons import counted


def rebuild(database: Database, *, full_refresh: bool, tell: runner.Tell) -> str:
    """Say in a line what was done, with dbt or without. Any failure is left for dbt to report."""
    if not full_refresh and runner.is_deployed(database) and (done := _refresh_and_check(database, tell)):
        return done
    return runner.build(database, full_refresh=full_refresh, tell=tell).rpartition("Done. ")[2].strip()


def _refresh_and_check(database: Database, tell: runner.Tell) -> str | None:
    with runner.connect(database, with_seeds=True, tell=tell) as connection:
        refresh(database, stale := stale_applications(connection))
        if connection.execute("select from freshness where fault is not null limit 1").rowcount:
            return None
        unchecked = {row["application_id"]: row["stored_at"] for row in fetch(connection, "dbt/unchecked_applications")}
        if not run_checks(database, list(unchecked), with_findings=False).passed:
            return None
        connection.execute(query("dbt/mark_checked"), {"names": list(unchecked), "times": list(unchecked.values())})
    return f"No model has changed. Refreshed {counted(len(stale), 'application')} and checked {len(unchecked):,}."
