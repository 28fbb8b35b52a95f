import json
from itertools import pairwise

import pytest
from feed_support import frollo

from bankdedup.dbt import runner
from bankdedup.errors import BankdedupError
from bankdedup.review.decisions import decide, history, queue, undo

from support import amounts, bank_csv, deliver, plaid, rows_of, statement

MAY = ("2026-05-01", "2026-05-31")
ROWS = [
    ("rent", "2026-05-04", "-900", "HARBOUR LETTINGS"),
    ("fee", "2026-05-12", "-40", "ACCOUNT FEE"),
    ("fee-again", "2026-05-25", "-41", "ACCOUNT FEE"),
]
WAGES = [(key, "2026-05-15", "3000", "PAYROLL KILN WORKS") for key in ("100", "9000")]
ALL = ["-900.00", "-41.00", "-40.00"]


def pull(connection, app, rows=ROWS, link="one", as_of="2026-06-01", **fields):
    """Another link has its own ids for the account and its rows."""
    renamed = [(key if link == "one" else f"{key}@{link}", *rest) for key, *rest in rows]
    deliver(connection, app, plaid(renamed, account=link, **fields), as_of=as_of)


def ids(connection, app):
    """Each row's id, by its provider's id or else by its source and amount."""
    return {
        row["external_id"] or f"{row['source']}{row['amount']:.0f}": row["transaction_id"]
        for row in rows_of(connection, "transactions", app)
    }


def kept(connection, app):
    return {row["transaction_id"] for row in rows_of(connection, "ledger", app)}


def add_statement(connection, app, rows=ROWS):
    deliver(connection, app, statement([row[1:] for row in rows], *MAY))


def test_excluded_and_merged_rows_stay_out_after_the_next_pull_a_relink_and_a_statement(connection, app):
    pull(connection, app)
    row = ids(connection, app)
    decide(connection, row["rent"], "exclude", author="credit desk")
    decide(connection, row["fee-again"], "duplicate_of", target=row["fee"], author="credit desk")
    assert amounts(connection, app) == ["-40.00"]
    pull(connection, app, [(*each[:3], each[3].title()) for each in ROWS], as_of="2026-06-02")
    assert amounts(connection, app) == ["-40.00"]
    pull(connection, app, link="two", as_of="2026-06-03")
    add_statement(connection, app)
    assert kept(connection, app) == {row["fee"]}
    for made in history(connection, app):
        undo(connection, made.decision_id, author="audit")
    assert amounts(connection, app) == ALL


def test_decisions_survive_a_priority_flip_and_a_full_rebuild(own_database, app, tmp_path, monkeypatch):
    with runner.connect(own_database) as connection:
        pull(connection, app)
        add_statement(connection, app)
        row = ids(connection, app)
        decide(connection, row["rent"], "exclude", author="credit desk")
        decide(connection, row["statement-41"], "duplicate_of", target=row["fee"], author="credit desk")
        (tmp_path / "source_priority.csv").write_text("source,account_type,priority\nstatement,,1\nplaid,,2\n")
        monkeypatch.setenv("BANKDEDUP_SEEDS", str(tmp_path))
        runner.build(own_database, full_refresh=True)
        assert kept(connection, app) == {row["fee"]}
        undo(connection, row["statement-41"], author="credit desk")
        assert kept(connection, app) == {row["statement-40"], row["statement-41"]}


def test_a_merge_into_a_copy_targets_the_kept_row(connection, app):
    pull(connection, app)
    add_statement(connection, app)
    row = ids(connection, app)
    made = decide(connection, row["fee-again"], "duplicate_of", target=row["statement-40"], author="credit desk")
    assert made.target_id == row["fee"]


def test_merging_the_kept_row_into_its_copy_swaps_them_as_often_as_asked(connection, app):
    pull(connection, app, ROWS[:1])
    add_statement(connection, app, ROWS[:1])
    deliver(connection, app, bank_csv([ROWS[0][1:]]), account="4417", currency="USD")
    row = ids(connection, app)
    order = [row[name] for name in ("rent", "statement-900", "csv-900", "rent", "csv-900")]
    for old, new in pairwise(order):
        decide(connection, old, "duplicate_of", target=new, author="credit desk")
        assert kept(connection, app) == {new}
    for made, before in zip(history(connection, app), order[-2::-1], strict=True):
        undo(connection, made.decision_id, author="credit desk")
        assert kept(connection, app) == {before}


def test_merges_that_lead_round_in_a_circle_keep_the_row_that_was_chosen_last(connection, app):
    pull(connection, app)
    row = ids(connection, app)
    decide(connection, row["fee"], "duplicate_of", target=row["fee-again"], author="credit desk")
    parted = decide(connection, row["fee"], "distinct", author="credit desk")
    assert amounts(connection, app) == ALL
    decide(connection, row["fee-again"], "duplicate_of", target=row["fee"], author="credit desk")
    undo(connection, parted.decision_id, author="credit desk")
    assert amounts(connection, app) == ["-900.00", "-40.00"]
    decide(connection, row["fee"], "duplicate_of", target=row["fee-again"], author="credit desk")
    assert amounts(connection, app) == ["-900.00", "-41.00"]


