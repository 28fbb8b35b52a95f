"""Passwords and account numbers stay out of what commands print, and stored data stays with its owner."""

from dataclasses import replace

import psycopg
import pytest
from operating_support import ACCOUNT_NUMBER, deliver_twice_over, start
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from support import bank_csv, plaid, statement


@pytest.mark.parametrize(
    "dsn",
    [
        "postgresql://loader:swordfish@/ledger?host={folder}",
        "postgresql://loader:x@swordfish@/ledger?host={folder}",
        "postgresql://loader:swordfish/x@/ledger?host={folder}",
        "postgresql://loader:swordfish%zz@/ledger?host={folder}",
        "postgresql://loader:swordfish%ff@/ledger?host={folder}",
        "postgresql+psycopg://loader:swordfish@/ledger?host={folder}",
        "host={folder} password=open swordfish",
    ],
)
def test_a_dsn_that_fails_is_not_quoted(database, cli, tmp_path, dsn):
    output = cli("check", on=replace(database, dsn=dsn.format(folder=tmp_path)), code=1).output
    assert output.startswith("Error: ") and "swordfish" not in output
    assert "the DSN" in output.replace("The", "the")


def test_the_printed_dsn_has_no_password(database, cli):
    settings = {"password": "swordfish"} | conninfo_to_dict(database.conninfo())
    printed = cli("dsn", on=replace(database, dsn=make_conninfo(**settings))).stdout
    assert "host" in printed and "password" not in printed


@pytest.mark.parametrize(
    "content",
    [
        bank_csv([("2026-05-04", "1.00", "FEE"), (ACCOUNT_NUMBER, "2.00", "FEE"), ("2026-05-06", "3.00", "FEE")]),
        plaid([("a", ACCOUNT_NUMBER, "1.00", "FEE")]),
        statement([(ACCOUNT_NUMBER, "1.00", "FEE")], "2026-05-01", "2026-05-31"),
        statement([], ACCOUNT_NUMBER, "2026-05-31"),
        statement([], "2026-05-01", "2026-05-31", account_type=f"No. {ACCOUNT_NUMBER}"),
        statement([], "2026-05-01", "2026-05-31", currency=ACCOUNT_NUMBER),
        statement([], "2026-05-01", "2026-05-31", account_number=ACCOUNT_NUMBER)[:-9],
    ],
    ids=["table", "feed", "date", "period", "type", "currency", "cut-off"],
)
def test_a_refusal_does_not_quote_an_account_number(cli, app, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert ACCOUNT_NUMBER not in cli("ingest", tmp_path / "file", "--application", app, code=3).output


def test_a_manifest_with_its_columns_shifted_does_not_quote_an_account_number(cli, tmp_path):
    (tmp_path / "deliveries.csv").write_text(f"path,account_type,account\nmay.csv,{ACCOUNT_NUMBER}\n")
    assert ACCOUNT_NUMBER not in cli("ingest", tmp_path, code=3).output


def test_another_role_on_the_server_reads_nothing(database, connection, app):
    deliver_twice_over(connection, app)
    for name in (".ledger", "_internal.int_rows_matched", "_raw.delivery_files"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege), connection.transaction():
            connection.execute("set local role pg_signal_backend")  # Every server has it, and it is granted no data.
            connection.execute(f"select from {database.schema}{name}")


def test_a_backup_is_private_to_its_owner(database, tmp_path):
    command = start(database, "pg", "pg_dump", f"--table={database.schema}_raw.decisions", "-f", tmp_path / "backup")
    assert command.communicate()[0] == ""
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600
