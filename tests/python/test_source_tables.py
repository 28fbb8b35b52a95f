"""Rows that someone's own loader inserts are matched when they commit, with no dbt run."""

import re
import uuid

import psycopg
import pytest

from support import ROOT, amounts, deliver, has_citus, plaid, rows_of, statement

INSERT = """
    insert into plaid_rows (application_id, stream_id, external_id, booking_date, amount, currency, description)
    values (%s, %s, %s, '2026-05-04', %s, 'USD', 'Cafe')
"""


@pytest.fixture(autouse=True)
def needs_triggers(connection):
    if has_citus(connection):
        pytest.skip("Citus has no triggers")


def test_an_inserted_row_shows_on_the_next_query_and_a_newer_version_takes_its_place(connection, app):
    connection.execute(INSERT, [app, "everyday", "a", "4.50"])
    (first,) = rows_of(connection, "transactions", app)
    connection.execute(INSERT, [app, "everyday", "a", "5.50"])
    assert amounts(connection, app) == ["-5.50"]
    assert rows_of(connection, "transactions", app)[0]["transaction_id"] == first["transaction_id"]
    assert [row["is_fresh"] for row in rows_of(connection, "freshness", app)] == [True]


def test_a_row_inserted_into_a_known_stream_is_matched_at_once(connection, app):
    deliver(connection, app, plaid([("a", "2026-05-20", "-9", "Deli")]))
    deliver(connection, app, statement([("2026-05-04", "-4.50", "CAFE")], "2026-05-01", "2026-05-31"))
    stream_id = rows_of(connection, "streams", app, "source")[0]["stream_id"]
    connection.execute(INSERT, [app, stream_id, "b", "4.50"])
    assert amounts(connection, app) == ["-9.00", "-4.50"]
    assert len(rows_of(connection, "transactions", app)) == 3


def test_two_new_streams_from_a_role_that_may_only_insert_are_one_account(connection, database, app):
    role = f"loader_{uuid.uuid4().hex[:8]}"
    connection.execute(f"create role {role}; grant usage on schema {database.schema}_raw to {role}")
    connection.execute(f"grant insert on plaid_rows to {role}")
    try:
        with connection.transaction():
            connection.execute(f"set local role {role}")
            for stream in ("first", "second"):
                for amount in (1, 2, 3, 4):
                    connection.execute(INSERT, [app, stream, f"{stream}{amount}", amount])
    finally:
        connection.execute(f"drop owned by {role}; drop role {role}")
    assert amounts(connection, app) == ["-4.00", "-3.00", "-2.00", "-1.00"]


@pytest.mark.parametrize("table", ["plaid_rows", "source_rows"])
def test_an_update_and_a_delete_are_right_at_commit(connection, app, table):
    for key in ("a", "b"):
        connection.execute(INSERT, [app, "everyday", key, "4.50"])
    connection.execute(f"update {table} set amount = 6 where application_id = %s and external_id = 'a'", [app])
    assert amounts(connection, app) == ["-6.00", "-4.50"]
    connection.execute(
        f"update {table} set application_id = %s where application_id = %s and amount = 6", [app + "2", app]
    )
    assert (amounts(connection, app), amounts(connection, app + "2")) == (["-4.50"], ["-6.00"])
    connection.execute(f"delete from {table} where application_id = %s", [app])
    assert amounts(connection, app) == []


def test_the_unique_index_refuses_a_version_that_it_has(connection, app):
    connection.execute(INSERT, [app, "everyday", "a", "4.50"])
    with pytest.raises(psycopg.errors.UniqueViolation):
        connection.execute(INSERT, [app, "everyday", "a", "4.5"])


@pytest.mark.parametrize("amount", [None, "NaN", "Infinity", "1e15"])
def test_a_row_needs_an_amount_that_is_money(connection, app, amount):
    with pytest.raises(psycopg.errors.CheckViolation):
        connection.execute(INSERT, [app, "everyday", "a", amount])


def test_the_manuals_example_gives_a_proven_statement(connection, database, app):
    page = (ROOT / "docs" / "own-tables.md").read_text(encoding="utf-8")
    for block in re.findall(r"```sql\n(insert.*?)```", page, re.DOTALL):
        connection.execute(block.replace("bankdedup_", f"{database.schema}_").replace("'acme'", f"'{app}'"))
    assert amounts(connection, app) == ["-4.50", "-4.50"]
    assert [row["adds_up"] for row in rows_of(connection, "statement_reconciliation", app)] == [True]
