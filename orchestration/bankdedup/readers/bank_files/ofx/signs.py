"""OFX puts the sign in TRNAMT. Some banks leave it out or reverse it, and then only TRNTYPE tells."""

from decimal import Decimal
from typing import Literal

from bankdedup.errors import ReadError
from bankdedup.records import Row

Convention = Literal["signed", "unsigned", "reversed", "doubtful"]

ROWS_WEIGHED = 1000

# The way that each type goes on a bank account. XFER and OTHER go either way, and so may the weak types.
_FIRM_OUT = frozenset({"DEBIT", "CHECK", "DIRECTDEBIT", "REPEATPMT"})
_OUT = _FIRM_OUT | {"POS", "FEE", "SRVCHG", "PAYMENT"}
_IN = frozenset({"CREDIT", "DEP", "DIRECTDEP", "DIV"})
_WEAK = {"ATM": -1, "CASH": -1, "HOLD": -1, "INT": 1}
_TURNED_IF_OWED = ("PAYMENT", "INT")


def find_convention(rows: list[tuple[str, Decimal]], *, is_owed: bool) -> Convention:
    """Weigh a statement's types against its signs. A few that disagree are refunds and returns."""
    outs = [amount for kind, amount in rows if amount and kind not in _WEAK and _way(kind, is_owed) < 0]
    ins = [-amount for kind, amount in rows if amount and kind not in _WEAK and _way(kind, is_owed) > 0]
    positive, negative = sum(amount > 0 for _, amount in rows), sum(amount < 0 for _, amount in rows)
    if _are_positive(outs):
        if not negative and (len(outs) > 1 or is_owed or any(kind in _FIRM_OUT for kind, _ in rows)):
            return "unsigned"
        if is_owed and negative:  # Most of a card's rows are purchases, and some issuers reverse the types instead.
            return "reversed" if positive >= negative else "signed"
        if _are_positive(ins):
            return "reversed"
        return "doubtful" if len(outs) > 1 else "signed"
    return "doubtful" if outs and not positive and _are_positive(ins) and not is_owed else "signed"


def apply(convention: Convention, kind: str, row: Row, *, is_owed: bool) -> Row:
    """Make money in positive."""
    if row.amount and convention == "reversed":
        row.amount = -row.amount
    elif row.amount and convention == "unsigned":
        if not (way := _way(kind, is_owed)) or row.amount < 0:
            cause = f"the amounts have no sign, and the type {kind[:12]!r} does not say which way this one went"
            raise ReadError(cause, "Export the account as CSV or PDF instead.", row.line)
        row.amount *= way
    return row


def _way(kind: str, is_owed: bool) -> int:
    way = -1 if kind in _OUT else 1 if kind in _IN else _WEAK.get(kind, 0)
    return -way if is_owed and kind in _TURNED_IF_OWED else way


def _are_positive(amounts: list[Decimal]) -> bool:
    return bool(amounts) and sum(amount > 0 for amount in amounts) >= 0.8 * len(amounts)
