"""The Python files that the browser is given, by their paths in the one folder that it imports from."""

import ast
import importlib.metadata
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import companion
from companion.core.datafiles import DATA
from companion.host.offline.wheels import wasm_wheel

Files = dict[str, bytes]

PURE = (
    "annotated-types",
    "chardet",
    "et-xmlfile",
    "flet",
    "flet-charts",
    "openpyxl",
    "pydantic",
    "python-dateutil",
    "repath",
    "segno",
    "six",
    "tinydb",
    "typing-extensions",
    "typing-inspection",
)
"""Copied from this installation, so the site runs the very code that was tested here."""
COMPILED = ("msgpack", "pydantic-core")

# Named one by one, since screens and Flet's controls are imported lazily and no scan would find what they need.
_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|__phello__|multiprocessing|sqlite3|unittest|wsgiref|xml/dom|xmlrpc)/"
    r"|(argparse|bdb|cProfile|cmd|doctest|ftplib|imaplib|mailbox|modulefinder|optparse|pdb|pickletools"
    r"|plistlib|poplib|profile|pstats|pyclbr|pydoc|smtplib|tabnanny|tarfile|trace|wave|_pydatetime|_pyio"
    r"|http/(cookiejar|cookies|server)|logging/(config|handlers)|asyncio/(windows_\w+|proactor_events))\.py"
    r"|encodings/(cp(?!437|125|9)|iso|mac_|koi8)"
)
_UNUSED_LIBRARY = re.compile(
    r"pydantic/(v1/|mypy\.py)|flet/(testing/|fastapi/)|msgpack/fallback|dateutil/(rrule|zoneinfo/|tz/?win)"
    r"|chardet/(cli|evaluation)|flutter/|.*\.(pyi$|yaml$|dist-info/)"
)
_LAPTOP_ONLY = re.compile(r"__main__|cli/|data/|host/(?!__init__|offline/(__init__|app|bytecode|pack|snapshot)\.py)")
_COMMENT_OR_STRING = re.compile(
    rb"""(?m)^ *#.*|(#.*|(\"\"\"|''')(?:\\[\s\S]|[^\\])*?\2|(["'])(?:\\[\s\S]|[^\\\n])*?\3)"""
)
"""Only a comment on a line of its own is in no group. The rest is matched so that nothing within it is."""
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)")


class Runtime:
    """The Pyodide that comes with Flet's web client, and the libraries that fit it."""

    def __init__(self, folder: Path) -> None:
        self.info: dict[str, str] = json.loads((folder / "pyodide-lock.json").read_bytes())["info"]
        self._standard = folder / "python_stdlib.zip"
        self.libraries = {name: content for name in PURE for name, content in _installed(name).items()}
        for name in COMPILED:
            self.libraries.update(_zipped(wasm_wheel(name, self.info["python"], self.info["abi_version"])))

    def python(self) -> Files:
        """The standard library and the others. They seldom change, so an update seldom downloads them."""
        standard = {name: content for name, content in _zipped(self._standard) if not _UNUSED_STANDARD.match(name)}
        others = {name: content for name, content in self.libraries.items() if not _UNUSED_LIBRARY.match(name)}
        return {name: _lean(text) if name.endswith(".py") else text for name, text in (standard | others).items()}

    def app(self) -> Files:
        package = Path(companion.__file__).parent
        code = {name: path for name, path in _under(package, "*.py") if not _LAPTOP_ONLY.match(name)}
        data = {f"data/{name}": path for name, path in _under(DATA, "*.toml")}
        return {f"companion/{name}": path.read_bytes() for name, path in (code | data).items()}

    def licences(self) -> bytes:
        found = sorted((name, text) for name, text in self.libraries.items() if _LICENCE.search(name))
        return b"\n\n".join(f"== {name.partition('.dist-info')[0]} ==\n\n".encode() + text for name, text in found)


def _lean(source: bytes) -> bytes:
    """Without comments and long docstrings, which would be a megabyte of the download. Every line keeps its number."""
    source = _COMMENT_OR_STRING.sub(lambda found: found[1] or b"", source)
    lines, blocks = source.splitlines(keepends=True), list[ast.AST]()
    with suppress(SyntaxError):  # The browser's Python is newer than this one may be.
        blocks.append(ast.parse(source))
    while blocks:
        for node in getattr(blocks.pop(), "body", ()):
            blocks.append(node)
            if (
                isinstance(node, ast.Expr)
                and isinstance(node.value, ast.Constant)
                and (node.end_lineno or 0) > node.lineno
            ):
                top, more = node.lineno - 1, (node.end_lineno or 0) - node.lineno
                lines[top : node.end_lineno] = [lines[top][: node.col_offset] + b'""\n', *[b"\n"] * more]
    return b"".join(lines)


def _installed(distribution: str) -> Files:
    files = (file for file in importlib.metadata.files(distribution) or () if file.parts[0] != "..")
    return {file.as_posix(): file.read_binary() for file in files if file.suffix not in (".pyc", ".so", ".pyd")}


def _zipped(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        yield from ((entry.filename, archive.read(entry)) for entry in archive.infolist() if not entry.is_dir())


def _under(folder: Path, pattern: str) -> Iterator[tuple[str, Path]]:
    return ((path.relative_to(folder).as_posix(), path) for path in folder.rglob(pattern))
