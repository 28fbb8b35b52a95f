"""Each reconciliation check passes on sound data, and can fail."""

import json

import pytest

from bankdedup.loading.forget import erase_application

from support import deliver, plaid, statement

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
