"""The reconciliation checks. Each is a view under models/audit/checks that returns what offends it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from psycopg import sql

from bankdedup.db.connection import Connection, Database, fetch, query
from bankdedup.db.workers import each_on_a_connection

CHECKS = {
    "rows_accounted_for": "Every delivered row is accounted for",
    "totals_reconcile": "Kept plus flagged equals the total, in count and money",
    "duplicates_point_to_kept_rows": "Every duplicate points to a kept row of its account",
    "inflow_adds_up": "Each month's money in equals the sum of its categories",
}
LEDGER_CHECKS = list(CHECKS)[:3]
CLASSIC_METHODS = ("composite_key", "coverage_blocks")
_FINDINGS = "statement_findings"

Found = dict[str, list[dict[str, Any]]]  # One application's rows of each check.


class CheckResult(Struct):
    name: str
    claim: str
    passed: bool
    offences: list[dict[str, Any]]


class Report(Struct):
    """Checks must hold. Findings are facts about the data: statements that do not add up, tie or continue."""

    passed: bool
    checks: list[CheckResult]
    findings: list[dict[str, Any]]


def run_checks(database: Database, applications: Sequence[str], *, with_findings: bool = True) -> Report:
    views = [*CHECKS, _FINDINGS] if with_findings else CHECKS

    def check(connection: Connection, application: str) -> Found:
        with fresh(connection, application):
            return look_in(connection, application, views)

    return report(CHECKS, each_on_a_connection(database, check, applications))


@contextmanager
def fresh(connection: Connection, application: str) -> Iterator[None]:
    """A transaction in which the application is fresh. Its lock keeps a loader from changing it meanwhile."""
    with connection.transaction():
        connection.execute("select refresh_if_stale(%s)", [application])
        connection.execute(query("db/plan_for_any_size") + query("db/plan_once"))
        yield


def look_in(connection: Connection, application: str, names: Iterable[str]) -> Found:
    return {name: _rows(connection, f"check_{name}" if name in CHECKS else name, application) for name in names}


def report(names: Iterable[str], results: Sequence[Found]) -> Report:
    def rows(name: str) -> list[dict[str, Any]]:
        return [row for found in results for row in found.get(name, ())]

    checks = [CheckResult(name, CHECKS[name], not rows(name), rows(name)) for name in names]
    return Report(all(check.passed for check in checks), checks, rows(_FINDINGS))


def compare_methods(
    connection: Connection, applications: list[str], method: str | None, tolerance: float | None
) -> list[dict[str, Any]]:
    """Compare the two classic methods of deduplication with the ledger."""
    methods = [method] if method else list(CLASSIC_METHODS)
    return fetch(connection, "dbt/parity", applications=applications, methods=methods, tolerance=tolerance)


def _rows(connection: Connection, view: str, application: str) -> list[dict[str, Any]]:
    select = sql.SQL("select * from {} where application_id = %s").format(sql.Identifier(view))
    return connection.execute(select, [application], prepare=True).fetchall()
