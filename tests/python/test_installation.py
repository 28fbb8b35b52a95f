"""The product away from its checkout, as a wheel."""

import re
import shutil
import subprocess
import zipfile

import pytest
from operating_support import start

from support import ROOT


@pytest.mark.skipif(not shutil.which("uv"), reason="uv builds the wheel")
def test_the_wheel_runs_the_demo_and_takes_an_edited_priority(own_database, tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")

    def bankdedup(*words, code=0):
        command = start(own_database, *words, cwd=tmp_path, PYTHONPATH=str(tmp_path / "installed"))
        output = command.communicate()[0]
        assert command.returncode == code, output
        return output

    def kept_rows():
        select = "select count(*), count(*) filter (where source = 'statement') from ledger"
        return [int(number) for number in bankdedup("sql", select).split()[1].split(",")]

    (tmp_path / "installed/bankdedup/_dbt/macros/from_the_wheel.sql").touch()
    bankdedup("demo", "--applications=2")
    assert (own_database.home / "dbt/macros/from_the_wheel.sql").exists()
    assert "holds other files" in bankdedup("demo", "--applications=1", "--keep=installed", code=1)
    assert "0 files" in bankdedup("demo", "--applications=1", "--keep=samples")
    assert "samples stay out" in bankdedup("demo", "--seed=2", code=1)
    total, from_statements = kept_rows()
    bankdedup("init")
    seed = tmp_path / "seeds/source_priority.csv"
    seed.write_text(re.sub(r"statement,,\d+", "statement,,1", seed.read_text()).replace(",", ";"), "utf-8-sig")
    bankdedup("build")
    total_after, from_statements_after = kept_rows()
    assert total_after == total and from_statements_after > from_statements
