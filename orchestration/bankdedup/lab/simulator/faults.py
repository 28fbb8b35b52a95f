"""How often each thing goes wrong between the bank and the lender."""

from random import Random

from msgspec import Struct


class Faults(Struct, frozen=True, kw_only=True):
    """Each field is a probability. Vary a preset with `msgspec.structs.replace`."""

    # For each application or account.
    mixed_files: float = 0  # The borrower sends whatever files they have, with few hints.
    same_last_digits: float = 0  # Two of an application's accounts end alike.
    replaced_card: float = 0  # A card takes a new number, and is linked again.
    purchase_dated: float = 0  # A card's statements print the day of purchase.
    missing_statement: float = 0  # One month in the middle is never sent.
    # For each link.
    relink: float = 0  # It ends, and a new one repeats some of its history under new ids.
    relink_gap: float = 0  # It ends, and a new one starts later with no days in common.
    joint_link: float = 0  # A second holder links the same accounts.
    dead_feed: float = 0  # Pulls go on claiming their period, but no new row arrives.
    outage: float = 0  # Some days in the middle hold no rows, and nothing says so.
    shifted_dates: float = 0  # Its dates are a day or two off the bank's.
    inverted_signs: float = 0
    pending_rows: float = 0  # It lists purchases before they post, without their tips.
    different_text: float = 0  # It rewrites the bank's descriptions.
    # For each pull.
    overlapping_pull: float = 0  # It reaches weeks back into the one before.
    partial_page: float = 0  # Only its first rows are delivered.
    failed_pull: float = 0
    restarted_sync: float = 0  # It sends the whole history again, and a few rows under new ids.
    unsettled_hold: float = 0  # It shows a pending row that never posts.
    # For each row of a feed.
    missed_row: float = 0
    listed_twice: float = 0  # Under two ids.
    # For each statement.
    misread_amount: float = 0  # One digit of one amount is wrong, usually with a low confidence.
    dropped_row: float = 0
    read_twice: float = 0

    def draw(self, random: Random, *names: str) -> set[str]:
        """Those of the named faults that strike this time."""
        return {name for name in names if random.random() < getattr(self, name)}


CLEAN = Faults()

ORDINARY = Faults(
    same_last_digits=0.03,
    replaced_card=0.08,
    purchase_dated=0.6,
    missing_statement=0.1,
    relink=0.1,
    relink_gap=0.04,
    joint_link=0.04,
    dead_feed=0.08,
    outage=0.08,
    shifted_dates=0.25,
    pending_rows=0.8,
    different_text=0.9,
    overlapping_pull=0.9,
    partial_page=0.02,
    failed_pull=0.02,
    unsettled_hold=0.1,
    missed_row=0.002,
    listed_twice=0.0001,
    misread_amount=0.04,
    dropped_row=0.03,
    read_twice=0.04,
)

HARD = Faults(
    same_last_digits=0.2,
    replaced_card=0.3,
    purchase_dated=0.8,
    missing_statement=0.3,
    relink=0.25,
    relink_gap=0.12,
    joint_link=0.15,
    dead_feed=0.2,
    outage=0.25,
    shifted_dates=0.5,
    inverted_signs=0.02,
    pending_rows=1,
    different_text=1,
    overlapping_pull=0.9,
    partial_page=0.08,
    failed_pull=0.08,
    unsettled_hold=0.3,
    missed_row=0.01,
    listed_twice=0.001,
    misread_amount=0.15,
    dropped_row=0.1,
    read_twice=0.15,
)


# Only faults that a careful person could see through.
MIXED = Faults(
    mixed_files=1,
    same_last_digits=0.3,
    replaced_card=0.1,
    purchase_dated=0.6,
    missing_statement=0.2,
    relink=0.1,
    pending_rows=0.8,
    different_text=0.9,
    overlapping_pull=0.9,
    restarted_sync=0.08,
    unsettled_hold=0.1,
    missed_row=0.002,
)

PORTFOLIOS = {"ordinary": ORDINARY, "hard": HARD, "mixed": MIXED}
