"""Every change that a page can make. Each is tried first, and is saved only if it still does what was shown."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import psycopg
from pydantic import BaseModel, Field

from bankdedup.db.applications import known_application, locked, parse_id
from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError
from bankdedup.loading.forget import erase_application, find_delivery, forget_delivery
from bankdedup.review import accounts, categories, decisions
from bankdedup.web import text
from bankdedup.web.effects import Effect, Standing, standing
from bankdedup.web.report.log import Logged, read_log
from bankdedup.web.report.names import read_names

_RECEIPTS_KEPT = 1000


class Change(BaseModel):
    """A form's fields."""

    application: str
    decision: str
    id: str = ""  # What it is about: a row, an item, an account, a stream, a file, or an entry of the log.
    target: str = ""
    category: str = ""
    counterparty: str = ""
    account_name: str = ""
    account_type: str = ""
    note: str = Field(default="", max_length=1000)
    item: str = ""  # The review item that offered it, and that item's facts as the page showed them.
    facts: str = ""
    effect: str | None = None  # The digest of the effect that was shown. With any other, the change is only tried.
    once: str = ""  # The same in every press of one button.
    back: str = ""


class Action(NamedTuple):
    label: str
    run: Callable[[Connection, Change, dict[str, Any]], object]  # Its last argument holds the author and the note.
    warning: str = ""


def _decide(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    decisions.decide(
        connection, change.id, change.decision, target=change.target or None, application=change.application, **signed
    )


def _categorise(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    subject: dict[str, Any] = {"counterparty": change.counterparty} if change.counterparty else {"id": change.id}
    categories.correct(connection, change.category, application=change.application, **subject, **signed)


def _undo(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    if isinstance(key := _logged(connection, change).key, datetime):
        accounts.undo_at(connection, change.application, key)
    else:
        decisions.undo(connection, key, author=signed["author"], application=change.application)


def _pair_rule(rule: Callable[..., None]) -> Callable[[Connection, Change, dict[str, Any]], None]:
    return lambda connection, change, signed: rule(
        connection, change.application, change.id, change.target or None, **signed
    )


def _flip(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    accounts.flip(connection, change.application, change.id, **signed)


def _describe(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    details = change.model_dump(include={"account_name", "account_type"})
    accounts.describe(connection, change.application, change.id, **details, **signed)


def _forget(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    forget_delivery(connection, parse_id(change.id), application=change.application, apply=True)


def _erase(connection: Connection, change: Change, signed: dict[str, Any]) -> None:
    erase_application(connection, change.application, apply=True)


ACTIONS = {
    "accept": Action("Accept", _decide),
    "exclude": Action("Exclude", _decide),
    "distinct": Action("Count separately", _decide),
    "duplicate_of": Action("Count as a duplicate", _decide),
    "categorise": Action("Change the category", _categorise),
    "link": Action("Join the accounts", _pair_rule(accounts.link)),
    "separate": Action("Keep them apart", _pair_rule(accounts.separate)),
    "move": Action("Move the file", _pair_rule(accounts.move)),
    "flip": Action("Swap money in and out", _flip),
    "describe": Action("Name or type the account", _describe),
    "undo": Action("Undo", _undo),
    "forget": Action("Remove the file", _forget, "The file is deleted. To get it back, upload it again."),
    "erase": Action("Remove the application", _erase, "All its files and decisions are deleted. There is no undo."),
}


@dataclass(frozen=True)
class Trial:
    action: Action
    effect: Effect
    entry: Logged | None  # The entry of the log that it makes or undoes.
    subject: str  # Or else the file or the application that it removes.
    is_saved: bool


def attempt(connection: Connection, change: Change, author: str) -> Trial:
    """Make the change, and keep it if its effect is the one that the person saw."""
    if not (action := ACTIONS.get(change.decision)):
        raise BankdedupError(f"{change.decision!r} is not a decision.")
    application, signed = known_application(connection, change.application), {"author": author, "note": change.note}
    if action.run is _erase:  # What it leaves is known without trying.
        effect = Effect(standing(connection, application), Standing())
        if is_saved := change.effect in (None, effect.digest):
            _erase(connection, change, signed)
        return Trial(action, effect, None, application, is_saved)
    with connection.transaction() as transaction, locked(connection, application):
        _require_item_as_shown(connection, change)
        before, subject = standing(connection, application), ""
        entry = _logged(connection, change) if action.run is _undo else None
        if action.run is _forget:
            subject = text.written(find_delivery(connection, application, change.id)["file_name"])
        # Once joined, two accounts have one name, so they are shown as they were.
        parted = read_names(connection, application).streams if change.decision == "link" else {}
        action.run(connection, change, signed)
        names = read_names(connection, application)
        names.streams.update(parted)
        effect = Effect(before, standing(connection, application))
        entry = entry or (None if subject else read_log(connection, application, names)[0])
        if not (is_saved := change.effect in (None, effect.digest)):
            raise psycopg.Rollback(transaction)
    return Trial(action, effect, entry, subject, is_saved)


def _require_item_as_shown(connection: Connection, change: Change) -> None:
    if not change.item:
        return
    select = "select facts from int_review_items where application_id = %s and item_id = %s"
    if not (item := connection.execute(select, [change.application, parse_id(change.item)]).fetchone()):
        raise BankdedupError("This item has been settled since the page was opened, so nothing was saved.")
    if item["facts"] != change.facts:
        raise BankdedupError("This item has changed since the page was opened, so nothing was saved. Look at it again.")


def _logged(connection: Connection, change: Change) -> Logged:
    entry = next((each for each in read_log(connection, change.application) if str(each.key) == change.id), None)
    if not entry or entry.undone_by:
        raise BankdedupError("That has been undone or replaced already.")
    return entry


class Receipts:
    """What was saved lately, in words, by the key of the form that saved it. A form that is sent twice saves once."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._locks = [threading.Lock() for _ in range(64)]

    def turn(self, key: str) -> threading.Lock:
        return self._locks[hash(key) % len(self._locks)]

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def add(self, key: str, receipt: str) -> None:
        self._texts[key] = receipt
        for old in list(self._texts)[:-_RECEIPTS_KEPT]:
            self._texts.pop(old, None)
