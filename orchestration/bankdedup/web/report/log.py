"""Everything that people decided about an application, in words: about rows, review items and accounts."""

from collections.abc import Collection
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch
from bankdedup.review.decisions import Decision, groups, history
from bankdedup.review.reasons import counted
from bankdedup.web import text
from bankdedup.web.report.names import Names, read_names

_VERBS = {
    "accept": "Accepted",
    "exclude": "Excluded",
    "distinct": "Counted separately",
    "duplicate_of": "Counted as a duplicate",
    "link": "Joined accounts",
    "separate": "Kept apart",
    "move": "Moved a file",
    "flip_sign": "Swapped money in and out",
    "keep_sign": "Kept the signs as written",
    "describe": "Described an account",
}


class Logged(NamedTuple):
    key: UUID | datetime  # A decision's id, or the time of a change to accounts.
    decided_at: datetime
    author: str
    verb: str
    about: list[str]
    note: str | None
    undone_by: str | None = None


def read_log(
    connection: Connection, application: str, names: Names | None = None, ids: Collection[UUID] | None = None
) -> list[Logged]:
    """The newest first. `ids` keeps only the decisions about those rows."""
    names = names or read_names(connection, application)
    made = history(connection, application, ids=ids)
    rows = groups(connection, application, {each for decision in made for each in decision.subject_ids})
    changes = fetch(connection, "web/report/account_changes", application=application) if ids is None else []
    entries = [*(_of_decision(each, rows, names) for each in made), *(_of_accounts(each, names) for each in changes)]
    return sorted(entries, key=lambda each: each.decided_at, reverse=True)


def _of_decision(made: Decision, rows: dict[UUID, DictRow], names: Names) -> Logged:
    about = []
    if item := made.item:
        account = names.streams.get(item["stream_id"], {}).get("account")
        stake = f"{text.amount(Decimal(item['amount_at_stake'] or 0), item['currency'])} at stake"
        about.append(
            _listed(text.item_title(item["kind"]), account, text.period(item["first_date"], item["last_date"]), stake)
        )
    if own := [rows[each] for each in made.subject_ids if each in rows]:
        row = rows.get(made.subject_id) if made.subject_id else None
        row = row or max(own, key=lambda each: abs(each["amount"]))
        line = _listed(
            None if item else names.accounts.get(str(row["account_id"])),
            text.day(row["posted_date"]),
            text.masked(row["description"]),
            text.amount(row["amount"], row["currency"]),
        )
        about.append(line + (f", and {counted(len(own) - 1, 'other row')}" if len(own) > 1 else ""))
    if made.counterparty:
        about.append(f"Every row of {text.masked(made.counterparty)}")
    verb = f"Categorised as {text.category(made.category).lower()}" if made.category else _VERBS[made.decision]
    about = about or ["A review item, or a row that has since been removed"]
    return Logged(made.decision_id, made.decided_at, made.author, verb, about, made.note, made.undone_by)


def _of_accounts(change: DictRow, names: Names) -> Logged:
    streams = [names.streams[each] for each in change["stream_ids"]]
    if change["rule"] == "describe":
        name = change["account_name"] and f"named “{text.written(change['account_name'])}”"
        kind = change["account_type"] and f"of the type {text.words(change['account_type']).lower()}"
        about = [_listed(streams[0]["account"], name, kind)]
    elif change["rule"] == "move":
        about = [f"{text.written(change['file_name'])} to {streams[0]['account']}"]
    else:
        about = [
            _listed(
                names.stream(each["stream_id"]),
                text.period(each["first_date"], each["last_date"]),
                f"{text.amount(each['gross_amount'], each['currency'])} in and out",
            )
            for each in streams
        ]
    when = change["decided_at"]
    return Logged(when, when, change["author"], _VERBS[change["rule"]], about, change["note"])


def _listed(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
