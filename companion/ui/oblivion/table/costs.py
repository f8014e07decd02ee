"""Asking for a cost that nobody has told: a planet's Annex cost, or Traditional Victory's."""

from functools import partial

from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.model.settings import VICTORY_COSTS
from companion.oblivion.model.state import Politics, Proposal
from companion.oblivion.play import empires, politics, position
from companion.oblivion.play.empires import SetPlanet
from companion.oblivion.play.resolution import resolution
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import ANNEX_COSTS
from companion.ui.oblivion.setup.settings import choose
from companion.ui.oblivion.tabs import OblivionScreen


def victory_costs(screen: OblivionScreen) -> Parts:
    settings = screen.game.settings
    chips = kit.chips(
        VICTORY_COSTS,
        settings.large_victory_cost,
        lambda cost: choose(screen, settings=settings.but(large_victory_cost=cost)),
        name="It costs {}",
    )
    return [kit.heading("What does Traditional Victory cost for 4-5 players?"), kit.grid(chips, 6, t.TIGHT)]


def cost_choices(screen: OblivionScreen, leader: int, proposal: Proposal) -> Parts:
    planet = empires.find_planet(screen.game, leader, proposal.planet)
    if planet is None:
        return victory_costs(screen)
    chips = kit.chips(
        [*ANNEX_COSTS, NO_COST],
        None,
        lambda cost: SetPlanet(player=leader, planet=planet.but(annex=cost)),
        name="Annex cost {}",
    )
    return [kit.heading(f"{planet.label}: what Annex cost is printed on it?"), kit.grid(chips, 4, t.TIGHT)]


def proposing(screen: OblivionScreen, role: Politics, proposal: Proposal) -> kit.Action:
    """A tap on a proposal. If it adds one of untold cost, that is asked for next."""
    move = politics.choosing(screen.game, role, proposal)
    withdraws = proposal in (role.declared, role.fallback, *role.further)
    if withdraws or position.price(resolution(screen.game, role).start, proposal) != UNTOLD:
        return move
    return partial(screen.play, move, partial(_ask_cost, screen, role.leader, proposal))


@sheet()
def _ask_cost(screen: OblivionScreen, leader: int, proposal: Proposal) -> Titled:
    later = kit.button("Later", screen.shell.close_sheet, "quiet")
    return "What does it cost?", [*cost_choices(screen, leader, proposal), later]
