"""Each reconciliation check passes on sound data, and can fail."""

import json
import re

import pytest

from bankdedup.cli import EXIT_REFUSED
from bankdedup.loading.forget import erase_application

from support import amounts, bank_csv, deliver, plaid, statement

DAMAGE = [
    ("rows_accounted_for", "delete from int_rows_matched where application_id = %s and amount = -12"),
    ("rows_accounted_for", "update int_claims_dated set row_count = row_count + 1 where application_id = %s"),
    ("totals_reconcile", "update int_rows_matched set amount = -amount where application_id = %s"),
    ("totals_reconcile", "update int_rows_matched set payment_id = account_id where application_id = %s"),
    (
        "duplicates_point_to_kept_rows",
        "update int_rows_matched set account_id = transaction_id where application_id = %s",
    ),
    (
        "duplicates_point_to_kept_rows",
        "update int_rows_matched set payment_id = account_id, pair_id = account_id where application_id = %s",
    ),
]


@pytest.fixture
def checked(cli, connection, app):
    deliver(connection, app, plaid([("a", "2026-05-04", "-4.50", "Cafe"), ("b", "2026-06-03", "-12", "Deli")]))
    deliver(connection, app, statement([("2026-05-04", "-4.50", "CAFE")], "2026-05-01", "2026-05-31"))
    assert json.loads(cli("check", "--application", app, "--json").stdout)["passed"]
    yield app
    erase_application(connection, app, apply=True)


@pytest.mark.parametrize(("check", "damage"), DAMAGE)
def test_a_check_fails_on_damage_and_prints_the_rows(cli, connection, checked, check, damage):
    connection.execute(damage, [checked])
    report = json.loads(cli("check", "--application", checked, "--json", code=1).stdout)
    (result,) = [each for each in report["checks"] if each["name"] == check]
    assert not result["passed"]
    assert result["offences"][0]["subject"] in cli("check", "--application", checked, code=1).stdout


def test_a_run_checks_and_counts_both_loaded_and_unchanged_applications(cli, connection, app, tmp_path):
    """There are more applications than workers, so each connection loads several, some after a refused one."""
    names = [f"{app}-{number:02}" for number in range(14)]
    for number, name in enumerate(names, start=1):
        (tmp_path / name).mkdir()
        (tmp_path / name / "may.csv").write_bytes(bank_csv([("2026-05-04", f"-{number}.00", "CAFE")]))
    for name in names[::2]:
        (tmp_path / name / "june.json").write_text("{")
    first = cli("run", tmp_path, "--by-folder", code=EXIT_REFUSED).stdout
    assert re.search(r"Kept in the ledger +7\n", first)

    for name in names[::2]:
        (tmp_path / name / "june.json").unlink()
    connection.execute("update int_rows_matched set amount = 99 where application_id = %s", [names[1]])
    second = cli("run", tmp_path, "--by-folder", code=1).stdout
    assert re.search(r"Kept in the ledger +14\n", second) and names[1] in second.partition("Rows in")[2]
    erase_application(connection, names[1], apply=True)
    assert [amounts(connection, name) for name in names[2:]] == [[f"-{number}.00"] for number in range(3, 15)]
