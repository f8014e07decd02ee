"""The supply, and a row for each player."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import empires, ending, most
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion import hands
from companion.ui.oblivion.looks import CLOUT, INFLUENCE, short_name, token
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.tabs import OblivionScreen

MOST_TRADED = 18
BESIDE_KEYS = 390
"""A screen this wide has room for three amounts and a player's own buttons in one line."""


def supply_line(screen: OblivionScreen) -> ft.Control | None:
    game = screen.game
    tracking, discards = game.tracking, len(game.clout.discards)
    if not tracking.influence and not tracking.clout:
        return None
    full = table_size(len(game.players), game.options).supply

    def supply() -> ft.Control:
        left = str(game.supply) if game.supply >= 0 else f"0, {-game.supply} over"
        bar = ft.Container(kit.meter(game.supply / full, t.GOLD), expand=True)
        line = kit.row(kit.icon(INFLUENCE, 18, t.GOLD), kit.text(f"Supply {left}", t.SMALL), bar, gap=t.TIGHT + 2)
        return kit.spoken(f"Influence supply {left}", line)

    def bag() -> ft.Control:
        words = f"bag {game.bag}, discard {discards}"
        line = kit.row(kit.icon(CLOUT, 18), kit.text(words.capitalize(), t.SMALL), gap=t.TIGHT + 2)
        return kit.spoken(f"Clout {words}", line)

    def both() -> ft.Control:
        line = kit.row(
            screen.region("supply", (game.supply, full), supply, expand=True) if tracking.influence else None,
            screen.region("bag", (game.bag, discards), bag) if tracking.clout else None,
            gap=t.PAD,
        )
        return ft.Container(line, padding=ft.Padding.symmetric(horizontal=t.TIGHT))

    return screen.region("supplies", (tracking, game.supply, full, game.bag, discards), both)


def narrow_label(game: Game, player: int, status: str) -> ft.Control:
    """Who a row of keys is for."""
    name = kit.text(short_name(game, player), t.SMALL, lines=1, expand=True)
    above = kit.row(kit.disc(t.SEAT_COLORS[player], "", 10), name, gap=t.TIGHT)
    return kit.column(above, kit.text(status, t.TINY, t.MUTED, lines=2), gap=2, expand=True)


def row_name(game: Game, player: int) -> str:
    said, held = [game.name(player)], game.clout.held(player)
    if game.tracking.influence:
        said.append(f"{game.players[player].influence} Influence")
    if game.tracking.clout:
        said += [f"{len(held)} Clout", *(title(each.face) for each in held if each.face)]
    return ", ".join(said)


def _status(game: Game, player: int, turns_left: tuple[int, ...] | None) -> str:
    said = []
    if game.tracking.empires and game.tracking.totals:
        said.append(count(empires.running_total(game, player), "point"))
    if player == game.turn.player and game.tracking.influence and (due := most.due(game)):
        said.append(f"+{len(due)} as the turn ends")
    if turns_left is not None and game.tracking.turns and not game.ending.over:
        said.append(f"{count(turns_left[player], 'turn')} to go" if turns_left[player] else "finished")
    return " · ".join(said)


def player_rows(screen: OblivionScreen, roomy: bool) -> list[ft.Control]:
    """With `roomy`, a Trade role's amounts get a line of their own."""
    game = screen.game
    tracking, turns_left = game.tracking, ending.turns_left(game)
    if not (tracking.turns or tracking.influence or tracking.clout or tracking.empires):
        return []
    below = roomy or screen.shell.size[0] / text_scale(screen.shell.page) < BESIDE_KEYS
    rows = []
    for player in game.seats:
        status = _status(game, player, turns_left)
        traded = game.turn.traded[player] if game.turn.traded is not None and tracking.influence else None
        current = tracking.turns and game.turn.player == player and not game.ending.over
        shown = (row_name(game, player), status, traded, current, tracking, below, screen.shell.size[0])
        build = partial(_row, screen, player, status, traded, current, below)
        rows.append(screen.region(f"player {player}", shown, build))
    return rows


