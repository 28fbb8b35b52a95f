"""Match a million rows, and add them up, beside the plain one-key view and Splink."""

from collections.abc import Iterator

from psycopg import sql

from bankdedup.benchmark import peers
from bankdedup.benchmark.bench import Bench, median_seconds, seconds
from bankdedup.benchmark.figures import Bound, Figure
from bankdedup.benchmark.growth import GrowingPortfolio
from bankdedup.database import query


def measure(bench: Bench) -> Iterator[Figure | str]:
    portfolio = GrowingPortfolio(bench)
    portfolio.grow(1_000_000)

    def timed(name: str, view: str) -> float:
        return median_seconds(bench.read, sql.SQL(query(f"benchmark/{name}")).format(view=sql.Identifier(view)))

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
        yield Figure(
            section="match",
            work=f"The same, of which Splink is given the {splink.rows:,} posted rows",
            value=live,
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
