"""What a page calls an application's accounts, streams and files."""

import re
from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection, fetch
from bankdedup.web import text


@dataclass(frozen=True)
class Names:
    accounts: dict[str, str]  # By id, in the order of the report.
    streams: dict[str, DictRow]  # By id. `lane` tells it from others of its source, and `origin` names its one file.

    def stream(self, stream_id: str) -> str:
        stream = self.streams[stream_id]
        return f"{stream['account']} (from {stream['origin']})"

    def in_words(self, sentence: str) -> str:
        """A review item's sentence, with each stream's id replaced."""
        parts = re.split(r"(\S+)", text.masked_around_amounts(sentence, keeping=self.streams))
        return "".join(self.stream(part) if part in self.streams else part for part in parts)


def read_names(connection: Connection, application: str) -> Names:
    streams = {row["stream_id"]: row for row in fetch(connection, "web/report/streams", application=application)}
    totals = Counter((each["account_id"], each["source"]) for each in streams.values())
    seen: Counter[tuple[str, str]] = Counter()
    for each in streams.values():
        seen[alike := (each["account_id"], each["source"])] += 1
        each["account"] = text.account(each["account_label"])
        each["lane"] = each["source"] + (f" {seen[alike]}" if totals[alike] > 1 else "")
        each["origin"] = text.written(each["only_file_name"]) or each["lane"]
        if each["other_digits"]:
            each["origin"] += f", ••••{each['other_digits']}"
    return Names({each["account_id"]: each["account"] for each in streams.values()}, streams)


def file_accounts(connection: Connection, application: str, delivery_ids: list[UUID]) -> dict[UUID, list[DictRow]]:
    """Each file's accounts, with the period and the money that it shows for each."""
    found: dict[UUID, list[DictRow]] = {}
    for row in fetch(connection, "web/report/file_accounts", application=application, ids=delivery_ids):
        found.setdefault(row["delivery_id"], []).append(row)
    return found
