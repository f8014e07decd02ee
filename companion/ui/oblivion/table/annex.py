"""Choosing a planet to annex in a Politics role."""

from functools import partial

import flet as ft

from companion.core.text import continued
from companion.oblivion.model.state import Politics, Proposal
from companion.oblivion.play import position
from companion.oblivion.play.politics import Declare, Enact
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.planets import ANNEX_COSTS, open_face_down
from companion.ui.oblivion.tabs import OblivionScreen


def open_annex(screen: OblivionScreen) -> None:
    printed = position.USUAL_ANNEX_COST

    def choose(cost: int) -> None:
        nonlocal printed
        printed = cost

    def body() -> list[ft.Control | None]:
        game = screen.game
        if game.politics is None:
            return [kit.note("The Politics role is over.")]
        at = position.position_of(game, game.politics.leader)
        proposals = [each for each in position.proposals(at) if each.kind == "annex"]
        if at.planets is not None:
            add = partial(open_face_down, screen, game.politics.leader, partial(open_annex, screen))
            lines = [_line(game.politics, at, each) for each in proposals]
            return [*lines, kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD)]
        proposals = [each.but(printed=printed) if each.printed else each for each in proposals]
        costs = kit.chips(ANNEX_COSTS, printed, lambda cost: partial(choose, cost), name="Printed cost {}")
        lines = [_line(game.politics, at, each) for each in proposals if position.price(at, each) is not None]
        return [kit.heading("The Annex cost printed on the planet"), kit.even(costs, t.TIGHT), *lines]

    screen.shell.sheet("Annex a planet", body)


def _line(role: Politics, at: position.Position, proposal: Proposal) -> ft.Control:
    price, what = position.price(at, proposal), position.describe(at, proposal)
    detail = (
        "No Annex cost" if price is None else f"Costs {price}" + (", by Traditional Victory" if proposal.bonus else "")
    )
    gathering = role.declared is not None and not role.spending
    look: kit.Look = "plain" if price is None else "primary"
    enact = kit.button("Annex", Enact(proposal=proposal), look, name=f"Do: {continued(what)}, {continued(detail)}")
    declare = kit.button("Declare", Declare(proposal=proposal), name=f"Declare: {what}")
    buttons = kit.row(None if role.done or role.spending else declare, None if gathering else enact, gap=t.TIGHT)
    name = what.removeprefix("annex ")
    return kit.item(name[0].upper() + name[1:], detail, trail=buttons)
