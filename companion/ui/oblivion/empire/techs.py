"""Entering any technology, whatever the planets allow: from its stack, or by value."""

from functools import partial

import flet as ft

from companion.oblivion.model.cards import Printing, TechCard
from companion.oblivion.model.state import Tech
from companion.oblivion.model.words import title
from companion.oblivion.play import empires, research
from companion.oblivion.play.empires import AddTech
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion.cards.tiles import tech_tile
from companion.ui.oblivion.tabs import OblivionScreen

BY_VALUE, NO_STACK = "By value", "Other"


def _stack(copy: Printing) -> str:
    return title(copy.stack) if copy.stack else NO_STACK


def _in_stack(offered: list[TechCard], stack: str) -> list[TechCard]:
    """Each card with only its copies in that stack, the cheapest first."""
    there = (card.but(printed=tuple(copy for copy in card.printed if _stack(copy) == stack)) for card in offered)
    return sorted((card for card in there if card.printed), key=lambda card: (card.cost or 0, card.name))


@sheet()
def open_techs(
    screen: OblivionScreen,
    player: int,
    cost: int | None = None,
    then: Route | None = None,
    instead: int = 0,
    group: str = "Prestige",
    permanent: bool = False,
) -> Titled:
    """With `cost`, only the technologies of that price. `instead` is the id of one that was told by its value."""
    game, show = screen.game, partial(open_techs, screen, player, cost, then, instead)

    def add(tech: Tech) -> kit.Action:
        return partial(screen.play, AddTech(player=player, tech=tech.but(id=instead)), then)

    def choice(card: TechCard) -> ft.Control:
        worth = research.worth(card, game.settings)
        cost, taken = f"Cost {card.cost or '?'}", "" if research.copies_left(game, card) else ", taken"
        action = add(empires.tech_from_card(card))
        return tech_tile(f"{card.name}, {cost}, worth {worth}{taken}", action, worth, f"{card.name}\n{cost}{taken}")

    heading = f"{game.name(player)} gets a technology"
    offered = [card for card in research.techs_in_game(game) if cost in (None, card.cost)]
    stacks = sorted({_stack(copy) for card in offered for copy in card.printed})
    shown = _in_stack(offered, group)
    tabs = kit.wrap(kit.chips([*stacks, BY_VALUE], group, partial(show, permanent=permanent)), t.TIGHT)
    if not shown:
        values = kit.chips(
            range(6), None, lambda value: add(Tech(influence=value, permanent=permanent)), name="Worth {}"
        )
        keep = kit.switch("Permanent", permanent, partial(show, group))
        return heading, [tabs, keep, kit.heading("Its Influence"), kit.even(values, t.TIGHT)]
    guessed = any(card.influence is None for card in shown)
    note = "No source gives what some of these are worth. Check your cards, and correct them in My box."
    return heading, [tabs, kit.grid(map(choice, shown), 3, t.TIGHT), kit.note(note) if guessed else None]
