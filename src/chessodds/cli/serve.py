"""`chessodds serve`: the web app."""

import json
import threading
import webbrowser
from contextlib import suppress

import click


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port, or 0 for any free one. Default: 8064, or the next that is free.",
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option("--json", "as_json", is_flag=True, help="Print the address as JSON.")
def command(port: int | None, no_open: bool, as_json: bool) -> None:
    """Open the web app. Only this computer can reach it.

    \b
    Examples:
      chessodds serve
      chessodds serve --port 9000 --no-open
    """
    from chessodds.web.app import create_app
    from chessodds.web.server import address_of, listen, make_server

    with listen(port) as listener, suppress(KeyboardInterrupt):
        server = make_server(create_app())
        url = address_of(listener)
        if as_json:
            click.echo(json.dumps({"url": url, "warnings": []}))
        else:
            click.echo(f"chessodds is at {url}\nPress Ctrl-C to stop it.")
        if not no_open:
            # In a thread, since opening a text-mode browser does not return.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.run([listener])
