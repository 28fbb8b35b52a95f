"""The same project on a Citus cluster. Point BANKDEDUP_DSN at its coordinator; without one, most of these skip.

The test that stops a worker also needs two shell commands, BANKDEDUP_TEST_STOP_WORKER and BANKDEDUP_TEST_START_WORKER.
Each is given the worker's host and port as $1 and $2, and returns when it is done.
"""

import os
import subprocess

import pytest
from operating_support import blocked_by, contents, start, wait_for

from support import ROOT, amounts, bank_csv, has_citus

# A partition's columns and indexes are checked too.
TABLES = """
    select pg_class.oid, relname, attnum as application_column
    from pg_class
    left join pg_attribute on attrelid = pg_class.oid and attname = 'application_id'
    where
        relnamespace = any(cast((current_schemas(false))[1:3] as regnamespace []))
        and relkind in ('r', 'p')
        and relname != 'schema_version'
"""
SEEDS = {path.stem for path in (ROOT / "seeds").rglob("*.csv")} | {"built_relations"}


@pytest.fixture
def coordinator(connection):
    if not has_citus(connection):
        pytest.skip("the database has no citus extension")
    return connection


def plan_of(connection, query):
    return "\n".join(row["QUERY PLAN"] for row in connection.execute(f"explain (costs off) {query}"))


def test_every_key_and_index_of_application_data_starts_with_the_application(connection):
    tables = connection.execute(
        f"select relname, application_column, array(select indkey[0] from pg_index where indrelid = oid) as leading"
        f" from ({TABLES}) as tables"
    ).fetchall()
    assert {"source_rows", "plaid_rows", "int_rows_matched"} <= {table["relname"] for table in tables}
    assert {table["relname"] for table in tables if set(table["leading"]) != {table["application_column"]}} == SEEDS


def test_application_data_is_colocated_and_seeds_are_on_every_node(coordinator):
    groups = coordinator.execute(
        "select citus_table_type as kind, distribution_column as key, array_agg(cast(relname as text)) as names"
        f" from ({TABLES}) as tables left join citus_tables on table_name = oid"
        " group by kind, key, colocation_id order by kind"
    ).fetchall()
    assert [(group["kind"], group["key"]) for group in groups] == [
        ("distributed", "application_id"),
        ("reference", "<none>"),
    ]
    assert set(groups[1]["names"]) == SEEDS


def test_one_applications_query_goes_whole_to_one_shard(coordinator):
    views = coordinator.execute(
        "select viewname from pg_views"
        " where schemaname = current_schema()"
        " or (schemaname = current_schema() || '_internal' and viewname ~ '__logic$|^check_')"
    ).fetchall()
    assert len(views) > 30
    for view in views:
        plan = plan_of(coordinator, f"select * from {view['viewname']} where application_id = 'acme'")
        assert plan.startswith("Custom Scan (Citus Adaptive)\n  Task Count: 1\n"), view


@pytest.mark.parametrize("view", ["transactions", "ledger", "stored_transactions"])
def test_a_full_match_runs_on_the_workers_with_no_rows_moved_between_nodes(coordinator, view):
    shards = coordinator.execute("select from pg_dist_shard where logicalrelid = 'applications'::regclass").rowcount
    plan = plan_of(coordinator, f"select application_id, sum(amount), count(*) from {view} group by application_id")
    assert plan.startswith(f"Custom Scan (Citus Adaptive)\n  Task Count: {shards}\n")
    assert not [step for step in ("Distributed Subplan", "intermediate_result", "MapMergeJob") if step in plan]


def test_grant_refuses_rather_than_make_a_role_that_can_read_nothing(coordinator, cli):
    assert "reader's own rights" in cli("grant", "citus_analysts", code=1).output
    assert not coordinator.execute("select from pg_roles where rolname = 'citus_analysts'").rowcount


def test_a_load_whose_worker_stops_says_so_writes_nothing_and_can_be_run_again(
    database, coordinator, cli, app, tmp_path
):
    stop, restart = (os.environ.get(f"BANKDEDUP_TEST_{verb}_WORKER") for verb in ("STOP", "START"))
    if not (stop and restart):
        pytest.skip("BANKDEDUP_TEST_STOP_WORKER and BANKDEDUP_TEST_START_WORKER are not set")
    worker = coordinator.execute(
        "select nodename, cast(nodeport as text) as port from pg_dist_shard_placement"
        " where shardid = get_shard_id_for_distribution_column('applications', %s::text)",
        [app],
    ).fetchone()
    (tmp_path / "may.csv").write_bytes(bank_csv([("2026-05-04", "-4.50", "COFFEE")]))
    words = ["ingest", tmp_path / "may.csv", "--application", app, "--apply"]

    try:
        with database.connect() as holder:
            holder.execute("begin; lock table delivery_accounts in share mode")  # Written after the files and the rows.
            command = start(database, *words)
            wait_for(lambda: blocked_by(holder))
            subprocess.run(["sh", "-c", stop, "stop", *worker.values()], check=True)
            holder.execute("rollback")
        outputs = [command.communicate(timeout=120)[0], cli(*words, code=1).output]
    finally:
        subprocess.run(["sh", "-c", restart, "start", *worker.values()], check=True)

    assert command.returncode == 1 and worker["port"] in outputs[1]
    for output in outputs:
        assert "run the command again when the server can be reached" in output and "\n" not in output.strip()
    with database.connect() as connection:
        assert contents(connection, app) == {}
        cli(*words)
        assert amounts(connection, app) == ["-4.50"]
