"""One borrower's files, as banks and providers write them."""

import io
import zipfile
from decimal import Decimal

from feed_support import frollo
from readers.pdf_support import draw

from support import plaid

# Rows are (date, amount with money in positive, text).
APRIL = [
    ("2026-04-03", "4200.00", "KESTREL FREIGHT INV 2291"),
    ("2026-04-06", "-1850.00", "HARBOUR LETTINGS RENT"),
    ("2026-04-15", "-212.40", "CORVID FUEL 0231"),
    ("2026-04-28", "-64.10", "HERON WATER"),
]
MAY = [
    ("2026-05-04", "-1850.00", "HARBOUR LETTINGS RENT"),
    ("2026-05-13", "-18.75", "Café Müller"),
    ("2026-05-19", "-198.15", "CORVID FUEL 0231"),
    ("2026-05-27", "3005.00", "ALDER GROCERS INV 2304"),
]


def feed(rows, **account):
    return plaid([(f"{account.get('account', 'tx')}-{number}", *row) for number, row in enumerate(rows)], **account)


def with_repeats(rows, repeated):
    """An export from a source that is known to list some rows twice."""
    return frollo([(1000 * number, *row) for number, row in enumerate([*rows, *repeated], start=1)])


def printed_statement(rows, period, opening="2500.00"):
    balance, lines = Decimal(opening), []
    for day, amount, text in rows:
        balance += Decimal(amount)
        lines.append(f"{day}   {text:<30}{Decimal(amount):>10,}{balance:>14,}")
    head = f"Larkspur Bank\nBusiness Checking\nAccount number:  0044 1744 17\nStatement period  {period}"
    titles = f"{'Date':<13}{'Description':<30}{'Amount':>10}{'Balance':>14}"
    return draw(
        "\n".join(
            [
                head,
                "All amounts in USD",
                f"Opening balance  {opening}",
                "",
                titles,
                *lines,
                f"Closing balance  {balance}",
            ]
        )
    )


def export(rows):
    """A download with American dates."""
    lines = [
        f'{"DEBIT" if amount[0] == "-" else "CREDIT"},{day[5:7]}/{day[8:]}/{day[:4]},"{text}",{amount}'
        for day, amount, text in rows
    ]
    return "\r\n".join(["Details,Posting Date,Description,Amount", *lines, ""]).encode()


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
