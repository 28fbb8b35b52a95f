import json
import re

from bankdedup.review.decisions import decide
from bankdedup.review.explain import explain
from bankdedup.review.reasons import MATCH_REASONS

from support import deliver, plaid, rows_of, statement


def load_group(connection, app):
    for day, text in [("10", "SQ *BLUE"), ("11", "BLUE DOOR [bold]")]:
        rows = [("coffee", "2026-05-04", "-4.50", text)]
        deliver(connection, app, plaid(rows), name=f"pull-{day}.json", as_of=f"2026-05-{day}")
    content = statement([("2026-05-04", "-4.50", "BLUE DOOR COFFEE")], "2026-05-01", "2026-05-31")
    deliver(connection, app, content, name="may-000123454417.json")
    return [row["transaction_id"] for row in rows_of(connection, "transactions", app, "source")]


def test_a_group_shows_each_original_its_place_its_versions_and_the_reasons(connection, app):
    feed_id, statement_id = load_group(connection, app)
    found = explain(connection, statement_id)
    kept, copy = found.rows
    assert (found.kept_id, found.why_kept) == (feed_id, "Where both have a row, plaid is trusted over statement.")
    assert [(each.file_name, each.written["description"], each.written["amount"]) for each in kept.versions] == [
        ("pull-11.json", "BLUE DOOR [bold]", 4.5),
        ("pull-10.json", "SQ *BLUE", 4.5),
    ]
    assert (copy.versions[0].file_name, copy.versions[0].line_number) == ("may-****4417.json", 1)
    assert copy.rule == MATCH_REASONS["same_day"]


def test_a_decision_is_shown_as_the_reason(connection, app):
    feed_id, statement_id = load_group(connection, app)
    made = decide(connection, feed_id, "duplicate_of", target=statement_id, author="credit desk")
    found = explain(connection, feed_id)
    assert (found.kept_id, found.why_kept, found.decisions) == (statement_id, "A person chose it.", [made])


def test_the_command_takes_a_providers_id_and_prints_text_or_json(cli, connection, app):
    feed_id, statement_id = load_group(connection, app)
    text = cli("explain", "coffee", "--application", app).stdout
    assert re.search(r"BLUE DOOR \[bold\] +BLUE DOOR COFFEE", text) and "pull-10.json:1" in text
    assert json.loads(cli("explain", statement_id, "--json").stdout)["kept_id"] == str(feed_id)
    assert "--application" in cli("explain", "coffee", code=1).stderr
    assert "no transaction" in cli("explain", "tea", "--application", app, code=1).stderr


def test_an_id_that_two_accounts_share_asks_which_is_meant(cli, connection, app):
    for mask in ("1111", "2222"):
        deliver(connection, app, plaid([("one", "2026-05-04", "-1", "FEE")], account=mask, mask=mask))
    assert "2 transactions have the id" in cli("explain", "one", "--application", app, code=1).stderr
