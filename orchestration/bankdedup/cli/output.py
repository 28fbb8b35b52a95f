"""Tables, progress bars and JSON for the command line."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

import click
import msgspec

from bankdedup.names import legible
from bankdedup.review.reasons import counted as counted

Shown = TypeVar("Shown")


def plain(value: object) -> str:
    """A value as text for a terminal. Control characters in users' text must not reach it."""
    if value is None:
        return ""
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return "\n".join(map(legible, text.split("\n")))


def print_table(rows: Sequence[Mapping[str, Any]], columns: Iterable[str] | None = None) -> None:
    """Print rows under their column names, with numbers to the right. Lines wrap only on a terminal."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    names = list(columns or (rows[0] if rows else ()))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in names:
        is_number = any(type(row[name]) in (int, Decimal) for row in rows)
        table.add_column(Text(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(row[name])) for name in names))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def print_json(value: object) -> None:
    """Print JSON in which money is a string, so that no reader takes it for a float."""
    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def show(value: Shown, as_json: bool, print_text: Callable[[Shown], object]) -> None:
    (print_json if as_json else print_text)(value)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal while work goes on. Yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda steps: bar.advance(task, steps)
