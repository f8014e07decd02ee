"""The lessons, one at a time, from Home or from a game."""

from functools import partial

import flet as ft

from companion.oblivion.rules import RULES
from companion.oblivion.sample import sample_game
from companion.ui.app.routes import HOME, AnyGame
from companion.ui.app.screen import Screen
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion.learn.lessons import LESSONS, Lesson

SWIPE = 200
"""The least speed, in pixels a second, that turns a card."""


class HowToPlay(Screen):
    place = 0

    def build(self) -> ft.Control:
        table = self.shell.table
        back = HOME if table is None else AnyGame.TABLE.of(table.id)
        card = ft.GestureDetector(
            self._card(LESSONS[self.place]), on_horizontal_drag_end=self._swiped, exclude_from_semantics=True
        )
        previous = partial(self._turn, -1) if self.place else None
        buttons = kit.row(kit.icon_button("Previous", ft.Icons.CHEVRON_LEFT, previous, "plain"), self._onward(back))
        return kit.frame(kit.top_bar("How to play", back, self._progress()), [card], buttons, tag=self.place)

    def _card(self, lesson: Lesson) -> ft.Control:
        width, height = self.shell.size
        wide = min(min(width, t.COLUMN) - 2 * t.GAP, max(300, height * 0.6))
        picture = ft.Container(image=art.image(lesson.picture), width=wide, height=wide / 1.5, border_radius=t.WIDE)
        words = kit.column(
            ft.Semantics(header=True, container=True, content=kit.text(lesson.title, t.TITLE + 4, bold=True)),
            kit.text(lesson.gist, t.LARGE, t.ACCENT),
            *map(_point, lesson.points),
            gap=t.PAD,
        )
        return kit.column(
            ft.Container(kit.spoken(lesson.pictured, picture), alignment=ft.Alignment.CENTER),
            ft.Container(words, padding=t.GAP),
            kit.button("The rule in full", partial(self.shell.explain, lesson.rule, RULES.kind), "quiet"),
        )

    def _progress(self) -> ft.Control:
        dots = (
            ft.Container(width=20, height=8, border_radius=4, bgcolor=t.ACCENT)
            if place == self.place
            else ft.Container(width=8, height=8, border_radius=4, bgcolor=t.LINE)
            for place in range(len(LESSONS))
        )
        line = ft.Container(kit.row(*dots, gap=t.TIGHT), padding=t.GAP)
        return kit.spoken(f"Card {self.place + 1} of {len(LESSONS)}", line, live=True)

    def _onward(self, back: Route) -> ft.Control:
        if self.place + 1 < len(LESSONS):
            return kit.button(f"Next: {LESSONS[self.place + 1].title}", partial(self._turn, 1), "primary", expand=True)
        done = kit.button("To the game", back, "primary") if self.shell.table else None
        practise = kit.button("Try a Politics role", self._practise, "plain" if done else "primary")
        return ft.Container(kit.even([practise if self.shell.visitor.is_host else None, done]), expand=True)

    def _turn(self, by: int) -> None:
        self.place = max(0, min(len(LESSONS) - 1, self.place + by))

    async def _swiped(self, event: ft.DragEndEvent[ft.GestureDetector]) -> None:
        speed = event.primary_velocity or 0
        if abs(speed) >= SWIPE:
            await self.shell.perform(partial(self._turn, 1 if speed < 0 else -1))

    async def _practise(self) -> Route:
        return AnyGame.TABLE.of((await self.shell.lobby.start(RULES, sample_game())).id)


def _point(words: str) -> ft.Control:
    dot = ft.Container(width=6, height=6, border_radius=3, bgcolor=t.GOLD, margin=ft.Margin.only(top=7))
    return ft.Row(
        [dot, kit.text(words, t.BODY + 1, expand=True)], spacing=t.PAD, vertical_alignment=ft.CrossAxisAlignment.START
    )
