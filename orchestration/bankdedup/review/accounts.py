"""A person's rules about accounts: which streams are one, where a file belongs, their signs, names and types."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import product
from typing import get_args

from psycopg.rows import DictRow

from bankdedup.db.applications import analyse, known_application, locked, named_author
from bankdedup.db.connection import Connection, fetch, query
from bankdedup.errors import BankdedupError
from bankdedup.loading.forget import find_delivery
from bankdedup.names import is_name
from bankdedup.records import AccountType

MAX_NAME_LENGTH = 100


def plain_name(name: str) -> str:
    """A person's name for an account, without the mask or the spacing of a number."""
    name = name.strip()
    if not is_name(name):
        raise BankdedupError("Name an account by its last digits or its id, or a stream by its id.")
    number = re.fullmatch(r"[*xX•.… -]*([0-9][0-9 -]*)", name)
    return re.sub(r"[ -]", "", number[1]) if number else name


def named_streams(connection: Connection, application: str, name: str, source: str | None = None) -> list[DictRow]:
    """The streams that a name fits, if any. They must be of one account."""
    found = fetch(connection, "review/named_streams", application=application, name=plain_name(name))
    found = [stream for stream in found if source in (None, stream["source"])]
    if len({stream["account_id"] for stream in found}) > 1:
        raise BankdedupError(f"The name fits several accounts. Name a stream instead: {_listed(found)}.")
    return found


def link(
    connection: Connection, application: str, name: str, other_name: str, *, author: str, note: str | None = None
) -> None:
    """Make two accounts or streams one account, whatever the evidence says."""
    with locked(connection, known_application(connection, application)):
        streams, others = _streams(connection, application, name), _streams(connection, application, other_name)
        _require_one_currency(streams + others)
        _set_rules(connection, application, "link", _pairs(streams, others), author, note)


def separate(
    connection: Connection,
    application: str,
    name: str,
    other_name: str | None = None,
    *,
    author: str,
    note: str | None = None,
) -> None:
    """Keep two accounts or streams apart. With one name, part it from the rest of its account."""
    with locked(connection, known_application(connection, application)):
        streams = _streams(connection, application, name)
        others = _streams(connection, application, str(streams[0]["account_id"]) if other_name is None else other_name)
        own_ids = {stream["stream_id"] for stream in streams}
        pairs = _pairs(streams, [each for each in others if each["stream_id"] not in own_ids])
        _set_rules(connection, application, "separate", pairs, author, note)
        accounts = {
            row["name"]: row["ids"]
            for row in fetch(connection, "review/accounts_by_rule_name", application=application)
        }
        if any(set(accounts[one]) & set(accounts[other]) for one, other in pairs):
            raise BankdedupError("An earlier link through a third source still joins them. Undo that first.")


def move(
    connection: Connection,
    application: str,
    file: str,
    name: str | None = None,
    *,
    author: str,
    note: str | None = None,
) -> None:
    """Put one file, named by its name or its delivery's id, in an account. With no account, give it one of its own."""
    with locked(connection, known_application(connection, application)):
        delivery_id = find_delivery(connection, application, file)["delivery_id"]
        claims = fetch(connection, "review/claims_of_delivery", application=application, delivery_id=delivery_id)
        if len({claim["label"] for claim in claims}) != 1:
            raise BankdedupError("That file is not of one account. Link or separate its accounts instead.")
        pieces = sorted({claim["own_piece_id"] for claim in claims})
        target = ""
        if name is not None:
            streams = _streams(connection, application, name)
            _require_one_currency([*streams, *claims])
            if not (names := [each for stream in streams for each in stream["rule_names"] if each not in pieces]):
                raise BankdedupError("The file is all that this account holds. Name another account.")
            target = names[0]
        ends = {"stream_ids": pieces, "other_stream_ids": None}
        connection.execute(query("review/delete_account_rules"), {"application": application, **ends})
        _set_rules(
            connection, application, "move", [(pieces[0], target), *product(pieces[1:], pieces[:1])], author, note
        )


