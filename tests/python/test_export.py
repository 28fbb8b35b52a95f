import csv
import io
import json
import stat
from datetime import date
from decimal import Decimal

import pytest
from ofxtools import OFXTree
from psycopg import sql
from python_calamine import CalamineWorkbook

from bankdedup.export import writers
from bankdedup.export.private_files import private_file

from support import bank_csv, deliver, plaid, rows_of, statement

TEXTS = ["=SUM(A1)", "<r><t>bold</t></r>", "https://example.com/", "-12.50"]
AMOUNTS = ["-4.50", "0.10", "123456789012345.67", "7.00"]


@pytest.fixture
def loaded(connection, app):
    rows = [(f"2026-05-0{day}", *row) for day, row in enumerate(zip(AMOUNTS, TEXTS, strict=True), start=1)]
    deliver(connection, app, statement(rows, "2026-05-01", "2026-05-31"))
    return app


def test_csv_has_exact_money_and_no_formulas(cli, loaded):
    rows = list(csv.DictReader(io.StringIO(cli("export", "ledger", "--application", loaded).stdout)))
    assert [row["amount"] for row in rows] == AMOUNTS
    assert [row["description"] for row in rows] == ["'=SUM(A1)", *TEXTS[1:]]
    assert {row["account_label"] for row in rows} == {"Checking ****4417"}


def test_json_has_money_as_strings_in_a_private_file(cli, loaded, tmp_path):
    cli("export", "ledger", "--application", loaded, "--output", path := tmp_path / "out.JSON")
    rows = json.loads(path.read_text())
    assert [(row["amount"], row["description"]) for row in rows] == list(zip(AMOUNTS, TEXTS, strict=True))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_workbook_has_text_as_text_and_loses_no_digit(cli, loaded, tmp_path, monkeypatch):
    monkeypatch.setattr(writers, "_SHEET_ROWS", 3)
    cli("export", "ledger", "--application", loaded, "--output", path := tmp_path / "out.xlsx")
    book = CalamineWorkbook.from_path(path)
    sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    rows = [dict(zip(header, row, strict=True)) for header, *lines in sheets for row in lines]
    assert [row["description"] for row in rows] == TEXTS
    assert [row["amount"] for row in rows] == [-4.5, 0.1, "123456789012345.67", 7]
    assert (len(sheets), rows[0]["posted_date"]) == (2, date(2026, 5, 1))


def read_ofx(path):
    tree = OFXTree()
    tree.parse(path)
    return tree.convert().statements  # This checks the file against the specification.


def test_importing_the_ofx_every_night_adds_each_payment_once(cli, connection, app, tmp_path):
    coffee, rent = ("2026-05-04", "-4.50", "Café <Tom & Jo>\x07" * 3), ("2026-05-06", "-900", "Rent")
    tip = ("2026-05-05", "-30", "Diner")
    nights = [
        (statement([coffee, coffee], "2026-05-01", "2026-05-04"), "2026-05-05"),
        # A source that outranks the statement, and was pulled before it, so other rows are kept from now on.
        (plaid([("a", *coffee), ("b", *coffee), ("hold", *tip, {"pending": True})]), "2026-05-04T23:00"),
        (plaid([("c", *tip, {"pending_transaction_id": "hold"}), ("d", *rent)]), "2026-05-07"),
        (plaid([("e", *coffee), ("f", *coffee), ("g", *tip), ("h", *rent)], account="relinked"), "2026-05-08"),
        (plaid([("i", "2026-05-07", "-12", "Fuel")], account="card", mask="9001", subtype="credit card"), "2026-05-09"),
        (bank_csv([("2026-05-08", "77.12", "Salary")]), "2026-05-10"),
    ]
    imported, kept_ids = {}, set()
    for content, as_of in nights:
        deliver(connection, app, content, as_of=as_of)
        cli("export", "ledger", "--application", app, "--output", path := tmp_path / "ledger.ofx")
        for each in read_ofx(path):
            for row in each.transactions:
                imported.setdefault((each.account.acctid, row.fitid), (row.dtposted.date(), row.trnamt))
        ledger = rows_of(connection, "ledger", app)
        kept_ids |= {row["transaction_id"] for row in ledger}
        assert sorted(imported.values()) == sorted((row["posted_date"], row["amount"]) for row in ledger)
    assert (len(imported), len(kept_ids) > 6) == (6, True)
    unnamed, checking, card = read_ofx(path)
    assert (type(card).__name__, checking.mktginfo) == ("CCSTMTRS", "Everyday ****4417")
    assert (checking.transactions[0].memo, checking.balance.balamt) == (" ".join(["Café <Tom & Jo>"] * 3), 61)
    assert (unnamed.balance.balamt, "sum of its rows" in unnamed.mktginfo) == (Decimal("77.12"), True)
    assert "--application" in cli("export", "ledger", "--format", "ofx", code=2).stderr


def test_every_public_view_exports_in_every_format(cli, connection, database, loaded, tmp_path):
    views = connection.execute("select viewname from pg_views where schemaname = %s", [database.schema]).fetchall()
    assert len(views) > 10
    for view in views:
        for ending in writers.WRITERS:
            cli("export", view["viewname"], "--application", loaded, "-o", tmp_path / f"out.{ending}")
        assert len(json.loads((tmp_path / "out.json").read_text())) == len(
            list(csv.DictReader((tmp_path / "out.csv").open()))
        )


def test_only_public_views_and_known_applications_export(cli, tmp_path):
    assert "Use one of accounts" in cli("export", "delivery_files", "-o", tmp_path / "out.csv", code=1).stderr
    assert "no application" in cli("export", "ledger", "--application", "nobody", code=1).stderr
    assert "--format" in cli("export", "ledger", "-o", tmp_path / "out.xls", code=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), private_file(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_sql_escapes_formulas_but_not_numbers(cli):
    printed = cli("sql", "select 1; select '-4.50' a, '-1+1' b, -2 c, E'x\\r=1' d, null e, true as \"=f\"").stdout_bytes
    assert printed == b"a,b,c,d,e,'=f\n-4.50,'-1+1,-2,\"x\r=1\",,t\n"
    assert cli("sql", "select 1 as one where false").stdout == "one\n"
    assert cli("sql", "select 1 / n from generate_series(0, 1) as n", code=1).stdout == ""


def test_rows_are_written_before_the_query_has_ended(connection):
    file = io.BytesIO()
    with pytest.raises(Exception, match="division by zero"):
        writers.write_query(file, connection, sql.SQL("select 1 / (20000 - n) from generate_series(1, 20000) as n"))
    assert file.getvalue().count(b"\n") > 10_000
