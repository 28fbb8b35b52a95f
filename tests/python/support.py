"""Small deliveries for tests, and short ways to load them and read the result."""

import json
from decimal import Decimal
from pathlib import Path

from bankdedup.loading import Submission, load_application, parse_hints

ROOT = Path(__file__).parents[2]


def environment(database):
    """The variables that point a command at this database."""
    return {
        "BANKDEDUP_DSN": database.dsn or "",
        "BANKDEDUP_HOME": str(database.home),
        "BANKDEDUP_SCHEMA": database.schema,
    }


def has_citus(connection):
    return bool(connection.execute("select from pg_extension where extname = 'citus'").rowcount)


def plaid(rows, *, account="plaid-account", mask="4417", subtype="checking"):
    """A /transactions/get response. Rows are (id, date, amount with money in positive, text[, other fields])."""
    kind = "credit" if subtype == "credit card" else "depository"
    transactions = [
        {"transaction_id": key, "account_id": account, "date": day, "amount": -float(amount), "name": text}
        | {"iso_currency_code": "USD", "pending": False, **(more[0] if more else {})}
        for key, day, amount, text, *more in rows
    ]
    accounts = [{"account_id": account, "mask": mask, "name": "Everyday", "type": kind, "subtype": subtype}]
    return json.dumps({"accounts": accounts, "transactions": transactions, "total_transactions": len(rows)}).encode()


def statement(rows, start, end, *, opening="1000.00", off_by="0", **fields):
    """Statement JSON that adds up, unless `off_by` is set. Rows are (date, amount with money in positive, text)."""
    closing = Decimal(opening) + sum(Decimal(amount) for _, amount, _ in rows) + Decimal(off_by)
    document = {"account_number": "****4417", "account_type": "checking", "currency": "USD"}
    document |= {"period_start": start, "period_end": end, "opening_balance": opening, "closing_balance": str(closing)}
    transactions = [
        {"date": day, "amount": amount, "description": text, "confidence": 0.95} for day, amount, text in rows
    ]
    return json.dumps(document | fields | {"transactions": transactions}).encode()


def bank_csv(rows):
    """A plain export. Rows are (date, amount with money in positive, text)."""
    return "".join(["Date,Description,Amount\n", *(f"{day},{text},{amount}\n" for day, amount, text in rows)]).encode()


def deliver(connection, application, content, /, *, name="file", accept=(), status="loaded", **hints):
    """Load one file, and return the outcome."""
    submission = Submission(content, parse_hints({"application": application, **hints}), name)
    outcome = load_application(connection, [submission], apply=True, accept=accept)
    assert outcome.status == status, outcome.refusals
    return outcome


def rows_of(connection, view, application, order="1"):
    return connection.execute(
        f"select * from {view} where application_id = %s order by {order}", [application]
    ).fetchall()


def amounts(connection, application):
    """The ledger's amounts as texts with two decimals, lowest first."""
    return [f"{row['amount']:.2f}" for row in rows_of(connection, "ledger", application, "amount")]
