"""Fallback fonts for names that Flet's own font cannot draw, found among those installed on this computer."""

import os
import re
from functools import cache
from pathlib import Path

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    os.path.join(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
)
# Small files first: the browser fetches a font whole.
_HAN = ("wqymicrohei", "notosanscjkregular", "wqyzenhei", "msyh", "hiraginosansgb", "arialunicode")
_FOR_FAMILY = {
    "notocoloremoji": ("notocoloremoji", "seguiemj", "notoemojiregular", "symbola"),
    "notosanskr": ("wqymicrohei", "notosanscjkregular", "malgun", "applesdgothicneo", "arialunicode"),
    **dict.fromkeys(("notosanssc", "notosanstc", "notosanshk", "notosansjp"), _HAN),
}
_GENERAL = ("dejavusans", "arialunicode", "segoeui", "freesans")


@cache
def _installed() -> dict[str, Path]:
    return {
        re.sub(r"[^a-z0-9]", "", path.stem.lower()): path
        for folder in _FOLDERS
        for path in Path(folder).expanduser().rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    }


def font_for(family: str) -> Path | None:
    """An installed font to stand in for the Noto family that Flutter asks for, such as `notosanssc`."""
    installed = _installed()
    wanted = _FOR_FAMILY.get(family, (f"{family}regular", *_GENERAL))
    return next((installed[name] for name in wanted if name in installed), None)
