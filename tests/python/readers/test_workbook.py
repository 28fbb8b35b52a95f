import io
import zipfile
from datetime import date, datetime
from decimal import Decimal

import pytest
import xlsxwriter
from readers.reader_support import fuzz, read_bytes, refusal

from bankdedup.readers.table import workbook

ROWS = [
    ["Date", "Description", "Amount"],
    [date(2026, 3, 2), "OWL CAB", -(0.1 + 0.2)],
    [datetime(2026, 3, 3, 23, 59), "SALARY", 2318.77],
    ["04.03.2026", "RENT", "-1.000,50"],
    [date(2026, 3, 5), "FEE", -1.234],
]


def xlsx(first_cell=(0, 0), stray_cell=None, **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows, first_cell[0]):
                sheet.write_row(number, first_cell[1], row)
            if stray_cell:
                sheet.write(stray_cell, "x")
    return file.getvalue()


def test_numeric_and_text_cells_give_exact_amounts_and_their_own_row_numbers():
    rows = read_bytes(xlsx(first_cell=(2, 1), Cover=[["Owl Bank"]], March=ROWS)).rows
    assert [row.amount for row in rows] == [Decimal(text) for text in ("-0.3", "2318.77", "-1000.50", "-1.234")]
    assert [(row.line, row.booking_date.day) for row in rows] == [(4, 2), (5, 3), (6, 4), (7, 5)]


def test_a_profile_chooses_among_several_sheets():
    content = xlsx(March=ROWS, April=ROWS[:2])
    assert 'sheet = "March"  # or "April"' in refusal(content).remedy
    assert len(read_bytes(content, profile='sheet = "April"\n').rows) == 1


def test_a_sheet_that_spans_too_many_cells_is_refused():
    assert "cells" in refusal(xlsx(stray_cell="T1048576", March=ROWS)).cause


def test_a_huge_grid_costs_only_the_child_process():
    assert "too large" in refusal(xlsx(stray_cell="XFD1048576", March=ROWS)).cause


def test_a_workbook_that_expands_too_far_is_refused():
    file = io.BytesIO(xlsx(March=ROWS))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/padding.xml", "")
        archive.getinfo("xl/padding.xml").file_size = workbook.MAX_EXPANDED_BYTES
    assert "expands" in refusal(file.getvalue()).cause


@pytest.mark.parametrize("content", [xlsx(March=ROWS)[:900], b"\xd0\xcf\x11\xe0" + bytes(600)], ids=["xlsx", "xls"])
def test_a_damaged_workbook_is_refused(content):
    assert "damaged" in refusal(content).cause


def test_damaged_workbooks_give_rows_or_a_refusal():
    fuzz(xlsx(March=ROWS), rounds=25)
