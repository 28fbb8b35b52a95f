"""Fill the templates. Every page carries its style and its script, and its policy lets it load nothing else."""

import base64
import hashlib
from pathlib import Path
from typing import Any, get_args

import jinja2
from markupsafe import Markup

from bankdedup.records import AccountType
from bankdedup.review.reasons import CATEGORY_REASONS, MATCH_REASONS
from bankdedup.web import text
from bankdedup.web.report import cash_flow, charts

_FOLDER = Path(__file__).parent / "templates"
_STYLE = (_FOLDER / "page.css").read_text(encoding="utf-8")
_SCRIPT = (_FOLDER / "page.js").read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


CONTENT_POLICY = (
    f"default-src 'none'; style-src {_hash(_STYLE)}; script-src {_hash(_SCRIPT)}; img-src data:;"
    " connect-src 'self'; form-action 'self'; base-uri 'none'"
)


_environment = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.filters |= text.FILTERS
_environment.globals |= {
    "style": Markup(_STYLE),
    "script": Markup(_SCRIPT),
    "content_policy": CONTENT_POLICY,
    "match_reasons": MATCH_REASONS,
    "category_reasons": CATEGORY_REASONS,
    "cash_flow": cash_flow,
    "account_types": get_args(AccountType),
    "Scale": charts.Scale,
    "balance_lines": charts.balance_lines,
}


def render(template: str, *, author: str | None = None, receipt: str | None = None, **context: Any) -> str:
    """`author` is who is signed in. Without one, a page has no links and no buttons. `receipt` says what was saved."""
    return _environment.get_template(template).render(author=author, receipt=receipt, **context)
