"""The same bytes are one delivery, so new details take the place of the old.

Two files can also happen to be equal, as two pulls of a quiet account are. They are told from a correction by their
names, which differ, and by details that contradict each other.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch
from bankdedup.loading.intake import Delivery
from bankdedup.loading.submissions import HINT_NAMES, stated_hints

Details = Mapping[str, str]

_TIMES = {"as_of", "period_start", "period_end"}


def once_each(deliveries: list[Delivery]) -> list[Delivery]:
    """Of a batch's equal files, the later line stands, unless it only says less."""
    groups: dict[str, list[Delivery]] = defaultdict(list)
    for delivery in deliveries:
        group, details = groups[delivery.sha256], stated_hints(delivery.hints)
        rivals = [each for each in group if not _stand_side_by_side(each, delivery)]
        if fuller := next((each for each in rivals if details.items() <= stated_hints(each.hints).items()), None):
            delivery.outcome.delivery_id = fuller.outcome.delivery_id
            continue
        for rival in rivals:
            group.remove(rival)
            rival.outcome.delivery_id = delivery.outcome.delivery_id
            rival.outcome.notes.append("it is listed again with other details, and those are used")
        group.append(delivery)
    standing = {each.outcome.delivery_id: each for group in groups.values() for each in group}
    return [each for each in deliveries if standing.get(each.outcome.delivery_id) is each]


def compare_with_stored(connection: Connection, application: str, deliveries: list[Delivery]) -> None:
    """Mark each delivery that is stored already, and give each the stored ones that it replaces."""
    stored: dict[str, list[DictRow]] = defaultdict(list)
    digests = [each.sha256 for each in deliveries]
    for row in fetch(connection, "loading/deliveries_of_bytes", application=application, digests=digests):
        stored[row["sha256"]].append(row)
    taken = {each.outcome.delivery_id for each in deliveries}
    for delivery in deliveries:
        equal, outcome, details = stored[delivery.sha256], delivery.outcome, stated_hints(delivery.hints)
        same = next((row for row in equal if row["delivery_id"] == outcome.delivery_id), None)
        says_nothing = list(details) == ["application"] and not delivery.submission.replaces
        if says_nothing and equal and not same:  # As when a folder is run again. That undoes no correction.
            same = equal[-1]
            outcome.delivery_id = same["delivery_id"]
            outcome.notes.append(f"it keeps the details that it has ({', '.join(sorted(_named(same['hints'])))})")
        delivery.is_stored = same is not None
        outcome.format = outcome.format or (same["format"] if same else None)
        others = [] if says_nothing else [row for row in equal if row["delivery_id"] not in taken]
        delivery.replaced = [row for row in others if _corrects(delivery, row, same)]
        taken |= {row["delivery_id"] for row in delivery.replaced}
        outcome.replaced = [row["delivery_id"] for row in delivery.replaced]
        outcome.changes = [change for row in delivery.replaced for change in _changes(row["hints"], details)]
        if delivery.replaced:  # An undated sync page keeps its place among the others.
            delivery.submission = replace(delivery.submission, synced_at=delivery.replaced[0]["synced_at"])


def _stand_side_by_side(one: Delivery, other: Delivery) -> bool:
    contradicted = _contradicted(stated_hints(one.hints), stated_hints(other.hints))
    return one.submission.label != other.submission.label and bool(contradicted)


def _corrects(delivery: Delivery, old: DictRow, same: DictRow | None) -> bool:
    """`same` is the delivery itself, if it is stored already."""
    if old["delivery_id"] == delivery.submission.replaces:
        return True
    details = stated_hints(delivery.hints)
    contradicted = _contradicted(old["hints"], details)
    if same and same["loaded_at"] == old["loaded_at"]:  # They came side by side.
        return False
    if not contradicted or old["file_name"] == PurePath(delivery.submission.label).name:
        return True
    is_another_pull = _differing(old["hints"], details) <= _TIMES
    return not (is_another_pull or old["is_empty"] or same)


def _differing(one: Details, other: Details) -> set[str]:
    return {name for name in HINT_NAMES if one.get(name) != other.get(name)}


def _contradicted(one: Details, other: Details) -> set[str]:
    return _differing(one, other) & one.keys() & other.keys()


def _changes(old: Details, new: Details) -> list[str]:
    return [
        "another profile" if name == "profile" else f"{name} {_shown(name, old)} -> {_shown(name, new)}"
        for name in sorted(_differing(old, new))
    ]


def _named(details: Details) -> list[str]:
    return [
        name if name == "profile" else f"{name} {_shown(name, details)}" for name in details.keys() - {"application"}
    ]


def _shown(name: str, details: Details) -> str:
    value = details.get(name, "none")
    return value[-4:] if name == "account" else value.removesuffix("T00:00:00Z")
