import json

from feed_support import frollo

from support import amounts, deliver, plaid, rows_of

ROWS = [("rent", "2026-05-04", "-900", "HARBOUR LETTINGS"), ("fee", "2026-05-12", "-40", "ACCOUNT FEE")]
ONCE, TWICE = ["-900.00", "-40.00"], ["-900.00", "-900.00", "-40.00", "-40.00"]


def stream_ids(connection, app):
    return [row["stream_id"] for row in rows_of(connection, "streams", app, "stream_id")]


def transaction_ids(connection, app):
    return {row["transaction_id"] for row in rows_of(connection, "transactions", app)}


def test_a_link_joins_two_accounts_changes_no_id_and_can_be_undone(cli, connection, app):
    for mask in ("4417", "9001"):
        deliver(connection, app, plaid(ROWS, account=mask + "-key", mask=mask))
    before = transaction_ids(connection, app)
    assert amounts(connection, app) == TWICE
    assert (
        "credit desk"
        in cli("accounts", "link", "****4417", "9001", "--application", app, "--author", "credit desk").stdout
    )
    assert (amounts(connection, app), transaction_ids(connection, app)) == (ONCE, before)
    cli("accounts", "--application", app, "undo", "4417", "9001")
    assert amounts(connection, app) == TWICE
    assert "no such rule" in cli("accounts", "undo", "4417", "--application", app, code=1).stderr


def test_streams_with_the_same_digits_can_be_separated_and_linked_again(cli, connection, app):
    for key in ("one", "two"):
        deliver(connection, app, plaid(ROWS, account=key))
    before = transaction_ids(connection, app)
    cli("accounts", "separate", stream_ids(connection, app)[0], "--application", app)
    assert (amounts(connection, app), transaction_ids(connection, app)) == (TWICE, before)
    assert "several accounts" in cli("accounts", "flip", "4417", "--application", app, code=1).stderr
    cli("accounts", "link", *(row["account_id"] for row in rows_of(connection, "accounts", app)), "--application", app)
    assert amounts(connection, app) == ONCE


def test_a_flip_inverts_one_stream_until_it_is_undone(cli, connection, app):
    deliver(connection, app, plaid(ROWS))
    assert "signs flipped" in cli("accounts", "flip", "4417", "--application", app).stdout
    assert amounts(connection, app) == ["40.00", "900.00"]
    cli("accounts", "undo", "4417", "--application", app)
    assert amounts(connection, app) == ONCE


def test_a_persons_name_and_type_win_and_settle_assumed_signs(cli, connection, app, tmp_path):
    purchase = {"id": 1, "accountId": 7, "amount": 40, "status": "active", "postedDate": 1777896000}
    deliver(
        connection,
        app,
        json.dumps({"transactions": [purchase | {"description": "Fuel"}]}).encode(),
        account="9001",
        source="finicity",
    )
    assert [row["kind"] for row in rows_of(connection, "review_queue", app)] == ["signs_assumed"]
    cli("accounts", "describe", "9001", "--type", "credit_card", "--application", app)
    cli("accounts", "describe", "9001", "--name", "Van  fuel", "--application", app)
    cli("export", "--evidence", app, "--output", bundle := tmp_path / "bundle.zip")
    cli("forget", "--application", app, "--apply")
    cli("ingest", bundle, "--apply")
    (account,) = rows_of(connection, "accounts", app)
    assert (account["account_label"], account["account_type"]) == ("Van fuel ****9001", "credit_card")
    assert (amounts(connection, app), rows_of(connection, "review_queue", app)) == (["-40.00"], [])
    cli("accounts", "undo", "van fuel", "--application", app)
    assert (amounts(connection, app), rows_of(connection, "accounts", app)[0]["account_name"]) == (["40.00"], None)


def test_accounts_in_two_currencies_cannot_be_linked(cli, connection, app):
    deliver(connection, app, plaid(ROWS, mask="9001"))
    deliver(connection, app, frollo(ROWS))
    assert "AUD and USD" in cli("accounts", "link", "4417", "9001", "--application", app, code=1).stderr
    assert "fits no account" in cli("accounts", "link", "4417", "1234", "--application", app, code=1).stderr


def test_an_excluded_accounts_rows_are_loaded_but_removed_until_it_is_expected(cli, connection, app):
    deliver(connection, app, frollo([ROWS[0], (*ROWS[1], {"account": "9001"})]))
    card = next(row for row in rows_of(connection, "streams", app) if row["last_digits"] == "9001")
    cli("accounts", "exclude", "frollo", card["stream_id"], "--application", app)
    assert [row["status"] for row in rows_of(connection, "transactions", app, "amount")] == ["posted", "removed"]
    cli("accounts", "expect", "Frollo", "Rewards Card", "--application", app)
    assert amounts(connection, app) == ONCE
    shown = json.loads(cli("accounts", "roster", "--application", app, "--json").stdout)
    assert [(row["account"], row["standing"], row["max_new_rows"]) for row in shown] == [("9001", "expected", 200)]
    cli("accounts", "remove", "frollo", "9001", "--application", app)
    assert "guards are off" in cli("accounts", "remove", "frollo", "--application", app).stdout
    assert "one source" in cli("accounts", "expect", "4417", "9001", "--application", app, code=1).stderr


def test_no_listing_shows_a_whole_number(cli, connection, app):
    deliver(connection, app, frollo(ROWS))
    outputs = [
        cli("accounts", *words, "--application", app).stdout
        for words in ([], ["--json"], ["expect", "frollo", "062000124417", "062000127350"], ["show", "--json"])
    ]
    assert all("4417" in text and "06200012" not in text for text in outputs)
