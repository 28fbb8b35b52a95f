import json
import re
import stat
from decimal import Decimal

import pytest

from bankdedup.review import categories, decisions
from bankdedup.web import text
from bankdedup.web.rendering import render
from bankdedup.web.report import read_figures, report_context, report_page

from support import bank_csv, deliver, plaid, statement

ROWS = [("2026-05-04", "-4.50", "<b>Coffee</b>"), ("2026-05-06", "900", "From 4111 1111 1111 1234")]


def test_the_report_is_private_masked_and_self_contained(cli, connection, app, tmp_path):
    number = {"account_number": "000123454417"}
    deliver(connection, app, statement(ROWS, "2026-05-01", "2026-05-31", **number), name="000123454417.json")
    deliver(connection, app, statement([("2026-07-03", "1", "Interest")], "2026-07-01", "2026-07-31", **number))
    deliver(connection, app, plaid([(row[0], *row) for row in ROWS]))
    cli("report", app, "--output", path := tmp_path / "report.html")
    page = path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert re.findall(r'data-figure="inflow">(.*?)<', page) == ["901.00"]
    for shown in ["1,801.00 before", "No source covers this month", "1 gap", "From ••••1234", "&lt;b&gt;Coffee"]:
        assert shown in page
    for hidden in ["12345", "4111", "<b>Coffee", "<form", "src=", "url(", "http:", "https:"]:
        assert hidden not in page
    assert "no application" in cli("report", "nobody", "--output", tmp_path / "none.html", code=1).stderr


def test_the_figures_give_what_each_view_does_for_this_application_alone(connection, app):
    for name in (app, f"{app}-other"):
        deliver(connection, name, statement(ROWS, "2026-05-01", "2026-05-31", off_by="3"))
        deliver(connection, name, plaid([(row[0], *row) for row in ROWS]))
    figures = read_figures(connection, app, max_groups=1, max_items=9, max_entries=9)
    views = {"cashflow_summary": figures.summaries, "cashflow_monthly": figures.months}
    for view, shown in (
        views | {"daily_balances": figures.balances, "statement_reconciliation": figures.statements}
    ).items():
        select = f"select cast(json_agg(entry) as text) as rows from {view} as entry where application_id = %s"
        direct = json.loads(connection.execute(select, [app]).fetchone()["rows"], parse_float=Decimal)
        assert sorted(shown, key=str) == sorted(direct, key=str)
    assert (figures.group_count, figures.item_count, [row["amount"] for row in figures.rows]) == (2, 1, [900, 900])


def test_the_report_leads_with_revenue_and_debts_and_each_figure_opens_to_its_rows(connection, app):
    repayments = [(f"2026-05-{day}", "-500.00", "Quillmark") for day in (11, 18, 25)]
    rows = [*ROWS, ("2026-05-04", "9700.00", "Quillmark"), *repayments]
    deliver(connection, app, statement(rows, "2026-05-01", "2026-05-31"))
    deliver(connection, app, statement([], "2026-04-01", "2026-05-31", account_number="7350", account_type="savings"))
    categories.correct(connection, "other", counterparty="QUILLMARK", application=app, author="desk")
    decisions.undo(connection, decisions.history(connection, app)[0].decision_id, author="desk")
    page = report_page(connection, app)
    assert re.findall(r'data-figure="(\w+)">(.*?)<', page)[:4] == [
        ("adjusted_inflow", "900.00"),
        ("monthly_debt_service", "2,166.67"),
        ("disputed_in", "0.00"),
        ("financing_in", "9,700.00"),
    ]
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r' id="(.*?)"', page))
    borrowed = page.partition('id="rows-USD-financing_in"')[2].partition("</table>")[0]
    assert re.findall(r"<tr><td>.*", borrowed) == [
        "<tr><td>4 May 2026<td>Quillmark<td>Checking ••••4417<td>Repayments follow it<td>9,700.00"
    ]
    for shown in ["for the checking account 4417", "1 account starting late", "Every row of QUILLMARK"]:
        assert shown in page


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (plaid([]), "no posted transactions"),
        (plaid([("a", "2026-05-04", "-1", "Tea", {"pending": True})]), "Duplicates"),
        (bank_csv([("2026-05-04", "-0.125", "Tea")]), "−0.125"),
        (statement([], "2026-05-01", "2026-05-31", opening="0"), "Ledger ties"),
        (
            plaid([("a", "2026-04-06", "-1", "Tea", {"iso_currency_code": "EUR"}), ("b", "2026-04-08", "2", "Fee")]),
            "other currencies",
        ),
    ],
    ids=["no rows", "pending", "no currency", "quiet month", "two currencies"],
)
def test_a_thin_application_still_has_a_report(connection, app, content, shown):
    deliver(connection, app, content)
    page = render("report.html", author="desk", **report_context(connection, app, is_served=True))
    assert shown in page
    assert not re.search(r"\bNone\b", page)


def test_long_numbers_are_masked_however_they_are_grouped_and_dates_are_not():
    assert text.masked("GB29 NWBK 6016 1331 9268 19, 12-3456-7890123-00") == "GB29 NWBK ••••6819, ••••2300"
    assert text.masked("acct12345678_2026-05-31-2.csv check 1042") == "acct••••5678_2026-05-31-2.csv check 1042"
    assert text.masked_around_amounts("12345678 is off by 1234567.00.") == "••••5678 is off by 1234567.00."


def test_a_files_name_and_a_note_keep_their_dates_and_sums_and_lose_account_numbers():
    kept = ["Statement_20250430.pdf", "20250401-20250430.csv", "Activity_20250430123055.CSV", "04302025.pdf"]
    kept += [
        "202504.ofx",
        "checking-12-2026-03-01.csv",
        "4417 04.30.2025.pdf",
        "loan of 125000",
        "borrowed 12500000 and 1234567.89",
    ]
    assert [text.written(each) for each in kept] == kept
    masked = ["acct 12345678", "000123454417_20250430.pdf", "4111 1111 1111 1000", "12-3456-7890123-00"]
    assert [text.written(each) for each in masked] == ["acct ••••5678", "••••4417_20250430.pdf", "••••1000", "••••2300"]


def test_a_page_gives_no_advice_that_needs_a_command_line():
    advice = "Save the response as it was sent, or name its --source: plaid, mx. Try again. Run `bankdedup stop` first."
    assert text.for_browser(advice) == "Save the response as it was sent. Try again."


def test_a_pull_on_the_first_adds_no_month(connection, app):
    pull = json.loads(plaid([(row[0], *row) for row in ROWS]))
    pull["accounts"][0]["balances"] = {"current": 5000, "iso_currency_code": "USD"}
    deliver(connection, app, json.dumps(pull).encode(), as_of="2026-06-01T06:00", period_end="2026-06-01")
    assert re.findall(r"<th>(\w+ 2026)", report_page(connection, app)) == ["May 2026"]
