"""A lender's dbt project over its own tables: examples/lender, installed from a git URL.

A build takes seconds, so each borrower tells one story, and all share the few builds of the fixtures.
"""

import json
import re
import shutil
import subprocess
import uuid
from dataclasses import replace
from decimal import Decimal

import pytest
from operating_support import dbt

from bankdedup.review import decisions
from bankdedup.review.explain import explain

from support import ROOT, has_citus, rows_of

EXAMPLE = ROOT / "examples/lender"
MAY = (8, Decimal("4150.75"))  # A borrower's rows and money in.
UPLOAD = """
    insert into lake.statements values (md5('{1}')::uuid, '{0}', '****4417', 'checking', 'USD', {2});
    insert into lake.statement_lines select md5('{1}')::uuid, * from lake.may;
"""
PROVEN, BARE = "'2026-05-01', '2026-05-31', 2500, 4433.25", "null, null, null, null"

AT_FIRST = {
    "card": """
        update lake.plaid_account set subtype = 'credit card' where borrower = 'card';
        update lake.finicity_transactions set amount = -amount::numeric where borrower = 'card';
        update lake.statement_lines set amount = -amount where statement_id = md5('card')::uuid;
        update lake.statements set account_type = 'Credit Card', opening_balance = 4433.25, closing_balance = 2500
        where borrower = 'card'
    """,
    "pending": """
        insert into lake.plaid_transaction
        values ('hold', 'pending-everyday', '2026-05-27', 90, 'CITY WATER', 'USD', true);
        update lake.plaid_transaction set pending_transaction_id = 'hold' where transaction_id = 'pending-8';
        insert into lake.finicity_transactions values (7009, 'pending', 501, 1780300000, '20', 'REFUND', 'pending')
    """,
    "uploaded-twice": UPLOAD.format("uploaded-twice", "again", PROVEN),
    "no-balances": UPLOAD.format("no-balances", "bare", BARE) + UPLOAD.format("no-balances", "bare again", BARE),
}

# These borrowers have Finicity's rows alone, so that no other source hides a mistake.
PAYOUT = "borrower = '{0}' and id = 7004"
NEWER = """
    insert into lake.finicity_transactions
    select id, borrower, "accountId", "postedDate", {1}, description, status, now() + '1 hour', {2}
    from lake.finicity_transactions where borrower = '{0}' and id = 7004
"""
CHANGES = {
    "sign": (f"update lake.finicity_transactions set amount = '-1250.25' where {PAYOUT}", (8, Decimal("2900.50"))),
    "swap": (
        "update lake.finicity_transactions set amount = case id when 7004 then '1410.00' else '1250.25' end"
        " where borrower = 'swap' and id in (7004, 7006)",
        MAY,
    ),
    "appended": (NEWER.format("appended", "'1251.25'", "null"), (8, Decimal("4151.75"))),
    "repeated": (NEWER.format("repeated", "amount", "null"), MAY),
    "soft-delete": (NEWER.format("soft-delete", "null", "'2026-06-01'"), (7, Decimal("2900.50"))),
    "delete": (f"delete from lake.finicity_transactions where {PAYOUT}", (7, Decimal("2900.50"))),
    "gone": ("delete from lake.finicity_transactions where borrower = 'gone'", None),
    "more-sources": ("call lake.add_borrower('more-sources')", MAY),
}
FAULTS = {
    "no-amount": ("amount = null", "A row has no amount"),
    "bad-amount": ("amount = 'n/a'", 'invalid input syntax for type numeric: "n/a"'),
    "bad-status": ("status = 'odd'", "unknown status"),
    "milliseconds": ('"postedDate" = 1780300000000', "after 2200"),
}
LATER = """
    call lake.add_borrower('newcomer');
    insert into lake.plaid_account values ('relinked', 'blue-door', '4417', 'checking');
    insert into lake.plaid_transaction
    select 'again-' || line_number, 'relinked', date, -amount, description from lake.may;
    update lake.statements set deleted_at = now() where borrower = 'withdrawn';
""" + "".join(UPLOAD.format("decided", f"decided {number}", PROVEN) for number in range(4))


class Lender:
    """A copy of the example, in schemas of its own. Its profile is named bankdedup, like the package's own."""

    def __init__(self, server, folder, package):
        self.database = replace(server, schema=f"test_{uuid.uuid4().hex[:12]}")
        self.connection = self.database.connect()
        self.folder = shutil.copytree(
            EXAMPLE, folder, ignore=shutil.ignore_patterns("dbt_packages", "target", "logs", "package-lock.yml")
        )
        self.edit("dbt_project.yml", "profile: lender", "profile: bankdedup")
        self.edit("models/_sources.yml", "schema: lake", f"schema: {self.database.schema}_lake")
        self.write("packages.yml", json.dumps({"packages": [package]}))
        self.sql((EXAMPLE / "lake.sql").read_text())
        self.dbt("deps")

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def edit(self, name, old, new):
        self.write(name, (self.folder / name).read_text().replace(old, new))

    def sql(self, text):
        return self.connection.execute(re.sub(r"\blake\b", f"{self.database.schema}_lake", text))

    def dbt(self, *words, **options):
        return dbt(self.database, self.folder, *words, project=self.folder, **options)

    def takings(self):
        return {row["application_id"]: (row["row_count"], row["inflow"]) for row in self.sql("table takings")}

    def ledger(self, borrower):
        return rows_of(self.connection, "ledger", borrower, "posted_date, payment_id")

    def close(self):
        for suffix in ("", "_internal", "_raw", "_lake", "_loans"):
            self.sql(f"drop schema if exists {self.database.schema}{suffix} cascade")
        self.connection.close()


