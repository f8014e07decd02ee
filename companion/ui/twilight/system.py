"""One system, where everything about it can be set directly."""

from functools import partial
from typing import Literal

import flet as ft

from companion.twilight.corrections import AddCounter, AddPlanet, Rename, SetCounter, SetSeen
from companion.twilight.galaxy import MOST_PLANETS
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.shared import chrome
from companion.ui.twilight.lasting import holder_picker
from companion.ui.twilight.pages import InGame
from companion.ui.twilight.pieces import counter_words, face_disc, face_picker
from companion.ui.twilight.tabs import TwilightScreen, sheet_about, the_counter

_ADDED = {
    "space": "a counter",
    "domain": "a counter",
    "low-risk": "a low-risk counter",
    "artifact": "an Artifact token",
}


class SystemScreen(TwilightScreen):
    def build(self) -> ft.Control:
        game, back = self.game, self.at(InGame.GALAXY)
        system = next((at for at in range(len(game.systems)) if [str(at)] == self.args), None)
        if system is None:
            gone = kit.empty(ft.Icons.PUBLIC_OFF, "No such system", "It may have been undone. Go back to the Galaxy.")
            return kit.frame(kit.top_bar("System", back, *chrome.undo_redo(self)), [gone])
        planets = game.planets_in(system)
        add = kit.button("Add a planet", AddPlanet(system=system), "quiet")
        return kit.frame(
            kit.top_bar(game.system_name(system), back, *chrome.undo_redo(self)),
            [
                self._place(system, None) if game.systems[system].name else None,
                *(self._place(system, planet) for planet in planets),
                add if len(planets) < MOST_PLANETS else None,
            ],
        )

    def _place(self, system: int, planet: int | None) -> ft.Control:
        game = self.game
        name = game.name_at(system, planet)
        rename = partial(_open_rename, self, Rename(system=system, planet=planet, name=name))
        counters = [at for at, each in enumerate(game.counters) if (each.system, each.planet) == (system, planet)]
        held = planet is not None or game.has(system, "station")
        bypass = planet is not None and game.obstacles(system, planet)
        return kit.panel(
            kit.row(
                kit.text(name, t.LARGE, bold=True, expand=True),
                kit.icon_button(f"Rename {name}", ft.Icons.EDIT_OUTLINED, rename),
            ),
            *map(self._counter, counters),
            kit.note("Held by. Giving it to a player removes its counter." if bypass else "Held by") if held else None,
            holder_picker(game, system, planet) if held else None,
            kit.wrap(self._additions(system, planet, name), 0),
        )

    def _additions(self, system: int, planet: int | None, name: str) -> Parts:
        game = self.game
        in_play = {game.counters[at].box for at in game.counters_at(system, planet)}
        bare = planet is not None and "domain" not in in_play
        lacking: dict[Literal["domain", "low-risk", "space", "artifact"], bool] = {
            "space": planet is None and not in_play,
            "domain": bare,
            "low-risk": bare and game.options.territorial,
            "artifact": planet is not None and game.options.artifacts and "artifact" not in in_play,
        }
        return [
            kit.button(
                f"Add {_ADDED[pile]}",
                AddCounter(system=system, planet=planet, pile=pile),
                "quiet",
                name=f"Add {_ADDED[pile]} to {name}",
            )
            for pile, lacks in lacking.items()
            if lacks
        ]

    def _counter(self, index: int) -> ft.Control:
        counter = self.game.counters[index]
        words, detail = counter_words(self.game, counter), "Out of play" if counter.gone else ""
        return kit.item(words, detail, partial(self._correct, index), lead=face_disc(counter.known), color=t.RAISED)

    @sheet_about(the_counter)
    def _correct(self: TwilightScreen, index: int) -> Titled:
        game, counter = self.game, self.game.counters[index]
        box = kit.button(
            "Put it back" if counter.gone else "Take it out of play", SetCounter(counter=index, gone=not counter.gone)
        )
        hide = kit.button("Turn it face down", SetCounter(counter=index, face_down=True))
        seen = [
            kit.chip(
                each.name,
                SetSeen(counter=index, player=seat, seen=seat not in counter.seen_by),
                seat in counter.seen_by,
                name=f"Seen by {each.name}",
            )
            for seat, each in enumerate(game.players)
        ]
        # Marking yourself would be a peek, so only the host may.
        may_mark = self.shell.visitor.is_host and not counter.face_up and counter.box == "domain"
        return "Correct the counter", [
            kit.even([box, hide if counter.face_up and counter.pile != "custodian" else None]),
            *((kit.heading("Seen by"), kit.wrap(seen, t.TIGHT)) if may_mark else ()),
            kit.heading("Or it lies face up as"),
            face_picker(counter.box, partial(SetCounter, counter=index)),
            kit.note("A correction resolves nothing."),
        ]


@sheet(form=True)
def _open_rename(screen: TwilightScreen, move: Rename) -> Titled:
    typed = kit.field("Name", move.name, lambda name: _open_rename(screen, move.but(name=name)), select=True)
    return "Rename", [typed, kit.button("Save", move, "primary")]
