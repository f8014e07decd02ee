"""Decides who gets in, before Flet sees a request."""

import asyncio
import hashlib
import re
import time
from contextvars import ContextVar
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response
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


class WrongKeys:
    """After a few different wrong keys, an address waits twice as long for each further try."""

    def __init__(self) -> None:
        self._tried: dict[str, set[int]] = {}
        self._until: dict[str, float] = {}

    def wait(self, address: str, now: float) -> float:
        return max(0.0, self._until.get(address, 0.0) - now)

    def note(self, address: str, key: str, now: float) -> None:
        if now > self._until.get(address, now) + 20 * MAX_WAIT:
            self._tried.pop(address, None)
        # A phone that keeps bringing one outdated key is not guessing.
        tried = self._tried.setdefault(address, set())
        if hash(key) not in tried:
            if len(tried) < 100:
                tried.add(hash(key))
            over = len(tried) - FREE_TRIES
            self._until[address] = now + (min(MAX_WAIT, 2.0 ** (over - 2)) if over > 0 else 0)


class Gate:
    def __init__(self, app: ASGIApp, seats: Seats, *, keyed: bool, port: int) -> None:
        self._app = app
        self._seats = seats
        self._keyed = keyed
        # Browsers share cookies between ports.
        self._cookie = f"companion-key-{port}"
        self._wrong = WrongKeys()
        self._turns: dict[str, asyncio.Lock] = {}
        self._admitted: set[tuple[str, str]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        host = request.headers.get("host", "")
        if not self._is_own_page(request, host):
            return await _shut(scope, receive, send, "Not from here", "Open the address that the app printed.")
        key = await self._valid_key(request) if self._keyed else ""
        if key is None:
            return await _shut(
                scope, receive, send, "This table needs its key", "Scan the QR code on the host's screen again."
            )
        device = request.cookies.get("companion-device") or new_key()
        guest_key = None if same_key(key, self._seats.host_key) else key
        VISITOR.set(Visitor(hashlib.sha256(device.encode()).hexdigest()[:32], guest_key) if self._keyed else Visitor())
        cookies = {"companion-device": device, self._cookie: key} if self._keyed else {}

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

        if scope["type"] == "http" and scope["path"] == "/alive":
            # On a connection kept from before a cut, the next such question would go unanswered.
            return await Response(status_code=204, headers={"connection": "close"})(scope, receive, send_guarded)
        return await self._app(scope, receive, send_guarded)

    def _is_own_page(self, request: HTTPConnection, host: str) -> bool:
        """Another site's page must not drive the app, nor may its name pose as this computer's."""
        origin = request.headers.get("origin")
        if not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?", host):
            return False
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return False
        return self._keyed or is_loopback(urlsplit(f"//{host}").hostname or "")

    async def _valid_key(self, request: HTTPConnection) -> str | None:
        address = request.client.host if request.client else ""
        held, brought = request.cookies.get(self._cookie), request.query_params.get("key")
        # The host stays the host after scanning a guest's code.
        if held and brought and same_key(held, self._seats.host_key) and (address, held) in self._admitted:
            return held
        key = brought or held
        if not key:
            return None
        if (address, key) in self._admitted and self._opens(key):
            return key
        # One try at a time, and a right key waits too: else guesses in parallel would not be slowed.
        async with self._turns.setdefault(address, asyncio.Lock()):
            await asyncio.sleep(self._wrong.wait(address, time.monotonic()))
            if not self._opens(key):
                self._wrong.note(address, key, time.monotonic())
                return None
        if held and same_key(held, self._seats.host_key):
            key = held
        self._admitted.add((address, key))
        return key

    def _opens(self, key: str) -> bool:
        return same_key(key, self._seats.host_key) or self._seats.game_of(key) is not None


async def _shut(scope: Scope, receive: Receive, send: Send, title: str, advice: str) -> None:
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close", "code": 1008})
    page = HTMLResponse(_SHUT.format(title=title, advice=advice), 403, {"cache-control": "no-store"})
    return await page(scope, receive, send)
