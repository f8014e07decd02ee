"""The supply, and a row for each player."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Face, title
from companion.oblivion.play import empires, ending
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion import hands
from companion.ui.oblivion.looks import CLOUT, INFLUENCE, token
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.tabs import OblivionScreen

MOST_TRADED = 15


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
        return ft.Container(line, padding=ft.Padding.symmetric(horizontal=t.TIGHT, vertical=2))

    return screen.region("supplies", (tracking, game.supply, full, game.bag, discards), both)


def label_width(screen: OblivionScreen) -> int:
    return kit.beside_strip(screen.shell.size[0], text_scale(screen.shell.page))


def narrow_label(name: str, player: int, status: str) -> ft.Control:
    """Who a strip of chips is for. The name has a line to itself, so that an ordinary one is not cut."""
    below = kit.row(kit.seat_disc(player, 16), kit.text(status, t.TINY, t.MUTED, expand=True), gap=t.TIGHT)
    return kit.column(kit.text(kit.short(name), t.SMALL + 1, lines=1), below, gap=2)


def _status(game: Game, player: int, turns_left: tuple[int, ...] | None) -> str:
    said = []
    if game.tracking.empires and game.tracking.totals:
        said.append(count(empires.running_total(game, player), "point"))
    if turns_left is not None and game.tracking.turns and not game.ending.over:
        said.append(f"{count(turns_left[player], 'turn')} to go" if turns_left[player] else "finished")
    return " · ".join(said)


def player_rows(screen: OblivionScreen) -> list[ft.Control]:
    game = screen.game
    tracking, turns_left = game.tracking, ending.turns_left(game)
    if not (tracking.turns or tracking.influence or tracking.clout or tracking.empires):
        return []
    rows = []
    for player in game.seats:
        own, status = game.players[player], _status(game, player, turns_left)
        faces = tuple(each.face for each in game.clout.held(player))
        traded = game.turn.traded[player] if game.turn.traded is not None and tracking.influence else None
        current = tracking.turns and game.turn.player == player and not game.ending.over
        shown = (own.name, own.influence, status, faces, traded, current, tracking, label_width(screen))
        rows.append(
            screen.region(f"player {player}", shown, partial(_row, screen, player, status, faces, traded, current))
        )
    return rows


def _row(
    screen: OblivionScreen, player: int, status: str, faces: tuple[Face | None, ...], traded: int | None, current: bool
) -> ft.Control:
    game = screen.game
    name, influence, tracking = game.name(player), game.players[player].influence, game.tracking
    known = [face for face in faces if face] if tracking.clout and traded is None else []
    facts = [name, *[f"{influence} Influence"] * tracking.influence, *[f"{len(faces)} Clout"] * tracking.clout]
    said = ", ".join([*facts, *map(title, known), *([status] if status and traded is None else [])])
    empire, padding = screen.at(InGame.EMPIRE, player), ft.Padding.only(left=t.GAP)

    def who() -> ft.Control:
        words = kit.column(
            kit.text(name, lines=1),
            kit.text(status, t.TINY, t.MUTED, lines=1) if status else None,
            ft.Row([token(face, 15) for face in known], spacing=1, run_spacing=1, wrap=True) if known else None,
            gap=1,
            expand=True,
        )
        return kit.tappable(said, kit.row(kit.seat_disc(player), words, gap=t.TIGHT + 2), empire, padding=padding)

    if traded is None:
        parts = [screen.region(f"who {player}", said, who, expand=True)]
        if tracking.influence:
            parts.append(screen.region(f"influence {player}", (name, influence), partial(_influence, game, player)))
        if tracking.clout:
            held = len(faces)
            parts.append(screen.region(f"clout {player}", (name, held), partial(_clout, screen, player, held)))
    else:
        label = narrow_label(name, player, f"has {influence}")
        parts = [kit.tappable(said, label, empire, padding=padding, width=label_width(screen))]
        parts.append(screen.region(f"trade {player}", (name, traded), partial(_trades, name, player, traded), True))
    # The colour lies behind the row, not around it, so that passing the turn sends the colour alone.
    color = t.ACCENT_SOFT if current else t.PANEL
    behind = ft.Container(bgcolor=color, border_radius=t.RADIUS, left=0, top=0, right=0, bottom=0)
    return ft.Stack([behind, kit.row(*parts, gap=0)])


def _trades(name: str, player: int, traded: int) -> ft.Control:
    return kit.strip(
        kit.chip(
            str(amount),
            Trade(player=player, amount=0 if amount == traded else amount),
            amount == traded,
            name=f"{name} trades {amount}",
        )
        for amount in range(1, MOST_TRADED + 1)
    )


def _influence(game: Game, player: int) -> ft.Control:
    number = kit.text(str(game.players[player].influence), t.LARGE, t.GOLD, bold=True)
    face = kit.row(kit.icon(INFLUENCE, 18, t.GOLD), number, kit.icon(ft.Icons.ADD, 20, t.GOLD), gap=2, center=True)
    return kit.tappable(
        f"Add Influence: {game.name(player)}",
        face,
        Counting(AddInfluence(player=player)),
        color=t.GOLD_SOFT,
        padding=0,
        width=76,
    )


def _clout(screen: OblivionScreen, player: int, held: int) -> ft.Control:
    name = screen.game.name(player)
    tally = kit.column(
        kit.text(str(held), t.LARGE, bold=True), kit.text("Clout", t.TINY - 1, t.MUTED), gap=0, center=True
    )
    return kit.row(
        kit.icon_button(
            f"Spend Clout: {name}", ft.Icons.REMOVE, Counting(partial(hands.discard, screen, player)) if held else None
        ),
        ft.Semantics(content=tally, exclude_semantics=True),
        kit.icon_button(f"Draw Clout: {name}", ft.Icons.ADD, Counting(DrawClout(player=player, exactly=True))),
        gap=0,
    )
