"""Choosing a planet to annex in a Politics role."""

from functools import partial

import flet as ft

from companion.core.text import capital
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.state import Politics, Proposal
from companion.oblivion.play import empires, politics, position
from companion.oblivion.play.resolution import Resolution, annexes, resolution
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.oblivion.cards.tiles import planet_tile
from companion.ui.oblivion.empire.planets import another_face_down
from companion.ui.oblivion.table.costs import proposing
from companion.ui.oblivion.tabs import OblivionScreen


def choose_annex(screen: OblivionScreen, role: Politics, now: Resolution) -> kit.Action:
    """With no face-down planet told, its cost matters only once the Leader's cards are counted."""
    if now.start.planets or not role.assumed or any(each.kind == "annex" for each in now.proposals):
        return partial(open_annex, screen)
    return politics.choosing(screen.game, role, annexes(now)[0])


def _choice(screen: OblivionScreen, role: Politics, now: Resolution, proposal: Proposal) -> ft.Control | None:
    """A planet that has been told is shown as a card, and any other by the cost that is printed on it."""
    at = next((at for at, offer in now.steps if offer.proposal == proposal), now.end)
    price, target = position.price(at, proposal), position.target_of(now.start, proposal)
    planet = empires.find_planet(screen.game, role.leader, proposal.planet)
    if target is None or (price == NO_COST and planet is None):
        return None
    cost = "No Annex cost" if price == NO_COST else "What does it cost?" if price == UNTOLD else f"Costs {price}"
    cost += ", by Traditional Victory" if proposal.bonus else ""
    name, move = f"{capital(target.name)}. {cost}", proposing(screen, role, proposal)
    chosen = proposal in (role.declared, *now.proposals)
    if proposal.printed:
        return kit.chip(str(proposal.printed), move, chosen, name=name)
    label = f"{planet.label if planet else 'Any planet' if proposal.bonus else 'None printed'}\n{cost}"
    return planet_tile(name, move, planet.type if planet else None, None, label, up=False, chosen=chosen)


@sheet()
def open_annex(screen: OblivionScreen) -> Titled:
    heading, role = "Annex which planet?", screen.game.politics
    if role is None:
        return heading, [kit.note("The Politics role is over.")]
    now = resolution(screen.game, role)
    choices = {each: _choice(screen, role, now, each) for each in annexes(now, every_cost=True)}
    keys = [choice for each, choice in choices.items() if each.printed]
    return heading, [
        kit.panel(kit.text("The Annex cost on its back", center=True), kit.even(keys, 2)) if keys else None,
        kit.grid((choice for each, choice in choices.items() if not each.printed), 3),
        another_face_down(screen, role.leader, partial(open_annex, screen)),
    ]
