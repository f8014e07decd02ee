"""Reading a file that the user names."""

from pathlib import Path

from companion.core.errors import BadInput


def read_up_to(path: Path, limit: int) -> bytes:
    """At most one byte over the limit, so that the reader can refuse a huge file that was never loaded."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {(error.strerror or str(error)).lower()}.") from None
