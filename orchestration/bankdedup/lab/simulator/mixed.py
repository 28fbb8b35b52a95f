"""Whatever a borrower sends: a feed for some banks, and one or two series of files for each account, with few hints."""

from collections.abc import Iterator
from random import Random

from bankdedup.lab.simulator.downloads import camt_files, exports, ofx_files
from bankdedup.lab.simulator.faults import Faults
from bankdedup.lab.simulator.feeds import Json, encode, epoch, pulls
from bankdedup.lab.simulator.links import Link, links
from bankdedup.lab.simulator.model import CURRENCY, DAY, Account, Delivery, ShownRow
from bankdedup.lab.simulator.statements import statements


def mixed_deliveries(random: Random, faults: Faults, application: str, accounts: list[Account]) -> list[Delivery]:
    main = accounts[0]
    if random.random() < 0.15:
        main.replaced_on = main.last_day - random.randint(20, 100) * DAY
        main.new_number = str(random.randrange(10**9, 10**10))
    feeds, files = [], []
    for bank in dict.fromkeys(account.bank for account in accounts):
        held = [account for account in accounts if account.bank == bank]
        choice = random.random()
        if choice < 0.15 and bank == main.bank:
            feeds.append(_two_logins(random, application, held))
        elif choice < 0.6:
            for link in links(random, faults, "plaid-sync" if choice < 0.4 else "plaid-get", held):
                feeds += _plaid(random, faults, application, link)
    for account in accounts:
        series = [exports(random, application, account, is_busy=account is main or account.type == "credit_card")]
        others = [statements(random, faults, application, account)]
        if account.type != "credit_card":
            others += [ofx_files(random, application, account), camt_files(random, application, account)]
        series = series * (random.random() < 0.75) + random.sample(others, len(others))
        files += [delivery for each in series[: random.choice([1, 2, 2])] for delivery in each]
    random.shuffle(files)  # Sync pages stay in order, since nothing else may date them.
    for delivery in feeds + files:
        delivery.source = ""
        delivery.hints.pop("as_of", None)
        delivery.faults |= {"renumbered"} if main.replaced_on and main.id in delivery.path else set()
    return feeds + files


def _plaid(random: Random, faults: Faults, application: str, link: Link) -> Iterator[Delivery]:
    """A link that keeps a foreign purchase's first amount, and folds a fee into the purchase that caused it."""
    for row in link.rows:
        if row.transaction and (row.transaction.quoted or row.transaction.fee):
            row.amount = row.transaction.quoted or row.amount
            row.amount += row.transaction.fee.amount if row.transaction.fee else 0
            link.faults.add("folded_fee" if row.transaction.fee else "quoted_rate")
    folded = {each.fee.id for account in link.accounts for each in account.transactions if each.fee}
    link.rows = [row for row in link.rows if not (row.transaction and row.transaction.id in folded)]
    for delivery in pulls(random, faults, application, link):
        delivery.hints = {}
        yield delivery


def _two_logins(random: Random, application: str, accounts: list[Account]) -> Delivery:
    """One SimpleFIN response. The first account is joint, so the other holder's login lists it too."""
    end = accounts[0].last_day
    start, listed, rows = end - random.randint(60, 90) * DAY, list[Json](), []
    for login, account in [*((1, account) for account in accounts), (2, accounts[0])]:
        booked = {f"TRN-{login}-{each.id}": each for each in account.transactions if each.posted_date >= start}
        rows += [ShownRow(each, key) for key, each in booked.items()]
        transactions = [
            {"id": key, "posted": epoch(each.posted_date), "amount": str(each.amount), "description": each.text}
            for key, each in booked.items()
        ]
        listed.append(
            {
                "id": f"ACT-{random.getrandbits(48):x}",
                "conn_id": f"CON-{login}",
                "name": f"{account.type.title()} ({account.number_on(end)[-4:]})",
                "currency": CURRENCY,
                "balance": str(account.balance(end)),
                "balance-date": epoch(end, hour=23),
                "transactions": transactions,
            }
        )
    connections = [{"conn_id": f"CON-{login}", "name": accounts[0].bank} for login in (1, 2)]
    content = encode({"errlist": [], "connections": connections, "accounts": listed})
    path = f"{application}/simplefin.json"
    return Delivery(path=path, source="", content=content, hints={}, rows=rows, faults={"two_logins"})
