"""Find names and rows by what a person types, whatever its case, its accents, or its way with dates and money."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date

from bankdedup.readers.printed.dates import DATE, ORDERS, is_date, parse_date

_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "−": "-", "’": "'"})
_FIGURE = re.compile(r"\d+[.-]\d+\.?")
_LEAP_DAY = date(2024, 2, 29)


def folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_UNDECOMPOSED)
    return "".join(each for each in letters if not unicodedata.combining(each))


def row_matcher(search: str) -> Callable[[date, str], bool]:
    """Make the test of a row's date and text. The row must have every word of the search, and the day that it names."""
    days = [each[0] for each in DATE.finditer(search) if not _FIGURE.fullmatch(each[0]) and is_date(each[0], _LEAP_DAY)]
    for day in days:
        search = search.replace(day, " ")
    words = "".join(each for each in folded(search) if each != "," and unicodedata.category(each) != "Sc").split()

    def matches(posted: date, text: str) -> bool:
        text = folded(text).replace(",", "")
        return all(word in text for word in words) and all(
            folded(day) in text or any(parse_date(day, order, posted) == posted for order in ORDERS[:2]) for day in days
        )

    return matches
