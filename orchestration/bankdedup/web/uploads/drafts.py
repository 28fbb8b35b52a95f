"""A person's upload, from the choice of files until it is saved. It waits on the server, so that it can be mended."""

import secrets
import shutil
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO
from uuid import UUID

from psycopg.rows import DictRow

from bankdedup.loading import FileOutcome, Refusal
from bankdedup.loading.outcomes import Skipped
from bankdedup.loading.submissions import HINT_NAMES, parse_stored_hints
from bankdedup.names import legible
from bankdedup.readers.pdf.lines import Page
from bankdedup.records import Hints
from bankdedup.scratch import save_copy
from bankdedup.web.effects import Effect
from bankdedup.web.uploads.questions import STANDING, Question, Settings, profile_of, settings_of

KEPT_SECONDS = 12 * 3600
DETAILS = [name for name in HINT_NAMES if name not in ("application", "profile")]


@dataclass(eq=False)
class File:
    name: str
    path: Path | None  # None if the file is stored already.
    details: dict[str, str] = field(default_factory=dict)  # Its hints, as text.
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    is_opened: bool = False  # It is known not to be a zip or an e-mail.
    is_left_out: bool = False
    questions: dict[str, Question] = field(default_factory=dict)  # All that were asked, so that answers can change.
    # What the last preview found.
    outcome: FileOutcome | None = None
    refusal: Refusal | None = None
    accounts: list[DictRow] = field(default_factory=list)
    first_lines: list[str] = field(default_factory=list)

    def hints(self, application: str) -> Hints:
        return parse_stored_hints(self.details, application)

    @property
    def settings(self) -> Settings:
        return settings_of(self.details.get("profile", ""))

    @property
    def standing_questions(self) -> list[Question]:
        is_table = bool(self.questions) or not self.outcome or self.outcome.format in ("csv", None)
        return [each for each in STANDING if is_table and each.key not in self.questions]

    @property
    def has_open_question(self) -> bool:
        return any(not each.answer(self.settings) for each in self.questions.values())

    def start_afresh(self) -> None:
        """Before a preview. A question that has no answer is asked again if it is still open."""
        self.refusal, self.accounts = None, []
        self.questions = {key: each for key, each in self.questions.items() if each.answer(self.settings)}

    def shown(self, name: str) -> str:
        """A detail as its field holds it."""
        value = self.details.get(name, "")
        return {"account": value[-4:], "as_of": value[:10]}.get(name, value)

    def edit(self, form: Mapping[str, Any]) -> bool:
        """Take this file's fields from a form, and say whether any changed."""
        if self.key not in form:  # It came after the page was made.
            return False
        before = (dict(self.details), self.is_left_out)
        self.is_left_out = f"{self.key}.left_out" in form
        for name in DETAILS:
            if (value := str(form.get(f"{self.key}.{name}", self.shown(name)))) != self.shown(name):
                self.details[name] = value
        settings = self.settings
        for each in (*self.questions.values(), *self.standing_questions):
            settings = each.answered(settings, str(form.get(f"{self.key}.{each.key}", "")))
        skipped = [line for line in str(form.get(f"{self.key}.ignore_lines", "")).splitlines() if line.strip()]
        settings = {key: value for key, value in (settings | {"ignore_lines": skipped}).items() if value != []}
        if settings != self.settings:
            self.details["profile"] = profile_of(settings)
        return before != (self.details, self.is_left_out)


@dataclass
class Preview:
    objections: list[Refusal] = field(default_factory=list)  # Those that leaving a file out would not mend.
    effect: Effect | None = None
    is_new_application: bool = False
    near_names: list[str] = field(default_factory=list)
    has_changes: bool = False


@dataclass
class Draft:
    application: str
    author: str
    folder: Path
    stored: tuple[str, UUID] | None = None  # The application and the id of the stored file that it corrects.
    id: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    files: list[File] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    accept: list[str] = field(default_factory=list)
    scans: dict[object, list[Page]] = field(default_factory=dict)
    preview: Preview = field(default_factory=Preview)
    version: int = 0  # Counts its previews, so that a page saves only the one that it shows.
    is_saved: bool = False
    busy: threading.Lock = field(default_factory=threading.Lock)  # Held from an edit until its work is done.
    reading: str = ""  # While it is busy: the file at hand, and how far that has got.
    progress: str = ""

    @property
    def included(self) -> list[File]:
        return [each for each in self.files if not each.is_left_out]

    @property
    def is_moving(self) -> bool:
        return bool(self.stored and self.stored[0] != self.application)

    @property
    def can_be_saved(self) -> bool:
        is_refused = self.preview.objections or any(each.refusal for each in self.included)
        return self.preview.has_changes and not is_refused

    def add(self, name: str, content: BinaryIO, in_place_of: File | None = None) -> File:
        """Keep a copy of a file. It takes the place of a refused one of its name, and else gets a name of its own."""
        name = legible(name[-255:]) or "upload"
        old = in_place_of or next((each for each in self.files if each.name == name and each.refusal), None)
        taken, stem = {each.name for each in self.files if each is not old}, PurePosixPath(name)
        for number in range(2, len(taken) + 2):
            if name in taken:
                name = f"{stem.with_suffix('')} ({number}){stem.suffix}"
        path = save_copy(content, self.folder)
        file = File(name, path, dict(old.details) if old else {}, questions=old.questions if old else {})
        self.files.insert(self.files.index(old) if old else len(self.files), file)
        if old:
            self.remove(old)
        return file

    def remove(self, file: File) -> None:
        self.files.remove(file)
        if file.path:
            file.path.unlink(missing_ok=True)

    def clear(self) -> None:
        self.files, self.scans, self.preview = [], {}, Preview()
        shutil.rmtree(self.folder, ignore_errors=True)


class Drafts(dict[str, Draft]):
    """The server's drafts, by id. Each goes by itself after a while."""

    def open(self, application: str, author: str, parent: Path) -> Draft:
        draft = Draft(application, author, Path(tempfile.mkdtemp(dir=parent)))
        self[draft.id] = draft
        timer = threading.Timer(KEPT_SECONDS, self.discard, [draft.id])
        timer.daemon = True
        timer.start()
        return draft

    def discard(self, draft_id: str) -> None:
        if draft := self.pop(draft_id, None):
            draft.clear()
