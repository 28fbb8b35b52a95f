"""The query that exports a public view. A view that has an account's id gets the account in words too."""

from psycopg import sql

from bankdedup.db.applications import known_application
from bankdedup.db.connection import Connection
from bankdedup.errors import BankdedupError

# A view is sorted by those of these that it has, so that two exports can be compared.
_SORT_COLUMNS = (
    *("application_id", "account_id", "currency", "posted_date", "month", "day", "start_date", "period_start"),
    *("first_date", "transaction_id", "item_id", "series_id", "delivery_id", "stream_id"),
)
_PLAIN = "select * from {} where {} order by {}"
_LABELLED = (
    "select shown.*, labels.account_label from {} as shown"
    " left join (select application_id, account_id, account_label from accounts) as labels"
    " using (application_id, account_id) where {} order by {}"
)


def select_view(connection: Connection, schema: str, view: str, application: str | None) -> sql.Composed:
    listed = connection.execute(
        "select table_name as name, array_agg(cast(column_name as text)) as columns from information_schema.columns"
        " where table_schema = %s group by table_name order by table_name",
        [schema],
    )
    views = {row["name"]: row["columns"] for row in listed if "application_id" in row["columns"]}
    if view not in views:
        raise BankdedupError(f"There is no public view {view!r}. Use one of {', '.join(views)}.")
    if application is not None:
        known_application(connection, application)
    is_labelled = "account_id" in views[view] and "account_label" not in views[view]
    return sql.SQL(_LABELLED if is_labelled else _PLAIN).format(
        sql.Identifier(schema, view),
        sql.SQL("true") if application is None else sql.SQL("application_id = {}").format(application),
        sql.SQL(", ").join(sql.Identifier(name) for name in _SORT_COLUMNS if name in views[view]),
    )
