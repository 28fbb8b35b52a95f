"""Pages, redirects and downloads, and what went wrong: as a page to a browser, and as JSON to anything else."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.datastructures import URL

from bankdedup.export.private_files import file_stem
from bankdedup.web.rendering import CONTENT_POLICY, render


def html(content: str, status: int = HTTPStatus.OK) -> Response:
    return HTMLResponse(content, status, {"content-security-policy": f"{CONTENT_POLICY}; frame-ancestors 'none'"})


def page(request: Request, template: str, status: int = HTTPStatus.OK, /, **context: Any) -> Response:
    receipt = request.state.author and request.app.state.receipts.get(request.query_params.get("done", ""))
    return html(render(template, author=request.state.author, receipt=receipt, **context), status)


def as_download(response: Response, application: str, ending: str) -> Response:
    name = quote(f"{file_stem(application)}-{ending}")
    response.headers["content-disposition"] = f"attachment; filename*=UTF-8''{name}"
    return response


def own_path(path: str) -> str:
    """A path that could lead to another server leads to the list instead."""
    return path if re.fullmatch(r"/(?![/\\])[!-~]*", path) else "/"


def see(path: str, **parameters: object) -> Response:
    return RedirectResponse(URL(own_path(path)).include_query_params(**parameters), HTTPStatus.SEE_OTHER)


def came_from(request: Request) -> str:
    """The page whose form sent this request."""
    path = own_path(re.sub(r"^https?://[^/]*", "", request.headers.get("referer", "")))
    return "/" if path.startswith(("/decide", "/correct", "/sign-")) else path


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/")


def problem(request: Request, status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    if wants_page(request):
        back = came_from(request) if request.method == "POST" else "/"
        return page(request, "problem.html", status, message=message, back=back)
    return JSONResponse({"detail": message}, status, headers)
