"""The score sheet, the tie-break and the result of one game."""

import contextlib
from functools import partial
from typing import Literal

import flet as ft

from companion.core.moves import Move
from companion.core.text import listed
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring, telling
from companion.oblivion.score.filling import Abandon, DeclareVictory, Finish, Reopen
from companion.ui.app.routes import App
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.regions import tagged
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.score import charts, result
from companion.ui.oblivion.score.pad import Pad
from companion.ui.oblivion.tabs import game_tabs
from companion.ui.shared import chrome

Page = Literal["hidden", "sheet", "tie", "result"]


async def final_score(screen: GameScreen[Game]) -> Route:
    """Record the result if tracking left nothing to ask. Returns the route of the result, or of the sheet."""
    sheet = scoring.sheet_of(screen.game)
    if not sheet.final and scoring.is_complete(screen.game) and not scoring.uncounted(sheet.lines):
        await screen.shell.moves.play(Finish())
    return screen.at(InGame.SCORE)


class ScoreScreen(GameScreen[Game]):
    """Looking changes nothing: the sheet is stored with its first entry."""

    player = 0
    revealed = False
    wanted: Page | None = None
    """The page that this phone chose to be on. With none, the game decides."""
    _was_final = False

    async def load(self) -> Route | None:
        self.player, self.pad = self.shell.viewer or 0, Pad(self)
        return None

    @property
    def page(self) -> Page:
        game, sheet = self.game, scoring.sheet_of(self.game)
        if self.wanted == "tie" and scoring.ties(sheet.lines):
            return "tie"
        if sheet.final:
            return "result" if self.wanted is None else "sheet"
        secret = not game.tracking.totals and not game.ending.over and not game.scored_only
        return "hidden" if secret and not self.revealed else "sheet"

    @property
    def in_play(self) -> bool:
        return not (self.game.ending.over or self.game.scored_only or scoring.sheet_of(self.game).final)

    def build(self) -> ft.Control:
        self._notice_the_result()
        page = self.page
        draw = {"hidden": self._hidden, "sheet": self._sheet, "tie": self._tie, "result": self._result}[page]
        return ft.Container(tagged(draw(), page))

    def _notice_the_result(self) -> None:
        """A phone that is filling in a line keeps its keys when another records the result, so no tap goes astray."""
        sheet = scoring.sheet_of(self.game)
        if sheet.final and not self._was_final and self.pad.busy:
            self.wanted = self.wanted or "sheet"
            self.shell.toast(f"{telling.headline(result.names_of(self.game), sheet)}. What you enter still counts.")
        self._was_final = sheet.final

    # The pages

    def _hidden(self) -> ft.Control:
        def reveal() -> None:
            self.revealed = True

        advice = "The sheet shows what everyone has. Looking does not end the game."
        show = kit.button("Show the scores", reveal, "primary")
        return self._frame("Score", [kit.empty(ft.Icons.VISIBILITY_OFF_OUTLINED, "Totals are hidden", advice, show)])

    def _sheet(self) -> ft.Control:
        game, sheet = self.game, scoring.sheet_of(self.game)
        following = (self.player + 1) % len(game.players)
        done = sheet.final or following == 0 or scoring.is_complete(game)
        name = "Show the winner and end the game" if self.in_play else None
        look: kit.Look = "gold" if self.in_play else "primary"
        label = "End the game" if self.in_play else "Show the winner"
        onward = kit.even(
            [
                kit.button(
                    f"Next: {kit.short(game.name(following))}",
                    partial(self._pick, following),
                    "plain" if done else "primary",
                ),
                kit.button(label, self._finish, look if done else "plain", name=name),
            ]
        )
        names = result.names_of(game)
        self._grid = self.region("grid", (names, sheet.lines), lambda: charts.grid(names, sheet.lines))
        players = kit.even([self._tab(seat, line) for seat, line in enumerate(sheet.lines)], t.TIGHT)
        title = "Score so far" if self.in_play else "Score sheet"
        otherwise = kit.button("Won another way, or abandoned?", self._menu, "quiet")
        return self._frame(title, self.pad.keys(self.player), [self._grid, otherwise], onward, under_bar=players)

    def _tie(self) -> ft.Control:
        game, lines = self.game, scoring.sheet_of(self.game).lines
        body: list[ft.Control | None] = []
        for group in scoring.ties(lines):
            level = f"{listed(map(game.name, group))} are level on {lines[group[0]].total}"
            rule = "The most Resources plus Fighters goes ahead."
            body.append(kit.item(level, rule, lead=ft.Icons.BALANCE, color=t.GOLD_SOFT))
            for player in group:
                name, held = game.name(player), scoring.tie_break(lines[player]) or 0
                who = kit.row(
                    kit.seat_disc(player),
                    kit.text(name, bold=True, expand=True),
                    kit.text(str(held), t.LARGE, bold=True),
                )
                body += [
                    ft.Container(kit.spoken(f"{name}: {held}", who), padding=ft.Padding.only(top=t.GAP, right=t.TIGHT)),
                    kit.note("Resources"),
                    self.pad.count_keys(player, "resources", 1, "{} Resources for " + name),
                    kit.note("Fighters"),
                    self.pad.count_keys(player, "fighters", 1, "{} Fighters for " + name),
                ]
        onward = kit.even(
            [
                kit.button("Back to the sheet", partial(self._show, "sheet")),
                kit.button(
                    "Show the winner",
                    partial(self._record, Finish(asked=sum(map(tuple, scoring.ties(lines)), ()))),
                    "primary",
                ),
            ]
        )
        return self._frame("Tie-break", body, [], onward)

    def _result(self) -> ft.Control:
        main, detail = result.result(self, partial(self._show, "tie"))
        return self._frame("Result", main, detail, result.actions(self, partial(self._show, "sheet")))

    # Their parts

    def _frame(
        self,
        title: str,
        main: list[ft.Control | None],
        detail: list[ft.Control | None] | None = None,
        bottom: ft.Control | None = None,
        under_bar: ft.Control | None = None,
    ) -> ft.Control:
        over = self.game.scored_only or scoring.sheet_of(self.game).final
        back = App.HISTORY() if over and self.shell.visitor.is_host else self.at()
        menu = kit.icon_button("Menu", ft.Icons.MORE_VERT, self._menu)
        top = kit.column(kit.top_bar(title, back, *chrome.undo_redo(self), menu), under_bar, gap=t.TIGHT)
        tabs = None if self.game.scored_only else game_tabs(self, InGame.SCORE)
        if not (detail and self.shell.wide):
            return kit.frame(top, [*main, *(detail or ())], bottom, tabs)
        sides = ft.Row(
            [kit.column(*main, expand=True), kit.column(*detail, expand=True)],
            spacing=t.WIDE,
            vertical_alignment=ft.CrossAxisAlignment.START,
        )
        return kit.frame(top, [sides], bottom, tabs, width=2 * t.COLUMN)

    def _tab(self, seat: int, line: ScoreLine) -> ft.Control:
        game, chosen = self.game, seat == self.player
        check = bool(scoring.gap(game, seat) or scoring.differences(game, seat))
        mark = kit.icon(ft.Icons.REPORT, 18, t.GOLD) if check else kit.seat_disc(seat, 18)
        face = kit.column(
            kit.text(game.name(seat), t.SMALL, bold=chosen, lines=1),
            kit.row(mark, kit.text(str(line.total), t.LARGE, bold=True), gap=t.TIGHT, center=True),
            gap=2,
            center=True,
        )
        return kit.tappable(
            f"{game.name(seat)}, {line.total} Influence" + (", differs from what was tracked" if check else ""),
            face,
            partial(self._pick, seat),
            color=t.ACCENT_SOFT if chosen else t.PANEL,
            outline=t.ACCENT if chosen else None,
            padding=2,
            height=54,
            selected=chosen,
        )

    def _menu(self) -> None:
        final = scoring.sheet_of(self.game).final
        chrome.open_menu(
            self,
            ("Reopen the game", "Takes the result back", ft.Icons.LOCK_OPEN, self._reopen) if final else None,
            ("Alternate Victory", "Someone won by a card", ft.Icons.WORKSPACE_PREMIUM_OUTLINED, self._ask_who_won),
            ("Abandon the game", "Kept with no winner", ft.Icons.FLAG_OUTLINED, partial(self._record, Abandon())),
        )

    def _ask_who_won(self) -> None:
        self.shell.sheet(
            "Who won by an Alternate Victory?",
            lambda: [
                kit.item(name, action=partial(self._record, DeclareVictory(player=seat)), lead=kit.seat_disc(seat))
                for seat, name in enumerate(result.names_of(self.game))
            ],
        )

    # What taps do

    def _pick(self, player: int) -> None:
        self.player = player
        self.shell.spawn(self._back_to_the_top())

    async def _back_to_the_top(self) -> None:
        """On a short screen the next line starts with its tokens. Only a region knows the controls now on the page."""
        holder = self._grid.parent
        while holder is not None and not (isinstance(holder, ft.Column) and holder.scroll):
            holder = holder.parent
        if isinstance(holder, ft.Column):
            with contextlib.suppress(RuntimeError, TimeoutError):
                await holder.scroll_to(offset=0)

    def _show(self, page: Page | None) -> None:
        self.wanted = page

    def _finish(self) -> kit.Action:
        sheet = scoring.sheet_of(self.game)
        if sheet.final and sheet.outcome != "points":
            return partial(self._show, None)
        return partial(self._show, "tie") if scoring.uncounted(sheet.lines) else partial(self._record, Finish())

    async def _record(self, move: Move) -> None:
        self.pad.rest()
        await self.shell.moves.play(move)
        self.wanted = None

    async def _reopen(self) -> Route | None:
        reopened = await self.shell.moves.play(Reopen())
        return self.at() if reopened and self.in_play else None
