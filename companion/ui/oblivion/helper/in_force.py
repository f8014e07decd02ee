"""In force now: what cards change for one player."""

from functools import partial

import flet as ft

from companion.core.text import signed
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import modifiers
from companion.oblivion.helper.modifiers import COST_ROLES, TOPICS, Modifier
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROLES, Role, title
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.looks import role_disc


def in_force(screen: GameScreen[Game], player: int, answers: parts.Answers) -> ft.Control:
    game, inquiry = screen.game, Inquiry(answers)
    found = modifiers.modifiers(game, player)
    changes = {title(of): sum(by for _, by in modifiers.cost_changes(game, player, of)) for of in COST_ROLES}
    hand = modifiers.hand_size(game, player, inquiry)
    figures = [_figure(label, signed(by) if by else "±0", f"{label} costs", by) for label, by in changes.items()]
    figures.append(_figure("Hand", str(hand), "Hand size", modifiers.HAND_SIZE - hand))
    lines: list[ft.Control] = []
    for topic in TOPICS:
        if under := [_line(screen, modifier) for modifier in found if modifier.topic == topic]:
            lines += [kit.heading(topic), *under]
    return kit.column(
        kit.even(figures, t.TIGHT),
        *parts.questions(inquiry.asked.values(), answers),
        kit.heading("Tap a role for what changes it"),
        kit.grid([_role(screen, player, role, found) for role in ROLES], 4, t.TIGHT),
        *lines,
        *map(kit.note, modifiers.unknowns(game)),
    )


def _figure(label: str, value: str, name: str, worse_by: int) -> ft.Control:
    color, ink = (t.BAD_SOFT, t.BAD) if worse_by > 0 else (t.GOOD_SOFT, t.GOOD) if worse_by else (None, t.MUTED)
    face = kit.column(kit.text(value, t.TITLE, ink, bold=True), kit.text(label, t.TINY, lines=1), gap=0, center=True)
    box = ft.Container(face, bgcolor=color, border_radius=t.RADIUS, padding=ft.Padding.symmetric(vertical=t.GAP))
    return kit.spoken(f"{name}: {'as printed' if value == '±0' else value}", box)


def _role(screen: GameScreen[Game], player: int, role: Role, found: list[Modifier]) -> ft.Control:
    changes = sum(role in modifier.roles for modifier in found)
    mark = kit.row(
        role_disc(role, 24), kit.icon(ft.Icons.AUTO_AWESOME, 16, t.GOLD) if changes else None, gap=t.TIGHT, center=True
    )
    name = f"What changes {title(role)}: {changes or 'nothing'}"
    return parts.tile(title(role), mark, partial(_open_role, screen, player, role), name=name)


def _open_role(screen: GameScreen[Game], player: int, role: Role) -> None:
    def body() -> list[ft.Control | None]:
        found = [modifier for modifier in modifiers.modifiers(screen.game, player) if role in modifier.roles]
        rule = partial(screen.shell.explain, "politics-role" if role == "politics" else role)
        return [
            *(_line(screen, modifier, in_full=True) for modifier in found),
            None if found else kit.item(f"No card that the app knows of changes {title(role)}."),
            *map(kit.note, modifiers.unknowns(screen.game)),
            kit.button(f"How {title(role)} works", rule, symbol=ft.Icons.MENU_BOOK_OUTLINED),
        ]

    screen.shell.sheet(f"{title(role)} for {screen.game.name(player)}", body)


def _line(screen: GameScreen[Game], modifier: Modifier, *, in_full: bool = False) -> ft.Control:
    card = cards.by_key().get(modifier.rule)
    more = f". {card.text}" if in_full and isinstance(card, cards.AgendaCard) and modifier.topic != "Also" else ""
    lead = role_disc(modifier.roles[0], 24) if len(modifier.roles) == 1 else _ICONS[modifier.topic]
    named_after_it = isinstance(card, cards.AgendaCard) and modifier.topic in ("Costs", "Free symbols")
    source = "An Active Agenda" if named_after_it else modifier.source
    return kit.item(modifier.text, source + more, partial(screen.shell.explain, modifier.rule), lead=lead)


_ICONS = {
    "Costs": ft.Icons.SELL_OUTLINED,
    "Not allowed": ft.Icons.BLOCK,
    "Free symbols": ft.Icons.ADD_CIRCLE_OUTLINE,
    "Translators": ft.Icons.ALT_ROUTE,
    "Hand size": ft.Icons.STYLE_OUTLINED,
    "Influence": ft.Icons.STAR_ROUNDED,
    "Actions": ft.Icons.BOLT,
    "Also": ft.Icons.INFO_OUTLINE,
}