@pytest.mark.parametrize("which", ["100", "9000", "item"])
def test_distinct_on_either_of_a_doubtful_pair_counts_both_even_after_a_relink(connection, app, which):
    deliver(connection, app, frollo(WAGES))
    assert amounts(connection, app) == ["3000.00"]
    row = ids(connection, app) | {"item": queue(connection, app)[0]["item_id"]}
    made = decide(connection, row[which], "distinct", author="credit desk")
    assert (made.decision, made.subject_id) == ("distinct", row[which])
    assert queue(connection, app) == []
    deliver(connection, app, frollo(WAGES[:1]), source="relinked", as_of="2026-06-03")
    assert amounts(connection, app) == ["3000.00", "3000.00"]


@pytest.mark.parametrize("which", ["rent", "statement-900"])
def test_distinct_on_either_row_of_a_pair_from_two_sources_counts_both(connection, app, which):
    pull(connection, app)
    add_statement(connection, app)
    decide(connection, ids(connection, app)[which], "distinct", author="credit desk")
    pull(connection, app, link="two", as_of="2026-06-03")
    assert amounts(connection, app) == ["-900.00", *ALL]


@pytest.mark.parametrize("decision", ["exclude", "duplicate_of"])
def test_a_later_decision_about_a_distinct_row_spares_its_former_pair(connection, app, decision):
    pull(connection, app)
    add_statement(connection, app)
    row = ids(connection, app)
    decide(connection, row["statement-41"], "distinct", author="credit desk")
    target = row["fee"] if decision == "duplicate_of" else None
    decide(connection, row["statement-41"], decision, target=target, author="credit desk")
    assert amounts(connection, app) == ALL


def test_a_row_that_was_called_distinct_while_alone_still_pairs_with_its_copy(connection, app):
    pull(connection, app)
    decide(connection, ids(connection, app)["rent"], "distinct", author="credit desk")
    add_statement(connection, app)
    assert amounts(connection, app) == ALL


def test_accepting_an_item_clears_it_and_its_rows_and_one_undo_brings_all_back(connection, app):
    pull(connection, app)
    add_statement(connection, app, [("", "2026-05-20", "-5", "KIOSK")])
    before = queue(connection, app)
    item = next(each for each in before if each["kind"] == "not_on_statement")
    made = decide(connection, item["item_id"], "accept", author="credit desk", note="Seen online")
    assert set(made.subject_ids) == {item["item_id"], *item["transaction_ids"]}
    assert item not in queue(connection, app)
    assert amounts(connection, app) == [*ALL, "-5.00"]
    undone = undo(connection, item["item_id"], author="audit")
    assert (undone.author, undone.note, undone.undone_by) == ("credit desk", "Seen online", "audit")
    assert queue(connection, app) == before
    assert history(connection, app) == [undone]


def test_a_decision_that_makes_no_sense_is_refused_and_nothing_is_written(connection, app):
    foreign = ("euro", "2026-05-13", "-40", "HOTEL", {"iso_currency_code": "EUR"})
    pull(connection, app, [*ROWS, foreign, ("hold", "2026-05-30", "-7", "KIOSK", {"pending": True})])
    pull(connection, app, [("other", "2026-05-12", "-8", "FEE")], link="two", mask="9001")
    row = ids(connection, app)
    unknown = str(row["fee"])[:-6] + "000000"
    for subject, decision, target, message in [
        (row["fee"], "duplicate_of", row["fee"], "itself"),
        (row["fee"], "duplicate_of", row["other@two"], "different accounts"),
        (row["fee"], "duplicate_of", row["euro"], "different currencies"),
        (row["fee"], "duplicate_of", row["hold"], "only posted"),
        (row["fee"], "duplicate_of", unknown, "no transaction"),
        (row["fee"], "duplicate_of", None, "row to keep"),
        (row["fee"], "ignore", None, "not a decision"),
        (unknown, "exclude", None, "no transaction"),
        ("fee", "exclude", None, "not an id"),
    ]:
        with pytest.raises(BankdedupError, match=message):
            decide(connection, subject, decision, target=target, author="credit desk")
    with pytest.raises(BankdedupError, match="author"):
        decide(connection, row["fee"], "exclude", author=" ")
    assert history(connection, app) == []


def test_the_command_lists_most_money_first_and_records_logs_and_undoes(cli, connection, app):
    wires = [(key, "2026-05-20", "-9000", "WIRE OUT") for key in ("20000", "28000")]
    deliver(connection, app, frollo([*WAGES, *wires, *ROWS]))
    items = json.loads(cli("review", "--application", app, "--json").stdout)
    assert [float(item["amount_at_stake"]) for item in items] == [9000, 3000]
    assert items[0]["item_id"] in cli("review").stdout
    cli("review", "distinct", items[0]["item_id"], "--author", "credit desk", "--note", "Two invoices")
    row = ids(connection, app)
    cli("review", "duplicate-of", row["fee-again"], row["fee"])
    cli("review", "undo", row["fee-again"])
    assert amounts(connection, app) == ["-9000.00", "-9000.00", *ALL, "3000.00"]
    assert "Two invoices" in cli("review", "log", "--application", app).stdout
    assert len(json.loads(cli("review", "--application", app, "log", "--json").stdout)) == 2
    assert "no application" in cli("review", "--application", app + "?", code=1).stderr
