"""Which characters a name may hold."""

import unicodedata

# Persian and Indic spelling needs the joiners. The others come along when a name is pasted.
_INVISIBLE = "\u200c\u200d\u200b\u200e\u200f\u061c\u2060\u00ad"


def is_legible(character: str) -> bool:
    """False for what could drive a terminal, break a line, reverse the text around it, or is not text at all."""
    return character in _INVISIBLE or unicodedata.category(character) not in ("Cc", "Cf", "Cs", "Zl", "Zp")


def is_blank(text: str) -> bool:
    return all(character.isspace() or character in _INVISIBLE for character in text)


def is_name(text: str) -> bool:
    return not is_blank(text) and all(map(is_legible, text))


def legible(text: str) -> str:
    return text if text.isprintable() else "".join(each if is_legible(each) else "?" for each in text)
