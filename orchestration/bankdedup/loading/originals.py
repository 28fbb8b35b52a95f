"""Each delivery's original bytes, stored in compressed parts."""

import hashlib
from collections.abc import Iterable, Iterator
from uuid import UUID

import zstandard

from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError
from bankdedup.limits import MEGABYTE
from bankdedup.loading.submissions import Submission

_PART_BYTES = 4 * MEGABYTE


def store(connection: Connection, application: str, files: Iterable[tuple[UUID, str, Submission]]) -> None:
    """Store each file under its delivery id, given the digest that it had when it was read."""
    compressor = zstandard.ZstdCompressor(level=1)
    statement = "copy delivery_files (application_id, delivery_id, part_number, content) from stdin (format binary)"
    with connection.cursor().copy(statement) as copy:
        copy.set_types(["text", "uuid", "int4", "bytea"])
        for delivery_id, sha256, submission in files:
            digest = hashlib.sha256()
            with submission.open() as file:
                for number, part in enumerate(iter(lambda: file.read(_PART_BYTES), b"")):
                    digest.update(part)
                    copy.write_row((application, delivery_id, number, compressor.compress(part)))
            if digest.hexdigest() != sha256:
                raise BankdedupError(f"{submission.label} changed while it was being loaded. Load it again.")


def parts(connection: Connection, application: str, delivery_id: UUID) -> Iterator[bytes]:
    """A delivery's bytes, a part at a time."""
    select = "select content from delivery_files where application_id = %s and delivery_id = %s and part_number = %s"
    number = 0
    while part := connection.execute(select, [application, delivery_id, number], binary=True).fetchone():
        yield zstandard.decompress(part["content"])
        number += 1
