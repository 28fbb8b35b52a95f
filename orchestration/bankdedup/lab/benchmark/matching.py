"""Match the large portfolio beside Splink, and read it beside the plain one-key view."""

from collections.abc import Iterator
from statistics import median

from psycopg import sql

from bankdedup.db.applications import analyse, locked
from bankdedup.db.connection import Connection, query
from bankdedup.db.workers import each_on_a_connection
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
    taken = seconds(each_on_a_connection, bench.database, _match, names)
    yield Figure("match", f"Match {rows:,} stored rows again, on all cores", "s", taken, "Splink", peer)


def _match(connection: Connection, application: str) -> None:
    with locked(connection, application):
        analyse(connection, application)
