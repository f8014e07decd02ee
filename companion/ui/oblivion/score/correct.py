"""What can be corrected of a result, beside the scores and what any game has."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.text import listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import OPTION_NAMES
from companion.oblivion.score import scoring, share, telling
from companion.oblivion.score.filling import NameWinners, SetExpansions
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.shared import details

Record = Callable[[Move], Awaitable[None]]
"""Plays a move that records the result, and shows it."""


def corrections(screen: GameScreen[Game], tie_break: kit.Action, record: Record) -> list[ft.Control | None]:
    game = screen.game
    sheet = scoring.sheet_of(game)
    tied = scoring.tied(sheet.lines) if sheet.outcome == "points" else ()
    counts = {game.name(player): scoring.tie_break(sheet.lines[player]) for player in tied}
    counted = listed(f"{name} {'not counted' if held is None else held}" for name, held in counts.items())
    boxes = ", ".join(share.option_names(game.options)) or "Oblivion only"
    winner = telling.headline(game.names, sheet)
    return [
        kit.item("Tie-break", counted, tie_break, lead=ft.Icons.BALANCE) if tied else None,
        kit.item("Winner", winner, partial(ask_winners, screen, record), lead=ft.Icons.EMOJI_EVENTS_OUTLINED),
        kit.item("Expansions", boxes, partial(_ask_expansions, screen), lead=ft.Icons.EXTENSION_OUTLINED),
        *details.rows(screen),
    ]


def ask_winners(screen: GameScreen[Game], record: Record) -> None:
    sheet = scoring.sheet_of(screen.game)
    chosen = set[int]()

    def line(player: int, name: str) -> ft.Control:
        mark = kit.icon(ft.Icons.CHECK_BOX if player in chosen else ft.Icons.CHECK_BOX_OUTLINE_BLANK, 24)
        toggle = partial(chosen.symmetric_difference_update, {player})
        return kit.item(name, "", toggle, lead=kit.ship(player), trail=mark, selected=player in chosen)

    by_scores = "Go by the scores" if scoring.all_known(sheet.lines) else "Nobody knows"
    screen.shell.sheet(
        "Who won?",
        lambda: [
            *(line(player, name) for player, name in enumerate(screen.game.names)),
            kit.button("Save", partial(record, NameWinners(winners=tuple(chosen))) if chosen else None, "primary"),
            kit.button(by_scores, partial(record, NameWinners(winners=None))),
        ],
    )


def _ask_expansions(screen: GameScreen[Game]) -> None:
    def change(option: str, on: bool) -> Move:
        return SetExpansions(options=screen.game.options.but(**{option: on}))

    def body() -> list[ft.Control | None]:
        options = screen.game.options
        offered = ("escalation", "exotica", "base_game") if screen.game.scored_only else ("escalation", "exotica")
        return [kit.switch(OPTION_NAMES[each], getattr(options, each), partial(change, each)) for each in offered]

    screen.shell.sheet("Played with", body, stay=True)
