"""The supply, and what each player has: a row on a phone, a tile on the centrepiece."""

from functools import partial
from math import ceil

import flet as ft

from companion.core.text import count
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import empires, most, turns
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.score.race import freshness
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import art, kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.clout import hands
from companion.ui.oblivion.empire.keys import open_cards, role_keys
from companion.ui.oblivion.pieces import CLOUT_COLOR, clout, influence, short_name, symbol_key, token
from companion.ui.oblivion.table.layout import Layout
from companion.ui.oblivion.tabs import OblivionScreen

MOST_TRADED = 24
BESIDE = 3
"""How many amounts fit in a line with a player's own buttons."""
NARROWEST_TILE, ROOMY = 176, 340


def supply_line(screen: OblivionScreen) -> ft.Control:
    game = screen.game
    full, bag = game.full_supply, f"{game.bag}, discard {len(game.clout.discards)}"

    def build() -> ft.Control:
        left, size = str(game.supply) if game.supply >= 0 else f"0, {-game.supply} over", t.legible(18)
        bar = lean.Box(kit.meter(game.supply / full, t.GOLD), expand=True)
        supply = kit.row(art.piece("influence", size), kit.text(f"Supply {left}", t.SMALL), bar, gap=t.TIGHT + 2)
        tokens = kit.row(art.piece("clout-token", size), kit.text(f"Bag {bag}", t.SMALL), gap=t.TIGHT + 2)
        return kit.row(
            kit.spoken(f"Influence supply {left}", supply, expand=True),
            kit.spoken(f"Clout bag {bag}", tokens),
            gap=t.PAD,
        )

    return screen.region("supplies", (game.supply, full, bag), build)


def caption(words: str) -> ft.Control:
    """What the keys below it count."""
    return kit.text(words, t.TINY + 1, t.GOLD, bold=True, center=True)


def narrow_who(screen: OblivionScreen, player: int, said: str, status: str, *, expand: bool = False) -> ft.Control:
    """Who a row of keys is for."""
    name = kit.text(short_name(screen.game, player), t.SMALL, bold=True, lines=1, expand=True)
    above = kit.row(kit.ship(player, t.legible(18)), name, gap=2)
    label = kit.column(above, kit.text(status, t.TINY, t.MUTED, lines=2) if status else None, gap=0, expand=True)
    padding = ft.Padding.only(left=t.TIGHT)
    return kit.tappable(said, kit.row(label), partial(open_cards, screen, player), padding=padding, expand=expand)


def seat_panel(content: ft.Control, player: int, lit: bool) -> ft.Control:
    """The colour lies behind the row, not around it, so that passing the turn sends the colour alone."""
    color, edge = (t.ACCENT_SOFT, ft.Border.all(1.5, t.SEAT_COLORS[player])) if lit else (t.PANEL, None)
    behind = ft.Container(left=0, top=0, right=0, bottom=0, bgcolor=color, border=edge, border_radius=t.RADIUS)
    return ft.Stack([behind, content])


def row_name(game: Game, player: int) -> str:
    held, points = game.clout.held(player), _points(game, player)
    figures = f"{game.players[player].influence} Influence, {len(held)} Clout"
    total = [] if points is None else [count(points, "point")]
    return ", ".join((game.name(player), figures, *total, *(title(each.face) for each in held if each.face)))


def _points(game: Game, player: int) -> int | None:
    return empires.running_total(game, player) if game.tracking.totals else None


def player_rows(screen: OblivionScreen, layout: Layout) -> Parts:
    game = screen.game
    rows: Parts = [_player(screen, player, layout) for player in game.seats]
    if layout.card_keys:
        leader, across = game.turn.player, 6 if game.turn.role == "research" else 7
        shown = (leader, across, game.players[leader].improved, game.names)
        rows.insert(leader + 1, screen.region("cards", shown, lambda: kit.grid(role_keys(screen, leader), across, 2)))
    if game.turn.traded is not None and not layout.keys_below:
        more = kit.seats(game.names, None, partial(_every_amount, screen), "{} trades more")
        rows.append(
            kit.even([kit.row(kit.text(f"More\nthan {BESIDE}?", t.SMALL, t.GOLD), center=True), *more.controls], 2)
        )
    if game.turn.traded is not None and not layout.far:
        rows.insert(0, caption("Influence earned in this Trade role"))
    return rows


