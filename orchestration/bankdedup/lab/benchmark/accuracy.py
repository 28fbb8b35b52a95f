"""Score each method's ledger against the simulator's truth."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from statistics import mean, median

from psycopg import sql

from bankdedup.dbt.refresh import refresh
from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.bench import SEED, Bench, load_manifest
from bankdedup.lab.benchmark.figures import Accuracy
from bankdedup.lab.simulator import HARD, ORDINARY, score, simulate, write

_LEDGERS = {
    "bankdedup": sql.SQL("select application_id, amount from ledger"),
    "Composite key": sql.SQL("select application_id, amount from classic_composite_key where is_kept"),
    "Coverage blocks": sql.SQL("select application_id, amount from classic_coverage_blocks where is_kept"),
}


def measure(bench: Bench) -> Iterator[Accuracy | str]:
    for name, faults in {"Ordinary": ORDINARY, "Hard": HARD}.items():
        truth = list(simulate(SEED, bench.scaled(150, 2), faults))
        bench.empty()
        load_manifest(bench.database, write(truth, bench.folder / name))
        refresh(bench.database, [application.id for application in truth])
        bench.settle()
        for method, ledger in _ledgers(bench):
            if isinstance(ledger, TimeoutError):
                yield f"{method}, {ledger} on the {name.lower()} portfolio, and has no score."
                continue
            result = score(truth, ledger)
            line = Accuracy(
                portfolio=name,
                method=method,
                transactions=result.real,
                wrong_per_10000=result.wrong_per_10000,
                lost=result.lost,
                doubled=result.doubled,
                applications=result.applications,
                exact_applications=result.exact_applications,
            )
            if method == "bankdedup":
                queue = "select from review_queue where application_id = %s"
                items = [bench.connection.execute(queue, [application.id]).rowcount for application in truth]
                line.median_review_items, line.mean_review_items = median(items), mean(items)
            yield line


def _ledgers(bench: Bench) -> Iterator[tuple[str, Iterable[tuple[str, Decimal]] | TimeoutError]]:
    for method, statement in _LEDGERS.items():
        yield method, ((row["application_id"], row["amount"]) for row in bench.connection.execute(statement))
    if peers.IS_INSTALLED:
        splink = peers.Splink(bench)
        for method, is_tuned in {"Splink, fast": False, "Splink, tuned": True}.items():
            try:
                yield method, splink.ledger(is_tuned=is_tuned)
            except TimeoutError as error:
                yield method, error
