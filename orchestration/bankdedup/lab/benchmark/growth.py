"""A database of any size: one simulated portfolio, really loaded, and copies of it under new names."""

from psycopg import sql

from bankdedup.db.connection import Connection, fetch, query
from bankdedup.db.workers import each_on_a_connection
from bankdedup.dbt.refresh import refresh
from bankdedup.lab.benchmark.bench import SEED, Bench, load_manifest
from bankdedup.lab.simulator import simulate, write

_APPLICATIONS = 45  # About 100,000 rows.


class GrowingPortfolio:
    def __init__(self, bench: Bench) -> None:
        bench.empty()
        manifest = write(simulate(SEED, bench.scaled(_APPLICATIONS, 2)), bench.folder / "portfolio")
        self.bench = bench
        self.originals = [outcome.application for outcome in load_manifest(bench.database, manifest)]
        refresh(bench.database, self.originals)
        bench.settle()
        self.rows = self._original_rows = bench.count("stored_transactions")

    def grow(self, full_size: int) -> None:
        """Add as many whole copies as bring it nearest to that many rows, scaled."""
        connection = self.bench.connection
        present = self.rows // self._original_rows
        wanted = max(present, round(self.bench.scaled(full_size) / self._original_rows))
        # A row's key is made from its application's name, so the tables that name rows must follow the new keys.
        source_rows = sql.Identifier(f"{self.bench.database.schema}_raw", "source_rows")
        statements = [
            _copy_statement(connection, source_rows, follows_keys=False),
            sql.SQL(query("lab/benchmark/pair_row_keys")).format(),
            *(_copy_statement(connection, table) for table in self.bench.tables() if table != source_rows),
        ]

        def copy(connection: Connection, number: int) -> None:
            with connection.transaction():
                # The statistics are still those of the small tables.
                connection.execute("set local enable_seqscan = off; set local enable_nestloop = off")
                connection.execute("set local citus.enable_repartition_joins = on")  # A copy is on another shard.
                names = {"originals": self.originals, "suffix": f"-copy-{number}"}
                names["copies"] = [f"{name}{names['suffix']}" for name in self.originals]
                for statement in statements:
                    connection.execute(statement, names, prepare=False)

        each_on_a_connection(self.bench.database, copy, range(present, wanted))
        self.bench.settle()
        self.rows = wanted * self._original_rows


def _copy_statement(connection: Connection, table: sql.Identifier, *, follows_keys: bool = True) -> sql.Composed:
    columns = fetch(connection, "lab/benchmark/columns", table=table.as_string())
    values, joins = [], []
    for column in columns:
        name, keys = sql.Identifier(column["name"]), sql.Identifier(f"{column['name']}_keys")
        if column["name"] == "application_id":
            value = sql.SQL("original.{name} || %(suffix)s")
        elif follows_keys and column["is_uuid"]:
            value = sql.SQL("coalesce({keys}.new_key, original.{name})")
            joins.append(sql.SQL("left join row_keys as {0} on original.{1} = {0}.old_key").format(keys, name))
        else:
            value = sql.SQL("original.{name}")
        values.append(value.format(name=name, keys=keys))
    return sql.SQL(
        "insert into {table} ({names}) select {values} from {table} as original {joins}"
        " where original.application_id = any(%(originals)s)"
    ).format(
        table=table,
        names=sql.SQL(", ").join(sql.Identifier(column["name"]) for column in columns),
        values=sql.SQL(", ").join(values),
        joins=sql.SQL(" ").join(joins),
    )
