"""An underwriter's whole job, in Chromium. All the tests share one server and one browser."""

import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import httpx
import pypdfium2
import pytest
from borrower_files import APRIL, MAY, export, feed, printed_statement, with_repeats, zipped
from msgspec import structs
from ofxtools import OFXTree
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook
from web_support import TOKEN, chromium, serving

from bankdedup.loading import load_application
from bankdedup.loading.manifest import gather
from bankdedup.review import decisions, rosters

from support import ROOT, amounts, bank_csv, deliver, plaid, rows_of, statement

MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>"
PHONE = {"width": 380, "height": 700}
APRIL_PDF = printed_statement(APRIL, "1 April 2026 to 30 April 2026")
IN_CHECKING = {"account": "4417", "currency": "USD", "account_type": "checking"}

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def client(database):
    with serving(database) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def desk(browser, client):
    """A tab that is signed in."""
    page = browser.new_context(base_url=str(client.base_url)).new_page()
    page.goto("/")
    sign_in(page, "credit desk")
    return page


@pytest.fixture
def page(desk):
    errors = []

    def note(error):
        errors.append(error)

    desk.on("pageerror", note)
    desk.set_viewport_size({"width": 1200, "height": 800})
    yield desk
    desk.remove_listener("pageerror", note)
    assert (errors, desk.locator("img").count()) == ([], 0)


def sign_in(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Token").fill(TOKEN)
    press(page, "Sign in")
    expect(page.locator(".bar")).to_contain_text(name)


def visit(page, path, app, **parameters):
    page.goto(str(httpx.URL(path, params={"name": app, **parameters})))


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def follow(scope, name):
    scope.get_by_role("link", name=name).first.click()


def card(page, text):
    return page.locator(".item", has_text=text).first


def decide(scope, name, note=None, **changes):
    """Press a button, check the changes that it announces, and confirm."""
    page = getattr(scope, "page", scope)
    press(scope, name)
    dialog = page.get_by_role("dialog")
    for figure, change in changes.items():
        expect(dialog.locator(f"[data-effect={figure}] td").last).to_have_text(change)
    if note:
        dialog.get_by_label("Note").fill(note)
    press(dialog, "Confirm")
    expect(page.locator("#receipt")).not_to_be_empty()


def choose(field, files):
    field.set_input_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


def upload(page, app, files):
    page.goto("/upload")
    page.get_by_label("Application").fill(app)
    choose(page.get_by_label("Files"), files)
    press(page, "Preview")


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    return page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_mixed_files_are_mended_one_by_one_and_end_as_a_spreadsheet(page, connection, app, tmp_path):
    deliver(connection, app + " Café", feed(MAY))
    savings = b"Date,Description,Amount\n03/04/2026,Interest paid,1.25\n05/04/2026,Account fee,-7.00\n"
    (broken := tmp_path / "may.csv").write_bytes(export(MAY).replace(b"-198.15", b"lost"))
    archive = zipped({"Statement_20260430.pdf": APRIL_PDF, "savings.csv": savings, "__MACOSX/._x": b"x"})
    upload(page, app + " cafe", {"mail.zip": archive, "may.csv": broken.read_bytes(), "logo.csv": b""})
    expect(card(page, "Statement_20260430.pdf")).to_contain_text(
        re.compile(r"••••4417\s+1 Apr – 30 Apr 2026 · 4 rows\s+In 4,200.00\s+Out 2,126.50 USD")
    )
    expect(page.locator("#draft")).to_contain_text("is a new application")
    expect(page.locator("#draft")).not_to_contain_text(re.compile(r"--\w|profile|TOML"))
    expect(page.get_by_role("button", name="Save to")).to_have_count(0)
    assert fits_a_phone(page)

    card(page, "logo.csv").get_by_label("Leave out").check()
    asked = card(page, "Is 03/04/2026 the 3rd of April?")
    asked.get_by_label("Yes, 3 April 2026").check()
    asked.get_by_text("Details that the file").click()
    asked.get_by_label("last digits").fill("7350")
    asked.get_by_label("Currency").fill("usd")
    press(page, f"Use {app} Café")
    expect(card(page, "savings.csv")).to_contain_text(re.compile(r"••••7350\s+3 Apr – 5 Apr 2026"))
    expect(card(page, "may.csv")).to_contain_text("Line 4")
    broken.write_bytes(export(MAY))
    card(page, "may.csv").get_by_label("Choose it again").set_input_files(broken)
    expect(card(page, "may.csv")).to_contain_text("In 3,005.00")
    expect(page.locator("[data-effect=inflow] td")).to_have_text(["3,005.00", "7,206.25", "+4,201.25"])
    app += " Café"
    assert len(amounts(connection, app)) == 4
    page.get_by_role("button", name="Save to").dblclick()
    expect(page.locator("#receipt")).to_contain_text("Saved 3 files")
    assert [row["hints"].get("account") for row in rows_of(connection, "delivery_log", app, "file_name")].count(
        "7350"
    ) == 1

    follow(page.locator(".tabs"), "Ledger")
    saved = {}
    for label in ("Excel", "CSV", "OFX"):
        with page.expect_download() as download:
            follow(page, f"Download {label}")
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        saved[label] = path
    header, *lines = (
        CalamineWorkbook.from_path(saved["Excel"]).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert sorted(f"{line[header.index('amount')]:.2f}" for line in lines) == sorted(amounts(connection, app))
    rows = list(csv.DictReader(io.StringIO(saved["CSV"].read_text(encoding="utf-8-sig"))))
    assert {row["account_label"][-8:] for row in rows} == {"****4417", "****7350"}
    (tree := OFXTree()).parse(saved["OFX"])
    assert {row.fitid for each in tree.convert().statements for row in each.transactions} == {
        row["payment_id"] for row in rows
    }


def test_a_rosters_objection_is_accepted_for_one_upload(page, connection, app):
    rosters.enrol(connection, app, "plaid", ["4417"], "expected")
    rosters.set_limit(connection, app, "plaid", 1)
    upload(page, app, {"may.json": feed(MAY)})
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"its limit is 1\. Check the export's dates\.$"))
    expect(card(page, "may.json")).to_contain_text("In 3,005.00")
    page.get_by_label("Accept “Too many rows”").check()
    press(page, "Preview again")
    press(page, "Save to")
    expect(page.locator("[data-figure=inflow]")).to_have_text("3,005.00")


