"""Scans and photos. Three are really read. The rules about their words are tested on words from a text layer."""

import io

import pypdfium2
import pytest
from PIL import Image, ImageFilter
from readers.pdf_support import COLUMNS, COLUMNS_ROWS, dated_amounts, draw
from readers.reader_support import read_bytes, refusal

from bankdedup.errors import ReadError
from bankdedup.readers.pdf.document import Document, open_document
from bankdedup.readers.pdf.lines import Page
from bankdedup.readers.pdf.scanned_words import tidy
from bankdedup.readers.pdf.statements import read_statements
from bankdedup.records import Hints

DAILY = COLUMNS.replace("         BLUE DOOR", "18 Dec   BLUE DOOR")
RUNNING = """
Opening balance   100.00
Date          Description          Amount     Balance
{}    CORVID FUEL          -40.00       60.00
{}    HERON WATER          -15.00       45.00
{}    ALDER GROCER         -20.00       25.00
{}    WREN BOOKS           {}       20.00
"""
BLANK = " " * 10


def picture(page):
    image = pypdfium2.PdfDocument(draw(page))[0].render(scale=200 / 72).to_pil().convert("L")
    return image.rotate(2, Image.Resampling.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(0.6))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def as_scanned(page):
    pages = open_document(io.BytesIO(draw(page))).pages
    document = Document(b"", [Page([tidy(line) for line in each.lines], is_picture=True) for each in pages])
    return dated_amounts(read_statements(document, Hints())[0].rows)


def test_a_crooked_scan_reads_as_its_text_does_and_reports_progress(monkeypatch):
    said = []
    monkeypatch.setattr(
        "bankdedup.readers.pdf.document.progress.info", lambda text, *values: said.append(text % values)
    )
    _, rows, [claim] = read_bytes(saved(picture(DAILY), "PDF", resolution=200))
    assert dated_amounts(rows) == COLUMNS_ROWS
    assert (claim.account_number, claim.currency, claim.closing_balance) == ("0044 1742 17", "GBP", 3000)
    assert said == ["Reading 1 scanned page.", "Read 1 of 1 scanned pages."]


def test_a_photo_of_a_page_that_lies_sideways_on_a_desk_is_read():
    desk = Image.new("L", (2700, 2400), 60)
    desk.paste(picture(DAILY).rotate(-90, expand=True), (230, 220))
    assert dated_amounts(read_bytes(saved(desk, "JPEG", quality=70)).rows) == COLUMNS_ROWS


def test_a_picture_with_no_words_or_a_damaged_one_is_refused():
    content = saved(Image.new("L", (600, 80), 255), "PNG")
    assert "no words" in refusal(content).cause
    assert "damaged" in refusal(content[:20]).cause


def test_too_many_pages_are_refused_before_any_is_read():
    page = Image.new("1", (8, 8))
    assert "the limit is" in refusal(saved(page, "TIFF", save_all=True, append_images=[page] * 100)).cause


@pytest.mark.parametrize("kind", ["PDF", "PNG"])
def test_without_the_extra_the_refusal_gives_the_command(kind, monkeypatch):
    monkeypatch.setattr("bankdedup.readers.pdf.document.find_spec", lambda name: None)
    assert "pip install '.[ocr]'" in refusal(saved(Image.new("L", (600, 800), 255), kind)).remedy


def test_a_scan_borrows_dates_only_where_the_bank_prints_each_once():
    rows = as_scanned(RUNNING.format("2026-03-02", BLANK, "2026-03-09", BLANK, " -5.00"))
    assert [day[-2:] for day, _ in rows] == ["02", "02", "09", "09"]


@pytest.mark.parametrize(
    "dates",
    [
        ["2026-03-02", "2026-03-05", "2026-03-09", BLANK],
        ["2026-03-02", "2026-03-02", BLANK, BLANK],
        ["2026-03-02", BLANK, "2O26-O3-O9", BLANK],
        ["02 Mar 26 ", "05 Mar 26 ", "09 Mar 26 ", "?? Mar 26 "],
    ],
    ids=["one alone", "others repeat", "blurred", "no day"],
)
def test_a_scan_whose_date_was_lost_is_refused(dates):
    with pytest.raises(ReadError, match="the date of the row"):
        as_scanned(RUNNING.format(*dates, " -5.00"))


@pytest.mark.parametrize("figure", [" -5,00", "-5.00.", " -5;00", "  5.00"])
def test_dust_on_a_figure_is_mended_where_the_balance_confirms_it(figure):
    assert as_scanned(RUNNING.format(*["2026-03-02"] * 4, figure))[-1] == ("2026-03-02", "-5.00")


def test_totals_alone_do_not_verify_a_scan():
    page = "Date          Description     Amount\n2026-03-02    FUEL            -40.00\n"
    with pytest.raises(ReadError, match="a scan needs"):
        as_scanned(page + "Total credits:     0.00\nTotal debits:     40.00")
