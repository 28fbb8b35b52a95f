"""Fetch all that a report shows, in one statement and so from one snapshot."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import msgspec
from psycopg import sql
from psycopg.types.json import Jsonb

from bankdedup.db.connection import Connection, fetch, query

Entry = dict[str, Any]  # A row of a view. Money is a Decimal, and a date is ISO text.

_LIVE_VIEWS = ["cashflow_summary", "daily_balances", "statement_reconciliation", "review_queue"]
_PLAN_SETTINGS = {"plan_cache_mode": "force_generic_plan", "enable_nestloop": "off", "enable_seqscan": "off"}
_DECODER = msgspec.json.Decoder(float_hook=Decimal)


@dataclass(frozen=True)
class Figures:
    summaries: list[Entry]
    months: list[Entry]
    balances: list[Entry]
    statements: list[Entry]
    items: list[Entry]
    item_count: int
    kept_ids: list[str]  # Of the groups that are shown, largest first.
    group_count: int
    rows: list[Entry]  # Those that a group, a review item or a decision names.
    reasons: list[Entry]
    spans: list[Entry]
    accounts: list[Entry]
    streams: list[Entry]
    coverage: list[Entry]
    deliveries: list[Entry]


def read_figures(connection: Connection, application: str, *, search: str, max_groups: int, max_items: int) -> Figures:
    statement = sql.SQL("with {},\n{}").format(_live_views(connection), sql.SQL(query("web/report/figures")))
    parameters = {"application": application, "search": search, "max_groups": max_groups, "max_items": max_items}
    with connection.transaction():
        # Postgres has no statistics on shared steps. One plan that suits any size is also made only once.
        # Citus cannot use such a plan: it finds the shard from the application's name.
        connection.execute(
            "select set_config(key, value, true) from jsonb_each_text(%s)"
            " where not exists (select from pg_extension where extname = 'citus')",
            [Jsonb(_PLAN_SETTINGS)],
        )
        (row,) = connection.execute(statement, parameters).fetchall()
    return Figures(**_DECODER.decode(row["document"]))


def _live_views(connection: Connection) -> sql.Composed:
    """Each live view's own definition, as a `with` step that takes the view's name.

    Asked one by one, the views would each match the application's rows again. This way they share one matching.
    """
    step = sql.SQL("{} as (select * from ({}) as live where application_id = %(application)s)")
    return sql.SQL(",\n").join(
        step.format(sql.Identifier(view["name"]), sql.SQL(view["definition"].rstrip(";").replace("%", "%%")))
        for view in fetch(connection, "web/report/views_between", views=_LIVE_VIEWS)
    )
