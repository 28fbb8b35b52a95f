"""Rewrite a seed, as a spreadsheet or an editor saved it, in the one form that dbt reads.

Only the form is settled here. macros/check_seed.sql judges the values, for plain dbt as well.
"""

import csv
from pathlib import Path

from bankdedup.errors import BankdedupError, ReadError
from bankdedup.loading.headed_csv import headed_rows


def copy_as_plain_csv(source: Path, target: Path, *, like: Path) -> None:
    """Write `source` as UTF-8 with commas and no empty rows, under the header of the shipped seed `like`."""
    columns = like.read_text(encoding="utf-8").partition("\n")[0].split(",")
    try:
        rows = [row for _, row in headed_rows(source, columns)]
    except ReadError as error:
        raise BankdedupError(f"{source}: {error}") from error
    with target.open("w", encoding="utf-8", newline="") as output:
        writer = csv.DictWriter(output, columns)
        writer.writeheader()
        writer.writerows(rows)
