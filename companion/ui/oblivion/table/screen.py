"""The table screen: everything that an ordinary turn needs, without scrolling."""

import asyncio
from collections.abc import Iterable
from contextvars import copy_context
from functools import partial

import flet as ft

from companion.oblivion.mending import lately
from companion.oblivion.model.words import RowName
from companion.oblivion.play import agendas, resolution
from companion.oblivion.play.journeys import Journey
from companion.ui.app.beats import Beats
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.card import Room
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.learn import coach
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table import countdown, heading, moving, players, politics, proposal, roles
from companion.ui.oblivion.table.agenda_sheets import open_agenda
from companion.ui.oblivion.table.board import board
from companion.ui.oblivion.table.costs import proposing
from companion.ui.oblivion.table.layout import FAR_TEXT, WIDEST, Layout, layout
from companion.ui.oblivion.table.naming import name_all
from companion.ui.oblivion.table.notice_line import first_notice
from companion.ui.oblivion.table.notices import notices, to_do
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs
from companion.ui.shared import seats
from companion.ui.shared.qr import qr_code

CODE = 96
IDLE_SECONDS = 1.2


def _side_by_side(
    sides: Iterable[Iterable[ft.Control | None]], level: ft.CrossAxisAlignment = ft.CrossAxisAlignment.START
) -> ft.Control:
    return lean.Row([kit.column(*side, gap=t.TIGHT, expand=True) for side in sides], vertical_alignment=level)


def _join(link: str) -> ft.Control:
    return kit.row(ft.RotatedBox(quarter_turns=3, content=kit.text("Join")), qr_code(link, CODE), gap=2)


