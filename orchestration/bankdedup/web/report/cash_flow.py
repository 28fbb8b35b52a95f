"""Which rows stand behind each cash-flow figure of the report. The figures themselves come from the views."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from psycopg.rows import DictRow


class Part(NamedTuple):
    label: str
    holds: Callable[[DictRow], bool]


def _money_in(*categories: str) -> Callable[[DictRow], bool]:
    return lambda row: row["amount"] > 0 and row["category"] in categories


def _money_out(category: str) -> Callable[[DictRow], bool]:
    return lambda row: row["amount"] < 0 and row["category"] == category


# By the column of the cash-flow views. These add up to the money in.
PARTS_IN = {
    "adjusted_inflow": Part("Revenue", lambda row: row["adjusted_inflow"] != 0),
    "financing_in": Part("Loans and advances", _money_in("financing")),
    "disputed_in": Part("Disputed deposits", _money_in("disputed")),
    "transfers_in": Part("From own accounts", _money_in("own_transfer")),
    "returned_deposits_in": Part(
        "Deposits that bounced", lambda row: _money_in("returned_deposit")(row) or row["adjusted_inflow"] < 0
    ),
    "reversals_in": Part("Returned payments and refunds", _money_in("returned_payment", "refund")),
    "card_credits_in": Part("Credits on cards and loans", _money_in("card_credit")),
    "other_in": Part("Interest and other", _money_in("other")),
}
PARTS_OUT = {
    "outflow": Part("All money out", lambda row: row["amount"] < 0),
    "debt_payments_out": Part("Debt payments", _money_out("debt_payment")),
    "transfers_out": Part("To own accounts", _money_out("own_transfer")),
    "returned_item_count": Part(
        "Returned items, and NSF and overdraft fees",
        lambda row: _money_in("returned_payment")(row) or row["fee_kind"] is not None,
    ),
}


def rows_by_month(entries: list[DictRow], currency: str, part: Part) -> list[tuple[str, list[DictRow]]]:
    """A figure's rows under the first day of each month, given entries in order of date."""
    rows = [row for row in entries if row["currency"] == currency and part.holds(row)]
    return [(month, list(group)) for month, group in groupby(rows, lambda row: row["posted_date"][:8] + "01")]