def test_a_scan_is_read_after_its_request_has_ended(page, connection, app):
    photo = io.BytesIO()
    pypdfium2.PdfDocument(APRIL_PDF)[0].render(scale=2.5, crop=(0, 580, 250, 0)).to_pil().save(photo, "PNG")
    upload(page, app, {"IMG_2041.png": photo.getvalue()})
    expect(page.locator("#working")).to_contain_text(re.compile(r"Reading IMG_2041.png[\s\S]*scanned page\."))
    page.goto("/upload")
    follow(page, app)
    press(page, "Save to")
    expect(page.locator("#receipt")).to_contain_text("Saved 1 file")
    assert amounts(connection, app) == ["-1850.00", "-212.40", "-64.10", "4200.00"]


def test_a_file_is_corrected_given_to_another_borrower_and_removed(page, connection, app):
    deliver(connection, app, feed(MAY), name="may.json")
    deliver(connection, app, export(APRIL), name="april.csv", account="000123459001", currency="EUR")
    deliver(connection, app, feed(APRIL, account="stray", mask="1111"), name="stray.json")
    visit(page, "/files", app)
    assert fits_a_phone(page)
    decide(card(page, "stray.json"), "Remove", kept="−4")
    expect(page.locator(".item")).to_have_count(2)
    press(card(page, "april.csv"), "Correct its details")
    expect(page.get_by_label("last digits")).to_have_value("9001")
    page.get_by_label("Currency").fill("USD")
    press(page, "Preview again")
    press(page, "Save to")
    expect(page.locator("[data-figure=inflow]")).to_have_text("7,205.00")

    visit(page, "/files", app)
    press(card(page, "april.csv"), "Correct its details")
    page.get_by_label("Application").fill(other := f"{app}/<i>&")
    press(page, "Preview again")
    press(page, "Save to")
    expect(page.locator("h1")).to_have_text(other)
    assert (len(amounts(connection, app)), len(amounts(connection, other))) == (4, 4)
    follow(page.locator(".tabs"), "Files")
    decide(page, "Remove this application", inflow="−4,200.00")
    expect(page.locator("h1")).to_have_text("Applications")
    assert rows_of(connection, "delivery_log", other) == rows_of(connection, "freshness", other) == []


