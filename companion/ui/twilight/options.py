"""The controls for a game's options, used before it starts and during it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.twilight.counters import Box, Face, faces_in
from companion.twilight.state import MOST_COPIES, MOST_OUTER, MOST_TARGET, PLACEHOLDER_OUTER, Options
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.looks import face_disc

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
                f"{_total(options, box)} in the mix. Tap to match your box.",
                partial(_open_mix, shell, box, current, change),
                lead=ft.Icons.TOLL,
            )
            for box, title in _BOXES.items()
        ),
        gap=t.TIGHT,
    )


def _total(options: Options, box: Box) -> int:
    return sum(options.mix.get(face.id, 0) for face in faces_in(box))


def _open_mix(shell: Shell, box: Box, current: Callable[[], Options], change: Choose) -> None:
    def with_copies(copies: dict[str, int]) -> object:
        return change(current().but(mix=current().mix | copies))

    def stepper(face: Face) -> ft.Control:
        copies = current().mix.get(face.id, 0)
        return kit.stepper(
            face.name, copies, lambda n: with_copies({face.id: n}), most=MOST_COPIES, lead=face_disc(face, 28)
        )

    def body() -> list[ft.Control]:
        return [
            kit.note(f"{_total(current(), box)} in all. The standard mix comes from one fan source: check your box."),
            kit.column(*map(stepper, sorted(faces_in(box), key=lambda face: face.name)), gap=t.TIGHT),
            kit.button("Standard mix", partial(with_copies, {face.id: face.copies for face in faces_in(box)})),
        ]

    shell.sheet(_BOXES[box], body, stay=True)
