"""The button that a card's reminder gets: it leads to where the thing is chosen or recorded."""

from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.state import Chore
from companion.oblivion.play import abilities, agendas
from companion.oblivion.play.abilities import Campaign, OrderAgenda, SettleChore
from companion.ui.kit import kit
from companion.ui.oblivion import hands, planets
from companion.ui.oblivion.actions import ActionSheet
from companion.ui.oblivion.table.agenda_sheets import resource_chips
from companion.ui.oblivion.table.annex import open_annex
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.oblivion.techs import open_techs

FREE_TECH_COST = 3


def way_to_do(screen: OblivionScreen, chore: Chore) -> tuple[str, kit.Action] | None:
    """None where nothing tracked depends on it."""
    game, player = screen.game, chore.player
    tracking = game.tracking
    ways: dict[str, tuple[object, str, kit.Action]] = {
        "resource": (True, "Choose", partial(_resource, screen, chore)),
        "executive": (True, "Choose", partial(_executive, screen, chore)),
        "claim": (game.politics, "Choose", partial(open_annex, screen)),
        "discard": (tracking.clout, "Choose", partial(hands.discard, screen, player)),
        "recon": (tracking.clout, "Choose", partial(hands.open_recon, screen, player)),
        "campaign": (tracking.empires, "Choose", partial(_campaign, screen, chore)),
        "flip": (tracking.empires, "Record", partial(planets.open_flip, screen, player)),
        "annex": (tracking.empires, "Record", partial(planets.open_flip, screen, player)),
        "planet": (tracking.empires, "Record", partial(planets.open_face_down, screen, player)),
        "tech": (tracking.empires, "Record", partial(open_techs, screen, player, FREE_TECH_COST)),
        "action": (tracking.turns, "Action", partial(ActionSheet, screen)),
    }
    wanted, label, action = ways.get(chore.task, (False, "", strike_off(chore)))
    return (label, action) if wanted else None


def strike_off(chore: Chore) -> SettleChore:
    return SettleChore(chore=chore)


def _resource(screen: OblivionScreen, chore: Chore) -> None:
    def body() -> list[ft.Control | None]:
        game = screen.game
        for slot, card in enumerate(game.board.active):
            if card and card.number and cards.agendas()[card.number].key == chore.source:
                return resource_chips(game, slot)
        return [kit.note("That Agenda is no longer active.")]

    screen.shell.sheet(cards.by_key()[chore.source].name, body)


def _executive(screen: OblivionScreen, chore: Chore) -> None:
    def body() -> list[ft.Control | None]:
        game = screen.game
        return [
            kit.item(
                f"Activate {agendas.label(game.board.upcoming[slot])}",
                f"Slot {slot + 1}",
                OrderAgenda(player=chore.player, slot=slot),
            )
            for slot in abilities.within_reach(game, chore)
        ]

    screen.shell.sheet(cards.by_key()[chore.source].name, body)


def _campaign(screen: OblivionScreen, chore: Chore) -> None:
    def body() -> list[ft.Control | None]:
        backs = [planet for planet in screen.game.players[chore.player].planets if not planet.up]
        add = partial(planets.open_face_down, screen, chore.player, partial(_campaign, screen, chore))
        return [
            *(
                kit.item(each.label, planets.details(each), Campaign(player=chore.player, planet=each.id))
                for each in backs
            ),
            kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD),
        ]

    screen.shell.sheet(cards.by_key()[chore.source].name, body)
