"""One application's report: the same page in a file and from the server."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta

from bankdedup.db.connection import Connection
from bankdedup.review import decisions
from bankdedup.web.report import text
from bankdedup.web.report.charts import Calendar
from bankdedup.web.report.figures import Entry, Figures, read_figures
from bankdedup.web.report.rendering import render

# A file must hold whatever can be searched for. A served page asks again.
_FILE_LIMITS = {"max_groups": 20_000, "max_items": 2_000, "max_entries": 5_000}
_SERVED_LIMITS = {"max_groups": 25, "max_items": 100, "max_entries": 500}
_SLACK = timedelta(days=7)


def report_page(connection: Connection, application: str, *, author: str | None = None, search: str = "") -> str:
    """The report as HTML. With the `author` who is signed in, it has the buttons that record decisions."""
    history = decisions.history(connection, application)
    figures = read_figures(connection, application, search=search, **(_SERVED_LIMITS if author else _FILE_LIMITS))
    accounts = _account_labels(figures.accounts)
    streams = _numbered({each["stream_id"]: (each["account_id"], each["source"]) for each in figures.streams})
    days = [each[end] for each in figures.accounts for end in ("first_date", "last_date")]
    return render(
        "report.html",
        author=author,
        application=application,
        search=search,
        now=datetime.now(UTC),
        figures=figures,
        history=history,
        accounts=accounts,
        streams=streams,
        calendar=Calendar.around([*days, *(each["day"] for each in figures.balances)]),
        rows={row["transaction_id"]: row for row in figures.rows},
        late_starts=_far_edges(figures, "start_date", min),
        early_ends=_far_edges(figures, "end_date", max),
        groups=_groups(figures),
        details=_details(figures, accounts, streams),
    )


def _account_labels(accounts: list[Entry]) -> dict[str, str]:
    def label(account: Entry) -> str:
        name = text.masked(account["account_name"]) or text.words(account["account_type"]) or "Account"
        return f"{name} ••••{account['last_digits']}" if account["last_digits"] else name

    return _numbered({account["account_id"]: ("", label(account)) for account in accounts})


def _numbered(labels: dict[str, tuple[str, str]]) -> dict[str, str]:
    """Given each key's scope and label, add a number to the labels that repeat within a scope."""
    totals = Counter((scope, label.casefold()) for scope, label in labels.values())
    seen: Counter[tuple[str, str]] = Counter()
    numbered = {}
    for key, (scope, label) in labels.items():
        seen[alike := (scope, label.casefold())] += 1
        numbered[key] = f"{label} ({seen[alike]})" if totals[alike] > 1 else label
    return numbered


def _far_edges(figures: Figures, edge: str, outermost: Callable[[Iterable[date]], date]) -> dict[str, date]:
    """The first or last covered day of each account for which that is far from the application's. It is not a gap."""
    days = defaultdict(list)
    for each in figures.coverage:
        days[each["account_id"]].append(date.fromisoformat(each[edge]))
    edges = {account: outermost(own) for account, own in days.items()}
    return {account: day for account, day in edges.items() if abs(outermost(edges.values()) - day) > _SLACK}


def _groups(figures: Figures) -> list[list[Entry]]:
    """Each group's rows, the kept one first."""
    groups: dict[str, list[Entry]] = {kept_id: [] for kept_id in figures.kept_ids}
    for row in figures.rows:
        groups.get(row["duplicate_of"] or row["transaction_id"], []).append(row)
    return list(groups.values())


def _details(figures: Figures, accounts: dict[str, str], streams: dict[str, str]) -> dict[str, str]:
    """Each review item's sentence, with streams called as the timeline calls them."""
    names = {
        each["stream_id"]: f"{streams[each['stream_id']]} of {accounts[each['account_id']]}" for each in figures.streams
    }
    return {
        item["item_id"]: text.masked_around_amounts(
            re.sub(r"\S+", lambda word: names.get(word[0], word[0]), item["detail"])
        )
        for item in figures.items
    }
