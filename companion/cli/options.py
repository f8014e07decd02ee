"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
DataFolder = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Where games are kept. Default: your user data folder.")
]
