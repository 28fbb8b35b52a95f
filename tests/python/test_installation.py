"""The product away from its checkout: as a wheel, and as a package of another dbt project."""

import re
import shutil
import subprocess
import zipfile

import pytest
from operating_support import dbt, deliver_twice_over, ledger_sources, start

from bankdedup.dbt import runner

from support import ROOT, has_citus, rows_of


@pytest.mark.skipif(not shutil.which("uv"), reason="uv builds the wheel")
def test_the_wheel_runs_the_demo_and_takes_an_edited_priority(own_database, tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    def bankdedup(*words):
        command = start(own_database, *words, cwd=tmp_path, PYTHONPATH=str(tmp_path / "installed"))
        output = command.communicate()[0]
        assert command.returncode == 0, output
        return output

    def kept_rows():
        select = "select count(*), count(*) filter (where source = 'statement') from ledger"
        return [int(number) for number in bankdedup("sql", select).split()[1].split(",")]

    (tmp_path / "installed/bankdedup/_dbt/macros/from_the_wheel.sql").touch()
    bankdedup("demo", "--applications=2")
    assert (own_database.home / "dbt/macros/from_the_wheel.sql").exists()
    total, from_statements = kept_rows()
    bankdedup("init")
    seed = tmp_path / "seeds/source_priority.csv"
    seed.write_text(re.sub(r"statement,,\d+", "statement,,1", seed.read_text()).replace(",", ";"), "utf-8-sig")
    bankdedup("build")
    total_after, from_statements_after = kept_rows()
    assert total_after == total and from_statements_after > from_statements


def test_another_dbt_project_builds_on_the_package_with_priorities_and_a_source_of_its_own(own_database, tmp_path, app):
    files = {}
    for page in ("operating.md", "adding-a-source.md"):
        for name, text in re.findall(
            r"```\w+\n(?:#|--) (\S+)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL
        ):
            files[name] = files.get(name, "") + text.replace("lake.", f"{own_database.schema}.")
    with own_database.connect() as connection:
        connection.execute(f"create schema {own_database.schema}")
        connection.execute(
            'create table teller (borrower text collate "C", account_id text, id text, date date, amount numeric,'
            " description text, status text)"
        )
        if has_citus(connection):
            runner.connect(own_database).close()
            connection.execute("select create_distributed_table('teller', 'borrower', colocate_with => 'applications')")
    files["packages.yml"] = files["packages.yml"].replace("../bankdedup", str(ROOT))
    files["dbt_project.yml"] = "name: lender\nprofile: bankdedup\n" + files["dbt_project.yml"]
    files["seeds/source_priority.csv"] = "source,priority\nstatement,1\n"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)

    dbt(own_database, tmp_path, "deps", project=tmp_path)
    dbt(own_database, tmp_path, "build", "--exclude-resource-type=unit_test", project=tmp_path)

    with own_database.connect() as connection:
        deliver_twice_over(connection, app)
        assert rows_of(connection, "takings", app)[0]["amount"] == 900
        assert ledger_sources(connection, app) == {"statement"}
        connection.execute("insert into teller values ('own', 'a', 't1', '2026-05-04', -4.5, 'Cafe', 'posted')")
        dbt(own_database, tmp_path, "run", "--select=base_own__rows", "int_refresh", project=tmp_path)
        assert ledger_sources(connection, "own") == {"teller"}
        connection.execute("update schema_version set version = version + 1")
    words = ["build", "--select", "source_priority", "stg_people__roster", "--exclude-resource-type=test"]
    messages = dbt(own_database, tmp_path, *words, project=tmp_path, succeeds=False)
    assert "Upgrade bankdedup" in messages and "OK created" not in messages and "OK loaded" not in messages
