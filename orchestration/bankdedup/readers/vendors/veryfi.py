"""Read Veryfi's bank statement: rows with a credit amount or a debit amount, each under its own account number."""

from decimal import Decimal
from typing import Generic, TypeVar

from msgspec import Raw, Struct

from bankdedup.readers.feeds.response import iso_day
from bankdedup.readers.json_document import NULL, JsonDocument, required_list
from bankdedup.readers.references import is_same_number
from bankdedup.readers.vendors.rows import Statements, account_type, net
from bankdedup.records import Claim, Hints, Reading, Row

Value = TypeVar("Value")


class _Detailed(Struct, Generic[Value], gc=False):
    """A value as it comes when scores or positions are asked for."""

    value: Value | None = None


_Text = str | _Detailed[str] | None
_Figure = Decimal | _Detailed[Decimal] | None


class _Transaction(Struct, gc=False):
    date: _Text = None
    description: _Text = None
    credit_amount: _Figure = None
    debit_amount: _Figure = None
    balance: _Figure = None
    account_number: _Text = None


class _Statement(Struct):
    transactions: Raw = NULL
    bank_name: _Text = None
    account_number: _Text = None
    account_type: _Text = None
    currency_code: _Text = None
    period_start_date: _Text = None
    period_end_date: _Text = None
    beginning_balance: _Figure = None
    ending_balance: _Figure = None
    data: "_Statement | None" = None  # A webhook or a client library wraps the statement in this.


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, statements = document.decode(_Statement), Statements(document)
    paper = body.data or body
    main_number = _plain(paper.account_number)

    def claim_of(number: str | None) -> Claim:
        """The document's type and balances are those of its main account."""
        is_main = not number or not main_number or is_same_number(number, main_number)
        claim = statements[None if is_main else number]
        claim.account_number = (main_number or number or claim.account_number) if is_main else number
        claim.institution, claim.currency = _plain(paper.bank_name), _plain(paper.currency_code)
        claim.period_start = iso_day(_plain(paper.period_start_date))
        claim.period_end = iso_day(_plain(paper.period_end_date))
        return claim

    def to_row(sent: _Transaction) -> Row | None:
        nonlocal main_number
        main_number = main_number or _plain(sent.account_number)
        money_in, day = net(_plain(sent.credit_amount), _plain(sent.debit_amount)), iso_day(_plain(sent.date))
        if row := statements.row(claim_of(_plain(sent.account_number)), money_in, day, _plain(sent.description)):
            row.balance = _plain(sent.balance)
        return row

    main = claim_of(None)
    main.account_type = account_type(_plain(paper.account_type))
    main.opening_balance, main.closing_balance = _plain(paper.beginning_balance), _plain(paper.ending_balance)
    yield from statements.rows(required_list(paper.transactions, "transactions"), _Transaction, to_row)
    yield from statements.finish("Veryfi")


def _plain(field: Value | _Detailed[Value] | None) -> Value | None:
    return field.value if isinstance(field, _Detailed) else field
