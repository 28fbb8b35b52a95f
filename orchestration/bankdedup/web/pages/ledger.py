"""The ledger: filtered, searched, paged and downloaded."""

import codecs
import tempfile
from collections.abc import Iterator
from datetime import date
from typing import IO, Annotated, Any, BinaryIO, Literal, cast
from uuid import UUID

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from psycopg import ClientCursor, sql
from pydantic import BaseModel, Field, model_validator

from bankdedup.db.connection import Connection, fetch, query
from bankdedup.export import writers
from bankdedup.export.ofx import write_ofx
from bankdedup.limits import MEGABYTE
from bankdedup.review.categories import CATEGORIES
from bankdedup.web import responses
from bankdedup.web.pages.common import Pager, reading
from bankdedup.web.report.names import read_names
from bankdedup.web.search import row_matcher

router = APIRouter()

_PAGE_SIZE = 100
_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ofx": "application/x-ofx",
}
_COLUMNS = "posted_date, account_label, description, amount, currency, category, counterparty, source, payment_id"
# Rows that are not in the ledger must say so, or a spreadsheet would add them up.
_STANDING_COLUMNS = ", is_counted, status, match_reason, removal_reason"
_TOTALS = (
    "select currency, count(*) as row_count, sum(greatest(amount, 0)) filter (where is_counted) as inflow,"
    " sum(greatest(-amount, 0)) filter (where is_counted) as outflow from ({}) as found group by 1 order by 2 desc, 1"
)


class Filters(BaseModel):
    name: str
    search: str = Field(default="", max_length=200)
    show: Literal["ledger", "duplicates", "left_out", "all"] = "ledger"
    account: UUID | None = None
    direction: Literal["in", "out"] | None = None
    category: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    item: UUID | None = None
    sort: Literal["newest", "oldest", "largest"] = "newest"
    page: int = 1
    format: Literal["csv", "xlsx", "ofx"] | None = None

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in fields.items() if value != ""}


@router.get("/ledger")
def show_ledger(request: Request, filters: Annotated[Filters, Query()]) -> Response:
    with reading(request, filters.name) as connection:
        found = _select(connection, filters)
        if filters.format:
            return _download(connection, filters, filters.format, found)
        totals = connection.execute(sql.SQL(_TOTALS).format(found)).fetchall()
        pager = Pager(request, filters.page, sum(each["row_count"] for each in totals), _PAGE_SIZE)
        paged = sql.SQL("{} limit {} offset {}").format(found, _PAGE_SIZE, pager.rows.start)
        rows, names = connection.execute(paged).fetchall(), read_names(connection, filters.name)
    return responses.page(
        request,
        "ledger.html",
        application=filters.name,
        filters=filters,
        rows=rows,
        totals=totals,
        pager=pager,
        names=names,
        categories=[*CATEGORIES, "disputed"],
    )


def _select(connection: Connection, filters: Filters) -> sql.SQL:
    """The statement that selects the rows that pass, in order."""
    ids = None
    if filters.search.strip():
        matches = row_matcher(filters.search)
        texts = fetch(connection, "web/row_texts", application=filters.name)
        ids = [row["transaction_id"] for row in texts if matches(row["posted_date"], row["text"])]
    statement = ClientCursor(connection).mogrify(query("web/ledger"), filters.model_dump() | {"ids": ids})
    return sql.SQL(statement)


def _download(connection: Connection, filters: Filters, format_name: str, found: sql.SQL) -> Response:
    """The file is written whole before it is sent, so that a slow download holds no connection."""
    spooled = tempfile.TemporaryFile()  # noqa: SIM115
    file = cast(BinaryIO, spooled)
    if format_name == "ofx":
        ids = connection.execute(sql.SQL("select transaction_id from ({}) as found").format(found))
        write_ofx(file, connection, filters.name, [row["transaction_id"] for row in ids])
    else:
        file.write(codecs.BOM_UTF8 if format_name == "csv" else b"")  # Without it, Excel garbles accents.
        columns = sql.SQL(_COLUMNS + (_STANDING_COLUMNS if filters.show != "ledger" else ""))
        writers.write_query(
            file, connection, sql.SQL("select {} from ({}) as found").format(columns, found), format_name
        )
    response = StreamingResponse(_parts(spooled), media_type=_TYPES[format_name])
    return responses.as_download(response, filters.name, f"ledger.{format_name}")


def _parts(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while part := file.read(MEGABYTE):
            yield part
