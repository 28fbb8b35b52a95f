"""Take back one delivery, or erase one application. Without `apply`, every step is taken and then rolled back."""

from contextlib import suppress
from pathlib import PurePath
from uuid import UUID

from msgspec import Struct
from psycopg import sql
from psycopg.rows import DictRow

from bankdedup.db.applications import analyse, known_application, locked
from bankdedup.db.connection import Connection, column, execute, fetch
from bankdedup.db.statistics import renew_samples
from bankdedup.errors import BankdedupError
from bankdedup.loading.outcomes import Totals
from bankdedup.scratch import clear_abandoned


class Forgotten(Struct, frozen=True, kw_only=True):
    application: str
    delivery_id: UUID
    file_name: str
    removed_versions: int  # Versions of rows that only this delivery held.
    shared_versions: int  # Versions that stay, because another delivery holds them too.
    before: Totals
    after: Totals


def forget_delivery(
    connection: Connection, delivery: UUID | str, *, application: str | None = None, apply: bool = False
) -> Forgotten:
    """Leave what never loading the delivery would have. It is named by its id, or with `application` by its file."""
    name = PurePath(str(delivery)).name
    with suppress(ValueError):
        name = str(UUID(name))
        application = application or _application_of(connection, name)
    if application is None:
        raise BankdedupError("Name a delivery by its id, or by its file name with --application.")
    with locked(connection, known_application(connection, application), apply=apply):
        found = find_delivery(connection, application, name)
        before = totals(connection, application)
        versions = remove_delivery(connection, application, found["delivery_id"])
        analyse(connection, application)
        after = totals(connection, application)
        if not after.rows and list(erase_application(connection, application)) == ["applications"]:
            erase_application(connection, application, apply=True)
        elif apply:
            _clear_traces(connection, application)
    key = {"application": application, "delivery_id": found["delivery_id"], "file_name": found["file_name"]}
    return Forgotten(**key, **versions, before=before, after=after)


def remove_delivery(connection: Connection, application: str, delivery_id: UUID) -> DictRow:
    """Take a delivery out of the source tables, and count the versions that go and that stay."""
    key = {"application": application, "delivery_id": delivery_id}
    versions = fetch(connection, "loading/remaining_sightings", **key)[0]
    execute(connection, "loading/remove_versions", **key, versions=versions.pop("gone"))
    execute(connection, "loading/remove_sightings", **key, versions=versions.pop("shared"))
    for table in ("delivery_accounts", "delivery_files", "delivery_log"):
        statement = f"delete from {table} where application_id = %(application)s and delivery_id = %(delivery_id)s"
        connection.execute(statement, key)
    return versions


def erase_application(connection: Connection, application: str, *, apply: bool = False) -> dict[str, int]:
    """Delete an application from every table that bankdedup made, and return how many rows each one held."""
    counts = {}
    with locked(connection, known_application(connection, application), apply=apply):
        for table in fetch(connection, "db/application_tables"):
            name = sql.Identifier(table["schema"], table["name"])
            deleted = connection.execute(
                sql.SQL("delete from {} where application_id = %s").format(name), [application]
            )
            if deleted.rowcount:
                counts[table["name"]] = deleted.rowcount
        if apply:
            _clear_traces(connection, application)
    return counts


def _clear_traces(connection: Connection, application: str) -> None:
    renew_samples(connection, application)
    clear_abandoned()


def _application_of(connection: Connection, delivery_id: str) -> str:
    if not (found := column(connection, "select application_id from delivery_log where delivery_id = %s", delivery_id)):
        raise BankdedupError(f"There is no delivery {delivery_id}. The `deliveries` view lists them.")
    return str(found[0])


def find_delivery(connection: Connection, application: str, name: str) -> DictRow:
    found = fetch(connection, "loading/find_delivery", application=application, name=name)
    if not found:
        raise BankdedupError(f"{application} has no delivery of that id or name. The `deliveries` view lists them.")
    if len(found) > 1:
        choices = "".join(f"\n  {row['delivery_id']}, loaded {row['loaded_at']:%Y-%m-%d %H:%M} UTC" for row in found)
        raise BankdedupError(f"{len(found)} deliveries have that name. Give the id of one:{choices}")
    return found[0]


def totals(connection: Connection, application: str) -> Totals:
    return Totals(**fetch(connection, "loading/totals", application=application)[0])
