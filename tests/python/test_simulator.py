import csv
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

import bankdedup
from bankdedup import readers
from bankdedup.lab.scoring import Score, traced_rows
from bankdedup.lab.simulator import CLEAN, HARD, MIXED, Faults, simulate, write
from bankdedup.lab.simulator.bank_files import WRITERS
from bankdedup.lab.simulator.downloads import PLACEHOLDER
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
    assert seen == set(Faults.__struct_fields__) - {"mixed_files", "restarted_sync"}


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


def test_the_mixed_preset_shows_every_kind_of_input_and_few_hints():
    mixed = list(simulate(2, 25, MIXED))
    deliveries = [delivery for application in mixed for delivery in application.deliveries]
    assert {fault for delivery in deliveries for fault in delivery.faults} >= {
        *("monthly", "shared_boundary", "overlapping", "purchase_dated", "placeholder", "iban", "renumbered"),
        *("two_logins", "restarted_sync", "quoted_rate", "folded_fee"),
    }
    assert {Path(delivery.path).suffix for delivery in deliveries} == {".csv", ".ofx", ".xml", ".json"}
    assert sum(bool(delivery.hints) for delivery in deliveries) < len(deliveries) / 5
    assert any(
        len({(one.bank, one.type, one.number[-4:]) for one in each.accounts}) < len(each.accounts) for each in mixed
    )
    real = [each for application in mixed for account in application.accounts for each in account.transactions]
    late = {each.merchant.split()[0] for each in real if (each.posted_date - each.purchase_date).days > 30}
    assert {"Check", "Lumen", "Seaholly"} <= late


@pytest.fixture(scope="module")
def traced(database, tmp_path_factory):
    truth = list(simulate(2, 4, MIXED, prefix="traced"))
    outcomes = bankdedup.load(write(truth, tmp_path_factory.mktemp("mixed")).parent, apply=True, database=database)
    assert {outcome.status for outcome in outcomes} == {"loaded"}
    with database.connect() as connection:
        return [(each, traced_rows(connection, each)) for each in truth]


def test_each_loaded_row_is_traced_to_the_transaction_that_it_shows(traced):
    posted = [row for _, rows in traced for row in rows if row["status"] == "posted"]
    assert {row["source"] for row in posted} >= {"csv", "ofx", "camt", "statement", "plaid"}
    for row in posted:
        real = row["real"]
        amounts = (real.amount, real.quoted, real.fee and real.amount + real.fee.amount, PLACEHOLDER)
        assert abs(row["amount"]) in [abs(each) for each in amounts if each]
        assert row["posted_date"] in (real.posted_date, real.purchase_date)


def test_a_loss_and_a_doubling_of_one_amount_are_two_errors(traced):
    truth, rows = traced[0]
    copies = defaultdict(list)
    for row in rows:
        if row["status"] == "posted" and row["amount"] == row["real"].amount:
            copies[row["real"].id].append(row)

    def errors(kept):
        result = Score()
        result.add(truth, rows, {row["transaction_id"] for row in kept})
        return result.lost, result.doubled

    perfect = [first for first, *_ in copies.values()]
    lost, doubled = errors(perfect)  # A transaction that only a feed showed, at another amount, is missing here.
    assert doubled == 0
    gone, extra = next(
        (one, more[1])
        for more in copies.values()
        if len(more) > 1
        for one in perfect
        if one["amount"] == more[1]["amount"] and one["real"].posted_date != more[1]["real"].posted_date
    )
    assert errors([extra, *(row for row in perfect if row is not gone)]) == (lost + 1, 1)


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
