"""The table screen: everything that an ordinary turn needs, without scrolling."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.oblivion.mending import lately, whose_turn
from companion.oblivion.model.words import RowName, title
from companion.oblivion.play import agendas, ending, resolution
from companion.oblivion.play.turns import SkipTo
from companion.ui.app.routes import AnyGame
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.card import Room
from companion.ui.kit.kit import Parts
from companion.ui.kit.text_scale import gauge, text_scale
from companion.ui.oblivion.learn import coach
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table import players, politics, proposal, roles
from companion.ui.oblivion.table.agenda_sheets import open_agenda
from companion.ui.oblivion.table.board import active_texts, board, board_slice, one_column
from companion.ui.oblivion.table.naming import name_all
from companion.ui.oblivion.table.notice_line import Notice, notice_line
from companion.ui.oblivion.table.notices import notices, to_do
from companion.ui.oblivion.tabs import OblivionScreen, game_tabs, open_menu
from companion.ui.shared import chrome, seats

LINE = t.TARGET + t.TIGHT
BOTH_COLUMNS = 2 * t.COLUMN + t.WIDE
PINNED_FROM = 620
"""On a screen shorter than this, the roles scroll with the rest."""


class Heights(NamedTuple):
    card: int
    role: int
    lines: int
    """How many lines there is room for, beside the players' rows."""


