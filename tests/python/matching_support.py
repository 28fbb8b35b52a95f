"""One account's May, as a feed and as an export deliver it."""

from datetime import date, timedelta

from support import plaid

MAY = {"period_start": "2026-05-01", "period_end": "2026-05-31", "as_of": "2026-06-02"}
EXPORT = {"account": "4417", "account_type": "checking", "currency": "USD"}


def day(number):
    return str(date(2026, 4, 30) + timedelta(days=number))


def feed(rows, **options):
    return plaid([(f"id{number}", *row) for number, row in enumerate(rows)], **options)
