"""The main job from the command line."""

import os
import re
import subprocess
import sys

import click
import pytest

from bankdedup.cli import COMMANDS, main

from support import ROOT, amounts, bank_csv, environment, plaid, rows_of, statement

COFFEES = [("2026-05-04", "-4.50", "CAFE")] * 2


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "feed.json").write_bytes(plaid([(str(n), *row) for n, row in enumerate(COFFEES)]))
    (tmp_path / "may.json").write_bytes(statement(COFFEES, "2026-05-01", "2026-05-31"))
    return tmp_path


def test_run_loads_checks_and_summarises_and_a_second_run_adds_nothing(cli, connection, app, folder):
    printed = cli("run", folder, "--application", app).stdout
    assert re.search(r"Rows in +4\n +Kept in the ledger +2\n +Flagged as duplicates +2\n +exact +2\n", printed)
    assert "ok      Every delivered row is accounted for" in printed
    assert "2 had been loaded before" in cli("run", folder, "--application", app).stdout
    assert rows_of(connection, "stored_transactions", app, "3") == rows_of(connection, "transactions", app, "3")


def test_ingest_writes_only_with_apply(cli, connection, app, folder):
    assert "ledger 0 -> 2 rows, duplicates 0 -> 2" in cli("ingest", folder, "--application", app).stdout
    assert rows_of(connection, "deliveries", app) == rows_of(connection, "freshness", app) == []
    cli("ingest", folder, "--application", app, "--apply")
    assert amounts(connection, app) == ["-4.50", "-4.50"]


def test_a_cut_off_file_holds_back_its_own_application_and_no_other(cli, connection, app, folder):
    (folder / "cut.json").write_bytes(b'{"accounts": [],\n"transactions": [{"amou')
    (folder / "list.csv").write_text(f"path,application\nmay.json,{app}\ncut.json,{app}\nmay.json,{app}-b\n")
    assert re.search(r"cut\.json:2: .*cut off", cli("run", "--manifest", folder / "list.csv", code=3).stderr)
    assert rows_of(connection, "deliveries", app) == []
    assert len(amounts(connection, f"{app}-b")) == 2


def test_a_manifest_may_be_saved_as_a_spreadsheet_saves_it(cli, connection, app, folder):
    (folder / "export.csv").write_bytes(bank_csv(COFFEES))
    text = f"May uploads\r\n\r\nPath;Application;Account Type;Currency\r\nexport.csv; {app} ;Checking;usd\r\n;;;\r\n"
    (folder / "list.csv").write_text(text, encoding="utf-16")
    cli("ingest", "--manifest", folder / "list.csv", "--apply")
    assert [(row["account_type"], row["currency"]) for row in rows_of(connection, "accounts", app)] == [
        ("checking", "USD")
    ]


def test_a_bad_manifest_line_is_named(cli, app, folder):
    (folder / "list.csv").write_text(f"path,application,as_of\nmay.json,{app},01/02/2026\n")
    assert "list.csv:2: as_of is '01/02/2026'" in cli("ingest", "--manifest", folder / "list.csv", code=3).stderr


def test_mistakes_get_their_exit_codes_and_a_message(cli, tmp_path):
    assert "Give files" in cli("run", code=2).stderr
    assert "account_type is 'wallet'" in cli("run", tmp_path, "--account-type", "wallet", code=2).stderr
    assert "no such file" in cli("ingest", tmp_path / "missing.csv", code=3).stderr
    assert '"nowhere" does not exist' in cli("sql", "select * from nowhere", code=1).stderr


def test_piped_sql_is_csv_with_a_header(cli):
    assert (
        cli("sql", "select -4.50 as amount, 'a,b' as note, null as nothing").stdout
        == 'amount,note,nothing\n-4.50,"a,b",\n'
    )


def test_loading_a_file_does_not_import_dbt(database, app, folder):
    command = [sys.executable, "-X", "importtime", "-m", "bankdedup", "ingest", folder, "--application", app]
    done = subprocess.run(command, env=os.environ | environment(database), capture_output=True, text=True, check=True)
    assert " psycopg\n" in done.stderr
    assert " dbt" not in done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_in_its_help_and_a_line_in_the_manual(name):
    assert f"bankdedup {name}" in main.get_command(click.Context(main), name).help
    assert f"| `{name}" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