class TableScreen(OblivionScreen):
    is_tab = True
    _deals: set[str]

    async def load(self) -> Route | None:
        await seats.invite(self)
        self._deals = self.table.read(lately.deals)
        return self.at(InGame.SCORE) if self.game.scored_only else None

    def build(self) -> ft.Control:
        game, shell, room = self.game, self.shell, self._room()
        self._offer_naming()
        found, rows = notices(self), self._board(room.card)
        above, agendas = (rows, None) if self._upright else (None, rows)
        trading = game.turn.traded is not None
        if role := game.politics:
            left: Parts = [proposal.panel(self, role), agendas]
            right: Parts = [*politics.rows(self, role), self._notices("more", found, max(1, room.lines - 1))]
            buttons = politics.buttons(self, role)
        else:
            roomy = room.lines > len(game.players)
            lines = room.lines - len(game.players) if roomy and trading else room.lines
            left = [self._notices("banner", found, 1, lines), agendas, players.supply_line(self)]
            right = [*players.player_rows(self, roomy), self._notices("more", found[1:lines], lines)]
            if shell.wide:
                left.append(right.pop())
            elif len(right) == 1:
                right.append(self.region("texts", game.board.active, partial(active_texts, game)))
            buttons = roles.turn_buttons(self)
        thumb: Parts = [roles.caption(self), roles.role_buttons(self, room.role)]
        top = kit.column(self._top(), coach.line(self), gap=t.TIGHT) if game.sample else self._top()
        tabs = game_tabs(self, AnyGame.TABLE)
        if shell.wide:
            parts = ([*left, self._aside()], [*right, *thumb, buttons])
            columns: list[ft.Control] = [kit.column(*part, gap=t.GAP, expand=True) for part in parts]
            both = ft.Row(columns, spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.START)
            return kit.frame(top, [above, both], tabs, width=BOTH_COLUMNS)
        # What the role under way asks for comes before the next role.
        crowded = game.politics is not None and room.lines < 2
        if shell.size[1] >= PINNED_FROM * (1 + text_scale(shell.page)) / 2 and not crowded:
            gap = t.TIGHT if room.lines > 1 else t.TIGHT - 1
            return kit.frame(top, [*left, *right], *thumb, buttons, tabs, gap=gap)
        if game.politics:
            body = [*left, *right, *thumb]
        else:
            body = [left[0], *right, *thumb, *left[1:]] if trading else [left[0], *thumb, *left[1:], *right]
        return kit.frame(top, body, buttons, tabs, gap=t.TIGHT)

    def _offer_naming(self) -> None:
        """Once for each deal, on the screen that brought it about."""
        fresh = self.table.read(lately.deals) - self._deals
        if not fresh or self.mending or self.shell.open_sheet is not None:
            return
        self._deals |= fresh
        if agendas.keeps_naming(self.game) and self.shell.moves.made_the_latest:
            steps = (*to_do(self), "Tap the new card below")
            name_all(self, "\n".join(f"{step}. {what}" for step, what in enumerate(steps, 1)))

    @property
    def _upright(self) -> bool:
        """A tablet held upright has the Agendas across its whole width, above the two columns."""
        return self.shell.wide and self.shell.size[1] > self.shell.size[0]

    def _room(self) -> Heights:
        """None of it shifts during a game."""
        height, tracking = self.shell.size[1], self.game.tracking
        if self.game.sample:
            height -= coach.HEIGHT
        if self.shell.wide:
            roomy = self._upright or (height > 700 and self.shell.size[0] >= 1000)
            return Heights(200, 72, 6) if roomy else Heights(110, 60, 4) if height > 600 else Heights(68, 52, 1)
        if not tracking.turns:
            return Heights(int(max(68, min(110, height / 8))), 0, 4)
        card, role = (100, 52) if height > 800 else (76, t.TARGET)
        spare = height - LINE * (3 + len(self.game.players)) - 2 * (card + role + 2 * t.TIGHT) - 60
        return Heights(card, role, max(1, int(spare // LINE)))

    def _board(self, height: int) -> ft.Control:
        game, room = self.game, one_column(self.shell, height)
        if self.shell.wide:
            both = min(self.shell.size[0], BOTH_COLUMNS) - 2 * t.GAP
            room = Room(both if self._upright else (both - t.WIDE) / 2, height, room.text_scale)
        chosen = resolution.chosen_slots(game, game.politics) if game.politics else []
        return self.region(
            "board", (board_slice(game), room, chosen), lambda: board(game, self._tapped, room, chosen=chosen)
        )

    def _tapped(self, row: RowName, slot: int | None) -> kit.Action:
        return politics.point_at(self, row, slot) or partial(open_agenda, self, row, slot)

    def _notices(self, name: str, found: list[Notice], shown: int, room: int | None = None) -> ft.Control:
        """The first few. The first line also leads to those for which the screen has no room."""
        hidden = sum(bool(each.choices) or each.tone != "hint" for each in found[shown if room is None else room :])
        width = self._column_width

        def build() -> ft.Control:
            more = self._more(hidden) if hidden else None
            lines = (notice_line(each, width, None if place else more) for place, each in enumerate(found[:shown]))
            return kit.column(*lines, gap=t.TIGHT)

        return self.region(name, ([each.shown for each in found[:shown]], hidden, width), build)

    @property
    def _column_width(self) -> float:
        across = self.shell.size[0] / 2 if self.shell.wide else self.shell.size[0]
        return (min(across, t.COLUMN) - 2 * t.GAP) / text_scale(self.shell.page)

    def _more(self, hidden: int) -> ft.Control:
        count = kit.text(f"+{hidden}", t.SMALL, t.ACCENT, bold=True)
        face = kit.column(count, kit.text("more", t.TINY, t.ACCENT), gap=0, center=True)

        def body() -> list[ft.Control]:
            return [notice_line(each, self._column_width) for each in notices(self)]

        return kit.tappable(f"{hidden} more to know", face, partial(self.shell.sheet, "Right now", body), padding=0)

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
            return "Oblivion", "Politics role" if game.politics else "Agenda board", None
        left = ending.turns_left(game)
        whose = "Your" if self.shell.viewer == turn.player else f"{short_name(game, turn.player)}'s"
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
        right = self.region("buttons", (inviting, self.table.can_undo, self.table.can_redo), buttons)
        return self.region("top", None, lambda: kit.row(left, right, gap=0))

    def _choose_player(self) -> None:
        if not self.game.tracking.turns or self.game.ending.over or self.mending:
            return open_menu(self)

        def line(player: int) -> ft.Control:
            game = self.game
            move: kit.Action = SkipTo(player=player)
            if player == game.turn.player:
                detail, move = "Yes, that is right", self.shell.close_sheet
            elif whose_turn.rebooks(game, player):
                detail = (
                    f"They led this {title(game.turn.roles[0])}, and {game.name(game.turn.player)}'s turn was left out"
                )
            else:
                detail = "Skip to their turn. What was left out can be added in the Log"
            return kit.item(game.name(player), detail, move, lead=kit.seat_disc(player))

        def body() -> Parts:
            order = [self.game.turn.player, *self.game.opponents(self.game.turn.player)]
            return [*map(line, order), kit.button("Match the table", self.at(InGame.MATCH), "quiet")]

        return self.shell.sheet("Whose turn is it?", body)
