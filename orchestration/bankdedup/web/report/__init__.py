"""One application's report: the same page in a file and from the server."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from types import SimpleNamespace as Figures
from typing import Any

import msgspec
from psycopg.rows import DictRow

from bankdedup.db.applications import known_application, snapshot
from bankdedup.db.connection import Connection, fetch
from bankdedup.web import rendering
from bankdedup.web.report.charts import Calendar
from bankdedup.web.report.log import read_log
from bankdedup.web.report.names import read_names

# A file must hold whatever can be searched for. A served page has the ledger beside it.
_FILE_LIMITS = {"max_groups": 20_000, "max_items": 2_000, "max_entries": 5_000}
_SERVED_LIMITS = {"max_groups": 25, "max_items": 100, "max_entries": 500}
_SLACK = timedelta(days=7)


def report_page(connection: Connection, application: str) -> str:
    """The report as a file, with no links and no buttons."""
    with snapshot(connection):
        context = report_context(connection, known_application(connection, application), is_served=False)
    return rendering.render("report.html", **context)


def report_context(connection: Connection, application: str, *, is_served: bool) -> dict[str, Any]:
    figures = read_figures(connection, application, **(_SERVED_LIMITS if is_served else _FILE_LIMITS))
    names = read_names(connection, application)
    return {
        "application": application,
        "now": datetime.now(UTC),
        "figures": figures,
        "log": read_log(connection, application, names),
        "names": names,
        "accounts": names.accounts,
        "calendar": _calendar(figures),
        "rows": {row["transaction_id"]: row for row in figures.rows},
        "late_starts": _far_edges(figures, "start_date", min),
        "early_ends": _far_edges(figures, "end_date", max),
        "groups": _groups(figures),
    }


def read_figures(connection: Connection, application: str, **limits: int) -> Figures:
    """The parts that figures.sql names. Money is a Decimal, and a date is ISO text."""
    (row,) = fetch(connection, "web/report/figures", application=application, **limits)
    return Figures(**msgspec.json.Decoder(float_hook=Decimal).decode(row["document"]))


def _calendar(figures: Figures) -> Calendar | None:
    days = [each[end] for each in figures.accounts for end in ("first_date", "last_date")]
    known = sorted(filter(None, [*days, *(each["day"] for each in figures.balances)]))
    return Calendar(date.fromisoformat(known[0]), date.fromisoformat(known[-1])) if known else None


def _far_edges(figures: Figures, edge: str, outermost: Callable[[Iterable[date]], date]) -> dict[str, date]:
    """The first or last covered day of each account for which that is far from the application's. It is not a gap."""
    days = defaultdict(list)
    for each in figures.coverage:
        days[each["account_id"]].append(date.fromisoformat(each[edge]))
    edges = {account: outermost(own) for account, own in days.items()}
    return {account: day for account, day in edges.items() if abs(outermost(edges.values()) - day) > _SLACK}


def _groups(figures: Figures) -> list[list[DictRow]]:
    """Each group's rows, the kept one first."""
    groups: dict[str, list[DictRow]] = {kept_id: [] for kept_id in figures.kept_ids}
    for row in figures.rows:
        groups.get(row["duplicate_of"] or row["transaction_id"], []).append(row)
    return list(groups.values())
