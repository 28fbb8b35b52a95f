"""An aggregator's links to a bank: when each is pulled, and which rows it holds on any day."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from random import Random
from typing import Literal

from msgspec import Struct, structs

from bankdedup.lab.simulator.faults import Faults
from bankdedup.lab.simulator.model import DAY, Account, Transaction, cents
from bankdedup.lab.simulator.truth import FIRST_DAY, LAST_DAY

Api = Literal["plaid-get", "plaid-sync", "finicity"]
LINK_FAULTS = ["dead_feed", "outage", "shifted_dates", "inverted_signs", "pending_rows", "different_text"]


class FeedRow(Struct, gc=False):
    id: int
    account: Account
    transaction: Transaction | None
    day: date
    amount: Decimal
    text: str
    appears: date  # The first day on which a pull returns it.
    vanishes: date = date.max
    is_pending: bool = False
    replaces: int | None = None


class Link(Struct):
    id: int
    api: Api
    accounts: list[Account]
    history_start: date
    pull_days: list[date]
    faults: set[str]
    rows: list[FeedRow] = []

    def account_key(self, account: Account) -> int:
        return self.id * 10 + self.accounts.index(account)

    def held(self, start: date, day: date) -> list[FeedRow]:
        """What a pull on that day finds, from the start date on."""
        return [row for row in self.rows if row.appears <= day < row.vanishes and row.day >= start]

    def reissue(self, rows: list[FeedRow], day: date) -> None:
        """From that day on, those rows have new ids."""
        for row in rows:
            self.rows.append(structs.replace(row, id=max(each.id for each in self.rows) + 1, appears=day))
            row.vanishes = min(row.vanishes, day)


def links(random: Random, faults: Faults, api: Api, accounts: list[Account]) -> Iterator[Link]:
    """One aggregator's links to some accounts at one bank."""

    def link(start: date, first_pull: date, last_pull: date, *causes: str) -> Link:
        pull_days = [first_pull]
        while pull_days[-1] < last_pull:
            pull_days.append(min(last_pull, pull_days[-1] + random.randint(14, 45) * DAY))
        struck = faults.draw(random, *LINK_FAULTS)
        made = Link(random.randrange(10**8, 10**9), api, accounts, start, pull_days, struck | set(causes))
        _fill(random, faults, made)
        return made

    start = FIRST_DAY + random.randrange(45) * DAY
    first_pull = start + 90 * DAY
    replaced_on = accounts[0].replaced_on
    if replaced_on or random.random() < faults.relink:
        day = replaced_on or LAST_DAY - random.randint(20, 100) * DAY
        yield link(start, first_pull, day - DAY)
        yield link(day - random.choice([30, 90]) * DAY, day, LAST_DAY, "replaced_card" if replaced_on else "relink")
    elif random.random() < faults.relink_gap:
        ended = LAST_DAY - random.randint(70, 110) * DAY
        restart = ended + random.randint(1, 25) * DAY
        yield link(start, first_pull, ended)
        yield link(restart, restart + 30 * DAY, LAST_DAY, "relink_gap")
    else:
        yield link(start, first_pull, LAST_DAY)
    if random.random() < faults.joint_link:
        day = LAST_DAY - random.randrange(60) * DAY
        yield link(day - 90 * DAY, day, LAST_DAY, "joint_link")


def _fill(random: Random, faults: Faults, link: Link) -> None:
    first, last = link.history_start, link.pull_days[-1]
    if "dead_feed" in link.faults:
        last -= random.randint(10, 50) * DAY
    silent_from = first + random.randint(10, max(10, (last - first).days - 25)) * DAY
    silent_until = silent_from + (random.randint(5, 20) if "outage" in link.faults else 0) * DAY
    shifts = random.choice([[1], [-1], [0, 1], [0, 0, 1, 2]]) if "shifted_dates" in link.faults else [0]

    for account in link.accounts:
        for transaction in account.transactions:
            day = transaction.posted_date + random.choice(shifts) * DAY
            if not first <= day <= last or silent_from <= day < silent_until:
                continue
            if random.random() < faults.missed_row:
                link.faults.add("missed_row")
                continue
            # A pull sees only part of its own day.
            appears = max(day, transaction.posted_date) + (random.random() < 0.5) * DAY
            posted = _add(link, account, transaction, day, transaction.amount, appears)
            if random.random() < faults.listed_twice:
                _add(link, account, transaction, day, transaction.amount, appears)
                link.faults.add("listed_twice")
            bought = transaction.purchase_date
            if "pending_rows" in link.faults and bought < transaction.posted_date:
                pending = _add(link, account, transaction, bought, transaction.amount - transaction.tip, bought)
                pending.is_pending, pending.vanishes = True, appears
                if random.random() < 0.85:  # The aggregator cannot always pair the two.
                    posted.replaces = pending.id
    for day in link.pull_days:
        if day <= last and random.random() < faults.unsettled_hold:
            hold = _add(link, link.accounts[0], None, day - DAY, -cents(random.choice([1, 75, 150]) * 100), day - DAY)
            hold.is_pending, hold.vanishes = True, day + 7 * DAY
            link.faults.add("unsettled_hold")
    link.rows.sort(key=lambda row: (row.day, row.id))


def _add(
    link: Link, account: Account, transaction: Transaction | None, day: date, amount: Decimal, appears: date
) -> FeedRow:
    if transaction is None:
        text = "Northgate Fuel Hold"
    elif "different_text" not in link.faults:
        text = transaction.text
    elif link.api == "finicity":
        text = transaction.text.removeprefix("POS ").title()[:28].rstrip()
    else:
        text = transaction.merchant.removeprefix("ACH ")
    if "inverted_signs" in link.faults:
        amount = -amount
    link.rows.append(FeedRow(link.id * 10**5 + len(link.rows), account, transaction, day, amount, text, appears))
    return link.rows[-1]
