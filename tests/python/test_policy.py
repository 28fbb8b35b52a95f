"""The policy in force changes only when someone changes it, and a build with nothing to do needs no dbt."""

import re
from contextlib import chdir

import pytest
from operating_support import deliver_twice_over, ledger_sources

from bankdedup.dbt import checks, policy, runner

from support import ROOT, bank_csv, rows_of

OWN_RULE = "statement,checking,-1"


@pytest.fixture
def no_dbt(monkeypatch):
    return lambda: monkeypatch.setattr(runner, "run_dbt", lambda *_: pytest.fail("dbt was started"))


def test_an_edit_is_named_and_outlasts_commands_in_other_folders(cli, connection, app, tmp_path, no_dbt):
    deliver_twice_over(connection, app)
    for name in ("one", "two", "three"):
        (tmp_path / name).mkdir()
    (tmp_path / "may.csv").write_bytes(bank_csv([("2026-05-14", "-1.00", "FEE")]))
    run = ("run", tmp_path / "may.csv", "--application", f"{app}-b")
    try:
        with chdir(tmp_path / "one"):
            cli("init")
            with (tmp_path / "one/seeds/source_priority.csv").open("a") as seed:
                seed.write(OWN_RULE + "\n")
            assert f"changed in source_priority (source,account_type,priority):\n  + {OWN_RULE}\n" in cli(*run).stderr
        no_dbt()
        with chdir(tmp_path / "two"):
            cli("init")
            assert cli(*run).stderr == ""
        assert OWN_RULE in (tmp_path / "two/seeds/source_priority.csv").read_text()
        with chdir(tmp_path / "three"):
            assert cli(*run).stderr == ""
        assert ledger_sources(connection, app) == {"statement"}
    finally:
        connection.execute("delete from source_priority where priority = -1")


def test_a_new_release_updates_only_the_seeds_that_are_still_defaults(database, connection):
    internal = f"{database.schema}_internal"
    with connection.transaction(force_rollback=True):
        connection.execute("delete from source_priority where source = 'plaid'; delete from repeat_risk")
        old_default = policy.digest(policy.in_force(connection, internal)["source_priority"])
        assert list(policy.due(connection, internal, {}, [old_default])) == ["source_priority"]


def test_a_lost_seed_comes_back_as_it_was_edited_or_else_as_the_new_default(connection):
    state = connection.execute("select loaded_seeds, default_seeds from schema_version").fetchone()
    texts = {
        "repeat_risk": state["loaded_seeds"]["repeat_risk"],
        "source_priority": f"source,account_type,priority\n{OWN_RULE}\n",
    }
    assert list(policy.edited(texts, texts, state["default_seeds"])) == ["source_priority"]


def test_a_build_with_nothing_changed_refreshes_and_tests_without_dbt(cli, connection, app, no_dbt):
    cli("build")  # Other tests may have touched the models.
    deliver_twice_over(connection, app)
    connection.execute("update applications set rules_digest = null where application_id = %s", [app])
    no_dbt()
    assert "Refreshed 1 application and checked 1." in cli("build").stdout
    assert "Refreshed 0 applications and checked 0." in cli("build").stdout
    assert rows_of(connection, "freshness", app)[0]["is_fresh"]
    connection.execute("select analyse_application(%s)", [app])
    connection.execute("delete from int_rows_matched where application_id = %s", [app])
    try:
        with pytest.raises(pytest.fail.Exception, match="dbt was started"):  # To report the test that fails.
            cli("build")
    finally:
        connection.execute("select analyse_application(%s)", [app])


def test_it_runs_every_check_that_dbt_would():
    tests = "".join(path.read_text() for path in ROOT.glob("tests/sql/*.sql"))
    assert set(re.findall(r"ref\('bankdedup', '(\w+)'", tests)) == {
        "freshness",
        *(f"check_{name}" for name in checks.CHECKS),
    }


@pytest.mark.parametrize(
    "damage",
    [
        "drop view parity",
        "alter table decisions disable trigger mark_after_insert",
        "drop function refresh_if_stale",
        "create view own as select 1; insert into built_relations values (current_schema(), 'own', 'v')",
    ],
)
def test_a_change_to_what_was_deployed_is_noticed(connection, damage):
    before = runner.deployed_digest(connection)
    with connection.transaction(force_rollback=True):
        connection.execute(damage)
        assert before is None or runner.deployed_digest(connection) != before
