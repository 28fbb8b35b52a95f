"""Complete a file's claims with its hints, and name their streams."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any
from uuid import UUID

from msgspec import structs

from bankdedup.errors import ReadError
from bankdedup.readers import ROW_TABLES
from bankdedup.readers.references import is_same_number
from bankdedup.records import Claim, Hints

CLAIM_COLUMNS = (
    *("file_number", "claim_id", "list_id", "batch_key", "opening_key", "delivery_id", "stream_id", "format", "source"),
    "pull_date",
    *Claim.__struct_fields__,
)
STORED_COLUMNS = (
    *(name for name in CLAIM_COLUMNS if name not in ("file_number", "section", "batch_key", "opening_key")),
    *("row_count", "first_row_date", "last_row_date", "has_running_balances"),  # From complete_claims.sql.
)
_FILLED = ("account_type", "currency", "as_of", "period_start", "period_end")


def claim_records(
    claims: list[Claim], delivery_id: UUID, sha256: str, format_name: str, hints: Hints, synced_at: datetime | None
) -> Iterator[tuple[Any, ...]]:
    """One record per claim, in the order of CLAIM_COLUMNS but for the first."""
    source = hints.source or format_name
    if (
        hints.account
        and len({claim.account_key for claim in claims if claim.account_key and not claim.account_number}) > 1
    ):
        raise ReadError("the file has several accounts, and one account number was given for it", "Leave it out.")
    repeats: Counter[tuple[Any, ...]] = Counter()
    has_one_login = _has_one_login(claims)
    for stated in claims:
        claim = _with_hints(stated, hints, has_one_login)
        stream_id = _stream_id(claim, source, hints, sha256)
        is_bracketed = claim.opening_balance is not None and claim.closing_balance is not None
        period = (claim.period_start, claim.period_end, claim.is_interim, claim.is_correction)
        if is_bracketed:
            # A statement that a file repeats is a stream of its own, so that its rows are flagged as copies.
            repeats[key := (stream_id, *period, claim.opening_balance, claim.closing_balance)] += 1
            stream_id += (
                f"+{repeats[key]}" if repeats[key] > 1 and claim.opening_balance != claim.closing_balance else ""
            )
        claim_id = claim_id_of(delivery_id, claim.section)
        stands_alone = is_bracketed or claim.kind == "notice"
        yield (
            claim_id,
            claim_id if stands_alone else _number(delivery_id, stream_id, *period),
            _batch_key(claim, source, sha256),
            _number(f"{claim.opening_balance.normalize():f}") if claim.opening_balance is not None else None,
            delivery_id,
            stream_id,
            ROW_TABLES.get(format_name, format_name),
            source,
            claim.as_of.date() if claim.as_of else None,
            *structs.astuple(structs.replace(claim, as_of=claim.as_of or synced_at) if claim.kind == "sync" else claim),
        )


def claim_id_of(delivery_id: UUID, section: int) -> int:
    return _number(delivery_id, section)


def hints_set_aside(claims: list[Claim], hints: Hints) -> list[str]:
    """Say which hints the file contradicts."""
    notes: dict[str, str] = {}
    if hints.connection and not _has_one_login(claims):
        notes["connection"] = f"connection {hints.connection}: the file lists several"
    names = [name for name in _FILLED if getattr(hints, name)]
    stated = attrgetter("account_number", *(_FILLED if hints.period_start or hints.period_end else names))
    for claim in {str(stated(claim)): claim for claim in claims}.values():  # A report has a claim for each day.
        if hints.account and claim.account_number and not is_same_number(hints.account, claim.account_number):
            notes.setdefault("account", f"account {hints.account[-4:]}: the file says {claim.account_number[-4:]}")
        filled = _with_hints(claim, hints, True)
        for name in names:
            if (hinted := getattr(hints, name)) != (used := getattr(filled, name)):
                reason = f"the file says {used}" if used else "it is outside the file's period"
                notes.setdefault(name, f"{name} {hinted}: {reason}")
    return list(notes.values())


def _has_one_login(claims: list[Claim]) -> bool:
    return len({claim.connection for claim in claims} - {None}) <= 1


def _with_hints(claim: Claim, hints: Hints, has_one_login: bool) -> Claim:
    """A hint fills in only what the file leaves open. A connection is the sender's own name for its one login."""
    start, end = claim.period_start or hints.period_start, claim.period_end or hints.period_end
    if start and end and start > end:
        start, end = claim.period_start, claim.period_end
    return structs.replace(
        claim,
        connection=(hints.connection or claim.connection) if has_one_login else claim.connection,
        account_number=claim.account_number or hints.account,
        account_type=claim.account_type or hints.account_type,
        currency=claim.currency or hints.currency,
        as_of=claim.as_of or hints.as_of,
        period_start=start,
        period_end=end,
    )


def _stream_id(claim: Claim, source: str, hints: Hints, sha256: str) -> str:
    if claim.account_key and claim.has_unique_ids:
        name: tuple[str | None, ...] = (claim.account_key,)  # Some of a provider's responses leave the link out.
    elif claim.account_key:
        name = (hints.connection or claim.connection, claim.account_key, claim.currency)
    elif claim.account_number:
        number = "".join(claim.account_number.upper().replace("-", "").split())
        name = (claim.connection, number, claim.account_type, claim.currency, (claim.institution or "").casefold())
    else:
        name = (claim.connection or sha256, claim.account_name, claim.account_type, claim.currency)
    if claim.has_open_signs:  # It may be inverted, and the account's other files must not go with it.
        name = (*name, sha256)
    return _stream_named(hints.application, source, name)


@lru_cache(maxsize=64)
def _stream_named(application: str, source: str, name: tuple[str | None, ...]) -> str:
    return f"{source}-{_digest(application, source, *name).hex()[:10]}"


def _batch_key(claim: Claim, source: str, sha256: str) -> int | None:
    """Equal rows in two pages or two notices need not be one payment, so rows with no id carry where they came from."""
    if source == "manual" or (claim.kind == "snapshot" and claim.opening_balance is not None):
        return None
    if claim.kind != "snapshot" or claim.is_interim:
        return _number(sha256, claim.section)
    return _number(claim.page_key) if claim.page_key else None


def _digest(*parts: object) -> bytes:
    return hashlib.md5("\x1f".join(map(str, parts)).encode(), usedforsecurity=False).digest()


def _number(*parts: object) -> int:
    return int.from_bytes(_digest(*parts)[:8], signed=True)
