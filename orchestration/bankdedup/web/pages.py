"""The pages. Each form posts to one of these routes, and is sent back to a page."""

from http import HTTPStatus
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from bankdedup.db.applications import known_application, named_author
from bankdedup.db.connection import Connection, fetch
from bankdedup.errors import BankdedupError
from bankdedup.export.private_files import safe_file_name
from bankdedup.review import decisions
from bankdedup.review.explain import explain
from bankdedup.web.access import SIGN_IN
from bankdedup.web.report import report_page
from bankdedup.web.responses import html, page
from bankdedup.web.uploads import Options, status_of, take_upload

router = APIRouter(include_in_schema=False)

Field = Annotated[str, Form()]
_PAGE_SIZE = 50


@router.get(SIGN_IN)
def sign_in_form(request: Request) -> Response:
    return page(request, "sign_in.html", name="", has_failed=False)


@router.post(SIGN_IN)
def sign_in(request: Request, token: Field = "", name: Field = "") -> Response:
    if not request.app.state.access.is_token(token):
        return page(request, "sign_in.html", HTTPStatus.UNAUTHORIZED, name=name, has_failed=True)
    response = _see("/")
    request.app.state.access.sign_in(request, response, named_author(name))
    return response


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    response = _see(SIGN_IN)
    request.app.state.access.sign_out(request, response)
    return response


@router.get("/")
def list_applications(request: Request, search: str = "", after: str = "") -> Response:
    with request.app.state.pool.connection() as connection:
        found = fetch(connection, "web/report/applications", search=search.strip(), after=after, limit=_PAGE_SIZE + 1)
    shown, has_more = found[:_PAGE_SIZE], len(found) > _PAGE_SIZE
    return page(request, "applications.html", applications=shown, has_more=has_more, search=search, after=after)


@router.get("/application")
def show_application(request: Request, name: str, search: str = "") -> Response:
    with request.app.state.pool.connection() as connection:
        return html(
            report_page(connection, _found(connection, name), author=request.state.author, search=search.strip())
        )


@router.get("/report")
def download_report(request: Request, name: str) -> Response:
    with request.app.state.pool.connection() as connection:
        response = html(report_page(connection, _found(connection, name)))
    response.headers["content-disposition"] = f'attachment; filename="{safe_file_name(name)}-report.html"'
    return response


@router.get("/explain")
def show_explanation(request: Request, application: str, id: str) -> Response:
    with request.app.state.pool.connection() as connection:
        found = explain(connection, id, application=_found(connection, application))
        kept = found.rows[0]
        lookalikes = fetch(
            connection,
            "web/report/lookalikes",
            application=application,
            account_id=found.account_id,
            kept_id=found.kept_id,
            amount=kept.amount,
            posted_date=kept.posted_date,
        )
    rows = {str(row.transaction_id): row for row in found.rows}
    return page(request, "explain.html", application=application, found=found, rows=rows, lookalikes=lookalikes)


@router.post("/decide")
def decide(
    request: Request, application: Field, id: Field, decision: Field, target: Field = "", note: Field = ""
) -> Response:
    with request.app.state.pool.connection() as connection:
        author = request.state.author
        decisions.decide(
            connection, id, decision, target=target or None, author=author, note=note, application=application
        )
    return _see_review(application)


@router.post("/undo")
def undo(request: Request, application: Field, id: Field) -> Response:
    with request.app.state.pool.connection() as connection:
        decisions.undo(connection, id, author=request.state.author, application=application)
    return _see_review(application)


@router.get("/upload")
def upload_form(request: Request, application: str = "") -> Response:
    return page(request, "upload.html", application=application, outcome=None)


@router.post("/upload")
async def upload(request: Request) -> Response:
    outcome, options = await take_upload(request, Options())
    return page(
        request,
        "upload.html",
        status_of(outcome),
        application=outcome.application,
        outcome=outcome,
        accepted=options.accept,
    )


def _found(connection: Connection, application: str) -> str:
    try:
        return known_application(connection, application)
    except BankdedupError:
        raise HTTPException(HTTPStatus.NOT_FOUND, f"There is no application {application!r}.") from None


def _see(url: str) -> Response:
    return RedirectResponse(url, HTTPStatus.SEE_OTHER)


def _see_review(application: str) -> Response:
    return _see(f"/application?{urlencode({'name': application})}#review")