@pytest.fixture(scope="module")
def lender(server, tmp_path_factory):
    repository = tmp_path_factory.mktemp("repository")
    for name in ("macros", "models", "seeds", "tests/sql"):
        shutil.copytree(ROOT / name, repository / name)
    shutil.copy(ROOT / "dbt_project.yml", repository)
    for command in ("init --initial-branch=main", "add .", "-c user.name=test -c user.email= commit --message=All"):
        subprocess.run(["git", *command.split()], cwd=repository, check=True, capture_output=True)
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=repository, text=True).strip()

    package = {"git": repository.as_uri(), "revision": commit}
    lender = Lender(server, tmp_path_factory.mktemp("git") / "lender", package)
    for name in ("transactions", "accounts", "ledger"):
        lender.write(f"models/{name}.sql", "{{ config(schema='loans') }} select 1 as loan_id")
    lender.write("seeds/source_priority.csv", "source,priority\nplaid,1\nfinicity,2\nstatement,3\n")
    lender.edit("dbt_project.yml", "vars:\n", "vars:\n  bankdedup_seeds: [source_priority]\n")
    yield lender
    lender.close()


@pytest.fixture(scope="module")
def first(lender):
    """What one plain `dbt build` gave."""
    for borrower, statements in AT_FIRST.items():
        lender.sql(f"call lake.add_borrower('{borrower}')" if borrower != "no-balances" else "")
        lender.sql(statements)
    for borrower in (*CHANGES, *FAULTS):
        lender.sql(
            f"insert into lake.finicity_transactions select 7000 + line_number, '{borrower}', 501,"
            " extract(epoch from date + time '12:00'), amount, description from lake.may"
        )
    for borrower in ("decided", "withdrawn"):
        lender.sql(UPLOAD.format(borrower, borrower, PROVEN))
    messages = lender.dbt("build", "--warn-error")
    return {"messages": messages, "takings": lender.takings(), "ledger": lender.ledger("more-sources")}


@pytest.fixture(scope="module")
def second(lender, first):
    """What a build of the lender's own model gave, after the tables had changed and a person had left out the rent."""
    decisions.decide(lender.connection, lender.ledger("decided")[0]["transaction_id"], "exclude", author="credit desk")
    lender.sql(LATER)
    for borrower, (statement, _) in CHANGES.items():
        lender.sql(statement.format(borrower))
    for borrower, (damage, _) in FAULTS.items():
        lender.sql(f"update lake.finicity_transactions set {damage} where {PAYOUT.format(borrower)}")
    between = {borrower: len(lender.ledger(borrower)) for borrower in ("blue-door", "newcomer")}
    before = rows_of(lender.connection, "freshness", "card")
    lender.dbt("build", "--select=+takings")
    is_untouched = before == rows_of(lender.connection, "freshness", "card")
    return {"between": between, "takings": lender.takings(), "is_untouched": is_untouched}


@pytest.mark.parametrize("borrower", ["blue-door", *AT_FIRST])
def test_one_build_counts_each_payment_once(first, borrower):
    assert first["takings"][borrower] == MAY


def test_the_packages_unit_tests_and_key_tests_stay_at_home(first):
    tests = set(re.findall(r"START (?:unit_)?test (\S+)", first["messages"]))
    assert "assert_kept_plus_flagged_is_the_total" in tests
    assert not [name for name in tests if "::" in name or "_int_" in name]


def test_tables_of_accounts_and_statements_give_coverage_and_proof(lender, first):
    (account,) = rows_of(lender.connection, "accounts", "card")
    assert (account["last_digits"], account["account_type"]) == ("4417", "credit_card")
    (statement,) = rows_of(lender.connection, "statement_reconciliation", "card")
    assert statement["adds_up"] and statement["ledger_ties"]
    last = rows_of(lender.connection, "coverage", "card", "end_date")[-1]
    assert (str(last["end_date"]), last["is_proven"]) == ("2026-05-31", True)


def test_a_row_of_an_own_table_is_explained_as_its_source_wrote_it(lender, first):
    explanation = explain(lender.connection, "card-4", application="card")
    written = {row.source: row.versions[0].written["amount"] for row in explanation.rows}
    assert written == dict.fromkeys(("plaid", "finicity", "statement"), Decimal("-1250.25"))


def test_nothing_is_doubled_between_builds_or_after_a_relink(second):
    assert second["between"] == {"blue-door": 8, "newcomer": 0}
    assert second["takings"]["blue-door"] == second["takings"]["newcomer"] == MAY


