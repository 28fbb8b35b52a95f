"""What several pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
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


class Pager:
    """One page of a list. A page past the end is the last."""

    def __init__(self, request: Request, wanted: int, total: int, size: int) -> None:
        self.request, self.total = request, total
        self.last = max(1, -(-total // size))
        self.number = min(max(1, wanted), self.last)
        self.rows = slice((self.number - 1) * size, min(self.number * size, total))

    def url(self, **changes: object) -> str:
        url = self.request.url.remove_query_params(["done", "page"]).include_query_params(**changes)
        return f"{url.path}?{url.query}"