def test_accounts_are_joined_named_split_and_flipped_and_the_print_says_so(page, connection, app):
    deliver(connection, app, feed(MAY))
    deliver(connection, app, feed(MAY[1:], account="new-card", mask="9001"))
    deliver(connection, app, statement(APRIL, "2026-03-01", "2026-04-30"), name="spring.json")
    deliver(connection, app, statement([("2026-01-09", "-30", "FEE")], "2026-01-01", "2026-01-31", opening="1030"))
    visit(page, "/application", app)
    doubled = card(page, "One account or two?")
    expect(doubled.get_by_role("button")).to_have_text(["They are one account", "They are two accounts"])
    doubled.scroll_into_view_if_needed()
    top = page.locator("#review").bounding_box()["y"]
    decide(doubled, "They are one account", "Card replaced", inflow="−3,005.00", accounts="−1")
    expect(page.locator("#receipt")).to_contain_text("Money in is now 7,205.00 USD, from 10,210.00")
    assert page.locator("#review").bounding_box()["y"] == pytest.approx(top, abs=2)
    decide(card(page, "Days with no records"), "Accept as it is", "loan of 125000 " + "x" * 150, inflow="None")

    sheets = [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(page.pdf())]
    assert len(sheets) > 1 and all(app in each for each in sheets)
    printed = " ".join(" ".join(sheets).split())
    assert re.search(
        r"Accepted Days with no records · .*••••\d{4} · 1 Feb – 28 Feb 2026 · [\d,.]+ USD at stake", printed
    )
    assert re.search(r"Joined accounts.* 13 May – 27 May 2026 · 3,221.90 USD", printed)
    assert "loan of 125000" in printed
    assert fits_a_phone(page)
    undo = page.get_by_role("button", name="Undo").first.bounding_box()
    assert undo["x"] + undo["width"] <= PHONE["width"]
    assert page.locator("#decisions td").first.bounding_box()["width"] > 300
    page.locator(".scroll:has(.months)").first.evaluate("box => box.scrollTo(500, 0)")
    assert page.locator(".months tbody th").first.bounding_box()["x"] >= 0

    follow(page.locator(".tabs"), "Accounts")
    page.get_by_label("Name").fill(f"Trading {MARKUP}")
    decide(page, "Rename")
    page.get_by_label("Type").select_option("Savings")
    decide(page, "Set type")
    expect(page.locator("#accounts h3")).to_contain_text([re.compile(f"Trading {MARKUP} .* Savings")])
    decide(page.locator(".source", has_text="statement"), "Swap in and out", inflow="−2,043.50")
    decide(page, "Undo", inflow="+2,043.50")
    decide(page.locator(".source", has_text="plaid 2"), "Split off", accounts="+1")
    assert fits_a_phone(page)
    card(page, "statement").get_by_label("Same account as").select_option(index=1)
    decide(card(page, "statement"), "Join", accounts="−1")
    follow(page.locator(".tabs"), "Files")
    decide(card(page, "spring.json"), "Move", accounts="+1")


