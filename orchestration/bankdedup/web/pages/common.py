"""What several pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus

from fastapi import HTTPException, Request

from bankdedup.db.applications import known_application, snapshot
from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError


@contextmanager
def reading(request: Request, application: str) -> Iterator[Connection]:
    """A connection that sees one application, which must exist, as it is at one moment."""
    with request.app.state.pool.connection() as connection, snapshot(connection):
        try:
            known_application(connection, application)
        except BankdedupError:
            raise HTTPException(HTTPStatus.NOT_FOUND, f"There is no application {application!r}.") from None
        yield connection


@dataclass(frozen=True)
class Pager:
    """One page of a list. A page past the end is the last."""

    request: Request
    wanted: int
    total: int
    size: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def number(self) -> int:
        return min(max(1, self.wanted), self.last)

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * self.size, min(self.number * self.size, self.total))

    def url(self, **changes: object) -> str:
        url = self.request.url.remove_query_params(["done", "page"]).include_query_params(**changes)
        return f"{url.path}?{url.query}"
