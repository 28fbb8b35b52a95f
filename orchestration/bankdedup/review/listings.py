"""The streams and the rules about them, of one application or of all."""

from psycopg.rows import DictRow

from bankdedup.db.connection import Connection


def streams(connection: Connection, application: str | None) -> list[DictRow]:
    columns = (
        "application_id, account_id, stream_id, source, institution, account_name, last_digits, account_type, currency,"
        " row_count, first_date, last_date, is_sign_flipped, is_excluded, given_name"
    )
    return _of_application(connection, f"select {columns} from streams", application)


def account_rules(connection: Connection, application: str | None) -> list[DictRow]:
    select = "select application_id, stream_id, other_stream_id, rule, author, date(decided_at) from account_rules"
    return _of_application(connection, select, application)


def _of_application(connection: Connection, select: str, application: str | None) -> list[DictRow]:
    statement = f"{select} where application_id = %(name)s or cast(%(name)s as text) is null order by 1, 2, 3"
    return connection.execute(statement.encode(), {"name": application}).fetchall()
