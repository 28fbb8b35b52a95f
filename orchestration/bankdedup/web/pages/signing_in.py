"""Signing in and out."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from bankdedup.db.applications import named_author
from bankdedup.web.access import SIGN_IN
from bankdedup.web.responses import page, see

router = APIRouter()

Field = Annotated[str, Form()]


@router.get(SIGN_IN)
def sign_in_form(request: Request, next: str = "/", unsaved: bool = False) -> Response:
    problem = "Your sign-in had run out, so nothing was saved. Sign in, and do it again." if unsaved else None
    return page(request, "sign_in.html", name="", next=next, problem=problem)


@router.post(SIGN_IN)
def sign_in(request: Request, token: Field = "", name: Field = "", next: Field = "/") -> Response:
    if not request.app.state.access.is_token(token):
        problem = "That is not this server's token."
        return page(request, "sign_in.html", HTTPStatus.UNAUTHORIZED, name=name, next=next, problem=problem)
    response = see(next)
    request.app.state.access.sign_in(request, response, named_author(name))
    return response


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    response = see(SIGN_IN)
    request.app.state.access.sign_out(request, response)
    return response
