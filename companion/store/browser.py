"""Records in the browser's IndexedDB, reached through `host/offline/web/records.js`."""

from collections.abc import Awaitable, Mapping
from dataclasses import dataclass
from typing import Any

from pyodide.ffi import JsException, to_js

from companion.store.backend import StoreError

_ADVICE = {
    "QuotaExceededError": "There is no room left on this device. Delete some photos or apps to make room.",
    "TakenOver": "The app is now open in another tab or window. Go on there.",
}


async def _answer(request: Awaitable[Any], doing: str) -> Any:
    try:
        return await request
    except JsException as error:
        other = f"The browser's storage cannot be {doing} ({error.name}). Close the app and open it again."
        raise StoreError(_ADVICE.get(error.name, other)) from error


@dataclass
class BrowserBackend:
    _records: Any

    async def read(self, name: str) -> bytes | None:
        content = await _answer(self._records.read(name), "read")
        return None if content is None else bytes(content.to_bytes())

    async def write(self, name: str, content: bytes) -> None:
        await _answer(self._records.write(name, to_js(content)), "written to")

    async def write_all(self, records: Mapping[str, bytes]) -> None:
        for name, content in records.items():
            await self.write(name, content)

    async def remove(self, name: str) -> None:
        await _answer(self._records.remove(name), "written to")

    async def stamps(self, folder: str) -> dict[str, str]:
        return dict((await _answer(self._records.stamps(folder), "read")).to_py())
