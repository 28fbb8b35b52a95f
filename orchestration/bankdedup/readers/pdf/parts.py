"""Divide a document into its statements: one for each account and period."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from bankdedup.readers.pdf.labels import Label
from bankdedup.readers.pdf.tables import Entry

Numbers = list[tuple[int, str]]  # Each account number, after its line.


@dataclass(slots=True)
class Part:
    first_line: int  # Just after the previous statement's rows, so the two share what stands between them.
    entries: list[Entry]
    labels: list[Label]
    end_line: int = 0  # Not included.

    @property
    def summary_line(self) -> int:
        """Return the line at which its figures start. The titles just above it name the account."""
        opening = [label.line for label in self.labels if label.kind in ("opening", "brought")][:1]
        return min(opening + [entry.line.number for entry in self.entries[:1]], default=self.first_line)


def divide(entries: list[Entry], labels: list[Label], numbers: Numbers, line_count: int) -> list[Part]:
    """Start a statement at each opening balance that does not belong to the statement before it."""
    parts = [Part(0, [], [])]
    events: list[tuple[int, Entry | Label]] = [(label.line, label) for label in labels]
    events += [(entry.line.number, entry) for entry in entries]
    opening: Label | None = None
    for line, event in sorted(events, key=lambda event: event[0]):
        part = parts[-1]
        if isinstance(event, Entry):
            part.entries.append(event)
            continue
        if event.kind in ("opening", "brought"):
            if opening and _starts_another(event, opening, part, numbers):
                part.end_line = line
                first_line = (part.entries[-1].line.number if part.entries else opening.line) + 1
                # A card's summary can put the new balance before the previous one.
                shared = [each for each in part.labels[-3:] if each.line >= first_line and each.kind == "closing"]
                parts.append(Part(first_line, [], shared))
                opening = None
            opening = opening or event
        parts[-1].labels.append(event)
    parts[-1].end_line = line_count
    return parts


def number_of(part: Part, numbers: Numbers) -> str | None:
    """Return the number nearest above the first row, or else the first that is printed after it."""
    rows_start = part.entries[0].line.number if part.entries else part.summary_line + 1
    start, middle, end = (bisect_left(numbers, (line, "")) for line in (part.first_line, rows_start, part.end_line))
    candidates = [number for _, number in numbers[start:middle][::-1] + numbers[middle:end]]
    if candidates and len(candidates[0]) <= 4:  # "Account ending 0123" shortens a number that is printed elsewhere.
        return next((number for number in candidates if number[4:].endswith(candidates[0])), candidates[0])
    return candidates[0] if candidates else None


def _starts_another(label: Label, opening: Label, part: Part, numbers: Numbers) -> bool:
    before, now = (_number_above(line, numbers) for line in (opening.line, label.line))
    is_another_account = bool(before and now and before != now)
    if not part.entries:  # An account with no rows closes as it opened.
        closings = [each.amount for each in part.labels[-10:] if each.kind == "closing"]
        return is_another_account and opening.amount in closings
    if label.kind == "opening":
        return is_another_account or label.amount.value != opening.amount.value
    last_row = part.entries[-1].line.number
    return is_another_account or any(each.kind == "closing" and each.line > last_row for each in part.labels[-10:])


def _number_above(line: int, numbers: Numbers) -> str | None:
    """Return the last digits only, since one page may mask a number that another prints whole."""
    index = bisect_right(numbers, line, key=lambda number: number[0])
    return "".join(filter(str.isdigit, numbers[index - 1][1]))[-4:] if index else None
