"""Looking at a hand of Clout, and choosing from it, without showing it to the wrong eyes."""

from collections.abc import Callable, Collection
from functools import partial

import flet as ft

from companion.core.text import count as counted
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.play import clout
from companion.oblivion.play.clout import DiscardClout, NameToken, Recon, SpendClout
from companion.oblivion.play.politics import ChoosePlayed
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pages import OWN, InGame
from companion.ui.oblivion.pieces import token_button
from companion.ui.oblivion.tabs import OblivionScreen


def _secret(screen: OblivionScreen, player: int, body: Callable[[Game], Parts]) -> Parts:
    """Drawn from the player's own view. Checked at every draw, since a seat can be taken meanwhile."""
    if screen.shell.may_peek(player):
        return body(screen.seen_by(player))
    return [kit.panel(kit.text(f"{screen.game.name(player)}'s tokens show only on their own phone."))]


def _tokens(tokens: list[Token], chosen: Collection[int | None], pick: Callable[[int], object]) -> ft.Control:
    def button(token: Token) -> ft.Control:
        name = f"{title(token.face or 'unknown')} token{' on a planet' if token.place == 'slot' else ''}"
        return token_button(token.face, partial(pick, token.id), name, token.id in chosen)

    return kit.grid(map(button, tokens), 5, t.TIGHT)


def face_buttons(choose: Callable[[Face], kit.Action | None], name: str) -> ft.Control:
    return kit.grid([token_button(face, choose(face), name.format(title(face))) for face in FACES], 3, t.TIGHT)


def naming(token: int) -> ft.Control:
    return face_buttons(lambda face: NameToken(token=token, face=face), "It is {}")


@sheet(stay=True)
def peek(screen: OblivionScreen, player: int, picked: int | None = None) -> Titled:
    def body(game: Game) -> Parts:
        held = game.clout.held(player)
        token = next((each for each in held if each.id == picked), None)
        hand = _tokens(held, [picked], partial(peek, screen, player))
        if token is None:
            hint = "Tap a token to spend it" + ("." if game.tracking.app_bag else " or, for the odds, to name it.")
            odds = kit.button("My odds", screen.at(InGame.ODDS, player, OWN), "quiet", symbol=ft.Icons.PERCENT)
            return [hand, kit.note(hint if held else "No tokens.", center=True), odds]
        discard = DiscardClout(player=player, tokens=(token.id,))
        spend = token.face and kit.button(f"Spend as {title(token.face)}", discard.but(face_up=True), "primary")
        physical = not game.tracking.app_bag or not token.recorded
        return [
            hand,
            kit.even([kit.button("Discard unseen", discard), spend]),
            kit.section("Its role, if you want better odds", [naming(token.id)]) if physical else None,
        ]

    return f"{screen.game.name(player)}'s Clout", _secret(screen, player, body)


def discard(screen: OblivionScreen, player: int) -> kit.Action:
    """One tap, unless it matters which token goes."""
    held = screen.game.clout.held(player)
    if any(token.recorded for token in held):
        return partial(peek if screen.shell.viewer == player else _peek_or_any, screen, player)
    if not clout.has_choice(held, 1) or all(token.place == "slot" for token in held):
        return SpendClout(player=player)
    return partial(_slot_or_hand, screen, player, held)


@sheet()
def _peek_or_any(screen: OblivionScreen, player: int) -> Titled:
    own = kit.button("Peek and choose", partial(peek, screen, player), "primary", symbol=ft.Icons.VISIBILITY)
    may = screen.shell.may_peek(player)
    return f"Which of {screen.game.name(player)}'s tokens?", [
        kit.note("Hold the phone so that only they see it." if may else "They can choose on their own phone."),
        own if may else None,
        kit.button("Discard any one, unseen", DiscardClout(player=player)),
    ]


@sheet()
def _slot_or_hand(screen: OblivionScreen, player: int, held: list[Token]) -> Titled:
    ways = (("The one on a planet", held[0]), ("One in hand", held[-1]))
    return "Which token?", [kit.button(way, SpendClout(player=player, tokens=(token.id,))) for way, token in ways]


def swap_button(screen: OblivionScreen, player: int, count: int) -> ft.Control | None:
    """If it matters which of their tokens are the `count` that they play."""
    game, played = screen.game, screen.game.clout.played(player)
    if not (screen.shell.may_peek(player) and clout.has_choice(game.clout.held(player) + played, count)):
        return None
    choose = partial(_choose_played, screen, player, count, {token.id for token in played})
    return kit.button(f"Choose the {counted(count, 'token')} that {game.name(player)} plays", choose)


@sheet()
def _choose_played(screen: OblivionScreen, player: int, count: int, chosen: set[int]) -> Titled:
    def body(game: Game) -> Parts:
        own = [token for token in game.clout.tokens if token.owner == player and token.place != "discards"]
        move = ChoosePlayed(player=player, tokens=tuple(sorted(chosen))) if len(chosen) == count else None
        return [
            _tokens(own, chosen, lambda token: _choose_played(screen, player, count, chosen ^ {token})),
            kit.button(f"Play {counted(count, 'token')}", move, "primary"),
        ]

    return f"{screen.game.name(player)}: which tokens?", _secret(screen, player, body)


@sheet()
def open_recon(screen: OblivionScreen, player: int) -> Titled:
    drawn_by_app = screen.game.tracking.app_bag
    parts = [
        kit.note("Take any token from the bag or the discards. The discards then go back in the bag."),
        None if drawn_by_app else kit.button("Take one without saying which", Recon(player=player), "primary"),
        face_buttons(lambda face: Recon(player=player, face=face), "Take {}"),
    ]
    return f"Recon for {screen.game.name(player)}", _secret(screen, player, lambda _: parts) if drawn_by_app else parts
