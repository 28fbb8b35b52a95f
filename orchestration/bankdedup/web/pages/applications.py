"""The list of applications, in which a person finds the work."""

from operator import itemgetter
from typing import Literal

from fastapi import APIRouter, Request, Response

from bankdedup.db.connection import fetch
from bankdedup.web import responses
from bankdedup.web.pages.common import Pager
from bankdedup.web.search import folded

router = APIRouter()

_PAGE_SIZE = 50
_LARGEST_FIRST = {"items": "item_count", "stake": "amount_at_stake", "changed": "changed_at"}


@router.get("/")
def list_applications(
    request: Request, search: str = "", sort: Literal["name", "items", "stake", "changed"] = "name", page: int = 1
) -> Response:
    words = folded(search).split()
    with request.app.state.pool.connection() as connection:
        # Names are compared here, because the database's own locale may know only English letters.
        named = sorted((folded(row["name"]), row["name"], row) for row in fetch(connection, "web/applications"))
        found = [row for name, _, row in named if all(word in name for word in words)]
        if sort in _LARGEST_FIRST:
            found.sort(key=itemgetter(_LARGEST_FIRST[sort]), reverse=True)
        pager = Pager(request, page, len(found), _PAGE_SIZE)
        shown = fetch(connection, "web/application_details", names=[row["name"] for row in found[pager.rows]])
    return responses.page(request, "applications.html", applications=shown, pager=pager, search=search, sort=sort)
