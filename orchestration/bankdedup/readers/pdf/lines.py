"""Rebuild a page's lines from the positions of its words. The order in which a page is drawn is not reading order."""

from collections.abc import Iterator
from dataclasses import dataclass

USE_OUTSIDE_READER = "An outside reader can supply it as Statement JSON, or export the account as CSV or OFX."
UNREADABLE = "\ufffd"  # Stands for ink on a scan that could not be read.

# Distances in heights of a letter.
WORD_GAP = 0.13
LINE_SLACK = 0.4


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float  # Grows down the page.
    height: float
    ends_in_space: bool = False
    letters: tuple[int, ...] = ()  # Where each is in the page's text layer.

    def is_followed_by(self, other: "Word", gap: float) -> bool:
        # The letters of a ligature share one box, so they overlap.
        is_ligature = -1.2 * self.height < other.left - self.right and not other.text[0].isdigit()
        return (
            is_ligature or -0.3 * self.height < other.left - self.right
        ) and other.left - self.right < gap * self.height

    def split(self, *spans: tuple[int, int]) -> list["Word"]:
        """Return stretches of the text as words, taking all its letters to be equally wide."""
        step = (self.right - self.left) / len(self.text)
        return [
            Word(self.text[start:end], self.left + start * step, self.left + end * step, self.baseline, self.height)
            for start, end in spans
        ]


def append(words: list[Word], piece: Word) -> None:
    """Add a piece of text to the last word if it touches it, else start a word with it."""
    last = words[-1] if words else None
    if (
        last
        and not last.ends_in_space
        and abs(piece.baseline - last.baseline) < LINE_SLACK * last.height
        and last.is_followed_by(piece, WORD_GAP)
    ):
        last.text += piece.text
        last.letters += piece.letters
        last.right, last.ends_in_space = piece.right, piece.ends_in_space
    else:
        words.append(piece)


def into_lines(words: list[Word]) -> Iterator[list[Word]]:
    """Yield a page's lines from the top, and each line's words from the left."""
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if lines and word.baseline - lines[-1][0].baseline < LINE_SLACK * min(word.height, lines[-1][0].height):
            lines[-1].append(word)
        else:
            lines.append([word])
    for line in lines:
        joined: list[Word] = []
        for word in sorted(line, key=lambda word: word.left):
            # Some printers make bold type by drawing a word twice.
            if not (joined and joined[-1].text == word.text and word.left - joined[-1].left < 0.2 * word.height):
                append(joined, word)
        yield joined


@dataclass(slots=True)
class Page:
    lines: list[list[Word]]
    is_picture: bool = False  # It shows a picture of its words. Any that it has come from a scanner's own reading.
    edits: tuple[str, ...] = ()  # Signs that a figure was changed, each as a sentence.
