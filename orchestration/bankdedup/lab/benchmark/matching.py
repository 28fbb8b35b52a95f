"""Match the large portfolio beside Splink, and read it beside the plain one-key view."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from psycopg import sql

from bankdedup.db.connection import Connection, fetch, query
from bankdedup.db.workers import each_on_a_connection
from bankdedup.dbt.project import PROJECT_DIR
from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.bench import Bench, median_seconds, seconds
from bankdedup.lab.benchmark.figures import Figure
from bankdedup.lab.benchmark.loads import require_portfolio


def measure(bench: Bench) -> Iterator[Figure | str]:
    require_portfolio(bench)
    names = bench.value("select array_agg(application_id order by application_id) from freshness")
    rows = bench.value("select count(*) from transactions")

    def scan(view: str) -> float:
        return median_seconds(bench.value, sql.SQL(query("lab/benchmark/full_scan")).format(view=sql.Identifier(view)))

    def read_one(view: str) -> float:
        select = sql.SQL("select * from {} where application_id = {}")
        statements = [select.format(sql.Identifier(view), name) for name in names[:25]]
        return 1000 * median(median_seconds(bench.connection.execute, each) for each in statements)

    plain, baseline = "plain_transactions", "plain one-key view"
    yield Figure("match", f"Read all {rows:,} rows of `transactions`", "s", scan("transactions"), baseline, scan(plain))
    yield Figure("match", "Read one application's `ledger`", "ms", read_one("ledger"), baseline, read_one(plain))
    if not peers.IS_INSTALLED:
        yield peers.NOT_INSTALLED
        return
    posted = bench.connection.cursor().stream(query("lab/benchmark/posted_rows"), size=5000)
    splink = peers.Splink(bench.folder, (peers.Posted(**row) for row in posted))
    try:
        peer = seconds(splink.link, peers.SETTINGS[0])
    except TimeoutError as error:
        peer = peers.LIMIT_SECONDS
        yield f"Splink {error} when matching. That limit stands as its time."
    del splink
    _define_matching_step(bench)
    taken = seconds(each_on_a_connection, bench.database, partial(_call, "match_rows"), names)
    bench.connection.execute("drop function match_rows")  # A build would take it for a change to the models.
    yield Figure("match", f"Match {rows:,} rows whose accounts are known, and store them", "s", taken, "Splink", peer)
    taken = seconds(each_on_a_connection, bench.database, partial(_call, "analyse_application"), names)
    yield Figure("match", "Refresh them: accounts, versions, matching, cash flow, review", "s", taken, "Splink", peer)


def _define_matching_step(bench: Bench) -> None:
    """Empty the matching folder's tables, and make a function that fills them as the refresh does."""
    (refresh,) = fetch(bench.connection, "lab/benchmark/refresh_function")
    folder = PROJECT_DIR / "models/intermediate/6_matching"
    steps = [name for name in dict.fromkeys(refresh["steps"]) if (folder / f"{name}.sql").exists()]
    body = "".join(f"insert into {name} select * from {name}__logic where application_id = $1;" for name in steps)
    settings = " ".join(f"set {each}" for each in refresh["settings"])
    bench.connection.execute(
        f"truncate {', '.join(steps)};"
        f" create function match_rows(text) returns void language plpgsql {settings} as 'begin {body} end'"
    )


def _call(function: str, connection: Connection, application: str) -> None:
    connection.execute(sql.SQL("select {}(%s)").format(sql.Identifier(function)), [application])
