"""Preview or save a draft. The work has a thread of its own, since scans take longer than a request may."""

import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from contextvars import ContextVar
from difflib import get_close_matches
from itertools import islice
from typing import BinaryIO

import psycopg

from bankdedup import readers
from bankdedup.db.connection import Connection, Pool, column, describe_error
from bankdedup.db.statistics import update_statistics
from bankdedup.errors import BankdedupError, ReadError
from bankdedup.loading import Outcome, Refusal, Submission, guards, load_application
from bankdedup.loading.archives import unpacked
from bankdedup.loading.corrections import correct_delivery
from bankdedup.readers.pdf.document import scans_read
from bankdedup.readers.text import open_text
from bankdedup.web.effects import Effect, standing
from bankdedup.web.report.names import file_accounts
from bankdedup.web.search import folded
from bankdedup.web.uploads.drafts import Draft, File, Preview
from bankdedup.web.uploads.questions import questions_of

_TURNS = threading.Semaphore(2)  # The pool's other connections are left for pages.
_draft: ContextVar[Draft] = ContextVar("draft")


class _Watched(Submission):
    """Tells its draft when the loader comes to it."""

    def open(self) -> BinaryIO:
        _draft.get().reading, _draft.get().progress = self.label, ""
        return super().open()


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if draft := _draft.get(None):
            draft.progress = record.getMessage()


logging.getLogger("bankdedup.progress").addHandler(_Progress())
logging.getLogger("bankdedup.progress").setLevel(logging.INFO)


def start(pool: Pool, draft: Draft, *, save: bool) -> None:
    """Take over a draft whose `busy` lock the caller holds."""
    draft.reading, draft.progress = "", "Waiting for other uploads."
    threading.Thread(target=_work, args=(pool, draft, save), daemon=True).start()


def _work(pool: Pool, draft: Draft, save: bool) -> None:
    _draft.set(draft)
    scans_read.set(draft.scans)
    failure: str | None = "The files could not be read"
    try:
        with _TURNS, pool.connection() as connection:
            draft.progress = ""
            if not (save and _save(connection, draft)):
                _open_archives(draft)
                _preview(connection, draft)
        failure = None
    except psycopg.Error as error:
        failure = describe_error(error)
    except (BankdedupError, OSError) as error:
        failure = str(error)
    finally:
        if failure and not draft.is_saved:
            refusal = Refusal(cause=failure.rstrip("."), remedy="Nothing was saved.")
            draft.preview = Preview(objections=[refusal])
        draft.version += 1
        draft.busy.release()


def _save(connection: Connection, draft: Draft) -> bool:
    if _load(connection, draft, draft.included, draft.accept).refusals:
        return False
    draft.is_saved = True
    draft.clear()
    update_statistics(connection)
    return True


def _load(connection: Connection, draft: Draft, files: list[File], accept: Collection[str]) -> Outcome:
    if draft.stored:
        return correct_delivery(connection, *draft.stored, files[0].hints(draft.application), accept)
    submissions: list[Submission] = [
        _Watched(each.path, each.hints(draft.application), each.name) for each in files if each.path
    ]
    return load_application(connection, submissions, apply=True, accept=accept)


def _open_archives(draft: Draft) -> None:
    """Put the files of each zip or e-mail in its place, so that each has details of its own."""
    for file in [each for each in draft.files if not each.is_opened]:
        file.is_opened = True
        whole, outcome = _Watched(file.path or b"", name=file.name), Outcome(application="", status="unchanged")
        with unpacked([whole], outcome) as members:
            is_litter = any(each.file == file.name for each in outcome.skipped)
            if is_litter or (members and members != [whole]):
                draft.skipped += outcome.skipped
                for member in members:
                    with member.open() as content:
                        draft.add(member.label, content).is_opened = True
                draft.remove(file)


def _preview(connection: Connection, draft: Draft) -> None:
    """Load and roll back. After a refusal, try the other files, so that the page says what it can of each."""
    draft.preview = preview = _name_checked(connection, draft.application)
    for file in draft.files:
        file.start_afresh()
        try:
            file.hints(draft.application)
        except ReadError as error:
            file.refusal = Refusal(cause=error.cause.replace("_", " "), remedy=error.remedy)
    accept: Collection[str] = draft.accept
    while files := [each for each in draft.included if not each.refusal]:
        with connection.transaction(force_rollback=True):
            before = standing(connection, draft.application)
            outcome = _load(connection, draft, files, accept)
            named = {each.name: each for each in files}
            for each in outcome.files:
                named.get(each.file, files[0]).outcome = each
            if not outcome.refusals:
                preview.effect = Effect(before, standing(connection, draft.application))
                preview.has_changes = outcome.status == "loaded" or draft.is_moving
                read = {each.key: each.outcome.delivery_id for each in files if each.outcome}
                accounts = file_accounts(connection, draft.application, list(read.values()))
                for file in files:
                    file.accounts = accounts.get(read[file.key], []) if file.key in read else []
                return
        for refusal in outcome.refusals:
            if refusal.reason == "unreadable" and (draft.stored or refusal.file in named):
                _refuse(named.get(refusal.file or "", files[0]), refusal)
            else:
                preview.objections.append(refusal)
        if not any(each.refusal for each in files):
            if accept == guards.REASONS:
                return
            accept = guards.REASONS


def _refuse(file: File, refusal: Refusal) -> None:
    file.refusal = refusal
    asked = {each.key: each for each in questions_of(refusal)}
    file.questions |= asked
    if asked and file.path:
        with suppress(ReadError, UnicodeError), file.path.open("rb") as content:
            if not content.read(4).startswith(readers.WORKBOOK_STARTS):
                file.first_lines = list(islice(open_text(content).read(1000).splitlines(), 5))


def _name_checked(connection: Connection, application: str) -> Preview:
    names = column(connection, "select application_id from applications")
    if application in names:
        return Preview()
    typed, known = folded(application), {folded(name): name for name in names}
    near = get_close_matches(typed, known, cutoff=0.8)
    near += [name for name in known if f"{name} ".startswith(f"{typed} ") or typed.startswith(f"{name} ")]
    return Preview(is_new_application=True, near_names=[known[name] for name in dict.fromkeys(near)][:3])
