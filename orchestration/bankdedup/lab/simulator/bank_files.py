"""Write one deposit account's transactions, faultlessly, in each bank file format.

Each writer takes transactions in the order of posting, within the account's days, and holds at most one day of them.
"""

import csv
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from textwrap import wrap
from xml.sax.saxutils import escape

from bankdedup.lab.simulator.feeds import encode, plaid_account, plaid_item, plaid_row
from bankdedup.lab.simulator.links import FeedRow
from bankdedup.lab.simulator.model import CURRENCY, Account, Transaction, days

Writer = Callable[[Path, Account, Iterable[Transaction]], None]
ROUTING_NUMBER = "999999992"  # Its check digit is right, and no bank has its prefix.
COLUMNS = ["Date", "Description", "Amount", "Balance"]


def write_csv(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        writer.writerows(_table(account, transactions))


def write_xlsx(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    import xlsxwriter  # Slow to import, and only this format needs it.

    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_formulas": False}
    with xlsxwriter.Workbook(path, options) as book:
        book.set_properties({"created": datetime.combine(account.last_day, time())})  # The same bytes on every run.
        sheet = book.add_worksheet("Transactions")
        sheet.write_row(0, 0, COLUMNS)
        for number, cells in enumerate(_table(account, transactions), 1):
            if sheet.write_row(number, 0, cells):
                raise ValueError(f"Transaction {number:,} does not fit in a worksheet.")


def write_bai2(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    """One group for each day. A trailer's total sums every amount above it, and its count includes itself."""
    with path.open("w", encoding="utf-8") as file:
        file.write(f"01,{ROUTING_NUMBER},LENDER,{account.last_day:%y%m%d},2359,1,,,2/\n")
        file_total = groups = records = 0
        for day, opening, closing, booked in _daily(account, transactions):
            file.write(f"02,LENDER,{ROUTING_NUMBER},1,{day:%y%m%d},2400,{CURRENCY},2/\n")
            file.write(f"03,{account.number},{CURRENCY},010,{opening * 100:.0f},,,015,{closing * 100:.0f},,/\n")
            for each in booked:
                code = 699 if each.amount < 0 else 399
                file.write(f"16,{code},{abs(each.amount) * 100:.0f},Z,{reference(each)},,{each.text}\n")
            total = int((opening + closing + sum(abs(each.amount) for each in booked)) * 100)
            file.write(f"49,{total},{len(booked) + 2}/\n98,{total},1,{len(booked) + 4}/\n")
            file_total, groups, records = file_total + total, groups + 1, records + len(booked) + 4
        file.write(f"99,{file_total},{groups},{records + 2}/\n")


def write_mt940(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    """One statement for each day."""

    def money(amount: Decimal, between: str = "") -> str:
        return f"{'D' if amount < 0 else 'C'}{between}{abs(amount):.2f}".replace(".", ",")

    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        for number, (day, opening, closing, booked) in enumerate(_daily(account, transactions), 1):
            stamp = f"{day:%y%m%d}"
            file.write(f":20:STMT{stamp}\n:25:{account.number}\n:28C:{number}/1\n")
            file.write(f":60F:{money(opening, stamp + CURRENCY)}\n")
            for each in booked:
                text = each.text if len(each.text) <= 65 else "\n".join(wrap(each.text, 65))
                file.write(f":61:{stamp}{stamp[2:]}{money(each.amount)}NMSCNONREF//{reference(each)}\n:86:{text}\n")
            file.write(f":62F:{money(closing, stamp + CURRENCY)}\n-\n")


def write_camt(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    """camt.053.001.02, with one statement for each day."""

    number = (
        f"<IBAN>{account.number}</IBAN>" if account.number[0].isalpha() else f"<Othr><Id>{account.number}</Id></Othr>"
    )

    def money(amount: Decimal) -> str:
        return f'<Amt Ccy="{CURRENCY}">{abs(amount)}</Amt><CdtDbtInd>{"DBIT" if amount < 0 else "CRDT"}</CdtDbtInd>'

    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02">'
            f"<BkToCstmrStmt>\n<GrpHdr><MsgId>M{account.last_day:%Y%m%d}</MsgId>"
            f"<CreDtTm>{account.last_day}T23:59:59Z</CreDtTm></GrpHdr>\n"
        )
        for day, opening, closing, booked in _daily(account, transactions):
            file.write(
                f"<Stmt><Id>S{day:%Y%m%d}</Id><CreDtTm>{day}T23:59:59Z</CreDtTm>"
                f"<FrToDt><FrDtTm>{day}T00:00:00Z</FrDtTm><ToDtTm>{day}T23:59:59Z</ToDtTm></FrToDt>"
                f"<Acct><Id>{number}</Id><Ccy>{CURRENCY}</Ccy>"
                f"<Svcr><FinInstnId><Nm>{escape(account.bank)}</Nm></FinInstnId></Svcr></Acct>\n"
            )
            for code, balance in [("OPBD", opening), ("CLBD", closing)]:
                file.write(
                    f"<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>{money(balance)}<Dt><Dt>{day}</Dt></Dt></Bal>\n"
                )
            file.write(f"<TxsSummry><TtlNtries><NbOfNtries>{len(booked)}</NbOfNtries></TtlNtries></TxsSummry>\n")
            file.writelines(
                f"<Ntry>{money(each.amount)}<Sts>BOOK</Sts><BookgDt><Dt>{day}</Dt></BookgDt>"
                f"<AcctSvcrRef>{reference(each)}</AcctSvcrRef><BkTxCd><Prtry><Cd>MSC</Cd></Prtry></BkTxCd>"
                f"<NtryDtls><TxDtls><RmtInf><Ustrd>{escape(each.text)}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>\n"
                for each in booked
            )
            file.write("</Stmt>\n")
        file.write("</BkToCstmrStmt></Document>\n")


def write_ofx(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    """OFX 2, which is XML."""
    success = "<STATUS><CODE>0</CODE><SEVERITY>INFO</SEVERITY></STATUS>"
    end, balance = f"{account.last_day:%Y%m%d}235959", account.opening_balance
    with path.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            '<?OFX OFXHEADER="200" VERSION="220" SECURITY="NONE" OLDFILEUID="NONE" NEWFILEUID="NONE"?>\n'
            f"<OFX><SIGNONMSGSRSV1><SONRS>{success}<DTSERVER>{end}</DTSERVER><LANGUAGE>ENG</LANGUAGE>"
            f"<FI><ORG>{escape(account.bank)}</ORG></FI></SONRS></SIGNONMSGSRSV1>\n"
            f"<BANKMSGSRSV1><STMTTRNRS><TRNUID>1</TRNUID>{success}<STMTRS><CURDEF>{CURRENCY}</CURDEF>\n"
            f"<BANKACCTFROM><BANKID>{ROUTING_NUMBER}</BANKID><ACCTID>{account.number}</ACCTID>"
            f"<ACCTTYPE>{account.type.upper()}</ACCTTYPE></BANKACCTFROM>\n"
            f"<BANKTRANLIST><DTSTART>{account.first_day:%Y%m%d}</DTSTART><DTEND>{end}</DTEND>\n"
        )
        for each in transactions:
            balance += each.amount
            file.write(
                f"<STMTTRN><TRNTYPE>{'DEBIT' if each.amount < 0 else 'CREDIT'}</TRNTYPE>"
                f"<DTPOSTED>{each.posted_date:%Y%m%d}</DTPOSTED><TRNAMT>{each.amount}</TRNAMT>"
                f"<FITID>{reference(each)}</FITID><NAME>{escape(each.text[:32])}</NAME></STMTTRN>\n"
            )
        file.write(
            f"</BANKTRANLIST><LEDGERBAL><BALAMT>{balance}</BALAMT><DTASOF>{end}</DTASOF></LEDGERBAL>\n"
            "</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>\n"
        )


def write_plaid(path: Path, account: Account, transactions: Iterable[Transaction]) -> None:
    """One /transactions/get response, with no limit on its page and its oldest row first."""
    key, balance, total = int(account.number), account.opening_balance, 0
    with path.open("wb") as file:
        file.write(b'{"transactions":[')
        for total, each in enumerate(transactions, 1):
            balance += each.amount
            row = FeedRow(each.id, account, each, each.posted_date, each.amount, each.merchant, each.posted_date)
            file.write((b",\n" if total > 1 else b"") + encode(plaid_row(row, key)))
        balances = {"balances": {"current": balance, "iso_currency_code": CURRENCY}}
        accounts = [plaid_account(account, key, account.number[-4:]) | balances]
        rest = {"accounts": accounts, "item": plaid_item(key, account), "total_transactions": total}
        file.write(b"]," + encode(rest).removeprefix(b"{"))


# By a name for the file.
WRITERS: dict[str, Writer] = {
    "bank.csv": write_csv,
    "bank.xlsx": write_xlsx,
    "bank.bai2": write_bai2,
    "bank.mt940": write_mt940,
    "camt053.xml": write_camt,
    "bank.ofx": write_ofx,
    "plaid.json": write_plaid,
}


def reference(transaction: Transaction) -> str:
    return f"R{transaction.id:09}"


def _table(account: Account, transactions: Iterable[Transaction]) -> Iterator[tuple[date, str, Decimal, Decimal]]:
    balance = account.opening_balance
    for each in transactions:
        balance += each.amount
        yield each.posted_date, each.text, each.amount, balance


def _daily(
    account: Account, transactions: Iterable[Transaction]
) -> Iterator[tuple[date, Decimal, Decimal, list[Transaction]]]:
    """Each of the account's days, quiet ones too, with its opening balance, closing balance and transactions."""
    groups = ((day, list(group)) for day, group in groupby(transactions, lambda each: each.posted_date))
    upcoming, closing = next(groups, None), account.opening_balance
    for day in days(account.first_day, account.last_day):
        booked: list[Transaction] = []
        if upcoming and upcoming[0] == day:
            booked, upcoming = upcoming[1], next(groups, None)
        opening, closing = closing, sum((each.amount for each in booked), closing)
        yield day, opening, closing, booked
    if upcoming:
        raise ValueError(f"The transactions of {upcoming[0]} are out of order, or outside the account's days.")
