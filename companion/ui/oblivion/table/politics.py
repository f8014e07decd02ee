"""The Politics screen: the table screen while that role lasts. Each row says what one player gives."""

from functools import partial

import flet as ft

from companion.oblivion.model.state import Game, Politics
from companion.oblivion.model.words import title
from companion.oblivion.play import position
from companion.oblivion.play.politics import Answer, Boost, FinishPolitics, PlayClout, SetLeader
from companion.oblivion.play.resolution import resolution, tokens_drawn
from companion.oblivion.play.turns import EndTurn
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import CLOUT_COLOR, clout, short_name, symbol_key
from companion.ui.oblivion.table import proposal
from companion.ui.oblivion.table.layout import Layout
from companion.ui.oblivion.table.players import caption, narrow_who, row_name, seat_panel
from companion.ui.oblivion.table.roles import action_buttons, small
from companion.ui.oblivion.tabs import OblivionScreen

KEYS = range(4)
"""The likely numbers that every row offers. Its next key counts on from there."""
LEAST_NAME = 56
_key = partial(symbol_key, "symbols")


def rows(screen: OblivionScreen, role: Politics, layout: Layout) -> Parts:
    game, viewer = screen.game, screen.shell.seat

    def region(player: int) -> ft.Control:
        shown = (
            role.but(further=(), fallback=None),
            game.clout,
            game.players,
            game.board.active,
            game.tracking,
            viewer,
            player in screen.shell.lobby.seats.taken(screen.table.id),
        )
        build = _leader if player == role.leader else _follower
        return screen.region(f"gives {player}", shown, partial(build, screen, role, player, layout))

    order = sorted([role.leader, *game.opponents(role.leader)], key=lambda player: player != viewer)
    return [None if game.tracking.turns else _who_leads(game, role), caption(_pool(game, role)), *map(region, order)]


def _who_leads(game: Game, role: Politics) -> ft.Control | None:
    seats = kit.seats(game.names, role.leader, lambda player: SetLeader(player=player), "Leader: {}")
    return kit.section("Who leads it?", [seats], t.TIGHT)


def _pool(game: Game, role: Politics) -> str:
    """What the keys below it count, and how the pool comes about."""
    if role.card < 0:  # It was saved with some of its pool spent.
        return f"Politics symbols: {role.pool} left"
    gold = min(role.boost, position.standing_symbols(game, role.leader))
    own = role.boost - gold + (len(game.clout.played(role.leader)) if role.assumed else 0)
    given = [(short_name(game, each), own if each == role.leader else role.support[each]) for each in game.seats]
    parts = [f"{what} {symbols}" for what, symbols in (("role card", role.card), ("gold", gold), *given) if symbols]
    return f"Politics symbols: {' + '.join(parts) or 'none yet'}"


def _line(
    screen: OblivionScreen, player: int, status: str, numbers: Parts, tokens: ft.Control, layout: Layout
) -> ft.Control:
    game = screen.game
    who = narrow_who(screen, player, f"{row_name(game, player)}, {status}", status, expand=True)
    if layout.width - 6 * t.TARGET >= LEAST_NAME * layout.scale:
        content: ft.Control = kit.row(who, *numbers, tokens, gap=0)
    else:
        content = kit.column(kit.row(who, tokens), kit.even(numbers, 0), gap=0)
    return seat_panel(content, player, game.politics is not None and game.politics.leader == player)


def _more(name: str, symbols: int | None, action: kit.Action) -> ft.Control:
    many = symbols is not None and symbols not in KEYS
    return _key(f"{symbols}+" if many else "+", Counting(action), many, name)


def _clout_key(name: str, held: int, label: str, action: kit.Action | None) -> ft.Control:
    far = t.LEAST_TEXT.get()
    return kit.key(name, clout(held, 36 if far else 26), "" if far else label, action, t.tint(CLOUT_COLOR))


