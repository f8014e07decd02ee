"""Redrawing only what changed.

A screen is built afresh from the view, then merged into the controls already on the page. A button that
is still there keeps its identity, so a tap on its way from the phone still finds it.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit.actions import Button

C = TypeVar("C", bound=ft.Control)


@dataclasses.dataclass
class _Region:
    """The `data` of the holder that shows it."""

    shown: object
    inner: set[str]


def tagged(control: C, tag: object) -> C:
    """Controls merge only when their tags are equal. A new tag resets a text field or a scroll position."""
    vars(control)["_tag"] = tag
    return control


class Regions:
    """The parts of a screen, each rebuilt only when its slice of the view changes.

    A region may hold others, if its slice covers theirs.
    """

    def __init__(self) -> None:
        self._holders: dict[str, ft.Container] = {}
        self._used: set[str] = set()
        self._changed: list[ft.Control] = []

    def __call__(self, name: str, shown: object, build: Callable[[], ft.Control], expand: bool = False) -> ft.Control:
        holder = self._holders.get(name)
        if holder is None or holder.data.shown != shown:
            outer, self._used = self._used, set()
            if holder is None:
                holder = self._holders[name] = lean.Holder(build())
            else:
                self._changed.extend(fill(holder, build()))
            holder.data, holder.expand = _Region(shown, self._used), expand or None
            self._used = outer
        self._used |= {name, *holder.data.inner}
        return holder

    def outdate(self) -> None:
        for holder in self._holders.values():
            holder.data.shown = object()

    def changed(self) -> list[ft.Control]:
        """The controls to send since the last call. Regions not asked for are forgotten."""
        self._holders = {name: holder for name, holder in self._holders.items() if name in self._used}
        changed, self._changed, self._used = self._changed, [], set()
        return changed


def fill(holder: ft.Container, content: ft.Control | None) -> list[ft.Control]:
    """Make the holder show `content`. Returns the controls to send: the smallest that cover the change."""
    return _put(holder, "content", content)


def _alike(old: Any, new: ft.BaseControl) -> bool:
    if type(old) is not type(new) or isinstance(old.data, _Region) or isinstance(new.data, _Region):
        return old is new
    return bool(vars(old).get("_tag") == vars(new).get("_tag"))


@cache
def _properties(kind: type[ft.BaseControl]) -> list[str]:
    # What someone is typing is theirs.
    left_alone = ("data", "value") if issubclass(kind, ft.TextField) else ("data",)
    return [field.name for field in dataclasses.fields(kind) if field.init and field.name not in left_alone]


def _merge(old: Any, new: Any) -> list[ft.Control]:
    if old is new:
        return []
    if isinstance(old.data, Button) and isinstance(new.data, Button) and old.data.name == new.data.name:
        new.data.since = old.data.since
    old.data = new.data
    changed = []
    for name in _properties(new.__class__):
        if (now := getattr(new, name)) is not getattr(old, name):
            changed += _put(old, name, now)
    # A chart draws its own parts, so they are sent with it.
    return [old] if any(part is old or not isinstance(part, ft.Control) for part in changed) else changed


def _put(control: Any, name: str, now: object) -> list[ft.Control]:
    """Give a property its new value, keeping the controls in it that are alike."""
    was = getattr(control, name)
    if isinstance(now, ft.BaseControl):
        if _alike(was, now):
            return _merge(was, now)
        setattr(control, name, None)  # Flet ignores a value that equals the old one, and controls compare by looks.
    elif isinstance(was, list) and isinstance(now, list) and now and isinstance(now[0], ft.BaseControl):
        kept = {place: old for place, (old, new) in enumerate(zip(was, now, strict=False)) if _alike(old, new)}
        inside = [part for place, old in kept.items() for part in _merge(old, now[place])]
        if len(kept) == len(was) == len(now):
            return inside
        was[:] = [kept.get(place, new) for place, new in enumerate(now)]
        return [control]
    elif was == now:
        return []
    setattr(control, name, now)
    return [control]
