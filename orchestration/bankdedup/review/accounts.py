"""A person's rules about accounts: which streams are one, where a file belongs, their signs, names and types."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import product
from typing import Unpack, get_args

from psycopg.rows import DictRow

from bankdedup.db.applications import Signed, analyse, known_application, locked, signature
from bankdedup.db.connection import Connection, execute, fetch
from bankdedup.errors import BankdedupError
from bankdedup.loading.forget import find_delivery
from bankdedup.names import is_name
from bankdedup.records import AccountType

MAX_NAME_LENGTH = 100
Pairs = Iterable[tuple[str, str]]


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


def link(connection: Connection, application: str, name: str, other: str, **signed: Unpack[Signed]) -> None:
    """Make two accounts or streams one account, whatever the evidence says."""
    with locked(connection, known_application(connection, application)):
        streams, others = _streams(connection, application, name), _streams(connection, application, other)
        _require_one_currency(streams + others)
        _set_rules(connection, application, "link", _pairs(streams, others), signed)


def separate(connection: Connection, application: str, name: str, other: str | None, **signed: Unpack[Signed]) -> None:
    """Keep two accounts or streams apart. With one name, part it from the rest of its account."""
    with locked(connection, known_application(connection, application)):
        streams = _streams(connection, application, name)
        others = _streams(connection, application, str(streams[0]["account_id"]) if other is None else other)
        own_ids = {stream["stream_id"] for stream in streams}
        pairs = _pairs(streams, [each for each in others if each["stream_id"] not in own_ids])
        _set_rules(connection, application, "separate", pairs, signed)
        select = "select rule_name, account_ids from rule_names where application_id = %s"
        accounts = {row["rule_name"]: set(row["account_ids"]) for row in connection.execute(select, [application])}
        if any(accounts[one] & accounts[another] for one, another in pairs):
            raise BankdedupError("An earlier link through a third source still joins them. Undo that first.")


def move(connection: Connection, application: str, file: str, account: str | None, **signed: Unpack[Signed]) -> None:
    """Put one file, named by its name or its delivery's id, in an account. With no account, give it one of its own."""
    with locked(connection, known_application(connection, application)):
        delivery_id = find_delivery(connection, application, file)["delivery_id"]
        claims = fetch(connection, "review/claims_of_delivery", application=application, delivery_id=delivery_id)
        if len({claim["label"] for claim in claims}) != 1:
            raise BankdedupError("That file is not of one account. Link or separate its accounts instead.")
        pieces = sorted({claim["own_piece_id"] for claim in claims})
        target = ""
        if account is not None:
            streams = _streams(connection, application, account)
            _require_one_currency([*streams, *claims])
            if not (names := [each for stream in streams for each in stream["rule_names"] if each not in pieces]):
                raise BankdedupError("The file is all that this account holds. Name another account.")
            target = names[0]
        _delete_rules(connection, application, pieces)
        _set_rules(connection, application, "move", [(pieces[0], target), *product(pieces[1:], pieces[:1])], signed)


def flip(connection: Connection, application: str, name: str, **signed: Unpack[Signed]) -> None:
    """Invert the signs that a stream's rows have now."""
    with locked(connection, known_application(connection, application)):
        streams = _streams(connection, application, name)
        if len(streams) > 1:
            raise BankdedupError(f"That account has several streams. Name the one to flip: {_listed(streams)}.")
        rule = "flip_sign" if streams[0]["amount_sign"] == 1 else "keep_sign"
        _set_rules(connection, application, rule, [(streams[0]["stream_id"], "")], signed)


def describe(
    connection: Connection,
    application: str,
    name: str,
    account_name: str | None,
    account_type: str | None,
    **signed: Unpack[Signed],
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
        fields = {"account_name": account_name, "account_type": account_type or None} | signature(**signed)
        account_id = _streams(connection, application, name)[0]["account_id"]
        execute(connection, "review/insert_account_details", application=application, account_id=account_id, **fields)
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


def undo(connection: Connection, application: str, name: str, other: str | None = None) -> None:
    """Leave a pair to the evidence again. With one name, take back every rule about it, and its name and type."""

    def stream_ids(each: str) -> list[str]:
        return [name for stream in _streams(connection, application, each) for name in stream["known_as"]]

    with locked(connection, known_application(connection, application)):
        own_ids = stream_ids(name)
        deleted = _delete_rules(connection, application, own_ids, None if other is None else stream_ids(other))
        if other is None:
            delete = "delete from account_details where application_id = %s and stream_id = any(%s)"
            deleted += connection.execute(delete, [application, own_ids]).rowcount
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


def _delete_rules(connection: Connection, application: str, ids: list[str], others: list[str] | None = None) -> int:
    return execute(connection, "review/delete_account_rules", application=application, ids=ids, others=others).rowcount


def _set_rules(connection: Connection, application: str, rule: str, pairs: Pairs, signed: Signed) -> None:
    fields = {"application": application, "rule": rule} | signature(**signed)
    for one, other in pairs:
        execute(connection, "review/set_account_rule", stream_id=one, other_stream_id=other, **fields)
    analyse(connection, application)


def _listed(streams: list[DictRow]) -> str:
    return ", ".join(stream["stream_id"] for stream in streams)
