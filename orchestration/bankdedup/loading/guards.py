"""The guards of a feed that has a roster. It refuses rather than guesses, and gives every reason at once."""

from collections.abc import Collection
from uuid import UUID

from bankdedup.db.connection import Connection, fetch
from bankdedup.loading.outcomes import Outcome, Refusal

# Each reason's cause and remedy. The names are stable: scripts pass them to --accept.
_MESSAGES = {
    "missing_account": (
        "{source} has no rows for the expected account {subject}",
        "Renew its consent if that has lapsed, or take it off the roster",
    ),
    "unknown_account": (
        "{source} lists the account {subject}, which is neither expected nor excluded",
        "Run `bankdedup accounts expect` or `bankdedup accounts exclude`",
    ),
    "near_id_collapse": (
        "{source}'s row with {subject} would count as a copy, but its id is so near the other's that it may be real",
        "Check it with the bank, and once it is loaded run `bankdedup review distinct` if it is real",
    ),
    "too_many_rows": (
        "{source} brings {row_count} new transactions, and its limit is {subject}",
        "Check the export's dates, or run `bankdedup accounts limit`",
    ),
    "pending_rows": (
        "{source}'s export includes pending rows ({row_count})",
        "Export it again without them",
    ),
}
REASONS: tuple[str, ...] = tuple(_MESSAGES)


def baseline(connection: Connection, application: str) -> set[UUID] | None:
    """Before a batch is written: the near-id collapses that are not its doing. None if no feed has a roster."""
    if not connection.execute("select from roster_feeds where application_id = %s", [application]).rowcount:
        return None
    connection.execute("select begin_change(%s)", [application])
    select = "select transaction_id from near_id_collapses where application_id = %s"
    return {row["transaction_id"] for row in connection.execute(select, [application])}


def objections(
    connection: Connection, outcome: Outcome, known_collapses: set[UUID] | None, accept: Collection[str]
) -> list[Refusal]:
    """Every reason to refuse the batch that has just been written and analysed, but not yet committed."""
    files = {file.delivery_id: file.file for file in outcome.files if file.is_new}
    if known_collapses is None or not files:
        return []
    found = fetch(
        connection, "loading/objections", application=outcome.application, known_collapses=list(known_collapses)
    )
    return [
        Refusal(
            reason=row["reason"],
            file=files.get(row["delivery_id"]),
            line=row["line_number"] if row["delivery_id"] in files else None,
            cause=_MESSAGES[row["reason"]][0].format_map(row),
            remedy=f"{_MESSAGES[row['reason']][1]}. To load it as it is, add --accept {row['reason']}.",
        )
        for row in found
        if row["reason"] not in accept
    ]
