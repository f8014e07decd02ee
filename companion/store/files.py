"""Records as JSON files in a folder."""

import os
import sys
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.store.backend import StoreError

_BUSY_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.6, 1)
_UNWRITABLE = "The data folder cannot be written to"


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@contextmanager
def explained(trouble: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"{trouble}: {reason(error)}.") from error


@dataclass
class FileBackend:
    folder: Path

    async def read(self, name: str) -> bytes | None:
        with explained(f"{name}.json cannot be read"), suppress(FileNotFoundError):
            return self._path(name).read_bytes()
        return None

    async def write(self, name: str, content: bytes) -> None:
        await self.write_all({name: content})

    async def write_all(self, records: Mapping[str, bytes]) -> None:
        with explained(_UNWRITABLE):
            for folder in {self._path(name).parent for name in records}:
                folder.mkdir(parents=True, exist_ok=True)
            write_whole({self._path(name): content for name, content in records.items()}, ".tmp")

    async def remove(self, name: str) -> None:
        with explained(_UNWRITABLE):
            for path in (self._path(name), self._path(name).with_suffix(".tmp")):
                path.unlink(missing_ok=True)

    async def stamps(self, folder: str) -> dict[str, str]:
        with explained("The saved games cannot be listed"), suppress(FileNotFoundError):
            files = [file for file in os.scandir(self.folder / folder) if file.name.endswith(".json")]
            return {f"{folder}/{file.name.removesuffix('.json')}": _stamp(file) for file in files}
        return {}

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def write_whole(contents: Mapping[Path, bytes], suffix: str) -> None:
    """Each file is written under another suffix, flushed and renamed, so that a failure never costs the old one."""
    fresh = [path.with_suffix(suffix) for path in contents]
    try:
        with ExitStack() as stack:
            files = [stack.enter_context(open(path, "wb", opener=_private)) for path in fresh]
            for file, content in zip(files, contents.values(), strict=True):
                file.write(content)
                file.flush()
            # Asked for many at once, a disk flushes them together, several times sooner.
            flush_each = stack.enter_context(ThreadPoolExecutor(8)).map if len(files) > 1 else map
            list(flush_each(os.fsync, [file.fileno() for file in files]))
            _flush_drive(files[0].fileno())
        for written, path in zip(fresh, contents, strict=True):
            _replace(written, path)
    except OSError:
        for written in fresh:
            written.unlink(missing_ok=True)
        raise
    for folder in {path.parent for path in contents}:
        _sync(folder)


def _private(name: str, flags: int) -> int:
    """The files hold keys and hidden faces."""
    return os.open(name, flags, 0o600)


def _stamp(file: os.DirEntry[str]) -> str:
    stat = file.stat(follow_symlinks=False)
    return f"{stat.st_mtime_ns}:{stat.st_size}:{stat.st_ino}"


def _replace(fresh: Path, old: Path) -> None:
    """Windows refuses while a virus scanner, a backup or an export is reading either file."""
    for pause in _BUSY_SECONDS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(fresh, old)
        time.sleep(pause)  # Not awaited: a second write of this record would take over its temporary file.
    return os.replace(fresh, old)


def _flush_drive(descriptor: int) -> None:
    """On macOS, fsync stops at the drive's own cache. Network drives refuse to go further."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that let a folder be flushed."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
