"""Read the result of Azure Document Intelligence's model for US bank statements."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from msgspec import Struct

from bankdedup.errors import ReadError
from bankdedup.readers.feeds.response import iso_day
from bankdedup.readers.json_document import JsonDocument
from bankdedup.readers.printed.amounts import parse_amount
from bankdedup.readers.printed.dates import parse_date
from bankdedup.readers.references import with_cheque_number
from bankdedup.readers.values import checked_amount
from bankdedup.readers.vendors.rows import Statements, account_type, net
from bankdedup.records import Claim, Hints, Reading, Row


class _Field(Struct, rename="camel"):
    """Any value: the text as printed and, if the service could make one of it, a typed value."""

    content: str | None = None
    value_string: str | None = None
    value_date: str | None = None
    value_number: Decimal | None = None
    value_array: list["_Field"] | None = None
    value_object: dict[str, "_Field | None"] | None = None

    def part(self, name: str) -> "_Field":
        return (self.value_object or {}).get(name) or _Field()

    def elements(self, name: str) -> list["_Field"]:
        return self.part(name).value_array or []

    def text(self, name: str) -> str | None:
        return self.part(name).value_string or self.part(name).content

    def figure(self, name: str) -> Decimal | None:
        field = self.part(name)
        if printed := parse_amount(field.content or "", "."):  # The typed value may lack a trailing minus.
            return -abs(printed.value) if printed.direction == "debit" else printed.value
        return None if field.value_number is None else checked_amount(field.value_number)

    def day(self, name: str, near: date | None = None) -> date | None:
        """A row's date is often printed with no year, which the period supplies better than the service does."""
        return parse_date(self.part(name).content or "", "mdy", near) or iso_day(self.part(name).value_date)


class _Document(Struct):
    fields: dict[str, _Field | None] | None = None


class _Result(Struct, rename="camel"):
    status: str | None = None
    documents: list[_Document] | None = None
    analyze_result: "_Result | None" = None  # The client libraries save only what is inside it.


def read_document(document: JsonDocument, hints: Hints) -> Reading:
    body, statements = document.decode(_Result), Statements(document)
    if (body.status or "succeeded").lower() != "succeeded":
        raise ReadError(f"the Azure analysis has the status {body.status!r:.20}", "Fetch it again once it succeeds.")
    for each in (body.analyze_result or body).documents or ():
        paper = _Field(value_object=each.fields)
        end = paper.day("StatementEndDate", hints.period_end)
        start = paper.day("StatementStartDate", end or hints.period_start)
        for account in paper.elements("Accounts"):
            claim = statements.describe(
                len(statements),
                institution=paper.text("BankName"),
                account_number=account.text("AccountNumber"),
                account_type=account_type(account.text("AccountType")),
                currency=hints.currency or "USD",
                period_start=start,
                period_end=end,
                opening_balance=account.figure("BeginningBalance"),
                closing_balance=account.figure("EndingBalance"),
            )
            near = start + (end - start) / 2 if start and end else start or end or hints.period_end
            yield from filter(None, map(statements.checked, _rows(statements, claim, account, near)))
    yield from statements.finish("Azure")


def _rows(statements: Statements, claim: Claim, account: _Field, near: date | None) -> Iterator[Row | None]:
    """Yield the transactions, and then the cheques that the paper lists only in their own table."""
    listed: Counter[tuple[date | None, Decimal | None]] = Counter()
    for line in account.elements("Transactions"):
        money_in, day = net(line.figure("DepositAmount"), line.figure("WithdrawalAmount")), line.day("Date", near)
        listed[day, money_in] += 1
        yield statements.row(
            claim, money_in, day, with_cheque_number(line.text("Description"), line.text("CheckNumber"))
        )
    total = sum(money_in or 0 for _, money_in in listed.elements())
    if claim.opening_balance is not None and claim.opening_balance + total == claim.closing_balance:
        return
    for cheque in account.elements("Checks"):
        money_in, day = net(None, cheque.figure("Amount")), cheque.day("Date", near)
        listed[day, money_in] -= 1
        if listed[day, money_in] < 0:
            yield statements.row(
                claim, money_in, day, with_cheque_number("CHECK", (cheque.text("Number") or "").strip("*^# "))
            )