def test_statements_and_signs_are_settled_from_their_items(page, connection, app):
    deliver(connection, app, statement(APRIL, "2026-04-01", "2026-04-30"))
    deliver(connection, app, statement(MAY, "2026-05-01", "2026-05-31", off_by="40"), name="misread.json")
    fuel = {
        "id": 1,
        "accountId": 7,
        "amount": 41.5,
        "status": "active",
        "postedDate": 1777896000,
        "description": "Fuel",
    }
    deliver(
        connection,
        app,
        json.dumps({"transactions": [fuel]}).encode(),
        source="finicity",
        currency="USD",
        account="9001",
    )
    for start, end, opening in (("2026-03-01", "2026-03-31", "1000"), ("2026-04-01", "2026-04-30", "9000")):
        deliver(
            connection,
            app,
            statement([(end, "-12", "FEE")], start, end, opening=opening, account_number="000123457350"),
        )
    deliver(connection, app, bank_csv([("2026-04-20", "250.00", "CASH SALE")]), source="manual", **IN_CHECKING)
    visit(page, "/application", app)
    decide(card(page, "Statements disagree"), "It is of another account", accounts="+1")
    decide(card(page, "Entered by hand"), "Exclude 1 row", inflow="−250.00")
    decide(card(page, "Bank account or card?"), "Credit card", inflow="−41.50", outflow="+41.50")
    decide(card(page, "misread.json: Its rows miss"), "Remove the file", inflow="−3,005.00")
    expect(page.locator("#review")).not_to_contain_text(
        re.compile("Statements disagree|Statement does not add up|account or card")
    )


@pytest.mark.parametrize(
    ("case", "title", "button"),
    [
        ("frollo-reconsent-twins", "Transactions listed twice", "Count separately"),
        ("doctored-deposit", "Deposit that only a statement shows", "Exclude 1 row"),
        ("feed-outage-filled", "Days missing from a source", "Accept as it is"),
        ("main-account-starts-late", "Account missing", "Accept as it is"),
        ("source-sign-inverted", "Money in and out were swapped", "It is another account"),
    ],
)
def test_other_kinds_of_item_are_settled_by_their_buttons(page, connection, app, case, title, button):
    files = gather([ROOT / "tests" / "cases" / case], [], {}).submissions
    load_application(
        connection, [replace(each, hints=structs.replace(each.hints, application=app)) for each in files], apply=True
    )
    visit(page, "/application", app)
    decide(card(page, title), button)
    expect(card(page, title)).to_have_count(0)


def test_one_of_two_equal_debits_is_parted_and_no_real_payment_vanishes(page, connection, app):
    twins = [("2026-05-20", "-75.00", "WREN COURIERS")] * 2
    deliver(connection, app, feed(MAY + twins))
    deliver(connection, app, export(MAY + twins), name="may.csv", **IN_CHECKING)
    visit(page, "/ledger", app, search="wren")
    follow(page, "WREN COURIERS")
    expect(page.locator(".title")).to_contain_text("Everyday ••••4417")
    expect(page.locator(".cards")).to_contain_text("plaid is trusted over csv")
    copy_id = card(page, "may.csv").locator("[name=id]").input_value()
    decide(page, "Not a duplicate", outflow="+75.00")
    page.goto(str(httpx.URL("/explain", params={"application": app, "id": copy_id})))
    decide(page, "Exclude", outflow="−75.00")
    press(page.locator("tr", has_text="Counted separately"), "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("First undo the exclusion")
    assert amounts(connection, app).count("-75.00") == 2


def test_excluding_one_card_of_a_doubtful_pair_leaves_the_other(page, connection, app):
    deliver(connection, app, with_repeats(MAY, MAY[-1:]))
    visit(page, "/application", app)
    follow(card(page, "Two equal transactions"), "Explain")
    decide(page, "Exclude", inflow="None")
    assert amounts(connection, app).count("3005.00") == 1


def test_an_item_that_has_changed_is_not_decided_and_a_double_click_decides_once(page, client, connection, app):
    deliver(connection, app, statement(MAY, "2026-05-01", "2026-05-31"))
    extra = [("2026-05-21", "-310.00", MARKUP), ("2026-05-22", "-2400.00", "OAK RIVER GROUP")]
    deliver(connection, app, feed(MAY + extra[:1]), as_of="2026-06-02")
    visit(page, "/application", app)
    deliver(connection, app, feed(MAY + extra), as_of="2026-06-03")
    press(page, "Exclude 1 row")
    expect(page.get_by_role("dialog")).to_contain_text("This item has changed")
    follow(page.get_by_role("dialog"), "Go back")
    expect(page.locator("#review")).to_contain_text("OAK RIVER GROUP")
    assert decisions.history(connection, app) == []

    for name, standing in (("Exclude 2 rows", 4), ("Undo", 6)):
        page.get_by_role("button", name=name).dblclick()
        expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
        fields = page.locator("dialog form").evaluate("form => Object.fromEntries(new FormData(form))")
        page.get_by_role("button", name="Confirm").dblclick()
        expect(page.locator("#receipt")).to_contain_text("Money out is now")
        assert client.post("/decide", data=fields).status_code == 303  # As a browser with no script would.
        assert (len(decisions.history(connection, app)), len(amounts(connection, app))) == (1, standing)


def test_a_change_is_saved_only_with_the_effect_that_was_shown_and_only_once(client, connection, app):
    deliver(connection, app, feed(MAY))
    form = {"application": app, "decision": "flip", "id": "4417", "effect": "unseen"}

    def shown(response):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', response.text))

    fields = shown(client.post("/decide", data=form))
    deliver(connection, app, feed(MAY + APRIL))
    assert "has changed since you saw this" in (again := client.post("/decide", data=fields)).text
    assert "3005.00" in amounts(connection, app)
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(lambda _: client.post("/decide", data=shown(again)).status_code, range(3))) == {303}
    assert [row["rule"] for row in rows_of(connection, "account_rules", app)] == ["flip_sign"]


