"""Put applications together, and write their deliveries."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from bankdedup.lab.simulator.faults import ORDINARY, Faults
from bankdedup.lab.simulator.feeds import pulls
from bankdedup.lab.simulator.links import Api, links
from bankdedup.lab.simulator.mixed import mixed_deliveries
from bankdedup.lab.simulator.model import DAY, Account, Application, Delivery
from bankdedup.lab.simulator.statements import statements
from bankdedup.lab.simulator.truth import invent_accounts
from bankdedup.loading.submissions import HINT_NAMES

MANIFEST_COLUMNS = ["path", *HINT_NAMES]


def simulate(seed: int, applications: int, faults: Faults = ORDINARY, prefix: str = "app") -> Iterator[Application]:
    """Make applications one at a time, with names that start with the prefix.

    Only `mixed_files` changes their transactions, so that other faults can be compared on one truth.
    """
    for index in range(applications):
        random = Random(f"{seed}/{index}")
        name, is_business = f"{prefix}-{index + 1:05}", random.random() < 0.6
        is_mixed = Random(f"{seed}/{index}/mixed").random() < faults.mixed_files
        accounts = invent_accounts(random, is_business, is_mixed)
        _confuse_numbers(random, faults, accounts)
        deliver = mixed_deliveries if is_mixed else _deliver
        yield Application(name, accounts, list(deliver(random, faults, name, accounts)))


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
