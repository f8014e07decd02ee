"""Reading a file that the user names."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.core.errors import BadInput, DayOrMonth
from companion.core.files import CODE_PAGES
from companion.core.text import at_most, tidy
from companion.store.files import explained

MOST_WARNINGS = 50


def read_up_to(path: Path, limit: int) -> bytes:
    """At most one byte over the limit, so that the reader can refuse a huge file that was never loaded."""
    with explained(f"{path} cannot be read"), path.open("rb") as file:
        return file.read(limit + 1)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """A reader's message comes after the file's name."""
    try:
        yield
    except DayOrMonth as error:
        raise BadInput(f"{path}: {error} Add --dates dmy if days come first, or --dates mdy.") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def warn(path: Path, warnings: Sequence[str], code_page: str = "") -> None:
    if code_page in CODE_PAGES:
        others = ", ".join(f"{each} ({name})" for each, name in CODE_PAGES.items() if each != code_page)
        taken = f"read as {code_page} ({CODE_PAGES[code_page]}). If names look wrong, --encoding takes {others}."
        warnings = [taken, *warnings]
    for warning in at_most(warnings, MOST_WARNINGS, "warning"):
        print(tidy(f"companion: {path}: {warning}"), file=sys.stderr)
