"""One application's query reads only that application's rows, so its time does not grow with the database."""

from support import ROOT

POLICY_TABLES = {path.stem for path in (ROOT / "seeds").rglob("*.csv")} | {"built_relations"}
VIEWS = """
    select table_name from information_schema.views
    where table_schema = current_schema()
        or (table_schema = current_schema() || '_internal' and table_name ~ '__logic$|^check_')
"""


def nodes(plan):
    """Every node of a plan, including those that Citus runs on a worker."""
    if isinstance(plan, dict):
        if "Node Type" in plan:
            yield plan
        plan = list(plan.values())
    if isinstance(plan, list):
        for child in plan:
            yield from nodes(child)


def plan_of(connection, query):
    with connection.transaction(force_rollback=True):
        connection.execute("set local citus.propagate_set_commands = 'local'")
        # The tables are small, so reading all of one would otherwise look cheapest.
        connection.execute("set local enable_seqscan = off; set local enable_mergejoin = off")
        return list(nodes(connection.execute(f"explain (verbose, format json) {query}").fetchone()["QUERY PLAN"]))


def test_a_filter_on_the_application_reaches_the_index_of_every_table_under_every_view(connection):
    views = [row["table_name"] for row in connection.execute(VIEWS)]
    assert {"transactions", "ledger", "review_queue", "cashflow_monthly", "int_streams__logic"} <= set(views)
    unfiltered = {
        (view, node["Relation Name"])
        for view in views
        for node in plan_of(connection, f"select * from {view} where application_id = 'the-one'")
        if "Relation Name" in node and node["Relation Name"].rstrip("_0123456789") not in POLICY_TABLES
        if "the-one" not in node.get("Index Cond", "") + node.get("Recheck Cond", "")
    }
    assert unfiltered == set()


def test_public_views_read_only_stored_results_seeds_and_the_log(connection):
    read = {
        node["Relation Name"].rstrip("_0123456789")
        for row in connection.execute("select viewname from pg_views where schemaname = current_schema()").fetchall()
        for node in plan_of(connection, f"select * from {row['viewname']}")
        if "Relation Name" in node
    }
    assert "int_rows_matched" in read
    assert {name for name in read if not name.startswith("int_")} <= POLICY_TABLES | {"applications", "delivery_log"}
