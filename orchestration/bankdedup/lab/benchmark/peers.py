"""Two other ways to deduplicate, each given parsed posted rows whose accounts and signs are already resolved."""

import csv
import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from bankdedup.db.connection import query

IS_INSTALLED = find_spec("splink") is not None
NOT_INSTALLED = "Splink was skipped. To include it, install `splink>=4,<5`: in a checkout, `uv sync --group peers`."
LIMIT_SECONDS = 60  # Single best links can take very many rounds on a long run of equal rows.
WEEK = 7


class Posted(NamedTuple):
    transaction_id: UUID
    account: str  # Unique across applications.
    stream_id: str
    posted_date: date
    amount: Decimal
    description: str | None


class Setting(NamedTuple):
    days: int  # How far apart two copies may be dated.
    decay: float  # What each day apart leaves of the odds that two rows are one transaction.
    text_odds: float  # What a similar text multiplies them by.


# The best that a small search found: see docs/benchmark.md. The first is the quicker, and is the one that is timed.
SETTINGS = [Setting(7, 0.5, 1), Setting(21, 0.8, 20)]


def week_window(rows: Sequence[Posted]) -> set[UUID]:
    """The rows that an importer keeps: a stream's row is a copy of one of its amount within a week, nearest first."""
    sizes = Counter(row.stream_id for row in rows)
    groups: defaultdict[tuple[str, Decimal], defaultdict[str, list[Posted]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda row: (-sizes[row.stream_id], row.posted_date)):
        groups[row.account, row.amount][row.stream_id].append(row)
    kept: set[UUID] = set()
    for streams in groups.values():
        ledger: list[Posted] = []
        for incoming in streams.values():
            pairs = [
                (apart, new.posted_date, old.transaction_id, new.transaction_id)
                for old in ledger
                for new in incoming
                if (apart := abs((old.posted_date - new.posted_date).days)) <= WEEK
            ]
            paired: set[UUID] = set()
            for _, _, *pair in sorted(pairs):
                if paired.isdisjoint(pair):
                    paired.update(pair)
            ledger += (row for row in incoming if row.transaction_id not in paired)
        kept.update(row.transaction_id for row in ledger)
    return kept


class Splink:
    def __init__(self, folder: Path, rows: Iterable[Posted]) -> None:
        """Bring the rows into DuckDB's memory. This is no part of Splink's time."""
        import duckdb

        path = folder / "posted.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerow(Posted._fields)
            csv.writer(file).writerows(rows)
        self.duck = duckdb.connect(config={"temp_directory": str(folder / "duckdb")})
        self.duck.execute("set enable_progress_bar = false")
        self.duck.execute("create table given as from read_csv(?, header = true)", [str(path)])
        self.duck.execute(f"create table posted as {query('lab/benchmark/linker_rows')}")
        # Left to reorder them, DuckDB can turn the clustering's joins into a cross product, and never finish.
        self.duck.execute("set disabled_optimizers = 'join_order'")
        self.datasets = [name for (name,) in self.duck.execute("select distinct source_dataset from posted").fetchall()]

    def link(self, setting: Setting) -> str:
        """Cluster the rows, and return the name of the table that holds the clusters. Raises TimeoutError."""
        from splink import DuckDBAPI, Linker

        comparisons = {
            "day": [(f"abs(day_l - day_r) <= {days}", 900 * setting.decay**days) for days in range(setting.days + 1)],
            "text": [("jaro_winkler_similarity(description_l, description_r) >= 0.7", setting.text_odds)],
        }
        block = f"l.account = r.account and l.cents = r.cents and abs(l.day - r.day) <= {setting.days}"
        settings = {
            "link_type": "link_only",
            "probability_two_random_records_match": 0.5,
            "blocking_rules_to_generate_predictions": [block],
            "comparisons": [_comparison(name, levels) for name, levels in comparisons.items() if levels[0][1] != 1],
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

    def kept(self, setting: Setting) -> set[UUID]:
        """Of each cluster, the row of the largest stream."""
        firsts = self.duck.table(self.link(setting)).aggregate("arg_min(transaction_id, unique_id)", "cluster_id")
        return {UUID(key) for (key,) in firsts.fetchall()}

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
