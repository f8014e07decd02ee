"""A phone without a browser: it speaks Flet's protocol to a real server, on loopback."""

import asyncio
import contextlib
import random
import re
import time

import msgpack
from flet.messaging.protocol import MessageAction
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from companion.games import rules_for
from companion.store.files import FileBackend
from companion.store.library import Library


class Wire:
    clock = 0

    @classmethod
    async def open(cls, server, game, session=""):
        self = cls()
        self.buttons, self.said, self.session = {}, [], session
        self.drawn_at = 0.0
        """When the latest change to the page arrived."""
        self._heard = asyncio.Event()
        self._socket = await connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None, max_size=None, open_timeout=60)
        self._reader = asyncio.create_task(self._read())
        page = {"route": f"/game/{game}", "width": 390, "height": 844}
        await self._send(MessageAction.REGISTER_CLIENT, {"session_id": session, "page_name": "", "page": page})
        async with asyncio.timeout(60):
            while "End turn" not in self.buttons:
                await self.hear()
        return self

    async def hear(self):
        """Wait for the next message. Raises ConnectionError once the server is gone."""
        if self._reader.done():
            raise ConnectionError
        await self._heard.wait()
        self._heard.clear()

    async def tap(self, name):
        target = next(id for label, id in self.buttons.items() if label.startswith(name))
        self.clock += 1000  # No two of its taps are a double tap.
        await self._send(MessageAction.CONTROL_EVENT, {"target": target, "name": "click", "data": [self.clock] * 2})

    async def close(self):
        await self._socket.close()
        await self._reader

    async def _send(self, action, body):
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(b"\0" + msgpack.packb([action.value, body]))

    async def _read(self):
        with contextlib.suppress(ConnectionClosed):
            async for frame in self._socket:
                action, body = msgpack.unpackb(frame[1:], strict_map_key=False)
                if action == MessageAction.INVOKE_METHOD.value:
                    answer = {
                        "control_id": body["control_id"],
                        "call_id": body["call_id"],
                        "result": None,
                        "error": None,
                    }
                    await self._send(MessageAction.INVOKE_METHOD, answer)
                else:
                    self.session = body.get("session_id", self.session)
                    self._note(body)
                    self.drawn_at = time.perf_counter()
                self._heard.set()
        self._heard.set()

    def _note(self, value):
        if isinstance(value, dict):
            if value.get("on_click") and "label" in value.get("content", {}):
                self.buttons[value["content"]["label"]] = value["_i"]
            value = list(value.values())
        if isinstance(value, list):
            for each in value:
                self._note(each)
        elif isinstance(value, str) and " Influence, " in value:
            self.said.append(value)


async def kill_in_mid_play(server, game, seed):
    """Tap +1 as fast as it is answered, and kill the server at a random moment.

    Returns Ann's Influence as last shown, and as saved.
    """
    rng = random.Random(seed)
    phone = await Wire.open(server.start(), game)
    asyncio.get_running_loop().call_later(rng.uniform(0, 0.08), server.process.kill)
    with contextlib.suppress(ConnectionError):
        while True:
            await phone.tap("Add Influence: Ann")
            await phone.hear()
    server.kill()
    shown = max(int(found[1]) for text in phone.said if (found := re.match(r"Ann, (\d+) Influence", text)))
    saved = await Library(FileBackend(server.data), rules_for).load(game)
    return shown, saved.journal.state.players[0].influence
