"""The race: who is winning, how fresh each total is, and who could start the end."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.looking import figures
from companion.oblivion.model.state import Game
from companion.oblivion.score import race, scoring
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pieces import planet_disc
from companion.ui.oblivion.score import charts


def _empire(game: Game, player: int) -> ft.Control:
    own = game.players[player]
    worlds = (planet_disc(each.type, 24) for each in sorted(own.planets, key=lambda each: str(each.type)) if each.up)
    return kit.wrap([*worlds, *(art.piece("technology", 26) for _ in own.techs)], 0)


def standings(game: Game, open_page: Callable[[int], object]) -> Parts:
    lines = scoring.sheet_of(game).lines
    # The turn just played has been paid at the table, though the app books that only when the next begins.
    totals = [line.total + figures.payout(game) * (seat == game.turn.player) for seat, line in enumerate(lines)]
    bars = charts.bars(lines)

    def row(player: int) -> ft.Control:
        lacks = race.freshness(game, player)
        name = kit.text(game.name(player), bold=True, lines=1)
        words = kit.column(name, kit.text(lacks, t.SMALL, t.GOLD) if lacks else None, gap=0, expand=True)
        total = kit.text(f"{totals[player]}{'+' * bool(lacks)}", t.TITLE, bold=True)
        face = kit.column(
            kit.row(kit.ship(player, 36), words, total), bars[player], _empire(game, player), gap=t.TIGHT, expand=True
        )
        said = ", ".join(filter(None, (game.name(player), count(totals[player], "point"), lacks)))
        return kit.tappable(said, kit.row(face), partial(open_page, player), color=t.PANEL)

    return [
        *map(row, sorted(game.seats, key=lambda player: -totals[player])),
        kit.note("Tap a player to add their planets and technologies.", center=True),
        *(kit.item(words, lead=ft.Icons.HOURGLASS_BOTTOM, color=t.GOLD_SOFT) for words in race.endings(game)),
    ]
