"""What people hand in, as text or as JSON."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from companion.core.errors import BadInput, DateOrder
from companion.core.text import tidy

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
}
"""In which Windows saves plain text."""
# With the other Latin code pages among them, one short Western sheet in ten is misread.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251", "cp932")
_JSON_START = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*+(\{|\[[\0\s]*+[\[{])")
_LONGEST_NUMBER = 20


class Reading(NamedTuple):
    """What the user has said of a file that can be read in more than one way."""

    dates: DateOrder | None = None
    encoding: str | None = None


UNSAID = Reading()


def as_text(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """With the encoding that was taken."""
    import chardet  # Slow to import, and seldom needed.

    found = chardet.detect_all(
        content, True, max_bytes=len(content) + 1, include_encodings=_DETECTED, compat_names=False
    )
    # Two or three names are little to go by, and José must not become Josй.
    likeliest = max(found, key=lambda each: each["confidence"] * (1.4 if each["encoding"] == "cp1252" else 1))
    encoding = encoding or likeliest["encoding"] or "utf-8"
    try:
        return content.decode(encoding), encoding
    except LookupError:
        raise BadInput(f"there is no encoding called {encoding}. Try one of {', '.join(CODE_PAGES)}.") from None
    except ValueError:
        raise BadInput(f"not text in {encoding}, or cut short in the middle of a letter. Save it as UTF-8.") from None


def in_each_code_page(content: bytes) -> dict[str, str]:
    """The first few words that depend on the code page, as each one that fits reads them."""
    samples = {}
    for code_page in CODE_PAGES:
        with suppress(ValueError):
            words = (word for word in re.split(r'[\r\n\t ,;|"]', content.decode(code_page)) if not word.isascii())
            samples[code_page] = tidy(", ".join(list(dict.fromkeys(words))[:3]))[:60]
    return samples


def is_json(name: str, content: bytes) -> bool:
    """Whether it is meant to be."""
    return name.lower().endswith((".json", ".bgsplay")) or bool(_JSON_START.match(content))


def as_json(content: bytes, *, by_hand: bool = False) -> Any:
    """A number too long to mean anything becomes a float, so that it spoils only the record that it is in.

    In a file that people write by hand, 5.0 is 5 and a name given twice is refused.
    """
    try:
        return json.loads(
            content,
            parse_int=lambda digits: (int if len(digits) <= _LONGEST_NUMBER else float)(digits),
            parse_float=_whole_if_it_is if by_hand else None,
            object_pairs_hook=_without_repeats if by_hand else None,
        )
    except RecursionError:
        raise BadInput("nested too deeply to be read.") from None
    except UnicodeDecodeError:
        raise BadInput("cut short in the middle of a letter, or not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        where = f"at line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
        raise BadInput(f"cut short, or not valid JSON ({where})." if error.doc.strip() else "empty.") from None


def as_fields(content: bytes, limit: int, what: str) -> dict[str, Any]:
    """Of a file that people write by hand, such as "a position"."""
    if len(content) > limit:
        raise BadInput(f"over {limit // 1000:,} kB, which is too large for {what}.")
    fields = as_json(content, by_hand=True)
    if not isinstance(fields, dict):
        raise BadInput(f"{what} is one JSON object, between {{ and }}.")
    return fields


def _whole_if_it_is(digits: str) -> float:
    return int(digits.partition(".")[0]) if re.fullmatch(r"-?\d{1,9}\.0+", digits) else float(digits)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise BadInput(f"{tidy(name)[:40]}: given twice. Keep one.")
    return dict(pairs)
