"""Tell a bank's reference from the filler that it writes when it has none."""

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_ID_LENGTH
from bankdedup.readers.text import clean_text

_PLACEHOLDERS = frozenset(
    {
        "n/a",
        "na",
        "nil",
        "no ref",
        "none",
        "nonref",
        "noref",
        "not available",
        "not provided",
        "not_provided",
        "notavailable",
        "notprovided",
        "null",
        "string",
        "undefined",
        "unknown",
    }
)


def clean_reference(reference: str | None, line: int | None = None) -> str | None:
    """Return the reference, or None if it is blank, a placeholder such as NONREF, or only zeros and punctuation."""
    if not reference:
        return None
    if 12 < len(reference) <= MAX_ID_LENGTH and reference.isalnum() and reference[0] != "0":
        return reference  # Most ids: one word, longer than any placeholder that is one word.
    reference = clean_text(reference, line)
    if reference is None or reference.lower() in _PLACEHOLDERS or not reference.strip("0-./?*_ "):
        return None
    if len(reference) > MAX_ID_LENGTH:
        raise ReadError(f"an id is longer than {MAX_ID_LENGTH} characters", "Export the file again.", line)
    return reference
