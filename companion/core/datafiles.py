"""The cards, tables and reference text that ship with the app."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it alongside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


@cache
def read_data(name: str) -> dict[str, Any]:
    """Shared, and not to be changed."""
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))
