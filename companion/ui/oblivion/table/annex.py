"""Choosing a planet to annex in a Politics role."""

from functools import partial

import flet as ft

from companion.core.text import capital
from companion.oblivion.model.costs import NO_COST, UNTOLD
from companion.oblivion.play import politics, position
from companion.oblivion.play.resolution import annexes, resolution
from companion.ui.kit import kit
from companion.ui.oblivion.planets import open_face_down
from companion.ui.oblivion.table.costs import proposing
from companion.ui.oblivion.tabs import OblivionScreen


def choose_annex(screen: OblivionScreen) -> kit.Action | None:
    """With no face-down planet told, its cost matters only once the Leader's cards are counted."""
    game, role = screen.game, screen.game.politics
    if role is None:
        return None
    if position.position_of(game, role.leader).planets or not role.assumed:
        return partial(open_annex, screen)
    now = resolution(game, role)
    chosen = [each for each in now.proposals if each.kind == "annex"]
    return partial(open_annex, screen) if chosen else politics.choosing(game, role, annexes(now)[0])


def open_annex(screen: OblivionScreen) -> None:
    def body() -> list[ft.Control | None]:
        game, role = screen.game, screen.game.politics
        if role is None:
            return [kit.note("The Politics role is over.")]
        now = resolution(game, role)
        lines: list[ft.Control | None] = []
        for proposal in annexes(now, every_cost=True):
            at = next((at for at, offer in now.steps if offer.proposal == proposal), now.end)
            price, target = position.price(at, proposal), position.target_of(now.start, proposal)
            if target is None or (price == NO_COST and not now.start.planets):
                continue
            detail = (
                "No Annex cost" if price == NO_COST else "What does it cost?" if price == UNTOLD else f"Costs {price}"
            )
            detail += ", by Traditional Victory" if proposal.bonus else ""
            chosen = proposal in (role.declared, *now.proposals)
            mark = kit.icon(ft.Icons.CHECK) if chosen else None
            move = proposing(screen, role, proposal)
            lines.append(kit.item(capital(target.name), detail, move, trail=mark, selected=chosen))
        add = partial(open_face_down, screen, role.leader, partial(open_annex, screen))
        lines.append(kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD))
        return lines

    screen.shell.sheet("Annex which planet?", body)
