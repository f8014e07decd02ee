"""Other ways to make a seat's Politics choices, leaving the rest to its strategy."""

from collections.abc import Callable
from typing import Any

from selfplay.engine import politics, symbols
from selfplay.engine.events import Proposal
from selfplay.engine.table import Game
from selfplay.players.planner import Chooser

POLITICS_STEPS = (politics.Declare, politics.Canvass, politics.Support, politics.Propose)
Politician = Callable[[Chooser], Chooser]
"""Given a seat's strategy, the player who sits there."""


def plain(strategy: Chooser) -> Chooser:
    """Declares the dearest Agenda that it can pay for alone, and follows with the Politics cards in hand."""

    def choose(game: Game) -> Any:
        step, options = game.step, game.legal_actions()
        if not isinstance(step, POLITICS_STEPS):
            return strategy(game)
        have = symbols.means(game, step.seat, "politics")
        cards = sum("politics" in card.symbols for card, _ in have.cards)
        if isinstance(step, politics.Declare):
            alone = 1 + have.standing + sum(count for _, count in have.cards[:cards]) + len(have.tokens)
            upcoming: list[Proposal] = [each for each in options if each.kind == "activate"] or list(options)
            return next((each for each in upcoming if politics.price(game, step.seat, each) <= alone), upcoming[-1])
        if isinstance(step, politics.Propose):
            return None
        if isinstance(step, politics.Support) and not cards:
            return None
        return next(play for play in options if play and play[1:] == (have.standing, cards, 0, 0))

    return choose
