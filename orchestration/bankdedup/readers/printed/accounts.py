"""What a title says about an account: its number, its type and its currency."""

import re

from bankdedup.readers.printed.dates import DATE, is_date
from bankdedup.readers.printed.words import any_phrase, plain
from bankdedup.records import AccountType

IBAN = r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?"
NUMBER = re.compile(rf"\b{IBAN}\b|(?<![\w*.,/-])(?:[*xX•]{{2,}}+[- ]?){{0,8}}\d[\d*xX -]{{2,}}\d[A-Z]?\b(?![.,/:-]\d)")
ACCOUNT_LABEL = re.compile(
    r"(?:\b(?:account|acct|a/c|iban|(?:giro)?konto|compte|cuenta|cont[oa]|rekening|számlaszám|numer rachunku"
    r"|číslo účtu|card(?=\.? ?(?:number|no\b|#|ending|:)))\.?[- ]?(?P<says_number>number|n[or]\b\.?|nummer|#|ending"
    r"(?: in)?|(?=:)|(?<=iban )|(?<=iban))?(?![^\W\d])|账 ?号|卡 ?号)[:# ]*",
    re.IGNORECASE,
)
# What a number after the word "account" is, if it is not the account's.
OTHER_NUMBER = re.compile(r"limit|\bfee|page|call|phone|\btel|holder|sort code|\bbsb|\bblz|[?!]", re.IGNORECASE)
CURRENCY_NOTE = re.compile(
    r"(?i)(?:currency|währung|devise|moneda|moeda|divisa|valuta|waluta|měna|币 ?种"
    r"|(?:amounts|figures)(?: are)?(?: shown)? in)\W+(\w+)"
)
CARD_PAYMENT = any_phrase("descriptions", "card_payment")
OWED = ("credit_card", "loan")
_YEAR = re.compile(r"(?:19|20)\d\d(?:\W+\d\d|\W+\d{4})?")
_TYPES: tuple[AccountType, ...] = ("checking", "savings", "credit_card", "loan")


def number_in(text: str) -> str | None:
    """Return the one account number, whole or masked, that a text holds."""
    undated = DATE.sub(lambda match: "/" if is_date(match[0]) and not match[0].isdigit() else match[0], text[:500])
    numbers = [number for number in NUMBER.findall(undated) if not _YEAR.fullmatch(number)]
    return numbers[0] if len(numbers) == 1 and not OTHER_NUMBER.search(text.partition(numbers[0])[0]) else None


def type_named(title: str) -> AccountType | None:
    """Return the one type of account that a title names."""
    text = re.sub(r"savings bank|.*\blink.*", "", plain(title))
    types = [name for name in _TYPES if any_phrase("account_types", name).search(text)]
    return types[0] if len(types) == 1 else None
