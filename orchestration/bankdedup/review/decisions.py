"""A person's decisions about rows and review items: record them, take them back, and list them.

The models apply what is recorded. This module checks a decision and writes the parts that give it its meaning.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Literal, NamedTuple, get_args
from uuid import UUID

import psycopg
from msgspec import Struct
from psycopg.rows import DictRow

from bankdedup.db.applications import analyse, application_of, known_application, locked, named_author, parse_id
from bankdedup.db.connection import Connection, fetch, query
from bankdedup.errors import BankdedupError

Verdict = Literal["duplicate_of", "distinct", "exclude", "accept"]

# The reasons for which rows of different streams are paired. Any other copy was pointed at its row one by one.
_PAIRINGS = ("exact", "same_day", "nearby_date", "purchase_date_or_balance", "shifted_run", "manual_entry")


class Decision(Struct, frozen=True, kw_only=True):
    application_id: str
    decision_id: UUID
    subject_id: UUID  # A transaction or a review item.
    decision: Verdict
    target_id: UUID | None
    author: str
    note: str | None
    decided_at: datetime
    undone_by: str | None
    undone_at: datetime | None
    subject_ids: list[UUID]  # The subject, and every row that was decided with it.


class _Part(NamedTuple):
    subject_id: UUID
    decision: str
    target_id: UUID | None = None


def queue(connection: Connection, application: str | None = None, *, limit: int | None = None) -> list[DictRow]:
    """Review items, most money first: one application's, live, or all applications' as of their last refresh."""
    order = "order by amount_at_stake desc nulls last, item_id limit %s"
    if application is None:
        return connection.execute(f"select * from int_stored_review_queue {order}", [limit]).fetchall()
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
    author: str,
    note: str | None = None,
    application: str | None = None,
) -> Decision:
    """Record a decision about a transaction, or about a review item's transactions. The views show it at once."""
    decision = decision.replace("-", "_")
    if decision not in get_args(Verdict):
        raise BankdedupError(f"{decision!r} is not a decision. Use {', '.join(get_args(Verdict))}.")
    if (decision == "duplicate_of") != bool(target):
        raise BankdedupError("Name the row to keep with duplicate_of, and with no other decision.")
    if "\0" in (note or ""):
        raise BankdedupError("The note holds a control character. Type it again.")
    subject_id, target_id = parse_id(id), parse_id(target) if target else None
    application = application_of(connection, subject_id, application)
    signature = {"application": application, "author": named_author(author), "note": note or None}
    with _guarded(connection, application):
        ids, rows = _subjects(connection, application, subject_id, target_id)
        if not ids and decision != "accept":
            raise BankdedupError("This item is about a statement or an account, and names no row. Accept it instead.")
        if target_id:
            decision_id = _record_sparing_others(connection, signature, _merge(ids, target_id, rows), rows)
        elif decision == "distinct":
            decision_id = _separate(connection, signature, subject_id, ids, rows)
        elif decision == "exclude":
            parts = [_Part(each, "exclude") for each in ids if each != subject_id]
            decision_id = _record_sparing_others(connection, signature, [*parts, _Part(subject_id, "exclude")], rows)
        else:
            decision_id = _record(connection, signature, _accept(subject_id, ids, rows))
    return history(connection, application, ids=[decision_id])[0]


def undo(connection: Connection, id: UUID | str, *, author: str, application: str | None = None) -> Decision:
    """Take back a decision with all its parts. Given a transaction or a review item, take back the latest about it."""
    wanted = parse_id(id)
    application = application_of(connection, wanted, application)
    with _guarded(connection, application):
        standing = [each for each in history(connection, application, ids=[wanted]) if not each.undone_at]
        if not standing:
            raise BankdedupError(f"No decision about {wanted} stands. `bankdedup review log` lists the decisions.")
        latest = next((each for each in standing if wanted in each.subject_ids), standing[0])
        parameters = {"decision_id": latest.decision_id, "decided_at": latest.decided_at}
        connection.execute(
            query("review/undo_decisions"), parameters | {"application": application, "author": named_author(author)}
        )
        analyse(connection, application)
    return history(connection, application, ids=[latest.decision_id])[0]


