"""Checks of every command's arguments. An unset shell variable must not stand for a default."""

from typing import Any

import click

from bankdedup.names import is_blank

_NEVER_EMPTY = ("application", "applications", "evidence", "dsn")
_EMPTY = "it is empty. Check the variable that should hold it."


class Text(click.types.StringParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text = super().convert(value, param, ctx)
        if param and param.name in _NEVER_EMPTY and is_blank(text):
            self.fail(_EMPTY, param, ctx)
        if any("\ud800" <= character <= "\udfff" for character in text):
            self.fail("it is not valid UTF-8. Check your terminal's encoding.", param, ctx)
        return text


class FilledPath(click.Path):
    """An empty path would be the working folder."""

    def __init__(self, like: click.Path) -> None:
        vars(self).update(vars(like))

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail(_EMPTY, param, ctx)
        return super().convert(value, param, ctx)
