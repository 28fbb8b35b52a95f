"""Errors that a person can act on. The command line prints them without a traceback."""

import re


def without_account_numbers(text: str) -> str:
    """Leave out each run of nine or more digits, unless it is an amount or a time."""
    return re.sub(r"\d(?:[ -]?\d){8,}(?![.,:]\d)", "…", text)


class BankdedupError(Exception):
    """Something went wrong, and the message says what to do about it."""


class MisuseError(BankdedupError):
    """The arguments of a command or a call do not go together."""


class ReadError(BankdedupError):
    """A file cannot be read. The loader adds the file's name, and refuses its application's whole batch."""

    def __init__(self, cause: str, remedy: str, line: int | None = None) -> None:
        # A cause quotes the value at fault, which in a shifted column may be an account number.
        cause = re.sub(r"(?<!\w)['\"].*", lambda quoted: without_account_numbers(quoted[0]), cause)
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
