"""Recognise the words that banks use for headers, flags, statuses and balances. They are listed in words.toml."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

from bankdedup.readers.printed.amounts import CURRENCIES, parse_amount
from bankdedup.readers.printed.dates import MONTHS

_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")
_CURRENCY_NAMES = {"人民币": "CNY", "人民币元": "CNY", "美元": "USD", "港币": "HKD", "欧元": "EUR"}
_CURRENCY_WORDS = {"eur", "euro", "euros", "usd", "gbp", "chf", "元"}
_LONGEST_PHRASE = 100
_LOOSE = 1000  # The rank of a header that is recognised only by a word in it.


def words_of(text: str) -> list[str]:
    """Split a text into words without case or accents. Digits and punctuation are dropped."""
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text[:_LONGEST_PHRASE].casefold())))


def fold(text: str) -> str:
    """Reduce a text to the letters by which phrases are compared. A text with none, such as a sign, stays."""
    return "".join(words_of(text)) or text.strip()


_LISTS = {
    table: {name: [phrase.strip() for phrase in text.split(",")] for name, text in lists.items()}
    for table, lists in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
_HEADERS: dict[str, dict[str, int]] = {}
for _role, _phrases in _LISTS["headers"].items():
    for _rank, _phrase in enumerate(_phrases):
        _HEADERS.setdefault(fold(_phrase), {}).setdefault(_role, _rank)
_KEYWORDS = {role: set(map(fold, phrases)) for role, phrases in _LISTS["keywords"].items()}
CELLS = {meaning: frozenset(map(fold, phrases)) for meaning, phrases in _LISTS["cells"].items()}
_JOINING = set(_LISTS["labels"].pop("joining"))
TOTALS = set(map(fold, _LISTS["labels"].pop("total")))


def _label_key(text: str) -> str:
    words = words_of(text)
    if all(len(word) == 1 for word in words):  # S A L D O
        return "".join(words)
    return "".join(word for word in words if not (word in _JOINING or word in MONTHS or word.upper() in CURRENCIES))


_LABELS = {_label_key(phrase): kind for kind, phrases in _LISTS["labels"].items() for phrase in phrases}
# How a label can start, in lower case. Checking this first keeps label_of() away from nearly every row.
LABEL_STARTS = frozenset(
    spelling[:4] for phrases in _LISTS["labels"].values() for phrase in phrases for spelling in (phrase, fold(phrase))
) | {"s a "}


def header_roles(header: str) -> dict[str, int]:
    """Return the roles that a header can name, each with its rank: the lower, the better."""
    words = words_of(_CAMEL_CASE.sub(" ", header))
    if "".join(words) not in _HEADERS:  # Amount (EUR), Betrag in EUR
        named = (currency_in_header(header) or "").lower()
        words = [word for word in words if word != named and word not in _CURRENCY_WORDS]
        if "".join(words) not in _HEADERS and words[-1:] in (["in"], ["en"], ["em"]):
            words.pop()
    if roles := _HEADERS.get("".join(words)):
        return roles
    role = next((role for role, keywords in _KEYWORDS.items() if keywords.intersection(words)), "other")
    return {} if role == "other" else {role: _LOOSE}


def currency_in_header(header: str) -> str | None:
    named = (
        currency_of(token) for token in re.findall(r"(?<![A-Z])[A-Z]{3}(?![A-Za-z])|[€£]|(?<=\()\w{3}(?=\))", header)
    )
    return next(filter(None, named), None)


def currency_of(cell: str) -> str | None:
    """Return the code of the currency that a cell names, by code, symbol or Chinese name."""
    if code := _CURRENCY_NAMES.get(cell.strip()):
        return code
    priced = None if re.search(r"\d", cell) else parse_amount(f"1 {cell}", ".")
    return priced.currency if priced else None


@lru_cache(maxsize=1024)
def status_of(cell: str) -> str | None:
    """Return 'pending' or 'removed', or None for any other status."""
    word = fold(cell)
    return next((status for status in ("pending", "removed") if word in CELLS[status]), None)


@lru_cache(maxsize=1024)
def label_of(cell: str) -> str | None:
    """Return 'opening', 'closing', 'balance' or 'turnover' if the whole text is such a label."""
    return _LABELS.get(_label_key(cell))


def is_total(cell: str) -> bool:
    words = words_of(cell)
    return bool(words) and (
        not TOTALS.isdisjoint((words[0], words[-1])) or not TOTALS.isdisjoint((words[0][:2], words[0][-2:]))
    )