def flip(connection: Connection, application: str, name: str, *, author: str, note: str | None = None) -> None:
    """Invert the signs that a stream's rows have now."""
    with locked(connection, known_application(connection, application)):
        streams = _streams(connection, application, name)
        if len(streams) > 1:
            raise BankdedupError(f"That account has several streams. Name the one to flip: {_listed(streams)}.")
        rule = "flip_sign" if streams[0]["amount_sign"] == 1 else "keep_sign"
        _set_rules(connection, application, rule, [(streams[0]["stream_id"], "")], author, note)


def describe(
    connection: Connection,
    application: str,
    name: str,
    *,
    account_name: str | None = None,
    account_type: str | None = None,
    author: str,
    note: str | None = None,
) -> None:
    """Give an account a name, a type or both, whatever its sources say. What is left out stays as it is."""
    account_name = " ".join((account_name or "").split()) or None
    if not (account_name or account_type):
        raise BankdedupError("Give the account a name or a type.")
    if account_name and (len(account_name) > MAX_NAME_LENGTH or not is_name(account_name)):
        raise BankdedupError(f"An account's name has up to {MAX_NAME_LENGTH} letters, and no control character.")
    if account_type and account_type not in get_args(AccountType):
        raise BankdedupError(f"An account's type is one of {', '.join(get_args(AccountType))}.")
    with locked(connection, known_application(connection, application)):
        fields = {"account_name": account_name, "account_type": account_type or None, "note": note or None}
        account = {"application": application, "account_id": _streams(connection, application, name)[0]["account_id"]}
        connection.execute(query("review/insert_account_details"), account | fields | {"author": named_author(author)})
        analyse(connection, application)


def undo_at(connection: Connection, application: str, decided_at: datetime) -> None:
    """Take back one change. All the rules that it made have its time."""
    with locked(connection, known_application(connection, application)):
        deleted = sum(
            connection.execute(
                f"delete from {table} where application_id = %s and decided_at = %s", [application, decided_at]
            ).rowcount
            for table in ("account_rules", "account_details")
        )
        if not deleted:
            raise BankdedupError("That change has been undone or replaced already.")
        analyse(connection, application)


def undo(connection: Connection, application: str, name: str, other_name: str | None = None) -> None:
    """Leave a pair to the evidence again. With one name, take back every rule about it, and its name and type."""

    def stream_ids(each: str) -> list[str]:
        return [name for stream in _streams(connection, application, each) for name in stream["known_as"]]

    with locked(connection, known_application(connection, application)):
        ends = {
            "stream_ids": stream_ids(name),
            "other_stream_ids": None if other_name is None else stream_ids(other_name),
        }
        deleted = connection.execute(
            query("review/delete_account_rules"), {"application": application, **ends}
        ).rowcount
        if other_name is None:
            delete = "delete from account_details where application_id = %s and stream_id = any(%s)"
            deleted += connection.execute(delete, [application, ends["stream_ids"]]).rowcount
        if not deleted:
            raise BankdedupError("There is no such rule. `bankdedup accounts` lists the rules.")
        analyse(connection, application)


def _streams(connection: Connection, application: str, name: str) -> list[DictRow]:
    if not (found := named_streams(connection, application, name)):
        raise BankdedupError(f"A name fits no account or stream of {application}. `bankdedup accounts` lists them.")
    return found


def _require_one_currency(streams: list[DictRow]) -> None:
    if len(currencies := {stream["currency"] for stream in streams} - {"XXX", None}) > 1:
        raise BankdedupError(f"An account has one currency, and these have {' and '.join(sorted(currencies))}.")


def _pairs(streams: list[DictRow], others: list[DictRow]) -> set[tuple[str, str]]:
    ids = product(*([name for stream in side for name in stream["rule_names"]] for side in (streams, others)))
    if not (pairs := {(min(pair), max(pair)) for pair in ids if pair[0] != pair[1]}):
        raise BankdedupError("That names nothing else to link or separate. Name two streams by their ids.")
    return pairs


def _set_rules(
    connection: Connection, application: str, rule: str, pairs: Iterable[tuple[str, str]], author: str, note: str | None
) -> None:
    fields = {"application": application, "rule": rule, "author": named_author(author), "note": note or None}
    for one, other in pairs:
        connection.execute(query("review/set_account_rule"), fields | {"stream_id": one, "other_stream_id": other})
    analyse(connection, application)


def _listed(streams: list[DictRow]) -> str:
    return ", ".join(stream["stream_id"] for stream in streams)
