"""Records as JSON files in a folder."""

import contextlib
import os
from pathlib import Path

from companion.store.backend import StoreError

MAX_BYTES = 50_000_000


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


class FileBackend:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    async def read(self, name: str) -> bytes | None:
        path = self._path(name)
        try:
            if path.stat().st_size > MAX_BYTES:
                raise StoreError(f"{path.name} is over {MAX_BYTES // 1_000_000} MB")
            return path.read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StoreError(f"{path.name} cannot be read: {reason(error)}") from error

    async def write(self, name: str, content: bytes) -> None:
        path = self._path(name)
        fresh = path.with_suffix(".tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Private: the files hold keys and hidden faces.
            with open(fresh, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            os.replace(fresh, path)
        except OSError as error:
            with contextlib.suppress(OSError):
                fresh.unlink()
            raise StoreError(f"The data folder cannot be written to: {reason(error)}.") from error
        _sync(path.parent)

    async def stamps(self, folder: str) -> dict[str, str]:
        try:
            with os.scandir(self.folder / folder) as found:
                return {f"{folder}/{file.name[:-5]}": _stamp(file) for file in found if file.name.endswith(".json")}
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise StoreError(f"The saved games cannot be listed: {reason(error)}.") from error

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def _stamp(file: os.DirEntry[str]) -> str:
    stat = file.stat(follow_symlinks=False)
    return f"{stat.st_mtime_ns}:{stat.st_size}:{stat.st_ino}"


def _sync(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that let a folder be flushed."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