@pytest.mark.parametrize("borrower", CHANGES)
def test_a_selective_build_sees_the_change(second, borrower):
    assert second["takings"].get(borrower) == CHANGES[borrower][1]


def test_a_build_sees_two_amounts_swapped_and_leaves_other_borrowers_alone(lender, second):
    assert [row["amount"] for row in lender.ledger("swap") if row["amount"] > 0] == [1410, 1250.25, 1490.5]
    assert second["is_untouched"]


def test_a_deleted_statement_takes_its_rows_with_it(first, second):
    assert "withdrawn" in first["takings"] and "withdrawn" not in second["takings"]


def test_a_decision_outlives_another_upload_of_its_statement(second):
    assert second["takings"]["decided"] == (7, MAY[1])


def test_a_payment_keeps_its_id_when_a_better_source_arrives(lender, first, second):
    ledger = lender.ledger("more-sources")
    assert [row["payment_id"] for row in ledger] == [row["payment_id"] for row in first["ledger"]]
    assert "finicity" not in {row["source"] for row in ledger}


@pytest.mark.parametrize("borrower", FAULTS)
def test_a_borrower_with_a_bad_row_stays_as_it_was_and_freshness_says_why(lender, second, borrower):
    (freshness,) = rows_of(lender.connection, "freshness", borrower)
    assert not freshness["is_fresh"] and FAULTS[borrower][1] in freshness["fault"]
    assert second["takings"][borrower] == MAY


def test_the_lenders_priorities_rule_and_a_full_refresh_keeps_an_analysts_view(lender, second):
    lender.sql("create view board as select source from ledger where application_id = 'card'")
    assert {row["source"] for row in lender.sql("table board")} == {"plaid"}
    lender.edit("seeds/source_priority.csv", "statement,3", "statement,0")
    lender.dbt(
        "build", "--full-refresh", "--select=lender.source_priority,package:lender", "stg_policy__source_priority"
    )
    assert {row["source"] for row in lender.sql("table board")} == {"statement"}


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ("narrative", "statement maps description to narrative, but the columns of"),
        ("amount", "statement has a table with no column for amount. Add `amount: <column>`"),
    ],
)
def test_a_mapping_that_does_not_fit_its_table_is_refused(lender, first, column, message):
    lender.sql(f"alter table lake.statement_lines rename {column} to other")
    try:
        assert message in lender.dbt("run", "--select=base_own__rows", succeeds=False)
    finally:
        lender.sql(f"alter table lake.statement_lines rename other to {column}")


def test_analysts_get_the_packages_views_and_nothing_of_the_lenders(lender, first):
    if has_citus(lender.connection):
        pytest.skip("Citus cannot grant on views alone")
    role = f"{lender.database.schema}_analysts"
    lender.dbt("run-operation", "grant_analyst", f"--args={{role: {role}}}")
    try:
        lender.sql("create table payroll as select 1 as salary")
        readable = lender.sql(
            "select name from unnest(array['ledger', 'takings', 'payroll', 'base_own__rows']) as name"
            f" where has_table_privilege('{role}', name, 'select')"
        )
        assert [row["name"] for row in readable] == ["ledger"]
    finally:
        lender.sql(f"drop owned by {role}; drop role {role}")


NAMING = """
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ generate_schema_name_for_env(custom_schema_name, node) }}
{%- endmacro %}
"""


def test_a_second_target_from_a_local_path_with_a_staging_model_of_its_own(server, first, tmp_path):
    other = Lender(server, tmp_path / "lender", {"local": str(ROOT)})
    recipe = re.search(r"```sql\n-- (\S+)\n(.*?)```", (ROOT / "docs/own-tables.md").read_text(), re.DOTALL)
    other.write(recipe[1], recipe[2])
    other.write("models/teller.sql", f"select * from {other.database.schema}_lake.teller")
    other.write("macros/naming.sql", NAMING)
    other.edit("dbt_project.yml", "vars:\n", "vars:\n  bankdedup_staging_models: [stg_teller__transactions]\n")
    try:
        other.sql(
            "create table lake.teller as select 'blue-door' as borrower, 'a' as account_id, 't' || line_number as id,"
            " date, amount, description, 'posted' as status from lake.may;"
            f"create schema {other.database.schema}; create table {other.database.schema}.parity as select 7 as loan_id"
        )
        messages = other.dbt("build", "--warn-error", succeeds=False)
        assert "ERROR=1 " in messages and "parity exists, and bankdedup did not make it" in messages
        assert other.sql("table parity").fetchall() == [{"loan_id": 7}]
        assert other.takings() == {"blue-door": MAY}

        other.sql("create view board as select * from transactions where external_id = 't1'")
        other.dbt("run", "--select=teller")  # dbt drops the old view with all that reads it.
        (row,) = other.sql("table board")
        assert str(row["transaction_id"]) == "316fc3bf-329c-2f4e-21b3-a18090773dac"  # As 0.1.0 named it.

        other.sql("update schema_version set version = version + 1")
        messages = other.dbt("build", "--select=source_priority stg_people__roster", succeeds=False)
        assert "Upgrade bankdedup" in messages and "OK created" not in messages and "OK loaded" not in messages
    finally:
        other.close()
