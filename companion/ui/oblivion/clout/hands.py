"""Looking at a hand of Clout, and choosing from it, without showing it to the wrong eyes."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.text import count as counted
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.play import clout
from companion.oblivion.play.clout import DiscardClout, NameToken, Recon, SpendClout
from companion.oblivion.play.politics import ChoosePlayed
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.looks import token_button
from companion.ui.oblivion.odds.route import odds_route
from companion.ui.oblivion.tabs import OblivionScreen


def _secret(
    screen: OblivionScreen, player: int, heading: str, body: Callable[[Game], Parts], *, stay: bool = False
) -> None:
    """A sheet drawn from the player's own view. Checked at every draw, since a seat can be taken meanwhile."""

    def guarded() -> Parts:
        if not screen.shell.may_peek(player):
            return [kit.panel(kit.text(f"{screen.game.name(player)}'s tokens show only on their own phone."))]
        return body(screen.seen_by(player))

    screen.shell.sheet(heading, guarded, stay=stay)


def _said(token: Token) -> str:
    return f"{title(token.face or 'unknown')} token{' on a planet' if token.place == 'slot' else ''}"


def face_buttons(choose: Callable[[Face], kit.Action | None], name: str) -> ft.Control:
    return kit.grid([token_button(face, choose(face), name.format(title(face))) for face in FACES], 3, t.TIGHT)


def peek(screen: OblivionScreen, player: int) -> None:
    picked: int | None = None

    def pick(id: int) -> None:
        nonlocal picked
        picked = id

    def body(game: Game) -> Parts:
        held = game.clout.held(player)
        token = next((each for each in held if each.id == picked), None)
        buttons = [token_button(each.face, partial(pick, each.id), _said(each), each is token) for each in held]
        odds = kit.button("My odds", odds_route(screen, player, own=True), "quiet", symbol=ft.Icons.PERCENT)
        if token is None:
            hint = (
                "Tap a token to spend it."
                if game.tracking.app_bag
                else "Tap a token to spend it or, for the odds, to name it."
            )
            return [kit.grid(buttons, 5, t.TIGHT), kit.note(hint if held else "No tokens.", center=True), odds]
        discard = DiscardClout(player=player, tokens=(token.id,))
        spend = (
            kit.button(f"Spend as {title(token.face)}", discard.but(face_up=True), "primary") if token.face else None
        )
        naming = [
            kit.heading("Its role, if you want better odds"),
            face_buttons(lambda face: NameToken(token=token.id, face=face), "It is {}"),
        ]
        physical = not game.tracking.app_bag or not token.recorded
        return [
            kit.grid(buttons, 5, t.TIGHT),
            kit.even([kit.button("Discard unseen", discard), spend]),
            *(naming if physical else []),
        ]

    _secret(screen, player, f"{screen.game.name(player)}'s Clout", body, stay=True)


def discard(screen: OblivionScreen, player: int) -> kit.Action:
    """One tap, unless it matters which token goes."""
    held = screen.game.clout.held(player)
    if not any(token.recorded for token in held):
        if not clout.has_choice(held, 1) or all(token.place == "slot" for token in held):
            return SpendClout(player=player)
        return partial(_slot_or_hand, screen, player, held)
    if screen.shell.viewer == player:
        return partial(peek, screen, player)

    def body() -> Parts:
        own = kit.button("Peek and choose", partial(peek, screen, player), "primary", symbol=ft.Icons.VISIBILITY)
        may = screen.shell.may_peek(player)
        advice = "Hold the phone so that only they see it." if may else "They can choose on their own phone."
        return [
            kit.note(advice),
            own if may else None,
            kit.button("Discard any one, unseen", DiscardClout(player=player)),
        ]

    return partial(screen.shell.sheet, f"Which of {screen.game.name(player)}'s tokens?", body)


def _slot_or_hand(screen: OblivionScreen, player: int, held: list[Token]) -> None:
    ways = (("The one on a planet", held[0]), ("One in hand", held[-1]))
    screen.shell.sheet(
        "Which token?",
        lambda: [kit.button(way, SpendClout(player=player, tokens=(token.id,))) for way, token in ways],
    )


def may_swap(screen: OblivionScreen, player: int, count: int) -> bool:
    tokens = screen.game.clout
    return screen.shell.may_peek(player) and clout.has_choice(tokens.held(player) + tokens.played(player), count)


def choose_played(screen: OblivionScreen, player: int, count: int) -> None:
    chosen = [token.id for token in screen.game.clout.played(player)]

    def toggle(id: int) -> None:
        if id in chosen:
            chosen.remove(id)
        else:
            chosen.append(id)

    def body(game: Game) -> Parts:
        own = [token for token in game.clout.tokens if token.owner == player and token.place != "discards"]
        buttons = [token_button(each.face, partial(toggle, each.id), _said(each), each.id in chosen) for each in own]
        move = ChoosePlayed(player=player, tokens=tuple(chosen)) if len(chosen) == count else None
        return [kit.grid(buttons, 5, t.TIGHT), kit.button(f"Play {counted(count, 'token')}", move, "primary")]

    _secret(screen, player, f"{screen.game.name(player)}: which tokens?", body)


def open_recon(screen: OblivionScreen, player: int) -> None:
    def body(game: Game) -> Parts:
        unnamed = (
            None
            if game.tracking.app_bag
            else kit.button("Take one without saying which", Recon(player=player), "primary")
        )
        return [
            kit.note("Take any token from the bag or the discards. The discards then go back in the bag."),
            unnamed,
            face_buttons(lambda face: Recon(player=player, face=face), "Take {}"),
        ]

    if screen.game.tracking.app_bag:
        _secret(screen, player, f"Recon for {screen.game.name(player)}", body)
    else:
        screen.shell.sheet(f"Recon for {screen.game.name(player)}", lambda: body(screen.game))
