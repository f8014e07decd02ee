"""Text from a file, however an editor or a spreadsheet saved it."""

import codecs
import contextlib

_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Windows-1252. Raises UnicodeDecodeError if it is none of them."""
    # Some editors pad the last line, or end it with Ctrl-Z.
    return _text(content).rstrip("\x00\x1a")


def _text(content: bytes) -> str:
    for marks, encoding in _MARKS:
        if content.startswith(marks):
            return content.decode(encoding).lstrip("\ufeff")
    start = content[:200]
    if start.rstrip(b"\x00").count(0) > len(start) // 5:
        # UTF-16 without its mark: the zeros are the high bytes of plain letters.
        return content.decode("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be")
    with contextlib.suppress(UnicodeDecodeError):
        return content.decode("utf-8")
    return content.decode("cp1252")
