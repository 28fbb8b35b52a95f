"""Match a million rows, and add them up, beside the plain one-key view and Splink."""

from collections.abc import Iterator

from psycopg import sql

from bankdedup.db.connection import Connection, query
from bankdedup.db.workers import each_on_a_connection
from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.bench import Bench, median_seconds, seconds
from bankdedup.lab.benchmark.figures import Bound, Figure
from bankdedup.lab.benchmark.growth import GrowingPortfolio


def measure(bench: Bench) -> Iterator[Figure | str]:
    portfolio = GrowingPortfolio(bench)
    portfolio.grow(1_000_000)

    def timed(name: str, view: str) -> float:
        return median_seconds(bench.read, sql.SQL(query(f"lab/benchmark/{name}")).format(view=sql.Identifier(view)))

    live = timed("full_scan", "transactions")
    yield Figure(
        section="match",
        work=f"Match {portfolio.rows:,} rows",
        value=live,
        unit="s",
        baseline_name="plain view",
        baseline=timed("full_scan", "plain_transactions"),
        must=[Bound("ratio", "≤", 5.5)],
        goal=Bound("ratio", "≤", 3),
    )
    if peers.IS_INSTALLED:
        splink = peers.Splink(bench)
        try:
            peer = seconds(splink.link)
        except TimeoutError as error:
            peer = peers.LIMIT_SECONDS
            yield f"Splink {error} when matching. That limit stands as its time."
        # One query's windows run on one core. Splink uses them all, as `run` does by taking applications side by side.
        for work, value in {"in one query": live, "by application on all cores": _side_by_side(bench)}.items():
            yield Figure(
                section="match",
                work=f"The same {work}; Splink has the {splink.rows:,} posted rows",
                value=value,
                unit="s",
                baseline_name="Splink, fast",
                baseline=peer,
                must=[Bound("ratio", "≤", 0.5)],
            )
    yield Figure(
        section="match",
        work=f"Roll up {portfolio.rows:,} rows of `stored_transactions`",
        value=timed("rollup", "stored_transactions"),
        unit="s",
        baseline_name="plain view",
        baseline=timed("rollup", "plain_transactions"),
        must=[Bound("ratio", "≤", 1)],
        goal=Bound("ratio", "≤", 0.2),
    )


def _side_by_side(bench: Bench) -> float:
    scan = sql.SQL(query("lab/benchmark/full_scan") + " where application_id = %s").format(
        view=sql.Identifier("transactions")
    )

    def match(connection: Connection, application: str) -> None:
        connection.execute(scan, [application], prepare=True)

    names = [row["application_id"] for row in bench.connection.execute("select application_id from applications")]
    return median_seconds(each_on_a_connection, bench.database, match, names)
