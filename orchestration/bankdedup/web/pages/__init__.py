"""The pages. Each form posts to one of these routes, and is sent back to a page."""

from fastapi import APIRouter

from bankdedup.web.pages import application, applications, deciding, ledger, signing_in, uploading

router = APIRouter(include_in_schema=False)
for _module in (signing_in, applications, application, ledger, deciding, uploading):
    router.include_router(_module.router)
