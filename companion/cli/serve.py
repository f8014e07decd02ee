"""`companion serve`."""

from typing import Annotated

import typer

from companion.cli.options import DataFolder


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")] = 8550,
    data: DataFolder = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    lan: Annotated[bool, typer.Option("--lan", help="Admit phones that bring the key in the QR code.")] = False,
    host: Annotated[str | None, typer.Option(metavar="ADDRESS", help="The address to listen on and print.")] = None,
) -> None:
    """Run the app and open it in a browser."""
    from companion.host.server import run

    run(port=port, data=data, open_browser=not no_browser, lan=lan, host=host)
