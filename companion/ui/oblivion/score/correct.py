"""What can be corrected of a result, beside the scores and what any game has."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.text import listed
from companion.oblivion.model.words import OPTION_NAMES
from companion.oblivion.score import scoring, share, telling
from companion.oblivion.score.filling import NameWinners, SetExpansions
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import details

Record = Callable[[Move], Awaitable[None]]
"""Plays a move that records the result, and shows it."""


def corrections(screen: OblivionScreen, tie_break: kit.Action, record: Record) -> Parts:
    game, scores = screen.game, scoring.sheet_of(screen.game)
    tied = scoring.tied(scores.lines) if scores.outcome == "points" else ()
    counts = {game.name(player): scoring.tie_break(scores.lines[player]) for player in tied}
    counted = listed(f"{name} {'not counted' if held is None else held}" for name, held in counts.items())
    boxes = ", ".join(share.option_names(game.options)) or "Oblivion only"
    winner = telling.headline(game.names, scores)
    return [
        kit.item("Tie-break", counted, tie_break, lead=ft.Icons.BALANCE) if tied else None,
        kit.item("Winner", winner, partial(ask_winners, screen, record), lead=ft.Icons.EMOJI_EVENTS_OUTLINED),
        kit.item("Expansions", boxes, partial(_ask_expansions, screen), lead=ft.Icons.EXTENSION_OUTLINED),
        *details.rows(screen),
    ]


@sheet()
def ask_winners(screen: OblivionScreen, record: Record, chosen: frozenset[int] = frozenset()) -> Titled:
    def line(player: int) -> ft.Control:
        mark = kit.icon(ft.Icons.CHECK_BOX if player in chosen else ft.Icons.CHECK_BOX_OUTLINE_BLANK, 24)
        toggle = partial(ask_winners, screen, record, chosen ^ {player})
        return kit.item(
            screen.game.name(player), "", toggle, lead=kit.ship(player), trail=mark, selected=player in chosen
        )

    by_scores = "Go by the scores" if scoring.all_known(scoring.sheet_of(screen.game).lines) else "Nobody knows"
    return "Who won?", [
        *map(line, screen.game.seats),
        kit.button("Save", partial(record, NameWinners(winners=tuple(chosen))) if chosen else None, "primary"),
        kit.button(by_scores, partial(record, NameWinners(winners=None))),
    ]


@sheet(stay=True)
def _ask_expansions(screen: OblivionScreen) -> Titled:
    def change(option: str, on: bool) -> Move:
        return SetExpansions(options=screen.game.options.but(**{option: on}))

    offered = ("escalation", "exotica", "base_game") if screen.game.scored_only else ("escalation", "exotica")
    return "Played with", [
        kit.switch(OPTION_NAMES[each], getattr(screen.game.options, each), partial(change, each)) for each in offered
    ]
