"""Decide which way a table's figures count, from its columns, its marks, its running balance and its account type."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

from bankdedup.errors import ReadError
from bankdedup.readers.printed.accounts import CARD_PAYMENT, OWED
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.readers.printed.words import fold, header_roles, phrases
from bankdedup.readers.table.cells import shown
from bankdedup.readers.table.columns import Table
from bankdedup.readers.table.evidence import Evidence, Signs
from bankdedup.readers.table.flags import known_flags
from bankdedup.readers.table.profile import FeeRule, Profile, needs_profile, setting
from bankdedup.records import Direction, Hints

_CARD_CREDIT = re.compile(r"(?m)^(?:\w+ )?payments?\b|^return\b|" + "|".join(phrases("descriptions", "card_credit")))
_PURCHASE_CELL = re.compile("(?m)^purchase$")
_EARNINGS = re.compile("|".join(phrases("descriptions", "earnings")))
_INCOME = re.compile("|".join([_EARNINGS.pattern, *phrases("descriptions", "income")]))
_CARD_HEADER = re.compile(r"\bcard|karte|kaart|\bcarte|tarjeta|carta|卡号", re.IGNORECASE)


def choose_signs(table: Table, mark: DecimalMark, profile: Profile, hints: Hints) -> Signs:
    evidence = Evidence(table, mark)
    if "amount" in table.columns:
        signs = _by_marks(evidence, profile) or Signs(amount=_by_convention(evidence, profile, hints))
    else:
        signs = _for_pair(evidence, profile)
    if "fee" in table.columns:
        signs.fee = profile.fee or _fee_rule(evidence, signs)
    along, against = evidence.links(signs)
    is_debt = hints.account_type in OWED and (signs.amount or "amount" not in table.columns)
    if against > along or (against == along and is_debt):
        signs.balance = "debit"
    return signs


def _for_pair(evidence: Evidence, profile: Profile) -> Signs:
    """A column that is mostly negative is written with a minus. Elsewhere a minus is a reversal."""
    negative_debits, positive_debits = evidence.sign_counts("debit")
    negative_credits, positive_credits = evidence.sign_counts("credit")
    debits: list[Direction | None] = [None, "debit"] if negative_debits > positive_debits else ["debit", None]
    credits: list[Direction] = ["debit", "credit"] if negative_credits > positive_credits else ["credit", "debit"]
    if profile.spending:
        debits = [None if profile.spending == "negative" else "debit"]
    # The balance can overrule the count only where there is a minus to interpret.
    choices = product(debits[: 2 if negative_debits else 1], credits[: 2 if negative_credits else 1])
    options = [Signs(debit=debit, credit=credit) for debit, credit in choices]
    if len(options) == 1:
        return options[0]
    best = max(options, key=lambda signs: max(evidence.links(signs)))
    is_proven = evidence.links(best)[0] >= max(len(evidence.rows) - 1, 1)
    if negative_debits == positive_debits > 0 and not profile.spending and not is_proven:
        raise _ambiguous("the debit column has as many negative figures as positive ones")
    return best


def _by_marks(evidence: Evidence, profile: Profile) -> Signs | None:
    """Decide from a flag column, or from CR and DR marks, if the table has either."""
    flags: dict[str, Direction] = {}
    amounts = evidence.figures("amount")
    marks = [amount and amount.direction for amount in amounts]
    if (index := evidence.table.columns.get("flag")) is not None:
        flags = known_flags(profile)
        marks = [flags.get(fold(cells[index])) for cells in evidence.rows]
    elif not any(marks):
        return None
    seen = Counter((mark, each.value < 0) for mark, each in zip(marks, amounts, strict=True) if each and each.value)
    if seen["debit", True] > seen["debit", False] or (seen[None, True] > seen[None, False]):
        return Signs()  # The figures are signed, and the flag only repeats it.
    if seen["credit", True] > seen["credit", False]:
        return Signs(amount="debit")
    # Where only one direction is ever marked, an unmarked figure goes the other way.
    unmarked = {"debit", "credit"}.difference(marks)
    return Signs(amount=None if len(unmarked) != 1 else "debit" if "debit" in unmarked else "credit", flags=flags)


def _by_convention(evidence: Evidence, profile: Profile, hints: Hints) -> Direction | None:
    """Decide whether a lone amount column shows spending as positive, as many card exports do."""
    if profile.spending or hints.source == "manual":
        return "debit" if profile.spending == "positive" else None
    amounts = evidence.figures("amount")
    negatives, positives = evidence.sign_counts("amount")
    along, against = evidence.links(Signs())
    if not positives + negatives:
        return None
    if not negatives and 0 < sum(bool(amount and amount.has_plus) for amount in amounts) < positives:
        return "debit"
    if not negatives and along and against and max(along, against) < positives - 1:
        raise _unsigned(evidence.table)
    if hints.account_type in ("checking", "savings"):
        if not negatives and not along and not against and _has_unread_kinds(evidence.table):
            raise _unsigned(evidence.table)
        return "debit" if against > along else None
    if hints.account_type == "credit_card":
        return _by_card_rows(evidence)
    plus_count = sum(bool(amount and amount.has_plus and amount.value) for amount in amounts)
    if plus_count == positives or (against <= along and evidence.signs_of(_EARNINGS) == {1}):
        return None
    has_card_column = not along and any(map(_CARD_HEADER.search, evidence.table.header))
    has_card_column |= not along and evidence.signs_of(_PURCHASE_CELL, in_any_cell=True) == {1}
    if positives >= negatives and (has_card_column or against > along or evidence.signs_of(CARD_PAYMENT) == {-1}):
        if positives < 2 * negatives or along > against:
            raise _ambiguous("the rows could be a card's, with spending positive, or a bank account's")
        return "debit"
    if not along and positives >= 2 * negatives > 0 and _could_be_card(evidence):
        raise _ambiguous("most rows are positive, as in a card's export that shows spending as positive")
    if negatives or along or all(map(_INCOME.search, evidence.texts)):
        return None
    raise _ambiguous("no amount has a minus, a flag or a balance, so the rows could be all spending or all income")


def _could_be_card(evidence: Evidence) -> bool:
    """Say whether no positive row looks like income, and the table has a card's two dates or a card's credits."""
    has_two_dates = evidence.table.columns.get("purchase_date") not in (None, evidence.table.columns["date"])
    has_credits = -1 in evidence.signs_of(_CARD_CREDIT, in_any_cell=True)
    return 1 not in evidence.signs_of(_INCOME) and (has_two_dates or has_credits)


def _by_card_rows(evidence: Evidence) -> Direction | None:
    """On a card, payments and refunds are money in, and most other rows are spending."""
    if len(payments := evidence.signs_of(CARD_PAYMENT)) == 1:
        return "debit" if payments == {-1} else None
    votes = [
        (amount.value > 0) != bool(_CARD_CREDIT.search(text))
        for amount, text in zip(evidence.figures("amount"), evidence.texts, strict=True)
        if amount and amount.value
    ]
    if max(votes.count(True), votes.count(False)) < 2 * min(votes.count(True), votes.count(False)):
        raise _ambiguous("nothing shows which sign this card's spending has")
    return "debit" if votes.count(True) > votes.count(False) else None


def _kind_columns(table: Table) -> list[int]:
    """Return the unused columns that could be flags in unknown words."""
    unused = set(range(table.width)).difference(table.columns.values())
    named = {index for index, header in enumerate(table.header) if header_roles(header).keys() - {"kind"}}
    return [index for index in sorted(unused - named) if len(set(table.values(index))) == 2 < len(table.values(index))]


def _has_unread_kinds(table: Table) -> bool:
    return bool(_kind_columns(table)) or not table.header


def _unsigned(table: Table) -> ReadError:
    cause = "no amount has a sign, and no known flag says which are money out"
    if not (columns := _kind_columns(table)):
        return _ambiguous(cause)
    first, second = sorted(set(table.values(columns[0])))
    flags = [f"debit_flags = [{shown(first)}]", f"credit_flags = [{shown(second)}]"]
    return needs_profile(cause, *flags, "[columns]", setting("flag", [table.name(index) for index in columns]))


def _ambiguous(reason: str) -> ReadError:
    cause = f"it is ambiguous which way the amounts count: {reason}"
    return needs_profile(f"{cause} (an --account-type may settle it)", setting("spending", ["positive", "negative"]))


def _fee_rule(evidence: Evidence, signs: Signs) -> FeeRule:
    """Decide whether the fee column is already part of the amount."""
    negatives, positives = evidence.sign_counts("fee")
    heading = fold(evidence.table.header_of("amount"))
    if not negatives + positives or heading.startswith("net"):
        return "ignore"
    charge: FeeRule = "add" if negatives > positives else "subtract"
    with_fee, without = (max(evidence.links(replace(signs, fee=rule))) for rule in (charge, "ignore"))
    if with_fee != without:
        return charge if with_fee > without else "ignore"
    if heading.startswith(("gross", "brut")):
        return charge
    cause = "it is ambiguous whether the amounts include the fee column, and no running balance shows it"
    raise needs_profile(cause, setting("fee", [charge, "ignore"]))
