"""The controls for a game's options, used before it starts and during it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.twilight.counters import Box, Face
from companion.twilight.state import MOST_COPIES, MOST_OUTER, MOST_TARGET, PLACEHOLDER_OUTER, Options
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.pieces import face_disc

Choose = Callable[[Options], object]
_BOXES: dict[Box, str] = {"domain": "Planet counters", "space": "Space counters"}


def option_controls(shell: Shell, current: Callable[[], Options], change: Choose, *, started: bool) -> ft.Control:
    options = current()

    def setter(field: str) -> Callable[[object], object]:
        return lambda value: change(current().but(**{field: value}))

    def switch(title: str, field: str, detail: str) -> ft.Control:
        return kit.switch(title, getattr(options, field), setter(field), detail)

    outer = "Count those in the outer ring or next to a Home System."
    if options.outer_planets == PLACEHOLDER_OUTER:
        outer = f"{PLACEHOLDER_OUTER} is only a placeholder. {outer}"
    outer += (
        " Inner planets' odds and counters depend on it." if options.dealt else " Inner planets' odds depend on it."
    )
    return kit.column(
        kit.heading("Rules in play"),
        switch("Distant Suns", "distant_suns", "A counter on every neutral planet"),
        switch("Territorial", "territorial", "Safer counters near home") if options.distant_suns else None,
        kit.stepper("Outer planets", options.outer_planets, setter("outer_planets"), most=MOST_OUTER, detail=outer)
        if options.has_low_risk_pile
        else None,
        switch("Final Frontier", "final_frontier", "A counter in every system without planets"),
        switch("Artifacts", "artifacts", "Each player places one token"),
        None if started else switch("Custodians", "custodians", "Two tokens guard Mecatol Rex"),
        kit.stepper(
            "Victory target", options.target, setter("target"), least=1, most=MOST_TARGET, detail="14 for the Long War"
        ),
        kit.heading("Counters"),
        None if started else switch("The app deals", "dealt", "Leave the counters in the box"),
        *(
            kit.item(
                title,
                f"{sum(options.copies_in(box).values())} in the mix. Tap to match your box.",
                partial(_open_mix, shell, box, current, change),
                lead=ft.Icons.TOLL,
            )
            for box, title in _BOXES.items()
        ),
        gap=t.TIGHT,
    )


@sheet(stay=True)
def _open_mix(shell: Shell, box: Box, current: Callable[[], Options], change: Choose) -> Titled:
    options, copies = current(), current().copies_in(box)

    def set_copies(face: Face, number: int) -> object:
        return change(options.but(mix=options.mix | {face.id: number}))

    steppers = (
        kit.stepper(face.name, copies[face], partial(set_copies, face), most=MOST_COPIES, lead=face_disc(face, 28))
        for face in sorted(copies, key=lambda face: face.name)
    )
    standard = options.but(mix=options.mix | {face.id: face.copies for face in copies})
    return _BOXES[box], [
        kit.note(f"{sum(copies.values())} in all. The standard mix comes from one fan source: check your box."),
        kit.column(*steppers, gap=t.TIGHT),
        kit.button("Standard mix", partial(change, standard)),
    ]
