"""What a table leaves open is settled by other files, and what a PDF shows about itself reaches the views."""

from datetime import UTC, date, datetime

import pytest
from readers.pdf_support import COLUMNS, draw

from bankdedup.loading import Submission, load_application, parse_hints

from support import amounts, bank_csv, deliver, plaid, rows_of

SPENDING = [(f"2026-05-{day:02}", f"-{day * 7}.{day + 10}", f"SHOP {day}") for day in range(1, 9)]
CARD = [*SPENDING, ("2026-05-10", "500.00", "ACH PMT")]
OPPOSITE = [(day, str(-float(amount)), text) for day, amount, text in CARD]


def feed(rows, **options):
    return plaid([(text, day, amount, text) for day, amount, text in rows], **options)


def short_export(rows, pattern="{0.month:02}/{0.day:02}/{0.year}"):
    return bank_csv([(pattern.format(date.fromisoformat(day)), amount, text) for day, amount, text in rows])


def days(connection, app):
    return sorted({str(row["posted_date"]) for row in rows_of(connection, "ledger", app)})


@pytest.mark.parametrize(("rows", "subtype"), [(CARD, "credit card"), (OPPOSITE, "checking")])
def test_an_overlapping_feed_settles_open_signs_either_way(connection, app, rows, subtype):
    deliver(connection, app, feed(rows[:-2], subtype=subtype))
    deliver(connection, app, bank_csv(OPPOSITE))
    assert amounts(connection, app) == [f"{each:.2f}" for each in sorted(float(amount) for _, amount, _ in rows)]


@pytest.mark.parametrize("hints", [{}, {"account": "4417"}])
def test_signs_that_nothing_overlaps_refuse_the_file(connection, app, hints):
    deliver(connection, app, bank_csv([("2026-04-02", "-9.00", "CAFE")]), **hints)
    outcome = deliver(connection, app, bank_csv(OPPOSITE), status="refused", **hints)
    assert "which way the amounts count" in outcome.refusals[0].cause
    assert amounts(connection, app) == ["-9.00"]


@pytest.mark.parametrize("hints", [{}, {"account": "4417"}])
def test_an_overlapping_export_with_columns_for_each_way_settles_open_signs(connection, app, hints):
    lines = (f"{day},{text},{amount[1:]},\n" for day, amount, text in SPENDING[:-1])
    deliver(connection, app, "".join(["Date,Description,Debit,Credit\n", *lines]).encode(), **hints)
    deliver(connection, app, bank_csv(OPPOSITE), **hints)
    assert amounts(connection, app) == sorted((amount for _, amount, _ in CARD), key=float)


def test_the_account_that_pays_a_card_settles_nothing_about_it(connection, app):
    deliver(connection, app, feed([*OPPOSITE[-1:], ("2026-05-02", "-3.00", "BUS"), ("2026-05-12", "90.00", "PAY")]))
    deliver(connection, app, bank_csv(OPPOSITE), status="refused")


def test_a_feed_in_the_same_batch_settles_the_date_order(connection, app):
    hints = parse_hints({"application": app})
    files = [Submission(content, hints, "file") for content in (short_export(SPENDING), feed(SPENDING[:3]))]
    assert load_application(connection, files, apply=True).status == "loaded"
    assert days(connection, app) == [day for day, _, _ in SPENDING]


def test_an_export_with_the_same_layout_settles_the_date_order(connection, app):
    day_first = "{0.day:02}/{0.month:02}/{0.year}"
    outcome = deliver(connection, app, short_export(SPENDING[:2], day_first), status="refused")
    assert "date order is ambiguous" in outcome.refusals[0].cause
    deliver(connection, app, short_export([("2026-04-28", "-9.00", "CAFE")], day_first))
    deliver(connection, app, short_export(SPENDING[:2], day_first))
    assert days(connection, app) == ["2026-04-28", "2026-05-01", "2026-05-02"]


def test_a_pdfs_edits_are_a_review_item_and_its_making_is_a_plain_fact(connection, app):
    def finish(pdf):
        pdf.set_producer("Larkspur Print 4")
        pdf.set_creation_date(datetime(2026, 1, 15, 8, tzinfo=UTC))
        pdf.set_fill_color(255)
        pdf.rect(310, 154, 42, 11, style="F")

    outcome = deliver(connection, app, draw(COLUMNS + "Page 1 of 3", finish=finish))
    [item], [delivery] = rows_of(connection, "review_queue", app), rows_of(connection, "deliveries", app)
    assert (item["kind"], "2,000.00 is covered" in item["detail"]) == ("edited_statement", True)
    assert (delivery["pdf_producer"], delivery["pdf_created_at"].astimezone(UTC).hour) == ("Larkspur Print 4", 8)
    assert outcome.files[0].notes == [delivery["note"]] == ["by its page numbers, the file lacks page 2 to 3"]
