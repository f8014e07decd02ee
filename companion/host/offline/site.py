"""Puts the site together: our page, the parts of Flet's client that the app uses, Pyodide and the Python files."""

import gzip
import hashlib
import json
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from companion.core.errors import BadInput
from companion.host import fonts
from companion.host.client import CLIENTS, FLET, FONT_MANIFEST, FONTS
from companion.host.offline.pack import pack
from companion.host.offline.sources import Files, Runtime
from companion.store.files import reason

PAGE = Path(__file__).with_name("web")
ART = Path(__file__).parent.with_name("web")
MARK = "build.json"
"""Lists a build's files, and shows that a folder is a build and may be replaced."""

_FROM_FLET = (
    "flutter.js",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "assets/AssetManifest.bin.json",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "assets/packages/wakelock_plus/assets/no_sleep.js",
    *(f"assets/{font}" for font in FONTS.values()),
)
_FAMILIES = ("notocoloremoji", "notosanssc", "notosanstc", "notosanshk", "notosansjp", "notosanskr", "other")
# Those that come with Windows and macOS may not be published.
_FREE_FONT = re.compile(r"noto|wqy|dejavu|freesans|symbola", re.IGNORECASE)
_ALSO_INCLUDED = b"""This site includes Flet (Apache License 2.0), Pyodide (Mozilla Public License 2.0), Python (PSF
License) and the software below. Each font in fallback/ states its licence in its own name table."""


@dataclass(frozen=True)
class Site:
    version: str
    files: Files
    common: tuple[str, ...]
    """What every browser keeps for use offline, beside its client."""
    fallback: dict[str, str]
    """The file that stands in for each family of fonts. A browser keeps one once it has needed it."""


def assemble(base_url: str | None = None) -> Site:
    base = _base(base_url)
    runtime = Runtime(FLET / "pyodide")
    files = _page(base) | _python(runtime) | {name: (FLET / name).read_bytes() for name in _FROM_FLET}
    files["assets/FontManifest.json"] = FONT_MANIFEST
    # The large icon is fetched only to install the app, and then the phone keeps it.
    common = tuple(sorted(files.keys() - {"icons/icon-512.png"}))
    files |= {name: (FLET / name).read_bytes() for client in CLIENTS.values() for name in client}
    fallback = {}
    for family in _FAMILIES:
        if (font := fonts.font_for(family)) and _FREE_FONT.match(font.name):
            fallback[family] = name = f"fallback/{font.name}"
            files[name] = files.get(name) or font.read_bytes()
    flutter = b"== Flutter ==\n\n" + (FLET / "assets/NOTICES").read_bytes()
    files["licences.txt"] = b"\n\n".join((_ALSO_INCLUDED, runtime.licences(), flutter))
    return seal(files, common, fallback)


def seal(files: Files, common: tuple[str, ...], fallback: dict[str, str]) -> Site:
    """Name the build after its contents, and give the service worker the checksum of every file."""
    worker = (PAGE / "sw.js").read_bytes()
    kept = {*common, *(name for client in CLIENTS.values() for name in client)}
    listed = {name: (hashlib.sha256(files[name]).hexdigest(), len(files[name])) for name in sorted(kept)}
    version = hashlib.sha256(_json([listed, fallback]) + worker).hexdigest()[:12]
    build = _json({"version": version, "files": listed, "common": common, "clients": CLIENTS, "fallback": fallback})
    return Site(
        version, files | {MARK: build, "sw.js": b"const BUILD = " + build + b";\n\n" + worker}, common, fallback
    )


def build(out: Path, base_url: str | None = None) -> Site:
    """Write the site. An earlier build in `out` is replaced only once the new one is complete."""
    try:
        out = out.expanduser().resolve()
        foreign = _foreign(out)
        if foreign:
            raise BadInput(
                f"{out} holds {foreign[0]}, which is not part of an earlier build. Choose an empty folder with --out."
            )
        site = assemble(base_url)
        write(site, out)
    except OSError as error:
        raise BadInput(f"Cannot write to {error.filename or out}: {reason(error)}.") from None
    return site


def write(site: Site, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out, prefix=".building-") as fresh:
        for name, content in site.files.items():
            path = Path(fresh, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        # The service worker goes last, so a folder that is being served announces only what it holds.
        for new in sorted(Path(fresh).iterdir(), key=lambda path: (path.name == "sw.js", path.name != MARK)):
            if (old := out / new.name).is_dir():
                shutil.rmtree(old)
            new.replace(old)


def _foreign(out: Path) -> list[str]:
    """What a folder holds, unless it is an earlier build. Files put beside a build, such as a CNAME, are left alone."""
    if not out.exists() or ((out / MARK).is_file() and (out / "pyodide").is_dir()):
        return []
    return sorted(path.name for path in out.iterdir() if not path.name.startswith("."))


def _base(base_url: str | None) -> str:
    if base_url is None:
        return "./"
    if not re.fullmatch(r"(?!//)[\w.~%/-]+", base_url) or ".." in base_url.split("/"):
        raise BadInput(f"--base-url must be a path such as /companion/, not {base_url!r}.")
    return "/".join(["", *(part for part in base_url.split("/") if part not in ("", ".")), ""])


def _page(base: str) -> Files:
    files = {path.name: path.read_bytes() for path in PAGE.iterdir() if path.suffix in (".html", ".js")}
    del files["sw.js"]
    files["index.html"] = files["index.html"].replace(b'<base href="./">', f'<base href="{base}">'.encode())
    shared = ("phone.css", "phone.js", "taps.js", "manifest.json")
    icons = ("icon.svg", "icons/icon-192.png", "icons/icon-512.png")
    pictures = (f"art/{path.name}" for path in (ART / "art").iterdir())
    return files | {name: (ART / name).read_bytes() for name in (*shared, *icons, *pictures)}


def _python(runtime: Runtime) -> Files:
    # Not named .gz: some hosts would have the browser unpack that on the way.
    return {
        "python.bin": gzip.compress(pack(runtime.python()), 7, mtime=0),
        "app.bin": gzip.compress(pack(runtime.app()), mtime=0),
        "pyodide/pyodide-lock.json": _json({"info": runtime.info, "packages": {}}),
    }


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
