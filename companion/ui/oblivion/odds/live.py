"""The simulator, starting from a live game as one viewer knows it. It never changes the game."""

from functools import partial

import flet as ft

from companion.core.moves import Viewer
from companion.core.text import count
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES
from companion.oblivion.odds import tryout
from companion.oblivion.odds.prospects import MOST_DRAWS, Cards, cards_of, draws_at_hand, next_to_draw
from companion.ui.app.screen import GameScreen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.odds.bag_picture import untold_note
from companion.ui.oblivion.odds.follower import viewer_for, whose_knowledge
from companion.ui.oblivion.odds.parts import too_large
from companion.ui.oblivion.odds.question import MOST_WANTED
from companion.ui.oblivion.odds.route import OWN
from companion.ui.oblivion.odds.simulator import Simulator
from companion.ui.oblivion.pages import InGame


def _number(word: str, allowed: range) -> int | None:
    return next((number for number in allowed if str(number) == word), None)


class LiveOdds(Simulator, GameScreen[Game]):
    """The route goes on with `<player>/<symbols>/<role>/<how many more>`, or as much of that as is known."""

    _cards: Cards | None = None
    _from: tuple[int, Viewer, int] | None = None

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self.peeking = OWN in args
        args = [arg for arg in args if arg != OWN]
        # Back and reload must not show a hand again without a tap, so the address does not keep that word.
        shell.route = self.at(InGame.ODDS, *args).address
        player, symbols, face, amount, *_ = (*args, "", "", "", "")
        game = self.game
        seats = (_number(player, game.seats), shell.viewer, next_to_draw(game))
        self.player = next(seat for seat in seats if seat is not None)
        self.bench.symbols = _number(symbols, range(1, MOST_DRAWS)) or draws_at_hand(game, self.player)
        self._follow()
        if face in FACES:
            self.bench.want_more(face, _number(amount, range(1, MOST_WANTED)) or 1)

    def _follow(self) -> None:
        """Keep up with the game, unless that would undo what is being tried. Another viewer always starts afresh."""
        now = (self.player, viewer_for(self, self.player, self.peeking), self.table.revision)
        game = self.seen_by(now[1])
        if self._from == now or (self.bench.tried and self._from and self._from[:2] == now[:2]):
            return
        if self._from and self._from[:2] != now[:2]:
            self.shell.close_sheet()
        self._from, (player, viewer, _) = now, now
        if (cards := cards_of(game, player)) != self._cards:
            self.bench.cards = self._cards = cards
        game, self.ahead, _ = tryout.following(game, player, self.bench.symbols)
        self.bench.start(game, viewer, player)

    def build(self) -> ft.Control:
        if (refusal := too_large(self.game.settings.clout_mix)) is not None:
            return kit.frame(kit.top_bar("Clout odds", self.at(InGame.CLOUT)), [refusal])
        self._follow()
        bench, summary = self.bench, self.summary()
        moved_on = self._from is not None and self._from[2] != self.table.revision
        who = kit.icon_button("Another player", ft.Icons.SWITCH_ACCOUNT, self._choose_player)
        source: list[ft.Control | None] = [
            kit.row(kit.text(summary, bold=True, expand=True), who),
            kit.note(f"After others have drawn {count(self.ahead, 'token')} in this role.") if self.ahead else None,
            kit.note("The game has moved on. Reset to catch up.") if moved_on else None,
            untold_note(self.game),
            whose_knowledge(self, self.player, bench.viewer, self._peek),
        ]
        # Tokens that the app drew are not for guessing at. Physical ones are known only to whoever holds them.
        may_name = bench.viewer is not None or not self.game.tracking.app_bag
        title = f"{short_name(self.game, self.player)}'s odds"
        return self.lay_out(title, self.at(InGame.CLOUT), source, self._moment(), may_name)

    def _moment(self) -> str:
        game, symbols = self.game, self.bench.symbols
        if game.politics and game.politics.leader != self.player:
            return f"Following with {count(symbols, 'symbol')}"
        return "The tile's Action" if symbols == draws_at_hand(game, self.player) else "Drawing from the bag"

    def _peek(self) -> None:
        self.peeking = not self.peeking

    def _choose_player(self) -> None:
        def choose(player: int) -> None:
            self.player, self.peeking = player, False
            self.bench.symbols = draws_at_hand(self.game, player)
            self.shell.close_sheet()

        self.shell.sheet(
            "Whose odds?",
            lambda: [
                kit.item(self.game.name(seat), "", partial(choose, seat), lead=kit.ship(seat))
                for seat in self.game.seats
            ],
        )
