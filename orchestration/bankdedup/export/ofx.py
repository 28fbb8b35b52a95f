"""Write an application's ledger as OFX 2.2. A row's id is its payment's, so a program adds each payment once."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import BinaryIO
from uuid import UUID
from xml.sax.saxutils import escape

from psycopg.rows import DictRow

from bankdedup.db.applications import known_application, snapshot
from bankdedup.db.connection import Connection, fetch, query

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n'
    '<?OFX OFXHEADER="200" VERSION="220" SECURITY="NONE" OLDFILEUID="NONE" NEWFILEUID="NONE"?>\n'
)
_SUCCESS = "<STATUS><CODE>0</CODE><SEVERITY>INFO</SEVERITY></STATUS>"
_TYPES = {"savings": "SAVINGS", "loan": "CREDITLINE"}
_NOT_TEXT = re.compile(r"[\s\x00-\x1f\ufffe\uffff]+")
_LONGEST = {"NAME": 32, "MEMO": 255, "MKTGINFO": 360}


def write_ofx(file: BinaryIO, connection: Connection, application: str, ids: list[UUID] | None = None) -> int:
    """Write a statement for each account and currency, and return the number of rows. `ids` keeps only those rows."""

    def write(text: str) -> None:
        file.write(text.encode() + b"\n")

    count = 0
    signed_on = _fields(DTSERVER=f"{datetime.now(UTC):%Y%m%d%H%M%S}", LANGUAGE="ENG")
    with snapshot(connection):
        statements = fetch(connection, "export/ofx_statements", application=known_application(connection, application))
        write(f"{_HEADER}<OFX>\n<SIGNONMSGSRSV1><SONRS>{_SUCCESS}{signed_on}</SONRS></SIGNONMSGSRSV1>")
        for messages, is_card in (("BANKMSGSRSV1", False), ("CREDITCARDMSGSRSV1", True)):
            if listed := [each for each in statements if (each["account_type"] == "credit_card") == is_card]:
                write(f"<{messages}>")
                for each in listed:
                    count += _write_statement(write, connection, each | {"application": application, "ids": ids})
                write(f"</{messages}>")
        write("</OFX>")
    return count


def _write_statement(write: Callable[[str], None], connection: Connection, statement: DictRow) -> int:
    number, kind = statement["account_number"], statement["account_type"]
    if kind == "credit_card":
        prefix, account = "CC", f"<CCACCTFROM>{_fields(ACCTID=number)}</CCACCTFROM>"
    else:
        fields = _fields(BANKID="bankdedup", ACCTID=number, ACCTTYPE=_TYPES.get(kind, "CHECKING"))
        prefix, account = "", f"<BANKACCTFROM>{fields}</BANKACCTFROM>"
    write(f"<{prefix}STMTTRNRS><TRNUID>0</TRNUID>{_SUCCESS}<{prefix}STMTRS>{_fields(CURDEF=statement['currency'])}")
    write(f"{account}\n<BANKTRANLIST>{_fields(DTSTART=statement['first_date'], DTEND=statement['last_date'])}")
    count = 0
    for row in connection.cursor().stream(query("export/ofx_rows"), statement):
        fields = _fields(
            TRNTYPE="CREDIT" if row["amount"] > 0 else "DEBIT",
            DTPOSTED=row["posted_date"],
            TRNAMT=row["amount"],
            FITID=row["payment_id"],
            NAME=row["description"],
            MEMO=row["description"],
        )
        write(f"<STMTTRN>{fields}</STMTTRN>")
        count += 1
    balance, day, remark = statement["balance"], statement["balance_date"], statement["label"]
    if balance is None:  # OFX must have one.
        balance, day = statement["total"], statement["last_date"]
        remark += ". No source states its balance, so this one is the sum of its rows."
    write(f"</BANKTRANLIST>\n<LEDGERBAL>{_fields(BALAMT=balance, DTASOF=day)}</LEDGERBAL>{_fields(MKTGINFO=remark)}")
    write(f"</{prefix}STMTRS></{prefix}STMTTRNRS>")
    return count


def _fields(**values: object) -> str:
    texts = {name: _text(value)[: _LONGEST.get(name)] for name, value in values.items()}
    return "".join(f"<{name}>{escape(text)}</{name}>" for name, text in texts.items() if text)


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y%m%d}120000"  # Noon is the same day in nearly every time zone.
    return f"{value:f}" if isinstance(value, Decimal) else _NOT_TEXT.sub(" ", str(value or "")).strip()
