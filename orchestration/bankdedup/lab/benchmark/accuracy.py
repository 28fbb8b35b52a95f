"""Score each method's ledger against the simulator's truth."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import median
from uuid import UUID

from psycopg import sql
from psycopg.rows import DictRow

from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.bench import SEED, Bench
from bankdedup.lab.benchmark.figures import Accuracy
from bankdedup.lab.scoring import Score, traced_rows
from bankdedup.lab.simulator import HARD, MIXED, ORDINARY, simulate, write
from bankdedup.lab.simulator.model import Application

Traced = list[tuple[Application, list[DictRow]]]

_PORTFOLIOS = {"Ordinary": ORDINARY, "Hard": HARD, "Mixed files, few hints": MIXED}
_CLASSIC = {"Composite key": "classic_composite_key", "Coverage blocks": "classic_coverage_blocks"}


def measure(bench: Bench) -> Iterator[Accuracy | str]:
    for name, faults in _PORTFOLIOS.items():
        truth = list(simulate(SEED, bench.scaled(40, 2), faults))
        bench.empty()
        bench.command("run", write(truth, bench.folder / name).parent)
        traced = [(each, traced_rows(bench.connection, each)) for each in truth]
        line = _line(
            name, "bankdedup", traced, {row["transaction_id"] for _, rows in traced for row in rows if row["is_kept"]}
        )
        queue = "select count(*) from review_queue where application_id = %s"
        line.median_review_items = median(bench.value(queue, each.id) for each in truth)
        yield line
        for method, view in _CLASSIC.items():
            select = sql.SQL("select transaction_id from {} where is_kept").format(sql.Identifier(view))
            yield _line(name, method, traced, {row["transaction_id"] for row in bench.connection.execute(select)})
        posted = with_real_accounts(traced)
        yield _line(name, "Week window", traced, peers.week_window(posted))
        yield _best_of_splink(bench, name, traced, posted) if peers.IS_INSTALLED else peers.NOT_INSTALLED


def with_real_accounts(traced: Traced) -> list[peers.Posted]:
    """The peers are told which account each row is really of."""
    return [
        peers.Posted(
            row["transaction_id"],
            f"{truth.id} {row['real_account']}",
            *(row[name] for name in peers.Posted._fields[2:]),
        )
        for truth, rows in traced
        for row in rows
        if row["status"] == "posted"
    ]


def _best_of_splink(bench: Bench, portfolio: str, traced: Traced, posted: list[peers.Posted]) -> Accuracy | str:
    splink, lines = peers.Splink(bench.folder, posted), []
    for setting in peers.SETTINGS:
        with suppress(TimeoutError):
            lines.append(_line(portfolio, "Splink", traced, splink.kept(setting)))
    if not lines:
        return f"{portfolio}: Splink did not finish in {peers.LIMIT_SECONDS} s, and has no score."
    return min(lines, key=lambda line: line.wrong_per_10000)


def _line(portfolio: str, method: str, traced: Traced, kept: set[UUID]) -> Accuracy:
    result = Score()
    for truth, rows in traced:
        result.add(truth, rows, kept)
    return Accuracy(
        portfolio=portfolio,
        method=method,
        transactions=result.real,
        wrong_per_10000=result.wrong_per_10000,
        lost=result.lost,
        doubled=result.doubled,
        applications=result.applications,
        exact_applications=result.exact_applications,
        wrong_money_in=len(result.wrong_money_in),
    )
