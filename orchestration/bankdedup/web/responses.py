"""Pages, and what went wrong: as a page to a browser, and as JSON to anything else."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from bankdedup.web.report.rendering import CONTENT_POLICY, render


def html(content: str, status: int = HTTPStatus.OK) -> Response:
    return HTMLResponse(content, status, {"content-security-policy": f"{CONTENT_POLICY}; frame-ancestors 'none'"})


def page(request: Request, template: str, status: int = HTTPStatus.OK, /, **context: Any) -> Response:
    return html(render(template, author=request.state.author, **context), status)


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/")


def problem(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    if wants_page(request):
        return page(request, "problem.html", status, message=message)
    return JSONResponse({"detail": message}, status, headers)
