"""The forget command."""

import click

from bankdedup.cli.options import application_option, apply_option, connected, json_option
from bankdedup.cli.output import counted, plain, print_json
from bankdedup.loading.forget import Forgotten, erase_application, forget_delivery

_NOUNS = {
    "delivery_log": "original file",
    "source_rows": "row version",
    "decisions": "decision record",
    "category_corrections": "category correction",
    "account_rules": "account rule",
    "roster_feeds": "roster",
}


@click.command()
@click.argument("delivery", required=False)
@application_option
@apply_option
@json_option
def forget(delivery: str | None, application: str | None, apply: bool, as_json: bool) -> None:
    """Show what forgetting a delivery or a whole application would do, and with --apply, do it.

    DELIVERY is an id from the `deliveries` view, or with --application a file name. With no DELIVERY, the application
    is erased: its rows, originals, decisions and rosters.

    \b
    Examples:
      bankdedup forget may.csv --application acme
      bankdedup forget --application acme --apply
    """
    result: Forgotten | dict[str, int]
    if delivery is not None:
        result = forget_delivery(connected(), delivery, application=application, apply=apply)
        text = f"{'Forgot' if apply else 'Would forget'} {_describe(result)}"
    elif application is not None:
        result = erase_application(connected(), application, apply=apply)
        held = ", ".join(counted(result.get(table, 0), noun) for table, noun in _NOUNS.items())
        text = f"{'Erased' if apply else 'Would erase'} {application}: {held}, and all that was derived from them."
    else:
        raise click.UsageError("Name a delivery, or --application to erase one entirely.")
    if as_json:
        print_json(result)
    else:
        click.echo(plain(text if apply else f"{text}\nNothing was written. Add --apply to do it."))


def _describe(result: Forgotten) -> str:
    return (
        f"{result.file_name} of {result.application}, delivery {result.delivery_id}.\n"
        f"Row versions: {result.removed_versions:,} go, and {result.shared_versions:,} stay with other deliveries.\n"
        f"Ledger {result.before.change_to(result.after)}."
    )
