import pytest
from feed_support import frollo

from bankdedup.loading.guards import REASONS
from bankdedup.review import rosters

from support import amounts, deliver, plaid, rows_of

RENT = ("10", "2026-05-01", "-900", "HARBOUR LETTINGS")
SAVED = ("11", "2026-05-01", "50", "INTEREST", {"account": "7350"})
HOLD = ("12", "2026-05-20", "-7", "KIOSK", {"account": "9001", "posted": ""})
# A history that is listed twice, under ids so near that the second rows may be real.
DOUBLED = [
    (str(start + day), f"2026-05-1{day}", f"-{day + 20}", f"SHOP {day}") for start in (100, 103) for day in range(3)
]


@pytest.fixture
def guarded(connection, app):
    rosters.enrol(connection, app, "frollo", ["4417"], "expected")
    return app


def reasons(connection, app, content, **options):
    return [each.reason for each in deliver(connection, app, content, status="refused", **options).refusals]


def test_a_refusal_gives_every_reason_writes_nothing_and_each_can_be_accepted(cli, connection, guarded, tmp_path):
    rosters.enrol(connection, guarded, "frollo", ["7350"], "expected")
    rosters.set_limit(connection, guarded, "frollo", 3)
    export = frollo([RENT, HOLD, *DOUBLED])
    assert set(reasons(connection, guarded, export)) == set(REASONS)
    assert reasons(connection, guarded, export, accept=REASONS[1:]) == [REASONS[0]]
    assert rows_of(connection, "source_rows", guarded) == rows_of(connection, "deliveries", guarded) == []
    (path := tmp_path / "export.csv").write_bytes(export)
    message = cli("ingest", path, "--application", guarded, code=3).stderr
    assert all(f"--accept {reason}" in message for reason in REASONS) and "06200012" not in message
    cli("ingest", path, "--application", guarded, "--apply", *(f"--accept={reason}" for reason in REASONS))
    assert len(amounts(connection, guarded)) == 4


def test_an_accepted_collapse_is_not_raised_again_but_a_lapsed_account_is(connection, guarded):
    rosters.enrol(connection, guarded, "frollo", ["7350"], "expected")
    deliver(connection, guarded, frollo(DOUBLED), accept=["near_id_collapse", "missing_account"])
    assert reasons(connection, guarded, frollo([RENT, *DOUBLED])) == ["missing_account"]
    deliver(connection, guarded, frollo([RENT, SAVED, *DOUBLED]))


def test_pending_rows_are_refused_on_an_excluded_account_too(connection, guarded):
    rosters.enrol(connection, guarded, "frollo", ["9001"], "excluded")
    assert reasons(connection, guarded, frollo([RENT, HOLD])) == ["pending_rows"]


def test_an_export_with_no_rows_at_all_misses_its_accounts(connection, guarded):
    assert reasons(connection, guarded, frollo([])) == ["missing_account"]


def test_the_limit_counts_new_transactions_and_not_versions_twins_or_excluded_rows(connection, guarded):
    rosters.enrol(connection, guarded, "frollo", ["9001"], "excluded")
    rows = [(str(day), f"2026-05-{day}", f"-{day}", "SHOP") for day in range(10, 16)]
    deliver(connection, guarded, frollo(rows[:4]))
    rosters.set_limit(connection, guarded, "frollo", 1)
    assert reasons(connection, guarded, frollo(rows)) == ["too_many_rows"]
    rewritten = [(*row[:3], "Shop Ltd") for row in rows[:5]]
    twins = [("90" + row[0], *row[1:]) for row in rewritten[:4]]
    card = [("5" + row[0], *row[1:], {"account": "9001"}) for row in rows]
    deliver(connection, guarded, frollo(rewritten + twins + card))
    assert len(amounts(connection, guarded)) == 5


def test_a_feed_without_a_roster_has_no_guards(connection, guarded):
    deliver(connection, guarded, plaid([("hold", "2026-05-20", "-7", "KIOSK", {"pending": True})], mask="1234"))
    rosters.remove(connection, guarded, "frollo")
    deliver(connection, guarded, frollo([HOLD, *DOUBLED]))
    assert len(amounts(connection, guarded)) == 3
