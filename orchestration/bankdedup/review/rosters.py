"""Each feed's roster: the accounts that it should deliver, those that are left out on purpose, and its limit."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from psycopg.rows import DictRow

from bankdedup.db.applications import analyse, locked
from bankdedup.db.connection import Connection, column, execute, fetch
from bankdedup.errors import BankdedupError
from bankdedup.review.accounts import named_streams, plain_name


def rosters(connection: Connection, application: str | None = None) -> list[DictRow]:
    return fetch(connection, "review/rosters", application=application)


def expect(connection: Connection, application: str, source: str, names: Iterable[str]) -> None:
    """Put accounts on a feed's roster. A load in which one has no rows is refused."""
    enrol(connection, application, source, names, "expected")


def exclude(connection: Connection, application: str, source: str, names: Iterable[str]) -> None:
    """Leave a feed's accounts out on purpose. Their rows are loaded, and are `removed`."""
    enrol(connection, application, source, names, "excluded")


def enrol(connection: Connection, application: str, source: str, names: Iterable[str], standing: str) -> None:
    """Put accounts on a feed's roster, before or after its first load. A roster turns the feed's guards on."""
    with _roster(connection, application, source) as feed:
        for name in names:
            streams = named_streams(connection, application, name, feed["source"])
            _take_off(connection, feed, name, streams)
            connection.execute(
                "insert into roster_accounts (application_id, source, account, standing) values (%s, %s, %s, %s)"
                " on conflict (application_id, source, account) do update set standing = excluded.standing",
                [application, feed["source"], _lasting_name(connection, feed, name, streams), standing],
            )


def set_limit(connection: Connection, application: str, source: str, rows: int) -> None:
    """Set how many new transactions one load of a feed may bring. Default: 200."""
    with _roster(connection, application, source) as feed:
        update = "update roster_feeds set max_new_rows = %s where application_id = %s and source = %s"
        connection.execute(update, [rows, application, feed["source"]])


def remove(connection: Connection, application: str, source: str, names: Iterable[str] = ()) -> None:
    """Take accounts off a roster. With no names, remove the whole roster, which turns the feed's guards off."""
    if source.lower() not in {row["source"] for row in rosters(connection, application)}:
        raise BankdedupError(f"{application} has no roster for {source}. `bankdedup accounts roster` lists them.")
    names = list(names)
    with _roster(connection, application, source) as feed:
        for name in names:
            if not _take_off(connection, feed, name, named_streams(connection, application, name, feed["source"])):
                raise BankdedupError("A name fits no account on the roster. `bankdedup accounts roster` lists them.")
        for table in () if names else ("roster_accounts", "roster_feeds"):
            connection.execute(
                f"delete from {table} where application_id = %(application)s and source = %(source)s", feed
            )


@contextmanager
def _roster(connection: Connection, application: str, source: str) -> Iterator[dict[str, str]]:
    feed = {"application": application, "source": source.lower()}
    select = "select source from stg_policy__source_priority union select source from streams where application_id = %s"
    if feed["source"] not in (known := sorted(column(connection, select, application))):
        raise BankdedupError(f"A roster is for one source, and that comes first. Use one of {', '.join(known)}.")
    with locked(connection, application):
        insert = "insert into roster_feeds (application_id, source) values (%(application)s, %(source)s)"
        connection.execute(insert + " on conflict do nothing", feed)
        yield feed
        analyse(connection, application)


def _take_off(connection: Connection, feed: dict[str, str], name: str, streams: list[DictRow]) -> int:
    parameters = {"name": plain_name(name), "stream_ids": [stream["stream_id"] for stream in streams]}
    return execute(connection, "review/remove_from_roster", **feed, **parameters).rowcount


def _lasting_name(connection: Connection, feed: dict[str, str], name: str, streams: list[DictRow]) -> str:
    """What the roster stores. For a known account, the name most likely to outlast a relink and fit no other."""
    if not streams:
        elsewhere = fetch(connection, "review/named_streams", application=feed["application"], name=plain_name(name))
        if any(each["is_named_by_id"] for each in elsewhere):
            raise BankdedupError(f"That account has no {feed['source']} stream. Name it by its last digits.")
        return plain_name(name)
    stream = streams[-1]
    digits = stream["account_digits"] or ""
    for candidate in filter(None, (digits[-4:], digits, stream["account_key"], stream["account_name"])):
        fitting = fetch(connection, "review/named_streams", application=feed["application"], name=candidate)
        if all(each["account_id"] == stream["account_id"] for each in fitting if each["source"] == feed["source"]):
            return str(candidate)
    raise BankdedupError("The feed gives that account no number or name of its own. Load it with --account.")
