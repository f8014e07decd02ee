"""What people hand in, as text or as JSON."""

import json
import re
from typing import Any

from companion.core.errors import BadInput

_JSON_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+(\{|\[[\0\s]*+[\[{])")
_LONGEST_NUMBER = 20


def as_text(content: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and seldom needed.

    # Judged by its first letter only, so that whatever is valid Unicode is taken as that. By the look of all its
    # letters, a short sheet with names in two scripts passes for mojibake.
    marked = json.detect_encoding(content)
    encodings = ["utf_8", "cp1252"] if marked == "utf-8" else [marked.removesuffix("-sig")]
    found = from_bytes(content, cp_isolation=encodings, steps=1, chunk_size=1, threshold=9).best()
    if found is None:
        raise BadInput("not text, or cut short in the middle of a letter. Save it as UTF-8.")
    # Some editors pad the last line, or end it with Ctrl-Z.
    return str(found).lstrip("\ufeff").rstrip("\x00\x1a")


def is_json(name: str, content: bytes) -> bool:
    """Whether it is meant to be."""
    return name.lower().endswith((".json", ".bgsplay")) or bool(_JSON_START.match(content))


def as_json(content: bytes) -> Any:
    """A number too long to mean anything becomes a float, so that it spoils only the record that it is in."""
    try:
        return json.loads(content, parse_int=lambda digits: (int if len(digits) <= _LONGEST_NUMBER else float)(digits))
    except RecursionError:
        raise BadInput("nested too deeply to be read.") from None
    except UnicodeDecodeError:
        raise BadInput("cut short in the middle of a letter, or not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno} column {error.colno}"
        raise BadInput(f"cut short, or not JSON (at {where})." if error.doc.strip() else "empty.") from None
