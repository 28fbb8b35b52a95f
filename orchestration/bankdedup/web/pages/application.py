"""One application's report, accounts and files, and the explanation of one of its rows."""

from fastapi import APIRouter, Request, Response

from bankdedup.db.connection import fetch
from bankdedup.review.categories import CATEGORIES
from bankdedup.review.explain import explain
from bankdedup.web import responses
from bankdedup.web.pages.common import Pager, reading
from bankdedup.web.report import report_context, report_page
from bankdedup.web.report.log import read_log
from bankdedup.web.report.names import file_accounts, read_names

router = APIRouter()

_FILES_ON_A_PAGE = 50


@router.get("/application")
def show_report(request: Request, name: str) -> Response:
    with reading(request, name) as connection:
        context = report_context(connection, name, is_served=True)
    return responses.page(request, "report.html", **context)


@router.get("/report")
def download_report(request: Request, name: str) -> Response:
    with reading(request, name) as connection:
        return responses.as_download(responses.html(report_page(connection, name)), name, "report.html")


@router.get("/accounts")
def show_accounts(request: Request, name: str) -> Response:
    with reading(request, name) as connection:
        names = read_names(connection, name)
        found = connection.execute("select * from accounts where application_id = %s", [name])
        accounts = {str(row["account_id"]): row for row in found}
        log = [each for each in read_log(connection, name, names) if each.key == each.decided_at]
    return responses.page(request, "accounts.html", application=name, names=names, accounts=accounts, log=log)


@router.get("/files")
def show_files(request: Request, name: str, page: int = 1) -> Response:
    with reading(request, name) as connection:
        files = fetch(connection, "web/files", application=name)
        pager = Pager(request, page, len(files), _FILES_ON_A_PAGE)
        accounts = file_accounts(connection, name, [each["delivery_id"] for each in files[pager.rows]])
        names = read_names(connection, name)
    return responses.page(
        request, "files.html", application=name, files=files[pager.rows], accounts=accounts, names=names, pager=pager
    )


@router.get("/explain")
def show_explanation(request: Request, application: str, id: str) -> Response:
    with reading(request, application) as connection:
        found = explain(connection, id, application=application)
        kept = found.rows[0]
        subject = {"application": application, "kept_id": found.kept_id}
        lookalikes = fetch(
            connection,
            "web/lookalikes",
            **subject,
            account_id=found.account_id,
            amount=kept.amount,
            posted_date=kept.posted_date,
        )
        select = (
            "select * from cashflow_entries where application_id = %(application)s and transaction_id = %(kept_id)s"
        )
        entry = connection.execute(select, subject).fetchone()
        log = read_log(connection, application, ids=[row.transaction_id for row in found.rows])
    direction = "in" if kept.amount > 0 else "out"
    return responses.page(
        request,
        "explain.html",
        application=application,
        found=found,
        lookalikes=lookalikes,
        entry=entry,
        categories=[name for name, directions in CATEGORIES.items() if direction in directions],
        log=log,
    )
