"""What a load did, or would do."""

from typing import Literal
from uuid import UUID

from msgspec import Struct, field


class Refusal(Struct, frozen=True, kw_only=True):
    """One reason why an application's batch was not loaded."""

    reason: str = "unreadable"  # Or the name of a roster's guard, which a person can accept for one load.
    file: str | None = None
    line: int | None = None
    cause: str
    remedy: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place or self.reason}: {self.cause}. {self.remedy}"


class FileOutcome(Struct, kw_only=True):
    file: str
    delivery_id: UUID
    is_new: bool = False  # False if the same bytes, with the same hints, are stored already.
    replaced: list[UUID] = field(default_factory=list)  # Deliveries of the same bytes, whose details it corrects.
    changes: list[str] = field(default_factory=list)  # How, such as "currency EUR -> USD".
    format: str | None = None
    rows: int = 0
    layouts: list[str] = field(default_factory=list)  # How a table's columns were understood.
    set_aside: list[str] = field(default_factory=list)  # The hints that the file contradicts.
    notes: list[str] = field(default_factory=list)  # What its reader noticed, such as a missing page.


class Skipped(Struct, frozen=True):
    """Something that came with the files and was not loaded."""

    file: str
    reason: str


class Totals(Struct, frozen=True):
    """An application's rows, counted."""

    rows: int
    kept: int
    flagged: int

    def change_to(self, after: "Totals") -> str:
        return f"{self.kept:,} -> {after.kept:,} rows, duplicates {self.flagged:,} -> {after.flagged:,}"


class Outcome(Struct, kw_only=True):
    application: str
    status: Literal["loaded", "would_load", "unchanged", "refused"]
    files: list[FileOutcome] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    new_versions: int = 0  # Distinct versions of rows that were not stored before.
    before: Totals | None = None  # Both only in a dry run.
    after: Totals | None = None
