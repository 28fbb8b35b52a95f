"""Put applications together, write their deliveries, and score a ledger against their truth."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from random import Random

from msgspec import Struct

from bankdedup.lab.simulator.faults import ORDINARY, Faults
from bankdedup.lab.simulator.feeds import pulls
from bankdedup.lab.simulator.links import Api, links
from bankdedup.lab.simulator.model import DAY, Account, Application, Delivery
from bankdedup.lab.simulator.statements import statements
from bankdedup.lab.simulator.truth import invent_accounts

MANIFEST_COLUMNS = [
    "path",
    "application",
    "source",
    "connection",
    "account",
    "account_type",
    "currency",
    "as_of",
    "period_start",
    "period_end",
]


class Portfolio(Struct, frozen=True):
    """Applications that are made afresh, one at a time, whenever they are read. Keep them with `list(portfolio)`."""

    seed: int
    applications: int
    faults: Faults

    def __len__(self) -> int:
        return self.applications

    def __iter__(self) -> Iterator[Application]:
        return map(self.application, range(self.applications))

    def application(self, index: int) -> Application:
        """Its transactions depend on the seed and the index alone, so that faults can be compared on one truth."""
        random = Random(f"{self.seed}/{index}")
        name, is_business = f"app-{index + 1:05}", random.random() < 0.6
        accounts = invent_accounts(random, is_business)
        _confuse_numbers(random, self.faults, accounts)
        return Application(name, is_business, accounts, list(_deliver(random, self.faults, name, accounts)))


class Score(Struct, frozen=True):
    real: int  # Transactions that some delivery showed.
    lost: int
    doubled: int
    applications: int
    wrong_applications: list[str]

    @property
    def exact_applications(self) -> int:
        return self.applications - len(self.wrong_applications)

    @property
    def wrong_per_10000(self) -> float:
        return (self.lost + self.doubled) * 10_000 / max(self.real, 1)


def simulate(seed: int, applications: int, faults: Faults = ORDINARY) -> Portfolio:
    return Portfolio(seed, applications, faults)


def write(portfolio: Iterable[Application], folder: Path) -> Path:
    """Write every delivery under the folder, and return the path of their manifest."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "deliveries.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        manifest = csv.DictWriter(file, MANIFEST_COLUMNS)
        manifest.writeheader()
        for application in portfolio:
            (folder / application.id).mkdir(exist_ok=True)
            for each in application.deliveries:
                (folder / each.path).write_bytes(each.content)
                manifest.writerow(
                    {"path": each.path, "application": application.id, "source": each.source} | each.hints
                )
    return path


def score(truth: Iterable[Application], ledger_rows: Iterable[tuple[str, Decimal]]) -> Score:
    """Compare a ledger, given as (application, amount) rows, with the truth, by how often each amount occurs.

    A row lost and another of the same amount doubled cancel out. Rows of other applications are ignored.
    """
    kept: defaultdict[str, Counter[Decimal]] = defaultdict(Counter)
    for name, amount in ledger_rows:
        kept[name][amount] += 1
    real = lost = doubled = applications = 0
    wrong = []
    for application in truth:
        expected, found = Counter(application.shown().values()), kept[application.id]
        applications += 1
        real += expected.total()
        lost += (expected - found).total()
        doubled += (found - expected).total()
        if expected != found:
            wrong.append(application.id)
    return Score(real, lost, doubled, applications, wrong)


def _confuse_numbers(random: Random, faults: Faults, accounts: list[Account]) -> None:
    main, *others = accounts
    if others and random.random() < faults.same_last_digits:
        twin = min(others, key=lambda account: account.type != main.type)  # One of the same type is the hardest.
        twin.number = twin.number[:-4] + main.number[-4:]
    for card in others:
        if card.type == "credit_card" and random.random() < faults.replaced_card:
            card.replaced_on = card.last_day - random.randint(20, 100) * DAY
            card.new_number = str(int(card.number) + random.randint(1, 9_999))


def _deliver(random: Random, faults: Faults, name: str, accounts: list[Account]) -> Iterator[Delivery]:
    """Every account comes from at least one aggregator. Plaid lists a bank's accounts side by side."""
    for bank in dict.fromkeys(account.bank for account in accounts):
        held = [account for account in accounts if account.bank == bank]
        plaid: Api = "plaid-sync" if random.random() < 0.35 else "plaid-get"
        connections: list[tuple[Api, list[Account]]] = [(plaid, held)] if random.random() < 0.85 else []
        if not connections or random.random() < 0.45:
            connections += [("finicity", [account]) for account in held]
        for api, linked in connections:
            for link in links(random, faults, api, linked):
                yield from pulls(random, faults, name, link)
    for account in accounts:
        if account is accounts[0] or random.random() < 0.8:
            yield from statements(random, faults, name, account)
