"""The serve command."""

import ipaddress
import signal
from contextlib import suppress

import click

from bankdedup.cli.output import progress
from bankdedup.db.connection import Database
from bankdedup.dbt import runner
from bankdedup.limits import MAX_FILE_BYTES, MEGABYTE


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 takes any free port.")
@click.option(
    "--max-upload-mb",
    default=100,
    type=click.IntRange(1, MAX_FILE_BYTES // MEGABYTE),
    show_default=True,
    help="The largest request that is taken.",
)
@click.pass_obj
def serve(database: Database, host: str, port: int, max_upload_mb: int) -> None:
    """Serve the pages and the HTTP API. Both need the token: $BANKDEDUP_TOKEN, or one that is made in the home folder.

    \b
    Examples:
      bankdedup serve
      bankdedup serve --port 9000 --max-upload-mb 500
    """
    from bankdedup.web.access import find_token
    from bankdedup.web.app import listen, server

    token, place = find_token(database.home)
    with progress("Preparing the database"):
        runner.connect(database).close()
    with server(database, token, max_upload_mb * MEGABYTE) as service, listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        if not ipaddress.ip_address(address).is_loopback:
            click.echo("Other machines can reach this server. Put it behind a proxy that adds TLS.", err=True)
        click.echo(f"Serving http://{f'[{address}]' if ':' in address else address}:{port}/")
        click.echo(f"The token is in {place}. Press Ctrl-C to stop.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that waiting uploads are deleted then too.
        with suppress(KeyboardInterrupt):
            service.run([listener])
