"""Read one application's files into the connection's temporary tables. Nothing lasting is written here."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, BinaryIO
from uuid import UUID

import msgspec
from msgspec import structs
from psycopg import Copy, Transaction
from psycopg.rows import DictRow

from bankdedup import readers
from bankdedup.db.connection import Connection, fetch, query
from bankdedup.errors import ReadError, Undecided
from bankdedup.loading import settling
from bankdedup.loading.claims import CLAIM_COLUMNS, claim_records, hints_set_aside
from bankdedup.loading.outcomes import FileOutcome, Refusal
from bankdedup.loading.submissions import Submission, stated_hints
from bankdedup.records import Claim, Hints, Reading, Row


@dataclass
class Delivery:
    """A submission with its id, which is made from its bytes and its hints."""

    submission: Submission
    hints: Hints
    sha256: str
    outcome: FileOutcome
    is_stored: bool = False
    replaced: list[DictRow] = field(default_factory=list)  # The stored deliveries whose details it corrects.
    size_bytes: int = 0
    claims: list[tuple[Any, ...]] = field(default_factory=list)
    open_signs: Undecided | None = None  # Why it is refused, unless an overlapping source settles its signs.


def identify(submission: Submission) -> Delivery:
    hints = submission.hints
    if hints.profile:
        from bankdedup.readers.table import profile_text

        # The layout is kept with the delivery, since its file may be edited or lost.
        hints = structs.replace(hints, profile=profile_text(hints.profile).strip() + "\n\n")
    sha256 = submission.sha256()
    identity = sha256.encode() + msgspec.json.encode(stated_hints(hints), order="sorted")
    delivery_id = UUID(bytes=hashlib.md5(identity, usedforsecurity=False).digest())
    return Delivery(submission, hints, sha256, FileOutcome(file=submission.label, delivery_id=delivery_id))


def refusal(submission: Submission, error: ReadError) -> Refusal:
    return Refusal(file=submission.label, line=error.line, cause=error.cause, remedy=error.remedy)


@contextmanager
def incoming_tables(connection: Connection, *, keep: bool) -> Iterator[Transaction]:
    """A transaction with empty temporary tables. If they are kept for the next one, so are its queries' plans."""
    with connection.transaction() as transaction:
        connection.execute(query("loading/create_incoming") + (query("db/plan_for_any_size") if keep else ""))
        yield transaction
        if not keep or getattr(connection, "local_settings", None):  # A pooler would hand them to another client.
            connection.execute("drop table incoming_rows, incoming_claims")


def copy_rows(connection: Connection, deliveries: list[Delivery]) -> list[Refusal]:
    """Copy every file's rows to `incoming_rows`. All files are read, so that every bad one is named at once."""
    failures = _copy_files(connection, {number: each.hints for number, each in enumerate(deliveries)}, deliveries)
    layouts = {layout for each in deliveries for layout in each.outcome.layouts}
    settled = {}
    for number, error in list(failures.items()):
        if isinstance(error, Undecided):  # By now the rows of the files that leave no doubt are there to compare with.
            delivery = deliveries[number]
            try:
                if order := settling.date_order(connection, delivery.submission, delivery.hints, error, layouts):
                    settled[number] = settling.with_setting(delivery.hints, error.key, order)
                    del failures[number]
            except ReadError as other:
                failures[number] = other
    failures |= _copy_files(connection, settled, deliveries) if settled else {}
    return [refusal(deliveries[number].submission, error) for number, error in sorted(failures.items())]


def _copy_files(connection: Connection, hints: dict[int, Hints], deliveries: list[Delivery]) -> dict[int, ReadError]:
    failures = {}
    columns = ", ".join(("file_number", *Row.__struct_fields__))
    with connection.cursor().copy(f"copy incoming_rows ({columns}) from stdin") as copy:
        for number in hints:
            try:
                _copy_file(copy, number, deliveries[number], hints[number])
            except ReadError as error:
                failures[number] = error
    return failures


def open_signs(connection: Connection, application: str, deliveries: list[Delivery]) -> list[Refusal]:
    """Once the batch is matched, refuse each table whose signs no overlapping source has settled."""
    doubted = [(each, each.open_signs) for each in deliveries if each.open_signs and each.outcome.is_new]
    found = fetch(connection, "loading/open_signs", application=application) if doubted else []
    still_open = {row["delivery_id"] for row in found}
    return [refusal(each.submission, error) for each, error in doubted if each.outcome.delivery_id in still_open]


def copy_claims(connection: Connection, deliveries: list[Delivery]) -> None:
    with connection.cursor().copy(f"copy incoming_claims ({', '.join(CLAIM_COLUMNS)}) from stdin") as copy:
        for delivery in deliveries:
            for record in delivery.claims:
                copy.write_row(record)


def _copy_file(copy: Copy, file_number: int, delivery: Delivery, hints: Hints) -> None:
    claims: list[Claim] = []
    prefix, write, astuple, count = (file_number,), copy.write_row, structs.astuple, 0
    with delivery.submission.open() as file:
        delivery.size_bytes = file.seek(0, 2)
        format_name, reading = _reading(file, delivery, hints)
        for record in reading:
            if isinstance(record, Row):
                write(prefix + astuple(record))
                count += 1
            else:
                claims.append(record)
    for claim in claims:
        claim.has_open_signs = bool(delivery.open_signs)
    outcome = delivery.outcome
    outcome.notes += list(dict.fromkeys(claim.note for claim in claims if claim.note))
    outcome.set_aside = hints_set_aside(claims, delivery.hints)
    outcome.format, outcome.rows = format_name, count
    outcome.layouts = list(dict.fromkeys(claim.layout for claim in claims if claim.layout))
    synced_at = delivery.submission.synced_at
    records = claim_records(claims, outcome.delivery_id, delivery.sha256, format_name, delivery.hints, synced_at)
    delivery.claims += (prefix + record for record in records)


def _reading(file: BinaryIO, delivery: Delivery, hints: Hints) -> tuple[str, Reading]:
    """Start reading. A table raises its doubts before its first record."""
    try:
        format_name, reading = readers.read(file, hints)
        return format_name, chain(list(islice(reading, 1)), reading)
    except Undecided as doubt:
        if doubt.key != "spending":
            raise
        delivery.open_signs = doubt
        return readers.read(file, settling.as_written(hints))
