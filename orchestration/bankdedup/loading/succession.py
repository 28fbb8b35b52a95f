"""Hand what people have decided from a replaced delivery's rows and streams to those that succeed them.

Ids are made from a file's details, so a correction changes them. A row is known again by its line in the file.
"""

from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from bankdedup.db.connection import Connection, fetch, query
from bankdedup.loading.claims import CLAIM_COLUMNS, claim_id_of
from bankdedup.loading.intake import Delivery
from bankdedup.loading.submissions import stated_hints

Id = TypeVar("Id")

_ROW_COLUMNS = [("decisions", "subject_id"), ("decisions", "target_id"), ("category_corrections", "transaction_id")]
_SIGN_HINTS = ("account_type", "profile", "source")


@dataclass(frozen=True)
class Succession:
    """What a replaced delivery held, noted before it goes."""

    successor: Delivery
    delivery_id: UUID
    keeps_signs: bool  # If not, a flip that mended the old details would spoil the new.
    rows: dict[int, list[UUID]]
    streams: dict[int, list[str]]


def note(connection: Connection, application: str, deliveries: list[Delivery]) -> list[Succession]:
    return [
        Succession(
            delivery,
            old["delivery_id"],
            all(old["hints"].get(name) == stated_hints(delivery.hints).get(name) for name in _SIGN_HINTS),
            _rows(connection, application, old["delivery_id"]),
            _streams(connection, application, old["delivery_id"]),
        )
        for delivery in deliveries
        for old in delivery.replaced
    ]


def hand_over(connection: Connection, application: str, successions: list[Succession]) -> bool:
    """Once the successors are matched. Whatever another delivery still holds keeps what was decided about it."""
    select = "select transaction_id from transactions where application_id = %s"
    living_rows = {row["transaction_id"] for row in connection.execute(select, [application])}
    living_streams = {name for names in _streams(connection, application, None).values() for name in names}
    changed = 0
    for old in successions:
        new_id = old.successor.outcome.delivery_id
        rows = _heirs(old.rows, _rows(connection, application, new_id), living_rows)
        for table, column in _ROW_COLUMNS:
            changed += connection.execute(
                f"update {table} set {column} = heirs.new_id"
                " from unnest(cast(%s as uuid[]), cast(%s as uuid[])) as heirs (old_id, new_id)"
                f" where application_id = %s and {column} = heirs.old_id"
                + (" and heirs.new_id not in (subject_id, coalesce(target_id, subject_id))" * (table == "decisions")),
                [list(rows), list(rows.values()), application],
            ).rowcount
        streams = _heirs(old.streams, _streams_by_old_claim(connection, application, old), living_streams)
        for old_name, new_name in streams.items():
            names = {"application": application, "old": old_name, "new": new_name, "keeps_signs": old.keeps_signs}
            for statement in ("loading/hand_over_rules", "loading/hand_over_details"):
                changed += connection.execute(query(statement), names).rowcount
    return bool(changed)


def _heirs(old: dict[int, list[Id]], new: dict[int, list[Id]], living: set[Id]) -> dict[Id, Id]:
    alike = [key for key in old if len(old[key]) == len(new.get(key, []))]
    return {one: heir for key in alike for one, heir in zip(old[key], new[key], strict=True) if one not in living}


def _rows(connection: Connection, application: str, delivery_id: UUID) -> dict[int, list[UUID]]:
    found = fetch(connection, "loading/rows_of_delivery", application=application, delivery_id=delivery_id)
    return {row["line_number"]: row["transaction_ids"] for row in found}


def _streams(connection: Connection, application: str, delivery_id: UUID | None) -> dict[int, list[str]]:
    """By claim, the names under which a rule may be about it."""
    found = connection.execute(
        "select claim_id, label, own_piece_id from int_claims_dated"
        " where application_id = %s and delivery_id is not distinct from coalesce(%s, delivery_id)",
        [application, delivery_id],
    )
    return {row["claim_id"]: [row["label"], row["own_piece_id"]] for row in found}


def _streams_by_old_claim(connection: Connection, application: str, old: Succession) -> dict[int, list[str]]:
    new_id = old.successor.outcome.delivery_id
    streams = _streams(connection, application, new_id)
    sections = [record[CLAIM_COLUMNS.index("section")] for record in old.successor.claims]
    return {claim_id_of(old.delivery_id, each): streams.get(claim_id_of(new_id, each), []) for each in sections}
