import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter
from decimal import Decimal

import pytest

from bankdedup import readers
from bankdedup.lab.simulator import CLEAN, HARD, Faults, score, simulate, write
from bankdedup.lab.simulator.bank_files import WRITERS
from bankdedup.lab.simulator.truth import busy_account
from bankdedup.records import Claim, Hints, Row


@pytest.fixture(scope="module")
def hard():
    return list(simulate(seed=3, applications=25, faults=HARD))


def bodies(applications, *sources):
    for application in applications:
        for delivery in application.deliveries:
            if delivery.source in sources:
                yield application, delivery, json.loads(delivery.content, parse_float=Decimal)


def printed(text):
    return Decimal(re.sub(r"[^\d.]", "", text)) * (-1 if re.search(r"[-(]", text) else 1)


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_seed_gives_the_same_bytes_in_any_process(tmp_path):
    manifest = write(simulate(7, 3, HARD), tmp_path / "here")
    script = (
        "import sys, pathlib, bankdedup.lab.simulator as s;"
        " s.write(s.simulate(7, 3, s.HARD), pathlib.Path(sys.argv[1]))"
    )
    subprocess.run(
        [sys.executable, "-c", script, tmp_path / "there"], env=os.environ | {"PYTHONHASHSEED": "1"}, check=True
    )
    write(simulate(8, 3, HARD), tmp_path / "other")

    assert files(tmp_path / "here") == files(tmp_path / "there") != files(tmp_path / "other")
    listed = [row["path"] for row in csv.DictReader(manifest.read_text().splitlines())]
    assert sorted([*listed, manifest.name]) == sorted(files(tmp_path / "here"))


def test_faults_change_the_deliveries_and_not_the_truth(hard):
    for clean, faulty in zip(simulate(3, 5, CLEAN), hard, strict=False):
        assert [each.transactions for each in clean.accounts] == [each.transactions for each in faulty.accounts]
        assert not any(delivery.faults for delivery in clean.deliveries)


def test_the_hard_preset_shows_every_fault(hard):
    seen = {fault for application in hard for delivery in application.deliveries for fault in delivery.faults}
    if any(len({account.number[-4:] for account in each.accounts}) < len(each.accounts) for each in hard):
        seen.add("same_last_digits")
    assert seen == set(Faults.__struct_fields__)


def test_transfers_refunds_and_reversals_cancel_what_they_name(hard):
    kinds = set()
    for application in hard:
        real = {each.id: each for account in application.accounts for each in account.transactions}
        for each in real.values():
            kinds.add(each.kind)
            if each.kind in ("transfer", "refund", "reversal"):
                assert each.amount == -real[each.related_id].amount
    assert kinds == {"ordinary", "payroll", "loan", "transfer", "reversal", "refund", "nsf_fee", "overdraft_fee"}


def test_a_statement_adds_up_unless_a_fault_says_otherwise(hard):
    for _, delivery, body in bodies(hard, "statement"):
        sign = -1 if body["account_type"] == "credit_card" else 1
        amounts = [
            printed(line["amount"]) * {"debit": -1, "credit": 1, None: sign}[line.get("direction")]
            for line in body["transactions"]
        ]
        assert amounts == [row.misread_amount or row.transaction.amount for row in delivery.rows]
        adds_up = sum(amounts) == sign * (printed(body["closing_balance"]) - printed(body["opening_balance"]))
        assert adds_up == delivery.faults.isdisjoint({"misread_amount", "dropped_row"})


def test_a_posted_feed_row_leads_to_its_transaction_by_id(hard):
    real = {application.id: application.by_external_id() for application in hard}
    for application, delivery, body in bodies(hard, "plaid", "finicity"):
        sign = -1 if delivery.source == "plaid" or delivery.hints["account_type"] == "credit_card" else 1
        sign *= -1 if "inverted_signs" in delivery.faults else 1
        for row in body.get("transactions", []) + body.get("added", []):
            if not row.get("pending") and row.get("status") != "pending":
                external_id = row.get("transaction_id") or str(row["id"])
                assert sign * row["amount"] == real[application.id][external_id].amount


def test_the_score_counts_lost_and_doubled_rows(hard):
    first, second, _ = truth = hard[:3]
    ledger = [(application.id, amount) for application in truth for amount in application.shown().values()]
    assert score(truth, ledger).exact_applications == 3

    result = score(truth, [*ledger[2:], (second.id, Decimal("0.07"))])
    assert (result.lost, result.doubled, result.real) == (2, 1, len(ledger))
    assert result.wrong_applications == [first.id, second.id]


@pytest.mark.parametrize("name", WRITERS)
def test_a_bank_file_reads_back_as_the_truth(name, tmp_path):
    account, transactions = busy_account(seed=1, rows=200)
    transactions = list(transactions)
    WRITERS[name](tmp_path / name, account, iter(transactions))

    with (tmp_path / name).open("rb") as file:
        records = list(readers.read(file, Hints())[1])
    found = Counter((row.booking_date, abs(row.amount)) for row in records if isinstance(row, Row))
    assert found == Counter((each.posted_date, abs(each.amount)) for each in transactions)
    assert not any(claim.fault for claim in records if isinstance(claim, Claim))
