"""Decide whether a table's dates put the day or the month first, and which of its dates is the booking date."""

import re
from collections.abc import Sequence
from datetime import timedelta

from msgspec.structs import replace

from bankdedup.readers.printed.dates import ORDERS, DateOrder, is_date, parse_date
from bankdedup.readers.printed.periods import PrintedDates, possible_orders
from bankdedup.readers.printed.words import LOOSE, any_phrase, header_roles, plain
from bankdedup.readers.table.cells import Dates, Located, shown, without_time
from bankdedup.readers.table.columns import Table
from bankdedup.readers.table.profile import undecided
from bankdedup.records import Hints

MOST_DAYS_TO_BOOK = 14


def choose_order(
    cells: Located, hints: Hints, custom: DateOrder | None = None, others: Sequence[str] = (), is_printed: bool = False
) -> DateOrder | None:
    """Decide the date order, or refuse the file. None says that no date needs one.

    The custom is that of the table's country. It decides where the spacing of the dates agrees. Where the table itself
    shows a country that writes the day first, it is enough that the spacing does not disagree.
    """
    texts = [without_time(text) for _, text in cells]
    if all(parse_date(text, "dmy") == parse_date(text, "mdy") == parse_date(text, "ymd") for text in set(texts)):
        orders = possible_orders([PrintedDates(None, None, [text for text in others if is_date(text)])], Hints())
        return orders[0] if orders in (("dmy",), ("mdy",)) and not all(map(parse_date, filter(None, others))) else None
    end = hints.period_end or (hints.as_of.date() + timedelta(days=1) if hints.as_of else None)
    dates = [PrintedDates(None, None, [*filter(is_date, texts)])]
    orders = possible_orders(dates, replace(hints, period_end=end), others, custom)
    # Where the day comes first, it is written with two digits. 3/4/26 is an American program's spelling.
    is_padded = not any(re.match(r"\s*\d\D", text) for text in texts)
    if orders == ("dmy", "mdy") and custom == "dmy" and is_printed and is_padded:
        orders = ("dmy",) if len(possible_orders(dates, Hints(), (), "mdy")) > 1 else orders
    if len(orders) == 1:
        return orders[0]
    if not orders:
        # Reading in the order that fits most rows stops at the odd one out, and names it.
        return max(ORDERS, key=lambda order: sum(parse_date(text, order) is not None for text in set(texts)))
    line, text = next(cell for cell in cells if len({parse_date(cell[1], order) for order in orders}) > 1)
    readings = " or ".join(str(parse_date(text, order)) for order in orders)
    cause = f"the date order is ambiguous: {shown(text)} could be {readings}, and no other date or period settles it"
    raise undecided(cause, "date_order", orders, line)


def custom_of_headers(header: list[str]) -> DateOrder | None:
    """Return the date order of the countries whose banks use the table's words."""
    orders = [each for each in ORDERS[:2] if any(any_phrase("layouts", each).search(plain(title)) for title in header)]
    return orders[0] if len(orders) == 1 else None


def prefer_booking_date(table: Table, order: DateOrder | None) -> None:
    """In any language, a second column of dates that are the same or a few days later is when the bank booked them."""
    columns, dates = table.columns, Dates(order)
    if header_roles(table.header_of("date")).get("date", LOOSE) < header_roles("date")["date"]:
        return  # Its header says so.
    if table.header:
        titles = {index: table.header[index] for index in table.unused() if index < len(table.header)}
        others = [at for at, title in titles.items() if "value_date" not in header_roles(title)]
        others = [at for at in others if not any_phrase("layouts", "other_date").search(plain(titles[at]))]
    else:
        has_unknown_header = any(len(cells) == table.width for _, cells in table.titles[-1:])
        others = [columns["value_date"]] if has_unknown_header and "value_date" in columns else []
    for index in others:
        pairs = [(dates[cells[columns["date"]]], dates[cells[index]]) for _, cells in table.sample]
        lags = [(booked - made).days for made, booked in pairs if made and booked]
        if 2 * len(lags) > len(pairs) and min(lags) >= 0 and 0 < max(lags) <= MOST_DAYS_TO_BOOK:
            if columns.get("value_date") == index:
                del columns["value_date"]
            columns["date"], columns["purchase_date"] = index, columns.get("purchase_date", columns["date"])
            return
