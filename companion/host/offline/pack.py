"""Many files as one, in a form that `web/python.js` unpacks in a few milliseconds, before Python exists."""

import json
import zlib
from collections.abc import Mapping


def pack(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's name, size and checksum, then the contents in that order."""
    names = sorted(files)
    index = json.dumps([(name, len(files[name]), zlib.crc32(files[name])) for name in names], separators=(",", ":"))
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])
