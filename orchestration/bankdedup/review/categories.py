"""Correct the cash-flow category of one row, or of all rows of a counterparty. `decisions.undo` takes it back."""

from difflib import get_close_matches
from typing import Unpack
from uuid import UUID

from bankdedup.db.applications import Signed, analyse, application_of, known_application, locked, parse_id, signature
from bankdedup.db.connection import Connection, fetch
from bankdedup.errors import BankdedupError
from bankdedup.review.decisions import Decision, history

# With the directions of money that each can have.
CATEGORIES = {
    "revenue": ["in"],
    "own_transfer": ["in", "out"],
    "card_credit": ["in"],
    "financing": ["in"],
    "returned_deposit": ["in", "out"],
    "returned_payment": ["in", "out"],
    "refund": ["in", "out"],
    "fee": ["out"],
    "debt_payment": ["out"],
    "other": ["in", "out"],
}


def correct(
    connection: Connection,
    category: str,
    id: UUID | str | None = None,
    counterparty: str | None = None,
    *,
    application: str | None = None,
    **signed: Unpack[Signed],
) -> Decision:
    """Give a category to the payment that has the transaction `id`, or to a counterparty's, later ones included."""
    category = "_".join(category.lower().replace("-", " ").split())
    if category not in CATEGORIES:
        raise BankdedupError(f"{category!r} is not a category. Use {', '.join(CATEGORIES)}.")
    if bool(id) == bool(counterparty):
        raise BankdedupError("Name either a transaction or a counterparty.")
    transaction_id = parse_id(id) if id else None
    if transaction_id:
        application = application_of(connection, transaction_id, application)
    elif application is None:
        raise BankdedupError("Name the application whose counterparty this is.")
    fields = {"application": application, "transaction_id": transaction_id, "category": category} | signature(**signed)
    with locked(connection, known_application(connection, application)):
        if transaction_id:
            _check_row(connection, application, transaction_id, category)
        else:
            counterparty = _known_counterparty(connection, application, str(counterparty), category)
        (made,) = fetch(connection, "review/insert_correction", counterparty=counterparty or None, **fields)
        analyse(connection, application)
    return history(connection, application, ids=[made["decision_id"]])[0]


def _check_row(connection: Connection, application: str, transaction_id: UUID, category: str) -> None:
    rows = fetch(connection, "review/entry_of", application=application, transaction_id=transaction_id)
    if not rows:
        raise BankdedupError(
            f"{application} has no posted transaction {transaction_id}. Take one from cashflow_entries."
        )
    if rows[0]["category"] == "disputed":
        raise BankdedupError(f"This deposit is disputed. First accept it: bankdedup review accept {transaction_id}")
    _check_direction([rows[0]["direction"]], category, "This row")


def _known_counterparty(connection: Connection, application: str, typed: str, category: str) -> str:
    """The name as it is stored, whatever the letter case and spacing that it was typed in."""

    def folded(name: str) -> str:
        return " ".join(name.casefold().split())

    rows = fetch(connection, "review/counterparties", application=application)
    # Names that differ only in the case of an accented letter can both be stored, so an exact one comes first.
    if fitting := [row for row in rows if folded(row["counterparty"]) == folded(typed)]:
        row = max(fitting, key=lambda row: row["counterparty"] == typed)
        _check_direction(row["directions"], category, f"Every row of {row['counterparty']}")
        return str(row["counterparty"])
    near = get_close_matches(typed.upper(), [row["counterparty"] for row in rows])
    advice = f"Did you mean {' or '.join(map(repr, near))}?" if near else "cashflow_entries lists them."
    raise BankdedupError(f"{application} has no counterparty {typed!r}. {advice}")


def _check_direction(directions: list[str], category: str, subject: str) -> None:
    if not set(directions) & set(CATEGORIES[category]):
        fitting = ", ".join(name for name, allowed in CATEGORIES.items() if directions[0] in allowed)
        raise BankdedupError(f"{subject} is money {directions[0]}, which cannot be {category}. Use {fitting}.")