def _row(
    screen: OblivionScreen, player: int, status: str, traded: int | None, current: bool, below: bool
) -> ft.Control:
    game = screen.game
    name, influence, tracking = game.name(player), game.players[player].influence, game.tracking
    held = game.clout.held(player) if tracking.clout else []
    said = ", ".join(filter(None, (row_name(game, player), status)))
    empire, padding = screen.at(InGame.EMPIRE, player), ft.Padding.only(left=t.GAP)
    tight = traded is not None and not below

    def who() -> ft.Control:
        if tight:
            label = narrow_label(game, player, f"{len(held)} Clout" if tracking.clout else "")
            return kit.tappable(said, kit.row(label), empire, padding=ft.Padding.only(left=t.TIGHT))
        known = [token(each.face, 15) for each in held if each.face]
        words = kit.column(
            kit.text(short_name(game, player), lines=1),
            kit.text(status, t.TINY, t.MUTED, lines=1) if status else None,
            ft.Row(known, spacing=1, run_spacing=1, wrap=True) if known else None,
            gap=1,
            expand=True,
        )
        return kit.tappable(said, kit.row(kit.seat_disc(player), words, gap=t.TIGHT + 2), empire, padding=padding)

    parts = [screen.region(f"who {player}", (said, tight), who, expand=True)]
    if traded is not None and tight:
        parts += _amounts(screen, player, traded, 3)
    if tracking.influence:
        parts.append(
            screen.region(f"influence {player}", (name, influence, tight), partial(_influence, game, player, tight))
        )
    if tracking.clout:
        parts.append(screen.region(f"clout {player}", (name, len(held), tight), partial(_clout, screen, player, tight)))
    content: ft.Control = kit.row(*parts, gap=0)
    if traded is not None and below:
        keys = 6 if screen.shell.size[0] >= BESIDE_KEYS else 4
        more = partial(_open_amounts, screen, player)
        last = kit.chip(
            str(traded) if traded > keys else f"{keys + 1}+", more, traded > keys, name=f"{name} trades more"
        )
        content = kit.column(content, kit.even([*_amounts(screen, player, traded, keys), last], 2), gap=2)
    # The colour lies behind the row, not around it, so that passing the turn sends the colour alone.
    color = t.ACCENT_SOFT if current else t.PANEL
    behind = ft.Container(bgcolor=color, border_radius=t.RADIUS, left=0, top=0, right=0, bottom=0)
    return ft.Stack([behind, content])


def _amounts(screen: OblivionScreen, player: int, traded: int, highest: int) -> list[ft.Control]:
    def trade(amount: int) -> Trade:
        return Trade(player=player, amount=0 if amount == traded else amount)

    name = screen.game.name(player)
    return [
        kit.chip(str(each), trade(each), each == traded, name=f"{name} trades {each}") for each in range(1, highest + 1)
    ]


def _open_amounts(screen: OblivionScreen, player: int) -> None:
    def body() -> list[ft.Control]:
        traded = screen.game.turn.traded
        return [kit.grid(_amounts(screen, player, traded[player] if traded else 0, MOST_TRADED), 6, t.TIGHT)]

    screen.shell.sheet(f"{screen.game.name(player)} trades for how much Influence?", body)


def _influence(game: Game, player: int, tight: bool) -> ft.Control:
    number = kit.text(str(game.players[player].influence), t.BODY if tight else t.LARGE, t.GOLD, bold=True)
    star = kit.icon(INFLUENCE, 12 if tight else 18, t.GOLD)
    face = kit.row(
        star, number, kit.icon(ft.Icons.ADD, 16 if tight else 20, t.GOLD), gap=0 if tight else 2, center=True
    )
    add = Counting(AddInfluence(player=player))
    return kit.tappable(
        f"Add Influence: {game.name(player)}", face, add, color=t.GOLD_SOFT, padding=0, width=56 if tight else 80
    )


def _clout(screen: OblivionScreen, player: int, tight: bool) -> ft.Control:
    name, held = screen.game.name(player), len(screen.game.clout.held(player))
    tally = kit.column(
        kit.text(str(held), t.LARGE, bold=True), kit.text("Clout", t.TINY - 1, t.MUTED), gap=0, center=True
    )
    spend = Counting(partial(hands.discard, screen, player)) if held else None
    return kit.row(
        kit.icon_button(f"Spend Clout: {name}", ft.Icons.REMOVE, spend),
        None if tight else ft.Semantics(content=tally, exclude_semantics=True),
        kit.icon_button(f"Draw Clout: {name}", ft.Icons.ADD, Counting(DrawClout(player=player, exactly=True))),
        gap=0,
    )
