"""Screens that stay in the browser while another is shown, so that going back to one sends only what has changed."""

from collections import defaultdict
from contextvars import ContextVar
from dataclasses import replace

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit.actions import Button
from companion.ui.kit.regions import Regions, fill, tagged

TABBING = ContextVar("tabbing", default=False)
"""Whether someone uses the Tab key, which must pass over what is hidden or covered."""


class Pane:
    """A layer that is shown, covered or hidden without Flet's going through what is in it, or beside it."""

    def __init__(self) -> None:
        self._holder = lean.Island()
        self._spoken = lean.Semantics(content=self._holder)
        # The scale is outermost, or a hidden pane would still lie between a screen reader's finger and the buttons.
        self.control = lean.Scaled(self._spoken, scale=1)
        self.regions = Regions()

    def fill(self, content: ft.Control | None) -> list[ft.Control]:
        return fill(self._holder, content)

    def place(self, *, hidden: bool = False, covered: bool = False) -> list[ft.Control]:
        """At no size it is neither drawn nor touched. Flet would discard the widgets of an invisible one.

        It is disabled only where it could keep the focus from a sheet, since that builds it again.
        """
        away = hidden or covered
        wanted = (away, away and (TABBING.get() or (not hidden and _has_field(self._holder))), 0 if hidden else 1)
        if wanted == (self._spoken.exclude_semantics, self._spoken.disabled, self.control.scale):
            return []
        self._spoken.exclude_semantics, self._spoken.disabled, self.control.scale = wanted
        return [self.control]


class Panes:
    """One pane for each key that it has been given. The pane of None is emptied when it is hidden."""

    def __init__(self) -> None:
        self.control = ft.Stack(expand=True, fit=ft.StackFit.EXPAND)
        self._panes: defaultdict[object, Pane] = defaultdict(Pane)

    def regions_for(self, key: object) -> Regions:
        """For a new screen in that pane. It builds every region again, and merges it into what is there."""
        pane = self._panes[key]
        if key is None:
            pane.regions = Regions()
        pane.regions.outdate()
        return pane.regions

    def __contains__(self, key: object) -> bool:
        return key in self._panes

    def keep_ready(self, key: object, content: ft.Control) -> list[ft.Control]:
        self._panes[key].place(hidden=True)
        return self._fill(key, content)

    def _fill(self, key: object, content: ft.Control) -> list[ft.Control]:
        pane = self._panes[key]
        changed = pane.fill(tagged(content, pane.regions)) + pane.regions.changed()
        if len(self.control.controls) == len(self._panes):
            return changed
        self.control.controls = [each.control for each in self._panes.values()]
        return [self.control, *changed]

    def show(self, key: object, content: ft.Control, *, covered: bool) -> list[ft.Control]:
        """Returns the controls to send."""
        shown, changed = self._panes[key], self._fill(key, content)
        if key is not None and None in self._panes:
            changed += self._panes[None].fill(None)
        for pane in self._panes.values():
            changed += pane.place(hidden=pane is not shown, covered=covered)
        return changed


def _has_field(control: object) -> bool:
    parts = getattr(control, "controls", None) or filter(None, [getattr(control, "content", None)])
    return isinstance(control, ft.TextField) or any(map(_has_field, parts))


def button_of(control: ft.Control) -> Button:
    """As it lies now. In a hidden pane it does nothing."""
    button: Button = replace(control.data)
    around: ft.BaseControl | None = control
    while (around := around and around.parent) is not None:
        if isinstance(around, lean.Scaled) and around.scale == 0:
            button.action = None
        button.in_body |= isinstance(around, ft.Column) and around.scroll is not None
    return button
