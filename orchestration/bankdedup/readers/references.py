"""A row's references: its id, told from the filler that a bank writes when it has none, and its cheque number."""

import re

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_ID_LENGTH
from bankdedup.readers.text import EXPORT_AGAIN, clean_text

_PLACEHOLDERS = {
    *("n/a", "na", "nil", "none", "null", "string", "undefined", "unknown", "no ref", "nonref", "noref"),
    *("not available", "notavailable", "not provided", "not_provided", "notprovided"),
}


def clean_reference(reference: str | None, line: int | None = None) -> str | None:
    """Return the reference, or None if it is blank, a placeholder such as NONREF, or only zeros and punctuation."""
    if not reference:
        return None
    if reference.isalnum() and not reference.isalpha() and reference[0] != "0" and len(reference) <= MAX_ID_LENGTH:
        return reference  # Most ids: one word with a digit, which no placeholder has.
    reference = clean_text(reference, line)
    if reference is None or reference.lower() in _PLACEHOLDERS or not reference.strip("0-./?*_ "):
        return None
    if len(reference) > MAX_ID_LENGTH:
        raise ReadError(f"an id is longer than {MAX_ID_LENGTH} characters", EXPORT_AGAIN, line)
    return reference


def with_cheque_number(description: str | None, number: str | int | None, label: str = "CHECK ") -> str | None:
    """Add a cheque's number to a description that lacks it, since it is all that some sources say of the payment."""
    if not number:
        return description
    digits = str(number).strip().lstrip("0")
    if not re.fullmatch("[0-9]{1,10}", digits) or re.search(rf"(?<!\d)0*{digits}(?!\d)", description or ""):
        return description
    has_label = re.search(r"(?i)\b(?:check|ch[eè]que|chk|chq)\W*$", description or "")
    return f"{description or ''} {'' if has_label else label}{digits}".lstrip()


def is_same_number(first: str, second: str) -> bool:
    """Say whether two account numbers, each whole or masked, end alike."""
    shorter, longer = sorted((re.split(r"\D", re.sub(r"[\s-]", "", each))[-1] for each in (first, second)), key=len)
    return longer.endswith(shorter) if shorter else first.casefold() == second.casefold()
