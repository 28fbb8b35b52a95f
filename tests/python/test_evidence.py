import hashlib
import json
import zipfile

import pytest

from bankdedup.dbt import runner
from bankdedup.export.evidence.bundle import INDEX, VERSION
from bankdedup.lab.simulator import HARD, simulate
from bankdedup.loading import Submission, load_application, parse_hints
from bankdedup.review import decisions

from support import amounts, bank_csv, deliver, plaid, rows_of


def sync_page(amount):
    page = json.loads(plaid([("late", "2026-05-04", amount, "Fuel")], account="synced", mask="9001"))
    return json.dumps(
        {"accounts": page["accounts"], "added": [], "modified": page["transactions"], "removed": []}
    ).encode()


def fill(connection, app):
    """An application with some of everything that a ledger depends on."""
    for each in next(simulate(3, 1, HARD)).deliveries:
        hints = parse_hints(
            {name: str(value) for name, value in each.hints.items()} | {"source": each.source, "application": app}
        )
        load_application(connection, [Submission(each.content, hints, each.path)], apply=True)
    for amount in ("-70", "-90", "-80"):
        deliver(connection, app, sync_page(amount))
    # Pulled after the undated pages were loaded, but before the bundle is.
    now = connection.execute("select clock_timestamp() as now").fetchone()["now"].isoformat()
    deliver(
        connection, app, plaid([("late", "2026-05-04", "-85.85", "Fuel")], account="synced", mask="9001"), as_of=now
    )
    deliver(
        connection, app, bank_csv([("03/04/2026", "-1.5", "Café")]), profile='date_order = "dmy"\n#', name="../é.csv"
    )
    connection.execute(
        "insert into source_rows (application_id, format, stream_id, booking_date, amount, currency, description)"
        " values (%s, 'csv', 'own', '2026-05-05', 123456789012345.67, 'USD', E'line\\none \\\\ \"two\"')",
        [app],
    )
    connection.execute("insert into roster_feeds values (%s, 'plaid', 0)", [app])
    connection.execute("insert into roster_accounts values (%s, 'plaid', '0000', 'expected')", [app])
    stream = min(row["stream_id"] for row in rows_of(connection, "streams", app) if row["source"] == "csv")
    connection.execute("insert into account_rules values (%s, %s, '', 'flip_sign', 'desk')", [app, stream])
    decisions.decide(
        connection, rows_of(connection, "ledger", app, "amount")[0]["transaction_id"], "exclude", author="desk"
    )


def test_a_bundle_makes_the_same_ledger_under_its_own_policy(cli, connection, own_database, app, tmp_path):
    fill(connection, app)
    assert {"-85.85", "1.50", "123456789012345.67"} <= set(amounts(connection, app))
    bundle = tmp_path / "bundle.zip"
    cli("export", "--evidence", app, "--output", bundle)
    assert "equals the bundle's exactly" in cli("ingest", bundle, "--apply").stdout

    with runner.connect(own_database) as other:
        other.execute("update source_priority set priority = -priority")
        assert "would take the bundle's policy: source_priority" in cli("ingest", bundle, on=own_database).stdout
        assert amounts(other, app) == []
        with other.transaction():
            deliver(other, "neighbour", bank_csv([("2026-05-04", "-1", "Tea")]))
        assert "differs from that of the applications" in cli("run", bundle, on=own_database, code=3).stderr
        assert other.execute("select max(priority) < 0 as is_kept from source_priority").fetchone()["is_kept"]

        other.execute("truncate applications, source_rows, delivery_log, delivery_accounts, delivery_files")
        assert "equals the bundle's exactly" in cli("run", bundle, on=own_database).stdout
        for view, order in [
            ("transactions", "transaction_id"),
            ("deliveries", "delivery_id"),
            ("review_queue", "item_id"),
        ]:
            assert rows_of(other, view, app, order) == rows_of(connection, view, app, order)
        for table in ("decisions", "roster_accounts", "roster_feeds", "account_rules"):
            assert rows_of(other, table, app) == rows_of(connection, table, app)

        decisions.undo(other, decisions.history(other, app)[0].decision_id, author="desk")
        assert "with another ledger" in cli("run", bundle, on=own_database, code=3).stderr


@pytest.fixture
def rewritten(cli, connection, app, tmp_path):
    """Makes a small bundle for an application that is not stored, with some members replaced."""
    deliver(connection, app, bank_csv([("2026-05-04", "-1", "Tea")]), name="may.csv")
    cli("export", "--evidence", app, "--output", path := tmp_path / "bundle.zip")

    def rewrite(changes, *, is_signed=False, **fields):
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()} | changes
        index = json.loads(members[INDEX]) | {"application": f"{app}-copy"} | fields
        if is_signed:
            index["sha256"] |= {name: hashlib.sha256(content).hexdigest() for name, content in changes.items()}
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (members | {INDEX: json.dumps(index)}).items():
                archive.writestr(name, content)
        return path

    return rewrite


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"deliveries/00001-may.csv": bank_csv([("2026-05-04", "-2", "Tea")])}, {}, "checksum"),
        ({"tables/decisions.jsonl": b'{"decision": "shred"}\n'}, {"is_signed": True}, "damaged"),
        ({"seeds/source_priority.csv": b"what\n"}, {"is_signed": True}, "damaged"),
        ({}, {"sha256": {}}, "is missing"),
        ({}, {"version": VERSION + 1}, "Upgrade"),
    ],
)
def test_a_changed_bundle_is_refused_whole(cli, connection, app, rewritten, changes, options, message):
    assert message in cli("ingest", rewritten(changes, **options), "--apply", code=3).stderr
    assert rows_of(connection, "freshness", f"{app}-copy") == []


def test_a_bundle_that_is_cut_off_or_expands_too_far_is_refused(cli, rewritten):
    path = rewritten({"padding": bytes(257 * 1024 * 1024)})
    assert "expands past" in cli("ingest", path, code=3).stderr
    path.write_bytes(path.read_bytes()[:500])
    assert "damaged" in cli("ingest", path, code=3).stderr


def test_another_ledger_is_an_error_and_no_member_lands_outside(cli, rewritten, tmp_path):
    outside = tmp_path / "outside"
    assert "DIFFERS" in cli("ingest", rewritten({str(outside): b"x"}, is_signed=True), code=1).stderr
    assert not outside.exists()