def _spend(game: Game, player: int) -> ft.Control:
    held, played = len(game.clout.held(player)), len(game.clout.played(player))
    action = Counting(PlayClout(player=player)) if held else None
    label = f"{played} played" if played else "Clout"
    return _clout_key(f"Spend Clout: {game.name(player)}, as a symbol", held, label, action)


def _leader(screen: OblivionScreen, role: Politics, player: int, layout: Layout) -> ft.Control:
    game, standing = screen.game, position.standing_symbols(screen.game, player)
    boost = None if role.assumed else role.boost - standing
    keys: Parts = [
        *(_key(str(n), Boost(symbols=None if n == boost else standing + n), n == boost, f"Boost {n}") for n in KEYS),
        _more("Boost one more", boost, Boost(symbols=role.boost + (KEYS[-1] if role.assumed else 1))),
    ]
    if role.assumed:
        tokens = _spend(game, player)
    else:
        held = position.position_of(game, player).tokens
        mend = partial(screen.shell.sheet, "Clout", partial(proposal.own_clout, screen, player))
        tokens = _clout_key(f"Count {game.name(player)}'s Clout: {held}", held, "Clout", mend)
    return _line(screen, player, f"Boosts, +{standing} gold" if standing else "Boosts", keys, tokens, layout)


def _follower(screen: OblivionScreen, role: Politics, player: int, layout: Layout) -> ft.Control:
    game = screen.game
    name, symbols, drawn = game.name(player), role.support[player], tokens_drawn(game, role, player)
    keys: Parts = [
        _key(
            str(each),
            Answer(player=player, symbols=0 if each == symbols else each),
            each == symbols,
            f"{name} follows with {each}" if each else f"{name} dissents",
        )
        for each in KEYS
    ]
    more = _more(f"Draw Clout: {name}, for one more symbol", symbols, Answer(player=player, symbols=(symbols or 0) + 1))
    unanswered = "Waiting" if player in screen.shell.lobby.seats.taken(screen.table.id) else "Follows?"
    status = unanswered if symbols is None else f"Draws {drawn} Clout" if symbols else "Dissents"
    line = _line(screen, player, status, [*keys, more], _spend(game, player), layout)
    if screen.shell.seat != player:
        return line
    odds = kit.button("Odds", screen.at(InGame.ODDS, player), "quiet", name=f"Odds for {name}")
    ask = kit.text("Follow or dissent? Tap your symbols, or 0", bold=True, expand=True)
    return kit.panel(kit.row(lean.Strut(), ask, odds), line, color=t.GOLD_SOFT, gap=2, padding=0)


def buttons(screen: OblivionScreen, role: Politics) -> ft.Control:
    """One of them finishes the role, and says what that does."""
    game, asker = screen.game, screen.shell.seat
    kinds = [each.kind for each in resolution(game, role).proposals]
    if kinds:
        verb, further = title(kinds[0]), f"then {', '.join(kinds[1:])}" if kinds[1:] else ""
        words = kit.column(
            kit.text(verb, color=t.ON_ACCENT, bold=True),
            kit.text(further, t.TINY + 1, t.ON_ACCENT, center=True) if further else None,
            gap=0,
            center=True,
        )
        name = f"{verb}, {further}" if further else verb
        finish = kit.tappable(name, words, FinishPolitics(), color=t.ACCENT, padding=0, expand=3)
    elif game.tracking.turns and game.turn.roles_owed <= 0 and not screen.mending:
        finish = kit.button("End turn", EndTurn(), "plain", expand=3)
    else:
        finish = kit.button("Finish", FinishPolitics(), "plain", expand=3)
    advice = screen.at(InGame.ADVICE, role.leader if asker is None else asker)
    suggest = small("Suggest", ft.Icons.TIPS_AND_UPDATES_OUTLINED, advice)
    return kit.even([*action_buttons(screen), suggest, finish], t.TIGHT)
