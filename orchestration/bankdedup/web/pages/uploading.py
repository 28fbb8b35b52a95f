"""Choosing files, mending their draft, and saving it. A stored file's details are corrected in a draft too."""

from contextlib import ExitStack
from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from bankdedup.db.connection import column
from bankdedup.errors import BankdedupError
from bankdedup.loading import guards, parse_hints
from bankdedup.loading.corrections import stored_details
from bankdedup.loading.submissions import stated_hints
from bankdedup.review.reasons import counted
from bankdedup.web import text
from bankdedup.web.pages.common import reading
from bankdedup.web.responses import page, see
from bankdedup.web.uploads import work
from bankdedup.web.uploads.drafts import Draft, File
from bankdedup.web.uploads.taking import MAX_FILES

router = APIRouter()

_PATIENCE_SECONDS = 1.5


@router.get("/upload")
def upload_form(request: Request, application: str = "") -> Response:
    drafts = list(request.app.state.drafts.values())
    drafts = [each for each in drafts if each.author == request.state.author and each.files and not each.stored]
    return page(request, "upload.html", application=application, drafts=drafts)


@router.post("/upload")
async def start_draft(request: Request) -> Response:
    async with request.form(max_files=MAX_FILES) as form:
        if not _chosen(form, "files"):
            raise BankdedupError("Choose at least one file.")
        draft = request.app.state.drafts.open(_application(form), request.state.author, request.app.state.folder)
        return await run_in_threadpool(_edit, request, draft, form)


@router.post("/correct")
def start_correction(request: Request, application: Annotated[str, Form()], id: Annotated[UUID, Form()]) -> Response:
    with reading(request, application) as connection:
        name, hints = stored_details(connection, application, id)
    draft = request.app.state.drafts.open(application, request.state.author, request.app.state.folder)
    draft.stored, draft.files = (application, id), [File(name, None, stated_hints(hints), is_opened=True)]
    draft.busy.acquire()
    work.start(request.app.state.pool, draft, save=False)
    return see(f"/upload/{draft.id}")


@router.get("/upload/{draft_id}")
def show_draft(request: Request, draft_id: str) -> Response:
    draft = _found(request, draft_id)
    if not draft.busy.acquire(timeout=_PATIENCE_SECONDS):
        names = [each.name for each in draft.included]
        position = names.index(draft.reading) if draft.reading in names else 0
        return page(request, "working.html", draft=draft, position=position, total=len(names))
    try:
        if draft.is_saved:
            return see("/application", name=draft.application, done=draft.id)
        with request.app.state.pool.connection() as connection:
            select = "select distinct source from stg_policy__source_priority order by source"
            sources = column(connection, select)
        return page(request, "draft.html", draft=draft, application=draft.application, sources=sources)
    finally:
        draft.busy.release()


@router.post("/upload/{draft_id}")
async def edit_draft(request: Request, draft_id: str) -> Response:
    draft = _found(request, draft_id)
    async with request.form(max_files=2 * MAX_FILES, max_fields=20 * MAX_FILES) as form:  # Each file has its fields.
        return await run_in_threadpool(_edit, request, draft, form)


def _edit(request: Request, draft: Draft, form: FormData) -> Response:
    """Take a form's changes, and preview them. Save only a draft that is as its page showed it."""
    if "discard" in form:
        request.app.state.drafts.discard(draft.id)
        return see("/files", name=draft.stored[0]) if draft.stored else see("/upload")
    application = _application(form)
    with ExitStack() as turn:
        if draft.busy.acquire(timeout=_PATIENCE_SECONDS):
            turn.callback(draft.busy.release)
            if not draft.is_saved:  # As by the first press of a double click.
                is_as_shown = not _take_changes(draft, form, application) and form.get("save") == str(draft.version)
                what = text.written(draft.files[0].name) if draft.stored else counted(len(draft.included), "file")
                request.app.state.receipts.add(draft.id, f"Saved {what} to {application}.")
                work.start(request.app.state.pool, draft, save=is_as_shown and draft.can_be_saved)
                turn.pop_all()
    return see(f"/upload/{draft.id}")


def _take_changes(draft: Draft, form: FormData, application: str) -> bool:
    accept = [each for each in guards.REASONS if each in form.getlist("accept")]
    changes = [(application, accept) != (draft.application, draft.accept), *(each.edit(form) for each in draft.files)]
    draft.application, draft.accept = application, accept
    chosen = [
        (part, old) for old in (*draft.files, None) for part in _chosen(form, f"{old.key}.file" if old else "files")
    ]
    if len(draft.files) + sum(not old for _, old in chosen) > MAX_FILES or (chosen and draft.stored):
        raise BankdedupError(f"An upload holds up to {MAX_FILES:,} files. Save these first.")
    for part, old in chosen:
        draft.add(part.filename or "", part.file, old if old in draft.files else None)
    return any(changes) or bool(chosen)


def _application(form: FormData) -> str:
    return parse_hints({"application": str(form.get("rename") or form.get("application", ""))}).application


def _chosen(form: FormData, field: str) -> list[UploadFile]:
    """A browser sends an empty part if no file was chosen."""
    return [each for each in form.getlist(field) if isinstance(each, UploadFile) and (each.filename or each.size)]


def _found(request: Request, draft_id: str) -> Draft:
    draft: Draft | None = request.app.state.drafts.get(draft_id)
    if not draft:
        message = (
            "This upload was discarded, or has waited too long, and nothing of it was saved. Upload the files again."
        )
        raise HTTPException(HTTPStatus.NOT_FOUND, message)
    return draft
