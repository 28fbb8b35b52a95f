import json
import tempfile
from datetime import date
from decimal import Decimal
from uuid import uuid4

import msgspec

from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.figures import Report, markdown

from support import bank_csv, deliver, rows_of


def scratch_schemas(connection):
    return connection.execute(r"select nspname from pg_namespace where nspname like 'benchmark\_%'").fetchall()


def test_a_tiny_benchmark_reports_every_section_and_leaves_nothing(
    cli, database, connection, app, tmp_path, monkeypatch
):
    deliver(connection, app, bank_csv([("2026-05-14", "-4.50", "Kettle Lane Coffee")]))
    before = rows_of(connection, "transactions", app), scratch_schemas(connection)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    # The scale section is left out, since its six dbt builds would take a minute.
    sections = ["load", "match", "shapes", "accuracy"]
    result = cli("benchmark", *sections, "--scale", "0.001", "--json", "--dsn", database.conninfo())

    report = msgspec.convert(json.loads(result.stdout), Report)
    assert {figure.section for figure in report.figures} == {"load", "match", "shapes"}
    methods = ["bankdedup", "Composite key", "Coverage blocks", "Week window"] + ["Splink"] * peers.IS_INSTALLED
    assert [line.method for line in report.accuracy] == methods * 3
    assert report.accuracy[0].wrong_per_10000 < report.accuracy[1].wrong_per_10000
    assert (peers.NOT_INSTALLED in report.notes) != peers.IS_INSTALLED
    widths = [line.count("|") for line in markdown(report).splitlines() if line.startswith("| ")]
    assert widths == [5] * (len(report.figures) + 2) + [9] * (len(report.accuracy) + 2)
    assert (rows_of(connection, "transactions", app), scratch_schemas(connection)) == before
    assert not list(tmp_path.glob("bankdedup-benchmark-*"))


def test_the_week_window_pairs_one_to_one_and_nearest_first():
    feed, export = [1, 4, 5, 12], [5, 5, 20]
    rows = [
        peers.Posted(uuid4(), "account", stream, date(2026, 5, day), Decimal("-2.75"), "Fare")
        for stream, days in {"feed": feed, "export": export}.items()
        for day in days
    ]
    kept = peers.week_window(rows)
    assert [row.posted_date.day for row in rows if row.transaction_id in kept] == [*feed, 20]
