"""Questions about what the app cannot see, which a table should meet only once."""

from companion.core.moves import Move
from companion.oblivion.model.cards import PEACE_TREATY
from companion.oblivion.model.facts import QuestionSet
from companion.oblivion.model.state import Game
from companion.oblivion.play import in_force
from companion.oblivion.play.moves import Correction, Play

SLOT_COSTS, WHOSE_TURN = "setting:small_board", "whose turn"


def asked(game: Game) -> list[str]:
    """Those that the roles of this turn raise."""
    treaty = any(card.key == PEACE_TREATY for seat in game.seats for card in in_force.own_cards(game, seat))
    raised = {
        PEACE_TREATY: "warfare" in game.turn.roles and game.options.escalation and not treaty,
        SLOT_COSTS: game.politics is not None
        and game.settings.costs_are_guessed(len(game.players))
        and not game.sample,
    }
    return [source for source, now in raised.items() if now and game.questions.get(source, True)]


def met(play: Play, source: str, *, again: bool = False) -> None:
    """The first time decides: a question that was passed over then is not asked again."""
    if source in asked(play.state) and source not in play.state.questions:
        play.record(QuestionSet(source=source, asked=again))


class Silence(Correction):
    relative = True
    source: str

    def play(self, play: Play) -> None:
        play.change(QuestionSet(source=self.source, asked=False))


class DoubtTheTurn(Move):
    """What is told of another player's turn may be late, or the app may be turns behind. Only a look can tell."""

    def play(self, play: Play) -> None:
        play.record(QuestionSet(source=WHOSE_TURN, asked=True))
