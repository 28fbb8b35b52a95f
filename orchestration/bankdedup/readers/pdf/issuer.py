"""Find the bank that made a statement, and the currency of its country where the statement prints none."""

import re
from collections import Counter

from bankdedup.readers.pdf.tokens import Line
from bankdedup.readers.printed.accounts import IBAN
from bankdedup.readers.printed.words import fold

LETTERHEAD_LINES = 12

_WORD = r"(?:[A-ZÀ-Þ][\w&'.-]*|&)"
_KIND = r"(?i:\w*bank(?:en)?|credit union|building society|\w*sparkasse|banco|banque|banca|caixa|caisse|caja)"
_OF = r"(?:of|de|del|di|do|du|d'\w+|für|the)"
_NAME = rf"(?:{_WORD} ){{0,4}}(?=[A-Z]){_KIND}(?: (?:{_OF} )*{_WORD}){{0,3}}?"
_LEGAL_FORM = (
    r",? (?:N\.? ?A\.?|plc|PLC|Limited|LIMITED|Ltd\.?|LTD\.?|AG|eG|S\.?A\.?|S\.p\.A\.|N\.V\.|AB|ASA|Berhad|Corporation)"
)
_ALONE = re.compile(rf"({_NAME})(?:{_LEGAL_FORM})?")
_SIGNED = re.compile(rf"(?<!\w)({_NAME})(?:{_LEGAL_FORM}(?!\w)|[,.]? (?i:member FDIC))")
# Titles, and words about banks in general or about someone else's.
_NOT_A_NAME = re.compile(
    r"(?i)\b(?:your|our|dear|statement|account|balance|details?|transfer|fees?|charges?|use|code|name|branch|online"
    r"|mobile|internet|holiday|reference|deposit|summary|relevé|extracto|estratto|extrato|kontoauszug|by|at|from)\b"
    r"|^(?:the |(?:federal )?savings )?(?:bank|banco|banque|banca)$"
)
_SITE = re.compile(r"(?<![@\w.-])(?:www\.)?([a-z][a-z-]{2,30})\.(?:com|co|org|net|ca|de|fr|es|it|nl|ie|ch|in)\b", re.I)

_STATE = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
)
# What only one country's statements print.
_COUNTRY_SIGNS = {
    "USD": rf"\b(?:FDIC|NCUA)\b|, N\.A\.|(?i:routing (?:number|no))|[A-Za-z],? (?:{_STATE}),? ?\d{{5}}(?:-\d{{4}})?$",
    "CAD": r"\b(?:CDIC|GST/HST)\b|\b(?:ON|QC|BC|AB|MB|SK|NS|NB|NL|PE),? [A-Z]\d[A-Z] ?\d[A-Z]\d\b",
    "AUD": r"\b(?:BSB|AFSL|ABN \d\d \d{3})\b|\b(?:NSW|VIC|QLD|TAS|ACT) \d{4}\b",
    "NZD": r"\b\d\d-\d{4}-\d{7}-\d{2,3}\b",
    "GBP": r"\bFSCS\b|Financial Conduct Authority|(?i:sort ?code)(?!.*\bIE\d\d)",
    "INR": r"\bIFSC\b",
    "MXN": r"\bCLABE\b",
}
_IBAN_CURRENCIES = dict.fromkeys("AT BE CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK".split(), "EUR")  # noqa: SIM905
_IBAN_CURRENCIES |= {"GB": "GBP", "CH": "CHF", "SE": "SEK", "NO": "NOK", "DK": "DKK", "PL": "PLN", "CZ": "CZK"}
_IBAN_CURRENCIES |= {"HU": "HUF", "RO": "RON", "TR": "TRY", "AE": "AED", "SA": "SAR", "BR": "BRL"}


def institution(prose: list[Line]) -> str | None:
    """Return the name that stands alone in the letterhead, or matches the bank's web site, or signs the small print."""
    letterhead = [cell for line in prose[:LETTERHEAD_LINES] for cell in line.cells]
    sites = {fold(site) for line in prose for site in _SITE.findall(line.text)}
    starts = (" ".join(cell.split()[:length]) for cell in letterhead for length in range(1, 5))
    signed = Counter(found[1] for line in prose if len(line.text) < 400 for found in _SIGNED.finditer(line.text))
    names = (
        *(found[1] for cell in letterhead if len(cell) < 80 and (found := _ALONE.fullmatch(cell))),
        *(name.strip(",.®") for name in starts if fold(name) in sites and name[:1].isupper() and "." not in name[:-1]),
        *(name for name, _ in signed.most_common()),
        *(cell for line in prose for cell in line.cells if len(cell) < 80 and cell.isupper() and _is_us_name(cell)),
    )
    fitting = [name for name in names if not _NOT_A_NAME.search(name)]
    # A logo's letters run together on a scan, and the small print spells them out.
    return max((name for name in fitting if fold(name) == fold(fitting[0])), key=len, default=None)


def _is_us_name(cell: str) -> bool:
    return bool(re.search(r"\w \w+ (?:BANK|CREDIT UNION)$", cell) and _ALONE.fullmatch(cell))


def home_currency(prose: list[Line], prints_dollars: bool) -> str | None:
    """Return the currency of the one country that the statement's IBAN, codes and addresses point to."""
    text = "\n".join(cell for line in prose for cell in (line.text, *line.cells))
    codes = {_IBAN_CURRENCIES.get(iban[:2]) for iban in re.findall(rf"\b{IBAN}", text)[:1]} - {None}
    codes = codes or {code for code, signs in _COUNTRY_SIGNS.items() if re.search(signs, text, re.MULTILINE)}
    if prints_dollars:
        codes &= {"USD", "CAD", "AUD", "NZD", "MXN"}
    return codes.pop() if len(codes) == 1 else None
