"""The line that talks a newcomer through a sample game's first Politics role, wherever their taps lead."""

from typing import NamedTuple

import flet as ft

from companion.core.text import count
from companion.oblivion.mending.lately import politics_begun
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game, Politics, Turn
from companion.oblivion.model.words import title
from companion.oblivion.play import turns
from companion.oblivion.play.resolution import Resolution, resolution
from companion.oblivion.sample import TEMPTING
from companion.ui.app.routes import HOME
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.pages import Outside
from companion.ui.oblivion.tabs import OblivionScreen

HEIGHT = 76
STEPS = 5


class Tip(NamedTuple):
    step: int
    """One more than `STEPS` when the role is done."""
    why: str
    do: str


def tip(game: Game, begun: list[Turn]) -> Tip | None:
    if game.ending.over or len(begun) > 1:
        return None
    if not begun:
        leader = turns.leads_next(game) if game.tracking.turns else None
        who = "Someone" if leader is None else game.name(leader)
        return Tip(1, f"{who} wants to change the rules, and leads the new role.", "Tap Politics, below.")
    if game.politics:
        return _during(game, game.politics)
    if (game.turn.round, game.turn.player) != (begun[0].round, begun[0].player):
        return None
    return Tip(
        STEPS + 1,
        "Any followers drew their Clout, and the Upcoming row slid to the right.",
        "That was Politics. Play on, or:",
    )


def _during(game: Game, role: Politics) -> Tip:
    now, name = resolution(game, role), game.name(role.leader)
    if now.standing == "undeclared":
        tempted = any(card and card.number == TEMPTING for card in game.board.upcoming)
        agenda = cards.agendas()[TEMPTING].name if tempted else "an Agenda"
        return Tip(2, "First, a proposal: activate, dismiss or annex. Each slot shows its cost.", f"Tap {agenda}.")
    if role.assumed:
        return Tip(3, f"The role card is 1 symbol, and {name} can boost with more.", f"Tap 2 in {name}'s row.")
    if not now.proposals:
        return _seeking_support(game, role, now)
    return Tip(5, _outcome(name, now), f"Tap {title(now.proposals[0].kind)}, at the bottom.")


def _seeking_support(game: Game, role: Politics, now: Resolution) -> Tip:
    waiting = [player for player in game.opponents(role.leader) if role.support[player] is None]
    if not waiting:
        return Tip(4, f"All have answered, and it is {now.short} short.", "Tap a cheaper Agenda, or give more.")
    name = game.name(waiting[0])
    why = f"Not enough yet. {name} can follow, and draws 1 Clout for each symbol given."
    return Tip(4, why, f"Tap 1 in {name}'s row.")


def _outcome(name: str, now: Resolution) -> str:
    if now.standing == "fails":
        return f"It fails, so {name} does one cheaper proposal."
    if now.standing == "forced":
        return f"{name} can make up the rest with {count(now.tokens, 'Clout token')}, and so must."
    return "The pool pays for it. Anyone left waiting dissents."


def line(screen: OblivionScreen) -> ft.Control | None:
    said = tip(screen.game, screen.table.read(politics_begun)) if screen.game.sample and not screen.mending else None
    if said is None:
        return None
    done = said.step > STEPS
    symbol = kit.icon(ft.Icons.CHECK_CIRCLE if done else ft.Icons.SCHOOL, 26, t.GOLD)
    mark = kit.column(symbol, None if done else kit.text(f"{said.step} of {STEPS}", t.TINY), gap=0, center=True)
    words = kit.column(kit.text(said.why, t.SMALL + 1), kit.text(said.do, color=t.GOLD, bold=True), gap=2, expand=True)
    place = "Done" if done else f"Step {said.step} of {STEPS}"
    may_leave = done and screen.shell.visitor.is_host
    onward = (
        kit.even([kit.button("Home", HOME), kit.button("New game", Outside.NEW(), "primary")]) if may_leave else None
    )
    return ft.Container(
        kit.column(kit.spoken(f"{place}. {said.why} {said.do}", kit.row(mark, words), live=True), onward),
        bgcolor=t.GOLD_SOFT,
        border=ft.Border.all(1.5, t.GOLD),
        border_radius=t.RADIUS,
        padding=t.GAP,
    )
