"""Where records are kept. A back end stores named texts, each replaced whole or not at all."""

from collections.abc import Mapping
from typing import Protocol

MAX_BYTES = 50_000_000
"""Of any file that is imported."""


class StoreError(Exception):
    """Reading or writing failed. The message is fit to show."""


class Backend(Protocol):
    async def read(self, name: str) -> bytes | None:
        """None only if there is no such record: one that cannot be read raises StoreError."""

    async def write(self, name: str, content: bytes) -> None:
        """Returns once the record is safe. After a StoreError the old record is untouched."""

    async def write_all(self, records: Mapping[str, bytes]) -> None:
        """As `write` for each of one or more, but quicker. After a StoreError, only some may have been written."""

    async def remove(self, name: str) -> None:
        """For good. There need be no such record."""

    async def stamps(self, folder: str) -> dict[str, str]:
        """Each record named `folder/...`, with a stamp that changes whenever it does."""
