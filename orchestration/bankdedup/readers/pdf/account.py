"""What a statement says about its account: the number, the type, the bank and the currency."""

import re
from collections import Counter
from collections.abc import Iterator

from bankdedup.readers.pdf.columns import MONEY_ROLES
from bankdedup.readers.pdf.labels import Label, token_below
from bankdedup.readers.pdf.tables import Entry
from bankdedup.readers.pdf.tokens import Line
from bankdedup.readers.printed.accounts import ACCOUNT_LABEL, CARD_PAYMENT, CURRENCY_NOTE, IBAN, type_named
from bankdedup.readers.printed.amounts import CURRENCIES, currency_in_header
from bankdedup.readers.printed.words import plain
from bankdedup.records import AccountType

MOST_TITLE_WORDS = 8
LETTERHEAD_LINES = 12

_NUMBER = re.compile(rf"{IBAN}\b|(?:[\dXx*•.]+[- ]?){{0,6}}\d\b")
_CARD_NUMBER = re.compile(r"\b\d{4}(?:[- ][\dX*]{4}){2}[- ]\d{4}\b")
_CARD_SIGNS = (
    r"credit (?:limit|line)|available credit|kreditrahmen",
    r"minimum (?:payment|due|amount due|repayment)",
    r"payment due|due date|amount due",
    r"cash advance",
    r"(?<!debit )card (?:number|no|ending)\b|card ?(?:holder|member)",
    r"new balance",
)
_BANK = re.compile(
    r"((?:[A-Z][\w&'.-]* ){1,4}(?:Bank|BANK|Credit Union|CREDIT UNION|Building Society)|Bank of(?: [A-Z]\w+){1,3})"
    r"(?:,? (?:N\.A\.|plc|PLC|Limited|Ltd\.?|AG))?"
)


def account_numbers(lines: list[Line], document: list[Line]) -> Iterator[tuple[int, str]]:
    """Yield each labelled account number with its line."""
    for line in lines:
        text = "  ".join(line.cells)
        if not (
            label := next((each for each in ACCOUNT_LABEL.finditer(text) if each["says_number"] is not None), None)
        ):
            continue
        titles = (token for token in line.tokens if ACCOUNT_LABEL.fullmatch(token.text))
        under = (token.text for title in titles for _, token in token_below(title, line, document) if token.is_words)
        for value in text[label.end() :][:60], next(under, "")[:60]:
            if (number := _NUMBER.match(value)) and re.search(r"(?:\d[- ]?){4}", number[0]):
                yield line.number, number[0]
                break


def card_number(lines: list[Line]) -> str | None:
    return next((found[0] for line in lines if (found := _CARD_NUMBER.search("  ".join(line.cells)))), None)


def account_type(lines: list[Line], entries: list[Entry], summary_line: int) -> AccountType | None:
    """A card is known by its limit and due date. Otherwise the title nearest above the summary names the type."""
    above = [line for line in lines if line.number <= summary_line]
    named = next(_named_types([*reversed(above), *lines[len(above) : len(above) + LETTERHEAD_LINES]]), None)
    titles = " | ".join(text for line in lines for text in _titles(line))
    card_signs = sum(bool(re.search(pattern, titles)) for pattern in _CARD_SIGNS)
    card_signs += any(CARD_PAYMENT.search(plain(" ".join(entry.words))) for entry in entries)
    if named != "loan" and card_signs >= (3 if named in ("checking", "savings") else 2):
        return "credit_card"
    # An advertisement can name a card too.
    is_titled_card = "credit_card" in _named_types(lines[:5])
    return named if named != "credit_card" or card_signs or is_titled_card else None


def _titles(line: Line) -> list[str]:
    texts = (plain(token.text) for token in line.tokens if token.is_words)
    return [text for text in texts if len(text.split()) <= MOST_TITLE_WORDS]


def _named_types(lines: list[Line]) -> Iterator[AccountType]:
    return filter(None, (type_named(title) for line in lines for title in _titles(line)))


def institution(document: list[Line]) -> str | None:
    """Return the bank's name only if it stands alone in the letterhead: a wrong name would keep two sources apart."""
    names = (_BANK.fullmatch(cell) for line in document[:LETTERHEAD_LINES] for cell in line.cells)
    return next((name[1] for name in names if name and not re.match("(?i)your|the |dear", name[1])), None)


def currency(lines: list[Line], entries: list[Entry], balances: list[Label]) -> str | None:
    """Return the currency that the figures, their column or a note names. A bare $ names none."""
    codes = [label.amount.currency for label in balances]
    codes += [entry.figures[-1].amount.currency or entry.currency for entry in entries]
    header = entries[0].table.header if entries else None
    codes += [currency_in_header(each.title) for each in (header.columns if header else ()) if each.role in MONEY_ROLES]
    noted = (found[1] for line in lines if (found := CURRENCY_NOTE.search(line.text)) and found[1] in CURRENCIES)
    commonest = [code for code, _ in Counter(filter(None, codes)).most_common(1)]
    return commonest[0] if commonest else next(noted, None)
