"""One payment that two sources show on days, or at amounts, that differ by more than the usual."""

import pytest
from matching_support import EXPORT, MAY, day, feed

from support import amounts, bank_csv, deliver, rows_of, statement


def shopping(first, last, lag=lambda number: 0):
    return [(day(n + lag(n)), f"-{n + 40}.25", f"SHOP {n}") for n in range(first, last + 1)]


def test_a_cheque_pairs_with_its_own_number_and_not_with_the_nearest_of_its_amount(connection, app):
    written = [(day(3), "-150.00", "CHECK 1046"), (day(10), "-150.00", "CHECK 1047")]
    deliver(connection, app, bank_csv(sorted(written + shopping(1, 31))), **EXPORT)
    deliver(connection, app, statement([(day(12), "-150.00", "Check #1046"), *shopping(1, 31)], day(1), day(31)))
    cheques = [row for row in rows_of(connection, "transactions", app, "posted_date") if row["amount"] == -150]
    assert cheques[0]["payment_id"] == cheques[2]["payment_id"] != cheques[1]["payment_id"]
    assert [row["match_reason"] for row in cheques if row["is_duplicate"]] == ["late_posting"]


def test_a_cheque_that_is_presented_again_after_one_source_ends_counts_twice(connection, app):
    deliver(connection, app, feed([(day(20), "-150.00", "CHECK 1046"), *shopping(1, 31)]), **MAY)
    deliver(connection, app, statement([(day(36), "-150.00", "CHECK 1046"), *shopping(32, 40)], day(32), day(61)))
    assert amounts(connection, app).count("-150.00") == 2


def test_an_instalment_that_no_other_source_has_yet_is_no_repeat_of_the_first(connection, app):
    bought = [(day(2), "-856.83", f"LUMEN INSTALMENT {number}/4") for number in (1, 2)]
    deliver(connection, app, bank_csv(bought + shopping(-30, 31)), **EXPORT)
    deliver(connection, app, feed([bought[0], *shopping(1, 31)]), **MAY)
    assert amounts(connection, app).count("-856.83") == 2


@pytest.mark.parametrize(
    ("early", "settled", "count"), [("-1.00", "-7.90", 1), ("-136.65", "-136.59", 1), ("-139.00", "-136.59", 2)]
)
def test_an_exports_last_row_gives_way_to_a_token_or_a_rate_a_few_cents_off(connection, app, early, settled, count):
    deliver(connection, app, bank_csv([*shopping(1, 14), (day(15), early, "POS HARBOUR TRAVEL")]), **EXPORT)
    deliver(connection, app, feed([*shopping(1, 31), (day(15), settled, "Harbour Travel")]), **MAY)
    kept = [amount for amount in amounts(connection, app) if amount in (early, settled)]
    assert len(kept) == count
    assert settled in kept


def test_a_purchase_on_a_feeds_last_days_is_the_one_on_a_statements_first(connection, app):
    def lag(number):
        return 1 + number % 3

    march = shopping(-30, -10)
    deliver(connection, app, statement(shopping(-30, -10, lag), day(-30), day(-1)))
    deliver(connection, app, feed([*march, (day(30), "-591.70", "Wren Books")]), as_of=day(31))
    deliver(connection, app, statement([(day(32), "-591.70", "WREN BOOKS")], day(32), day(61), opening="70.00"))
    assert amounts(connection, app).count("-591.70") == 1


def test_a_deposit_that_a_feed_missed_is_not_its_earlier_one_posted_late(connection, app):
    deliver(connection, app, feed([(day(3), "250.00", "Transfer from Alder"), *shopping(26, 28)]), **MAY)
    deliver(connection, app, bank_csv([(day(24), "250.00", "TRANSFER FROM ALDER"), *shopping(26, 28)]), **EXPORT)
    assert amounts(connection, app).count("250.00") == 2
