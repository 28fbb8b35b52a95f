import json
from collections import Counter

import pytest
from feed_support import frollo

from bankdedup.db.connection import fetch
from bankdedup.db.statistics import add_stand_in, renew_samples
from bankdedup.loading.forget import erase_application, forget_delivery
from bankdedup.review import rosters
from bankdedup.review.decisions import decide

from support import amounts, deliver, has_citus, plaid, rows_of, statement

RENT, FEE = ("rent", "2026-05-04", "-900", "HARBOUR LETTINGS"), ("fee", "2026-05-12", "-40", "ACCOUNT FEE")
FILES = {
    "first.json": (plaid([RENT, ("hold", "2026-05-11", "-40", "ACCOUNT FEE", {"pending": True})]), "2026-05-11"),
    "second.json": (plaid([RENT, FEE]), "2026-05-20"),
    "third.json": (plaid([RENT, (*FEE[:3], "Account fee")]), "2026-06-01"),
    "may.json": (statement([RENT[1:], FEE[1:]], "2026-05-01", "2026-05-31"), "2026-06-02"),
}
CLOCKS = ("loaded_at", "changed_at", "stored_at")


def load(connection, app, names):
    for name in names:
        deliver(connection, app, FILES[name][0], name=name, as_of=FILES[name][1])
    if names:
        connection.execute("select refresh_if_stale(%s)", [app])


def everything(connection, app):
    """All that any table or the main views hold of an application, apart from the times of writing."""
    tables = [table["name"] for table in fetch(connection, "db/application_tables")]
    return {
        name: Counter(comparable(row) for row in rows_of(connection, name, app))
        for name in [*tables, "transactions", "coverage", "review_queue"]
    }


def comparable(row):
    """Lists of sightings and of amounts are in no order."""
    if "earlier_claim_ids" in row and "earlier_line_numbers" in row:
        earlier = zip(row.pop("earlier_claim_ids") or [], row.pop("earlier_line_numbers") or [], strict=True)
        row["earlier"] = sorted(earlier, key=str)
    row |= {name: sorted(value) for name, value in row.items() if name.endswith("_amounts") and isinstance(value, list)}
    return repr({name: value for name, value in row.items() if name not in CLOCKS})


@pytest.mark.parametrize("forgotten", FILES)
def test_forgetting_a_delivery_leaves_what_never_loading_it_would_have(connection, app, forgotten):
    load(connection, app, [name for name in FILES if name != forgotten])
    expected = everything(connection, app)
    erase_application(connection, app, apply=True)
    load(connection, app, FILES)
    forget_delivery(connection, forgotten, application=app, apply=True)
    assert everything(connection, app) == expected


def test_forgetting_the_only_delivery_leaves_no_trace_and_it_can_be_loaded_again(connection, app):
    load(connection, app, ["second.json"])
    forget_delivery(connection, "second.json", application=app, apply=True)
    assert not any(everything(connection, app).values())
    load(connection, app, ["second.json"])


@pytest.mark.parametrize("inserted_at", ["2026-05-05", "2026-07-01"])
def test_a_row_from_a_plain_insert_outlasts_the_delivery_that_repeated_it(connection, app, inserted_at):
    load(connection, app, ["second.json"])
    columns = "application_id format stream_id source account_type external_id status booking_date amount currency"
    row = next(row for row in rows_of(connection, "source_rows", app) if row["external_id"] == "rent")
    values = {name: row[name] for name in [*columns.split(), "description"]}
    values |= {"first_seen_at": inserted_at, "last_seen_at": inserted_at}
    erase_application(connection, app, apply=True)
    marks = ", ".join(["%s"] * len(values))
    connection.execute(f"insert into source_rows ({', '.join(values)}) values ({marks})", list(values.values()))
    expected = rows_of(connection, "source_rows", app)
    load(connection, app, ["second.json"])
    assert forget_delivery(connection, "second.json", application=app, apply=True).shared_versions == 1
    assert rows_of(connection, "source_rows", app) == expected


