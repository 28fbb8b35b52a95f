"""Invent a borrower's accounts and everything that really happened in them."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import count, groupby
from operator import attrgetter
from random import Random

from bankdedup.lab.simulator.model import DAY, Account, Kind, Transaction, cents, days
from bankdedup.records import AccountType

LAST_DAY = date(2026, 6, 30)
FIRST_DAY = date(2025, 10, 1)

BANKS = ["Alder Creek Bank", "Copperfield Savings", "Larkspur Credit Union", "Saltmarsh National", "Tern Harbor Bank"]
CARD_ISSUERS = ["Quillon Card Services", "Windrow Card Bank"]
TOWNS = ["ASHBY FALLS OH", "PORT WILLOW OR", "DUNMERE PA", "CEDAR GAP TX"]
RESTAURANTS = ["Juniper Noodle Bar", "Ember and Rye", "Little Comet Tacos"]
# Each with its usual charge in cents.
SHOPS = {
    "Greenbarrow Market": 5200,
    "Northgate Fuel": 4100,
    "Tinwhistle Hardware": 6400,
    "Parcelwick Online": 3300,
    "Foxglove Pharmacy": 1900,
    "Inkwell Office Supply": 4700,
    "Zipline Rides": 1700,
} | dict.fromkeys(RESTAURANTS, 3600)
SUBSCRIPTIONS = {"Cloudberry Storage": 999, "Reelhouse Video": 1499, "Tunewell Music": 999, "Ironbark Gym": 4500}
SUPPLIERS = ["Millrace Wholesale", "Bluestem Packaging", "Oxbow Freight"]
TRAVEL = "Harbor Transit Travel"
SLOW_MERCHANTS = ["Seaholly Lodge", "Wrenfield Car Hire", "Marlin Bay Ferries", "Tamarack Furniture"]
FOREIGN_MERCHANTS = ["Libreria Aurelio Torino", "Gasthof Eichenrain", "Atelier Brumaire Lyon"]
FEE = Decimal("-35.00")


def invent_accounts(random: Random, is_business: bool, is_mixed: bool) -> list[Account]:
    """The first is the main checking account. `is_mixed` adds odd purchases, and more accounts at one bank."""
    books = _Books(random)
    main = books.open("checking", random.choice(BANKS), random.randint(500, 25_000 if is_business else 5_000))
    books.shop(main, per_day=random.uniform(0.4, 2.2))
    books.keep_habits(main)
    books.pay_bills(main, scale=3 if is_business else 1)
    if is_business:
        books.run_business(main)
    if random.random() < 0.5:
        books.save(main, books.open("savings", main.bank, random.randint(5_000, 40_000)))
    if random.random() < (0.5 if is_mixed else 0.25):
        bank = main.bank if is_mixed else random.choice([main.bank, *BANKS])
        second = books.open("checking", bank, random.randint(1_000, 4_000))
        books.shop(second, per_day=0.3)
        books.cover_spending(main, second)
    if random.random() < 0.45:
        card = books.open("credit_card", random.choice(CARD_ISSUERS), -random.randint(100, 3_000))
        books.shop(card, per_day=random.uniform(0.5, 1.8))
        books.cover_spending(main, card)
    if is_mixed:
        books.write_cheques(main)
        books.buy_oddly(random.choice([each for each in books.accounts if each.type != "savings"]))
    books.earn(main, is_business)
    books.charge_for_shortfalls(main)
    for account in books.accounts:
        account.transactions.sort(key=attrgetter("posted_date", "id"))
    return books.accounts


def busy_account(seed: int, rows: int) -> tuple[Account, Iterator[Transaction]]:
    """A checking account with any number of transactions, made as they are read: for large files."""
    random = Random(seed)
    books = _Books(random)
    account = books.open("checking", random.choice(BANKS), 250_000)
    period, shops = list(days(FIRST_DAY, LAST_DAY)), list(SHOPS)

    def transactions() -> Iterator[Transaction]:
        for index in range(rows):
            day = period[index * len(period) // rows]
            merchant, sign = ("Tillpoint Payout", 4) if random.random() < 0.2 else (random.choice(shops), -1)
            amount = sign * books.around(9000)
            yield Transaction(index + 1, day, day, amount, merchant, books.printed(merchant))

    return account, transactions()


def _business_day(day: date) -> date:
    return day + (7 - day.weekday()) * DAY if day.weekday() > 4 else day


class _Books:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.accounts: list[Account] = []
        self.ids = count(1)
        self.town = random.choice(TOWNS)
        self.endings = random.sample(range(1000, 10_000), 4)

    def open(self, kind: AccountType, bank: str, dollars: int) -> Account:
        number = f"{self.random.randrange(10**5, 10**6)}{self.endings.pop()}"
        balance = cents(dollars * 100 + self.random.randrange(100))
        self.accounts.append(
            Account(f"{kind}-{len(self.accounts) + 1}", bank, number, kind, FIRST_DAY, LAST_DAY, balance)
        )
        return self.accounts[-1]

    def post(
        self, account: Account, day: date, amount: Decimal, merchant: str, kind: Kind = "ordinary", *, lag: int = 0
    ) -> Transaction:
        """Book a payment made on that day. A lag marks a card purchase."""
        text = self.printed(merchant) if lag else merchant.upper()
        transaction = Transaction(next(self.ids), _business_day(day + lag * DAY), day, amount, merchant, text, kind)
        if not lag:
            transaction.purchase_date = transaction.posted_date
        if transaction.posted_date <= LAST_DAY:
            account.transactions.append(transaction)
        return transaction

    def printed(self, merchant: str) -> str:
        return f"POS {merchant.upper()} {len(merchant) * 37:04} {self.town}"

    def around(self, usual_cents: float) -> Decimal:
        return cents(1 + usual_cents * self.random.lognormvariate(-0.2, 0.65))

    def some_days(self, per_day: float) -> Iterator[date]:
        elapsed = 0.0
        while (day := FIRST_DAY + int(elapsed := elapsed + self.random.expovariate(per_day)) * DAY) <= LAST_DAY:
            yield day

    def monthly(self) -> list[date]:
        number = self.random.randint(1, 28)
        return [day for day in days(FIRST_DAY, LAST_DAY) if day.day == number]

    def fortnightly(self) -> list[date]:
        return list(days(FIRST_DAY, LAST_DAY))[self.random.randrange(14) :: 14]

    def weekdays(self) -> list[date]:
        return [day for day in days(FIRST_DAY, LAST_DAY) if day.weekday() < 5]

    def shop(self, account: Account, per_day: float) -> None:
        random, shops = self.random, list(SHOPS)
        for day in self.some_days(per_day):
            merchant = random.choice(shops)
            price = cents(random.randint(1, 6) * 1000) if random.random() < 0.1 else self.around(SHOPS[merchant])
            tip = cents(int(price * 18)) if merchant in RESTAURANTS else Decimal(0)
            purchase = self.post(account, day, -price - tip, merchant, lag=random.choice([1, 1, 1, 2, 2, 3]))
            purchase.tip = -tip
            if random.random() < 0.015:
                returned = day + random.randint(3, 20) * DAY
                refund = self.post(account, returned, -purchase.amount, merchant, "refund", lag=1)
                refund.text, refund.related_id = f"REFUND {merchant.upper()}", purchase.id
        for merchant in random.sample(list(SUBSCRIPTIONS), 2):
            for day in self.monthly():
                self.post(account, day, -cents(SUBSCRIPTIONS[merchant]), merchant, lag=1)

    def keep_habits(self, account: Account) -> None:
        """The same amounts day after day, often twice: what simple methods mistake for duplicates."""
        random = self.random
        for merchant, price, repeats in [("Kettle Lane Coffee", 475, [0, 1, 1, 2]), ("Metroline Fare", 275, [1, 2, 2])]:
            if random.random() < 0.55:
                for day in self.weekdays():
                    for _ in range(random.choice(repeats)):
                        self.post(account, day, -cents(price), merchant, lag=1)
        for day in self.some_days(0.1):
            self.post(account, day, -cents(random.choice([40, 60, 100, 100, 200]) * 100), "ATM Withdrawal")

    def write_cheques(self, account: Account) -> None:
        """They are cashed late, and only their numbers tell them apart."""
        for number, day in enumerate(self.some_days(0.03), 1041):
            amount = cents(self.random.choice([15_000, 15_000, 42_500]))
            self.post(account, day, -amount, f"Check {number}", lag=self.random.randint(6, 40)).text = f"CHECK {number}"

    def buy_oddly(self, account: Account) -> None:
        """Purchases on whose date or amount two sources can honestly differ."""
        random = self.random
        for day in self.some_days(0.02):
            self.post(account, day, -self.around(30_000), random.choice(SLOW_MERCHANTS), lag=random.randint(6, 40))
        for day in self.some_days(0.015):
            purchase = self.post(account, day, -self.around(9000) - 20, random.choice(FOREIGN_MERCHANTS), lag=2)
            if random.random() < 0.5:
                purchase.quoted = purchase.amount + cents(random.choice([-1, 1]) * random.randint(1, 9))
            else:
                purchase.fee = self.post(account, day, cents(int(purchase.amount * 3)), "Foreign Exchange Fee", lag=2)
        if random.random() < 0.4:
            day, amount = FIRST_DAY + random.randrange(150) * DAY, self.around(12_000)
            for number in range(1, 5):
                self.post(account, day, -amount, f"Lumen Instalment {number}/4", lag=30 * number - 29)
        if random.random() < 0.4:
            for day in self.weekdays():
                self.post(account, day, -cents(random.choice([340, 565, 790, 1015])), TRAVEL, lag=1)

    def pay_bills(self, account: Account, scale: int) -> None:
        rent = cents(self.random.randint(18, 50) * 5000 * scale)
        for day in self.monthly():
            self.post(account, day, -rent, "ACH Stonebridge Properties")
        for day in self.monthly():
            self.post(account, day, -self.around(14_000 * scale), "ACH Brightwater Utilities")

    def run_business(self, account: Account) -> None:
        random = self.random
        wages = [cents(random.randint(90_000, 240_000)) for _ in range(random.randint(1, 3))]
        for day in self.fortnightly():
            for wage in [wages[0], *wages]:  # Two of the staff earn the same.
                self.post(account, day, -wage, "ACH Paywright Payroll", "payroll")
        for day in self.some_days(0.25):
            amount = cents(random.randint(1, 5) * 50_000) if random.random() < 0.3 else self.around(70_000)
            self.post(account, day, -amount, f"ACH {random.choice(SUPPLIERS)}")
        if random.random() < 0.5:
            instalment = cents(random.randint(6_000, 30_000))
            for day in self.weekdays()[random.randrange(60) :]:
                self.post(account, day, -instalment, "ACH Swiftcurrent Capital", "loan")

    def transfer(self, source: Account, target: Account, day: date, amount: Decimal) -> None:
        arrives = day if source.bank == target.bank else _business_day(day) + DAY
        if amount > 0 and _business_day(arrives) <= LAST_DAY:
            words = ["Card Payment", "Payment Received"] if target.type == "credit_card" else ["Online Transfer"] * 2
            sent = self.post(source, day, -amount, f"{words[0]} to {target.bank}", "transfer")
            received = self.post(target, arrives, amount, f"{words[1]} from {source.bank}", "transfer")
            sent.related_id, received.related_id = received.id, sent.id

    def save(self, main: Account, savings: Account) -> None:
        for day in self.some_days(0.08):
            source, target = (main, savings) if self.random.random() < 0.7 else (savings, main)
            self.transfer(source, target, day, cents(self.random.choice([1, 2, 2, 4]) * 25_000))
        for day in self.monthly():
            self.post(savings, day, cents(1 + abs(int(savings.balance(day))) // 6), "Interest Paid")

    def cover_spending(self, main: Account, other: Account) -> None:
        for day in self.monthly():
            self.transfer(main, other, day, max(other.opening_balance, Decimal(0)) - other.balance(day))

    def earn(self, account: Account, is_business: bool) -> None:
        """Income comes close to spending, so that some borrowers run short."""
        needed = int(account.opening_balance - account.balance(LAST_DAY)) * self.random.randint(98, 118)
        paydays = self.weekdays() if is_business else self.fortnightly()
        usual = max(needed / len(paydays), 10_000)
        for day in paydays:
            if is_business:
                self.post(account, day, self.around(usual), "Tillpoint Payout")
            else:
                self.post(account, day, cents(usual), "Harrowgate Logistics Payroll", "payroll")

    def charge_for_shortfalls(self, account: Account) -> None:
        """When a day ends overdrawn, the bank returns that day's last direct debit or pays it, and charges a fee."""
        balance, by_day = account.opening_balance, attrgetter("posted_date")
        for day, group in groupby(sorted(account.transactions, key=by_day), by_day):
            booked = list(group)
            balance += sum(each.amount for each in booked)
            debits = [each for each in booked if each.text.startswith("ACH ")]
            if balance >= 0 or not debits:
                continue
            if self.random.random() < 0.4:
                returned = self.post(account, day, -debits[-1].amount, f"Returned {debits[-1].merchant}", "reversal")
                returned.related_id = debits[-1].id
                balance += returned.amount + self.post(account, day, FEE, "NSF Fee", "nsf_fee").amount
            else:
                balance += self.post(account, day, FEE, "Overdraft Fee", "overdraft_fee").amount
