"""A person's decisions about rows and review items: record them, take them back, and list them.

This module checks a decision and finds the rows that it is about. `int_decided_rows` says what it means.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal, NamedTuple, Unpack, get_args
from uuid import UUID

from msgspec import Struct
from psycopg.rows import DictRow

from bankdedup.db.applications import Signed, analyse, application_of, known_application, locked, parse_id, signature
from bankdedup.db.connection import Connection, column, execute, fetch
from bankdedup.errors import BankdedupError

Verdict = Literal["duplicate_of", "distinct", "exclude", "accept"]


class Decision(Struct, frozen=True, kw_only=True):
    application_id: str
    decision_id: UUID
    subject_id: UUID | None  # A transaction or a review item. None if a counterparty was categorised.
    decision: Verdict | Literal["categorise"]
    target_id: UUID | None
    author: str
    note: str | None
    decided_at: datetime
    undone_by: str | None
    undone_at: datetime | None
    subject_ids: list[UUID]  # The subject, and every row that was decided with it.
    category: str | None
    counterparty: str | None
    item: dict[str, Any] | None  # The review item's kind, stream, days and money at the time.


class _Part(NamedTuple):
    subject_id: UUID
    decision: str
    target_id: UUID | None = None


def queue(connection: Connection, application: str | None = None, *, limit: int | None = None) -> list[DictRow]:
    """Review items, most money first: one application's, or all applications'."""
    order = "order by amount_at_stake desc nulls last, item_id limit %s"
    if application is None:
        return connection.execute(f"select * from review_queue {order}", [limit]).fetchall()
    parameters = [known_application(connection, application), limit]
    return connection.execute(f"select * from review_queue where application_id = %s {order}", parameters).fetchall()


def history(
    connection: Connection, application: str | None = None, *, ids: Collection[UUID] | None = None
) -> list[Decision]:
    """Decisions, undone ones included, newest first. `ids` keeps those that name any of these ids."""
    if application is not None:
        known_application(connection, application)
    rows = fetch(connection, "review/decision_history", application=application, ids=None if ids is None else list(ids))
    return [Decision(**row) for row in rows]


def groups(connection: Connection, application: str, ids: Collection[UUID]) -> dict[UUID, DictRow]:
    """The given rows and all that share a group with them, by id."""
    return {
        row["transaction_id"]: row for row in fetch(connection, "review/groups", application=application, ids=list(ids))
    }


def decide(
    connection: Connection,
    id: UUID | str,
    decision: str,
    *,
    target: UUID | str | None = None,
    application: str | None = None,
    **signed: Unpack[Signed],
) -> Decision:
    """Record a decision about a transaction, or about a review item's transactions. The views show it at once."""
    decision = decision.replace("-", "_")
    if decision not in get_args(Verdict):
        raise BankdedupError(f"{decision!r} is not a decision. Use {', '.join(get_args(Verdict))}.")
    if (decision == "duplicate_of") != bool(target):
        raise BankdedupError("Name the row to keep with duplicate_of, and with no other decision.")
    subject_id, target_id = parse_id(id), parse_id(target) if target else None
    application = application_of(connection, subject_id, application)
    made = {"application": application} | signature(**signed)
    with locked(connection, application):
        ids, rows = _subjects(connection, application, subject_id, target_id)
        if not ids and decision != "accept":
            raise BankdedupError("This item is about a statement or an account, and names no row. Accept it instead.")
        if decision == "exclude" and all(rows[each]["removal_reason"] == "excluded" for each in ids):
            raise BankdedupError("That has been excluded already.")
        if target_id:
            parts = _merge(ids, target_id, rows)
        elif decision == "distinct":
            parts = _separate(subject_id, ids, rows)
        elif decision == "exclude":
            parts = [_Part(each, "exclude") for each in dict.fromkeys([*ids, subject_id])]
        else:
            parts = _accept(subject_id, ids, rows)
        subjects, verdicts, targets = map(list, zip(*parts, strict=True))
        inserted = fetch(connection, "review/insert_decision", ids=subjects, verdicts=verdicts, targets=targets, **made)
        analyse(connection, application)
    # The last part is the decision as the person made it.
    return history(connection, application, ids=[max(row["decision_id"] for row in inserted)])[0]


def undo(connection: Connection, id: UUID | str, *, author: str, application: str | None = None) -> Decision:
    """Take back a decision with all its parts. Given a transaction or a review item, take back the latest about it."""
    wanted = parse_id(id)
    application = application_of(connection, wanted, application)
    with locked(connection, application):
        standing = [each for each in history(connection, application, ids=[wanted]) if not each.undone_at]
        if not standing:
            raise BankdedupError(f"No decision about {wanted} stands. `bankdedup review log` lists the decisions.")
        latest = next((each for each in standing if wanted in each.subject_ids), standing[0])
        parameters = {"decision_id": latest.decision_id, "decided_at": latest.decided_at}
        excluded = _excluded_ids(connection, application)
        execute(connection, "review/undo_decisions", application=application, **parameters, **signature(author))
        analyse(connection, application)
        if _excluded_ids(connection, application) - excluded and latest.decision == "distinct":
            raise BankdedupError(
                "That would pair a row that counts with one that has been excluded, and so exclude it too."
                " First undo the exclusion."
            )
    return history(connection, application, ids=[latest.decision_id])[0]


