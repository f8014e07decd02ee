"""One player: Influence, the tile, planets and technologies."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model import cards
from companion.oblivion.model.state import Planet, Tech
from companion.oblivion.play import empires
from companion.oblivion.play.clout import SetTile
from companion.oblivion.play.corrections import SetTracking
from companion.oblivion.play.empires import RemoveTech, SetBattlecruiser, SetOtherTile
from companion.oblivion.play.influence import AddInfluence
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion import planets
from companion.ui.oblivion.actions import ability_lines
from companion.ui.oblivion.box import planet_form
from companion.ui.oblivion.looks import INFLUENCE, planet_disc, short_name
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.oblivion.techs import open_techs
from companion.ui.shared import chrome


class EmpireScreen(OblivionScreen):
    player = 0

    async def load(self) -> Route | None:
        if self.args[:1] not in [[str(seat)] for seat in self.game.seats]:
            return self.at()
        self.player = int(self.args[0])
        return None

    def build(self) -> ft.Control:
        game, player = self.game, self.player
        own, tracking = game.players[player], game.tracking
        points = count(empires.running_total(game, player), "point")
        total = f" · {points}" if tracking.empires and tracking.totals else ""
        influence = kit.stepper(
            "Influence tokens",
            own.influence,
            lambda value: AddInfluence(player=player, amount=value - own.influence),
            lead=kit.icon(INFLUENCE, 24, t.GOLD),
        )
        add = [
            kit.button("Flip a planet", partial(planets.open_flip, self, player), "primary"),
            kit.button("Add a technology", partial(open_techs, self, player), "primary"),
        ]
        return kit.frame(
            kit.top_bar((short_name(game, player) + total if total else own.name), self.at(), *chrome.undo_redo(self)),
            [
                influence if tracking.influence else None,
                *(self._empire() if tracking.empires else ()),
                kit.switch(
                    "Improved Political Influence", own.improved, lambda on: SetTile(player=player, improved=on)
                ),
                *(self._expansions() if tracking.empires else self._offer_tracking()),
                *ability_lines(self, player),
                kit.button("What is in force", self.at(InGame.RULES, player), "quiet"),
            ],
            kit.even(add) if tracking.empires else None,
        )

    def _offer_tracking(self) -> list[ft.Control | None]:
        move = SetTracking(tracking=self.game.tracking.but(empires=True))
        offer = kit.item("Track Empires", "Planets and technologies, for a running score", move, lead=ft.Icons.PUBLIC)
        return [offer if self.shell.visitor.is_host else None]

    def _expansions(self) -> list[ft.Control | None]:
        game, player = self.game, self.player
        own = game.players[player]
        cruiser = kit.switch(
            "Battlecruiser", own.battlecruiser, lambda on: SetBattlecruiser(player=player, held=on), "Worth 2"
        )
        return [
            cruiser if game.options.escalation else None,
            self._tile(cards.IMPROVED_FLEET) if game.options.escalation else None,
            self._tile(cards.IMPROVED_MINING) if game.options.exotica else None,
        ]

    def _empire(self) -> list[ft.Control | None]:
        player, own = self.player, self.game.players[self.player]
        return [
            kit.heading("Planets"),
            *map(self._planet, own.planets),
            kit.button(
                "Add a face-down planet", partial(planets.open_face_down, self, player), "quiet", symbol=ft.Icons.ADD
            ),
            kit.heading("Technologies") if own.techs else None,
            *map(self._tech, own.techs),
            kit.heading("Tiles and ships" if self.game.options.escalation else "Tiles"),
        ]

    def _tile(self, tile: cards.OtherTile) -> ft.Control:
        held = tile in self.game.players[self.player].tiles
        return kit.switch(
            cards.tiles()[tile].name, held, lambda on: SetOtherTile(player=self.player, tile=tile, held=on)
        )

    def _planet(self, planet: Planet) -> ft.Control:
        known = planet.up and planet.influence is not None
        action = partial(planets.open_editor if known else planets.open_flip, self, self.player, planet)
        trail = planet_form.worth(planet.influence) if planet.up else kit.text("Flip", color=t.ACCENT)
        return kit.item(planet.label, planet_form.details(planet), action, lead=planet_disc(planet.type), trail=trail)

    def _tech(self, tech: Tech) -> ft.Control:
        name, card = empires.tech_name(tech), cards.techs().get(tech.key or "")
        move = RemoveTech(player=self.player, id=tech.id)
        remove = kit.even(
            [kit.button("Remove: a slip", move, "danger"), kit.button("It left the game", move.but(destroyed=True))]
        )
        text = card.text if card and card.text else "Read the card itself for what it does."
        open_it = partial(self.shell.sheet, name, lambda: [kit.panel(kit.text(text)), remove])
        worth = planet_form.worth(empires.tech_influence(self.game, tech))
        return kit.item(name, "Permanent" if tech.permanent else "", open_it, lead=ft.Icons.MEMORY, trail=worth)
