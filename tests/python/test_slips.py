"""Ordinary mistakes at the command line lose, mix and overwrite nothing."""

import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from dataclasses import replace
from datetime import date, timedelta

import pytest
from operating_support import start

import bankdedup
from bankdedup.errors import without_account_numbers
from bankdedup.export.private_files import file_stem
from bankdedup.scratch import clear_abandoned, scratch_folder

from support import amounts, bank_csv, deliver, rows_of, statement


def write(path, amount="-1.00"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bank_csv([("2026-05-14", amount, "FEE")]))
    return path


@pytest.mark.parametrize(
    "words",
    [
        ["run", "may.csv", "--application", ""],
        ["ingest", "may.csv", "--application", " \u00a0\u200b"],
        ["run", "", "--application", "acme"],
        ["run", "--manifest", ""],
        ["run", "may.csv", "--dsn", ""],
        ["check", "--application", ""],
        ["export", "ledger", "--application", ""],
        ["accounts", "expect", "plaid", "4417", "--application", ""],
    ],
)
def test_an_unset_variable_is_a_usage_error(cli, words):
    assert "it is empty" in cli(*words, code=2).stderr


def test_an_empty_application_is_refused_from_python_and_in_a_manifest(database, cli, connection, app, tmp_path):
    with pytest.raises(bankdedup.BankdedupError, match="empty"):
        bankdedup.load(write(tmp_path / "may.csv"), application="", database=database)
    (tmp_path / "deliveries.csv").write_text(f"path,application\nmay.csv,{app}\nmay.csv,\n")
    assert "deliveries.csv:3: the application is empty" in cli("run", tmp_path, code=3).stderr
    assert amounts(connection, app) == ["-1.00"]


def test_borrowers_folders_are_not_merged_unasked(cli, connection, app, tmp_path):
    names = [f"{app}-a", f"{app}-b"]
    write(tmp_path / names[0] / "may.csv", "-1.00")
    write(tmp_path / names[1] / "2026" / "may.csv", "-2.00")
    write(tmp_path / "stray.csv", "-3.00")
    for paths in ([tmp_path], [tmp_path / name for name in names]):
        assert "--by-folder" in cli("run", *paths, code=2).stderr
    printed = cli("run", tmp_path, "--by-folder").stdout
    assert f"2 applications ({names[0]}, {names[1]})" in printed and "stray.csv: it is in no application's" in printed
    assert [amounts(connection, name) for name in names] == [["-1.00"], ["-2.00"]]
    assert f"3 files of 1 application ({app})" in cli("run", tmp_path, "--application", app).stdout


def test_whatever_a_folder_or_a_manifest_leaves_out_is_named(cli, app, tmp_path):
    folder = write(tmp_path / "in/may.csv").parent
    (folder / "savings").symlink_to(write(tmp_path / "elsewhere/may.csv", "-2.00").parent)
    (folder / "june.csv").symlink_to("nowhere")
    os.mkfifo(folder / "pipe")
    write(folder / ".july.csv")
    printed = cli("ingest", folder, "--application", app).stdout
    for note in (
        "savings: a link to a folder",
        "june.csv: a broken link",
        "pipe: it is not",
        ".july.csv: it is hidden",
    ):
        assert note in printed
    write(folder / "august.csv")
    (folder / "deliveries.csv").write_text(f"path,application\nmay.csv,{app}\n")
    for words in ([folder], ["--manifest", folder / "deliveries.csv"]):
        printed = cli("ingest", *words).stdout
        assert "august.csv: the manifest does not list it" in printed and "Would load 1 file" in printed
        assert "deliveries.csv:" not in printed


def test_the_demo_keeps_out_of_a_database_with_real_applications(cli, connection, app):
    deliver(connection, app, bank_csv([("2026-05-14", "-1.00", "FEE")]))
    before = connection.execute("select count(*) from delivery_log").fetchall()
    assert "the samples stay out of it" in cli("demo", "--applications=1", code=1).stderr
    assert connection.execute("select count(*) from delivery_log").fetchall() == before


@pytest.mark.parametrize("is_from_version_1", [False, True])
def test_an_accepted_outage_opens_again_when_it_grows(cli, connection, app, is_from_version_1):
    export = bank_csv([(date(2026, 1, 1) + timedelta(day), f"-{100 + day}.25", "SHOP") for day in range(59)])
    hints = {"account": "4417", "account_type": "checking", "period_start": "2026-01-01"}
    deliver(connection, app, export, period_end="2026-03-08", **hints)
    (item,) = rows_of(connection, "review_queue", app)
    cli("review", "accept", item["item_id"], "--author=desk")
    if is_from_version_1:
        connection.execute("update decisions set facts = null where application_id = %s", [app])
    deliver(connection, app, export + b"\n", period_end="2026-03-08", **hints)
    assert rows_of(connection, "review_queue", app) == []
    deliver(connection, app, export + b"\n\n", period_end="2026-07-31", **hints)
    assert [each["kind"] for each in rows_of(connection, "review_queue", app)] == ["outage"]


def test_two_accounts_with_one_masked_number_stay_two(connection, app):
    for opening, amount, text in (("1000.00", "-4.50", "CAFE"), ("52000.00", "-900.00", "LEASE")):
        rows = [(f"2026-05-{day:02}", amount, text) for day in (4, 11, 18)]
        deliver(
            connection, app, statement(rows, "2026-05-01", "2026-05-31", opening=opening, institution="Hudson Bank")
        )
    assert (len(rows_of(connection, "accounts", app)), len(amounts(connection, app))) == (2, 6)


