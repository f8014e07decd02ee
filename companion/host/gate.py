"""Decides who gets in, before Flet sees a request."""

import asyncio
import hashlib
import re
import time
from collections import defaultdict
from contextvars import ContextVar
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.host.network import is_loopback
from companion.live.seats import Seats, Visitor, new_key, same_key

VISITOR: ContextVar[Visitor] = ContextVar("visitor")
"""Set for each connection. The tasks that Flet starts for it inherit the value."""

FREE_TRIES = 3
MAX_WAIT = 30.0
_YEAR = 365 * 24 * 3600
# Flutter needs inline and WebAssembly code. The point is that no other host is ever named.
_POLICY = (
    "default-src 'self' blob: data:; script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:; "
    "style-src 'self' 'unsafe-inline'; connect-src 'self' blob: data: ws://{host}; frame-ancestors 'none'"
)
_SHUT = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Oblivion Companion</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="background:#0b1020;color:#e8ecf8;font:18px/1.5 system-ui,sans-serif;padding:20vh 24px;text-align:center">
<h1 style="font-size:24px">{title}</h1><p>{advice}</p></body></html>"""


@dataclass
class Caller:
    """One address. After a few different wrong keys, it waits twice as long for each further try."""

    tried: set[int] = field(default_factory=set)
    until: float = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    admitted: set[str] = field(default_factory=set)
    """The keys that have opened for it, and need not wait again."""

    def note_wrong(self, key: str, now: float) -> None:
        if now > self.until + 20 * MAX_WAIT:
            self.tried.clear()
        # A phone that keeps bringing one outdated key is not guessing.
        if hash(key) not in self.tried:
            if len(self.tried) < 100:
                self.tried.add(hash(key))
            over = len(self.tried) - FREE_TRIES
            self.until = now + (min(MAX_WAIT, 2.0 ** (over - 2)) if over > 0 else 0)


@dataclass
class Gate:
    app: ASGIApp
    seats: Seats
    keyed: bool
    cookie: str
    """The name of the one that keeps the key."""
    callers: defaultdict[str, Caller] = field(default_factory=lambda: defaultdict(Caller))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        host = request.headers.get("host", "")
        if not self._is_own_page(request, host):
            return await _shut(scope, receive, send, "Not from here", "Open the address that the app printed.")
        key = await self._valid_key(request) if self.keyed else ""
        if key is None:
            return await _shut(
                scope, receive, send, "This table needs its key", "Scan the QR code on the host's screen again."
            )
        device = request.cookies.get("companion-device") or new_key()
        guest_key = None if same_key(key, self.seats.host_key) else key
        VISITOR.set(Visitor(hashlib.sha256(device.encode()).hexdigest()[:32], guest_key) if self.keyed else Visitor())
        cookies = {"companion-device": device, self.cookie: key} if self.keyed else {}

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                del headers["access-control-allow-origin"]
                headers["content-security-policy"] = _POLICY.format(host=host)
                headers["referrer-policy"] = "no-referrer"
                headers.setdefault("cache-control", "no-cache")
                for name, value in cookies.items():
                    if request.cookies.get(name) != value:
                        headers.append("set-cookie", f"{name}={value}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        return await self.app(scope, receive, send_guarded)

    def _is_own_page(self, request: HTTPConnection, host: str) -> bool:
        """Another site's page must not drive the app, nor may its name pose as this computer's."""
        origin = request.headers.get("origin")
        if not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?", host):
            return False
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return False
        return self.keyed or is_loopback(urlsplit(f"//{host}").hostname or "")

    async def _valid_key(self, request: HTTPConnection) -> str | None:
        caller = self.callers[request.client.host if request.client else ""]
        held = request.cookies.get(self.cookie, "")
        key = request.query_params.get("key") or held
        # The host stays the host after scanning a guest's code.
        hosting = same_key(held, self.seats.host_key)
        if hosting and held in caller.admitted:
            return held
        if not key:
            return None
        if key in caller.admitted and self._opens(key):
            return key
        # One try at a time, and a right key waits too: else guesses in parallel would not be slowed.
        async with caller.turn:
            await asyncio.sleep(caller.until - time.monotonic())
            if not self._opens(key):
                caller.note_wrong(key, time.monotonic())
                return None
        key = held if hosting else key
        caller.admitted.add(key)
        return key

    def _opens(self, key: str) -> bool:
        return same_key(key, self.seats.host_key) or self.seats.game_of(key) is not None


async def _shut(scope: Scope, receive: Receive, send: Send, title: str, advice: str) -> None:
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close", "code": 1008})
    page = HTMLResponse(_SHUT.format(title=title, advice=advice), 403, {"cache-control": "no-store"})
    return await page(scope, receive, send)
