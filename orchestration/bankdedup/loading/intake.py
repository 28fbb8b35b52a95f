"""Read one application's files into the connection's temporary tables. Nothing lasting is written here."""

import hashlib
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

import msgspec
from msgspec import structs
from psycopg import Copy

from bankdedup import readers
from bankdedup.db.connection import Connection
from bankdedup.errors import ReadError
from bankdedup.loading.claims import CLAIM_COLUMNS, claim_records, hints_set_aside
from bankdedup.loading.outcomes import FileOutcome, Refusal
from bankdedup.loading.submissions import Submission, stated_hints
from bankdedup.records import Claim, Hints, Row


@dataclass
class Delivery:
    """A submission with its identity: the same bytes with the same hints are the same delivery."""

    submission: Submission
    hints: Hints
    sha256: str
    outcome: FileOutcome
    size_bytes: int = 0
    claims: list[tuple[Any, ...]] = field(default_factory=list)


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


def copy_rows(connection: Connection, deliveries: list[Delivery]) -> list[Refusal]:
    """Copy every file's rows to `incoming_rows`. All files are read, so that every bad one is named at once."""
    refusals = []
    columns = ", ".join(("file_number", *Row.__struct_fields__))
    with connection.cursor().copy(f"copy incoming_rows ({columns}) from stdin") as copy:
        for file_number, delivery in enumerate(deliveries):
            try:
                _copy_file(copy, file_number, delivery)
            except ReadError as error:
                refusals.append(refusal(delivery.submission, error))
    return refusals


def copy_claims(connection: Connection, deliveries: list[Delivery]) -> None:
    with connection.cursor().copy(f"copy incoming_claims ({', '.join(CLAIM_COLUMNS)}) from stdin") as copy:
        for delivery in deliveries:
            for record in delivery.claims:
                copy.write_row(record)


def _copy_file(copy: Copy, file_number: int, delivery: Delivery) -> None:
    claims: list[Claim] = []
    prefix, write, astuple, count = (file_number,), copy.write_row, structs.astuple, 0
    with delivery.submission.open() as file:
        delivery.size_bytes = file.seek(0, 2)
        format_name, reading = readers.read(file, delivery.hints)
        for record in reading:
            if isinstance(record, Row):
                write(prefix + astuple(record))
                count += 1
            else:
                claims.append(record)
    outcome = delivery.outcome
    outcome.set_aside = hints_set_aside(claims, delivery.hints)
    outcome.format, outcome.rows = format_name, count
    outcome.layouts = list(dict.fromkeys(claim.layout for claim in claims if claim.layout))
    delivery.claims += claim_records(
        claims,
        file_number=file_number,
        delivery_id=outcome.delivery_id,
        sha256=delivery.sha256,
        format_name=format_name,
        hints=delivery.hints,
        synced_at=delivery.submission.synced_at,
    )
