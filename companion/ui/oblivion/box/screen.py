"""The My box page. Each change is kept at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion import remembered
from companion.core.text import listed
from companion.oblivion.helper import box_file, reference
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import FACES, title
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box import figures, planet_form
from companion.ui.oblivion.box.editors import edit_planet, edit_tech, pick_tech
from companion.ui.oblivion.pages import Outside
from companion.ui.oblivion.pieces import planet_disc
from companion.ui.oblivion.setup import choices
from companion.ui.shared import sharing

_BOARDS = {"small_board": "Board for 2 or 3 players", "large_board": "Board for 4 or 5 players"}


class MyBox(Screen):
    async def load(self) -> None:
        self.box = await remembered.my_box(self.shell.lobby.preferences)

    def build(self) -> ft.Control:
        box = self.box
        split = listed(f"{number} {title(face)}" for face, number in zip(FACES, box.clout_mix, strict=True))
        return kit.frame(
            kit.top_bar("My box", Outside.NEW() if self.args == [Outside.NEW] else HOME),
            [
                kit.note("Enter what only your own cards can tell. A game that has begun keeps the figures it has."),
                kit.heading("Oblivion's and Exotica's planets"),
                *map(self._planet, sorted(box.planets, key=lambda planet: planet.label.casefold())),
                kit.button("Add a planet", partial(edit_planet, self.shell, self._change), symbol=ft.Icons.ADD),
                kit.heading("Technologies"),
                *(self._correction(card) for key, card in cards.techs().items() if key in box.corrections),
                kit.button(
                    "Correct a technology",
                    partial(pick_tech, self.shell, self._change, box),
                    symbol=ft.Icons.EDIT_OUTLINED,
                ),
                kit.heading("Board and tokens"),
                *map(self._board, _BOARDS),
                self._figures("Clout tokens", split, ft.Icons.TOLL, figures.tokens),
                self._figures(
                    "Other figures",
                    "Errata cards, Traditional Victory, Oblivion's Influence",
                    ft.Icons.TUNE,
                    figures.others,
                ),
            ],
            kit.even([kit.button("Import a file", self._import), kit.button("Save as a file", self._export)]),
        )

    async def _change(self, change: Callable[[Box], Box]) -> None:
        self.box = await remembered.change_box(self.shell.lobby.preferences, change)

    def _set(self, field: str, value: Any) -> kit.Action:
        return partial(self._change, lambda box: box.but(**{field: value}))

    def _figures(
        self,
        label: str,
        detail: str,
        symbol: ft.IconData,
        controls: Callable[[Box, figures.SetField], Sequence[ft.Control | None]],
    ) -> ft.Control:
        def body() -> Parts:
            return [*controls(self.box, self._set), kit.button("Done", self.shell.close_sheet, "primary")]

        return kit.item(label, detail, partial(self.shell.sheet, label, body), lead=symbol)

    def _planet(self, planet: Planet) -> ft.Control:
        return kit.item(
            planet.label,
            planet_form.details(planet),
            partial(edit_planet, self.shell, self._change, planet),
            lead=planet_disc(planet.type),
            trail=planet_form.worth(planet.influence),
        )

    def _correction(self, card: cards.TechCard) -> ft.Control:
        edit = partial(edit_tech, self.shell, self._change, self.box, card)
        return kit.item(card.name, reference.figures_of(card, self.box), edit, lead=ft.Icons.MEMORY)

    def _board(self, field: str) -> ft.Control:
        return self._figures(
            _BOARDS[field],
            choices.costs_text(getattr(self.box, field)),
            ft.Icons.VIEW_WEEK_OUTLINED,
            lambda box, change: choices.cost_steppers(getattr(box, field), partial(change, field)),
        )

    async def _export(self) -> None:
        if await sharing.save_file(self.shell, box_file.FILE_NAME, box_file.write_box(self.box)):
            self.shell.toast(f"{box_file.FILE_NAME} is saved. A friend can import it into their own My box.")

    async def _import(self) -> None:
        picked = await sharing.pick_file(self.shell)
        if picked is None:
            return
        merge = partial(box_file.read_box, *picked)
        changes = box_file.changes(self.box, merge(self.box))
        apply = partial(self.shell.close_sheet, partial(self._change, merge))
        if changes:
            self.shell.sheet(
                picked[0], lambda: [kit.panel(*map(kit.text, changes)), kit.button("Apply", apply, "primary")]
            )
        else:
            self.shell.tell(picked[0], "My box has all of this already.")
