"""The Clout tab: what is likely left in the bag, and where every other token is."""

from collections import Counter
from functools import partial

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play.clout import DiscardClout, DrawClout, Reshuffle, extra_draws
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.oblivion.clout import hands
from companion.ui.oblivion.odds.bag_picture import bag_picture, untold_note
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import clout, pile, short_name, token
from companion.ui.oblivion.table.actions import ability_lines
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs
from companion.ui.shared import chrome


class CloutScreen(OblivionScreen):
    is_tab = True

    def build(self) -> ft.Control:
        game = self.game
        top = kit.top_bar("Clout", None, *chrome.undo_redo(self))
        mix = "/".join(map(str, game.settings.clout_mix))
        return kit.frame(
            top,
            [
                untold_note(game),
                bag_picture(game, self.shell.viewer),
                self._bag(game),
                *(self._hand(game, player) for player in game.seats),
                kit.note(f"The split of the tokens ({mix}) is a table setting: check against your box.", center=True),
            ],
            kit.button("Odds", self.at(InGame.ODDS), "primary", symbol=ft.Icons.PERCENT),
            game_tabs(self, InGame.CLOUT),
        )

    def _bag(self, game: Game) -> ft.Control:
        places = Counter(each.place for each in game.clout.tokens)
        tallies = {
            "In the bag": game.bag,
            "Held": places["hand"] + places["slot"],
            "In play": places["play"],
            "Discards": places["discards"],
        }
        figures = [
            kit.spoken(
                f"{label}: {number}",
                kit.column(
                    kit.text(str(number), t.TITLE, bold=True, lines=1),
                    kit.text(label, t.TINY + 1, t.MUTED),
                    gap=0,
                    center=True,
                ),
            )
            for label, number in tallies.items()
        ]
        faces = [each.face if each.face_up else None for each in game.clout.discards]
        unnamed = [each.id for each in game.clout.discards if not each.recorded]
        show = kit.button("Name a discard", partial(self._name_discard, unnamed[0])) if unnamed else None
        return kit.panel(
            kit.even(figures),
            pile("Discards", faces),
            kit.even([show, kit.button("Back into the bag", Reshuffle())]) if faces else None,
        )

    @sheet()
    def _name_discard(self, id: int) -> Titled:
        return "Which role does it show?", [kit.note("Optional: it sharpens everyone's odds."), hands.naming(id)]

    def _hand(self, game: Game, player: int) -> ft.Control:
        name, held = game.name(player), game.clout.held(player)
        on_planets = sum(each.place == "slot" for each in held)
        facts = (
            f"{len(held)} Clout",
            f"{on_planets} on a planet" if on_planets else "",
            "improved tile" if game.players[player].improved else "",
        )
        known = ", ".join(title(each.face) for each in held if each.face)
        peek = kit.icon_button(
            f"Peek: {name}", ft.Icons.VISIBILITY_OUTLINED, partial(hands.peek, self, player), "plain"
        )
        return kit.panel(
            kit.row(
                kit.ship(player),
                kit.column(
                    kit.text(short_name(game, player), bold=True, lines=1),
                    kit.note(", ".join(filter(None, facts))),
                    gap=1,
                    expand=True,
                ),
                lean.Semantics(content=clout(len(held), 32), exclude_semantics=True),
                peek if self.shell.may_peek(player) else None,
                kit.button("Draw or use", partial(self._open_uses, player), name=f"Draw or use: {name}"),
                gap=t.GAP,
            ),
            kit.spoken(f"{name} holds {known}", kit.wrap([token(each.face, 26) for each in held], t.TIGHT))
            if known
            else None,
            padding=ft.Padding.only(left=t.PAD, top=t.TIGHT, right=t.TIGHT, bottom=t.TIGHT),
        )

    @sheet()
    def _open_uses(self, player: int) -> Titled:
        game = self.game
        physical = any(not each.recorded for each in game.clout.held(player)[:1])
        draws = kit.chips(range(1, 7), None, lambda count: DrawClout(player=player, count=count), name="Draw {}")
        spend = hands.face_buttons(lambda face: DiscardClout(player=player, face=face), "Spend as {}")
        return f"{game.name(player)}'s Clout", [
            kit.heading("Draw" + (", and 1 more for Political Clout" if extra_draws(game, player) else "")),
            kit.even(draws, t.TIGHT),
            kit.section("Spend one for its role", [spend]) if physical else None,
            *ability_lines(self, player),
            kit.item("Recon", "Take any one token", partial(hands.open_recon, self, player), lead=ft.Icons.SEARCH),
        ]
