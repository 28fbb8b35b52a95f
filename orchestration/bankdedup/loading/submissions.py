"""A file and what its sender says about it."""

import hashlib
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, cast, get_args
from uuid import UUID

import msgspec

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_ID_LENGTH, MAX_YEAR, MIN_YEAR, check_file_size
from bankdedup.names import is_blank, legible
from bankdedup.records import AccountType, Hints

HINT_NAMES: tuple[str, ...] = Hints.__struct_fields__
# Each hint's kind of value and its meaning, for --help and the OpenAPI document.
HINT_HELP = {
    "application": ("NAME", "The borrower or household. Nothing is matched across two. Default: default."),
    "source": ("NAME", "A row of the priority seed, such as manual. Default: from the content."),
    "connection": ("NAME", "Names the link, where the file does not."),
    "account": ("NUMBER", "The account's number or last digits, where the file does not say."),
    "account_type": ("TYPE", "checking, savings, credit_card or loan, where the file does not say."),
    "currency": ("CODE", "The ISO code, where the file does not say."),
    "as_of": ("TIME", "When it was pulled: a date or a timestamp. Decides which version is newer."),
    "period_start": ("DATE", "The first day that it claims."),
    "period_end": ("DATE", "The last day that it claims."),
    "profile": ("NAME", "A CSV layout, for a file that is ambiguous: a saved one's name, or TOML."),
}


@dataclass(frozen=True)
class Submission:
    """One file to load: a path, or its bytes and a name to call it by."""

    content: Path | bytes
    hints: Hints = field(default_factory=Hints)
    name: str | None = None
    synced_at: datetime | None = None  # When an undated sync page was first loaded, if it is being restored.
    replaces: UUID | None = None  # A delivery of the same bytes, whose details go even if the hints are empty.

    @cached_property
    def label(self) -> str:
        text = self.name or (str(self.content) if isinstance(self.content, Path) else "upload")
        return legible(text)

    def open(self) -> BinaryIO:
        if isinstance(self.content, bytes):
            return io.BytesIO(self.content)
        if not self.content.is_file():
            raise ReadError("there is no such file", "Check the path.")
        check_file_size(self.content.stat().st_size)
        try:
            return self.content.open("rb")
        except OSError as error:
            raise ReadError(f"the file cannot be opened ({error.strerror})", "Check its permissions.") from error

    def sha256(self) -> str:
        with self.open() as file:
            return hashlib.file_digest(cast(io.BufferedReader, file), "sha256").hexdigest()


def parse_hints(texts: Mapping[str, str | None]) -> Hints:
    """Hints from a manifest's line, flags or a form. An empty value says nothing. Raises ReadError."""
    if (application := texts.get("application")) is not None and is_blank(application):  # As from an unset variable.
        raise ReadError("the application's name is empty", "Name the borrower or household.")
    values: dict[str, Any] = {}
    for name, text in texts.items():
        if text and (text := text.strip()):
            if name != "profile" and (len(text) > MAX_ID_LENGTH or legible(text) != text):
                raise ReadError(
                    f"{name} is too long or holds a control character", f"Use up to {MAX_ID_LENGTH} letters."
                )
            values[name] = _PARSERS[name](name, text) if name in _PARSERS else text
    hints = Hints(**values)
    if hints.period_start and hints.period_end and hints.period_start > hints.period_end:
        raise ReadError("period_start is after period_end", "Check both dates.")
    return hints


def parse_stored_hints(texts: Mapping[str, str], application: str) -> Hints:
    """With a line break, a profile is read as text and never as a path."""
    hints = parse_hints({**texts, "application": application})
    return msgspec.structs.replace(hints, profile=hints.profile and hints.profile + "\n")


def stated_hints(hints: Hints) -> dict[str, str]:
    """The hints that were given, as the texts that `parse_hints` reads."""
    return {name: value for name, value in msgspec.to_builtins(hints).items() if value is not None}


def _moment(name: str, text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        raise ReadError(f"{name} is {text!r}, which is not a date", "Write it as 2026-05-31.") from None
    if not MIN_YEAR <= moment.year <= MAX_YEAR:
        raise ReadError(f"{name} is in the year {moment.year}", f"Use a year from {MIN_YEAR} to {MAX_YEAR}.")
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _day(name: str, text: str) -> date:
    return _moment(name, text).date()


def _account_type(name: str, text: str) -> str:
    word = re.sub(r"[\s-]+", "_", text.lower())
    if word not in get_args(AccountType):
        raise ReadError(f"{name} is {text!r}", f"Use one of {', '.join(get_args(AccountType))}.")
    return word


def _currency(name: str, text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{3}", text):
        raise ReadError(f"{name} is {text!r}", "Use a three-letter code, such as USD.")
    return text.upper()


_PARSERS: dict[str, Callable[[str, str], object]] = {
    "as_of": _moment,
    "period_start": _day,
    "period_end": _day,
    "account_type": _account_type,
    "currency": _currency,
    "source": lambda _, text: text.lower(),
}
