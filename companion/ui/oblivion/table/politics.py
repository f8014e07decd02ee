"""The Politics role step by step: boost, support, spend."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import clout, in_force, politics, position
from companion.oblivion.play.corrections import SetClout
from companion.oblivion.play.politics import Answer, Boost, CloseSupport, CountOwnClout, Enact, FinishPolitics
from companion.oblivion.play.position import Offer, Position
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import hands
from companion.ui.oblivion.looks import role_disc
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.table.agenda_sheets import open_agenda
from companion.ui.oblivion.table.annex import open_annex
from companion.ui.oblivion.table.board import board, one_column
from companion.ui.oblivion.table.players import label_width, narrow_label
from companion.ui.oblivion.table.roles import end_turn
from companion.ui.oblivion.tabs import OblivionScreen

MOST_SYMBOLS = 12
Parts = list[ft.Control | None]


def guide(screen: OblivionScreen, role: Politics) -> Parts:
    game, viewer = screen.game, screen.shell.viewer
    at = position.position_of(game, role.leader)
    if role.spending:
        return [_pool_left(screen, role, at), *_offers(screen, at), *_swaps(screen)]
    followers = sorted(game.opponents(role.leader), key=lambda player: player != viewer)

    def follower(player: int) -> ft.Control:
        shown = (
            role.support[player],
            game.clout,
            game.players[player],
            game.board.active,
            viewer,
            hands.may_swap(screen, player),
            label_width(screen),
        )
        return screen.region(f"follower {player}", shown, partial(_follower, screen, role, player))

    rows = [follower(player) for player in followers]
    asked = viewer in followers
    shown = (role.leader, role.boost, at.tokens, game.players[role.leader], game.board.active, game.tracking)
    leader = screen.region("leader", (shown, label_width(screen)), partial(_leader, screen, role, at))
    advice = kit.heading("Tap the Politics symbols that each adds")
    return [_proposal(screen, role, at), *rows[:asked], advice, leader, *rows[asked:]]


def guide_buttons(screen: OblivionScreen, role: Politics) -> ft.Control:
    asker = screen.shell.viewer
    advice = kit.button("Suggest", screen.at(InGame.ADVICE, role.leader if asker is None else asker), expand=4)
    go = (
        kit.button("Finish", FinishPolitics(), "primary", expand=5)
        if role.spending
        else kit.button("Spend", CloseSupport(), "primary", expand=5)
    )
    return kit.even([advice, go, end_turn(screen, "plain")], t.TIGHT)


def _verdict(game: Game, role: Politics, at: Position, cost: int | None) -> tuple[str, str]:
    name = kit.short(game.name(role.leader))
    whipped = [source for player, source in politics.draws_at_close(game, role) if player == role.leader]
    coming = min(at.drawable, len(whipped) * (1 + at.extra_draw)) * game.tracking.clout
    whip = f", counting {coming} from {cards.by_key()[whipped[0]].name}" if coming else ""
    if cost is None:
        return "It has no cost that can be paid.", t.BAD
    if at.pool >= cost:
        return f"It passes, with {at.pool - cost} to spare." if at.pool > cost else "It passes.", t.GOOD
    if at.pool + at.tokens + coming >= cost:
        return f"It passes, and {name} must spend {cost - at.pool} Clout{whip}.", t.GOLD
    short = cost - at.pool - at.tokens - coming
    even = f", even with {at.tokens + coming} Clout" if at.tokens + coming else ""
    return f"{short} short{even}. If it fails, {name} may do one other proposal.", t.MUTED


def _proposal(screen: OblivionScreen, role: Politics, at: Position) -> ft.Control:
    assert role.declared is not None
    game, cost = screen.game, position.price(at, role.declared)
    verdict, color = _verdict(game, role, at, cost)
    what = kit.text(
        f"{kit.short(game.name(role.leader))} proposes to {position.describe(at, role.declared)}",
        bold=True,
        expand=True,
    )
    pool = kit.text(f"Pool {at.pool} of {'?' if cost is None else cost}", t.TITLE, bold=True)
    bar = ft.Container(kit.meter(at.pool / cost if cost else 1, color), expand=True)
    empty = game.tracking.turns and not game.left("politics")
    return kit.panel(
        kit.row(role_disc("politics"), what, kit.button("Change", partial(_redeclare, screen), "quiet")),
        kit.row(pool, bar, gap=t.PAD),
        kit.text(verdict, t.SMALL + 1, color),
        kit.note("What an empty Politics stack gives is a table setting: check against your box.") if empty else None,
        gap=t.TIGHT,
    )


def _redeclare(screen: OblivionScreen) -> None:
    annex = kit.button("Annex a planet", partial(open_annex, screen))
    screen.shell.sheet(
        "Declare another proposal",
        lambda: [board(screen.game, partial(open_agenda, screen), one_column(screen.shell)), annex],
    )


def _who(screen: OblivionScreen, player: int, status: str) -> ft.Control:
    words = narrow_label(screen.game.name(player), player, status)
    return ft.Container(words, width=label_width(screen), padding=ft.Padding.only(left=t.GAP))


def _labelled(screen: OblivionScreen, label: str, *controls: ft.Control | None) -> ft.Control:
    words = ft.Container(
        kit.text(label, t.TINY + 1, t.MUTED), width=label_width(screen), padding=ft.Padding.only(left=t.GAP)
    )
    return kit.row(words, *controls, gap=0)


def _box(*rows: ft.Control | None, color: str = t.PANEL) -> ft.Control:
    return ft.Container(kit.column(*rows, gap=t.TIGHT), bgcolor=color, border_radius=t.RADIUS)


def _own_clout(screen: OblivionScreen, leader: int, tokens: int) -> kit.Action:
    return SetClout(player=leader, tokens=tokens) if screen.game.tracking.clout else CountOwnClout(tokens=tokens)


def _leader(screen: OblivionScreen, role: Politics, at: Position) -> ft.Control:
    game = screen.game
    name, gold = game.name(role.leader), in_force.gold(game, role.leader)

    mend = partial(_own_clout, screen, role.leader)
    boosts = kit.chips(range(MOST_SYMBOLS + 1), role.boost, lambda symbols: Boost(symbols=symbols), name="Boost {}")
    tokens = kit.chips(range(max(0, at.tokens - 3), at.tokens + 6), at.tokens, mend, name=f"{name} holds {{}} Clout")
    return _box(
        kit.row(_who(screen, role.leader, f"boosts, {gold} is gold" if gold else "boosts"), kit.strip(boosts), gap=0),
        _labelled(screen, "Clout in hand", kit.strip(tokens)),
    )


def _follower(screen: OblivionScreen, role: Politics, player: int) -> ft.Control:
    game = screen.game
    name, symbols, gold = game.name(player), role.support[player], in_force.gold(game, player)
    played = len(game.clout.played(player))
    asked = screen.shell.viewer == player and symbols is None

    def answer(amount: int) -> ft.Control:
        move = Answer(player=player, symbols=amount, tokens=min(played, amount))
        chosen = amount == (symbols or 0) and not asked
        return kit.chip(
            str(amount or "No"), move, chosen, name=f"{name} {f'follows with {amount}' if amount else 'dissents'}"
        )

    status = ("follows" if symbols else "dissents") + (f", {gold} gold" if gold else "")
    rows: Parts = [
        ft.Container(kit.text("Follow or dissent?", t.LARGE, bold=True), padding=t.GAP) if asked else None,
        kit.row(
            _who(screen, player, "your answer" if asked else status),
            kit.strip(map(answer, range(MOST_SYMBOLS + 1))),
            gap=0,
        ),
    ]
    if (symbols or asked) and game.tracking.clout:
        most = min(symbols or 0, played + len(game.clout.held(player)))
        tokens = kit.chips(
            range(most + 1),
            played,
            lambda n: Answer(player=player, symbols=symbols or 0, tokens=n),
            name=f"{name} plays {{}} Clout",
        )
        odds = kit.button(
            "Odds",
            partial(_odds, screen, player),
            "quiet",
            name=f"Odds for {name}",
        )
        swap = _swap(screen, player, "Which")
        gained = (
            "Each symbol draws a token"
            if asked
            else f"Will draw {(symbols or 0) + clout.extra_draws(game, player)} Clout"
        )
        rows.append(
            _labelled(screen, "Clout played", kit.strip(tokens), swap, odds)
            if most
            else _labelled(screen, "", kit.text(gained, t.SMALL, t.MUTED, expand=True), odds)
        )
    return _box(*rows, color=t.ACCENT_SOFT if asked else t.PANEL)


def _odds(screen: OblivionScreen, player: int) -> None:
    from companion.ui.oblivion.odds.follower import open_follower_odds

    open_follower_odds(screen, player)


def _swap(screen: OblivionScreen, player: int, label: str) -> ft.Control | None:
    if not hands.may_swap(screen, player):
        return None
    name = f"Choose the tokens that {screen.game.name(player)} plays"
    return kit.button(label or name, partial(hands.choose_played, screen, player), "quiet", name=name)


def _swaps(screen: OblivionScreen) -> Parts:
    return [_swap(screen, player, "") for player in screen.game.seats]


def _pool_left(screen: OblivionScreen, role: Politics, at: Position) -> ft.Control:
    name = kit.short(screen.game.name(role.leader))
    passed = role.done[:1] == (role.declared,)
    headline = (
        "The proposal passed"
        if passed
        else "The proposal can be paid for"
        if position.must_do_declared(at)
        else "The proposal failed"
    )
    left = f"{name} has {count(at.pool, 'symbol')} left in the pool, and {at.tokens} Clout"
    mend = partial(_mend_clout, screen, role.leader)
    return kit.item(
        headline,
        left,
        lead=role_disc("politics"),
        trail=kit.button("Fix Clout", mend, "quiet", name=f"Fix Clout: {name}"),
    )


def _mend_clout(screen: OblivionScreen, leader: int) -> None:
    mend = partial(_own_clout, screen, leader)

    def body() -> Parts:
        return [kit.grid(kit.chips(range(12), position.position_of(screen.game, leader).tokens, mend), 6, t.TIGHT)]

    screen.shell.sheet(f"How much Clout does {screen.game.name(leader)} hold?", body)


def _offers(screen: OblivionScreen, at: Position) -> Parts:
    offers = position.offers(at)
    # The list offers the usual printed cost; a planet that is not tracked may have another.
    annexed = any(done.kind == "annex" and not done.bonus for done in at.done)
    may_annex = not annexed and at.done[:1] in ((), (at.declared,)) and at.pool + at.tokens > 0
    other = kit.button("Annex a planet that is not listed", partial(open_annex, screen), "quiet") if may_annex else None
    if not offers:
        return [
            kit.note("Nothing more can be done. Finish hands out the Clout and slides the row.", center=True),
            other,
        ]
    return [
        kit.heading("May also" if at.done else "May do one of these instead"),
        *(_offer(at, each) for each in offers),
        other,
    ]


def _offer(at: Position, offer: Offer) -> ft.Control:
    what = position.describe(at, offer.proposal)
    price = f"Costs {offer.price}" + (f", taking {offer.tokens} Clout" if offer.tokens else "")
    price += ", by Traditional Victory" if offer.proposal.bonus else ""
    symbol = {"activate": ft.Icons.SOUTH, "dismiss": ft.Icons.BLOCK, "annex": ft.Icons.PUBLIC}[offer.proposal.kind]
    return kit.item(what[0].upper() + what[1:], price, Enact(proposal=offer.proposal), lead=symbol)
