"""What a statement says about its account: the number, the type and the currency."""

import re
from collections import Counter
from collections.abc import Iterator

from bankdedup.readers.pdf.columns import MONEY_ROLES
from bankdedup.readers.pdf.issuer import LETTERHEAD_LINES
from bankdedup.readers.pdf.labels import Label, token_below
from bankdedup.readers.pdf.tables import Entry
from bankdedup.readers.pdf.tokens import Line
from bankdedup.readers.printed.accounts import (
    ACCOUNT_LABEL,
    CARD_PAYMENT,
    IBAN,
    currencies_noted,
    currency_named,
    is_iban,
    type_named,
)
from bankdedup.readers.printed.amounts import currency_in_header
from bankdedup.readers.printed.words import header_roles, plain
from bankdedup.records import AccountType

MOST_TITLE_WORDS = 8

_NUMBER = re.compile(rf"{IBAN}\b|(?:[\dXx*•.]++(?:[- ]|(?<=-\d), )){{0,6}}[\dXx*•.]*\d\b")
_TITLE_CURRENCY = re.compile(r"\b(?!ALL|TOP|CUP)([A-Z]{3})\)?[ -](?i:account|statement|konto|balance)")
_CARD_NUMBER = re.compile(r"\b\d{4}(?:[- ][\dX*]{4}){2}[- ]\d{4}\b")
_CARD_SIGNS = (
    r"credit (?:limit|line)|available credit|kreditrahmen",
    r"minimum (?:payment|due|amount due|repayment)",
    r"payment due|due date|amount due",
    r"cash advance",
    r"(?<!debit )card (?:number|no|ending)\b|card ?(?:holder|member)",
    r"new balance",
)


def account_numbers(lines: list[Line], document: list[Line]) -> Iterator[tuple[int, str]]:
    """Yield each labelled account number with its line."""
    for line in lines:
        text = "  ".join(line.cells)
        labels = ACCOUNT_LABEL.finditer(text)
        label = next((each for each in labels if each["says_number"] is not None or each["says_number_first"]), None)
        if not label:
            continue
        titles = (
            token
            for token in line.tokens
            if (found := ACCOUNT_LABEL.search(token.text)) and found.end() == len(token.text)
        )
        under = (token.text for title in titles for _, token in token_below(title, line, document) if token.is_words)
        for value in text[label.end() :][:60], next(under, "")[:60]:
            if (number := _NUMBER.match(value)) and re.search(r"(?:\d[- ]?){4}", number[0]):
                # A misread number would make a second account, and only an IBAN can show that it is misread.
                if not (line.is_scanned and re.match(IBAN, number[0]) and not is_iban(number[0])):
                    yield line.number, number[0]
                break


def unlabelled_number(lines: list[Line], is_owed: bool) -> str | None:
    """Return a card's number, or the IBAN in the letterhead. On a card's statement, an IBAN is where to pay."""
    pattern, lines = (_CARD_NUMBER, lines) if is_owed else (re.compile(rf"\b{IBAN}\b"), lines[:LETTERHEAD_LINES])
    numbers = (found[0] for line in lines if (found := pattern.search("  ".join(line.cells))))
    return next((number for number in numbers if is_owed or is_iban(number)), None)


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


def currency(lines: list[Line], document: list[Line], entries: list[Entry], balances: list[Label]) -> str | None:
    """Return the currency that the figures, their column, a note or the title names. A bare $ names none."""
    codes = [label.amount.currency for label in balances]
    codes += [entry.figures[-1].amount.currency or entry.currency for entry in entries]
    header = entries[0].table.header if entries else None
    codes += [currency_in_header(each.title) for each in (header.columns if header else ()) if each.role in MONEY_ROLES]
    noted = [code for line in lines for code in currencies_noted(line.text)][:1]
    under = (
        token.text
        for line in lines
        for title in line.tokens
        if "currency" in header_roles(title.text)
        for _, token in token_below(title, line, document)
    )
    titled = (found[1] for line in lines[:LETTERHEAD_LINES] if (found := _TITLE_CURRENCY.search(line.text)))
    printed = Counter(
        token.amount.currency for line in lines for token in line.tokens if token.amount and token.is_alone
    )
    for named in codes, noted, map(currency_named, under), map(currency_named, titled), printed.elements():
        if commonest := Counter(filter(None, named)).most_common(1):
            return commonest[0][0]
    return None
