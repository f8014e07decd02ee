"""The top of the table screen: whom the table is waiting for."""

from functools import partial

import flet as ft

from companion.oblivion.mending import whose_turn
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import ending, turns
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.turns import EndTurn, SkipTo
from companion.ui.app.routes import AnyGame
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.oblivion.cards.agenda import with_quotes
from companion.ui.oblivion.learn import coach
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.table.layout import Layout
from companion.ui.oblivion.tabs import OblivionScreen, open_menu
from companion.ui.shared import chrome, seats

LETTER = 6
"""The width of one above the headline."""


def heading(screen: OblivionScreen) -> tuple[str, str, int | None]:
    """The small line, the headline, and whose ship stands beside them."""
    game, role = screen.game, screen.game.politics
    if game.ending.over:
        return f"Round {game.turn.round}", "Game over", None
    if not game.tracking.turns:
        return "Oblivion", "Politics role" if role else "Agenda board", None
    turn = game.turn if screen.mending else turns.awaited(game)
    name, above = short_name(game, turn.player), f"Round {turn.round}"
    if role:
        seated = screen.shell.lobby.seats.taken(screen.table.id)
        silent = [each for each in game.opponents(role.leader) if each in seated and role.support[each] is None]
        if role.declared and silent:
            return f"{above} · {name} proposes", f"Waiting for {short_name(game, silent[0])}", silent[0]
        return above, f"{name} leads Politics", turn.player
    left = ending.turns_left(game, turn)
    which = "extra turn" if turn.extra else "last turn" if left and left[turn.player] == 1 else "turn"
    told = screen.table.latest(screen.shell.viewer)
    untold = screen.mending or not told.headline or told.kind in (EndTurn, SkipTo, SetSlot)
    latest = "" if untold else f" · {told.headline}"
    if screen.mending or turns.leads_next(game) is None:
        return above + latest, f"{name}'s {which}", turn.player
    if screen.shell.seat == turn.player:
        latest = f" · Your {which}"
    elif which != "turn":
        latest = f" · {name}'s {which}"
    return above + latest, f"{name} leads next", turn.player


def top(screen: OblivionScreen, layout: Layout, between: ft.Control | None = None) -> ft.Control:
    game, shell = screen.game, screen.shell
    above, headline, player = said = heading(screen)
    # Until everyone has a phone, or the game is well under way.
    seated = len(shell.lobby.seats.taken(screen.table.id)) == len(game.players)
    inviting = seats.guest_link(screen) is not None and not seated and game.turn.round < 3 and not layout.far
    free = (min(shell.size[0], 660) - t.TARGET * (4 + inviting) - 2 * t.GAP) / layout.scale
    size = int(max(t.SMALL, min(t.HUGE if layout.far else t.TITLE, free / len(headline) / 0.5)))
    # Where room is short the round goes first, and the role last.
    latest = above.split(" · ", 1)[-1]
    fitting = next((each for each in (above, latest) if len(each) * LETTER <= free), latest.split(" leads ")[-1])
    has_turns = game.tracking.turns and not game.ending.over and not screen.mending
    choose = partial(_choose_player if has_turns else open_menu, screen)

    def who() -> ft.Control:
        words = kit.column(
            kit.spoken(above, kit.text(with_quotes(fitting), t.TINY + 1, t.MUTED, lines=1, on_size_change=kit.gauge)),
            kit.spoken(headline, kit.text(headline, size, bold=True, lines=2), live=True),
            gap=0,
        )
        face = kit.icon(ft.Icons.FLAG, 28) if player is None else kit.ship(player, t.TARGET)
        return kit.row(
            kit.tappable(f"{above.partition(' · ')[0]}: whose turn is it?", face, choose, square=True),
            lean.Box(kit.backdrop(words, choose), expand=True),
            gap=t.TIGHT,
        )

    def buttons() -> ft.Control:
        invite = kit.icon_button("Phones and seats", ft.Icons.QR_CODE_2, screen.at(AnyGame.SEATS)) if inviting else None
        menu = kit.icon_button("Menu", ft.Icons.MENU, partial(open_menu, screen))
        return kit.row(invite, *chrome.undo_redo(screen), menu, gap=0)

    left = screen.region("title", (said, size, fitting, has_turns), who, expand=True)
    right = screen.region("buttons", (inviting, screen.table.can_undo, screen.table.can_redo), buttons)
    return kit.column(kit.row(left, between, right, gap=0), coach.line(screen), gap=t.TIGHT)


@sheet()
def _choose_player(screen: OblivionScreen) -> Titled:
    game = screen.game
    lines = (_line(screen, game, player) for player in (game.turn.player, *game.opponents(game.turn.player)))
    return "Whose turn is it?", [*lines, kit.button("Match the table", screen.at(InGame.MATCH), "quiet")]


def _line(screen: OblivionScreen, game: Game, player: int) -> ft.Control:
    move: kit.Action = SkipTo(player=player)
    if player == game.turn.player:
        detail = f"Yes, they led this {title(game.turn.role)}" if game.turn.role else "Yes, that is right"
        move = screen.shell.close_sheet
    elif whose_turn.rebooks(game, player):
        detail = f"They led this {title(game.turn.roles[0])}, and {game.name(game.turn.player)}'s turn was left out"
    else:
        detail = "Skip to their turn. What was left out can be added in the Log"
    return kit.item(game.name(player), detail, move, lead=kit.ship(player, 36))
