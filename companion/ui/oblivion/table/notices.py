"""The lines that tell the table what to know or do now, most pressing first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import flet as ft

from companion.core.text import continued
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.narration import ROLE, SLID
from companion.oblivion.play import ending
from companion.oblivion.play.influence import CloseTrade
from companion.oblivion.play.reminders import Reminder, reminders
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import planets
from companion.ui.oblivion.table import chores
from companion.ui.oblivion.table.agenda_sheets import name_all, unnamed
from companion.ui.oblivion.tabs import OblivionScreen

LOOK_BACK = 8
"""Entries searched for something still to do on the real table."""
_TONES = {
    "ask": (t.ACCENT_SOFT, ft.Icons.TOUCH_APP),
    "todo": (t.GOOD_SOFT, ft.Icons.BACK_HAND),
    "end": (t.GOLD_SOFT, ft.Icons.HOURGLASS_BOTTOM),
    "rule": (t.PANEL, ft.Icons.GAVEL),
    "hint": (t.PANEL, ft.Icons.INFO_OUTLINE),
}


@dataclass(frozen=True)
class Notice:
    text: str
    tone: Literal["ask", "todo", "end", "rule", "hint"]
    reminder: Reminder | None = None
    closes_trade: bool = False
    unknown_planet: tuple[int, Planet] | None = None
    names_cards: bool = False


def notices(screen: OblivionScreen) -> tuple[Notice, ...]:
    game = screen.game
    reminded = reminders(game)
    asks = [Notice(each.text, "ask", each) for each in reminded if each.chore or each.replies]
    pressing = [each for each in asks if each.reminder and each.reminder.chore]
    rules = [Notice(each.text, "rule", each) for each in reminded if not each.chore and not each.replies]
    others = [each for each in asks if each not in pressing]
    end = _end(game, screen.shell.viewer)
    found = (*pressing, *_todo(screen), *others, *_mode(game), *end, *_unknown_planets(game), *rules)
    return found or (_hint(screen),)


def _mode(game: Game) -> list[Notice]:
    role = game.politics
    if role and role.declared is None:
        more = "another Agenda, or Done" if role.done else "the Agenda to activate or dismiss"
        draws = ". Followers draw Clout with their +." if game.tracking.clout else ""
        return [Notice(f"Tap {more}{draws}", "ask")]
    if game.turn.traded is not None and game.tracking.influence:
        return [Notice("Tap the Influence that each trader earned", "ask", closes_trade=True)]
    return []


def _todo(screen: OblivionScreen) -> list[Notice]:
    """What the latest automatic change asks of the real table, until the next role is led."""
    for entry in screen.table.recent(screen.shell.viewer, LOOK_BACK):
        if todo := [line.todo for line in entry.lines if line.todo]:
            dealt = any(line.mark == SLID for line in entry.lines)
            return [Notice(". ".join(todo), "todo", names_cards=dealt and len(unnamed(screen.game)) > 1)]
        if any(line.mark == ROLE for line in entry.lines):
            break
    return []


def _end(game: Game, viewer: int | None) -> list[Notice]:
    trigger, left = game.ending.trigger, ending.turns_left(game)
    if trigger is None or left is None:
        return [Notice(warning, "end")] if (warning := ending.warning(game)) else []
    cause = f"The end is triggered: {ending.cause(trigger)}."
    if game.ending.over:
        return [Notice("The game is over. Tap Final score.", "end")]
    if not game.tracking.turns:
        return [Notice(f"{cause} Finish this round, then play one more.", "end")]
    player = game.turn.player
    if left[player] > 1:
        return [Notice(f"{cause} Finish this round, then play one more.", "end")]
    yours = "This is your last turn." if viewer == player else f"{game.name(player)}, this is your last turn."
    return [Notice(f"{yours} {'Tap End turn to finish the game.' if sum(left) == 1 else cause}", "end")]


def _unknown_planets(game: Game) -> list[Notice]:
    return [
        Notice(
            f"{game.name(player)}: what is the annexed {continued(planet.label)} worth?",
            "ask",
            unknown_planet=(player, planet),
        )
        for player in game.seats
        for planet in game.players[player].planets
        if game.tracking.empires and planet.up and planet.influence is None
    ]


def _hint(screen: OblivionScreen) -> Notice:
    game = screen.game
    if latest := screen.table.recent(screen.shell.viewer, 1):
        return Notice(latest[0].headline, "hint")
    first = f"the role that {kit.short(game.name(game.turn.player))} leads"
    advice = f"Tap {first if game.tracking.turns else 'Politics whenever someone leads it'}."
    several = len(unnamed(game)) > 1
    return Notice(f"{advice} Name the Agendas now or later." if several else advice, "hint", names_cards=several)


def notice_line(screen: OblivionScreen, notice: Notice, more: Sequence[Notice] = ()) -> ft.Control:
    """With `more`, a button at its end opens every notice."""
    color, symbol = _TONES[notice.tone]
    buttons = _buttons(screen, notice)
    if more:
        count = kit.text(f"+{len(more)}", t.SMALL, t.ACCENT, bold=True)
        face = kit.column(count, kit.text("more", t.TINY, t.ACCENT), gap=0, center=True)
        buttons.append(kit.tappable(f"{len(more)} more to know", face, partial(_open_all, screen), padding=0))
    words = ft.Container(
        kit.text(notice.text, t.SMALL + (len(notice.text) < 44 and not buttons)),
        padding=ft.Padding.symmetric(vertical=2),
        expand=True,
    )
    strut = ft.Container(kit.icon(symbol, 18, t.TEXT), height=t.TARGET, width=30, alignment=ft.Alignment.CENTER_RIGHT)
    below = len(buttons) > 3
    content = kit.row(strut, words, *([] if below else buttons), gap=t.TIGHT + 2)
    line = ft.Container(
        kit.column(content, kit.even(buttons, t.TIGHT), gap=0) if below else content,
        bgcolor=color,
        border_radius=t.RADIUS,
        padding=ft.Padding.only(right=0 if buttons else t.GAP),
    )
    return ft.Semantics(content=line, container=True)


def _buttons(screen: OblivionScreen, notice: Notice) -> list[ft.Control]:
    if notice.closes_trade:
        return [kit.button("Done", CloseTrade(), "primary")]
    if notice.names_cards:
        return [kit.button("Name all", partial(name_all, screen))]
    if notice.unknown_planet:
        return [kit.button("Record", partial(planets.open_flip, screen, *notice.unknown_planet), "primary")]
    reminder = notice.reminder
    if reminder is None:
        return []
    if reminder.chore:
        done = kit.icon_button(f"Done: {reminder.text}", ft.Icons.CHECK, chores.strike_off(reminder.chore))
        way = chores.way_to_do(screen, reminder.chore)
        return [kit.button(*way, "primary", name=f"{way[0]}: {reminder.text}") if way else done]
    if not reminder.replies:
        return [
            kit.icon_button(
                f"Why: {reminder.text}", ft.Icons.HELP_OUTLINE, partial(screen.shell.explain, reminder.source)
            )
        ]
    if len(reminder.replies) == 1:
        reply = reminder.replies[0]
        return [kit.button(reply.label, reply.move, "primary", name=f"{reply.label}: {reminder.text}")]
    return [
        kit.tappable(
            f"{reply.label} for {screen.game.name(reply.player)}: {reminder.text}",
            kit.column(kit.seat_disc(reply.player, 22), kit.text(reply.label, t.TINY), gap=1, center=True),
            reply.move,
            padding=0,
        )
        for reply in reminder.replies
    ]


def _open_all(screen: OblivionScreen) -> None:
    def body() -> list[ft.Control | None]:
        lines: list[ft.Control | None] = [notice_line(screen, each) for each in notices(screen)]
        waiting = [chore for chore in screen.game.chores if chores.way_to_do(screen, chore)]
        return [
            *lines,
            kit.button("Skip the first choice", chores.strike_off(waiting[0]), "quiet") if waiting else None,
        ]

    screen.shell.sheet("Right now", body)
