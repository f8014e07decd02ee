"""The keys with which one player's line is filled in."""

import time
from collections.abc import Iterable
from functools import partial
from typing import Literal

import flet as ft

from companion.core.errors import BadInput
from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.model.sheet import BATTLECRUISER, ScoreLine
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Part
from companion.oblivion.play.moves import MOST
from companion.oblivion.score import scoring
from companion.oblivion.score.filling import (
    AddCard,
    AddOther,
    Cards,
    Counted,
    RemoveCard,
    ScoreBattlecruiser,
    SetCount,
    SetTotal,
    UseTracked,
)
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.oblivion.score.charts import PART_LOOKS
from companion.ui.shared import form

KEY_GAP = 3
"""Six keys fit the narrowest phone."""
BUSY_SECONDS = 10
CARD = {"planets": "Planet", "techs": "Technology"}
TECH_KEYS = {2: "cost 5", 5: "cost 7", 3: "Escalation 7", 1: "other"}
REMINDERS = {
    "tokens": "Clout scores nothing.",
    "planets": "Face-down planets do not count.",
    "techs": "Count deck and discards too.",
}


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
        game, region, across = self._screen.game, self._screen.region, self._across
        line, gap = self._line(player), scoring.gap(game, player)
        if line.alone is not None:
            return self._total_alone(player, line)
        sections = (
            (_title("tokens", "Influence tokens", line), self.count_keys(player, "tokens", 3, "token")),
            (
                self._cards_title(player, "planets", "Face-up planets' Influence"),
                region("planets", (player, across), lambda: self._add_keys(player, "planets", range(8 - across, 8))),
            ),
            (
                self._cards_title(player, "techs", "Technologies"),
                region("techs", player, lambda: self._add_keys(player, "techs", TECH_KEYS, hints=True)),
            ),
        )
        return [
            *(kit.column(title, keys, gap=t.TIGHT) for title, keys in sections),
            kit.switch(
                "Battlecruiser",
                line.battlecruiser,
                lambda held: self._enter(ScoreBattlecruiser(player=player, held=held)),
                f"Escalation: {BATTLECRUISER} if you still have it",
            ),
            kit.stepper(
                "Anything else",
                line.other,
                lambda value: self._enter(AddOther(player=player, by=value - line.other)),
                least=-99,
                detail="Exotica's end scoring",
            ),
            kit.button("Only the total", partial(self._ask_total, player), "quiet"),
            # Last, so that the keys stay under the thumb when one of these appears.
            kit.item(gap, lead=ft.Icons.REPORT_OUTLINED, color=t.GOLD_SOFT) if gap else None,
            *(self._difference(player, part, known) for part, known in scoring.differences(game, player).items()),
        ]

    def _total_alone(self, player: int, line: ScoreLine) -> list[ft.Control | None]:
        def change(alone: int | Literal["unknown"] | None) -> kit.Action:
            return self._enter(SetTotal(player=player, alone=alone))

        ask = partial(self._ask_total, player)
        by_parts = kit.button("Enter it part by part", change(None), "quiet")
        if line.score is None:
            return [kit.item("The score is not known"), kit.button("Enter the total", ask, "primary"), by_parts]
        total = kit.stepper("Total", line.total, change, least=-MOST, most=MOST, jump=ask)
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
            {"Total": str(self._line(player).score or "")},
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

    def _cards_title(self, player: int, part: Cards, title: str) -> ft.Control:
        line = self._line(player)
        cards: tuple[int, ...] = getattr(line, part)
        name = f"{title}: {' + '.join(map(str, cards)) or 'none'}. {REMINDERS[part]} Change"
        edit = partial(self._screen.shell.sheet, title, partial(self._editor, player, part), stay=True)
        back = self._enter(RemoveCard(player=player, part=part, influence=cards[-1])) if cards else None
        return kit.row(
            kit.tappable(name, _title(part, title, line, cards), edit, padding=0, expand=True),
            kit.icon_button(f"Remove the last {CARD[part].lower()}", ft.Icons.BACKSPACE_OUTLINED, back),
            gap=0,
        )

    def _add_keys(self, player: int, part: Cards, values: Iterable[int], hints: bool = False) -> ft.Control:
        def key(value: int) -> ft.Control:
            hint = kit.text(TECH_KEYS[value], t.TINY, center=True) if hints else None
            face = kit.column(kit.text(f"+{value}", t.LARGE, bold=True), hint, gap=0, center=True)
            name = f"{CARD[part]} worth {value}" + (f", {TECH_KEYS[value]}" if hints else "")
            move = self._enter(AddCard(player=player, part=part, influence=value))
            return kit.tappable(name, face, move, color=t.tint(PART_LOOKS[part][0]), padding=0)

        return kit.even(map(key, values), KEY_GAP)

    def _editor(self, player: int, part: Cards) -> list[ft.Control | None]:
        """Any card can be taken off, and values that the pad has no key for can be added."""

        def card(value: int) -> ft.Control:
            move = self._enter(RemoveCard(player=player, part=part, influence=value))
            return kit.button(str(value), move, symbol=ft.Icons.CLOSE, name=f"Remove a {value}")

        cards: tuple[int, ...] = getattr(self._line(player), part)
        return [
            kit.note("Tap one to take it off." if cards else "None yet."),
            kit.wrap(map(card, cards)),
            kit.heading("Add"),
            self._add_keys(player, part, range(1, 6)),
            self._add_keys(player, part, range(6, 11)),
            kit.button("Done", self._screen.shell.close_sheet, "primary"),
        ]

    def _difference(self, player: int, part: Part, known: int) -> ft.Control:
        label, written = scoring.LABELS[part], self._line(player).parts[part]
        use = self._enter(UseTracked(player=player, part=part))
        return kit.item(
            f"{label}: {written} here, {known} tracked",
            lead=ft.Icons.REPORT_OUTLINED,
            trail=kit.button(f"Use {known}", use, name=f"Use the tracked {label.lower()}"),
            color=t.GOLD_SOFT,
        )


def _title(part: Part, title: str, line: ScoreLine, cards: Iterable[int] = ()) -> ft.Control:
    points, added = line.parts[part], "+".join(map(str, cards))
    words = kit.column(
        kit.row(kit.text(title, bold=True), kit.text(added, t.SMALL, t.ACCENT, lines=1, expand=True)),
        kit.note(REMINDERS[part]),
        gap=0,
        expand=True,
    )
    face = kit.row(kit.disc(*PART_LOOKS[part], 24), words, kit.text(str(points), t.LARGE, bold=True))
    padded = ft.Container(face, padding=ft.Padding.symmetric(horizontal=t.TIGHT))
    return kit.spoken(f"{title}: {points}. {REMINDERS[part]}", padded)
