"""Read an Ocrolus book's transactions, or its enriched transactions. Money out is negative."""

from decimal import Decimal

from msgspec import Raw, Struct

from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.readers.vendors.rows import Statements, account_type, us_day
from bankdedup.records import Claim, Hints, Reading, Row


class _Transaction(Struct, gc=False):
    bank_account_pk: int
    amount: Decimal | None
    txn_date: str | None
    description: str | None = None
    period_pk: int | None = None
    txn_pk: int | None = None


class _Period(Struct):
    pk: int
    begin_date: str | None = None
    end_date: str | None = None
    begin_balance: Decimal | None = None
    end_balance: Decimal | None = None


class _Account(Struct):
    bank_name: str | None = None
    account_number: str | None = None
    account_type: str | None = None
    holder_country: str | None = None
    periods: list[_Period] | None = None


class _Book(Struct):
    txns: Raw = NULL
    bank_accounts: dict[int, _Account] | None = None
    enriched_transactions: Raw = NULL
    filtered_total: int | None = None
    response: "_Book | None" = None


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, statements = document.decode(_Book), Statements(document)
    book = body.response or body
    return (
        _read_periods(statements, book, hints)
        if book.enriched_transactions == NULL
        else _read_enriched(statements, book)
    )


def _read_periods(statements: Statements, book: _Book, hints: Hints) -> Reading:
    """A row that Ocrolus calls a duplicate is kept, since its own statement needs it to add up."""
    accounts = book.bank_accounts or {}
    periods = {(key, period.pk): period for key, account in accounts.items() for period in account.periods or ()}

    def claim_of(account_key: int, period_key: int | None) -> Claim:
        if (account_key, period_key) in statements:
            return statements[account_key, period_key]
        claim, account = statements[account_key, period_key], accounts.get(account_key) or _Account()
        claim.institution, claim.account_type = account.bank_name, account_type(account.account_type)
        claim.account_number = account.account_number
        claim.account_key = None if account.account_number else str(account_key)
        claim.currency = hints.currency or ("USD" if account.holder_country == "US" else None)
        if period := periods.get((account_key, period_key or 0)):
            claim.period_start, claim.period_end = us_day(period.begin_date), us_day(period.end_date)
            claim.opening_balance, claim.closing_balance = period.begin_balance, period.end_balance
        return claim

    def to_row(sent: _Transaction) -> Row | None:
        claim = claim_of(sent.bank_account_pk, sent.period_pk)
        return statements.row(claim, sent.amount, us_day(sent.txn_date), sent.description)

    yield from statements.rows(required_list(book.txns, "txns"), _Transaction, to_row)
    for key, period in periods.items():
        # A request for one document lists the periods of all. Only one whose balance stood still was quiet.
        if period.begin_balance is not None and period.begin_balance == period.end_balance:
            claim_of(*key)
    yield from statements.finish("Ocrolus")


def _read_enriched(statements: Statements, book: _Book) -> Reading:
    def to_row(sent: _Transaction) -> Row | None:
        claim = statements[sent.bank_account_pk]
        claim.account_key, claim.has_unique_ids = str(sent.bank_account_pk), True
        if row := statements.row(claim, sent.amount, us_day(sent.txn_date), sent.description):
            row.external_id = str(sent.txn_pk)[:40] if sent.txn_pk else None
        return row

    yield from statements.rows(book.enriched_transactions, _Transaction, to_row)
    yield from statements.finish("Ocrolus", total_rows=book.filtered_total)
