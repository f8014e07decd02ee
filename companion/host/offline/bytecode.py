"""Bytecode, compiled by the app itself and kept by the browser, so that only the first start reads source.

Python writes it under `sys.pycache_prefix` as on any computer, and checks it against the source's date. That date is a
checksum (see `web/python.js`), so after an update only the files that changed are compiled again.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from compileall import compile_file
from pathlib import Path

import companion
from companion.host.offline.pack import pack
from companion.pace import paced

QUIET_SECONDS = 1
LOOK_SECONDS = 5


async def keep(store: Callable[[bytes], Awaitable[None]], idle: Callable[[], None]) -> None:
    """Compile what is not compiled yet, and hand it all to `store` whenever there is more. Never returns.

    `idle` is called whenever it has nothing left to do.
    """
    folder = Path(sys.pycache_prefix or "")
    # What the browser had kept is dated 1970.
    stored_at, modules = 1.0, 0
    await asyncio.sleep(QUIET_SECONDS)
    # Pyodide starts with writing turned off, and screens not yet visited should open quickly too.
    loaded = [getattr(module, "__dict__", {}).get("__file__") or "" for module in list(sys.modules.values())]
    async for source in paced([*loaded, *Path(companion.__file__).parent.rglob("*.py")], rest=0.005):
        compile_file(source, quiet=2)
    while True:
        if modules != len(sys.modules):
            modules = len(sys.modules)
            files = list(folder.rglob("*.pyc"))
            if any(file.stat().st_mtime >= stored_at for file in files):
                stored_at = time.time()
                await store(pack({file.relative_to(folder).as_posix(): file.read_bytes() for file in files}))
            idle()
        await asyncio.sleep(LOOK_SECONDS)
