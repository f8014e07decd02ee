"""The simulator, starting from a live game as one viewer knows it. It never changes the game."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.odds import tryout
from companion.oblivion.odds.bench import Bench
from companion.oblivion.odds.prospects import NO_CARDS, NO_GOAL, cards_of, draws_at_hand, next_to_draw
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.odds.bag_picture import untold_note
from companion.ui.oblivion.odds.simulator import Simulator
from companion.ui.oblivion.pages import OWN, InGame
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.tabs import OblivionScreen, seat_for


class LiveOdds(Simulator, OblivionScreen):
    """The route may go on with a player, and then with `OWN`."""

    _cards = NO_CARDS
    """As the game last had them. Until they change there, the switches here decide."""

    async def load(self) -> None:
        player = seat_for(self, self.shell.viewer, next_to_draw(self.game))
        self.bench = Bench(self.game, player, None, draws_at_hand(self.game, player))
        self.peeking = OWN in self.args
        # Back and reload must not show a hand again without a tap, so the address does not keep that word.
        self.shell.route = self.at(InGame.ODDS, *(arg for arg in self.args if arg != OWN)).address

    def _follow(self) -> None:
        """Keep up with the game, unless that would undo what is being tried. Another viewer always starts afresh."""
        bench, shell, player = self.bench, self.shell, self.bench.player
        viewer = player if shell.viewer == player or (self.peeking and shell.may_peek(player)) else None
        game = self.seen_by(viewer)
        if viewer != bench.viewer:
            shell.close_sheet()
            bench.viewer, bench.tries = viewer, []
            if viewer is None:
                # What was asked and named with the hand in view would give it away.
                bench.goal, bench.names = NO_GOAL, {}
        if not bench.tries:
            bench.start, self._ahead = tryout.following(game, player, bench.symbols)
            self._revision = self.table.revision
            if (cards := cards_of(game, player)) != self._cards:
                bench.cards = self._cards = cards

    def build(self) -> ft.Control:
        self._follow()
        game, name = self.game, short_name(self.game, self.bench.player)
        return self.lay_out(
            f"{name}'s odds",
            self.at() if game.politics else self.at(InGame.CLOUT),
            kit.icon_button("Another player", ft.Icons.SWITCH_ACCOUNT, self._choose_player),
            kit.note(f"After others have drawn {count(self._ahead, 'token')} in this role.") if self._ahead else None,
            kit.note("The game has moved on. Reset to catch up.") if self._revision != self.table.revision else None,
            untold_note(game),
            self._whose_knowledge(name),
            moment=self._moment(),
        )

    def _moment(self) -> str:
        game, player, symbols = self.game, self.bench.player, self.bench.symbols
        if game.politics and game.politics.leader != player:
            return f"Following with {count(symbols, 'symbol')}"
        return "The tile's Action" if symbols == draws_at_hand(game, player) else "Drawing from the bag"

    def _whose_knowledge(self, name: str) -> ft.Control:
        shell, player, public = self.shell, self.bench.player, self.bench.viewer is None
        label, symbol = (f"As {name}", ft.Icons.VISIBILITY) if public else ("Hide", ft.Icons.VISIBILITY_OFF)
        switch = kit.button(label, partial(setattr, self, "peeking", public), "quiet", symbol=symbol)
        return kit.row(
            kit.text(f"From what {'everyone' if public else name} has seen.", t.SMALL, t.MUTED, expand=True),
            switch if shell.viewer != player and shell.may_peek(player) else None,
        )

    @sheet()
    def _choose_player(self) -> Titled:
        return "Whose odds?", [kit.seats(self.game.names, self.bench.player, partial(self.at, InGame.ODDS), "{}")]
