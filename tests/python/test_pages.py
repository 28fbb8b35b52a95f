import httpx
import pytest
from playwright.sync_api import expect
from web_support import TOKEN, chromium, serving

from bankdedup.review import decisions

from support import amounts, bank_csv, deliver, plaid

MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>"
FEED = plaid([("a", "2026-05-04", "-4.50", MARKUP), ("b", "2026-05-06", "900", "Invoice 12")])
EXPORT = bank_csv([("2026-05-04", "-4.50", "COFFEE"), ("2026-05-06", "900.00", "DEPOSIT")])


@pytest.fixture(scope="module")
def client(database):
    with serving(database) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def test_an_underwriter_uploads_decides_and_sees_the_total_change(client, browser, connection, app):
    app += "/<i>&"
    deliver(connection, app, FEED)
    page = browser.new_page()
    errors = []
    page.on("console", lambda message: errors.append(message.text))
    page.goto(str(client.base_url))
    page.get_by_label("Your name").fill("credit desk")
    page.get_by_label("Token").fill(TOKEN)
    press(page, "Sign in")
    page.get_by_label("Search by name").fill(app.upper())
    press(page, "Search")
    page.get_by_role("link", name=app).click()
    total = page.locator("[data-figure=inflow]")
    expect(total).to_have_text("900.00")

    page.get_by_role("link", name="Add files").click()
    entries = bank_csv([("2026-05-20", "250.00", MARKUP)])
    page.get_by_label("Files").set_input_files({"name": "cash.csv", "mimeType": "text/csv", "buffer": entries})
    page.get_by_text("Details that the files").click()
    for label, value in {"Source": "manual", "last digits": "4417", "Currency": "USD"}.items():
        page.get_by_label(label).fill(value)
    press(page, "Preview")
    expect(page.locator("[data-figure=kept]")).to_have_text("3")
    assert amounts(connection, app) == ["-4.50", "900.00"]
    press(page, "Save to")
    page.get_by_role("link", name="Open the report").click()
    expect(total).to_have_text("1,150.00")
    expect(page.locator("#review")).to_contain_text(MARKUP)

    page.locator(".item", has_text="Awaiting bank").get_by_label("Note").fill("No deposit slip")
    press(page, "Exclude 1 row")
    expect(total).to_have_text("900.00")
    assert [(each.author, each.note) for each in decisions.history(connection, app)] == [
        ("credit desk", "No deposit slip")
    ]
    press(page, "Undo")
    expect(total).to_have_text("1,150.00")

    page.get_by_role("link", name="Explain").first.click()
    expect(page.locator(".cards")).to_contain_text("cash.csv, line 2")
    expect(page.locator(".cards")).to_contain_text(MARKUP)
    assert (page.locator("img").count(), page.title(), errors) == (0, "Explain · bankdedup", [])


def test_a_saved_report_searches_its_groups_and_fits_a_phone(browser, cli, connection, app, tmp_path):
    deliver(connection, app, FEED)
    deliver(connection, app, EXPORT, account="4417", currency="USD")
    cli("report", app, "--output", path := tmp_path / "report.html")
    page = browser.new_page(viewport={"width": 380, "height": 700})
    page.goto(path.as_uri())
    groups = page.locator("#groups tbody:visible")
    expect(groups).to_have_count(2)
    page.get_by_label("Search").fill("coffee -4.50")
    expect(groups).to_contain_text([MARKUP])
    expect(groups).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") == 380


def test_pages_need_a_sign_in_and_take_posts_only_from_themselves(client, connection, app):
    deliver(connection, app, FEED)
    row = connection.execute("select * from ledger where application_id = %s and amount > 0", [app]).fetchone()
    form = {"application": app, "id": str(row["transaction_id"]), "decision": "exclude"}
    own = {"origin": str(client.base_url).rstrip("/")}
    with httpx.Client(base_url=client.base_url, headers={"accept": "text/html"}, trust_env=False) as visitor:
        assert visitor.get("/application", params={"name": app}).headers["location"] == "/sign-in"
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
        assert amounts(connection, app) == ["-4.50", "900.00"]
        assert visitor.post("/decide", data=form, headers=own).status_code == 303
        assert amounts(connection, app) == ["-4.50"]
        visitor.post("/sign-out", headers=own)
        assert visitor.get("/", headers={"cookie": cookie.partition(";")[0]}).status_code == 303


def test_the_list_is_paged_and_a_page_searches_all_rows(client, connection, app):
    connection.execute("select begin_change(%s || '-' || number) from generate_series(10, 69) as number", [app])
    first = client.get("/", params={"search": app}).text
    second = client.get("/", params={"search": app, "after": f"{app}-59"}).text
    assert [(page.count(f">{app}-"), "Next page" in page) for page in (first, second)] == [(50, True), (10, False)]
    connection.execute("delete from applications where starts_with(application_id, %s)", [app])
    deliver(connection, app, FEED)
    found = client.get("/application", params={"name": app, "search": "INVOICE"}).text.partition('id="duplicates"')[2]
    assert ("Invoice 12" in found, "onerror" in found) == (True, False)
    assert "attachment" in client.get("/report", params={"name": app}).headers["content-disposition"]
    assert [client.get("/application", params={"name": name}).status_code for name in ("nobody", "\0")] == [404, 422]
