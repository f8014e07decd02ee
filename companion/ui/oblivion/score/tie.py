"""The page on which those who are level count their Resources and Fighters."""

import flet as ft

from companion.core.text import listed
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.score.pad import Pad


def tie_break(game: Game, pad: Pad) -> list[ft.Control | None]:
    lines = scoring.sheet_of(game).lines
    body: list[ft.Control | None] = []
    for group in scoring.ties(lines):
        level = f"{listed(map(game.name, group))} are level on {lines[group[0]].total}"
        body.append(
            kit.item(level, "The most Resources plus Fighters goes ahead.", lead=ft.Icons.BALANCE, color=t.GOLD_SOFT)
        )
        for player in group:
            name, held = game.name(player), scoring.tie_break(lines[player]) or 0
            who = kit.row(
                kit.ship(player), kit.text(name, bold=True, expand=True), kit.text(str(held), t.LARGE, bold=True)
            )
            body += [
                ft.Container(kit.spoken(f"{name}: {held}", who), padding=ft.Padding.only(top=t.GAP, right=t.TIGHT)),
                kit.note("Resources"),
                pad.count_keys(player, "resources", 1, "Resource", f" for {name}"),
                kit.note("Fighters"),
                pad.count_keys(player, "fighters", 1, "Fighter", f" for {name}"),
            ]
    return body
