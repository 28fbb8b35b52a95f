"""The guards of a feed that has a roster."""

from collections.abc import Collection

from bankdedup.database import Connection
from bankdedup.loading.outcomes import Refusal

REASONS: tuple[str, ...] = ()


def objections(connection: Connection, application: str, accept: Collection[str]) -> list[Refusal]:
    """Every reason to refuse the batch that has just been written and analysed, but not yet committed."""
    return []
