"""A phone without a browser: it speaks Flet's protocol and the link's notes to a real server, on loopback."""

import asyncio
import contextlib
import json
import random
import re
import secrets
import time

import msgpack
from flet.messaging.protocol import MessageAction
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from companion.games import rules_for
from companion.host.notes import PREFIX
from companion.store.files import FileBackend
from companion.store.library import Library
from tests.ui.headless import features

BEAT, REST, PROBE = 0.25, 1, 2.9


def _within(value):
    """Every control in a part of the page."""
    if isinstance(value, dict):
        if "_i" in value:
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _within(each)


class Page:
    """The controls that the server has sent, kept up to date from its patches."""

    def __init__(self, root):
        self._root, self._controls = root, {}
        self._index(root)

    def patch(self, control, patch):
        places = {}

        def find(node, target):
            places[node[0]] = target
            for key, child in (node[1] if node[1:] else {}).items():
                find(child, (*target, key))

        def at(place):
            target = self._controls[control]
            for key in places[place]:
                target = target.setdefault(key, []) if isinstance(target, dict) else target[key]
            return target

        find(patch[0], ())
        for kind, place, key, *rest in patch[1:]:
            if kind == 0 or (kind == 1 and isinstance(key, str)):
                at(place)[key] = self._index(rest[0])
            elif kind == 1:
                at(place).insert(key, self._index(rest[0]))
            else:
                moved = at(place).pop(key)
                if kind == 3:
                    at(rest[0]).insert(rest[1], moved)

    def _index(self, value):
        self._controls.update((each["_i"], each) for each in _within(value))
        return value

    def button(self, name):
        buttons = (each for each in _within(self._root) if each.get("on_click") and each.get("content"))
        return next((each["_i"] for each in buttons if (each["content"].get("label") or "").startswith(name)), None)

    @property
    def text(self):
        said = (each.get("value") if each.get("_c") == "Text" else each.get("label") for each in _within(self._root))
        return "\n".join(words for words in said if isinstance(words, str))


