"""Take a program's files and hints to the loader."""

import re
import tempfile
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from msgspec import structs
from pydantic import ConfigDict, Field, ValidationError, create_model, field_validator

from bankdedup import pipeline
from bankdedup.db.connection import Database, Pool
from bankdedup.errors import ReadError
from bankdedup.loading import Outcome, Refusal, Submission, guards, parse_hints
from bankdedup.loading.submissions import HINT_HELP, HINT_NAMES
from bankdedup.readers.table.profile import MAX_PROFILE_BYTES
from bankdedup.records import Hints
from bankdedup.scratch import save_copy

MAX_FILES = 1000
_MAX_NAME_LENGTH = 255


_HINT_FIELDS: dict[str, Any] = {name: (str, Field("", description=text)) for name, (_, text) in HINT_HELP.items()}


class Options(create_model("Hints", **_HINT_FIELDS)):  # type: ignore[misc]
    """The manifest's columns, and what to do with the files."""

    model_config = ConfigDict(extra="forbid")  # A misspelt name must not send a file to the wrong application.

    application: str = Field(default="default", description=HINT_HELP["application"][1])
    profile: str = Field(default="", max_length=MAX_PROFILE_BYTES, description=HINT_HELP["profile"][1])
    name: str = Field(default="upload", description="The file's name, if it is the whole body.")
    accept: list[str] = Field(default=[], description="A roster's objections that may pass this once.")
    apply: bool = Field(default=False, description="Write. Without it, nothing is written.")

    @field_validator("accept")
    @classmethod
    def _are_reasons(cls, names: list[str]) -> list[str]:
        if not set(names) <= set(guards.REASONS):
            raise ValueError(f"use any of {', '.join(guards.REASONS)}")
        return names


async def take_upload(request: Request, options: Options) -> Outcome:
    """Spool the body to a private folder, and load it. A form's fields count for more than the URL's parameters."""
    with tempfile.TemporaryDirectory(dir=request.app.state.folder) as name:
        folder = Path(name)
        if request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
            options, files = await _spool_form(request, options, folder)
        else:
            files = {await _spool_body(request, folder): options.name}
        return await run_in_threadpool(_load, request.app.state.database, request.app.state.pool, files, options)


def status_of(outcome: Outcome) -> HTTPStatus:
    if any(refusal.reason == "unreadable" for refusal in outcome.refusals):
        return HTTPStatus.UNPROCESSABLE_ENTITY
    return HTTPStatus.CONFLICT if outcome.refusals else HTTPStatus.OK


async def _spool_body(request: Request, folder: Path) -> Path:
    path = folder / "body"
    with path.open("wb") as file:
        async for chunk in request.stream():
            file.write(chunk)
    return path


async def _spool_form(request: Request, options: Options, folder: Path) -> tuple[Options, dict[Path, str]]:
    fields: dict[str, Any] = options.model_dump()
    files: dict[Path, str] = {}
    async with request.form(max_files=MAX_FILES, max_fields=100, max_part_size=MAX_PROFILE_BYTES) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                fields[name] = [*fields[name], value] if name == "accept" else value
            elif value.filename or value.size:  # A browser sends an empty part if no file was chosen.
                files[await run_in_threadpool(save_copy, value.file, folder)] = value.filename or options.name
    try:
        return Options.model_validate(fields), files
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def _load(database: Database, pool: Pool, files: dict[Path, str], options: Options) -> Outcome:
    try:
        if not files:
            raise ReadError("there are no files to load", "Choose at least one.")
        hints = parse_hints(options.model_dump(include=set(HINT_NAMES)))
        hints = structs.replace(hints, profile=_safe_profile(hints, database.home))
    except ReadError as error:
        refusal = Refusal(cause=error.cause, remedy=error.remedy)
        return Outcome(application=options.application, status="refused", refusals=[refusal])
    submissions = [Submission(path, hints, name[-_MAX_NAME_LENGTH:] or "upload") for path, name in files.items()]
    with pool.connection() as connection:
        return pipeline.ingest(database, connection, pipeline.Batch(submissions), options.apply, options.accept)[0]


def _safe_profile(hints: Hints, home: Path) -> str | None:
    """The loader takes a profile of one line for a path, and a sender must not choose which file is read."""
    if not hints.profile:
        return None
    if "=" in hints.profile:
        return hints.profile + "\n"
    if re.fullmatch(r"\w[\w. -]{0,60}", hints.profile):
        for folder in (Path("profiles"), home / "profiles"):
            if (path := folder / f"{hints.profile}.toml").is_file():
                return str(path)
    raise ReadError(
        "the profile is neither TOML nor a saved profile's name", "Send its text, or its name with no path."
    )