def test_erasing_an_application_empties_every_table_of_it_and_spares_others(cli, connection, app):
    for name in (app, app + "-other"):
        load(connection, name, FILES)
    decide(connection, rows_of(connection, "ledger", app)[0]["transaction_id"], "exclude", author="credit desk")
    rosters.enrol(connection, app, "plaid", ["4417"], "expected")
    before, other = everything(connection, app), everything(connection, app + "-other")
    assert all(before[name] for name in ("delivery_files", "decisions", "roster_accounts", "int_rows_matched"))
    assert "Would erase" in cli("forget", "--application", app).stdout
    assert everything(connection, app) == before
    cli("forget", "--application", app, "--apply")
    assert not any(everything(connection, app).values())
    assert everything(connection, app + "-other") == other


def test_the_command_writes_only_with_apply_and_never_guesses_which_delivery(cli, connection, app):
    ids = [deliver(connection, app, frollo([row]), name="export.csv").files[0].delivery_id for row in (RENT, FEE)]
    assert str(ids[1]) in cli("forget", "export.csv", "--application", app, "--apply", code=1).stderr
    cli("forget", "", "--application", app, "--apply", code=1)
    cli("forget", "export.csv", "--apply", code=1)
    cli("forget", "--apply", code=2)
    assert json.loads(cli("forget", ids[0], "--json").stdout)["after"]["kept"] == 1
    assert amounts(connection, app) == ["-900.00", "-40.00"]
    assert "Ledger 2 -> 1" in cli("forget", ids[0], "--apply").stdout
    assert amounts(connection, app) == ["-40.00"]


def sampled(connection, word):
    """How many columns' statistics hold a word, on any node."""
    select = (
        "select count(*) from pg_stats where schemaname ~ '^{}'"
        " and concat(most_common_vals::text, histogram_bounds::text, most_common_elems::text) ~* '{}'"
    ).format(connection.execute("select current_schema").fetchone()["current_schema"], word)
    if has_citus(connection):
        return sum(
            int(row["result"]) for row in connection.execute("select * from run_command_on_workers(%s)", [select])
        )
    return connection.execute(select).fetchone()["count"]


def analyse_all(connection):
    for table in fetch(connection, "db/application_tables"):
        connection.execute(f"analyze {table['schema']}.{table['name']}")


def test_nothing_forgotten_or_erased_stays_in_the_statistics(connection, app):
    def rows(text):
        return [(f"2026-05-{day % 28 + 1:02}", f"-{day}.00", text) for day in range(1, 400)]

    deliver(connection, app, statement(rows("ZEBRA CLINIC"), "2026-05-01", "2026-05-31"), name="may.json")
    deliver(connection, app, frollo([(n, *row) for n, row in enumerate(rows("QUIMBY PAYROLL"))]))
    analyse_all(connection)
    assert sampled(connection, "zebra") and sampled(connection, "quimby") and sampled(connection, app)
    forget_delivery(connection, "may.json", application=app, apply=True)
    assert sampled(connection, "zebra") == 0
    erase_application(connection, app, apply=True)
    assert sampled(connection, f"quimby|{app}") == 0


def test_the_statistics_of_every_table_are_renewed_even_if_it_is_left_empty(connection, app):
    if has_citus(connection):
        pytest.skip("the workers' statistics cannot be read from inside this transaction")
    load(connection, app, FILES)
    with connection.transaction(force_rollback=True):
        analyse_all(connection)
        for table in sorted(
            fetch(connection, "db/application_tables"), key=lambda each: each["name"] == "applications"
        ):
            connection.execute(f"delete from {table['schema']}.{table['name']}")
        renew_samples(connection, app)
        assert sampled(connection, f"harbour|{app}") == 0
        ids = [each["table_id"] for each in fetch(connection, "db/application_tables")]
        tables = fetch(connection, "db/analysed_tables", table_ids=ids)
        for table in tables:  # Also those that this test has given no samples.
            assert not connection.execute(f"select from {table['schema']}.{table['name']}").rowcount
        for number, table in enumerate(tables):
            add_stand_in(connection, table, f"{app}-{number}")
