"""What people hand in, as text."""

from charset_normalizer import from_bytes

from companion.core.errors import BadInput


def as_text(content: bytes) -> str:
    found = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]).best()
    if found is None:
        raise BadInput("not text, or cut short in the middle of a letter. Save it as UTF-8.")
    # Some editors pad the last line, or end it with Ctrl-Z.
    return str(found).lstrip("\ufeff").rstrip("\x00\x1a")
