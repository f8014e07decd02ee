"""The score sheet, the tie-break and the result of one game."""

import contextlib
from functools import partial
from typing import Literal

import flet as ft

from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Game
from companion.oblivion.score import race, scoring, telling
from companion.oblivion.score.filling import Abandon, Confirm, DeclareVictory, Finish, Reopen
from companion.ui.app.routes import App
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.regions import tagged
from companion.ui.oblivion.helper import chances
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.score import charts, correct, result, share, tie
from companion.ui.oblivion.score.pad import Pad
from companion.ui.oblivion.score.race import standings
from companion.ui.oblivion.score.start import rematch
from companion.ui.oblivion.table.actions import ability_lines
from companion.ui.oblivion.tabs import game_tabs
from companion.ui.shared import chrome
from companion.ui.shared.safekeeping import backup_offer

Page = Literal["hidden", "race", "sheet", "tie", "result", "correct", "picture"]


class ScoreScreen(GameScreen[Game]):
    """Looking changes nothing: the sheet is stored with its first entry."""

    is_tab = True
    player = 0
    revealed = False
    wanted: Page | None = None
    """The page that this phone chose to be on. With none, the game decides."""
    ending = False
    """This phone is ending the game before the app has counted down."""
    _was_final = False

    async def load(self) -> Route | None:
        named = next((seat for seat in self.game.seats if self.args[:1] == [str(seat)]), None)
        waiting = [] if self.in_play else race.unconfirmed(self.game)
        self.player = next(seat for seat in (named, self.shell.seat, *waiting, 0) if seat is not None)
        self.pad, self.wanted = Pad(self), None if named is None else "sheet"
        return None

    @property
    def page(self) -> Page:
        game, sheet = self.game, scoring.sheet_of(self.game)
        if self.wanted == "tie":
            return "tie" if scoring.ties(sheet.lines) else "sheet"
        if sheet.final:
            return self.wanted or ("tie" if scoring.result_of(sheet).waiting else "result")
        if self.wanted == "sheet" or not self.in_play:
            return "sheet"
        return "race" if game.tracking.totals or self.revealed else "hidden"

    @property
    def _secret(self) -> bool:
        return self.in_play and not (self.game.tracking.totals or self.revealed or self.ending)

    @property
    def in_play(self) -> bool:
        return not (self.game.ending.over or self.game.scored_only or scoring.sheet_of(self.game).final)

    def build(self) -> ft.Control:
        self._notice_the_result()
        page = self.page
        draw = {
            "hidden": self._hidden,
            "race": self._race,
            "sheet": self._sheet,
            "tie": self._tie,
            "result": self._result,
            "correct": self._correct,
            "picture": self._picture,
        }[page]
        return ft.Container(tagged(draw(), page))

    def way_back(self) -> kit.Action | None:
        final = self.game.sheet is not None and self.game.sheet.final
        return partial(self._show, None) if self.wanted is not None and final else None

    def _notice_the_result(self) -> None:
        """A phone that is filling in a line keeps its keys when another records the result, so no tap goes astray."""
        sheet = scoring.sheet_of(self.game)
        if sheet.final and not self._was_final and self.pad.busy:
            self.wanted = self.wanted or "sheet"
            self.shell.toast(f"{telling.headline(self.game.names, sheet)}. What you enter still counts.")
        self._was_final = sheet.final

    # The pages

    def _hidden(self) -> ft.Control:
        def reveal() -> None:
            self.revealed = True

        advice = "The sheet shows what everyone has. Looking does not end the game."
        show = kit.button("Show the scores", reveal, "primary")
        return self._frame("Score", [kit.empty(ft.Icons.VISIBILITY_OFF_OUTLINED, "Totals are hidden", advice, show)])

    def _race(self) -> ft.Control:
        end = kit.button("End the game", self._end, "gold", name="End the game and confirm the totals")
        rows = standings(self.game, lambda player: partial(self._pick, player))
        return self._frame("The race", [*rows, chances.offer(self)], [], end)

    def _sheet(self) -> ft.Control:
        game, player = self.game, self.player
        names, lines, secret = game.names, scoring.sheet_of(game).lines, self._secret
        self._grid = self.region(
            "grid", (names, lines, secret), lambda: kit.column(None if secret else charts.grid(names, lines))
        )
        counting = race.unconfirmed(game) and (self.ending or not self.in_play)
        title = short_name(game, player) + (", is this all?" if counting else "'s Empire")
        cards = ability_lines(self, player) if self.in_play else []
        below = [*cards, self._grid, kit.button("Won another way, or abandoned?", self._menu, "quiet")]
        return self._frame(title, self.pad.keys(player), below, self._onward(), under_bar=self._tabs(player))

    def _onward(self) -> ft.Control:
        game, player = self.game, self.player
        sheet, following = scoring.sheet_of(game), (player + 1) % len(game.players)
        total = sheet.lines[player].total
        confirm = partial(self._confirm, Confirm(player=player, total=total))
        if self.in_play and not self.ending:
            return kit.even([kit.button("The race", partial(self._show, None)), kit.button("That is all", confirm)])
        if race.unconfirmed(game):
            return kit.button(f"Right: {short_name(game, player)} has {total}", confirm, "primary")
        done = following == 0 or not game.scored_only or sheet.final
        onward = partial(self._pick, following)
        return kit.even(
            [
                kit.button(f"Next: {short_name(game, following)}", onward, "plain" if done else "primary"),
                kit.button("Show the winner", self._finish, "primary" if done else "plain"),
            ]
        )

    def _tie(self) -> ft.Control:
        level = scoring.tied(scoring.sheet_of(self.game).lines)
        onward = kit.even(
            [
                kit.button("Back to the sheet", partial(self._show, "sheet")),
                kit.button("Show the winner", partial(self._record, Finish(asked=level)), "primary"),
            ]
        )
        return self._frame("Tie-break", tie.tie_break(self.game, self.pad), [], onward)

    def _result(self) -> ft.Control:
        main, detail = result.result(self, partial(self._show, "tie"))
        again = kit.button("Rematch", partial(rematch, self.shell, self.game), "primary")
        actions = [
            kit.button("Edit", partial(self._show, "correct"), name="Correct the score or the details"),
            kit.button("Share", partial(share.open_share, self, partial(self._show, "picture"))),
            again if self.shell.visitor.is_host else None,
        ]
        return self._frame("Result", [*main, backup_offer(self)], detail, kit.even(actions))

    def _correct(self) -> ft.Control:
        rows = correct.corrections(self, partial(self._show, "tie"), self._record)
        body = [kit.heading("Scores"), self._tabs(None), kit.heading("The game"), *rows]
        return self._frame("Edit the result", body, [], kit.button("Done", partial(self._show, None), "primary"))

    def _picture(self) -> ft.Control:
        card, send = share.picture(self)
        return kit.frame(kit.top_bar("The picture", partial(self._show, None)), [card], send)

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
        back: kit.Action = App.HISTORY() if over and self.shell.visitor.is_host else self.at()
        back = self.way_back() or back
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

    def _tabs(self, chosen: int | None) -> ft.Control:
        lines = scoring.sheet_of(self.game).lines
        return kit.even([self._tab(seat, line, seat == chosen) for seat, line in enumerate(lines)], t.TIGHT)

    def _tab(self, seat: int, line: ScoreLine, chosen: bool) -> ft.Control:
        game = self.game
        confirmed = not game.scored_only and not self.in_play and seat not in race.unconfirmed(game)
        mark = kit.icon(ft.Icons.CHECK_CIRCLE, 18, t.GOOD) if confirmed else kit.ship(seat, 24)
        score = None if self._secret and not chosen else line.score
        face = kit.column(
            kit.text(short_name(game, seat), t.SMALL, bold=chosen, lines=1),
            kit.row(mark, kit.text(charts.figure(score), t.LARGE, bold=True), gap=t.TIGHT, center=True),
            gap=2,
            center=True,
        )
        return kit.tappable(
            f"{game.name(seat)}, {'no score' if score is None else count(score, 'point')}",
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
                kit.item(name, action=partial(self._record, DeclareVictory(player=seat)), lead=kit.ship(seat))
                for seat, name in enumerate(self.game.names)
            ],
        )

    # What taps do

    def _pick(self, player: int) -> None:
        if self.page == "sheet":
            self.shell.spawn(self._back_to_the_top())
        else:
            self._show("sheet")
        self.player = player

    async def _back_to_the_top(self) -> None:
        """On a short screen the next line starts with its tokens. Only a region knows the controls now on the page."""
        holder = self._grid.parent
        while holder is not None and not (isinstance(holder, ft.Column) and holder.scroll):
            holder = holder.parent
        if isinstance(holder, ft.Column):
            with contextlib.suppress(RuntimeError, TimeoutError):
                await holder.scroll_to(offset=0)

    def _show(self, page: Page | None) -> None:
        self.shell.close_sheet()
        self.wanted = page

    def _end(self) -> kit.Action:
        self.ending = True
        waiting = race.unconfirmed(self.game)
        return partial(self._pick, waiting[0]) if waiting else self._finish

    async def _confirm(self, move: Confirm) -> kit.Action | None:
        if not await self.shell.moves.play(move):
            return None
        if self.in_play and not self.ending:
            return partial(self._show, None)
        waiting = race.unconfirmed(self.game)
        return partial(self._pick, min(waiting, key=lambda seat: seat < self.player)) if waiting else self._finish

    def _finish(self) -> kit.Action:
        sheet = scoring.sheet_of(self.game)
        if sheet.final and sheet.outcome != "points":
            return partial(self._show, None)
        if sheet.named is None and not scoring.all_known(sheet.lines):
            return partial(correct.ask_winners, self, self._record)
        if sheet.named is None and scoring.decide(sheet).waiting:
            return partial(self._show, "tie")
        return partial(self._record, Finish())

    async def _record(self, move: Move) -> None:
        self.pad.rest()
        await self.shell.moves.play(move)
        self.wanted, self.ending = None, False

    async def _reopen(self) -> Route | None:
        reopened = await self.shell.moves.play(Reopen())
        return self.at() if reopened and self.in_play else None
