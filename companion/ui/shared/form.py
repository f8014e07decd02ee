"""A sheet that asks for a few words, and keeps them when they will not do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t


def ask(
    shell: Shell,
    title: str,
    fields: Mapping[str, str],
    save: Callable[..., kit.Action],
    *,
    verb: str = "Save",
    keyboard: ft.KeyboardType = ft.KeyboardType.TEXT,
    more: Sequence[Callable[[], ft.Control | None]] = (),
) -> None:
    """`fields` is each label's first text. `save` takes the texts in that order, and may raise BadInput."""
    typed, problem = dict(fields), ""

    def submit() -> kit.Action | None:
        nonlocal problem
        try:
            return save(*typed.values())
        except BadInput as error:
            problem = str(error)
            return None

    def field(label: str) -> ft.Control:
        long = keyboard == ft.KeyboardType.MULTILINE
        box = kit.field(label, typed[label], partial(typed.__setitem__, label), select=not long)
        assert isinstance(box, ft.TextField)
        box.keyboard_type, box.multiline = keyboard, long
        return box

    def body() -> list[ft.Control | None]:
        said = kit.spoken(problem, kit.item(problem, lead=ft.Icons.REPORT, color=t.BAD_SOFT), live=True)
        button = kit.button(verb, submit, "primary")
        return [*map(field, typed), kit.column(said if problem else None), button, *(part() for part in more)]

    shell.sheet(title, body)


def name_field(
    seat: int, name: str, change: Callable[[str], object], beside: ft.Control | None = None, tag: object = None
) -> ft.Control:
    box = kit.field(f"Name {seat + 1}", name, change, tag=tag, expand=True, select=name == f"Player {seat + 1}")
    return ft.Container(kit.row(kit.ship(seat, 40), box, beside), padding=ft.Padding.only(top=t.TIGHT))
