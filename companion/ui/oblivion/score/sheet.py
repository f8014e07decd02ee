"""The score sheet, the tie-break and the result of one game."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.core.moves import Move
from companion.core.text import count
from companion.oblivion.model.sheet import ScoreSheet
from companion.oblivion.play.empires import line_of
from companion.oblivion.score import race, scoring, telling
from companion.oblivion.score.filling import Abandon, Confirm, DeclareVictory, Finish, Reopen
from companion.ui.app.routes import App
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.kit import Parts
from companion.ui.kit.regions import tagged
from companion.ui.oblivion.helper import chances
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.score import charts, correct, pad, result, share
from companion.ui.oblivion.score.race import standings
from companion.ui.oblivion.score.start import rematch
from companion.ui.oblivion.table.actions import ability_lines
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs, named_seat, seat_for
from companion.ui.shared import chrome
from companion.ui.shared.safekeeping import backup_offer

ScorePage = Literal["race", "sheet", "tie", "result", "correct", "picture"]


class ScoreScreen(OblivionScreen):
    """Looking changes nothing: the sheet is stored with its first entry."""

    is_tab = True
    player = 0
    revealed = False
    wanted: ScorePage | None = None
    """The page that this phone chose to be on. With none, the game decides."""
    ending = False
    """This phone is ending the game before the app has counted down."""

    async def load(self) -> None:
        waiting = [] if self.in_play else race.unconfirmed(self.game)
        self.player = seat_for(self, self.shell.seat, *waiting, 0)
        self.wanted = None if named_seat(self) is None else "sheet"

    @property
    def scores(self) -> ScoreSheet:
        return scoring.sheet_of(self.game)

    @property
    def page(self) -> ScorePage:
        scores = self.scores
        if self.wanted == "tie":
            return "tie" if scoring.ties(scores.lines) else "sheet"
        if scores.final:
            return self.wanted or ("tie" if scoring.result_of(scores).waiting else "result")
        return "sheet" if self.wanted == "sheet" or self.ending or not self.in_play else "race"

    @property
    def in_play(self) -> bool:
        return not (self.game.ending.over or self.game.scored_only or self.scores.final)

    @property
    def _secret(self) -> bool:
        return self.in_play and not (self.game.tracking.totals or self.revealed)

    def build(self) -> ft.Control:
        pages: dict[ScorePage, Callable[[], ft.Control]] = {
            "race": self._race,
            "sheet": self._sheet,
            "tie": self._tie,
            "result": self._result,
            "correct": self._correct,
            "picture": partial(share.picture, self, partial(self._show, None)),
        }
        return ft.Container(tagged(pages[self.page](), self.page))

    def way_back(self) -> kit.Action | None:
        return partial(self._show, None) if self.wanted and self.scores.final else None

    # The pages

    def _race(self) -> ft.Control:
        if self._secret:
            advice = "The sheet shows what everyone has. Looking does not end the game."
            show = kit.button("Show the scores", partial(setattr, self, "revealed", True), "primary")
            return self._frame(
                "Score", [kit.empty(ft.Icons.VISIBILITY_OFF_OUTLINED, "Totals are hidden", advice, show)]
            )
        end = kit.button("End the game", self._count_on, "gold", name="End the game and confirm the totals")
        return self._frame("The race", [*standings(self.game, self._pick), chances.offer(self)], [], end)

    def _sheet(self) -> ft.Control:
        game, player, scores = self.game, self.player, self.scores
        name, total = short_name(game, player), scores.lines[player].total
        confirm = partial(self.play, Confirm(player=player, total=total))
        title = f"{name}'s Empire"
        if self.in_play and not self.ending:
            back = partial(self._show, None)
            onward = [kit.button("The race", back), kit.button("That is all", partial(confirm, back))]
        elif race.unconfirmed(game):
            title = f"{name}, is this all?"
            onward = [kit.button(f"Right: {name} has {total}", partial(confirm, self._count_on), "primary")]
        else:
            following = (player + 1) % len(game.players)
            done = following == 0 or not game.scored_only or scores.final
            onward = [
                kit.button(
                    f"Next: {short_name(game, following)}",
                    partial(self._pick, following),
                    "plain" if done else "primary",
                ),
                kit.button("Show the winner", self._finish, "primary" if done else "plain"),
            ]
        secret, shown = self._secret, (game.names, scores.lines)
        self._grid = self.region("grid", (shown, secret), lambda: kit.column(None if secret else charts.grid(*shown)))
        below = [
            *(ability_lines(self, player) if self.in_play else ()),
            self._grid,
            kit.button("Won another way, or abandoned?", self._menu, "quiet"),
        ]
        recorded = f"{telling.headline(game.names, scores)}. What you enter still counts."
        above = kit.note(recorded, center=True) if scores.final else pad.untold_tokens(self, player, self._key)
        bottom = kit.column(above, kit.even(onward), gap=t.TIGHT)
        return self._frame(title, pad.empire(self, player, self._key), below, bottom, self._tabs(player))

    def _tie(self) -> ft.Control:
        finish = partial(self._record, Finish(asked=scoring.tied(self.scores.lines)))
        back = kit.button("Back to the sheet", partial(self._show, "sheet"))
        onward = kit.even([back, kit.button("Show the winner", finish, "primary")])
        return self._frame("Tie-break", pad.tie_break(self, self._key), [], onward)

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

    # Their parts

    def _frame(
        self,
        title: str,
        main: Parts,
        detail: Parts | None = None,
        bottom: ft.Control | None = None,
        under_bar: ft.Control | None = None,
    ) -> ft.Control:
        over = self.game.scored_only or self.scores.final
        back = self.way_back() or (App.HISTORY() if over and self.shell.visitor.is_host else self.at())
        menu = kit.icon_button("Menu", ft.Icons.MORE_VERT, self._menu)
        top = kit.column(kit.top_bar(title, back, *chrome.undo_redo(self), menu), under_bar, gap=t.TIGHT)
        tabs = None if self.game.scored_only else game_tabs(self, InGame.SCORE)
        return kit.two_sided(top, main, detail or [], bottom, tabs, wide=self.shell.wide)

    def _tabs(self, chosen: int | None) -> ft.Control:
        game, secret = self.game, self._secret
        waiting = game.seats if game.scored_only or (self.in_play and not self.ending) else race.unconfirmed(game)

        def tab(seat: int) -> ft.Control:
            score = None if secret and seat != chosen else line_of(game, seat).score
            mark = kit.ship(seat, 24) if seat in waiting else kit.icon(ft.Icons.CHECK_CIRCLE, 18, t.GOOD)
            return kit.tile(
                short_name(game, seat),
                kit.row(mark, kit.text(charts.figure(score), t.LARGE, bold=True), gap=t.TIGHT, center=True),
                partial(self._pick, seat),
                seat == chosen,
                f"{game.name(seat)}, {'no score' if score is None else count(score, 'point')}",
                size=t.SMALL,
                lines=1,
            )

        return kit.even(map(tab, game.seats), t.TIGHT)

    def _menu(self) -> None:
        reopen = partial(self.play, Reopen(), lambda: self.at() if self.in_play else None)
        chrome.open_menu(
            self,
            ("Reopen the game", "Takes the result back", ft.Icons.LOCK_OPEN, reopen) if self.scores.final else None,
            ("Alternate Victory", "Someone won by a card", ft.Icons.WORKSPACE_PREMIUM_OUTLINED, self._ask_who_won),
            ("Abandon the game", "Kept with no winner", ft.Icons.FLAG_OUTLINED, partial(self._record, Abandon())),
        )

    @sheet()
    def _ask_who_won(self) -> Titled:
        seats = kit.seats(self.game.names, None, lambda seat: self._record(DeclareVictory(player=seat)), "{}")
        return "Who won by an Alternate Victory?", [seats]

    # What taps do

    def _key(self, move: Move) -> kit.Action:
        """A phone that is filling in a line keeps its keys when another records the result, so no tap goes astray."""

        def enter() -> Move:
            self.wanted = self.page
            return move

        return Counting(enter)

    def _pick(self, player: int) -> None:
        if self.page == "sheet":
            self.shell.spawn(self._back_to_the_top())
        else:
            self._show("sheet")
        self.player = player

    async def _back_to_the_top(self) -> None:
        """A new tag would do it, but send every key again. Only a region knows the controls now on the page."""
        holder = self._grid.parent
        while holder is not None and not (isinstance(holder, ft.Column) and holder.scroll):
            holder = holder.parent
        if isinstance(holder, ft.Column):
            with contextlib.suppress(RuntimeError, TimeoutError):
                await holder.scroll_to(offset=0)

    def _show(self, page: ScorePage | None) -> None:
        self.shell.close_sheet()
        self.wanted = page

    def _count_on(self) -> kit.Action:
        """To the next player who has yet to confirm their total, or else to the winner."""
        self.wanted, self.ending = None, self.in_play
        waiting = race.unconfirmed(self.game)
        return partial(self._pick, min(waiting, key=lambda seat: seat < self.player)) if waiting else self._finish

    def _finish(self) -> kit.Action:
        scores = self.scores
        if scores.final and scores.outcome != "points":
            return partial(self._show, None)
        if scores.named is None and not scoring.all_known(scores.lines):
            return partial(correct.ask_winners, self, self._record)
        if scores.named is None and scoring.decide(scores).waiting:
            return partial(self._show, "tie")
        return partial(self._record, Finish())

    async def _record(self, move: Move) -> None:
        await self.shell.moves.play(move)
        self.wanted, self.ending = None, False
