"""The parts of Flet's browser client that the app uses, and serving the large ones quickly."""

import asyncio
import gzip
import json
import mimetypes
from importlib.metadata import version
from pathlib import Path

import flet_web
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

FLET = Path(flet_web.__file__).with_name("web")
CLIENTS = {
    "wasm": ("main.dart.mjs", "main.dart.wasm", "canvaskit/skwasm.js", "canvaskit/skwasm.wasm"),
    "js": ("main.dart.js", "canvaskit/canvaskit.js", "canvaskit/canvaskit.wasm"),
}
"""A browser downloads one of these: Chrome the first, Safari and Firefox the second."""
FONTS = {"MaterialIcons": "fonts/MaterialIcons-Regular.otf", "Roboto": "fonts/roboto.woff2"}
FONT_MANIFEST = json.dumps([{"family": family, "fonts": [{"asset": font}]} for family, font in FONTS.items()]).encode()
"""Flet's own lists twenty more fonts, and the client fetches them all before it draws."""

# The small scripts stay with Flet, which gives them the headers that a worker needs.
_LARGE = (
    "main.dart.wasm",
    "canvaskit/skwasm.wasm",
    f"assets/{FONTS['MaterialIcons']}",
    "main.dart.js",
    "canvaskit/canvaskit.wasm",
)

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".otf": "font/otf",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
}


def correct_file_types() -> None:
    """Python asks the system, and some Windows registries call a script plain text, which browsers refuse."""
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)


class Client:
    """Compresses each large file once. Doing it for every phone would hold up the moves of the others."""

    def __init__(self) -> None:
        self._packed: dict[str, asyncio.Task[bytes]] = {}
        self._tag = f'W/"flet-web-{version("flet-web")}"'

    def routes(self) -> list[Route]:
        return [
            Route("/assets/FontManifest.json", _font_manifest),
            *(Route(f"/{name}", self._serve) for name in _LARGE),
        ]

    async def prepare(self) -> None:
        """Get ready while the first player is still reaching for a phone."""
        for name in _LARGE:
            await self._compressed(name)

    async def _compressed(self, name: str) -> bytes:
        if name not in self._packed:
            work = asyncio.to_thread(lambda: gzip.compress((FLET / name).read_bytes(), 5))
            self._packed[name] = asyncio.create_task(work)
        return await asyncio.shield(self._packed[name])

    async def _serve(self, request: Request) -> Response:
        name, headers = request.url.path.lstrip("/"), {"etag": self._tag, "vary": "Accept-Encoding"}
        kind = _TYPES[Path(name).suffix]
        if request.headers.get("if-none-match") == self._tag:
            return Response(status_code=304, headers=headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return FileResponse(FLET / name, headers=headers, media_type=kind)
        return Response(await self._compressed(name), headers=headers | {"content-encoding": "gzip"}, media_type=kind)


async def _font_manifest(_: Request) -> Response:
    return Response(FONT_MANIFEST, media_type="application/json")
