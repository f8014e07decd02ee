"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from companion.core.errors import DateOrder

Json = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]
DataFolder = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="Where games are kept. Default: your user data folder.")
]
Dates = Annotated[
    DateOrder | None, typer.Option("--dates", help="Whether days or months come first in a date such as 2/3/23.")
]
Encoding = Annotated[
    str | None, typer.Option("--encoding", help="The code page of a CSV file that is not Unicode, such as cp1250.")
]