def test_the_ledger_is_searched_filtered_and_paged_and_a_category_corrected(page, connection, app):
    fares = [(str(date(2026, 1, 1) + timedelta(day)), f"-{day + 2}.10", "METRO FARE") for day in range(120)]
    deliver(connection, app, feed(fares + MAY))
    visit(page, "/application", app)
    rows = page.locator(".ledger tbody tr")
    searches = {"27 May 2026": "ALDER", "$3,005": "ALDER", "5/27/2026": "ALDER", "CAFE muller −18.75": "Café"}
    for search, found in searches.items():
        page.get_by_label("Search").fill(search)
        with page.expect_navigation():
            press(page, "Search")
        expect(rows).to_contain_text([found])
        expect(rows).to_have_count(1)
    visit(page, "/ledger", app, search="metro")
    expect(rows).to_have_count(100)
    follow(page, "Next page")
    expect(rows).to_have_count(20)
    assert fits_a_phone(page)
    follow(page, "Clear")
    page.get_by_label("From").fill("2026-05-01")
    page.get_by_label("Money").select_option("In")
    expect(page.locator("[data-totals]")).to_have_text("In 3,005.00 USD · Out 0.00 USD")
    follow(page, "ALDER GROCERS")
    page.get_by_label("Category").select_option("Loan or advance")
    page.get_by_label("For").select_option(index=1)
    decide(page, "Change", adjusted_inflow="−3,005.00", financing_in="+3,005.00")
    expect(page.locator("#category h2")).to_contain_text("Loan or advance · A person decided")
    assert fits_a_phone(page)


def test_the_list_shows_the_work_and_ignores_case_and_accents(page, connection, app):
    deliver(connection, f"{app} Zeta", with_repeats(MAY, MAY[-1:]))
    deliver(connection, f"{app} Émile", with_repeats(APRIL + MAY, [APRIL[1], MAY[0]]))
    connection.execute("select begin_change(%s || ' f' || number) from generate_series(10, 58) as number", [app])
    page.goto("/")
    page.get_by_label("Search by name").fill(app.upper())
    press(page, "Search")
    rows = page.locator("tbody tr")
    expect(rows.first).to_contain_text(re.compile(r"Émile\s+2 items\s+3,700.00 AUD"))
    follow(page, "Next page")
    expect(rows).to_contain_text(["Zeta"])
    follow(page, "To review")
    expect(rows.nth(1)).to_contain_text("Zeta")
    page.get_by_label("Search by name").fill(f"emile {app}")
    press(page, "Search")
    expect(rows).to_have_count(1)
    assert fits_a_phone(page)
    connection.execute("delete from applications where starts_with(application_id, %s)", [f"{app} f"])


