"""The same bytes are one delivery, whatever was said about them before."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec import structs

from bankdedup.loading import Submission, load_application, parse_hints
from bankdedup.loading.corrections import correct_delivery, stored_details
from bankdedup.review import accounts
from bankdedup.review.decisions import decide

from support import amounts, bank_csv, deliver, plaid, rows_of

ROWS = [("2026-05-14", "-4.50", "CAFE"), ("2026-05-15", "-82.10", "GROCER"), ("2026-05-19", "3000.00", "PAYROLL")]
EXPORT, WHOLE = bank_csv(ROWS), ["-82.10", "-4.50", "3000.00"]


def file(app, name, content=EXPORT, **hints):
    return Submission(content, parse_hints({"application": app, **hints}), name)


def ledger(connection, app):
    return [(row["amount"], row["currency"], row["account_id"]) for row in rows_of(connection, "ledger", app, "amount")]


@pytest.mark.parametrize(
    ("wrong", "right", "change"),
    [
        ({"currency": "EUR"}, {"currency": "USD"}, "currency EUR -> USD"),
        ({}, {"account_type": "savings"}, "account_type none -> savings"),
        ({"account": "12345678"}, {"account": "12344417"}, "account 5678 -> 4417"),
        ({"as_of": "2027-06-01"}, {"as_of": "2026-06-01"}, "as_of 2027-06-01 -> 2026-06-01"),
        ({"source": "manual", "currency": "USD"}, {"currency": "USD"}, "source manual -> none"),
        ({"profile": '#\nspending = "positive"'}, {"profile": '#\nspending = "negative"'}, "another profile"),
    ],
)
def test_new_details_leave_what_loading_them_first_would_have(connection, app, wrong, right, change):
    with connection.transaction(force_rollback=True):
        deliver(connection, app, EXPORT, **right)
        expected = ledger(connection, app)
    [old] = deliver(connection, app, EXPORT, **wrong).files
    [new] = deliver(connection, app, EXPORT, **right).files
    assert (new.replaced, new.changes) == ([old.delivery_id], [change])
    assert ledger(connection, app) == expected and len(rows_of(connection, "deliveries", app)) == 1


def test_the_command_says_so_and_a_run_with_no_details_undoes_nothing(cli, connection, app, tmp_path):
    (tmp_path / "may.csv").write_bytes(EXPORT)
    load = ("ingest", tmp_path / "may.csv", "--application", app)
    cli(*load, "--currency=EUR", "--apply")
    assert "may.csv replaces its earlier delivery: currency EUR -> USD." in cli(*load, "--currency=USD").stdout
    assert {currency for _, currency, _ in ledger(connection, app)} == {"EUR"}
    assert json.loads(cli(*load, "--currency=USD", "--apply", "--json").stdout)[0]["files"][0]["replaced"]
    assert "keeps the details that it has (currency USD)" in cli(*load, "--apply").stdout
    assert [currency for _, currency, _ in ledger(connection, app)] == ["USD"] * 3


def test_a_refused_correction_leaves_the_earlier_delivery(connection, app):
    deliver(connection, app, EXPORT, currency="EUR")
    deliver(connection, app, EXPORT, profile='#\ndate = "Missing"', status="refused")
    assert amounts(connection, app) == WHOLE


def test_a_file_listed_twice_counts_once_and_a_copy_adds_nothing(connection, app):
    batch = [file(app, "may.csv", currency="EUR"), file(app, "may.csv", currency="USD"), file(app, "copy.csv")]
    assert [load_application(connection, batch, apply=True).status for _ in range(2)] == ["loaded", "unchanged"]
    assert [currency for _, currency, _ in ledger(connection, app)] == ["USD"] * 3


def test_equal_files_that_are_plainly_two_deliveries_both_stay(connection, app):
    twins = [file(app, f"{digits}.csv", account=digits) for digits in ("1111", "2222")]
    load_application(connection, twins, apply=True)
    assert load_application(connection, twins[:1], apply=True).status == "unchanged"
    quiet = plaid([("a", *ROWS[0])], mask="3333")
    for day in ("2026-06-02", "2026-06-01"):
        deliver(connection, app, quiet, name=f"{day}.json", as_of=day)
    assert len(rows_of(connection, "deliveries", app)) == 4


def test_bytes_that_an_earlier_release_stored_twice_travel_in_a_bundle_and_can_be_mended(
    cli, connection, app, tmp_path
):
    twice = [file(app, "may.csv", currency=currency) for currency in ("EUR", "USD")]
    load_application(connection, twice, apply=True, is_restoring=True)
    connection.execute("update delivery_log set loaded_at = clock_timestamp() where application_id = %s", [app])
    cli("export", "--evidence", app, "--output", tmp_path / "evidence.zip")
    cli("forget", "--application", app, "--apply")
    assert "exactly: 6 rows" in cli("ingest", tmp_path / "evidence.zip", "--apply").stdout
    assert load_application(connection, twice[1:], apply=True).status == "loaded"
    assert [currency for _, currency, _ in ledger(connection, app)] == ["USD"] * 3


def test_corrections_at_once_leave_one_delivery(database, connection, app):
    def load(currency):
        with database.connect() as own:
            deliver(own, app, EXPORT, currency=currency)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(load, ["EUR", "USD", "GBP"]))
    assert amounts(connection, app) == WHOLE


def test_decisions_and_rules_follow_a_corrected_file(connection, app):
    deliver(connection, app, plaid([("a", "2026-06-20", "-9.00", "KIOSK")], mask="7350"))
    [old] = deliver(connection, app, EXPORT, name="may.csv", account="4417").files
    decide(connection, rows_of(connection, "ledger", app, "amount")[0]["transaction_id"], "exclude", author="desk")
    accounts.link(connection, app, "4417", "7350", author="desk")
    hints = structs.replace(stored_details(connection, app, old.delivery_id)[1], currency="USD", account="4418")

    [new] = correct_delivery(connection, app, old.delivery_id, hints).files

    assert stored_details(connection, app, new.delivery_id) == ("may.csv", hints)
    assert amounts(connection, app) == ["-9.00", "-4.50", "3000.00"]
    assert len(rows_of(connection, "accounts", app)) == 1


def test_a_flip_that_mended_the_old_details_does_not_spoil_the_new(connection, app):
    deliver(connection, app, EXPORT, account="4417", account_type="checking", currency="EUR")
    accounts.flip(connection, app, "4417", author="desk")
    deliver(connection, app, EXPORT, account="4417", account_type="checking", currency="USD")
    assert amounts(connection, app) == ["-3000.00", "4.50", "82.10"]
    deliver(connection, app, EXPORT, account="4417", account_type="savings", currency="USD")
    assert amounts(connection, app) == WHOLE


def test_a_correction_can_take_all_details_away_or_move_the_file(connection, app):
    [old] = deliver(connection, app, EXPORT, currency="EUR").files
    [new] = correct_delivery(connection, app, old.delivery_id, parse_hints({"application": app})).files
    assert {currency for _, currency, _ in ledger(connection, app)} == {"XXX"}
    correct_delivery(connection, app, new.delivery_id, parse_hints({"application": f"{app}-b"}))
    assert (rows_of(connection, "freshness", app), amounts(connection, f"{app}-b")) == ([], WHOLE)