def test_a_killed_loads_files_are_cleared_and_a_living_ones_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    script = "import os, bankdedup.scratch as s\nwith s.scratch_folder() as f: (f / 'may.pdf').touch(); os._exit(9)"
    with scratch_folder() as living:
        subprocess.run([sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(tmp_path)})
        assert len(list(tmp_path.rglob("may.pdf"))) == 1
        clear_abandoned()
        assert list(tmp_path.iterdir()) == [living.parent] and living.is_dir()


def test_no_two_applications_share_a_default_file_name():
    names = ["张三", "李四", "Acme Ltd", "Acme_Ltd", "Acme/Ltd", "é", "e\u0301", "x" * 300, "x" * 301, "..", "राम"]
    stems = [file_stem(name) for name in names]
    assert len(set(stems)) == len(names) and stems[0] == "张三" and stems[-1] == "राम"
    assert all("/" not in stem and not stem.startswith(".") and len(stem.encode()) < 200 for stem in stems)


@pytest.mark.parametrize("name", ["Acme\u00a0Ltd", "علی\u200cرضا"])
def test_a_name_may_hold_a_no_break_space_or_a_non_joiner(cli, connection, app, tmp_path, name):
    assert name in cli("run", write(tmp_path / "may.csv"), "--application", app + name).stdout
    cli("review", "exclude", rows_of(connection, "ledger", app + name)[0]["transaction_id"], "--author", name)
    with chdir(tmp_path):
        cli("report", app + name)
    assert len(list(tmp_path.glob("*-report.html"))) == 1
    cli("run", tmp_path / "may.csv", "--application", "Acme\u202eLtd", code=2)


@pytest.mark.parametrize(
    "words",
    [
        ["sql", "select 1"],
        ["check"],
        ["review"],
        ["accounts"],
        ["report", "acme"],
        ["export", "ledger"],
        ["pg", "pg_dump"],
    ],
)
def test_a_command_that_reads_makes_no_database(cli, database, tmp_path, words):
    assert (
        "There is no database in" in cli(*words, on=replace(database, dsn=None, home=tmp_path / "home"), code=1).stderr
    )
    assert list(tmp_path.iterdir()) == []
    assert "no database in the schema mistyped" in cli(*words, on=replace(database, schema="mistyped"), code=1).stderr


def test_eight_digits_are_an_account_number_unless_they_are_a_date_or_an_amount():
    assert without_account_numbers("'31926819' '3192 6819' '60-16-13 31926819'") == "'…' '…' '…'"
    kept = "'2026-13-45' '31-02-2026' '12345678.90' '2026-05-04 10:00' '1234567'"
    assert without_account_numbers(kept) == kept


@pytest.mark.parametrize("words", [["report", "M\udcfcller"], ["sql", "select '\udce9'"], ["review", "undo", "\udce9"]])
def test_an_argument_that_is_not_utf_8_is_a_usage_error(cli, words):
    assert "not valid UTF-8" in cli(*words, code=2).stderr


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="there is no device that is always full")
@pytest.mark.parametrize(
    "words", [["export", "ledger", "--format=xlsx"], ["export", "ledger"], ["export", "--evidence"], ["report"]]
)
def test_a_full_disk_gives_a_message(database, connection, app, words):
    deliver(connection, app, bank_csv([("2026-05-14", "-1.00", "FEE")]))
    command = start(database, *words, *["--application"] * ("ledger" in words), app, "-o", "/dev/full")
    output = command.communicate()[0]
    assert (command.returncode, output.count("\n")) == (1, 1) and "No space left on device" in output, output


def test_a_table_of_the_users_with_one_of_our_names_is_left_alone(database, cli, connection, app, tmp_path):
    connection.execute(f"create table delivery_log as select '{app}' as application_id, 25000 as principal")
    try:
        cli("run", write(tmp_path / "may.csv"), "--application", app)
        cli("forget", "--application", app, "--apply")
        assert cli("sql", "select principal from delivery_log").stdout.split() == ["principal", "25000"]
    finally:
        connection.execute(f"drop table {database.schema}.delivery_log")


def test_the_commands_find_models_in_a_schema_that_a_users_project_named(database, cli, connection):
    places = {"int_refresh": f"{database.schema}_internal", "freshness": database.schema}

    def move(view, old, new):
        connection.execute(f"alter view {old}.{view} set schema {new}")
        connection.execute("update built_relations set schema_name = %s where relation_name = %s", [new, view])

    for view, usual in places.items():
        connection.execute(f"create schema {usual}_moved")
        move(view, usual, f"{usual}_moved")
    try:
        assert cli("sql", "select from int_refresh, freshness limit 0; select 1 as one").stdout == "one\n1\n"
        assert "has moved the views" in cli("grant", "analysts", code=1).stderr
    finally:
        for view, usual in places.items():
            move(view, f"{usual}_moved", usual)
            connection.execute(f"drop schema {usual}_moved")


def test_a_build_does_not_take_over_from_another_dbt_project(cli, connection):
    connection.execute("update schema_version set project = 'lender'")
    try:
        assert "Run `dbt build` in that project" in cli("build", "--full-refresh", code=1).stderr
    finally:
        connection.execute("update schema_version set project = 'bankdedup'")
