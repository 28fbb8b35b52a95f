"""Who may come in, and with how much. All of it is decided from the headers, before any of a body is taken."""

import asyncio
import hashlib
import hmac
import os
import secrets
import time
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bankdedup.errors import BankdedupError
from bankdedup.export.private_files import private_file
from bankdedup.limits import MEGABYTE
from bankdedup.web.responses import came_from, problem, see, wants_page

SIGN_IN = "/sign-in"
SESSION_SECONDS = 12 * 3600

_UPLOADS = ("/api/deliveries", "/upload")
_FORM_BYTES = 64 * 1024
_LINGER_SECONDS = 2
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def find_token(home: Path) -> tuple[str, str]:
    """The token, and where a person can find it. One is made if there is none."""
    if token := os.environ.get("BANKDEDUP_TOKEN", "").strip():
        return token, "$BANKDEDUP_TOKEN"
    path = home / "token"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(path) as file:
            file.write(secrets.token_urlsafe(32).encode() + b"\n")
    token = path.read_text(encoding="utf-8", errors="replace").strip()
    if not token or (os.name == "posix" and path.stat().st_mode & 0o077):
        raise BankdedupError(f"{path} is empty, or open to other users. Delete it, and a new token will be made.")
    return token, str(path)


class Access:
    """The token, and the browsers that have shown it. A cookie holds a random key, never the token."""

    def __init__(self, token: str) -> None:
        self._token = _digest(token)
        self._sessions: dict[bytes, tuple[str, float]] = {}

    def is_token(self, text: str) -> bool:
        return hmac.compare_digest(_digest(text.strip()), self._token)

    def sign_in(self, request: Request, response: Response, author: str) -> None:
        self._sessions.pop(_digest(request.cookies.get(_cookie(request), "")), None)  # One browser is one person.
        key, now = secrets.token_urlsafe(32), time.time()
        self._sessions = {digest: session for digest, session in self._sessions.items() if session[1] > now}
        self._sessions[_digest(key)] = (author, now + SESSION_SECONDS)
        is_secure = "https" in (request.url.scheme, urlsplit(request.headers.get("origin", "")).scheme)
        response.set_cookie(_cookie(request), key, httponly=True, samesite="strict", secure=is_secure)

    def sign_out(self, request: Request, response: Response) -> None:
        self._sessions.pop(_digest(request.cookies.get(_cookie(request), "")), None)
        response.delete_cookie(_cookie(request))

    def author(self, request: Request) -> str | None:
        """The name under which this browser signed in, if it did."""
        author, expiry = self._sessions.get(_digest(request.cookies.get(_cookie(request), "")), (None, 0))
        return author if expiry > time.time() else None


class Gate:
    """Turns away requests with no token, posts from other sites, and bodies past the limit."""

    def __init__(self, app: ASGIApp, access: Access, max_body_bytes: int) -> None:
        self.app, self.access, self.max_body_bytes = app, access, max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request = Request(scope)
        limit = self.max_body_bytes if scope["path"].startswith(_UPLOADS) else _FORM_BYTES
        exchange = _Exchange(request, receive, send, limit)
        answer = self._objection(request, limit) or self.app
        await answer(scope, exchange.receive, exchange.send)

    def _objection(self, request: Request, limit: int) -> Response | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        has_token = scheme.lower() == "bearer" and self.access.is_token(token)
        request.state.author = "api" if has_token else self.access.author(request)
        if not request.state.author and request.scope["path"] != SIGN_IN:
            if wants_page(request):
                return _to_sign_in(request)
            message = "Send the token in the header Authorization: Bearer TOKEN, or sign in."
            return problem(request, HTTPStatus.UNAUTHORIZED, message, {"www-authenticate": "Bearer"})
        if request.method not in ("GET", "HEAD") and not has_token and not _is_from_own_page(request):
            return problem(request, HTTPStatus.FORBIDDEN, "Only this server's own pages may post to it.")
        # A page's forms name the person for whom it was made, since all of a browser's tabs share one cookie.
        if (opener := request.query_params.get("as")) and opener != request.state.author:
            message = (
                f"This page was opened by {opener}, and {request.state.author} has signed in since."
                " Nothing was saved. Sign in under your own name, or reload the page."
            )
            return problem(request, HTTPStatus.CONFLICT, message)
        if int(request.headers.get("content-length", 0)) > limit:
            return problem(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _too_large(limit))
        return None


class _Exchange:
    """One request's two channels. Counts the body, adds the safety headers, and hangs up on a body left unread."""

    def __init__(self, request: Request, receive: Receive, send: Send, limit: int) -> None:
        self._receive, self._send, self._limit, self._size = receive, send, limit, 0
        self._is_unread = "transfer-encoding" in request.headers or request.headers.get("content-length", "0") != "0"

    async def receive(self) -> Message:
        message = await self._receive()
        self._is_unread = message.get("more_body", False)
        self._size += len(message.get("body", b""))
        if self._size > self._limit:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _too_large(self._limit))
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in (_HEADERS | ({"connection": "close"} if self._is_unread else {})).items():
                headers.setdefault(name, value)
        elif self._is_unread and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            await self._linger()
            message = {"type": "http.response.body"}
        await self._send(message)

    async def _linger(self) -> None:
        """Many clients read the answer only once they have sent everything, so discard what comes for a moment."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while (await self._receive()).get("more_body"):
                    pass


def _to_sign_in(request: Request) -> Response:
    """After signing in, a person gets to the page that they asked for, or back to the form that they sent."""
    if request.method == "POST":
        return see(SIGN_IN) if request.url.path == "/sign-out" else see(SIGN_IN, next=came_from(request), unsaved=1)
    wanted = f"{request.url.path}?{request.url.query}".rstrip("?")
    return see(SIGN_IN) if wanted == "/" else see(SIGN_IN, next=wanted)


def _is_from_own_page(request: Request) -> bool:
    """SameSite does not tell one port from another, so the browser's word on the origin is needed too."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    return request.headers.get("origin", "").partition("://")[2] == request.headers.get("host")


def _too_large(limit: int) -> str:
    size = f"{limit // MEGABYTE:,} MB" if limit >= MEGABYTE else f"{limit // 1024} kB"
    return f"The request is larger than {size}. Send less at a time, or load large files with `bankdedup ingest`."


def _cookie(request: Request) -> str:
    return f"bankdedup_{request.scope['server'][1]}"  # Browsers share cookies between the ports of a host.


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