class Wire:
    @classmethod
    async def open(cls, server, game, session=""):
        """`server` may be a relay."""
        self = cls(server.port, game, session)
        await self.dial()
        await self.until(lambda: self.up)
        return self

    def __init__(self, port, game, session):
        self._port, self._game, self.session = port, game, session
        self.page, self.unanswered, self.up = Page({}), [], False
        self.answer = ""
        """The page as it was when a tap was last answered."""
        self.drawn_at = 0.0
        """When the latest change to the page arrived."""
        self._clock = self._answered = self._silence = self._signs = 0
        self._link, self._socket, self._heard = "", None, asyncio.Event()

    async def dial(self):
        link = secrets.token_hex(6)
        address = f"ws://127.0.0.1:{self._port}/ws?link={link}&after={self._link}"
        self._socket = await connect(address, proxy=None, max_size=None, open_timeout=60, ping_interval=None)
        self._alive()
        self._link, self._reader = link, asyncio.create_task(self._read(self._socket))
        page = {"route": f"/game/{self._game}", "width": 390, "height": 844}
        await self._send(MessageAction.REGISTER_CLIENT, {"session_id": self.session, "page_name": "", "page": page})

    def hang_up(self):
        """Without waiting for an answer, like a phone that has given up on its socket."""
        if self._socket is not None:
            self._reader.cancel()
            self._socket.transport.close()
        self._socket, self.up = None, False

    async def redial(self):
        self.hang_up()
        await self.dial()
        await self.until(lambda: self.up)

    async def hear(self):
        """Wait for the next message. Raises ConnectionError once the server is gone."""
        if self._reader.done():
            raise ConnectionError
        await self._heard.wait()
        self._heard.clear()

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.005)

    async def settled(self):
        await self.until(lambda: self.up and not self.unanswered)

    async def tap(self, name, after_ms=1000):
        """The phone's clock is its own, so no test waits to tap twice."""
        self._clock += after_ms
        touch, target = [self._clock, self._answered, secrets.token_hex(6)], self.page.button(name)
        assert target, f"no button {name!r} in {self.page.text}"
        self.unanswered.append(touch)
        await self._send(MessageAction.CONTROL_EVENT, {"target": target, "name": "click", "data": touch})
        await self._note("tapped", [touch])

    async def close(self):
        await self._socket.close()
        await self._reader

    async def _send(self, action, body):
        await self._frame(b"\0" + msgpack.packb([action.value, body]))

    async def _note(self, kind, touches=()):
        await self._frame(PREFIX + json.dumps([kind, touches]).encode())

    async def _frame(self, frame):
        with contextlib.suppress(ConnectionClosed):
            if self._socket is not None:
                await self._socket.send(frame)

    async def _read(self, socket):
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                if frame.startswith(PREFIX):
                    await self._noted(*json.loads(frame.removeprefix(PREFIX)))
                else:
                    await self._told(*msgpack.unpackb(frame[1:], strict_map_key=False))
                self._heard.set()
        self._socket, self.up = None, False
        self._heard.set()

    async def _told(self, action, body):
        if action == MessageAction.INVOKE_METHOD.value:
            result = features(still=True) if body["name"] == "get_accessibility_features" else None
            answer = {"control_id": body["control_id"], "call_id": body["call_id"], "result": result, "error": None}
            return await self._send(MessageAction.INVOKE_METHOD, answer)
        if action == MessageAction.REGISTER_CLIENT.value:
            self.session, self.page = body["session_id"], Page({**body["page_patch"], "_i": 1})
        else:
            self.page.patch(body["id"], body["patch"])
        self.drawn_at = time.perf_counter()
        return None

    async def _noted(self, kind, touches):
        if kind == "heavy":
            return
        self._alive()
        if kind == "hello":
            await self._note("back", self.unanswered)
        elif kind == "back":
            self.up, self._answered = True, self._clock
        elif kind == "tapped":
            self._answered = touches[0][0]
        if touches:
            self.unanswered, self.answer = [each for each in self.unanswered if each not in touches], self.page.text

    def _alive(self):
        self._silence, self._signs = 0, self._signs + 1


class WatchfulWire(Wire):
    """It also beats, probes and dials again by itself, by the rules and times of `link.js`."""

    _dialling = None

    async def watch(self):
        async with asyncio.TaskGroup() as self._work:
            while True:
                for _ in range(round(REST / BEAT)):
                    await asyncio.sleep(BEAT)
                    if not self.up or self._silence or self.unanswered:
                        break
                await self._note("beat")
                self._silence += 1
                if self._silence % 2 == 0:
                    self._work.create_task(self._probe())

    async def proved(self):
        """Returns once a note has gone there and back, so a dead link that looks open has been replaced."""
        signs = self._signs
        await self.until(lambda: self.up and self._signs > signs)

    async def _probe(self):
        signs = self._signs
        for _ in range(2 if self._socket or self._dialling else 1):
            if not await self._server_answers() or signs != self._signs:
                return
        if self._dialling:
            self._dialling.cancel()
        self.hang_up()
        self._alive()
        self._dialling = self._work.create_task(self._try_dialling())

    async def _try_dialling(self):
        with contextlib.suppress(OSError, InvalidHandshake):
            await self.dial()
        self._dialling = None

    async def _server_answers(self):
        with contextlib.suppress(OSError):
            async with asyncio.timeout(PROBE):
                reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
                with contextlib.closing(writer):
                    writer.write(b"GET /alive HTTP/1.1\r\nhost: 127.0.0.1\r\nconnection: close\r\n\r\n")
                    return b" 204 " in await reader.readline()
        return False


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
            while phone.unanswered:
                await phone.hear()
    server.kill()
    shown = int(re.search(r"Ann, (\d+) Influence", phone.page.text)[1])
    saved = await Library(FileBackend(server.data), rules_for).load(game)
    return shown, saved.journal.state.players[0].influence
