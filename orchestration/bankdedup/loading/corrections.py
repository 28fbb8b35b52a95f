"""Correct a stored delivery's details, by reading its original again."""

from collections.abc import Collection
from uuid import UUID

import psycopg

from bankdedup.db.applications import known_application
from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError
from bankdedup.loading import originals
from bankdedup.loading.batch import load_application
from bankdedup.loading.forget import forget_delivery
from bankdedup.loading.outcomes import Outcome
from bankdedup.loading.submissions import Submission, parse_stored_hints
from bankdedup.records import Hints
from bankdedup.scratch import scratch_folder


def correct_delivery(
    connection: Connection, application: str, delivery_id: UUID, hints: Hints, accept: Collection[str] = ()
) -> Outcome:
    """Put `hints` in the place of all of a delivery's details. If they name another application, it moves there."""
    name, _ = stored_details(connection, known_application(connection, application), delivery_id)
    is_moving = hints.application != application
    with scratch_folder() as folder, connection.transaction() as transaction:
        for each in sorted({application, hints.application}):
            connection.execute("select from applications where application_id = %s for update", [each])
        original = folder / "original"
        with original.open("wb") as file:
            file.writelines(originals.parts(connection, application, delivery_id))
        if not original.stat().st_size:
            raise BankdedupError(f"The original of {name} is not stored. Forget the delivery, and load its file again.")
        submission = Submission(original, hints, name, replaces=delivery_id)
        outcome = load_application(connection, [submission], apply=True, accept=accept)
        if outcome.refusals:
            raise psycopg.Rollback(transaction)
        if is_moving:
            forget_delivery(connection, delivery_id, application=application, apply=True)
    return outcome


def stored_details(connection: Connection, application: str, delivery_id: UUID) -> tuple[str, Hints]:
    """A delivery's file name and hints."""
    select = "select file_name, hints from delivery_log where application_id = %s and delivery_id = %s"
    if not (found := connection.execute(select, [application, delivery_id]).fetchone()):
        raise BankdedupError(f"{application} has no delivery {delivery_id}. The `deliveries` view lists them.")
    return found["file_name"], parse_stored_hints(found["hints"], application)
