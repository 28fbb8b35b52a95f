"""Read Plaid's /credit/bank_statements/uploads/get: statements that a borrower uploaded. Money out is positive."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from functools import partial

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import iso_day
from bankdedup.readers.json_document import NULL, JsonDocument
from bankdedup.readers.values import checked_amount
from bankdedup.readers.vendors.rows import Statements, account_type
from bankdedup.records import Claim, Hints, Reading, Row

Periods = defaultdict[str | None, list[Claim]]  # By account id.


class _Transaction(Struct, gc=False):
    amount: Decimal | None
    date: str | None
    original_description: str | None = None
    account_id: str | None = None


class _Period(Struct):
    start_date: str | None = None
    end_date: str | None = None
    starting_balance: Decimal | None = None
    ending_balance: Decimal | None = None


class _Account(Struct):
    account_id: str | None = None
    name: str | None = None
    bank_name: str | None = None
    account_type: str | None = None
    account_number: str | None = None
    periods: list[_Period] | None = None


class _Paper(Struct):
    transactions: Raw = NULL
    bank_accounts: list[_Account] | None = None


class _Item(Struct):
    bank_statements: list[_Paper] | None = None


class _Body(Struct):
    items: list[_Item]


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    statements = Statements(document)
    for item in document.decode(_Body).items:
        for paper in item.bank_statements or ():
            periods: Periods = defaultdict(list)
            for account in paper.bank_accounts or ():
                periods[account.account_id] += (
                    _claim(statements, account, each) for each in account.periods or [_Period()]
                )
            if len(periods) == 1:  # A row need not name the paper's only account.
                periods[None] = next(iter(periods.values()))
            yield from statements.rows(paper.transactions, _Transaction, partial(_to_row, statements, periods))
    for claim in statements.values():
        claim.currency = hints.currency or "USD"
    yield from statements.finish("Plaid")


def _claim(statements: Statements, account: _Account, period: _Period) -> Claim:
    return statements.describe(
        len(statements),
        institution=account.bank_name,
        account_key=None if account.account_number else account.account_id,
        account_number=account.account_number,
        account_name=account.name,
        account_type=account_type(account.account_type),
        period_start=iso_day(period.start_date),
        period_end=iso_day(period.end_date),
        opening_balance=period.starting_balance,
        closing_balance=period.ending_balance,
    )


def _to_row(statements: Statements, periods: Periods, sent: _Transaction) -> Row | None:
    day, claims = iso_day(sent.date), periods[sent.account_id]
    if not claims:
        claims.append(_claim(statements, _Account(sent.account_id), _Period()))
    claim = min(claims, key=lambda each: _days_outside(each, day))
    money_in = None if sent.amount is None else -checked_amount(sent.amount)
    return statements.row(claim, money_in, day, sent.original_description)


def _days_outside(claim: Claim, day: date | None) -> int:
    return max(((claim.period_start or day) - day).days, (day - (claim.period_end or day)).days, 0) if day else 0
