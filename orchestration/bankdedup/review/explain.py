"""Why a row is counted or not: its whole group, with each source's original and the rule that matched."""

from datetime import date, datetime
from decimal import Decimal
from uuid import UUID

from msgspec import Struct
from psycopg.rows import DictRow

from bankdedup.db.applications import application_of, known_application
from bankdedup.db.connection import Connection, fetch
from bankdedup.errors import BankdedupError
from bankdedup.review.decisions import Decision, groups, history
from bankdedup.review.reasons import MATCH_REASONS, REMOVAL_REASONS, REVIEW_REASONS

_IDS_SHOWN = 10


class Version(Struct, frozen=True, kw_only=True):
    """One version of a row, and the newest delivery that held it."""

    is_current: bool
    delivery_id: UUID | None  # None after a plain insert.
    file_name: str | None
    line_number: int | None
    first_seen_at: datetime
    last_seen_at: datetime
    times_seen: int
    written: dict[str, object]  # The source's own values, before signs and statuses were worked out.


class Member(Struct, frozen=True, kw_only=True):
    """One source's row in a group."""

    transaction_id: UUID
    source: str
    stream_id: str
    external_id: str | None
    posted_date: date
    amount: Decimal
    currency: str
    description: str | None
    status: str
    is_duplicate: bool
    match_reason: str | None
    removal_reason: str | None
    review_reason: str | None
    rule: str | None  # Why it is a copy, pending or removed, in plain words.
    doubt: str | None  # Why it needs review, in plain words.
    versions: list[Version]  # The current one first.


class Explanation(Struct, frozen=True, kw_only=True):
    application_id: str
    account_id: UUID
    account_label: str
    transaction_id: UUID  # The row that was asked about.
    kept_id: UUID
    why_kept: str
    rows: list[Member]  # The kept row first.
    decisions: list[Decision]


def explain(connection: Connection, id: UUID | str, *, application: str | None = None) -> Explanation:
    """Explain a transaction. `id` may be a review item's, for its largest row, or with `application` a provider's."""
    application, transaction_id, rows = _find(connection, str(id).strip(), application)
    versions: dict[UUID, list[Version]] = {key: [] for key in rows}
    for row in fetch(connection, "review/versions", application=application, ids=list(rows)):
        key, _ = row.pop("transaction_id"), row.pop("fingerprint")
        place = {name: row.pop(name) for name in Version.__struct_fields__ if name in row}
        versions[key].append(
            Version(**place, written={name: value for name, value in row.items() if value is not None})
        )
    kept, *copies = rows.values()
    select = "select account_label from accounts where application_id = %s and account_id = %s"
    (account,) = connection.execute(select, [application, kept["account_id"]])
    return Explanation(
        application_id=application,
        account_id=kept["account_id"],
        account_label=account["account_label"],
        transaction_id=transaction_id,
        kept_id=kept["kept_id"],
        why_kept=_why_kept(kept, copies),
        rows=[_member(row, versions[key]) for key, row in rows.items()],
        decisions=history(connection, application, ids=rows),
    )


def _find(connection: Connection, text: str, application: str | None) -> tuple[str, UUID, dict[UUID, DictRow]]:
    try:
        ids = [UUID(text)]
    except ValueError:
        if application is None:
            raise BankdedupError(f"{text!r} is not a transaction id. For a provider's id, add --application.") from None
        ids, application = [], known_application(connection, application)
    else:
        application = application_of(connection, ids[0], application)
        if rows := groups(connection, application, ids):
            return application, ids[0], rows
    named = fetch(connection, "review/by_external_id", application=application, external_id=text.replace("\0", ""))
    ids = [row["transaction_id"] for row in named] or _largest_row_of_item(connection, application, ids)
    rows = groups(connection, application, ids)
    if not rows:
        raise BankdedupError(f"{application} has no transaction {text!r}. Check the id.")
    if len({row["kept_id"] for row in rows.values()}) > 1:
        shown = ", ".join(map(str, ids[:_IDS_SHOWN]))
        raise BankdedupError(f"{len(ids)} transactions have the id {text!r}. Explain one of them: {shown}.")
    return application, next(each for each in ids if each in rows), rows


def _largest_row_of_item(connection: Connection, application: str, ids: list[UUID]) -> list[UUID]:
    select = "select detail, transaction_ids from review_queue where application_id = %s and item_id = any(%s)"
    item = connection.execute(select, [application, ids]).fetchone() if ids else None
    if item and not item["transaction_ids"]:
        raise BankdedupError(f"This review item names no row to explain. It says: {item['detail']}")
    return list(item["transaction_ids"][:1]) if item else []


def _member(row: DictRow, versions: list[Version]) -> Member:
    rules = [MATCH_REASONS.get(row["match_reason"], row["match_reason"])]
    if row["status"] == "removed" and (row["removal_reason"] or not row["is_duplicate"]):
        rules.append(REMOVAL_REASONS.get(row["removal_reason"], "The source lists it as not booked."))
    elif row["status"] == "pending" and not row["is_duplicate"]:
        rules.append("It is pending, and only posted rows count.")
    return Member(
        **{name: row[name] for name in Member.__struct_fields__ if name in row},
        rule=" ".join(filter(None, rules)) or None,
        doubt=REVIEW_REASONS.get(row["review_reason"], row["review_reason"]),
        versions=versions,
    )


def _why_kept(kept: DictRow, copies: list[DictRow]) -> str:
    """Names the first step of the order of choice at which the kept row beat its closest rival."""
    if kept["status"] != "posted":
        return f"It is {kept['status']}, so it is not in the ledger."
    if not copies:
        return "No other row reports this transaction."
    if kept["is_chosen"]:
        return "A person chose it."
    rivals = [row for row in copies if row["status"] == "posted" and row["stream_id"] != kept["stream_id"]]
    if not rivals:
        is_repeated = any(row["status"] == "posted" for row in copies)
        return "It is the first of its source's equal rows." if is_repeated else "It is the only posted row."
    rival = min(rivals, key=lambda row: (row["is_copy"], row["is_suspect"], row["priority"] or 0))
    if rival["is_suspect"] > kept["is_suspect"] or rival["match_reason"] == "misread":
        return f"The row from {rival['source']} is in a file that does not add up."
    if rival["is_copy"]:
        return f"The row from {rival['source']} is a copy, however far its source is trusted."
    if rival["priority"] != kept["priority"]:
        return f"Where both have a row, {kept['source']} is trusted over {rival['source']}."
    return "Its sources are trusted equally, and this one is newer."
