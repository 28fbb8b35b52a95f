"""Fetch all that a report shows, in one statement and so from one snapshot."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import msgspec

from bankdedup.db.connection import Connection, fetch

Entry = dict[str, Any]  # A row of a view. Money is a Decimal, and a date is ISO text.

_DECODER = msgspec.json.Decoder(float_hook=Decimal)


@dataclass(frozen=True)
class Figures:
    summaries: list[Entry]
    months: list[Entry]
    account_months: list[Entry]
    series: list[Entry]
    entries: list[Entry]  # The largest of each category, in order of date.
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


def read_figures(
    connection: Connection, application: str, *, max_groups: int, max_items: int, max_entries: int
) -> Figures:
    limits = {"max_groups": max_groups, "max_items": max_items, "max_entries": max_entries}
    (row,) = fetch(connection, "web/report/figures", application=application, **limits)
    return Figures(**_DECODER.decode(row["document"]))
