"""What a reader hands to the loader: a file's rows and claims, as written. Signs and statuses are decided in SQL."""

from collections.abc import Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from msgspec import Struct

AccountType = Literal["checking", "savings", "credit_card", "loan"]
Direction = Literal["credit", "debit"]


class Hints(Struct, frozen=True, kw_only=True):
    """What the sender says about a file: the manifest's columns. The loader applies them; a reader only consults."""

    application: str = "default"
    source: str | None = None
    connection: str | None = None
    account: str | None = None
    account_type: AccountType | None = None
    currency: str | None = None
    as_of: datetime | None = None
    period_start: date | None = None
    period_end: date | None = None
    profile: str | None = None


class Row(Struct, gc=False):
    """One transaction as its source wrote it. It has an amount and at least one date, unless it is a removal."""

    section: int  # The Claim that it belongs to.
    line: int  # Its line in the file, its row in a sheet, or its position from 1 where a format has no lines.
    amount: Decimal | None
    booking_date: date | None
    description: str | None
    external_id: str | None = None
    status: str | None = None  # The source's own code. Each staging model knows its source's codes.
    direction: Direction | None = None  # A mark, flag or column that says which way the amount counts.
    currency: str | None = None  # Only where the row itself says.
    purchase_date: date | None = None  # When it was authorised or made.
    value_date: date | None = None
    balance: Decimal | None = None  # The running balance after it.
    balance_direction: Direction | None = None
    confidence: Decimal | None = None
    replaces_id: str | None = None  # The pending or mistaken row that it takes the place of.
    action: Literal["modify", "remove"] | None = None  # A removal needs only its external_id.
    remittance: str | None = None  # With no id: the parties and the sorted remittance lines, joined by \x1f.


class Claim(Struct, kw_only=True):
    """What one statement, report or response says about one account in one currency. None means it does not say."""

    section: int  # Unique within the file.
    connection: str | None = None  # The link that lists the account, such as a Plaid item.
    account_key: str | None = None  # The provider's own opaque id for the account.
    account_number: str | None = None  # The number or IBAN, whole or masked.
    account_name: str | None = None
    account_type: AccountType | None = None
    institution: str | None = None  # The bank's name, never a code.
    currency: str | None = None
    as_of: datetime | None = None  # With an offset; UTC where the file gives none.
    period_start: date | None = None  # Both days are included.
    period_end: date | None = None
    opening_balance: Decimal | None = None  # Before its first row.
    opening_direction: Direction | None = None
    closing_balance: Decimal | None = None  # After its last row.
    closing_direction: Direction | None = None
    current_balance: Decimal | None = None  # At the time of the pull, which need not be where the rows end.
    current_balance_date: date | None = None
    # A snapshot lists all rows of its period. A sync lists changes since the last one, and together they are complete.
    # A notice lists some new rows and promises nothing about others.
    kind: Literal["snapshot", "sync", "notice"] = "snapshot"
    is_interim: bool = False  # A final report of the same day replaces it.
    is_correction: bool = False  # The bank says that it replaces earlier reports of its period, even with no rows.
    has_unique_ids: bool = False  # The provider mints its ids, so one id listed twice is one row.
    has_more: bool = False  # Another page follows.
    page_key: str | None = None  # Tells this page from the others of its pull. None if the response is whole.
    page_rows: int | None = None  # Rows in this response, over all its accounts.
    total_rows: int | None = None  # Rows that the whole pull should hold, over all its accounts.
    has_failed: bool = False  # The provider reports an error, or history that is not ready yet.
    fault: str | None = None  # Why the reading is suspect, such as control totals that do not add up.
    layout: str | None = None  # How a table's columns were understood, for the dry run.
    has_open_signs: bool = False  # The amounts are as written, and only an overlapping source can say if that is right.
    note: str | None = None  # What the sender should know about the reading, such as that the file lacks a page.
    edits: str | None = None  # Signs that a figure was changed after the statement was made.
    pdf_producer: str | None = None  # This and the next two are as the PDF states them.
    pdf_created_at: datetime | None = None
    pdf_modified_at: datetime | None = None


Reading = Iterator[Row | Claim]
"""Every row, repeats included, and each claim once, before or after its rows. A reader raises rather than skip."""