def race(screen: OblivionScreen, layout: Layout) -> ft.Control:
    players = len(screen.game.players)
    across = ceil(players / ceil(players / max(1, layout.room // NARROWEST_TILE)))
    tiles = player_rows(screen, layout._replace(width=layout.width / across - t.TIGHT))
    return kit.grid(tiles, across, t.TIGHT, expand=True)


def _player(screen: OblivionScreen, player: int, layout: Layout) -> ft.Control:
    game, region = screen.game, screen.region
    traded = game.turn.traded[player] if game.turn.traded is not None else None
    tight = traded is not None and not layout.keys_below
    narrow = not layout.far and layout.room < ROOMY
    due = len(most.due(game)) if player == game.turn.player else 0
    said = row_name(game, player) + (f", +{due} as the turn ends" if due else "")
    best = max(_points(game, each) or 1 for each in game.seats) if layout.far else 0
    name, held, amount = game.name(player), len(game.clout.held(player)), game.players[player].influence
    who = region(
        f"who {player}",
        (said, tight, best, freshness(game, player)),
        partial(_who, screen, player, said, due, tight, best, narrow),
        not best,
    )
    add = region(
        f"influence {player}", (name, amount, tight), partial(_influence, game, player, tight or narrow or layout.far)
    )
    tokens = region(f"clout {player}", (name, held, tight), partial(_clout, screen, player, tight, layout.far))

    def build() -> ft.Control:
        if layout.far:
            lines: Parts = [who, kit.row(add, tokens, gap=0, center=True)]
        else:
            beside = _amounts(screen, player, BESIDE) if tight else []
            lines = [kit.row(who, *beside, add, tokens, gap=0 if tight else t.TIGHT + 2)]
        if traded is not None and not tight:
            across = min(7, int(layout.width // t.TARGET))
            keys = max(across, 6) - 1
            label, every = str(traded) if traded > keys else f"{keys + 1}+", partial(_every_amount, screen, player)
            more = symbol_key("influence", label, every, traded > keys, f"{name} trades more")
            lines.append(kit.grid([*_amounts(screen, player, keys), more], across, 0))
        return seat_panel(kit.column(*lines, gap=0), player, lit)

    # The light stays with the Leader for as long as the keys of their role are shown.
    turn = game.turn if layout.card_keys or traded is not None else turns.awaited(game)
    lit = game.tracking.turns and not game.ending.over and turn.player == player
    return region(f"player {player}", (said, best, traded, tight, lit, freshness(game, player)), build)


def _who(screen: OblivionScreen, player: int, said: str, due: int, tight: bool, best: int, narrow: bool) -> ft.Control:
    """With the `best` total, it shows how far along the race this player is."""
    game, points = screen.game, _points(screen.game, player)
    figure = "" if points is None else f"{points}+" if freshness(game, player) else str(points)
    coming = f"+{due} to come" if due else ""
    if tight:
        return narrow_who(screen, player, said, f"{len(game.clout.held(player))} Clout")
    if narrow:
        return narrow_who(screen, player, said, coming or (figure and f"{figure} points"))
    known = [token(each.face, 15) for each in game.clout.held(player) if each.face]
    words = kit.column(
        kit.text(short_name(game, player), t.BODY + 1, bold=True, lines=1),
        kit.text(coming, t.TINY, t.GOLD, lines=1) if coming and not best else None,
        kit.meter(points / best, t.SEAT_COLORS[player]) if best and points is not None else None,
        kit.wrap(known, 1) if known else None,
        gap=1,
        expand=True,
    )
    unit = None if best else kit.text("points", t.TINY - 1, t.MUTED)
    total = kit.column(kit.text(figure, t.TITLE + 4 if best else t.LARGE, bold=True), unit, gap=0, center=True)
    face = kit.row(kit.ship(player, 36), words, total if figure else None, gap=t.TIGHT)
    padding = ft.Padding.only(left=t.TIGHT, right=t.GAP * bool(best))
    return kit.tappable(said, face, partial(open_cards, screen, player), padding=padding)


def _amounts(screen: OblivionScreen, player: int, highest: int) -> list[ft.Control]:
    name, traded = screen.game.name(player), (screen.game.turn.traded or [0] * (player + 1))[player]
    return [
        symbol_key(
            "influence",
            str(each),
            Trade(player=player, amount=0 if each == traded else each),
            each == traded,
            f"{name} trades {each}",
        )
        for each in range(1, highest + 1)
    ]


@sheet()
def _every_amount(screen: OblivionScreen, player: int) -> Titled:
    keys = kit.grid(_amounts(screen, player, MOST_TRADED), 6, 0)
    return f"{screen.game.name(player)} trades for how much Influence?", [kit.panel(keys)]


def _influence(game: Game, player: int, narrow: bool) -> ft.Control:
    star = influence(game.players[player].influence, 42 if t.LEAST_TEXT.get() else 38)
    plus = kit.text("+" if narrow else "+1", t.BODY, t.CARD_GOLD, bold=True)
    corner = lean.Stack(
        [lean.Box(star, padding=ft.Padding.only(top=2), alignment=ft.Alignment.CENTER), plus],
        alignment=ft.Alignment(0.9, -1),
    )
    face = corner if narrow else kit.row(star, plus, gap=2, center=True)
    name, add = f"Add Influence: {game.name(player)}", Counting(AddInfluence(player=player))
    # Set in from the row's edge, and dark in both themes so that gold stands out.
    plate = lean.Box(face, bgcolor=t.CARD_FOOT, border_radius=t.RADIUS, padding=1, clip_behavior=kit.UNCLIPPED)
    padding = ft.Padding.symmetric(vertical=2)
    return kit.tappable(name, plate, add, padding=padding, width=t.TARGET if narrow else 72)


def _clout(screen: OblivionScreen, player: int, tight: bool, far: bool) -> ft.Control:
    name, held = screen.game.name(player), len(screen.game.clout.held(player))

    def key(verb: str, symbol: ft.IconData, action: kit.Action | None) -> ft.Control:
        return kit.key(f"{verb} Clout: {name}", symbol, "" if far else verb, action and Counting(action))

    keys = kit.row(
        key("Spend", ft.Icons.REMOVE, partial(hands.discard, screen, player) if held else None),
        None if tight else ft.Semantics(content=clout(held, 28 if far else 30), exclude_semantics=True),
        key("Draw", ft.Icons.ADD, DrawClout(player=player, exactly=True)),
        gap=0,
    )
    return lean.Box(keys, bgcolor=t.tint(CLOUT_COLOR), border_radius=t.TARGET, clip_behavior=kit.UNCLIPPED)
