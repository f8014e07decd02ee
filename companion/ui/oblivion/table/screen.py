"""The table screen: everything that an ordinary turn needs, without scrolling."""

from functools import partial

import flet as ft

from companion.oblivion.play import ending
from companion.oblivion.play.politics import SetLeader
from companion.oblivion.play.turns import SkipTo
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.text_scale import gauge, text_scale
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table import players, politics, roles
from companion.ui.oblivion.table.agenda_sheets import open_agenda
from companion.ui.oblivion.table.board import Room, active_texts, board, board_slice, one_column
from companion.ui.oblivion.table.notices import Notice, notice_line, notices
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs, open_menu
from companion.ui.shared import chrome, seats

LINE = t.TARGET + t.TIGHT
BOTH_COLUMNS = 2 * t.COLUMN + t.WIDE
PINNED_FROM = 520
"""On a screen shorter than this, the roles scroll with the rest."""
Parts = list[ft.Control | None]


class TableScreen(OblivionScreen):
    async def load(self) -> Route | None:
        await seats.invite(self)
        return self.at(InGame.SCORE) if self.game.scored_only else None

    def build(self) -> ft.Control:
        role, shell = self.game.politics, self.shell
        card_height, role_height, lines = self._room()
        found, agendas = notices(self), self._board(card_height) if self._shows_board else None
        above, agendas = (agendas, None) if self._upright else (None, agendas)
        if role and role.declared:
            found = tuple(each for each in found if each.tone not in ("hint", "end"))
            shared: Parts = [agendas, self._notices("more", found, 3)]
            steps = politics.guide(self, role)
            left, right = (shared, steps) if shell.wide or role.spending else (steps, shared)
            thumb: Parts = [politics.guide_buttons(self, role)]
        else:
            left = [self._notices("banner", found, 1, lines), agendas, players.supply_line(self)]
            right = [*players.player_rows(self), self._notices("more", found[1:lines], lines)]
            if shell.wide:
                left.append(right.pop())
            elif len(right) == 1:
                right.append(self.region("texts", self.game.board.active, partial(active_texts, self.game)))
            thumb = [roles.role_buttons(self, role_height), roles.turn_buttons(self)]
        top, tabs = self._top(), game_tabs(self, AnyGame.TABLE)
        if shell.wide:
            pinned = None
            if role and role.declared:  # The guide grows with every follower.
                pinned, thumb = kit.even([ft.Container(), kit.column(*thumb)], t.WIDE), []
            columns = [kit.column(*part, gap=t.GAP, expand=True) for part in ([*left, self._aside()], [*right, *thumb])]
            both = ft.Row(list(columns), spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.START)
            return kit.frame(top, [above, both], pinned, tabs, width=BOTH_COLUMNS)
        if shell.size[1] < PINNED_FROM * (1 + text_scale(shell.page)) / 2:
            return kit.frame(top, [*left, *right, *thumb], tabs, gap=t.TIGHT)
        return kit.frame(top, [*left, *right], *thumb, tabs, gap=t.TIGHT)

    @property
    def _upright(self) -> bool:
        """A tablet held upright has the Agendas across its whole width, above the two columns."""
        return self.shell.wide and self.shell.size[1] > self.shell.size[0]

    @property
    def _shows_board(self) -> bool:
        role = self.game.politics
        return self.shell.wide or not (role and role.declared) or role.spending

    def _room(self) -> tuple[int, int, int]:
        """The heights of an Agenda and a role button, and how many notices fit. None of it shifts during a game."""
        height, tracking = self.shell.size[1], self.game.tracking
        if self.shell.wide:
            roomy = self._upright or (height > 700 and self.shell.size[0] >= 1000)
            return (150, 80, 4) if roomy else (110, 72, 4) if height > 600 else (68, 52, 1)
        rows = len(self.game.players) * (tracking.turns or tracking.influence or tracking.clout or tracking.empires)
        spare = height - LINE * (4 + rows) - 40 - 2 * 64 - (2 * 56 if tracking.turns else 16)
        if not tracking.turns:
            return int(max(60, min(110, 60 + spare / 4))), 0, 3
        card = int(max(60, min(84, 60 + spare / 6)))
        role = int(max(50, min(64, 52 + (spare - 2 * (card - 60)) / 10)))
        return card, role, 1 + max(0, int((spare - 2 * (card - 60) - 2 * (role - 52)) // LINE))

    def _board(self, height: int) -> ft.Control:
        game, room = self.game, one_column(self.shell, height)
        if self.shell.wide:
            both = min(self.shell.size[0], BOTH_COLUMNS) - 2 * t.GAP
            room = Room(both if self._upright else (both - t.WIDE) / 2, height, room.text_scale)
        return self.region("board", (board_slice(game), room), lambda: board(game, partial(open_agenda, self), room))

    def _notices(self, name: str, found: tuple[Notice, ...], shown: int, room: int | None = None) -> ft.Control:
        """The first few. The first line also leads to those for which the screen has no room."""
        hidden = found[shown if room is None else room :]

        def build() -> ft.Control:
            lines = (notice_line(self, each, hidden if place == 0 else ()) for place, each in enumerate(found[:shown]))
            return kit.column(*lines, gap=t.TIGHT)

        return self.region(name, (found[:shown], len(hidden), self.game.tracking, self.game.politics is None), build)

    def _aside(self) -> ft.Control:
        """A large display has room for the way in, and for what has just happened."""
        latest = [entry.headline for entry in self.table.recent(self.shell.viewer, 5)]
        link = seats.guest_link(self)

        def build() -> ft.Control:
            lines = kit.column(
                kit.heading("Latest") if latest else None, *map(kit.note, latest), gap=t.TIGHT, expand=True
            )
            code = link and kit.column(seats.qr_code(self, link, 132), kit.note("Scan to take a seat"), center=True)
            return ft.Row([lines, *([code] if code else [])], vertical_alignment=ft.CrossAxisAlignment.START)

        return self.region("aside", (latest, link), build)

    def _heading(self) -> tuple[str, str, int | None]:
        game = self.game
        turn = game.turn
        if game.ending.over:
            return f"Round {turn.round}", "Game over", None
        if not game.tracking.turns:
            who = game.politics and (game.tracking.clout or game.tracking.empires or game.politics.declared)
            if who and game.politics:
                leader = game.politics.leader
                return "Tap to change", f"{kit.short(game.name(leader))} leads Politics", leader
            return "Oblivion", "Politics role" if game.politics else "Agenda board", None
        left = ending.turns_left(game)
        whose = "Your" if self.shell.viewer == turn.player else f"{kit.short(game.name(turn.player))}'s"
        which = "extra " if turn.extra else "last " if left and left[turn.player] == 1 else ""
        final = ", the last" if turn.round == ending.last_round(game) else ", one more to come" if left else ""
        return f"Round {turn.round}{final}", f"{whose} {which}turn", turn.player

    def _top(self) -> ft.Control:
        above, headline, player = heading = self._heading()
        # Until everyone has a phone, or the game is well under way.
        seated = len(self.shell.lobby.seats.taken(self.table.id)) == len(self.game.players)
        inviting = seats.guest_link(self) is not None and not seated and self.game.turn.round < 3
        # Beside three or four buttons and the seat's disc.
        free = (self.shell.size[0] - t.TARGET * (4 + inviting) - t.GAP) / text_scale(self.shell.page)
        cramped = len(headline) * t.LARGE * 0.48 > free

        def title() -> ft.Control:
            words = kit.column(
                gauge(kit.text(above, t.TINY + 1, t.MUTED, lines=1)),
                kit.text(headline, t.BODY if cramped else t.LARGE, bold=True, lines=1),
                gap=0,
                expand=True,
            )
            face = kit.row(None if player is None else kit.seat_disc(player, 24 if cramped else 30), words)
            padding = ft.Padding.only(left=t.TIGHT)
            return kit.tappable(f"{above} · {headline}", face, self._choose_player, padding=padding)

        def buttons() -> ft.Control:
            invite = (
                kit.icon_button("Phones and seats", ft.Icons.QR_CODE_2, self.at(AnyGame.SEATS)) if inviting else None
            )
            menu = kit.icon_button("Menu", ft.Icons.MENU, partial(open_menu, self))
            return kit.row(invite, *chrome.undo_redo(self), menu, gap=0)

        left = self.region("title", (heading, cramped), title, expand=True)
        right = self.region("buttons", (inviting, bool(self.table.moves), self.table.can_redo), buttons)
        return self.region("top", None, lambda: kit.row(left, right, gap=0))

    def _choose_player(self) -> None:
        game = self.game
        if game.tracking.turns and not game.ending.over:
            order = [*game.opponents(game.turn.player), game.turn.player]
            title, moves = "Skip to whose turn?", {player: SkipTo(player=player) for player in order}
        elif game.politics:
            return self._player_sheet(
                "Who leads Politics?", {player: SetLeader(player=player) for player in game.seats}
            )
        else:
            return open_menu(self)
        return self._player_sheet(title, dict(moves))

    def _player_sheet(self, title: str, moves: dict[int, kit.Action]) -> None:
        def body() -> Parts:
            lines = [
                kit.item(self.game.name(player), action=move, lead=kit.seat_disc(player))
                for player, move in moves.items()
            ]
            return [*lines, kit.button("Match the table", self.at(InGame.MATCH), "quiet")]

        self.shell.sheet(title, body)
