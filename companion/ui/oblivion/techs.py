"""Entering a technology, from the lists or by value."""

from functools import partial

import flet as ft

from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.state import Tech
from companion.oblivion.model.words import title
from companion.oblivion.play import empires
from companion.oblivion.play.empires import AddTech
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.tabs import OblivionScreen

BY_VALUE = "By value"


def _groups(card: TechCard) -> list[str]:
    return [title(stack) for stack in card.stacks] or [title(card.box)]


def open_techs(screen: OblivionScreen, player: int, cost: int | None = None) -> None:
    """With `cost`, only the technologies of that price."""
    group, permanent = "Prestige", False

    def show(chosen: str, keep: bool) -> None:
        nonlocal group, permanent
        group, permanent = chosen, keep

    def choice(card: TechCard) -> ft.Control:
        tech = empires.tech_from_card(card)
        taken = empires.copies_left(screen.game, card) <= 0
        facts = [f"Cost {card.cost}", f"worth {empires.tech_influence(screen.game, tech)}", *["taken"] * taken]
        words = kit.column(
            kit.text(card.name, t.SMALL, t.MUTED if taken else t.TEXT),
            kit.text(", ".join(facts), t.TINY, t.MUTED),
            gap=1,
            expand=True,
        )
        return kit.tappable(
            f"{card.name}, {', '.join(facts)}", kit.row(words), AddTech(player=player, tech=tech), color=t.PANEL
        )

    def body() -> list[ft.Control | None]:
        offered = [card for card in empires.techs_in_game(screen.game) if cost in (None, card.cost)]
        groups = [*dict.fromkeys(each for card in offered for each in _groups(card)), BY_VALUE]
        tabs = kit.wrap(kit.chips(groups, group, lambda chosen: partial(show, chosen, permanent)), t.TIGHT)
        if group == BY_VALUE:
            values = kit.chips(
                range(6),
                None,
                lambda value: AddTech(player=player, tech=Tech(influence=value, permanent=permanent)),
                name="Worth {}",
            )
            keep = kit.switch("Permanent", permanent, lambda on: partial(show, group, on))
            return [tabs, keep, kit.heading("Its Influence"), kit.even(values, t.TIGHT)]
        listed = sorted((card for card in offered if group in _groups(card)), key=lambda card: (card.cost, card.name))
        guessed = any(card.influence is None for card in listed)
        note = "What Oblivion's technologies are worth is a table setting: check against your box."
        return [tabs, kit.grid(map(choice, listed), 2, t.TIGHT), kit.note(note) if guessed else None]

    screen.shell.sheet(f"{screen.game.name(player)} gets a technology", body)
