"""The button that a card's reminder gets: it leads to where the thing is chosen or recorded."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.state import Chore, Planet, Tech, printed
from companion.oblivion.play import abilities, agendas, empires, raids, tasks
from companion.oblivion.play.abilities import Campaign, OrderAgenda
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box import planet_form
from companion.ui.oblivion.clout import hands
from companion.ui.oblivion.empire import planets
from companion.ui.oblivion.empire.keys import open_flips
from companion.ui.oblivion.empire.techs import open_techs
from companion.ui.oblivion.table.actions import open_actions
from companion.ui.oblivion.table.agenda_sheets import resource_chips
from companion.ui.oblivion.tabs import OblivionScreen


def way_to_do(screen: OblivionScreen, chore: Chore) -> tuple[str, kit.Action] | None:
    """None where nothing tracked depends on it."""
    player = chore.player
    flip = partial(open_flips, screen, player)
    ways: dict[str, tuple[str, kit.Action]] = {
        "resource": ("Choose", partial(_choose, screen, chore, _resources)),
        "executive": ("Choose", partial(_choose, screen, chore, _orders)),
        "discard": ("Choose", partial(hands.discard, screen, player)),
        "recon": ("Choose", partial(hands.open_recon, screen, player)),
        "campaign": ("Choose", partial(_choose, screen, chore, _campaigns)),
        "claim": ("Record", flip),
        "flip": ("Record", flip),
        "annex": ("Record", flip),
        "planet": ("Record", partial(planets.open_face_down, screen, player)),
        "tech": ("Record", partial(open_techs, screen, player, abilities.FREE_TECH_COST)),
        "action": ("Record", partial(open_actions, screen, player)),
        "take": ("Choose", partial(open_actions, screen, player)),
        "return": ("Choose", partial(open_actions, screen, player, by=1)),
        **dict.fromkeys(("seize", "conquer", "destroy"), ("Choose", partial(_choose, screen, chore, _raids))),
    }
    return ways.get(chore.task) if tasks.is_tracked(screen.game, chore.task) else None


@sheet()
def _choose(screen: OblivionScreen, chore: Chore, choices: Callable[[OblivionScreen, Chore], Parts]) -> Titled:
    return cards.by_key()[chore.source].name, choices(screen, chore)


def _resources(screen: OblivionScreen, chore: Chore) -> Parts:
    for slot, agenda in enumerate(map(printed, screen.game.board.active)):
        if agenda and agenda.key == chore.source:
            return [resource_chips(screen.game, slot)]
    return [kit.note("That Agenda is no longer active.")]


def _orders(screen: OblivionScreen, chore: Chore) -> Parts:
    return [
        kit.item(
            f"Activate {agendas.label(screen.game.board.upcoming[slot])}",
            f"Slot {slot + 1}",
            OrderAgenda(player=chore.player, slot=slot),
        )
        for slot in abilities.within_reach(screen.game, chore)
    ]


def _campaigns(screen: OblivionScreen, chore: Chore) -> Parts:
    backs = (
        kit.item(each.label, planet_form.details(each), Campaign(player=chore.player, planet=each.id))
        for each in screen.game.players[chore.player].planets
        if not each.up
    )
    return [*backs, planets.another_face_down(screen, chore.player, partial(_choose, screen, chore, _campaigns))]


def _raids(screen: OblivionScreen, chore: Chore) -> Parts:
    game, victims = screen.game, raids.victims(screen.game, chore)

    def choice(victim: int, target: int | None, what: str) -> ft.Control:
        return kit.item(
            f"{game.name(victim)}: {what}",
            f"Takes {raids.reparations(game, victim)} Influence",
            raids.Raid(player=chore.player, victim=victim, target=target),
            lead=kit.ship(victim),
        )

    def label(card: Planet | Tech) -> str:
        name = card.label if isinstance(card, Planet) else empires.tech_name(card)
        return name if card.influence is None else f"{name}, worth {card.influence}"

    known = (choice(victim, each.id, label(each)) for victim in victims for each in raids.targets(game, chore, victim))
    return [*known, *(choice(victim, None, "one that was not entered") for victim in victims)]
