"""Builds by plain dbt and by the command line, beside readers, loaders and people who edit seeds.

The tests share one schema, which plain dbt makes from nothing.
"""

import shutil
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from itertools import count

import pytest
from operating_support import (
    ACCOUNT_NUMBER,
    blocked_by,
    children,
    dbt,
    deliver_twice_over,
    ledger_sources,
    start,
    wait_for,
)
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from bankdedup.dbt import policy
from bankdedup.dbt.project import RELEASE, SCHEMA_VERSION

from support import ROOT, amounts, bank_csv, deliver, has_citus, plaid, rows_of, statement

NO_TESTS = ("--exclude-resource-type=unit_test", "--exclude=tag:keys")
STATEMENTS_FIRST = "source,account_type,priority\nstatement,,1\nplaid,,2\n"
PLAIN_INSERT = (
    "insert into plaid_rows (application_id, stream_id, external_id, booking_date, amount, currency, description)"
    " values (%s, 'own-loader', %s, '2026-06-02', %s, 'USD', 'HARBOUR SUPPLIES')"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the dbt project, whose seeds a test may edit."""
    folder = tmp_path_factory.mktemp("project")
    for name in ("macros", "models", "seeds", "tests/sql"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "dbt_project.yml", folder)
    return folder


@pytest.fixture(scope="module")
def database(server, folder):
    database = replace(server, schema=f"test_{uuid.uuid4().hex[:12]}")
    dbt(database, folder, "build", *NO_TESTS, project=folder)
    yield database
    with database.connect() as connection:
        connection.execute(f"drop schema {database.schema}, {database.schema}_internal, {database.schema}_raw cascade")


@pytest.fixture
def plain_dbt(database, folder):
    yield lambda *words, **options: dbt(database, folder, *words, project=folder, **options)
    shutil.copytree(ROOT / "seeds", folder / "seeds", dirs_exist_ok=True)


@pytest.fixture
def analysts_view(connection):
    """A view over the ledger and a grant on it, which must both be there when the test ends."""
    connection.execute("create view takings as select application_id, sum(amount) from ledger group by 1")
    connection.execute("grant select on ledger to pg_monitor")
    yield
    assert connection.execute("select where has_table_privilege('pg_monitor', 'ledger', 'select')").rowcount
    connection.execute("drop view takings; revoke select on ledger from pg_monitor")


def stored_at(connection):
    return {row["application_id"]: row["stored_at"] for row in connection.execute("table freshness")}


def is_fresh(connection, application):
    return rows_of(connection, "freshness", application)[0]["is_fresh"]


def test_full_refreshes_keep_a_plain_insert_and_an_analysts_view(connection, app, plain_dbt, analysts_view):
    connection.execute(PLAIN_INSERT, [app, "a", 12])
    before = stored_at(connection)[app] if not has_citus(connection) else None

    plain_dbt("seed", "--full-refresh")
    plain_dbt("build", "--full-refresh", *NO_TESTS)

    assert is_fresh(connection, app) and stored_at(connection)[app] != before
    assert rows_of(connection, "takings", app)[0]["sum"] == -12


def test_a_build_refreshes_only_what_is_stale_and_misses_nothing_that_commits_meanwhile(
    database, connection, app, plain_dbt
):
    idle, busy = f"{app}-idle", f"{app}-busy"
    for name in (idle, busy):
        deliver_twice_over(connection, name)
    plain_dbt("run", "--select=int_refresh")
    connection.execute("update applications set rules_digest = null where application_id = %s", [busy])
    before = stored_at(connection)

    with ThreadPoolExecutor(1) as pool:
        with connection.transaction():  # The refresh has to wait for this delivery.
            deliver(connection, busy, bank_csv([("2026-06-03", "-7.00", "FERRY")]))
            build = pool.submit(plain_dbt, "run", "--select=int_refresh")
            wait_for(lambda: blocked_by(connection) or build.done())
        build.result()

    assert is_fresh(connection, busy) and "-7.00" in amounts(connection, busy)
    assert stored_at(connection)[idle] == before[idle]


def test_a_build_gives_way_to_a_truncate_which_is_right_at_commit(connection, app, plain_dbt):
    if has_citus(connection):
        pytest.skip("Citus has no triggers")
    connection.execute(PLAIN_INSERT.replace("plaid_rows", "mx_rows"), [app, "a", 12])
    connection.execute("update applications set rules_digest = null where application_id = %s", [app])

    with ThreadPoolExecutor(1) as pool:
        with connection.transaction():
            # The build locks the application and then needs the table. A truncate does the opposite.
            connection.execute("lock table only mx_rows")
            build = pool.submit(plain_dbt, "run", "--select=int_refresh")
            wait_for(lambda: blocked_by(connection) or build.done())
            connection.execute("truncate mx_rows")
        assert amounts(connection, app) == []
        build.result()

    assert is_fresh(connection, app)


def test_a_build_checks_what_was_refreshed_until_it_passes_and_dbt_test_checks_all(connection, app, plain_dbt):
    check = ("build", "--select=int_refresh test_type:singular")
    damage = "update int_rows_matched set amount = -amount where application_id = %s"
    deliver_twice_over(connection, app)
    connection.execute(damage, [app])
    plain_dbt(*check, succeeds=False)
    assert not rows_of(connection, "checked_applications", app)[0]["has_passed"]
    connection.execute(damage, [app])
    plain_dbt(*check)

    connection.execute(damage, [app])
    plain_dbt(*check)
    plain_dbt("test", "--select=test_type:singular", succeeds=False)
    connection.execute("select analyse_application(%s)", [app])


def test_a_changed_macro_or_var_makes_applications_stale_until_a_selective_build_refreshes_them(
    connection, folder, app, plain_dbt
):
    deliver(connection, app, plaid([("a", "2026-05-08", "-86.34", "Saffron Porch")]), period_start="2026-05-01")
    deliver(connection, app, statement([("2026-05-04", "-86.34", "POS 0412")], "2026-05-01", "2026-05-31"))
    assert amounts(connection, app) == ["-86.34"]

    plain_dbt("run", "--select=int_rows_paired_same_day+", "--vars={max_shift_days: 3}")
    assert is_fresh(connection, app) and amounts(connection, app) == ["-86.34", "-86.34"]

    macros = folder / "macros/expressions.sql"
    macros.write_text(macros.read_text().replace("CHECKCARD|", "CHECKCARD|GIROCARD|"))
    plain_dbt("run", "--select=int_rows_paired_same_day+", "int_tie_breaks", "--exclude=int_refresh+")
    assert not is_fresh(connection, app) and amounts(connection, app) == ["-86.34", "-86.34"]
    plain_dbt("run", "--select=int_refresh")
    assert is_fresh(connection, app) and amounts(connection, app) == ["-86.34"]


def test_readers_loaders_a_flip_and_a_build_at_once_give_right_totals(
    database, connection, cli, app, tmp_path, analysts_view
):
    deliver_twice_over(connection, app)
    (tmp_path / "source_priority.csv").write_text(STATEMENTS_FIRST)
    build = start(database, "build", BANKDEDUP_SEEDS=str(tmp_path))

    sales = count(1)

    def until_built(work):
        times = 0
        with database.connect() as own:
            while build.poll() is None:
                work(own)
                times += 1
                time.sleep(0.3)
        return times

    def read(own):
        for view in ("ledger", "stored_transactions"):
            kept = [row for row in rows_of(own, view, app) if not row.get("is_duplicate")]
            assert (len(kept), sum(row["amount"] for row in kept)) == (3, Decimal(891))
        assert rows_of(own, "takings", app)[0]["sum"] == 891

    def load(own):
        deliver(own, f"{app}-busy", bank_csv([("2026-05-04", f"{next(sales)}.00", "SALE")]), source="manual")

    with ThreadPoolExecutor(3) as pool:
        reads, *loads = pool.map(until_built, [read, load, load])

    assert build.wait() == 0, build.communicate()[0]
    build.stdout.close()
    assert reads and len(amounts(connection, f"{app}-busy")) == sum(loads) > 0
    assert ledger_sources(connection, app) == {"statement"}
    assert is_fresh(connection, app)
    cli("check")


@pytest.mark.parametrize(
    ("newer", "message"),
    [
        ("version = 99", f"format version 99, and this bankdedup reads up to version {SCHEMA_VERSION}. Upgrade"),
        ("release = '10.0.0'", f"bankdedup 10.0.0 built the database, and this is {RELEASE}. Upgrade bankdedup."),
    ],
    ids=["format", "release"],
)
def test_a_newer_database_is_refused(connection, cli, plain_dbt, newer, message):
    connection.execute(f"update schema_version set {newer}")
    try:
        messages = plain_dbt("build", succeeds=False)
        assert message in messages and "OK created" not in messages and "OK loaded" not in messages
        for words in (["build"], ["check"], ["sql", "select 1"], ["demo", "--applications=1"]):
            assert message in cli(*words, code=1).output
    finally:
        connection.execute("update schema_version set version = %s, release = %s", [SCHEMA_VERSION, RELEASE])


def test_readers_keep_the_old_totals_until_a_table_of_a_new_shape_has_been_filled(connection, folder, app, plain_dbt):
    deliver_twice_over(connection, app)
    before = rows_of(connection, "ledger", app, "transaction_id")
    (model,) = folder.glob("models/**/int_rows_matched.sql")
    text = model.read_text()
    model.write_text(f"select *, 1 as added from (\n{text}\n) as unchanged")
    try:
        plain_dbt("run", "--select=int_rows_matched")  # A build that is cut off here.
    finally:
        model.write_text(text)
    assert rows_of(connection, "int_rows_matched", app) == []
    assert rows_of(connection, "ledger", app, "transaction_id") == before and not is_fresh(connection, app)
    plain_dbt("run", "--select=int_rows_matched+")
    assert rows_of(connection, "ledger", app, "transaction_id") == before and is_fresh(connection, app)


BAD_EDITS = [
    {
        "source_priority": ("source,priority\nplaid,high\n", 'row "plaid,high", priority must be a whole number'),
        "repeat_risk": ("rule_order,description_pattern,verdict\n1,(wire,keep\n", '"(wire" is an invalid regular'),
        "cashflow_patterns": ("kind,pattern\ntransfer,(?i)sweep\n", '"(?i)sweep" is an invalid regular'),
    },
    {
        "source_priority": ("source,account_type,priority\nplaid,current,1\n", "must be one of checking, savings"),
        "repeat_risk": ("rule_order,verdict\n1,drop\n", "verdict must be one of keep, collapse"),
        "cashflow_patterns": ("kind;pattern\ntransfer;sweep\n", "Save the file with commas"),
    },
    {
        "source_priority": ("source,priority\nplaid,\n", "priority must not be empty"),
        "repeat_risk": ("rule_order,verdict\n1,keep\n01,collapse\n", "rule_order must differ"),
    },
]


@pytest.mark.parametrize("edits", BAD_EDITS)
def test_a_bad_seed_is_refused_and_the_policy_before_it_stays(connection, folder, plain_dbt, edits):
    before = [connection.execute(f"table {seed}").fetchall() for seed in edits]
    for seed, (text, _) in edits.items():
        (folder / "seeds" / f"{seed}.csv").write_text(text)

    messages = plain_dbt("seed", "--select", *edits, succeeds=False)

    for _, expected in edits.values():
        assert expected in messages
    assert [connection.execute(f"table {seed}").fetchall() for seed in edits] == before


@pytest.mark.parametrize(
    "saved",
    [
        STATEMENTS_FIRST.encode("utf-8-sig"),
        STATEMENTS_FIRST.replace(",", "\t").encode("utf-16"),
        b'Our policy;;\r\n"Source";"Account Type";"Priority"\r\nstatement;;1\r\n;;\r\n\r\nplaid;;2\r\n',
        b"priority,source\n1,statement\n2,plaid",
    ],
)
def test_a_seed_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "saved.csv").write_bytes(saved)
    rows = policy.read_seed("source_priority", tmp_path / "saved.csv")
    assert policy.as_plain_csv("source_priority", rows) == STATEMENTS_FIRST


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "no line names the column source"),
        ("source,rank\n", "'rank' is unknown"),
        ("source\na,1\n", "line 2: a cell"),
    ],
)
def test_a_seed_of_another_shape_is_refused_by_name(cli, tmp_path, monkeypatch, saved, cause):
    (tmp_path / "source_priority.csv").write_text(saved)
    monkeypatch.setenv("BANKDEDUP_SEEDS", str(tmp_path))
    output = cli("build", code=1).output
    assert str(tmp_path / "source_priority.csv") in output and cause in output


def test_a_failed_build_shows_no_password_and_no_row(database, connection, app, tmp_path):
    password = conninfo_to_dict(database.conninfo()).get("password", "t0p {{ 'secret' }}")  # Unasked for, if made up.
    remote = replace(database, dsn=make_conninfo(database.conninfo(), password=password), home=tmp_path / "home")
    deliver_twice_over(connection, app)
    # Postgres quotes the failing row, with its account number, in the error's detail.
    connection.execute("delete from int_claims where application_id = %s", [app])
    connection.execute("alter table int_claims add constraint broken check (false) not valid")
    connection.execute("update applications set rules_digest = null where application_id = %s", [app])
    try:
        build = start(remote, "build")
        seen = set()
        while build.poll() is None:
            seen.update(children(build.pid).values())
            time.sleep(0.1)
        output = build.communicate()[0]
    finally:
        connection.execute("alter table int_claims drop constraint broken")

    assert build.returncode == 1 and "assert_every_application_could_be_refreshed" in output
    assert 'violates check constraint "broken' in rows_of(connection, "freshness", app)[0]["fault"]
    assert any("dbt.cli" in arguments for arguments in seen)
    files = [path for path in (*remote.home.rglob("*"), database.home / "postgres/server.log") if path.is_file()]
    secrets = [ACCOUNT_NUMBER, "Failing row", *[password] * (len(password) > 12)]  # A short one turns up by chance.
    for text in (output, *seen, *(path.read_text("latin-1") for path in files)):
        assert not [secret for secret in secrets if secret in text]
    assert remote.home.stat().st_mode & 0o077 == 0