class TableScreen(OblivionScreen):
    is_tab = True
    _deals: set[str]
    _drawn_for: object = None
    _journeys: tuple[list[Journey], object] = [], None
    """Those of the latest deal, and the board that they lead to."""

    async def load(self) -> Route | None:
        await seats.invite(self)
        self._deals = set(self.table.read(lately.deals))
        if self.game.scored_only:
            return self.at(InGame.SCORE)
        self._preparing = self.shell.spawn(self._prepare_tabs())
        return None

    async def _prepare_tabs(self) -> None:
        shell = self.shell
        for page in (InGame.CLOUT, InGame.RULES, InGame.SCORE):
            await asyncio.sleep(IDLE_SECONDS)
            still_open = shell.table is self.table and shell.admitted
            if still_open and (tab := shell.game_page(page, [])):
                await shell.prepare(tab)

    def react(self) -> None:
        """Each deal is shown once. The screen that brought it about also asks for the new card."""
        super().react()
        fresh = {key: ways for key, ways in self.table.read(lately.deals).items() if key not in self._deals}
        if not fresh or self.mending or self.shell.open_sheet is not None:
            return
        self._deals |= set(fresh)
        *_, ways = fresh.values()
        self._journeys = ways, self._filled()
        self.beats = Beats(self.shell, len(ways[0].spots) if ways else 0, moving.SECONDS)
        if agendas.keeps_naming(self.game, self.table.read(lately.cards_dealt)) and self.shell.moves.sight.moved_last:
            name_all(self, to_do(self), self._moving, self.table.latest(self.shell.viewer).headline)

    def _filled(self) -> object:
        return [card is None for card in (*self.game.board.upcoming, *self.game.board.active)]

    def _moving(self) -> moving.Moving:
        (ways, filled), beats = self._journeys, self.beats
        return (
            moving.Moving(ways, beats.now) if beats and beats.playing and filled == self._filled() else moving.AT_REST
        )

    def build(self) -> ft.Control:
        width, height = self.shell.size
        now = layout(self.game, (width, height - coach.HEIGHT * self.game.sample), self.shell.text_scale)
        if (drawn_for := (now.width, now.scale, now.far, now.role)) != self._drawn_for:
            self._drawn_for = drawn_for
            self.region.outdate()
        self.shape = (now, self.game.politics is None, self.game.turn.traded is None, self.game.ending.over)
        # In a context of its own, so that the size of its text does not reach a sheet.
        return copy_context().run(self._centrepiece, now) if now.far else self._in_hand(now)

    def _in_hand(self, layout: Layout) -> ft.Control:
        role, top = self.game.politics, heading.top(self, layout)
        above: Parts = [self._board(layout), proposal.panel(self, role) if role else players.supply_line(self)]
        rows = politics.rows(self, role, layout) if role else players.player_rows(self, layout)
        notice = first_notice(self, partial(notices, self, layout.card_keys), layout.room)
        thumb: Parts = [countdown.band(self, layout), roles.role_cards(self, layout)]
        last = self._last_lines(self.shell.wide)
        if self.shell.wide:
            both = _side_by_side(([*thumb, notice, *above], rows))
            return kit.frame(top, [both], *last, width=WIDEST, gap=t.TIGHT)
        if layout.pinned:
            return kit.frame(top, [*above, *rows], notice, *thumb, *last, gap=t.TIGHT - (layout.role == t.TARGET))
        # What the role under way asks for comes before the next role.
        rest = [*above, *rows] if role or self.game.turn.traded is None else [*rows, *above]
        return kit.frame(top, [*rest, *thumb] if role else [*thumb, *rest], notice, *last, gap=t.TIGHT)

    def _centrepiece(self, layout: Layout) -> ft.Control:
        t.LEAST_TEXT.set(FAR_TEXT)
        role, (width, height) = self.game.politics, self.shell.size
        lying = width > height and layout.room > 950
        notice = first_notice(self, partial(notices, self), 0.6 * (layout.room / 2 if lying else layout.room))
        top = heading.top(self, layout, lean.Box(notice, width=layout.width / 2 - 20) if lying else None)
        band, ending = countdown.band(self, layout), self.game.ending.trigger is not None
        supply = None if role or (lying and ending) else players.supply_line(self)
        if role:
            lines = [proposal.panel(self, role), *filter(None, politics.rows(self, role, layout))]
            half = min(3, (len(lines) + 1) // 2)
            sides = (lines[:half], lines[half:]) if layout.room >= 800 else (lines,)
            below: ft.Control = _side_by_side(sides)
        else:
            link = seats.guest_link(self)
            code = self.region("code", link, partial(_join, link)) if link else None
            race = players.race(self, layout._replace(width=layout.width - (CODE + 30) * bool(link)))
            below = kit.row(race, code, gap=t.TIGHT)
        cards = roles.role_cards(self, layout)
        thumb: Parts = (
            [_side_by_side(([band], [supply]), ft.CrossAxisAlignment.CENTER) if supply else band]
            if lying
            else [supply, notice, band]
        )
        body, bottom = ([], [*thumb, cards]) if layout.pinned else ([*thumb, cards], [])
        shown = [self._board(layout), below]
        return kit.frame(
            top,
            [*shown, *body] if role else [*body, *shown],
            *bottom,
            *self._last_lines(lying),
            width=WIDEST,
            gap=t.TIGHT + 2,
        )

    def _last_lines(self, in_one: bool) -> Parts:
        role, tabs = self.game.politics, game_tabs(self, AnyGame.TABLE)
        buttons = politics.buttons(self, role) if role else roles.turn_buttons(self)
        return [_side_by_side(([tabs], [buttons]))] if in_one else [buttons, tabs]

    def _board(self, layout: Layout) -> ft.Control:
        game, room, on_the_move = self.game, Room(layout.width, layout.row, layout.scale), self._moving()
        chosen = resolution.chosen_slots(game, game.politics) if game.politics else []
        victory = game.settings.victory_cost(len(game.players))
        build = partial(board, game.board, game.costs, victory, self._tapped, room, chosen=chosen, moving=on_the_move)
        return self.region("board", (game.board, game.settings, room, chosen, on_the_move), build)

    def _tapped(self, row: RowName, slot: int | None) -> kit.Action:
        role = self.game.politics
        return proposing(self, role, resolution.about(row, slot)) if role else partial(open_agenda, self, row, slot)
