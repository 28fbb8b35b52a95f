"""The codes of the `transactions` view, and counts, in plain words."""

MATCH_REASONS = {
    "exact": "Another source has the same account, amount, day and text.",
    "same_day": "Another source has the same account, amount and day, under other text.",
    "nearby_date": "Another source has the same amount a few days away, and no other row of that amount to pair with.",
    "purchase_date_or_balance": "Another source has the same amount, with the same purchase date or running balance.",
    "shifted_run": "Two sources date a run of equal payments differently, so the rows were paired in order.",
    "late_posting": "Another source has the same amount and payee or cheque number much later, and lacks this row.",
    "fee_folded": "Another source lists this payment and its fee as two rows.",
    "same_balance": "Its source lists it twice with one running balance, so the money moved once.",
    "manual_entry": "A bank source has reported this manual entry.",
    "surplus_copy": "The feed lists this row more often than the bank's balances allow.",
    "pending_settled": "It was pending, and the kept row settled it.",
    "replaced": "The source replaced it with the kept row.",
    "misread": "Its statement does not add up, and it looks like a misreading of the kept row.",
    "reconsent_twin": "The source listed a run of rows again under new ids, as after a renewed consent.",
    "resent": "Its source sent the report or the page that held it again.",
    "doubtful_repeat": "It equals another row of its source, and such a pair is counted once until a person decides.",
    "always_collapsed": "It equals another row of its source, and that source's equal rows are always counted once.",
    "decision": "A person decided that it is a duplicate.",
}

REMOVAL_REASONS = {
    "excluded": "A person excluded it.",
    "account_excluded": "Its account is left out of this feed on purpose.",
    "removed_by_source": "The source said that it was removed.",
    "withdrawn": "A newer file from its source lacks it.",
    "replaced_by_final": "It was in an interim report, and the final report lacks it.",
    "better_reading": "A reading of its statement that adds up lacks it.",
    "corrected": "The bank's correction of its report lacks it.",
}

REVIEW_REASONS = {
    "doubtful_repeat": "It equals another row of its source, and no balance shows whether both are real.",
    "repeated_history": "It is part of a run of rows that was listed again under new ids.",
    "awaiting_bank": "It is a manual entry that no bank source has reported yet.",
    "not_on_statement": "A statement that adds up does not show it.",
    "statement_only_deposit": "Only a statement shows this deposit, although a live feed covers its day.",
    "suspect_statement": "Its statement does not add up.",
}

# The `kind` of review_queue.
ITEM_TITLES = {
    "doubtful_repeat": "Two equal transactions",
    "repeated_history": "Transactions listed twice",
    "awaiting_bank": "Entered by hand, not yet seen at the bank",
    "not_on_statement": "Not on the statement",
    "statement_only_deposit": "Deposit that only a statement shows",
    "suspect_statement": "Statement does not add up",
    "statements_disagree": "Statements disagree",
    "edited_statement": "Statement may have been edited",
    "outage": "Days missing from a source",
    "coverage_gap": "Days with no records",
    "missing_account": "Account missing for some months",
    "possibly_one_account": "One account or two?",
    "signs_inverted": "Money in and out were swapped",
    "signs_disagree": "Sources disagree on money in and out",
    "signs_assumed": "Bank account or card?",
}

# The categories whose codes are not words already.
CATEGORY_NAMES = {
    "own_transfer": "Transfer between own accounts",
    "card_credit": "Credit on a card or loan",
    "financing": "Loan or advance",
    "returned_deposit": "Bounced deposit",
}

# The `reason` of cashflow_entries, and the `debt_reason` of recurring_payments.
CATEGORY_REASONS = {
    "default": "",
    "decision": "A person decided",
    "statement_only_deposit": "Only a statement shows it",
    "paired": "Paired with an equal amount",
    "wording": "By its wording",
    "debt_account": "On a card or a loan",
    "names_account": "Names another own account",
    "names_nobody": "A round transfer that names no other party",
    "usually_paired": "Worded as other own transfers are",
    "from_supplier": "From a party that is mostly paid",
    "funds_series": "Repayments follow it",
    "from_creditor": "From a party that is being repaid",
    "lender_name": "Named as lenders are",
    "follows_funding": "Follows a large deposit",
    "fixed_daily_debit": "A fixed debit every working day",
    "reads_as_loan": "Worded as a loan payment",
    "repays_loan_account": "Paid into a loan account",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
