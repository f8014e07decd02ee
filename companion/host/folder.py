"""The data folder, held by one writer at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from companion.core.errors import BadInput
from companion.store.files import FileBackend, reason


def data_folder(chosen: Path | None) -> Path:
    return (chosen or platformdirs.user_data_path("oblivion-companion", appauthor=False)).expanduser()


@contextmanager
def locked_folder(chosen: Path | None) -> Iterator[FileBackend]:
    """The system drops the lock with the process, so a killed server never blocks the next."""
    folder = data_folder(chosen)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise BadInput(
            f"Another companion is already using {folder}. Use that one, stop it, or choose another folder with --data."
        ) from None
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {reason(error)}. Choose another folder with --data.") from None
    with lock:
        yield FileBackend(folder)
