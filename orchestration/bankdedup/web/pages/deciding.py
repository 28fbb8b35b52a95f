"""The one route behind every button that changes an application."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from bankdedup.web import text
from bankdedup.web.changes import Change, Trial, attempt
from bankdedup.web.responses import came_from, own_path, page, see

router = APIRouter()


@router.post("/decide")
def decide(request: Request, change: Annotated[Change, Form()]) -> Response:
    """Show what a change would do. When that has been confirmed, save it and go back to the page that offered it."""
    receipts, was_shown = request.app.state.receipts, bool(change.once)
    change.once, change.back = change.once or secrets.token_urlsafe(12), own_path(change.back or came_from(request))
    with receipts.turn(change.once), request.app.state.pool.connection() as connection:
        if not receipts.get(change.once):
            trial = attempt(connection, change, request.state.author)
            if not trial.is_saved:
                change.effect = trial.effect.digest
                return page(request, "confirm.html", change=change, trial=trial, was_shown=was_shown)
            receipts.add(change.once, _receipt(trial))
        is_left = connection.execute(
            "select from applications where application_id = %s", [change.application]
        ).rowcount
    if change.decision == "erase":
        for draft in list(request.app.state.drafts.values()):
            if draft.application == change.application:
                request.app.state.drafts.discard(draft.id)
    return see(change.back if is_left else "/", done=change.once)


def _receipt(trial: Trial) -> str:
    if not trial.entry:
        return f"Removed {trial.subject}."
    moves = [
        f"{each.label} is now {text.amount(each.after, each.currency)}, from {text.money(each.before)}."
        for each in trial.effect.moved
    ]
    verb = f"Undone: {trial.entry.verb.lower()}" if trial.action.label == "Undo" else trial.entry.verb
    return " ".join([f"{verb}.", *(moves[:3] or ["No total changed."])])