@contextmanager
def _guarded(connection: Connection, application: str) -> Iterator[None]:
    """A change that is rolled back if it leaves a transaction with copies and no kept row."""

    def stranded() -> int:
        return int(fetch(connection, "review/stranded", application=application)[0]["row_count"])

    with locked(connection, application):
        before = stranded()
        yield
        if stranded() > before:
            raise BankdedupError(
                "That would leave rows as duplicates of each other, with none kept. First undo the later decision"
                " about them: `bankdedup explain` shows it."
            )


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
    """Accepting changes no total, so it leaves out the rows whose standing any decision would change."""
    open_ids = [each for each in ids if not rows[each]["decision"] and rows[each]["match_reason"] != "surplus_copy"]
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
    parts = []
    if is_swap and target["match_reason"] in ("decision", "surplus_copy"):
        parts.append(_Part(target_id, "accept"))  # Lifts what made it a copy.
    if subject["decision"] != "duplicate_of":
        # Earlier merges into this group follow it, so that no group points two ways.
        parts += [
            _Part(each, "duplicate_of", target["transaction_id"])
            for each, row in rows.items()
            if row["kept_id"] == subject["kept_id"] and row["decision"] == "duplicate_of" and row is not target
        ]
    return [*parts, _Part(subject["transaction_id"], "duplicate_of", target["transaction_id"])]


def _check_mergeable(subject: DictRow, target: DictRow) -> None:
    for row in (subject, target):
        if row["status"] != "posted":
            raise BankdedupError(f"{row['transaction_id']} is {row['status']}, and only posted rows can be merged.")
    if subject["account_id"] != target["account_id"]:
        raise BankdedupError("The rows are in different accounts. If those are one, run `bankdedup accounts link`.")
    if subject["currency"] != target["currency"]:
        raise BankdedupError(
            f"The rows are in different currencies, {subject['currency']} and {target['currency']}. Exclude one."
        )


def _separate(
    connection: Connection,
    signature: dict[str, str | None],
    subject_id: UUID,
    ids: list[UUID],
    rows: dict[UUID, DictRow],
) -> UUID:
    """Record `distinct` with the least force that works.

    A row that is marked `distinct` pairs with nothing, so its copy from a later relink would count twice. `accept`
    lifts a merge or a surplus and leaves the row free to pair, so it is tried first.
    """
    if any(rows[each]["removal_reason"] in ("excluded", "account_excluded") for each in ids):
        raise BankdedupError("The row, or its account, has been excluded. Undo that first.")
    members: dict[UUID, list[DictRow]] = {}
    for row in rows.values():
        members.setdefault(row["kept_id"], []).append(row)
    apart = [each for key in ids for each in _rows_to_part(rows[key], members[rows[key]["kept_id"]])]

    def record(force: str) -> UUID:
        parts = {each: "distinct" if rows[each]["decision"] == "distinct" else "accept" for each in ids}
        parts |= dict.fromkeys(apart, force)
        return _record(
            connection, signature, [*(_Part(*part) for part in parts.items()), _Part(subject_id, "distinct")]
        )

    if all(rows[each]["status"] == "posted" for each in apart):
        with connection.transaction() as attempt:
            decision_id = record("accept")
            after = groups(connection, str(signature["application"]), rows)
            if not apart or len({row["kept_id"] for row in after.values()}) > len(members):
                return decision_id
            raise psycopg.Rollback(attempt)
    return record("distinct")


def _rows_to_part(row: DictRow, group: list[DictRow]) -> list[UUID]:
    """A kept row is parted from the copies that point at it by marking those. A row alone needs no parting."""
    if row["is_duplicate"] or row["status"] != "posted":
        return [row["transaction_id"]]
    copies = [each for each in group if each["is_duplicate"] and each["status"] == "posted"]
    pointed = [
        each["transaction_id"]
        for each in copies
        if each["decision"] == "duplicate_of" or each["match_reason"] not in (*_PAIRINGS, "decision")
    ]
    return pointed or [row["transaction_id"]] * bool(copies)


def _record_sparing_others(
    connection: Connection, signature: dict[str, str | None], parts: list[_Part], rows: dict[UUID, DictRow]
) -> UUID:
    """Replacing an earlier `distinct` lets a row pair again. Its former pair must not share its fate."""
    application = str(signature["application"])
    with connection.transaction() as attempt:
        decision_id = _record(connection, signature, parts)
        joined = groups(connection, application, rows).keys() - rows.keys()
        if not joined:
            return decision_id
        raise psycopg.Rollback(attempt)
    spared = [
        _Part(each, "distinct")
        for each, row in groups(connection, application, joined).items()
        if each in joined and row["status"] == "posted" and not row["is_duplicate"]
    ]
    return _record(connection, signature, spared + parts)


def _record(connection: Connection, signature: dict[str, str | None], parts: list[_Part]) -> UUID:
    """Write the parts, of which the last is the decision as the person made it, and return that one's id."""
    subject_ids, verdicts, target_ids = map(list, zip(*parts, strict=True))
    inserted = fetch(
        connection,
        "review/insert_decision",
        **signature,
        subject_ids=subject_ids,
        decisions=verdicts,
        target_ids=target_ids,
    )
    analyse(connection, str(signature["application"]))
    decision_id: UUID = max(row["decision_id"] for row in inserted)
    return decision_id
