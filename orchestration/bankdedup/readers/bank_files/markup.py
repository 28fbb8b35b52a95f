"""Stream XML or SGML text in pieces that hold whole tags, for the camt and OFX readers."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from bankdedup.errors import ReadError
from bankdedup.limits import MEGABYTE
from bankdedup.readers.text import open_text
from bankdedup.readers.values import DOWNLOAD_AGAIN

_PIECE_LENGTH = 8 * 1024  # Small enough that what is parsed from it stays in the processor's cache.
_DECLARATION = re.compile("<!(?:DOCTYPE|ENTITY)", re.IGNORECASE)


def markup_pieces(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Yield each piece with the line that it starts on. No parser ever sees a DOCTYPE, so none expands an entity."""
    line = 1
    for piece in _pieces(file):
        if len(piece) > MEGABYTE:
            raise ReadError("an element or comment is longer than a megabyte", DOWNLOAD_AGAIN, line)
        if "!" in piece and (declaration := _DECLARATION.search(piece)):
            line += piece.count("\n", 0, declaration.start())
            raise ReadError("the file has a DOCTYPE, which can define XML entities", "Remove the DOCTYPE.", line)
        yield line, piece
        line += piece.count("\n")


def _pieces(file: BinaryIO) -> Iterator[str]:
    text, rest = open_text(file), ""
    while block := text.read(_PIECE_LENGTH):
        rest += block
        end = len(rest) if len(rest) > MEGABYTE else _whole_length(rest)
        if end > 0:
            yield rest[:end]
            rest = rest[end:]
    yield rest


def _whole_length(text: str) -> int:
    """Find the last closing tag that is not inside a comment or a CDATA section."""
    end = text.rfind("</")
    if "!" in text:
        for opener, closer in (("<![CDATA[", "]]>"), ("<!--", "-->")):
            start = text.rfind(opener, 0, max(end, 0))
            if start >= 0 and text.find(closer, start, end) < 0:
                end = text.rfind("</", 0, start)
    return end
