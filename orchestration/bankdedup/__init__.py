"""One ledger per bank account, from overlapping feeds, statements and bank files."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bankdedup.api import connect, load, query
    from bankdedup.db.connection import Database
    from bankdedup.errors import BankdedupError
    from bankdedup.loading import Outcome

__all__ = ["BankdedupError", "Database", "Outcome", "connect", "load", "query"]


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that the command line starts without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("bankdedup.api"), name)
