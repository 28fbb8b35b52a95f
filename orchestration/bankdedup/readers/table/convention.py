"""Decide whether a lone column of amounts shows spending as positive, as many cards' exports do.

The witnesses are a column of types, the running balance, the headers, the shape of the amounts, and the words of the
descriptions. Words never decide alone, since a shop can have any name.
"""

import re
from functools import cached_property
from typing import NamedTuple

from bankdedup.readers.printed.accounts import CARD_PAYMENT
from bankdedup.readers.printed.words import CELLS, any_phrase, fold, phrases, plain
from bankdedup.readers.table.evidence import Evidence, Signs

_CARD_CREDIT = re.compile("|".join([CARD_PAYMENT.pattern, any_phrase("descriptions", "card_credit").pattern]))
_INCOME = re.compile("|".join(phrases("descriptions", "income")))
_DEPOSIT = any_phrase("descriptions", "deposit")
_CHARGE = any_phrase("descriptions", "charge")  # As in "interest charge" and "payroll fee".


class Verdict(NamedTuple):
    is_spending_positive: bool
    is_sure: bool = False  # The file leaves nothing open for a hint or a profile.


class Witnesses:
    def __init__(self, evidence: Evidence) -> None:
        self.table, self._wordy_columns = evidence.table, evidence.table.unused()
        rows = zip(evidence.figures("amount"), evidence.rows, strict=True)
        self.rows = [(amount, cells) for amount, cells in rows if amount and amount.value]
        self._texts: dict[int, str] = {}
        self.negatives, self.positives = evidence.sign_counts("amount")
        self.along, self.against = evidence.links(Signs())

    def verdict(self) -> Verdict | None:
        """Return what the table says by itself, or None if it could as well be a card's as a shop's takings."""
        pluses = sum(amount.has_plus for amount, _ in self.rows)
        if pluses and (pluses == self.positives or not self.negatives):
            return Verdict(pluses < self.positives, is_sure=True)
        if len(purchases := self._signs_of_purchases()) == 1 and not self._has_header("takings"):
            return Verdict(purchases.pop(), is_sure=True)
        is_inverted = not self.along and self._share(_DEPOSIT, -1) > 0.5 >= self._share(_DEPOSIT, 1)
        if is_inverted and not self._has_header("card"):
            return None  # A budgeting program's export can have a bank account's spending positive too.
        if self.negatives > self.positives:
            if self._has_header("card") and self._share(CARD_PAYMENT, -1) >= 0.5:
                return Verdict(True)
            return Verdict(False, is_sure=self._has_income or self._share(CARD_PAYMENT, 1) >= 0.5)
        if self._has_income or self._has_header("takings"):
            return Verdict(False, is_sure=self._has_income and self.along > self.against)
        return self._as_card() or self._as_bank_account()

    def verdict_for_a_card(self) -> Verdict | None:
        """On a card, payments and refunds are money in, and most other rows are spending."""
        paid = [sign for sign in (1, -1) if self._share(CARD_PAYMENT, sign)]
        if len(paid) == 1:
            return Verdict(paid == [-1])
        votes = [(amount.value > 0) != bool(_CARD_CREDIT.search(self._text(cells))) for amount, cells in self.rows]
        fewer, more = sorted((votes.count(True), votes.count(False)))
        return Verdict(votes.count(True) == more) if more >= 2 * fewer else None

    def _as_card(self) -> Verdict | None:
        """Most rows are positive and are not income. They are purchases if something else says so too."""
        is_lopsided = self.positives >= 2 * self.negatives
        has_credits = self._share(_CARD_CREDIT, -1) > 0.5
        if has_credits and self._share(CARD_PAYMENT, -1) and is_lopsided:
            return Verdict(True, is_sure=not self._share(_INCOME, 1) or self.positives >= 5 * self.negatives)
        if self.along > self.against or self._has_header("bank"):
            return None
        if self._has_header("card") and (has_credits or is_lopsided):
            return Verdict(True, is_sure=has_credits)
        columns = self.table.columns
        has_two_dates = columns.get("purchase_date", columns["date"]) != columns["date"]
        return Verdict(True) if is_lopsided and (self.against or (has_two_dates and has_credits)) else None

    def _as_bank_account(self) -> Verdict | None:
        """A card has few credits, and they are payments or refunds. Its purchases are from many shops."""
        has_credits = self._share(_CARD_CREDIT, -1) > 0.5
        if self._has_header("bank"):
            return Verdict(False)
        if self.along > self.against:
            shops = {self._text(cells) for amount, cells in self.rows if amount.value > 0}
            is_like_a_card = (has_credits or not self.negatives) and len(shops) >= max(4, 3 * self.negatives)
            return None if is_like_a_card and not self._share(_INCOME, 1) else Verdict(False)
        has_many_debits = 2 * self.negatives > self.positives or 25 <= 5 * self.negatives >= self.positives
        is_doubted = has_credits and (self._share(CARD_PAYMENT, -1) or self.positives > self.negatives)
        return Verdict(False) if has_many_debits and not (is_doubted or self.against) else None

    @cached_property
    def _has_income(self) -> bool:
        """Say whether income makes up most of the positive rows or of their sum, and is not one odd charge."""
        positives = [(amount.value, self._text(cells)) for amount, cells in self.rows if amount.value > 0]
        income = [value for value, text in positives if _INCOME.search(text) and not _CHARGE.search(text)]
        is_most_money = 2 * sum(income) > sum(value for value, _ in positives) and self.positives <= 3 * self.negatives
        return bool(income) and (2 * len(income) >= len(positives) or is_most_money)

    def _text(self, cells: list[str]) -> str:
        if id(cells) not in self._texts:
            self._texts[id(cells)] = plain(" ".join([cells[index] for index in self._wordy_columns]))
        return self._texts[id(cells)]

    def _share(self, pattern: re.Pattern[str], sign: int) -> float:
        """Return the share of the rows of one sign whose words match, or of their sum if that is larger."""
        rows = [(abs(amount.value), cells) for amount, cells in self.rows if amount.value * sign > 0]
        found = [value for value, cells in rows if pattern.search(self._text(cells))]
        return max(len(found) / len(rows), float(sum(found) / sum(value for value, _ in rows))) if found else 0

    def _has_header(self, kind: str) -> bool:
        headers = (plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", header)) for header in self.table.header)
        return any(map(any_phrase("layouts", kind).search, headers))

    def _signs_of_purchases(self) -> set[bool]:
        """Say of the rows that a column of types calls purchases whether they are positive."""
        types = [index for index in self._wordy_columns if self.table.description != [index]]
        return {each.value > 0 for each, cells in self.rows for at in types if fold(cells[at]) in CELLS["purchase"]}
