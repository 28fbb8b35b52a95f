"""Compare the two classic methods of deduplication with the ledger."""

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch

CLASSIC_METHODS = ("composite_key", "coverage_blocks")


def compare_methods(
    connection: Connection, applications: list[str], method: str | None, tolerance: float | None
) -> list[DictRow]:
    methods = [method] if method else list(CLASSIC_METHODS)
    return fetch(connection, "dbt/parity", applications=applications, methods=methods, tolerance=tolerance)