def test_a_sign_in_leads_back_ends_the_one_before_it_and_says_when_it_ran_out(browser, client, connection, app):
    deliver(connection, app, with_repeats(MAY, MAY[-1:]))
    with browser.new_context(base_url=str(client.base_url)) as context:
        first, second = context.new_page(), context.new_page()
        visit(first, "/application", app)
        sign_in(first, "day desk")
        expect(first.locator("h1")).to_have_text(app)
        (cookie,) = context.cookies()
        second.goto("/sign-in?next=//elsewhere.invalid/")
        sign_in(second, "night desk")
        expect(second.locator("h1")).to_have_text("Applications")
        old = {"cookie": f"{cookie['name']}={cookie['value']}", "authorization": ""}
        assert client.get("/", headers=old).status_code == 401
        press(first, "Accept as it is")
        expect(first.get_by_role("dialog")).to_contain_text("opened by day desk, and night desk has signed in since")

        first.reload()
        press(first, "Accept as it is")
        expect(first.get_by_role("dialog")).to_be_visible()
        press(second, "Sign out")
        expect(second.locator("h1")).to_have_text("Sign in")
        press(first, "Confirm")
        expect(first.get_by_role("alert")).to_contain_text("Your sign-in had run out, so nothing was saved")
        sign_in(first, "night desk")
        expect(first.locator("h1")).to_have_text(app)
    assert decisions.history(connection, app) == []


def test_a_saved_report_searches_its_groups_and_fits_a_phone(page, cli, connection, app, tmp_path):
    deliver(connection, app, plaid([("a", "2026-05-04", "-4.50", MARKUP), ("b", "2026-05-27", "3005", "Invoice 12")]))
    rows = [("2026-05-04", "-4.50", "CAFÉ"), ("2026-05-27", "3005.00", "DEPOSIT")]
    deliver(connection, app, bank_csv(rows), **IN_CHECKING)
    cli("report", app, "--output", path := tmp_path / "report.html")
    page.goto(path.as_uri())
    groups = page.locator("#groups tbody:visible")
    expect(groups).to_have_count(2)
    for search, found in {"cafe -4.50": MARKUP, "$3,005 27 May 2026": "Invoice"}.items():
        page.get_by_label("Search").fill(search)
        expect(groups).to_contain_text([found])
        expect(groups).to_have_count(1)
    assert fits_a_phone(page)


def test_pages_need_a_sign_in_and_take_posts_only_from_themselves(client, connection, app):
    deliver(connection, app, feed(MAY[-2:]))
    row = connection.execute("select * from ledger where application_id = %s and amount > 0", [app]).fetchone()
    form = {"application": app, "id": str(row["transaction_id"]), "decision": "exclude"}
    own = {"origin": str(client.base_url).rstrip("/")}
    with httpx.Client(base_url=client.base_url, headers={"accept": "text/html"}, trust_env=False) as visitor:
        assert visitor.get("/ledger", params={"name": app, "format": "csv"}).headers["location"].startswith("/sign-in?")
        assert visitor.post("/sign-in", data={"name": "desk", "token": "wrong"}, headers=own).status_code == 401
        cookie = visitor.post("/sign-in", data={"name": "desk", "token": TOKEN}, headers=own).headers["set-cookie"]
        assert ("HttpOnly" in cookie, "SameSite=strict" in cookie, TOKEN in cookie) == (True, True, False)
        assert "frame-ancestors 'none'" in visitor.get("/").headers["content-security-policy"]
        for headers in (
            {},
            {"origin": "null"},
            {"origin": "http://127.0.0.1:1"},
            own | {"sec-fetch-site": "same-site"},
        ):
            assert visitor.post("/decide", data=form, headers=headers).status_code == 403
        assert amounts(connection, app) == ["-198.15", "3005.00"]
        assert [visitor.post("/decide", data=form, headers=own).status_code for _ in "12"] == [303, 422]
        assert amounts(connection, app) == ["-198.15"]
        visitor.post("/sign-out", headers=own)
        assert visitor.get("/", headers={"cookie": cookie.partition(";")[0]}).status_code == 303
    assert "attachment" in client.get("/report", params={"name": app}).headers["content-disposition"]
    assert [client.get("/application", params={"name": name}).status_code for name in ("nobody", "\0")] == [404, 422]
