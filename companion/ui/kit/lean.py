"""Flet's commonest controls, with only the properties that the kit uses.

Flet visits every property of a control, set or not, when it makes one and again when it sends it. Its own have about
sixty. These have about a dozen, and the browser cannot tell them from its own.
"""

import dataclasses
from typing import Any, ClassVar, TypeVar, cast

import flet as ft

C = TypeVar("C", bound=ft.Control)


def _fixed(default: object) -> property:
    def refuse(control: ft.Control, value: object) -> None:
        raise AttributeError(f"Name this property among those of {type(control).__name__} in {__name__}.")

    return property(lambda _: default, refuse)


def _only(whole: type[C], names: str, *, isolated: bool = False) -> type[C]:
    kept = {"data", "expand", *names.split()}
    unused: dict[str, Any] = {
        field.name: _fixed(field.default)
        for field in dataclasses.fields(whole)
        if field.init and field.name not in kept
    }
    body = {**unused, "__annotations__": dict.fromkeys(unused, ClassVar), "__module__": __name__}
    return cast(type[C], ft.control(isolated=isolated)(type(whole.__name__, (whole,), body)))


Text = _only(ft.Text, "value size color weight max_lines overflow text_align selectable on_size_change margin")
Icon = _only(ft.Icon, "icon size color")
Row = _only(ft.Row, "controls spacing alignment vertical_alignment tight intrinsic_height wrap run_spacing scroll")
Column = _only(ft.Column, "controls spacing alignment horizontal_alignment tight scroll")
Stack = _only(ft.Stack, "controls alignment fit margin")
Semantics = _only(ft.Semantics, "content label button selected header container exclude_semantics live_region disabled")
Holder = _only(ft.Container, "content")
Scaled = _only(ft.Container, "content scale")
Island = _only(ft.Container, "content", isolated=True)
Strut = _only(ft.Container, "width height")
Box = _only(ft.Container, "content width height padding alignment bgcolor border_radius clip_behavior")
Art = _only(ft.Container, "content image width height alignment border_radius margin")
Card = _only(ft.Container, "content height bgcolor foreground_decoration border_radius padding clip_behavior")
Pressable = _only(
    ft.Container,
    "content width height alignment bgcolor foreground_decoration border_radius clip_behavior"
    " opacity ink on_click action",
)
