"""A hint fills in only what a file leaves open."""

from datetime import date

from readers import provider_samples as samples

from bankdedup.loading import Submission, load_application
from bankdedup.records import Hints

from support import deliver, statement


def stored(connection, app, columns):
    rows = connection.execute(f"select {columns} from delivery_accounts where application_id = %s order by 1", [app])
    return [tuple(row.values()) for row in rows]


def test_a_hint_that_the_file_contradicts_is_set_aside_and_named(connection, app):
    paper = statement([("2026-05-04", "-4.50", "Coffee")], "2026-05-01", "2026-05-31", currency=None)
    hints = {"account": "4417", "account_type": "credit_card", "currency": "CAD", "period_start": "2026-04-01"}
    [file] = deliver(connection, app, paper, **hints).files
    assert file.set_aside == [
        "account_type credit_card: the file says checking",
        "period_start 2026-04-01: the file says 2026-05-01",
    ]
    assert stored(connection, app, "account_type, currency, period_start") == [("checking", "CAD", date(2026, 5, 1))]


def test_one_name_for_a_connection_does_not_hide_two_logins(connection, app):
    accounts = [samples.simplefin_account(id=login, conn_id=login) for login in ("c1", "c2")]
    response = samples.dump({"errlist": [], "accounts": accounts}).encode()
    submission = Submission(response, Hints(application=app, connection="home"))
    [file] = load_application(connection, [submission], apply=True).files
    assert (stored(connection, app, "connection"), len(file.set_aside)) == ([("c1",), ("c2",)], 1)
