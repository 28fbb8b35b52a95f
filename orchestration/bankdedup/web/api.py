"""The route that takes deliveries from other programs."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Query, Request, Response

from bankdedup.loading import Outcome
from bankdedup.web.uploads.taking import Options, status_of, take_upload

router = APIRouter(prefix="/api")

(_OUTCOME,), _SCHEMAS = msgspec.json.schema_components([Outcome], ref_template="#/components/schemas/{name}")
_PROBLEM = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
_FILE = {"type": "string", "format": "binary"}
_FORM = {"type": "object", "properties": {"files": {"type": "array", "items": _FILE}}}
_ANSWERS = {
    200: ("What was loaded, or in a dry run what would be.", _OUTCOME),
    401: ("The token is missing or wrong.", _PROBLEM),
    409: ("A roster objects. Every reason is listed, and nothing was written.", _OUTCOME),
    413: ("The body is past the server's limit.", _PROBLEM),
    422: ("A file or a parameter is bad, and nothing was written.", {"anyOf": [_OUTCOME, _PROBLEM]}),
    503: ("The database is busy or cannot be reached. It is safe to send the same files again.", _PROBLEM),
}


@router.post(
    "/deliveries",
    operation_id="deliver",
    responses={
        status: {"description": text, "content": {"application/json": {"schema": schema}}}
        for status, (text, schema) in _ANSWERS.items()
    },
    openapi_extra={
        "security": [{"token": []}],
        "requestBody": {
            "required": True,
            "content": {"application/octet-stream": {"schema": _FILE}, "multipart/form-data": {"schema": _FORM}},
        },
    },
)
async def deliver(request: Request, options: Annotated[Options, Query()]) -> Response:
    """Load one application's files, together or not at all. It is a dry run unless `apply` is true.

    The body is one file, or a multipart form with several. A form may carry the parameters as fields too.
    """
    outcome = await take_upload(request, options)
    return Response(msgspec.json.encode(outcome), status_of(outcome), media_type="application/json")


def components(found: dict[str, Any]) -> dict[str, Any]:
    """What the OpenAPI document needs besides what FastAPI finds by itself."""
    token = {"type": "http", "scheme": "bearer"}
    return {"schemas": found.get("schemas", {}) | _SCHEMAS, "securitySchemes": {"token": token}}
