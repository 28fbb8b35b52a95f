"""Recognise the words that banks use for headers, flags, statuses and balances. They are listed in words.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from bankdedup.readers.printed.amounts import CURRENCIES, currency_in_header
from bankdedup.readers.printed.dates import MONTHS
from bankdedup.records import Direction

_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_SYMBOL = re.compile(r"\b[A-Z]{1,2}\$|\((?:kr|zł|Kč|R)\.?\)")
_ACCENT = re.compile("[\u0300-\u036f'’]")
_UNITS = {"eur", "euro", "euros", "usd", "gbp", "chf", "元", "円", "원", "rs", "utc", "gmt"}
_LONGEST_PHRASE = 200
OPENING, CLOSING = ("opening", "brought"), ("closing", "carried")  # Kinds of label.
LOOSE = 1000  # The rank of a header that is recognised only by a word in it.


def words_of(text: str) -> list[str]:
    """Split a text into words without case or accents. Digits and punctuation are dropped."""
    return _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFKD", text[:_LONGEST_PHRASE].casefold())))


def plain(text: str) -> str:
    return " ".join(words_of(text))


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
CELLS = {meaning: frozenset(map(fold, phrases)) for meaning, phrases in _LISTS["cells"].items()}
FLAGS: dict[str, Direction] = {**dict.fromkeys(CELLS["debit"], "debit"), **dict.fromkeys(CELLS["credit"], "credit")}
_UNTELLING = {*map(fold, _LISTS["labels"].pop("joining")), *MONTHS, *map(str.lower, CURRENCIES)}
TOTALS = set(map(fold, _LISTS["labels"].pop("total")))
_LABELS = {fold(phrase): kind for kind, phrases in _LISTS["labels"].items() for phrase in phrases}
# How a label can start, in lower case. Checking this first keeps label_of() away from nearly every row.
LABEL_STARTS = frozenset(
    spelling[:4] for phrases in _LISTS["labels"].values() for phrase in phrases for spelling in (phrase, fold(phrase))
) | {"s a "}


def names_in(table: str) -> list[str]:
    return list(_LISTS[table])


def phrases(table: str, name: str) -> list[str]:
    return sorted(map(plain, _LISTS[table][name]), key=len, reverse=True)


@cache
def any_phrase(table: str, name: str) -> re.Pattern[str]:
    """Return a pattern that finds any phrase of a list in `plain` text. Chinese has no spaces to part its words."""
    return re.compile(rf"(?<![a-zа-я])(?:{'|'.join(phrases(table, name))})(?![a-zа-я])")


@lru_cache(maxsize=1024)
def header_roles(header: str) -> dict[str, int]:
    """Return the roles that a header can name, each with its rank: the lower, the better."""
    words = words_of(_CAMEL_CASE.sub(" ", _SYMBOL.sub(" ", header)))
    if "".join(words) not in _HEADERS:  # Amount (EUR), Betrag in EUR
        named = (currency_in_header(header) or "").lower()
        words = [word for word in words if word != named and word not in _UNITS]
        if "".join(words) not in _HEADERS and words[-1:] in (["in"], ["en"], ["em"]):
            words.pop()
    if roles := _HEADERS.get("".join(words)):
        return roles
    role = next((role for role in _LISTS["keywords"] if any_phrase("keywords", role).search(" ".join(words))), "other")
    return {} if role == "other" else {role: LOOSE}


@lru_cache(maxsize=1024)
def status_of(cell: str) -> str | None:
    """Return 'pending' or 'removed', or None for any other status."""
    word = fold(cell)
    return next((status for status in ("pending", "removed") if word in CELLS[status]), None)


@lru_cache(maxsize=1024)
def label_of(text: str) -> str | None:
    """Return the kind of balance, from [labels], if the whole text names one."""
    words = words_of(text)
    telling = ["balance" if word == "bal" else word for word in words if word not in _UNTELLING]
    return _LABELS.get("".join(words) or text.strip()) or _LABELS.get("".join(telling))


def is_total(cell: str) -> bool:
    words = words_of(cell)
    return bool(words) and not TOTALS.isdisjoint((words[0], words[-1], words[0][:2], words[0][-2:]))


def names_both_ways(header: str) -> bool:
    return {FLAGS.get(word) for word in words_of(header)} >= {"debit", "credit"}
