"""Decide which way a table's figures count, from its columns, its marks, its running balance and its account type."""

from collections import Counter
from dataclasses import replace
from itertools import product

from bankdedup.errors import ReadError
from bankdedup.readers.printed.accounts import OWED
from bankdedup.readers.printed.amounts import DecimalMark
from bankdedup.readers.printed.words import fold, header_roles
from bankdedup.readers.table.cells import shown
from bankdedup.readers.table.columns import Table
from bankdedup.readers.table.convention import Witnesses
from bankdedup.readers.table.evidence import Evidence, Signs
from bankdedup.readers.table.flags import known_flags
from bankdedup.readers.table.profile import FeeRule, Profile, needs_profile, setting, undecided
from bankdedup.records import AccountType, Direction, Hints

_AMBIGUOUS = "it is ambiguous which way the amounts count"
_SPENDING = ("positive", "negative")


def choose_signs(
    table: Table, mark: DecimalMark, profile: Profile, hints: Hints, stated_type: AccountType | None
) -> Signs:
    evidence = Evidence(table, mark)
    if "amount" in table.columns:
        signs = _by_marks(evidence, profile) or Signs(
            amount="debit" if _is_spending_positive(evidence, profile, hints, stated_type) else None
        )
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


def _is_spending_positive(evidence: Evidence, profile: Profile, hints: Hints, stated_type: AccountType | None) -> bool:
    """What the table leaves no doubt about comes first, then the profile, the account's type, and what is likely."""
    witnesses = Witnesses(evidence)
    if hints.source == "manual" or not witnesses.rows:
        return profile.spending == "positive"
    along, against, is_unsigned = witnesses.along, witnesses.against, not witnesses.negatives
    own, is_bank_account = witnesses.verdict(), hints.account_type in ("checking", "savings")
    goes_both_ways = is_unsigned and along and against and max(along, against) < witnesses.positives - 1
    if stated_type and is_bank_account and along != against and not goes_both_ways:
        return against > along
    if own and own.is_sure and not goes_both_ways:
        return own.is_spending_positive
    if profile.spending:
        return profile.spending == "positive"
    is_bare = is_bank_account and is_unsigned and not along + against
    if goes_both_ways or (is_bare and (_kind_columns(evidence.table) or not evidence.table.header)):
        raise _unsigned(evidence.table)
    if is_bank_account:
        return against > along
    if verdict := witnesses.verdict_for_a_card() if hints.account_type == "credit_card" else own:
        return verdict.is_spending_positive
    if hints.account_type == "credit_card":
        raise _ambiguous("nothing shows which sign this card's spending has")
    if is_unsigned:
        raise _ambiguous("no amount has a minus or a flag, so the rows could be all spending or all income")
    raise _ambiguous("most rows are positive, so they could be a card's purchases or a bank account's income")


def _kind_columns(table: Table) -> list[int]:
    """Return the unused columns that could be flags in unknown words."""
    unnamed = (index for index in table.unused() if header_roles(table.header_at(index)).keys() <= {"kind"})
    return [index for index in unnamed if len(set(table.values(index))) == 2 < len(table.values(index))]


def _unsigned(table: Table) -> ReadError:
    cause = "no amount has a sign, and no known flag says which are money out"
    if not (columns := _kind_columns(table)):
        return needs_profile(f"{_AMBIGUOUS}: {cause}", setting("spending", _SPENDING))
    first, second = sorted(set(table.values(columns[0])))
    flags = [f"debit_flags = [{shown(first)}]", f"credit_flags = [{shown(second)}]"]
    return needs_profile(cause, *flags, "[columns]", setting("flag", [table.name(index) for index in columns]))


def _ambiguous(reason: str) -> ReadError:
    return undecided(f"{_AMBIGUOUS}: {reason} (an --account-type may settle it)", "spending", _SPENDING)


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