def _excluded_ids(connection: Connection, application: str) -> set[UUID]:
    select = "select transaction_id from int_rows_matched where application_id = %s and removal_reason = 'excluded'"
    return set(column(connection, select, application))


def _subjects(
    connection: Connection, application: str, subject_id: UUID, target_id: UUID | None
) -> tuple[list[UUID], dict[UUID, DictRow]]:
    """The rows that an id stands for, and the groups of those rows and of the target."""
    targets = [target_id] if target_id else []
    rows = groups(connection, application, [subject_id, *targets])
    if subject_id in rows:
        return [subject_id], rows
    select = "select transaction_ids from review_queue where application_id = %s and item_id = %s"
    if not (item := connection.execute(select, [application, subject_id]).fetchone()):
        raise BankdedupError(f"{application} has no transaction or open review item {subject_id}. Check the id.")
    rows = groups(connection, application, [*(item["transaction_ids"] or []), *targets])
    return [each for each in item["transaction_ids"] or [] if each in rows], rows


def _accept(subject_id: UUID, ids: list[UUID], rows: dict[UUID, DictRow]) -> list[_Part]:
    """Accepting changes no total, so it leaves out the rows whose decision it would replace."""
    open_ids = [each for each in ids if not rows[each]["decision"]]
    if subject_id in rows and not open_ids:
        raise BankdedupError(f"{subject_id} is not in question, so there is nothing to accept.")
    return [_Part(each, "accept") for each in dict.fromkeys([*open_ids, subject_id])]


def _merge(ids: list[UUID], target_id: UUID, rows: dict[UUID, DictRow]) -> list[_Part]:
    if len(ids) > 1:
        raise BankdedupError(f"This item has {len(ids)} rows. Name the transaction that is the duplicate.")
    if target_id not in rows:
        raise BankdedupError(f"There is no transaction {target_id} in this application. Check the id.")
    subject, target = rows[ids[0]], rows[target_id]
    if subject is target:
        raise BankdedupError("A row cannot be a duplicate of itself. Name the row to keep.")
    is_swap = target["duplicate_of"] == subject["transaction_id"]
    if not is_swap:
        target = rows.get(target["kept_id"], target)
    _check_mergeable(subject, target)
    lifted = [_Part(target_id, "accept")] if is_swap and target["decision"] == "duplicate_of" else []
    return [*lifted, _Part(subject["transaction_id"], "duplicate_of", target["transaction_id"])]


def _check_mergeable(subject: DictRow, target: DictRow) -> None:
    for row in (subject, target):
        if row["status"] != "posted":
            raise BankdedupError(f"{row['transaction_id']} is {row['status']}, and only posted rows can be merged.")
    if subject["account_id"] != target["account_id"]:
        raise BankdedupError("The rows are in different accounts. If those are one, link them first.")
    if subject["currency"] != target["currency"]:
        raise BankdedupError(
            f"The rows are in different currencies, {subject['currency']} and {target['currency']}. Exclude one."
        )


def _separate(subject_id: UUID, ids: list[UUID], rows: dict[UUID, DictRow]) -> list[_Part]:
    """A row that is marked `distinct` pairs with nothing, so its copy from a later relink would count twice. Only rows
    that must be parted are marked. For the others, and to take back a merge, the decision is as good as `accept`."""
    if any(rows[each]["removal_reason"] in ("excluded", "account_excluded") for each in ids):
        raise BankdedupError("The row, or its account, has been excluded. Undo that first.")
    payments: dict[UUID, list[DictRow]] = {}
    for row in rows.values():
        payments.setdefault(row["payment_id"], []).append(row)
    parts = dict.fromkeys(ids, "accept")
    for row in (each for key in ids for each in _rows_to_part(rows[key], payments[rows[key]["payment_id"]])):
        is_merged = row["decision"] == "duplicate_of" and row["is_copy"]
        parts[row["transaction_id"]] = "accept" if is_merged else "distinct"
    return [*(_Part(*part) for part in parts.items()), _Part(subject_id, "distinct")]


def _rows_to_part(row: DictRow, payment: list[DictRow]) -> list[DictRow]:
    """A kept row is parted from the copies that point at it by marking one row of each of their pairs."""
    if row["is_duplicate"] or row["status"] != "posted":
        return [row]
    others = [each for each in payment if each["is_duplicate"] and each["status"] == "posted"]
    deciding_last = sorted(others, key=lambda each: each["decision"] == "duplicate_of")
    pointing = {each["pair_id"]: each for each in deciding_last if each["is_copy"]}
    # A doubtful repeat that is counted is in question against its stream's equal row, not against its copies.
    is_paired = bool(others) and row["review_reason"] != "doubtful_repeat"
    return list(pointing.values()) or [row] * is_paired
