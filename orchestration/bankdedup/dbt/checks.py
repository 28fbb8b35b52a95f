"""The reconciliation checks. Each is a view under models/audit/checks that returns what offends it."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from psycopg import sql

from bankdedup.db.connection import Connection, Database
from bankdedup.db.workers import each_on_a_connection

CHECKS = {
    "rows_accounted_for": "Every delivered row is accounted for",
    "totals_reconcile": "Kept plus flagged equals the total, in count and money",
    "duplicates_point_to_kept_rows": "Every duplicate points to a kept row of its account",
    "inflow_adds_up": "Each month's money in equals the sum of its categories",
}
LEDGER_CHECKS = list(CHECKS)[:3]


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


def run_checks(
    database: Database, applications: Sequence[str], names: Collection[str] = CHECKS, *, with_findings: bool = True
) -> Report:
    """Check each application in a transaction of its own, in which it is fresh."""

    def check(connection: Connection, application: str) -> tuple[dict[str, list[Any]], list[Any]]:
        # Holding the application's lock keeps a loader from changing it between the refresh and the checks.
        with connection.transaction():
            connection.execute("select refresh_if_stale(%s)", [application])
            offences = {name: _rows(connection, f"check_{name}", application) for name in names}
            return offences, _rows(connection, "statement_findings", application) if with_findings else []

    results = each_on_a_connection(database, check, applications)
    checks = []
    for name in names:
        offences = [offence for found, _ in results for offence in found[name]]
        checks.append(CheckResult(name, CHECKS[name], not offences, offences))
    findings = [finding for _, found in results for finding in found]
    return Report(all(check.passed for check in checks), checks, findings)


def _rows(connection: Connection, view: str, application: str) -> list[dict[str, Any]]:
    select = sql.SQL("select * from {} where application_id = %s").format(sql.Identifier(view))
    return connection.execute(select, [application]).fetchall()
