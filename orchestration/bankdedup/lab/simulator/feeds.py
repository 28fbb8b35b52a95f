"""Pull a link, and write what comes back in the shape of Plaid's or Finicity's responses."""

from collections.abc import Iterator
from datetime import date
from random import Random

from msgspec import json

from bankdedup.lab.simulator.faults import Faults
from bankdedup.lab.simulator.links import FeedRow, Link
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Delivery, ShownRow

PAGE_ROWS = 500
Json = dict[str, object]
Response = tuple[Json, list[FeedRow], Json, set[str]]  # Its body, rows, manifest columns and own faults.

encode = json.Encoder(decimal_format="number").encode


def pulls(random: Random, faults: Faults, application: str, link: Link) -> Iterator[Delivery]:
    responses = _changes if link.api == "plaid-sync" else _snapshots
    for number, (body, rows, hints, struck) in enumerate(responses(random, faults, link), 1):
        yield Delivery(
            path=f"{application}/{link.api}-{link.id}-{number:02}.json",
            source=link.api.partition("-")[0],
            content=encode(body),
            hints=hints,
            rows=[ShownRow(row.transaction, str(row.id), row.is_pending) for row in rows],
            faults=link.faults | struck,
        )


def _snapshots(random: Random, faults: Faults, link: Link) -> Iterator[Response]:
    resume = link.history_start
    for day in link.pull_days:
        struck = faults.draw(random, "overlapping_pull", "partial_page", "failed_pull")
        start = max(link.history_start, resume - (random.randint(7, 60) if "overlapping_pull" in struck else 0) * DAY)
        rows = [] if "failed_pull" in struck else link.held(start, day)[::-1]
        delivered = rows[: int(len(rows) * random.uniform(0.3, 0.9))] if "partial_page" in struck else rows
        if "failed_pull" not in struck:
            resume = day
        for offset in range(0, len(delivered) or 1, PAGE_ROWS):
            page = delivered[offset : offset + PAGE_ROWS]
            if link.api == "finicity":
                (account,) = link.accounts
                body = _finicity(link, page, len(rows), offset, start, day)
                hints: Json = {"account": _mask(link, account), "account_type": account.type, "currency": CURRENCY}
            else:
                error = {"error_type": "ITEM_ERROR", "error_code": "ITEM_LOGIN_REQUIRED"}
                body = {
                    "accounts": _plaid_accounts(link, day),
                    "item": plaid_item(link.id, link.accounts[0])
                    | {"error": error if "failed_pull" in struck else None},
                    "transactions": [plaid_row(row, link.account_key(row.account)) for row in page],
                    "total_transactions": len(rows),
                    "request_id": f"request-{link.id}-{day:%j}-{offset}",
                }
                hints = {"period_start": start, "period_end": day}
            yield body, page, hints | {"as_of": day}, struck


def _changes(random: Random, faults: Faults, link: Link) -> Iterator[Response]:
    known: dict[int, FeedRow] = {}
    for day in link.pull_days:
        if random.random() < faults.failed_pull:
            continue  # The cursor stays where it was, and the next pull catches up.
        is_restart = bool(known and faults.restarted_sync and random.random() < faults.restarted_sync)
        if is_restart:
            link.reissue(random.sample(list(known.values()), min(3, len(known))), day)
            known = {}
        held = {row.id: row for row in link.held(link.history_start, day)}
        added = [row for row in held.values() if row.id not in known]
        removed = [row for row in known.values() if row.id not in held]
        # Now and then the aggregator rewrites the text of a row that it has already sent.
        modified = [row for row in known.values() if row.id in held and random.random() < faults.different_text / 200]
        hints: Json = {"connection": f"item-{link.id}", "as_of": day}
        if not known:
            hints |= {"period_start": link.history_start, "period_end": day}
        for offset in range(0, len(added) or 1, PAGE_ROWS):
            page = added[offset : offset + PAGE_ROWS]
            body: Json = {
                "accounts": _plaid_accounts(link, day),
                "added": [plaid_row(row, link.account_key(row.account)) for row in page],
                "modified": [
                    plaid_row(row, link.account_key(row.account)) | {"name": row.text.title()} for row in modified
                ],
                "removed": [
                    {"transaction_id": str(row.id), "account_id": str(link.account_key(row.account))} for row in removed
                ],
                "next_cursor": f"cursor-{link.id}-{day:%j}-{offset}",
                "has_more": offset + PAGE_ROWS < len(added),
                "transactions_update_status": "HISTORICAL_UPDATE_COMPLETE",
                "request_id": f"request-{link.id}-{day:%j}-{offset}",
            }
            yield body, page + modified, hints, {"restarted_sync"} if is_restart else set()
            modified, removed = [], []
        known = held


def _mask(link: Link, account: Account) -> str:
    return account.number_on(link.pull_days[0])[-4:]


def _plaid_accounts(link: Link, day: date) -> list[Json]:
    described = []
    for account in link.accounts:
        # The balance agrees with the bank's books as far as the pull has seen them.
        late = (row.transaction for row in link.rows if row.appears > day and row.account is account)
        unseen = sum({each.id: each.amount for each in late if each and each.posted_date <= day}.values())
        balance = {"current": account.as_stated(account.balance(day) - unseen), "iso_currency_code": CURRENCY}
        described.append(
            plaid_account(account, link.account_key(account), _mask(link, account)) | {"balances": balance}
        )
    return described


def plaid_item(key: int, account: Account) -> Json:
    return {"item_id": f"item-{key}", "institution_name": account.bank}


def plaid_account(account: Account, key: int, mask: str) -> Json:
    subtype = account.type.replace("_", " ")
    kind = "credit" if account.type == "credit_card" else "depository"
    return {"account_id": str(key), "mask": mask, "name": subtype.title(), "type": kind, "subtype": subtype}


def plaid_row(row: FeedRow, account_key: int) -> Json:
    real = row.transaction
    return {
        "transaction_id": str(row.id),
        "account_id": str(account_key),
        "amount": -row.amount,
        "iso_currency_code": CURRENCY,
        "date": row.day,
        "authorized_date": real.purchase_date if real and real.purchase_date < real.posted_date else None,
        "name": row.text,
        "pending": row.is_pending,
        "pending_transaction_id": row.replaces and str(row.replaces),
    }


def _finicity(link: Link, page: list[FeedRow], found: int, offset: int, start: date, end: date) -> Json:
    return {
        "found": found,
        "displaying": len(page),
        "moreAvailable": offset + len(page) < found,
        "fromDate": epoch(start, hour=0),
        "toDate": epoch(end, hour=24) - 1,
        "sort": "desc",
        "transactions": [
            {
                "id": row.id,
                "amount": row.account.as_stated(row.amount),
                "accountId": link.account_key(row.account),
                "customerId": link.id,
                "status": "pending" if row.is_pending else "active",
                "description": row.text,
                "postedDate": epoch(row.day),
                "transactionDate": epoch(min(row.day, row.transaction.purchase_date) if row.transaction else row.day),
            }
            for row in page
        ],
    }


def epoch(day: date, hour: int = 12) -> int:
    return ((day - date(1970, 1, 1)).days * 24 + hour) * 3600
