"""Every change that a page can make. Each is tried first, and is saved only if it still does what was shown."""

import threading
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import psycopg
from pydantic import BaseModel, Field

from bankdedup.db.applications import Signed, known_application, locked, parse_id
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
    warning: str = ""


ACTIONS = {
    "accept": Action("Accept"),
    "exclude": Action("Exclude"),
    "distinct": Action("Count separately"),
    "duplicate_of": Action("Count as a duplicate"),
    "categorise": Action("Change the category"),
    "link": Action("Join the accounts"),
    "separate": Action("Keep them apart"),
    "move": Action("Move the file"),
    "flip": Action("Swap money in and out"),
    "describe": Action("Name or type the account"),
    "undo": Action("Undo"),
    "forget": Action("Remove the file", "The file is deleted. To get it back, upload it again."),
    "erase": Action("Remove the application", "All its files and decisions are deleted. There is no undo."),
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
    application = known_application(connection, change.application)
    if change.decision == "erase":  # What it leaves is known without trying.
        effect = Effect(standing(connection, application), Standing())
        if is_saved := change.effect in (None, effect.digest):
            erase_application(connection, application, apply=True)
        return Trial(action, effect, None, application, is_saved)
    with connection.transaction() as transaction, locked(connection, application):
        _require_item_as_shown(connection, change)
        before, subject = standing(connection, application), ""
        entry = _logged(connection, change) if change.decision == "undo" else None
        if change.decision == "forget":
            subject = text.written(find_delivery(connection, application, change.id)["file_name"])
        # Once joined, two accounts have one name, so they are shown as they were.
        parted = read_names(connection, application).streams if change.decision == "link" else {}
        _make(connection, change, Signed(author=author, note=change.note), entry)
        names = read_names(connection, application)
        names.streams.update(parted)
        effect = Effect(before, standing(connection, application))
        entry = entry or (None if subject else read_log(connection, application, names)[0])
        if not (is_saved := change.effect in (None, effect.digest)):
            raise psycopg.Rollback(transaction)
    return Trial(action, effect, entry, subject, is_saved)


def _make(connection: Connection, change: Change, signed: Signed, undone: Logged | None) -> None:
    application, target = change.application, change.target or None
    match change.decision:
        case "categorise":
            row_id, party = None if change.counterparty else change.id, change.counterparty
            categories.correct(connection, change.category, row_id, party, application=application, **signed)
        case "link":
            accounts.link(connection, application, change.id, change.target, **signed)
        case "separate":
            accounts.separate(connection, application, change.id, target, **signed)
        case "move":
            accounts.move(connection, application, change.id, target, **signed)
        case "flip":
            accounts.flip(connection, application, change.id, **signed)
        case "describe":
            accounts.describe(connection, application, change.id, change.account_name, change.account_type, **signed)
        case "forget":
            forget_delivery(connection, parse_id(change.id), application=application, apply=True)
        case "undo" if undone and isinstance(undone.key, datetime):
            accounts.undo_at(connection, application, undone.key)
        case "undo":
            decisions.undo(connection, change.id, author=signed["author"], application=application)
        case verdict:
            decisions.decide(connection, change.id, verdict, target=target, application=application, **signed)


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


class Receipts(dict[str, str]):
    """What was saved lately, in words, by the key of the form that saved it. A form that is sent twice saves once."""

    def __init__(self) -> None:
        self._locks = [threading.Lock() for _ in range(64)]

    def turn(self, key: str) -> threading.Lock:
        return self._locks[hash(key) % len(self._locks)]

    def add(self, key: str, receipt: str) -> None:
        self[key] = receipt
        for old in list(self)[:-_RECEIPTS_KEPT]:
            self.pop(old, None)
