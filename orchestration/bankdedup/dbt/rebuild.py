"""What `bankdedup build` does. If the models are as dbt left them, the refresh and the tests need no dbt."""

from dataclasses import dataclass

from bankdedup.db.connection import Connection, Database
from bankdedup.db.workers import each_on_a_connection
from bankdedup.dbt import runner
from bankdedup.dbt.refresh import refresh, stale_applications


@dataclass(frozen=True)
class Unchanged:
    refreshed: int
    tests: int


def rebuild(database: Database, *, full_refresh: bool, tell: runner.Tell) -> Unchanged | str:
    """Return what was done without dbt, or else what dbt printed."""
    if not full_refresh and (tests := runner.deployed_tests(database)):
        with runner.connect(database, with_seeds=True, tell=tell) as connection:
            stale = stale_applications(connection)
        refresh(database, stale)
        if all(each_on_a_connection(database, _passes, tests)):  # A failure is left for dbt to report.
            return Unchanged(len(stale), len(tests))
    return runner.build(database, full_refresh=full_refresh, tell=tell)


def _passes(connection: Connection, test: str) -> bool:
    counted = connection.execute(f"select count(*) as offences from ({test}\n) as offences".encode())
    return not counted.fetchall()[0]["offences"]
