"""What a title says about an account: its number, its type and its currency."""

import re
from collections.abc import Iterator

from bankdedup.readers.printed.amounts import currency_of
from bankdedup.readers.printed.dates import DATE, is_date
from bankdedup.readers.printed.words import any_phrase, names_in, plain
from bankdedup.records import AccountType

IBAN = r"[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d[A-Z\d]{0,2})?"
NUMBER = re.compile(
    rf"\b{IBAN}\b|(?:(?<![\w*.,/-])|(?<=\.\.))(?:[*xX•]{{2,}}+[- ]?){{0,8}}\d[\d*xX -]{{2,}}\d[A-Z]?\b(?![.,/:-]\d)"
)
ACCOUNT_LABEL = re.compile(
    r"(?:(?P<says_number_first>\b(?:n[°ºo.]\.?|n[uú]m[eé]ro) (?:d[eoia] |del )?)?"
    r"\b(?:account|acct|a/c|iban|(?:giro)?konto|compte|cuenta|cont[oa]|rekening|számlaszám|numer rachunku|číslo účtu"
    r"|card(?=\.? ?(?:number|no\b|#|ending|:)))\.?[- ]?"
    r"(?P<says_number>number|n[or]\b\.?|n[°º]|nummer|#|ending(?: in)?|(?=:)|(?<=iban )|(?<=iban))?(?![^\W\d])"
    r"|账 ?号|卡 ?号)[:# ]*",
    re.IGNORECASE,
)
# What a number after the word "account" is, if it is not the account's.
OTHER_NUMBER = re.compile(r"limit|\bfee|page|call|phone|\btel|holder|sort code|\bbsb|\bblz|[?!]", re.IGNORECASE)
_CURRENCY_NOTE = re.compile(
    r"(?i)(?<!foreign )(?<!original )(?:currency|währung|devise|moneda|moeda|divisa|valuta|waluta|měna"
    r"|para birimi|币 ?种|(?:amounts|transactions|figures|balances|beträge|montants|importes|importi|bedragen"
    r"|compte|cuenta|konto|conto)(?: \w+){0,3}? (?:in|en))\W+(?=(\w+(?:\W{1,3}\w+)?))"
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
    text = re.sub(r"savings (?:bank|and loan)|.*\blink.*", "", plain(title))
    types = [name for name in _TYPES if any_phrase("account_types", name).search(text)]
    return types[0] if len(types) == 1 else None


def currency_named(text: str) -> str | None:
    """Return the currency that a text starts with, by its code, its symbol or its name."""
    first = text.split()[0].strip(".,;:") if text.strip() else ""
    is_word = first.isalpha() and len(first) == 3 and not first.isupper()  # Such as "all" and "try".
    names = (code for code in names_in("currencies") if any_phrase("currencies", code).match(plain(text)))
    return next(names, None) or (None if is_word and first.lower() not in ("eur", "usd", "gbp") else currency_of(first))


def currencies_noted(text: str) -> Iterator[str]:
    """Yield what notes such as "Currency: EUR" and "All amounts are in US dollars" name."""
    return filter(None, map(currency_named, _CURRENCY_NOTE.findall(text)))


def is_iban(text: str) -> bool:
    letters = text.replace(" ", "")
    return letters.isascii() and int("".join(str(int(each, 36)) for each in letters[4:] + letters[:4])) % 97 == 1
