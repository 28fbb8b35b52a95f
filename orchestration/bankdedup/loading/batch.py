"""Load batches of files. All of one application's files are written in one transaction, or not at all."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import PurePath

import psycopg
from psycopg.types.json import Json

from bankdedup.db.applications import analyse
from bankdedup.db.connection import Connection, Database, execute, fetch, query
from bankdedup.db.workers import each_on_a_connection
from bankdedup.errors import ReadError
from bankdedup.loading import guards, intake, originals, same_bytes, succession
from bankdedup.loading.archives import unpacked
from bankdedup.loading.claims import STORED_COLUMNS
from bankdedup.loading.forget import remove_delivery, totals
from bankdedup.loading.outcomes import Outcome
from bankdedup.loading.submissions import Submission, stated_hints


def load(
    database: Database,
    submissions: Iterable[Submission],
    *,
    apply: bool = False,
    accept: Collection[str] = (),
    on_outcome: Callable[[Connection, Outcome], object] = lambda *_: None,
) -> list[Outcome]:
    """Load the files, several applications side by side. Without `apply`, only report what would happen."""
    batches: dict[str, list[Submission]] = {}
    for submission in submissions:
        batches.setdefault(submission.hints.application, []).append(submission)

    def load_batch(connection: Connection, batch: list[Submission]) -> Outcome:
        outcome = load_application(connection, batch, apply=apply, accept=accept, is_one_of_many=True)
        on_outcome(connection, outcome)
        return outcome

    return each_on_a_connection(database, load_batch, list(batches.values()))


def load_application(
    connection: Connection,
    submissions: list[Submission],
    *,
    apply: bool = False,
    accept: Collection[str] = (),
    is_restoring: bool = False,
    is_one_of_many: bool = False,
) -> Outcome:
    """Load one application's files. A dry run takes every step of a real one, and then rolls back.

    Deliveries that are being restored stay as they were, even two of the same bytes.
    """
    (application,) = {submission.hints.application for submission in submissions}
    outcome = Outcome(application=application, status="unchanged")
    with unpacked(submissions, outcome) as files:
        deliveries = _identified(files, outcome)
        if not is_restoring:
            deliveries = same_bytes.once_each(deliveries)
        same_bytes.compare_with_stored(connection, application, deliveries)  # This saves reading a file again.
        if any(each.replaced or not each.is_stored for each in deliveries):
            with intake.incoming_tables(connection, keep=is_one_of_many) as transaction:
                _load(connection, deliveries, outcome, apply, accept)
                if outcome.refusals or not apply:
                    raise psycopg.Rollback(transaction)
    if outcome.refusals:
        outcome.status = "refused"
    elif any(file.is_new or file.replaced for file in outcome.files):
        outcome.status = "loaded" if apply else "would_load"
    return outcome


def _identified(submissions: list[Submission], outcome: Outcome) -> list[intake.Delivery]:
    deliveries = []
    for submission in submissions:
        try:
            deliveries.append(intake.identify(submission))
        except ReadError as error:
            outcome.refusals.append(intake.refusal(submission, error))
    outcome.files += (delivery.outcome for delivery in deliveries)
    return deliveries


def _load(
    connection: Connection, deliveries: list[intake.Delivery], outcome: Outcome, apply: bool, accept: Collection[str]
) -> None:
    application, unseen = outcome.application, [each for each in deliveries if not each.is_stored]
    outcome.refusals += intake.copy_rows(connection, unseen)
    if outcome.refusals:
        return
    outcome.before = None if apply else totals(connection, application)
    baseline = guards.baseline(connection, application)
    connection.execute("select begin_change(%s)", [application])
    _pin_old_acceptances(connection, application)
    # Another writer may have come first. A file that it has forgotten since was not read, and replaces nothing.
    same_bytes.compare_with_stored(connection, application, deliveries)
    unseen = [each for each in unseen if not each.is_stored]
    successions = succession.note(connection, application, [*unseen, *(each for each in deliveries if each.is_stored)])
    _write(connection, unseen, outcome)
    _match(connection, application, successions)
    outcome.refusals += intake.open_signs(connection, application, unseen)
    outcome.refusals += guards.objections(connection, outcome, baseline, accept)
    outcome.after = None if apply else totals(connection, application)


def _pin_old_acceptances(connection: Connection, application: str) -> None:
    """Format version 1 did not record an accepted item's facts. They are noted now, so that it can open again."""
    if ids := [row["decision_id"] for row in fetch(connection, "loading/unpin_acceptances", application=application)]:
        analyse(connection, application)
        execute(connection, "loading/pin_acceptances", application=application, decision_ids=ids)


def _match(connection: Connection, application: str, successions: list[succession.Succession]) -> None:
    """A replaced delivery goes last, so that the rows which its successor shares with it keep their age."""
    for replaced in successions:
        remove_delivery(connection, application, replaced.delivery_id)
    analyse(connection, application)
    if successions and succession.hand_over(connection, application, successions):
        analyse(connection, application)


def _write(connection: Connection, deliveries: list[intake.Delivery], outcome: Outcome) -> None:
    application = outcome.application
    described = [
        {
            "delivery_id": str(delivery.outcome.delivery_id),
            "file_name": PurePath(delivery.submission.label).name,
            "format": delivery.outcome.format,
            "hints": stated_hints(delivery.hints),
            "sha256": delivery.sha256,
            "size_bytes": delivery.size_bytes,
        }
        for delivery in deliveries
    ]
    inserted = fetch(connection, "loading/insert_deliveries", application=application, deliveries=Json(described))
    new_ids = {row["delivery_id"] for row in inserted}
    new = [delivery for delivery in deliveries if delivery.outcome.delivery_id in new_ids]
    for delivery in new:
        delivery.outcome.is_new = True
    originals.store(connection, application, ((each.outcome.delivery_id, each.sha256, each.submission) for each in new))
    intake.copy_claims(connection, new)
    connection.execute(query("loading/complete_claims"))
    outcome.new_versions = _insert_rows(connection, application)
    columns = ", ".join(STORED_COLUMNS)
    insert = f"insert into delivery_accounts (application_id, {columns}) select %s, {columns} from incoming_claims"
    connection.execute(insert, [application])


def _insert_rows(connection: Connection, application: str) -> int:
    """Store the batch's versions, and return how many are new. The unique index decides which those are."""
    parameters = {"application": application}
    if not fetch(connection, "loading/has_known_stream", **parameters):
        # A new stream can hardly collide with anything, and a plain insert takes two thirds of the time.
        # Citus reports a worker's unique violation as an internal error.
        with suppress(psycopg.errors.UniqueViolation, psycopg.errors.InternalError_), connection.transaction():
            return connection.execute(query("loading/insert_rows"), parameters).rowcount
    count = "select count(*) as versions from source_rows where application_id = %(application)s"
    before: int = connection.execute(count, parameters).fetchall()[0]["versions"]
    connection.execute(query("loading/insert_rows") + query("loading/add_sightings"), parameters)
    after: int = connection.execute(count, parameters).fetchall()[0]["versions"]
    return after - before
