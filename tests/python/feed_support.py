"""Frollo exports and whole ledgers, for tests of the write path."""

_HEADER = (
    "transaction_id,description,amount,currency,transaction_date,posted_date,credit_debit,"
    "provider_name,account_number,account_name\n"
)
_NAMES = {"4417": "Everyday", "9001": "Rewards Card", "7350": "Saver"}


def frollo(rows):
    """Rows are (id, date, amount with money in positive, text[, other fields])."""

    def line(key, day, amount, text, more=None):
        fields = {"account": "4417", "posted": day} | (more or {})
        direction = "debit" if amount.startswith("-") else "credit"
        account = f"Harbour Bank,06200012{fields['account']},{_NAMES[fields['account']]}"
        return f"{key},{text},{amount},AUD,{day},{fields['posted']},{direction},{account}\n"

    return (_HEADER + "".join(line(*row) for row in rows)).encode()


def all_rows(connection, application):
    """Every row, without the one column that may depend on the order of loading."""
    select = "select * from transactions where application_id = %s order by transaction_id"
    return [row | {"payment_id": None} for row in connection.execute(select, [application])]
