import json
import tempfile

import msgspec
import pytest

from bankdedup.lab.benchmark import peers
from bankdedup.lab.benchmark.figures import Bound, Figure, Report, markdown

from support import bank_csv, deliver, rows_of


def scratch_schemas(connection):
    return connection.execute(r"select nspname from pg_namespace where nspname like 'benchmark\_%'").fetchall()


def test_a_tiny_benchmark_reports_every_section_and_leaves_nothing(
    cli, database, connection, app, tmp_path, monkeypatch
):
    deliver(connection, app, bank_csv([("2026-05-14", "-4.50", "Kettle Lane Coffee")]))
    before = rows_of(connection, "transactions", app), scratch_schemas(connection)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    result = cli("benchmark", "--scale", "0.001", "--json", "--dsn", database.conninfo())

    report = msgspec.convert(json.loads(result.stdout), Report)
    assert {figure.section for figure in report.figures} == {"load", "match", "scale", "shapes"}
    for figure in report.figures:
        assert figure.value > 0, figure
        assert figure.baseline or figure.unit == "MB", figure
    methods = ["bankdedup", "Composite key", "Coverage blocks"] + ["Splink, fast", "Splink, tuned"] * peers.IS_INSTALLED
    assert [line.method for line in report.accuracy] == methods * 2
    assert report.accuracy[0].wrong_per_10000 < report.accuracy[1].wrong_per_10000
    assert (peers.NOT_INSTALLED in report.notes) != peers.IS_INSTALLED
    table = [line for line in markdown(report).splitlines() if line.startswith("| ")]
    assert len(table) == len(report.figures) + len(report.accuracy) + 4
    assert {line.count("|") for line in table} == {8}
    assert (rows_of(connection, "transactions", app), scratch_schemas(connection)) == before
    assert not list(tmp_path.glob("bankdedup-benchmark-*"))


@pytest.mark.parametrize(
    ("value", "baseline", "needs_one_must", "met"),
    [
        (20, 20, False, "goal"),
        (40, 40, False, "must"),
        (20, 10, False, "no"),
        (40, 10, True, "must"),
        (60, 10, True, "no"),
        (None, 10, True, "no"),
        (20, None, False, "no"),
    ],
)
def test_a_figure_is_met_only_when_its_bounds_are_shown_to_hold(value, baseline, needs_one_must, met):
    targets = {"must": [Bound("value", "≤", 50), Bound("ratio", "≤", 1.5)], "goal": Bound("value", "≤", 25)}
    figure = Figure(
        section="", work="", value=value, unit="ms", baseline=baseline, needs_one_must=needs_one_must, **targets
    )
    assert figure.met == met
