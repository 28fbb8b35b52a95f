"""Stream the parts of a camt file, holding only those that are still being parsed."""

import re
from collections import deque
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.parsers.expat import ErrorString

from bankdedup.errors import ReadError
from bankdedup.limits import MAX_NESTING, MEGABYTE
from bankdedup.readers.bank_files.fields import cut_off
from bankdedup.readers.bank_files.markup import markup_pieces
from bankdedup.readers.values import DOWNLOAD_AGAIN

STATEMENTS = frozenset({"Stmt", "Rpt", "Ntfctn"})

_MAX_HELD_LENGTH = 4 * MEGABYTE
_DETAILS_KEPT = 2  # Enough to tell a batch, which can list any number of payments, from a single one.
_ENTRY_TAG = re.compile(r"Ntry(?<!/Ntry)[\s>]")
_PROLOG = re.compile(r"\A[^<]*(?:<\?xml[^>]*>)?")

Part = tuple[str, Element, int]
"""A local name, the element, and the line of the latest entry."""


def read_parts(file: BinaryIO) -> Iterator[Part]:
    """Yield each group header and each child of a statement whole, and the elements around them emptied."""
    tree = _Tree()
    line, piece = 1, ""
    try:
        for position, (line, piece) in enumerate(markup_pieces(file)):
            # The text is already decoded, so what the declaration says of its encoding no longer holds.
            tree.feed(piece if position else _PROLOG.sub(lambda prolog: "\n" * prolog[0].count("\n"), piece), line)
            yield from tree.take(tree.root, is_open=True)
    except ParseError as error:
        cause = f"the XML is not well formed ({ErrorString(error.code)})"
        raise ReadError(cause, DOWNLOAD_AGAIN, error.position[0]) from error
    try:
        tree.parser.close()
    except ParseError as error:
        raise cut_off("the end of the XML document", line + piece.rstrip().count("\n")) from error
    yield from tree.take(tree.root, is_open=False)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class _Tree:
    """A tree that is pruned between pieces, which is much faster than an event for each element."""

    def __init__(self) -> None:
        builder = TreeBuilder()
        self.root = builder.start("file", {})  # The builder hands over nothing else until the document ends.
        self.parser = XMLParser(target=builder)
        self.entry_lines: deque[int] = deque()
        self.line = 1
        self.held_length = 0

    def feed(self, piece: str, line: int) -> None:
        self.held_length += len(piece)
        if self.held_length > _MAX_HELD_LENGTH:
            raise ReadError("one entry or header is larger than 4 megabytes", DOWNLOAD_AGAIN, line)
        self.parser.feed(piece)
        self._prune_open_elements(line)
        position = 0
        for tag in _ENTRY_TAG.finditer(piece):
            start = tag.start()
            if piece[start - 1] == "<" or (piece[start - 1] == ":" and piece[piece.rfind("<", 0, start) + 1] != "/"):
                line += piece.count("\n", position, start)
                position = start
                self.entry_lines.append(line)

    def take(self, parent: Element, *, is_open: bool, depth: int = 0) -> Iterator[Part]:
        """Yield and remove what is complete. Only the last child of an open element can still be open."""
        if depth > MAX_NESTING:
            raise _too_deep(self.line)
        is_statement = local_name(parent) in STATEMENTS
        children = list(parent)
        growing = children.pop() if is_open and children else None
        del parent[: len(children)]
        for child in children:
            self.held_length = 0
            name = local_name(child)
            if name == "Ntry" and self.entry_lines:
                self.line = self.entry_lines.popleft()
            if not is_statement and name != "GrpHdr":
                yield from self.take(child, is_open=False, depth=depth + 1)
            yield name, child, self.line
        if growing is not None and not is_statement and local_name(growing) != "GrpHdr":
            yield from self.take(growing, is_open=True, depth=depth + 1)

    def _prune_open_elements(self, line: int) -> None:
        element = self.root
        for _ in range(MAX_NESTING):
            if not len(element):
                return
            if len(element) > _DETAILS_KEPT and local_name(element[-1]) in ("TxDtls", "NtryDtls"):
                repeats = [child for child in element if child.tag == element[-1].tag][_DETAILS_KEPT:-1]
                for child in repeats:
                    element.remove(child)
                    self.held_length = 0
            element = element[-1]
        raise _too_deep(line)


def _too_deep(line: int) -> ReadError:
    return ReadError(f"the XML is nested more than {MAX_NESTING} levels deep", DOWNLOAD_AGAIN, line)
