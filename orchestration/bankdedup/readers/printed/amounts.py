"""Amounts as people print them: (4.50), 4.50-, $1,204.50, 1.204,50 EUR, 4.50 CR. The decimal mark is per file."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from bankdedup.records import Direction

DecimalMark = Literal[".", ","]
MARKS: tuple[DecimalMark, ...] = (".", ",")

# Current ISO 4217 codes, and some withdrawn ones that old statements still carry.
CURRENCIES = frozenset(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF
    CLP CNH CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EEK EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL
    HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LTL LVL LYD
    MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR
    RON RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX
    USD UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG""".split()  # noqa: SIM905
)
# None where several currencies share the symbol.
_SYMBOLS: dict[str, str | None] = {
    **dict.fromkeys(["$", "¥", "￥", "KR", "KR.", "FR.", "R", "RS", "RS.", "元", "LEI"]),
    **{"€": "EUR", "EURO": "EUR", "£": "GBP", "₹": "INR", "₽": "RUB", "РУБ": "RUB", "РУБ.": "RUB", "₴": "UAH"},
    **{"₺": "TRY", "TL": "TRY", "₩": "KRW", "₪": "ILS", "₦": "NGN", "₱": "PHP", "฿": "THB", "円": "JPY"},
    **{"US$": "USD", "A$": "AUD", "AU$": "AUD", "C$": "CAD", "CA$": "CAD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD"},
    **{"R$": "BRL", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "RM": "MYR", "RMB": "CNY"},
    **{"人民币": "CNY", "人民币元": "CNY", "美元": "USD", "港币": "HKD", "欧元": "EUR"},
    **{code: code for code in CURRENCIES},
}
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(["CR", "CR.", "C", "H", "CREDIT"], "credit"),
    **dict.fromkeys(["DR", "DR.", "DB", "D", "S", "DEBIT", "OD"], "debit"),
}
_SPELLINGS = str.maketrans("−–—‒‐‑－＋（）’‘`´．，０１２３４５６７８９", "-------+()''''.,0123456789")
_PARTS = re.compile(r"([^0-9]*?)((?:(?<![^\W\d_])[.,])?[0-9](?:[0-9.,' ]*[0-9])?(?:[.,]-{0,2})?)([^0-9]*)")
_PLAIN = re.compile(r"-?[0-9]{1,15}\.[0-9]{1,8}")
_TOKEN = re.compile(r"[-+()]|[^-+() ]+")
_LONGEST = 60


