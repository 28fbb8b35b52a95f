"""The dbt project as a whole, and the repository's own files."""

import re

from bankdedup.dbt.project import RELEASE, run_dbt
from bankdedup.lab.simulator import HARD, simulate, write
from bankdedup.loading import load
from bankdedup.loading.manifest import gather

from support import ROOT


def test_plain_dbt_build_passes_on_an_empty_database_and_over_loaded_rows(own_database, tmp_path):
    assert "ERROR=0 SKIP=0" in run_dbt(own_database, ["build"])
    manifests = [write(simulate(1, 4, HARD), tmp_path), *ROOT.glob("tests/cases/*/deliveries.csv")]
    submissions = gather([], manifests, {}).submissions
    assert not any(outcome.refusals for outcome in load(own_database, submissions, apply=True))
    assert "ERROR=0 SKIP=0" in run_dbt(own_database, ["build"])
    with own_database.connect() as connection:
        assert connection.execute("select bool_and(is_fresh) as fresh from freshness").fetchone()["fresh"]
        assert connection.execute("select count(*) from stored_transactions").fetchone()["count"] > 5000
    run_dbt(own_database, ["docs", "generate"])
    assert '"model.bankdedup.ledger"' in (own_database.home / "dbt" / "target" / "catalog.json").read_text()


def test_every_column_of_every_public_view_is_described(connection):
    undescribed = connection.execute(
        "select relname, attname from pg_class inner join pg_attribute on attrelid = pg_class.oid"
        " where relnamespace = to_regnamespace(current_schema()) and col_description(attrelid, attnum) is null"
    )
    assert undescribed.fetchall() == []


def test_the_release_that_a_build_records_is_the_packages():
    assert f'\nversion = "{RELEASE}"\n' in (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    assert f"\nversion: {RELEASE}\n" in (ROOT / "dbt_project.yml").read_text(encoding="utf-8")


def test_the_lock_file_names_no_private_index():
    hosts = set(re.findall(r"https?://([^/\"]+)", (ROOT / "uv.lock").read_text(encoding="utf-8")))
    assert len(hosts) == 2
    assert all(re.fullmatch(r"(files\.)?py\w+\.org", host) for host in hosts)


def test_every_link_in_the_manual_leads_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert {page.name for page in pages[1:]} <= {link.removeprefix("docs/") for page, link in links if page == pages[0]}
