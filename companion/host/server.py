"""The web server."""

import asyncio
import contextlib
import gc
import io
import logging
import socket
import webbrowser
from pathlib import Path

import flet as ft
import flet_web.fastapi
import segno
import uvicorn
from rich.console import Console
from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from companion.core.errors import BadInput
from companion.games import GAMES, rules_for
from companion.host import client, fonts, network, notes
from companion.host.folder import locked_folder
from companion.host.gate import VISITOR, Gate
from companion.host.sockets import Sockets
from companion.live.lobby import Lobby
from companion.ui.app.shell import Shell, Venue
from companion.ui.kit.theme import APP_NAME

WEB = Path(__file__).with_name("web")
# A screen keeps nothing that matters, so one that has gone quiet is let go soon.
SESSION_SECONDS = 20


def run(*, port: int, data: Path | None, open_browser: bool, lan: bool, host: str | None) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    host = host or (network.lan_address() if lan else network.LOOPBACK)
    if not lan and not network.is_loopback(host):
        raise BadInput(f"--host {host} would admit other devices, so it needs --lan and its key.")
    with locked_folder(data) as backend, network.listen(host, port) as listener:
        shown = network.lan_address() if host in ("0.0.0.0", "::") else host
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        venue = Venue(Lobby(backend, rules_for), GAMES, address if lan else None)
        # Windows' default loop closes the listener for good if a phone drops while it is being accepted.
        with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_serve(venue, listener, address, backend.folder, open_browser))


def build_app(venue: Venue, port: int) -> ASGIApp:
    async def main(page: ft.Page) -> None:
        await Shell(page, venue, VISITOR.get, notes.listen).start()

    screens = flet_web.fastapi.app(
        main,
        assets_dir=str(WEB),
        app_name=APP_NAME,
        app_short_name="Oblivion",
        route_url_strategy=ft.RouteUrlStrategy.HASH,
        no_cdn=True,
        session_timeout_seconds=SESSION_SECONDS,
    )
    app = Starlette(
        routes=[
            *client.routes(),
            # On a connection kept from before a cut, the next such question would go unanswered.
            Route("/alive", Response(status_code=204, headers={"connection": "close"})),
            Route("/assets/fonts/{family}/{version}/{chunk}", _font_chunk),
            Route("/fallback/{family}", _font),
            Mount("/", Sockets(screens)),
        ],
        # Flet lets old sessions go in its own lifespan, which a mounted app does not get.
        lifespan=lambda _: screens.router.lifespan_context(screens),
    )
    compressed = GZipMiddleware(app, compresslevel=5)
    # Browsers share cookies between ports.
    return Gate(compressed, venue.lobby.seats, keyed=venue.address is not None, cookie=f"companion-key-{port}")


async def _serve(venue: Venue, listener: socket.socket, url: str, folder: Path, open_browser: bool) -> None:
    if venue.address is not None:
        await venue.lobby.seats.load()
        url += f"?key={venue.lobby.seats.host_key}"
        print_qr(url)
        print(
            "Scan this with your phone, on the same Wi-Fi. It opens everything: guests get their own code in the app."
        )
    print(f"{APP_NAME} keeps its games in {folder}. Press Ctrl+C to stop. Open:\n{url}", flush=True)
    config = uvicorn.Config(
        build_app(venue, listener.getsockname()[1]),
        log_level="error",
        proxy_headers=False,
        ws_max_size=60_000_000,
        ws_ping_interval=10,
        ws_ping_timeout=20,
        timeout_graceful_shutdown=1,
    )
    if open_browser:
        # In a thread, because a text-mode browser would hold up the server.
        asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
    # Flet and its imports never become garbage, and searching them again would stall a move now and then.
    gc.freeze()
    await uvicorn.Server(config).serve([listener])


def print_qr(address: str) -> None:
    """The blocks are the code's light parts, so they get colours of their own: a light terminal would invert them."""
    blocks = io.StringIO()
    segno.make(address, error="l").terminal(blocks, compact=True, border=2)
    Console().print(blocks.getvalue().rstrip("\n"), style="#ffffff on #000000", highlight=False, soft_wrap=True)


def _font_chunk(request: Request) -> Response:
    """Flutter asks for a family in many chunks. One address for them all lets the browser fetch the font once."""
    return RedirectResponse(f"/fallback/{request.path_params['family']}")


def _font(request: Request) -> Response:
    path = fonts.font_for(request.path_params["family"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, headers={"cache-control": "max-age=2592000"}, media_type="font/ttf")
