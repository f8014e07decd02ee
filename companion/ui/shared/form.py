"""A sheet that asks for a few words, and keeps them when they will not do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t


@sheet()
def ask(
    shell: Shell,
    title: str,
    fields: Mapping[str, str],
    save: Callable[..., kit.Action],
    *,
    verb: str = "Save",
    keyboard: ft.KeyboardType = ft.KeyboardType.TEXT,
    more: Sequence[Callable[[], ft.Control | None]] = (),
    problem: str = "",
) -> Titled:
    """`fields` is each label's first text. `save` takes the texts in that order, and may raise BadInput."""
    again = partial(ask, shell, title, save=save, verb=verb, keyboard=keyboard, more=more, problem=problem)

    def submit() -> kit.Action:
        try:
            return save(*fields.values())
        except BadInput as error:
            return partial(again, fields, problem=str(error))

    def field(label: str) -> ft.Control:
        short = keyboard != ft.KeyboardType.MULTILINE
        return kit.field(
            label, fields[label], lambda text: again({**fields, label: text}), select=short, keyboard=keyboard
        )

    said = (
        kit.spoken(problem, kit.item(problem, lead=ft.Icons.REPORT, color=t.BAD_SOFT), live=True) if problem else None
    )
    return title, [
        *map(field, fields),
        kit.column(said),
        kit.button(verb, submit, "primary"),
        *(part() for part in more),
    ]


def name_field(
    seat: int, name: str, change: Callable[[str], object], beside: ft.Control | None = None, tag: object = None
) -> ft.Control:
    box = kit.field(f"Name {seat + 1}", name, change, tag=tag, expand=True, select=name == f"Player {seat + 1}")
    return ft.Container(kit.row(kit.ship(seat, 40), box, beside), padding=ft.Padding.only(top=t.TIGHT))
