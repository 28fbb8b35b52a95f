"""A profile: what a person says about a table's layout, in TOML. Whatever it leaves out is detected."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from bankdedup.errors import ReadError, Undecided
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.readers.printed.dates import DateOrder

MAX_PROFILE_BYTES = 64 * 1024

Role = Literal[
    "date", "purchase_date", "value_date", "description", "amount", "debit", "credit", "flag", "fee", "balance",
    "currency", "account", "status", "id",
]  # fmt: skip
Column = str | Annotated[int, Meta(ge=0)]  # A header, or a position from 1. Zero says that there is no such column.
FeeRule = Literal["subtract", "add", "ignore"]


class Profile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    encoding: str | None = None
    separator: Annotated[str, Meta(pattern=r'^[^"\r\n]\Z')] | None = None
    sheet: str | None = None
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    spending: Literal["negative", "positive"] | None = None  # How money out is written.
    fee: FeeRule | None = None
    debit_flags: tuple[str, ...] = ()
    credit_flags: tuple[str, ...] = ()
    ignore_lines: tuple[Annotated[str, Meta(min_length=1)], ...] = ()  # Texts that mark a line that is not a row.
    columns: dict[Role, Column | list[Column]] = field(default_factory=dict)


def profile_text(name: str) -> str:
    """Return a profile's TOML, given its path, its name, or the text itself. The result always holds a newline."""
    if "\n" in name:
        return name
    home = Path(os.environ.get("BANKDEDUP_HOME") or ".bankdedup")
    places = [Path(name), Path("profiles", f"{name}.toml"), home / "profiles" / f"{name}.toml"]
    try:
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            raise ReadError(f"there is no profile {name!r}", f"Give a file's path, or save it as {places[1]}.")
        if path.stat().st_size > MAX_PROFILE_BYTES:
            raise ReadError(f"the profile {name!r} is over {MAX_PROFILE_BYTES:,} bytes", "Name a TOML profile.")
        return path.read_text(encoding="utf-8-sig").rstrip("\n") + "\n"
    except (OSError, ValueError) as error:
        raise ReadError(f"the profile {name!r} cannot be read ({error})", "Save it as UTF-8 TOML.") from error


def load_profile(name: str | None) -> Profile:
    if not name:
        return Profile()
    try:
        profile = msgspec.toml.decode(profile_text(name), type=Profile)
        " ".encode(profile.encoding or "utf-8")
    except (msgspec.DecodeError, LookupError, RecursionError, ValueError) as error:
        raise ReadError(f"the profile is not valid ({error})", "Correct it: see docs/statements.md.") from error
    return profile


def setting(key: str, choices: Sequence[str | int]) -> str:
    """Write one line of a profile, with its other choices as a comment."""
    first, *others = (json.dumps(choice, ensure_ascii=False) for choice in choices)
    return f"{key} = {first}" + (f"  # or {', '.join(others)}" if others else "")


def needs_profile(cause: str, *settings: str, line: int | None = None) -> ReadError:
    """Refuse a file with the lines of a profile that would settle the doubt."""
    text = "\n".join(f"    {each}" for each in settings)
    remedy = f"Check the values below, add them to a file profiles/NAME.toml, and pass --profile NAME:\n\n{text}"
    return ReadError(cause, remedy, line)


def undecided(cause: str, key: str, choices: Sequence[str], line: int | None = None) -> Undecided:
    error = Undecided(cause, needs_profile(cause, setting(key, choices)).remedy, line)
    error.key, error.choices = key, tuple(choices)
    return error
