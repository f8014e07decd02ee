"""Records as JSON files in a folder."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.store.backend import MAX_BYTES, StoreError

_BUSY_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6, 1)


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
        await self.write_all({name: content})

    async def write_all(self, records: Mapping[str, bytes]) -> None:
        with _explained():
            for folder in {self._path(name).parent for name in records}:
                folder.mkdir(parents=True, exist_ok=True)
            write_whole({self._path(name): content for name, content in records.items()}, ".tmp")

    async def remove(self, name: str) -> None:
        with _explained():
            for path in (self._path(name), self._path(name).with_suffix(".tmp")):
                path.unlink(missing_ok=True)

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


def write_whole(contents: Mapping[Path, bytes], suffix: str) -> None:
    """Each file is written under another suffix, flushed and renamed, so that a failure never costs the old one."""
    fresh = {path: path.with_suffix(suffix) for path in contents}
    try:
        with contextlib.ExitStack() as stack:
            files = [stack.enter_context(open(path, "wb", opener=_private)) for path in fresh.values()]
            for file, content in zip(files, contents.values(), strict=True):
                file.write(content)
                file.flush()
            # Asked for many at once, a disk flushes them together, several times sooner.
            flush_each = stack.enter_context(ThreadPoolExecutor(8)).map if len(files) > 1 else map
            list(flush_each(os.fsync, [file.fileno() for file in files]))
            if files:
                _flush_drive(files[0].fileno())
        for path, written in fresh.items():
            _replace(written, path)
    except OSError:
        for written in fresh.values():
            with contextlib.suppress(OSError):
                written.unlink()
        raise
    for folder in {path.parent for path in contents}:
        _sync(folder)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"The data folder cannot be written to: {reason(error)}.") from error


def _private(name: str, flags: int) -> int:
    """The files hold keys and hidden faces."""
    return os.open(name, flags, 0o600)


def _stamp(file: os.DirEntry[str]) -> str:
    stat = file.stat(follow_symlinks=False)
    return f"{stat.st_mtime_ns}:{stat.st_size}:{stat.st_ino}"


def _replace(fresh: Path, old: Path) -> None:
    """Windows refuses while a virus scanner, a backup or an export is reading either file."""
    for pause in _BUSY_SECONDS if sys.platform == "win32" else ():
        with contextlib.suppress(PermissionError):
            return os.replace(fresh, old)
        time.sleep(pause)  # Not awaited: a second write of this record would take over its temporary file.
    return os.replace(fresh, old)


def _flush_drive(descriptor: int) -> None:
    """On macOS, fsync stops at the drive's own cache. Network drives refuse to go further."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that let a folder be flushed."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
