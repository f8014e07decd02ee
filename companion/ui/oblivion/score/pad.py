"""The keys with which one player's line is filled in."""

import time
from functools import partial
from typing import Literal

import flet as ft

from companion.core.errors import BadInput
from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Part
from companion.oblivion.play.moves import MOST_COUNTED
from companion.oblivion.score import scoring
from companion.oblivion.score.filling import AddOther, Counted, SetCount, SetTotal
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.oblivion.empire import keys
from companion.ui.oblivion.score.charts import PART_LOOKS
from companion.ui.shared import form

KEY_GAP = 3
"""Six keys fit the narrowest phone."""
BUSY_SECONDS = 10


class Pad:
    def __init__(self, screen: GameScreen[Game]) -> None:
        self._screen = screen
        self._busy_until = 0.0

    @property
    def busy(self) -> bool:
        """Whether someone is tapping these keys just now."""
        return time.monotonic() < self._busy_until

    def rest(self) -> None:
        self._busy_until = 0.0

    def keys(self, player: int) -> list[ft.Control | None]:
        screen, game, line = self._screen, self._screen.game, self._line(player)
        if line.alone is not None:
            return self._total_alone(player, line)
        shown = (player, game.options, [each.techs for each in game.players])
        other = kit.stepper(
            "Anything else",
            line.other,
            lambda value: self._enter(AddOther(player=player, by=value - line.other)),
            least=-99,
            detail="Exotica's end scoring",
        )
        return [
            screen.region("owned", (player, game.players[player], game.settings), lambda: keys.owned(screen, player)),
            _title("planets", "Add each face-up planet", line),
            screen.region("planets", shown[:2], lambda: keys.planet_keys(screen, player, self._enter)),
            _title("tokens", "Influence tokens", line),
            self.count_keys(player, "tokens", 3, "token"),
            _title("techs", "Add technologies, in deck and discards too", line),
            screen.region("techs", shown, lambda: keys.tech_keys(screen, player, self._enter)),
            *keys.expansion_switches(game, player),
            None if game.scored_only else keys.tile_switch(game, player),
            other if game.options.exotica or line.other else None,
            kit.button("Only the total", partial(self._ask_total, player), "quiet"),
        ]

    def _total_alone(self, player: int, line: ScoreLine) -> list[ft.Control | None]:
        def change(alone: int | Literal["unknown"] | None) -> kit.Action:
            return self._enter(SetTotal(player=player, alone=alone))

        ask = partial(self._ask_total, player)
        by_parts = kit.button("Enter it part by part", change(None), "quiet")
        if line.score is None:
            return [kit.item("The score is not known"), kit.button("Enter the total", ask, "primary"), by_parts]
        total = kit.stepper("Total", line.total, change, least=-MOST_COUNTED, most=MOST_COUNTED, jump=ask)
        return [total, by_parts, kit.button("The score is not known", change("unknown"), "quiet")]

    def _ask_total(self, player: int) -> None:
        def save(typed: str) -> SetTotal:
            try:
                return SetTotal(player=player, alone=int(typed.replace("−", "-")) if typed.strip() else "unknown")
            except ValueError:
                raise BadInput("Write a whole number, such as 31.") from None

        form.ask(
            self._screen.shell,
            f"{self._screen.game.name(player)}'s total",
            {"Total": "" if (score := self._line(player).score) is None else str(score)},
            save,
            keyboard=ft.KeyboardType.NUMBER,
            more=[partial(kit.note, "Leave it blank if it is not known.")],
        )

    def count_keys(self, player: int, part: Counted, rows: int, noun: str, whose: str = "") -> ft.Control:
        """Any usual number in one tap, and a larger one in two."""
        shell, across = self._screen.shell, self._across
        shown, now = across * rows - 1, getattr(self._line(player), part) or 0
        top = shown + 30

        def key(number: int) -> ft.Control:
            move = self._enter(SetCount(player=player, part=part, count=number))
            return kit.chip(str(number), move, number == now, name=count(number, noun) + whose)

        def higher() -> None:
            nonlocal top
            top += 30

        def larger() -> list[ft.Control | None]:
            return [kit.grid(map(key, range(shown, top)), 5, KEY_GAP), kit.button("Higher", higher, "quiet")]

        def build() -> ft.Control:
            ask = partial(shell.sheet, f"{self._screen.game.name(player)}: {part.title()}", larger)
            more = f"More {noun}s{whose}"
            last = (
                kit.chip(str(now), ask, True, name=f"{more}, now {now}")
                if now >= shown
                else kit.tappable(more, kit.text(f"{shown}+"), ask, color=t.RAISED, padding=0)
            )
            return kit.grid([*map(key, range(shown)), last], across, KEY_GAP)

        # The tokens are one region whoever's line it is, so that a tap on its way still finds its key.
        return self._screen.region(
            part if part == "tokens" else f"{part} {player}", (player, whose, now, across), build
        )

    @property
    def _across(self) -> int:
        width, wide = self._screen.shell.size[0], self._screen.shell.wide
        return 7 if (width / 2 - t.GAP if wide else width) >= 7 * (t.TARGET + KEY_GAP) + 2 * t.GAP else 6

    def _line(self, player: int) -> ScoreLine:
        return scoring.sheet_of(self._screen.game).lines[player]

    def _enter(self, move: Move) -> kit.Action:
        def enter() -> Move:
            self._busy_until = time.monotonic() + BUSY_SECONDS
            return move

        return Counting(enter)


def _title(part: Part, title: str, line: ScoreLine) -> ft.Control:
    points = line.parts[part]
    words = kit.text(title, bold=True, expand=True)
    face = kit.row(kit.disc(*PART_LOOKS[part], 24), words, kit.text(str(points), t.LARGE, bold=True))
    return kit.spoken(f"{title}: {points}", ft.Container(face, padding=ft.Padding.symmetric(horizontal=t.TIGHT)))
