"""The sockets under Flet. A phone's new one ends its old one, so a tap held up in that can never arrive late."""

import asyncio
import contextlib
import itertools
import secrets
from typing import Any

from flet.controls.id_counter import ControlId
from flet_web.fastapi.flet_app import FletApp
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.host import notes

HEAVY_BYTES = 200_000
PARTING_SECONDS = 1
_HUNG_UP = {"type": "websocket.disconnect", "code": 1006}
_queue = FletApp.send_message


def _queue_if_there(connection: Any, message: Any) -> None:
    # Flet drops the queue a moment before it tells the session, and a screen that fails then stays blank.
    if connection._FletApp__send_queue is not None:
        _queue(connection, message)


class _Socket:
    def __init__(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._used = False
        self.reading = asyncio.create_task(self._read(receive))
        self.serving = asyncio.ensure_future(app(scope, self._inbox.get, self._send_if_there))

    async def end(self) -> None:
        """Returns once Flet has let the screen go, so that the phone's next socket takes it up as it was."""
        self.reading.cancel()
        self._inbox.put_nowait(_HUNG_UP)
        await asyncio.wait([self.serving], timeout=PARTING_SECONDS if self._used else 0)

    async def _read(self, receive: Receive) -> None:
        while (message := await receive())["type"] != "websocket.disconnect":
            self._used |= message["type"] == "websocket.receive"
            self._inbox.put_nowait(message)
        self._inbox.put_nowait(message)

    async def _send_if_there(self, message: Message) -> None:
        # If this raised, Flet would never let the screen go.
        with contextlib.suppress(OSError, RuntimeError):
            if (size := len(message.get("bytes") or b"")) > HEAVY_BYTES:
                await self._send({"type": "websocket.send", "bytes": notes.heavy(size)})
            await self._send(message)


class Sockets:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open: dict[str, _Socket] = {}
        setattr(FletApp, "send_message", _queue_if_there)  # noqa: B010
        # A page that outlives the server mistakes a new control for its old one of that number, and hangs for 10 s.
        # The client that Safari and Firefox get reads no number above 32 bits.
        ControlId._counter = itertools.count(secrets.randbelow(2**30))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        query = HTTPConnection(scope).query_params
        if old := self._open.pop(query.get("after", ""), None):
            await old.end()
        name = query.get("link") or secrets.token_hex(6)
        socket = self._open[name] = _Socket(self._app, scope, receive, send)
        try:
            return await socket.serving
        finally:
            socket.reading.cancel()
            self._open.pop(name, None)
