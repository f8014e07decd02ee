"""The button that a card's reminder gets: it leads to where the thing is chosen or recorded."""

from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.state import Chore, Planet, Tech
from companion.oblivion.play import abilities, agendas, empires, raids, tasks
from companion.oblivion.play.abilities import Campaign, OrderAgenda
from companion.ui.kit import kit
from companion.ui.oblivion.box import planet_form
from companion.ui.oblivion.clout import hands
from companion.ui.oblivion.empire import planets
from companion.ui.oblivion.empire.keys import open_flips
from companion.ui.oblivion.empire.techs import open_techs
from companion.ui.oblivion.table.actions import ActionSheet
from companion.ui.oblivion.table.agenda_sheets import resource_chips
from companion.ui.oblivion.tabs import OblivionScreen


def way_to_do(screen: OblivionScreen, chore: Chore) -> tuple[str, kit.Action] | None:
    """None where nothing tracked depends on it."""
    player = chore.player
    flip = partial(open_flips, screen, player)
    ways: dict[str, tuple[str, kit.Action]] = {
        "resource": ("Choose", partial(_resource, screen, chore)),
        "executive": ("Choose", partial(_executive, screen, chore)),
        "discard": ("Choose", partial(hands.discard, screen, player)),
        "recon": ("Choose", partial(hands.open_recon, screen, player)),
        "campaign": ("Choose", partial(_campaign, screen, chore)),
        "claim": ("Record", flip),
        "flip": ("Record", flip),
        "annex": ("Record", flip),
        "planet": ("Record", partial(planets.open_face_down, screen, player)),
        "tech": ("Record", partial(open_techs, screen, player, abilities.FREE_TECH_COST)),
        "action": ("Record", partial(ActionSheet, screen, player)),
        "take": ("Choose", partial(ActionSheet, screen, player)),
        "return": ("Choose", partial(ActionSheet, screen, player, by=1)),
        **dict.fromkeys(("seize", "conquer", "destroy"), ("Choose", partial(_raid, screen, chore))),
    }
    return ways.get(chore.task) if tasks.is_tracked(screen.game, chore.task) else None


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
                kit.item(each.label, planet_form.details(each), Campaign(player=chore.player, planet=each.id))
                for each in backs
            ),
            kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD),
        ]

    screen.shell.sheet(cards.by_key()[chore.source].name, body)


def _raid(screen: OblivionScreen, chore: Chore) -> None:
    def choice(victim: int, target: Planet | Tech | None) -> ft.Control:
        game = screen.game
        name, move = (
            game.name(victim),
            raids.Raid(player=chore.player, victim=victim, target=target.id if target else None),
        )
        if target is None:
            label = f"{name}: one that was not entered"
        else:
            label = f"{name}: {target.label if isinstance(target, Planet) else empires.tech_name(target)}"
        return kit.item(label, f"Takes {raids.reparations(game, victim)} Influence", move, lead=kit.ship(victim))

    def body() -> list[ft.Control | None]:
        victims = raids.victims(screen.game, chore)
        known = [choice(victim, target) for victim in victims for target in raids.targets(screen.game, chore, victim)]
        return [*known, *(choice(victim, None) for victim in victims)]

    screen.shell.sheet(cards.by_key()[chore.source].name, body)
