import re

import psycopg
import pytest
from click.testing import CliRunner

from bankdedup.cli import main

from support import ROOT, deliver, environment, has_citus, plaid, statement

QUERIES = re.findall(r"```sql\n(.*?)```", (ROOT / "docs" / "views.md").read_text(), re.DOTALL)


@pytest.fixture(scope="module")
def role(database):
    with database.connect() as connection:
        if has_citus(connection):
            pytest.skip("on Citus a view does not read with its owner's rights, so `grant` refuses")
    name = f"{database.schema}_analysts"
    result = CliRunner().invoke(main, ["grant", name], env=environment(database))
    assert result.exit_code == 0, result.output
    with database.connect() as connection:
        connection.execute(f"grant {name} to current_user")
        yield name
        connection.execute(f"drop owned by {name}; drop role {name}")


def relations(connection, schema):
    query = "select relname from pg_class where relnamespace = %s::regnamespace and relkind in ('r', 'p', 'v')"
    return [f"{schema}.{row['relname']}" for row in connection.execute(query, [schema])]


def test_an_analyst_reads_every_public_view_and_no_later_table(database, connection, role):
    with connection.transaction(force_rollback=True):
        views = relations(connection, database.schema)
        connection.execute(f"create table {database.schema}.payroll ()")
        assert not connection.execute("select where has_table_privilege(%s, 'payroll', 'select')", [role]).rowcount
        connection.execute(f"set role {role}")
        assert len(views) > 10
        for view in views:
            assert connection.execute(f"select * from {view} where application_id = ''").fetchall() == []


def test_an_analyst_reads_nothing_else_and_writes_nothing(database, connection, role):
    hidden = relations(connection, f"{database.schema}_raw") + relations(connection, f"{database.schema}_internal")
    assert f"{database.schema}_raw.delivery_files" in hidden
    connection.execute(f"set role {role}")
    for attempt in [
        *(f"select from {name}" for name in hidden),
        f"select {database.schema}_internal.begin_change('acme')",
        "delete from review_queue",
        f"create table {database.schema}.mine ()",
    ]:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            connection.execute(attempt)


def test_a_role_name_that_is_not_plain_is_refused(cli):
    assert "lower-case letters" in cli("grant", 'Risk "Team"', code=2).output


def test_every_example_query_finds_rows_for_an_analyst(connection, app, role):
    sale = ("2026-05-04", "900.00", "TILLPOINT PAYOUT")
    deliver(connection, app, statement([sale], "2026-05-01", "2026-05-31"))
    deliver(connection, app, statement([], "2026-03-01", "2026-03-31"))
    deliver(connection, app, plaid([("a", *sale)]))
    connection.execute(f"set role {role}")
    assert len(QUERIES) == 3
    for query in QUERIES:
        assert connection.execute(query.replace("'acme'", f"'{app}'")).rowcount > 0, query
