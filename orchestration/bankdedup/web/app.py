"""The HTTP API and the pages."""

import importlib
import pkgutil
import socket
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import psycopg
import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from bankdedup import readers
from bankdedup.db.connection import Database, Pool, describe_error
from bankdedup.errors import BankdedupError
from bankdedup.scratch import scratch_folder
from bankdedup.web import api
from bankdedup.web.access import Access, Gate
from bankdedup.web.changes import Receipts
from bankdedup.web.pages import application, applications, deciding, ledger, signing_in, uploading
from bankdedup.web.pool import server_pool
from bankdedup.web.responses import problem
from bankdedup.web.uploads.drafts import Drafts


def create_app(database: Database, pool: Pool, token: str, max_upload_bytes: int, folder: Path) -> FastAPI:
    # The interactive documentation is left out, because it runs scripts from another site.
    app = FastAPI(title="bankdedup", version=version("bankdedup"), docs_url=None, redoc_url=None)
    app.state.database, app.state.pool, app.state.folder = database, pool, folder
    app.state.access, app.state.drafts, app.state.receipts = Access(token), Drafts(), Receipts()
    app.add_middleware(Gate, access=app.state.access, max_body_bytes=max_upload_bytes)
    app.include_router(api.router)
    for page in (signing_in, applications, application, ledger, deciding, uploading):
        app.include_router(page.router, include_in_schema=False)
    for kind in (HTTPException, RequestValidationError, BankdedupError, psycopg.Error, ClientDisconnect):
        app.add_exception_handler(kind, _explain_failure)
    app.openapi()["components"] = api.components(app.openapi().get("components", {}))
    # A command imports a reader when it meets its format. Here, that would hold up the first request.
    for module in pkgutil.walk_packages(readers.__path__, f"{readers.__name__}."):
        importlib.import_module(module.name)
    return app


async def _explain_failure(request: Request, error: Exception) -> Response:
    headers: Mapping[str, str] | None = None
    match error:
        case HTTPException():
            status, message, headers = error.status_code, error.detail, error.headers
        case RequestValidationError():
            # Each bad parameter is named without its value, which may be an account number.
            message = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
            status = HTTPStatus.UNPROCESSABLE_ENTITY
        case psycopg.OperationalError():
            status, message = HTTPStatus.SERVICE_UNAVAILABLE, "The database is busy or cannot be reached. Try again."
        case psycopg.DataError():
            status, message = HTTPStatus.UNPROCESSABLE_ENTITY, describe_error(error)
        case psycopg.Error():
            status, message = HTTPStatus.INTERNAL_SERVER_ERROR, describe_error(error)
        case _:
            status, message = HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
    return problem(request, status, message, headers)


@contextmanager
def server(database: Database, token: str, max_upload_bytes: int) -> Iterator[uvicorn.Server]:
    with scratch_folder() as folder, server_pool(database) as pool:
        pool.wait()
        app = create_app(database, pool, token, max_upload_bytes, folder)
        # There is no access log, because a URL's hints may hold an account number.
        yield uvicorn.Server(
            uvicorn.Config(app, access_log=False, log_level="warning", lifespan="off", ws="none", server_header=False)
        )


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BankdedupError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --host or --port."
        ) from error
    # Without this, the body of each answer waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
