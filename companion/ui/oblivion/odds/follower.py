"""The odds where the decision is made: a sheet for one follower of a Politics role."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from companion.core.moves import Viewer
from companion.core.text import count, listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, title
from companion.oblivion.odds import tryout
from companion.oblivion.odds.knowledge import ASSUMPTION
from companion.oblivion.odds.prospects import Prospects, draws_at_hand, prospects_of
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.odds import parts
from companion.ui.oblivion.odds.route import odds_route


def open_follower_odds(screen: GameScreen[Game], player: int) -> None:
    screen.shell.sheet(f"{screen.game.name(player)}'s Clout odds", _FollowerOdds(screen, player).body, stay=True)


def viewer_for(screen: GameScreen[Game], player: int, peeking: bool) -> Viewer:
    """The player, on their own phone or after a deliberate tap. Otherwise only what everyone knows is used."""
    shell = screen.shell
    return player if shell.viewer == player or (peeking and shell.may_peek(player)) else None


def whose_knowledge(screen: GameScreen[Game], player: int, viewer: Viewer, peek: kit.Action) -> ft.Control:
    name, shell = short_name(screen.game, player), screen.shell
    words = "From what everyone has seen." if viewer is None else f"From what {name} has seen."
    switch = None
    if shell.viewer != player and shell.may_peek(player):
        label, symbol = (f"As {name}", ft.Icons.VISIBILITY) if viewer is None else ("Hide", ft.Icons.VISIBILITY_OFF)
        switch = kit.button(label, peek, "quiet", symbol=symbol)
    return kit.row(kit.text(words, t.SMALL, t.MUTED, expand=True), switch)


class _FollowerOdds:
    tried: int | None = None
    peeking = False

    def __init__(self, screen: GameScreen[Game], player: int) -> None:
        self.screen, self.player = screen, player

    def body(self) -> list[ft.Control | None]:
        screen, player = self.screen, self.player
        viewer = viewer_for(screen, player, self.peeking)
        game = screen.seen_by(viewer)
        if (refusal := parts.too_large(game.settings.clout_mix)) is not None:
            return [refusal]
        symbols = self.tried or draws_at_hand(game, player)
        game, ahead, owed = tryout.following(game, player, symbols)
        seat = prospects_of(game, viewer, player)
        draws = min(owed, seat.known.belief.reach)
        more = partial(odds_route, screen, player, symbols, own=self.peeking)
        return [
            parts.symbol_chips(
                symbols, screen.shell.size[0] < 360, partial(setattr, self, "tried"), "Try following with {}"
            ),
            kit.text(f"Following with {count(symbols, 'symbol')} draws {count(draws, 'token')}", bold=True),
            kit.note(notes) if (notes := " ".join(_notes(seat, ahead, owed))) else None,
            parts.role_table(seat, draws, more, text_scale(self.screen.shell.page)) if draws else None,
            parts.translator_note(seat),
            whose_knowledge(screen, player, viewer, self._peek),
            kit.button("The odds of what you need", more, symbol=ft.Icons.QUERY_STATS),
            kit.note(ASSUMPTION),
        ]

    def _peek(self) -> None:
        self.peeking = not self.peeking


def _notes(seat: Prospects, ahead: int, owed: int) -> Iterator[str]:
    if ahead:
        yield f"Others draw {count(ahead, 'token')} first."
    yield from parts.draw_notes(seat, owed)
    if held := listed(f"{copies} {title(face)}" for face, copies in zip(FACES, seat.hand, strict=True) if copies):
        yield f"These come on top of the {held} in hand."
