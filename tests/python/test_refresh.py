"""A refresh writes only what has changed, and leaves what a first refresh would."""

import pytest

from support import deliver, plaid, statement

STEPS = """
    select replace(viewname, '__logic', '') as name from pg_views
    where schemaname = current_schema() || '_internal' and viewname ~ '__logic$'
"""
ROWS = [
    *((f"2026-05-{day:02}", "-250.25", "OAK RIVER FUNDING") for day in (4, 11, 18, 25)),
    *[("2026-05-06", "-4.55", "BLUE DOOR COFFEE")] * 2,
    ("2026-05-12", "900.15", "TILLPOINT PAYOUT"),
    ("2026-05-13", "-900.15", "RETURNED DEPOSIT"),
]


def feed(rows):
    return plaid([(f"id-{number}", *row) for number, row in enumerate(rows)])


def cells(connection, app, columns="cast(row(step.*) as text)"):
    """By step, for those that have rows."""
    query = "select {} as cell from {} as step where application_id = %s"
    found = {
        step["name"]: sorted(row["cell"] for row in connection.execute(query.format(columns, step["name"]), [app]))
        for step in connection.execute(STEPS).fetchall()
    }
    return {name: rows for name, rows in found.items() if rows}


def versions(connection, app):
    """Postgres marks each row with the transaction that wrote it."""
    return cells(connection, app, "cast(xmin as text)")


def refresh(connection, app):
    connection.execute("select analyse_application(%s)", [app])


@pytest.fixture
def app(app, connection):
    deliver(connection, app, feed(ROWS), as_of="2026-06-01")
    late = [("2026-05-05", *ROWS[0][1:]), *ROWS[1:], ("2026-05-20", "75.00", "COUNTER DEPOSIT")]
    deliver(connection, app, statement(late, "2026-05-01", "2026-05-31"))
    return app


def test_a_refresh_with_nothing_changed_writes_no_steps_rows(connection, app):
    before = versions(connection, app)
    assert {"int_rows_matched", "int_payment_series", "int_account_calendar", "int_review_items"} <= set(before)
    refresh(connection, app)
    assert versions(connection, app) == before


def test_a_new_row_leaves_the_stored_rows_of_other_payments_alone(connection, app):
    before = versions(connection, app)["int_rows_matched"]
    deliver(connection, app, plaid([("new", "2026-06-20", "-7.00", "FERRY")]), as_of="2026-06-21")
    after = versions(connection, app)["int_rows_matched"]
    assert len([version for version in after if version in before]) == len(before) == len(after) - 1


def test_rows_that_come_change_and_go_leave_each_step_as_a_first_refresh_would(connection, app):
    deliver(connection, app, feed([*ROWS[:3], ("2026-05-26", "-251.00", "OAK RIVER"), *ROWS[4:]]), as_of="2026-06-02")
    with connection.transaction(force_rollback=True):  # The lost row would fail other tests' builds.
        connection.execute("delete from source_rows where application_id = %s and amount = 75", [app])
        refresh(connection, app)
        amended = cells(connection, app)
        for step in amended:
            connection.execute(f"delete from {step} where application_id = %s", [app])
        refresh(connection, app)
        assert cells(connection, app) == amended


@pytest.mark.parametrize(
    "damage",
    [
        "update int_rows_matched set amount = amount * 1.0 where application_id = %s",
        "update int_rows_matched set transaction_id = null where application_id = %s and amount = 75",
        "insert into int_rows_matched select * from int_rows_matched where application_id = %s and amount = 75",
    ],
    ids=["equal but printed otherwise", "no key", "one key twice"],
)
def test_a_refresh_mends_a_stored_row(connection, app, damage):
    before = cells(connection, app)
    assert connection.execute(damage, [app]).rowcount
    refresh(connection, app)
    assert cells(connection, app) == before
