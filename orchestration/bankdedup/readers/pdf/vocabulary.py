"""The words by which statements name their sections and totals. Patterns apply to `plain` text."""

import re

from bankdedup.readers.printed.words import phrases, plain

MOST_HEADING_WORDS = 9


def _any_word(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b")


_IN, _OUT = ("|".join(phrases("keywords", role)) for role in ("credit", "debit"))
UNUSED_COLUMN = re.compile(
    r"currency|ccy|account|time|s[rl]? no|.*\b(?:foreign|original|exchange|rate|points|accrued)\b.*"
)

# The heading of a section.
CREDIT_SECTION = _any_word(f"{_IN}|refunds|interest (?:paid|earned)")
DEBIT_SECTION = _any_word(f"{_OUT}|checks|cheques|fees|purchases|advances|interest charged")
# A singular may be part of a name, as in Credit Suisse, so only these words are trusted to sign rows.
SURE_SECTION = _any_word("credits|deposits|additions|debits|withdrawals|subtractions|checks|cheques|fees|purchases")
PAYMENT_SECTION = _any_word("payments")
NOT_ROWS_SECTION = re.compile(
    r"(?:(?:your|daily|ending|ledger|account|closing|end of day) )*(?:balances|balance (?:summary|information|by date))"
    r"|daily (?:\w+ )?balance.*|(?:pending|scheduled|upcoming|uncleared|future)(?: \w+){0,3}"
)
# Wherever it stands, a line that holds only these words is a heading and not the rest of a description.
SURE_HEADING = re.compile(
    r"(?:(?:and|other|electronic|atm|card|debit|service|paid|continued) )*"
    r"(?:(?:deposits|credits|withdrawals|debits|checks|cheques|fees|payments|purchases)\b ?"
    r"(?:(?:and|other|paid|additions|subtractions|charged|continued)\b ?)*)+"
)
_CONTINUED = _any_word("continued|cont|contd")
TOTAL = re.compile(
    r"^(?:sub ?|grand |page |net |umsatz)?(?:totals?|totales?|totaal|totaux|summ?[ea]|razem|gesamt\w*)\b"
    r"|\btotall?ing\b|^net bal"
)
DIRECTION_COLUMN = _any_word("type|dr|cr|debit|credit|direction")
# What stands before a total, matched without its spaces, since a PDF may space a word's letters apart.
TOTAL_LABEL = re.compile(
    f"(?:your|account|statement)?(?:total(?:amount)?)?(?:(?P<credits>{_IN})|(?P<debits>{_OUT}))".replace(" ", "")
    + "(?:(?:and)?(?:other)?(?:credits|additions|debits|subtractions))?"
    + "(?:thisperiod)?(?:usd|eur|gbp|cad|aud|nzd|sgd|inr|chf)?"
)


def section_name(text: str) -> str | None:
    """Return a heading's plain words if they say what the section holds."""
    name = " ".join(_CONTINUED.sub("", plain(text)).split())
    sections = CREDIT_SECTION, DEBIT_SECTION, PAYMENT_SECTION
    says_what = any(each.search(name) for each in sections) or NOT_ROWS_SECTION.fullmatch(name)
    is_product = re.search(r"\b(?:credit (?:card|union|limit)|insur)", name) and "debit" not in name
    is_sentence = len(name.split()) > MOST_HEADING_WORDS or text.endswith(".")
    return name if says_what and not (is_product or is_sentence) else None
