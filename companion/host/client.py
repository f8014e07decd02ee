"""The parts of Flet's browser client that the app uses, and serving the large ones quickly."""

import asyncio
import gzip
import json
import mimetypes
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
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
_TAG = f'W/"flet-web-{version("flet-web")}"'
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


def routes() -> list[Route]:
    """Each large file is compressed once, while the first player is still reaching for a phone."""
    # Python asks the system, and some Windows registries call a script plain text, which browsers refuse.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    worker = ThreadPoolExecutor(1)
    return [
        Route("/assets/FontManifest.json", Response(FONT_MANIFEST, media_type="application/json")),
        *(Route(f"/{name}", partial(_serve, FLET / name, worker.submit(_packed, FLET / name))) for name in _LARGE),
    ]


def _packed(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 5)


async def _serve(file: Path, packing: Future[bytes], request: Request) -> Response:
    headers = {"etag": _TAG, "vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == _TAG:
        return Response(status_code=304, headers=headers)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return FileResponse(file, headers=headers)
    packed = await asyncio.shield(asyncio.wrap_future(packing))
    return Response(packed, headers=headers | {"content-encoding": "gzip"}, media_type=_TYPES[file.suffix])
