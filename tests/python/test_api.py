import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest

import bankdedup

from support import bank_csv

EXPORT = bank_csv([("2026-05-04", "-4.50", "BLUE DOOR COFFEE")])


def test_bytes_a_file_and_the_command_are_one_delivery_and_only_apply_writes(database, cli, app, tmp_path):
    hints = {"application": app, "account": "4417", "as_of": date(2026, 5, 31), "database": database}
    select = "select amount from ledger where application_id = %s"
    (outcome,) = bankdedup.load(EXPORT, **hints)
    assert (outcome.status, outcome.after.kept) == ("would_load", 1)
    assert bankdedup.query(select, [app], database=database) == []
    assert bankdedup.load(EXPORT, name="may.csv", apply=True, **hints)[0].status == "loaded"
    assert bankdedup.query(select, [app], database=database) == [{"amount": Decimal("-4.50")}]
    (tmp_path / "may.csv").write_bytes(EXPORT)
    assert bankdedup.load(str(tmp_path), apply=True, **hints)[0].status == "unchanged"
    flags = ["--application", app, "--account", "4417", "--as-of", "2026-05-31"]
    assert "loaded before" in cli("ingest", tmp_path / "may.csv", *flags).stdout


def test_a_bad_file_is_an_outcome_and_a_bad_argument_is_an_error(database, app):
    (outcome,) = bankdedup.load([EXPORT, b"{"], application=app, apply=True, database=database)
    assert (outcome.status, outcome.refusals[0].reason) == ("refused", "unreadable")
    for mistake in ({"aplication": app}, {"accept": "anything"}, {"as_of": "soon"}):
        with pytest.raises(bankdedup.BankdedupError):
            bankdedup.load(EXPORT, database=database, **mistake)


def test_importing_the_package_imports_no_database_driver():
    subprocess.run([sys.executable, "-c", "import sys, bankdedup; assert 'psycopg' not in sys.modules"], check=True)


def test_nothing_imports_a_module_that_only_unix_has():
    script = """
import importlib, pkgutil, sys, bankdedup
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource"]))
for module in pkgutil.walk_packages(bankdedup.__path__, "bankdedup."):
    if "__main__" not in module.name and ".lab." not in module.name:
        importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
