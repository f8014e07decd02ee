"""The `companion` command."""

import gc
import sys
from contextlib import nullcontext, redirect_stdout
from importlib import import_module
from typing import Any, TextIO, cast

import typer

from companion.core.errors import BadInput
from companion.core.text import UNSEEN, tidy
from companion.store.backend import StoreError

COMMANDS = {
    "serve": "serve",
    "build-web": "build_web",
    "ask": "ask",
    "advise": "advise",
    "techs": "techs",
    "odds": "odds",
    "simulate": "odds",
    "score": "score",
    "export": "export",
    "import": "importing",
    "twilight": "twilight",
}
"""The module of each. It has a function of its own name, or else a `register(app)`."""


def _app(command: str) -> typer.Typer:
    """Holds only the command that was asked for, or all of them for the help."""
    app = typer.Typer(
        help="An unofficial table aid for Eminent Domain: Oblivion. With no command, it serves the app.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
        add_help_option=command not in COMMANDS,
        callback=lambda: None,
    )
    wanted = [command] if command in COMMANDS else COMMANDS
    for home, name in {COMMANDS[name]: name for name in wanted}.items():
        module = import_module(f"companion.cli.{home}")
        if hasattr(module, "register"):
            module.register(app)
        else:
            app.command(name)(getattr(module, home))
    return app


class _Harmless:
    """A stream on which a name or a file's name cannot steer the terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(text.translate(UNSEEN))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def main() -> None:
    # Reading games makes thousands of objects and no garbage. Searching for some at every 700 would double the time.
    gc.set_threshold(20_000)
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal cannot show must not end in a traceback.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        # The server draws its QR code with the terminal's colours.
        with nullcontext() if arguments[0] == "serve" else redirect_stdout(cast(TextIO, _Harmless(sys.stdout))):
            sys.exit(_app(arguments[0])(arguments, prog_name="companion", standalone_mode=False))
    except (BadInput, StoreError) as error:
        message = str(error)
    except typer.Abort:
        sys.exit(130)
    except Exception as error:
        # Typer keeps the class of its usage errors private.
        if not hasattr(error, "format_message"):
            raise
        message = error.format_message()
    print(f"companion: {tidy(message)}", file=sys.stderr)
    sys.exit(2)
