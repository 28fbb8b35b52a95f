"""Errors that a person can act on. The command line prints them without a traceback."""

import re

# Eight or more digits, unless they are an amount or a time. A date with dashes is passed over.
_NUMBER = re.compile(r"(?P<date>(?:\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4})(?!-?\d))|\d(?:[ -]?\d){7,}(?![.,:]\d)")


def without_account_numbers(text: str) -> str:
    return _NUMBER.sub(lambda number: number["date"] or "…", text)


def without_quoted_numbers(message: str) -> str:
    """A message quotes the value at fault, which in a shifted column may be an account number."""
    return re.sub(r"(?<!\w)['\"].*", lambda quoted: without_account_numbers(quoted[0]), message)


class BankdedupError(Exception):
    """Something went wrong, and the message says what to do about it."""


class MisuseError(BankdedupError):
    """The arguments of a command or a call do not go together."""


class ReadError(BankdedupError):
    """A file cannot be read. The loader adds the file's name, and refuses its application's whole batch."""

    def __init__(self, cause: str, remedy: str, line: int | None = None) -> None:
        cause = without_quoted_numbers(cause)
        super().__init__(cause, remedy, line)
        self.cause = cause
        self.remedy = remedy
        self.line = line

    def __str__(self) -> str:
        place = f"line {self.line}: " if self.line else ""
        return f"{place}{self.cause}. {self.remedy}"


class Undecided(ReadError):
    """A table reads in several ways, one for each value of a profile's key. Another file may show which is right."""

    key: str
    choices: tuple[str, ...]
