"""Draw PDF statements with fpdf2. A page is written as text, and each run of two spaces starts a new cell."""

import re
from datetime import UTC, datetime

from fpdf import FPDF
from readers.reader_support import read_bytes

LETTER_WIDTH = 5.5


def draw(*pages, font="Helvetica", by_column=False, password=None, turned=False, finish=None):
    """Place each cell where it stands in the text. Figures and money titles are aligned on their right."""
    pdf = FPDF(unit="pt", format=(700, 800))
    pdf.set_font(font, size=8)
    pdf.set_compression(False)
    pdf.set_creation_date(datetime(2026, 1, 15, tzinfo=UTC))
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    for page in pages:
        pdf.add_page()
        cells = [
            (cell, 30 + 12 * number)
            for number, line in enumerate(page.splitlines())
            for cell in re.finditer(r"\S+(?: \S+)*", line)
        ]
        with pdf.rotation(90 if turned else 0, 350, 350):
            for cell, y in sorted(cells, key=lambda each: each[0].start()) if by_column else cells:
                is_figure = re.fullmatch(r"[-+($]*[\d,. ]+[.,]\d\d[-+)]?|Amount|Balance|Debit|Credit", cell[0])
                x = (
                    cell.end() * LETTER_WIDTH - pdf.get_string_width(cell[0])
                    if is_figure
                    else cell.start() * LETTER_WIDTH
                )
                pdf.text(20 + x, y, cell[0])
    if finish:
        finish(pdf)
    return bytes(pdf.output())


def movements(*pages, **hints):
    return dated_amounts(read_bytes(draw(*pages), **hints).rows)


def dated_amounts(rows):
    return [(str(row.booking_date), str(-row.amount if row.direction == "debit" else row.amount)) for row in rows]


COLUMNS = """
Larkspur Bank
Everyday Checking
Account number:  0044 1742 17
Statement period  15 December 2025 to 14 January 2026
All amounts in GBP

Date     Description                      Debit       Credit      Balance
15 Dec   Opening balance                                         1,200.00
18 Dec   BLUE DOOR COFFEE                  4.50
         BLUE DOOR COFFEE                  4.50                  1,191.00
29 Dec   KESTREL FREIGHT PAYROLL                    2,000.00     3,191.00
         REF 88 OF 12/20 AT 1.25
02 Jan   TOTAL TYRES                     191.00                  3,000.00
14 Jan   Closing balance                                         3,000.00
"""
COLUMNS_ROWS = [("2025-12-18", "-4.50"), ("2025-12-18", "-4.50"), ("2025-12-29", "2000.00"), ("2026-01-02", "-191.00")]
