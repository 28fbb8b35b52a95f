"""Find the figures that a statement prints about itself: its balances and its totals."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bankdedup.readers.pdf import vocabulary
from bankdedup.readers.pdf.columns import Header
from bankdedup.readers.pdf.tokens import Line, Token
from bankdedup.readers.printed.amounts import Amount
from bankdedup.readers.printed.words import fold, label_of, plain

_OVERDRAWN = re.compile(r"\b(?:debiteur|deudor|devedor)\b")
MOST_LABEL_TOKENS = 4
VALUE_DISTANCE = 3.5  # How far below its label a value may stand, in heights of a letter.


class Label(NamedTuple):
    kind: str  # A kind of balance from words.toml, or the total of "credits" or "debits".
    amount: Amount
    line: int  # Where the figure is.
    day: str | None = None


def find_labels(lines: list[Line], headers: dict[int, Header]) -> list[Label]:
    labels: list[Label] = []
    header = None
    for line in lines:
        if line.number in headers:
            header = headers[line.number]
        elif any(token.amount for token in line.tokens):
            labels += _beside(line, header)
            labels += _column_totals(line, header)
        elif len(line.tokens) < 12:
            labels += _below(line, lines)
    return labels


def token_below(title: Token, line: Line, lines: list[Line]) -> Iterator[tuple[Line, Token]]:
    """Yield what stands just under a title."""
    for other in lines[line.number + 1 : line.number + 4]:
        if line.distance_to(other) < VALUE_DISTANCE:
            yield from ((other, token) for token in other.tokens if token.gap_to(title.left, title.right) < 0)


def _stacked_above(title: Token, line: Line, lines: list[Line]) -> list[Token]:
    above = lines[line.number - 1]
    is_stacked = line.number and len(line.tokens) > 1 and above.is_words and line.distance_to(above) < 1.6
    return [token for token in above.tokens if is_stacked and token.gap_to(title.left, title.right) < 0]


def _kind(tokens: list[Token]) -> str | None:
    text = " ".join(token.text for token in tokens if token.is_words)
    total = vocabulary.TOTAL_LABEL.fullmatch(fold(text))
    kind = total.lastgroup if total else label_of(text)
    return {"current": "carried", "due": "carried", "turnover": None}.get(kind or "", kind)


def _beside(line: Line, header: Header | None) -> Iterator[Label]:
    start = 0
    for end, figure in enumerate(line.tokens):
        if not figure.amount:
            continue
        before, start = line.tokens[start:end][-MOST_LABEL_TOKENS:], end + 1
        kind = next(filter(None, (_kind(before[skip:]) for skip in range(len(before)))), None)
        day = next((token.text for token in before if token.is_date), None)
        if not kind and len(before) > 2 and before[1].is_date and before[0].cell == before[-1].cell:
            kind = _kind(before[:1])  # Words follow the date, as in "Balance on 31 May at 8 pm".
        if kind in ("credits", "debits"):
            if not day:  # A dated "Deposit" is a row.
                yield Label(kind, figure.amount, line.number)
        elif kind:
            # A line that closes a table may put the totals of its columns before the balance.
            later = (each for each in line.tokens[end:] if header and header.role_above(each) == "balance")
            is_in_table = all(each.amount for each in line.tokens[end:])
            balance = next(later, figure) if is_in_table else figure
            amount = balance.amount or figure.amount
            is_said_owed = any(_OVERDRAWN.search(plain(token.text)) for token in before)
            if not is_said_owed or amount.direction:
                yield Label(kind, amount, line.number, day)
            # With no column of balances, one that is owed may be shown by standing among the debits.
            is_among_debits = header and "balance" not in header.roles and header.role_above(balance) == "debit"
            if (is_said_owed or is_among_debits) and not amount.direction:
                yield Label(kind, amount._replace(direction="debit"), line.number, day)


def _column_totals(line: Line, header: Header | None) -> Iterator[Label]:
    if header and vocabulary.TOTAL.search(plain(line.text)) and not line.tokens[0].is_date:
        for token in line.tokens:
            if token.amount and (role := header.role_of_figure(token)) in ("credit", "debit"):
                yield Label(f"{role}s", token.amount, line.number)


def _below(line: Line, lines: list[Line]) -> Iterator[Label]:
    """Read a summary that is laid out across the page, or a label that wraps around its figure."""
    for title in line.tokens:
        kind = _kind([*_stacked_above(title, line, lines), title]) if title.is_words else None
        kind = kind or (_kind([title]) if title.is_words else None)
        if not kind or kind == "balance":
            continue
        under = [(other, token) for other, token in token_below(title, line, lines) if token.amount and token.is_alone]
        following = lines[min(line.number + 1, len(lines) - 1)]
        if len(line.tokens) == 1 and len(following.tokens) == 1 and line.distance_to(following) < 1.5:
            under.append((following, following.tokens[0]))
        for other, token in under[:1]:
            # Rows under a heading such as "Deposits" are not its value.
            if token.amount and not (other.tokens[0].is_date and len(line.tokens) == 1):
                yield Label(kind, token.amount, other.number)