def _figure_pattern(mark: str, group: str) -> re.Pattern[str]:
    """Match digits in groups of three, or of two before the last three as in India, then up to eight decimals."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}}){{1,4}}|[1-9]\d?(?:{re.escape(group)}\d\d){{1,5}}[{group}]\d{{3}}"
    return re.compile(rf"(0*\d{{0,15}}|{grouped})(?:[{mark}](\d{{0,8}})0*)?")


_FIGURES = {".": _figure_pattern(".", ","), ",": _figure_pattern(",", ".")}


class Amount(NamedTuple):
    """A printed amount. A CR or DR mark is reported, not applied."""

    value: Decimal  # Negative if it has a minus or brackets.
    direction: Direction | None = None
    currency: str | None = None  # Only where its code or symbol names one currency.
    has_plus: bool = False

    def signed(self, convention: int = 1) -> Decimal:
        """Return it with money in positive. The convention is -1 where an unmarked figure is money out, or owed."""
        return (
            convention * self.value
            if not self.direction
            else abs(self.value) * (-1 if self.direction == "debit" else 1)
        )


@lru_cache(maxsize=4096)  # Deciding a file's layout reads the same cells many times.
def parse_amount(text: str, mark: DecimalMark | None = None) -> Amount | None:
    """Return the amount, or None if the text is not one. With no mark, a text such as 1.000 is not one either."""
    if mark is None:
        readings = {parse_amount(text, each) for each in MARKS} - {None}
        return readings.pop() if len(readings) == 1 else None
    if mark == "." and _PLAIN.fullmatch(text):
        return Amount((value := Decimal(text)) or abs(value))
    if len(text) > _LONGEST or not (parts := _PARTS.fullmatch(" ".join(text.translate(_SPELLINGS).split()))):
        return None
    before, figure, after = parts.groups()
    # 12,- and 12.-- are whole amounts, not negative ones.
    if not (digits := _FIGURES[mark].fullmatch(figure.rstrip("-"))):
        return None
    whole = re.sub(r"\D", "", digits[1]) or "0"
    return _qualify(Decimal(f"{whole}.{digits[2]}" if digits[2] else whole), before, after)


def _qualify(value: Decimal, before: str, after: str) -> Amount | None:
    """Apply the signs, marks and currency printed around a figure. Anything else means that it is not an amount."""
    signs, direction, symbols = "", None, []
    leading = _TOKEN.findall(before.upper())
    for position, token in enumerate(leading + _TOKEN.findall(after.upper())):
        if token in "-+()":
            signs += token
        elif token in _SYMBOLS:
            symbols.append(_SYMBOLS[token])
        # One letter before digits is a reference, such as C1042.
        elif token in _DIRECTIONS and not direction and (len(token) > 1 or position >= len(leading)):
            direction = _DIRECTIONS[token]
        else:
            return None
    if signs == "()" and "(" not in before:  # The brackets hold a mark: 4.50 (Dr).
        signs = ""
    codes = set(symbols) - {None}
    if signs not in ("", "+", "-", "()", "(-)", "-()") or len(codes) > 1:
        return None
    is_negative = signs not in ("", "+") and value != 0
    return Amount(value.copy_negate() if is_negative else value, direction, next(iter(codes), None), signs == "+")


def possible_marks(texts: Iterable[str]) -> tuple[DecimalMark, ...]:
    """Return the marks that a file's amounts allow, ignoring texts that are not amounts.

    Two marks mean that a text such as 1.000 stays ambiguous, and none that the texts contradict each other. If no text
    depends on the mark, the answer is a point.
    """
    marks, is_ambiguous = set(MARKS), False
    for text in texts:
        if _PLAIN.fullmatch(text) and text[-4:-3] != ".":  # Only three digits could be a group of thousands.
            marks.discard(",")
            continue
        readings = {mark: amount for mark in MARKS if (amount := parse_amount(text, mark))}
        if readings:
            marks &= readings.keys()
            is_ambiguous |= len(set(readings.values())) > 1
    allowed = tuple(mark for mark in MARKS if mark in marks)
    return allowed if is_ambiguous else allowed[:1]


def currency_of(text: str) -> str | None:
    """Return the code of the currency that a text names, by code, symbol or Chinese name. A bare $ names none."""
    return _SYMBOLS.get(text.strip(" \t\xa0()").upper())


def currency_in_header(header: str) -> str | None:
    tokens = re.findall(r"(?<![A-Z])(?!ALL)[A-Z]{3}(?![A-Za-z])|[A-Z]*[€£₹$]|(?<=\()\w{3}(?=\))", header)
    return next(filter(None, map(currency_of, tokens)), None)


def figure_reader(mark: DecimalMark, currency: str | None = None) -> Callable[[str], Decimal | None]:
    """Return a fast reader of figures with no CR or DR mark and in no other currency. It gives None for the rest."""
    group = "," if mark == "." else "."
    decimals = rf"[{mark}][0-9]{{1,8}}"
    bare, grouped = rf"[0-9]{{1,15}}(?:{decimals})?", rf"[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}}){{1,4}}{decimals}"
    is_bare = re.compile(f"-?{bare}").fullmatch
    split = re.compile(rf"([^0-9.,]{{0,8}})({bare}|{grouped})([^0-9.,]{{0,8}})").fullmatch

    @lru_cache(maxsize=64)
    def sign_between(before: str, after: str) -> str | None:
        one = parse_amount(f"{before}1{after}", mark)
        return None if not one or one.direction or one.currency not in (None, currency) else "-" * (one.value < 0)

    def read(cell: str) -> Decimal | None:
        if is_bare(cell):
            return Decimal(cell.replace(",", "."))
        if not (parts := split(cell)) or (sign := sign_between(parts[1], parts[3])) is None:
            return None
        return Decimal(sign + parts[2].replace(group, "").replace(",", "."))

    return read
