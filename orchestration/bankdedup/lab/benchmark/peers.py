"""Splink, the fastest open record linker, given parsed posted rows whose accounts are already resolved."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from importlib.util import find_spec
from typing import Any

from bankdedup.db.connection import query
from bankdedup.lab.benchmark.bench import Bench

IS_INSTALLED = find_spec("splink") is not None
NOT_INSTALLED = "Splink was skipped. To include it, install `splink>=4,<5`: in a checkout, `uv sync --group peers`."

LIMIT_SECONDS = 60  # Single best links can take very many rounds on a long run of equal rows.

_BLOCK = "l.account = r.account and l.cents = r.cents and abs(l.day - r.day) <= 5"
# Each level's condition, and how much more often it holds for one transaction than for two.
_DAYS = [(f"abs(day_l - day_r) <= {days}", odds) for days, odds in enumerate([900, 400, 200, 100, 50, 25])]
_OCCURRENCE = [("occurrence_l = occurrence_r", 1.5)]
_TEXT = [
    (f"jaro_winkler_similarity(description_l, description_r) >= {at}", odds) for at, odds in [(0.9, 1.4), (0.7, 1.2)]
]


class Splink:
    def __init__(self, bench: Bench) -> None:
        """Bring the posted rows into DuckDB's memory. This is no part of Splink's time."""
        import duckdb

        path = bench.folder / "posted.csv"
        with path.open("wb") as file, bench.connection.cursor().copy(query("lab/benchmark/posted_rows")) as copy:
            file.writelines(copy)
        self.duck = duckdb.connect(config={"temp_directory": str(bench.folder / "duckdb")})
        self.duck.execute("set enable_progress_bar = false")
        self.duck.execute("create table posted as from read_csv(?, header = true)", [str(path)])
        path.unlink()
        self.rows: int = self.duck.execute("select count(*) from posted").fetchall()[0][0]
        self.datasets = [name for (name,) in self.duck.execute("select distinct source_dataset from posted").fetchall()]

    def link(self, *, is_tuned: bool = False) -> str:
        """Cluster the rows, and return the name of the table that holds the clusters. Raises TimeoutError."""
        from splink import DuckDBAPI, Linker

        comparisons = {"day": _DAYS} | ({"occurrence": _OCCURRENCE, "text": _TEXT} if is_tuned else {})
        settings = {
            "link_type": "link_only",
            "probability_two_random_records_match": 0.1,
            "blocking_rules_to_generate_predictions": [_BLOCK],
            "comparisons": [_comparison(name, levels) for name, levels in comparisons.items()],
            "retain_matching_columns": False,
        }
        logging.getLogger("splink").setLevel(logging.ERROR)
        linker = Linker("posted", settings, DuckDBAPI(self.duck), set_up_basic_logging=False)
        with self._time_limit():
            pairs = linker.inference.predict(threshold_match_probability=0.5)
            clusters = linker.clustering.cluster_using_single_best_links(
                pairs, duplicate_free_datasets=self.datasets, threshold_match_probability=0.5
            )
        return str(clusters.physical_name)

    def ledger(self, *, is_tuned: bool) -> list[tuple[str, Decimal]]:
        """One application and amount for each cluster."""
        clusters = self.duck.table(self.link(is_tuned=is_tuned))
        kept = clusters.aggregate("min(application_id), min(cents)", "cluster_id").fetchall()
        return [(application, Decimal(cents).scaleb(-2)) for application, cents in kept]

    @contextmanager
    def _time_limit(self) -> Iterator[None]:
        done, late = threading.Event(), threading.Event()

        def watch() -> None:
            # An interrupt that falls between two queries is lost, so it is repeated.
            while not done.wait(0.05 if late.is_set() else LIMIT_SECONDS):
                late.set()
                self.duck.interrupt()

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        except Exception as error:
            if late.is_set():
                raise TimeoutError(f"did not finish in {LIMIT_SECONDS} s") from error
            raise
        finally:
            done.set()
            watcher.join()


def _comparison(name: str, levels: Sequence[tuple[str, float]]) -> dict[str, Any]:
    """The weights are given, so no time goes on training."""
    conditions = [*levels, ("ELSE", 1)]
    return {
        "output_column_name": name,
        "comparison_levels": [
            {"sql_condition": condition, "m_probability": odds / 1000, "u_probability": 1 / 1000}
            for condition, odds in conditions
        ],
    }
