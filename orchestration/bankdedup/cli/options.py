"""Options that several commands share."""

import getpass

import click


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return ""


application_option = click.option("--application", metavar="NAME", help="The borrower or household.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
author_option = click.option(
    "--author",
    metavar="NAME",
    envvar="BANKDEDUP_AUTHOR",
    default=_login_name,
    help="Who decides. Default: $BANKDEDUP_AUTHOR, else your login name.",
)
