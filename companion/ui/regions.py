"""Redrawing only what changed.

A screen is built afresh from the view, then merged into the controls already on the page. A button that
is still there keeps its identity, so a tap on its way from the phone still finds it.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import flet as ft

C = TypeVar("C", bound=ft.Control)
_UNSET = object()


class _Region:
    def __init__(self) -> None:
        self.holder = ft.Container(data=self)
        self.shown: object = _UNSET


def tagged(control: C, tag: object) -> C:
    """Controls merge only when their tags are equal. A new tag resets a text field or a scroll position."""
    vars(control)["_tag"] = tag
    return control


class Regions:
    """The parts of a screen, each rebuilt only when its slice of the view changes. They do not nest."""

    def __init__(self) -> None:
        self._regions: dict[str, _Region] = {}
        self._used: set[str] = set()
        self._changed: list[ft.Control] = []

    def __call__(self, name: str, shown: object, build: Callable[[], ft.Control], expand: bool = False) -> ft.Control:
        region = self._regions.get(name) or self._regions.setdefault(name, _Region())
        self._used.add(name)
        if region.shown != shown:
            region.holder.expand = expand or None
            if fill(region.holder, build()):
                self._changed.append(region.holder)
            region.shown = shown
        return region.holder

    def changed(self) -> list[ft.Control]:
        """The regions to send since the last call. Those that were not asked for are forgotten."""
        self._regions = {name: region for name, region in self._regions.items() if name in self._used}
        changed, self._changed, self._used = self._changed, [], set()
        return changed


def fill(holder: ft.Container, content: ft.Control | None) -> bool:
    """Make the holder show `content`, and say whether anything changed."""
    if _alike(holder.content, content):
        return _merge(holder.content, content)
    changed = holder.content is not content
    _replace(holder, "content", content)
    return changed


def _alike(old: object, new: object) -> bool:
    if type(old) is not type(new) or not isinstance(old, ft.BaseControl) or not isinstance(new, ft.BaseControl):
        return False
    if isinstance(old.data, _Region) or isinstance(new.data, _Region):
        return old is new
    return bool(vars(old).get("_tag") == vars(new).get("_tag"))


def _replace(control: Any, name: str, value: object) -> None:
    # Flet ignores a value that equals the old one, and controls compare by looks.
    setattr(control, name, None)
    setattr(control, name, value)


def _merge(old: Any, new: Any) -> bool:
    if old is new:
        return False
    old.data = new.data
    changed = False
    # Flet 1.0.5 keeps the properties that are set in `_values`, which spares a walk over hundreds that are not.
    for name in dict.fromkeys((*old._values, *new._values, *type(new)._structural_fields)):
        if name.startswith("_") or (name == "value" and isinstance(old, ft.TextField)):
            continue  # What someone is typing is theirs.
        was, now = getattr(old, name), getattr(new, name)
        if _alike(was, now):
            changed |= _merge(was, now)
        elif isinstance(now, ft.BaseControl):
            _replace(old, name, now)
            changed = True
        elif isinstance(was, list) and isinstance(now, list) and now and isinstance(now[0], ft.BaseControl):
            changed |= _merge_list(was, now)
        elif was != now:
            setattr(old, name, now)
            changed = True
    return changed


def _merge_list(old: list[Any], new: list[Any]) -> bool:
    changed = len(old) != len(new)
    merged = list(new)
    for place, (was, now) in enumerate(zip(old, new, strict=False)):
        if _alike(was, now):
            changed |= _merge(was, now)
            merged[place] = was
        else:
            changed = True
    old[:] = merged
    return changed
