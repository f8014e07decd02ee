"""The moves that carry out a suggestion."""

from companion.core.moves import Move
from companion.oblivion.model.state import Game, Proposal
from companion.oblivion.play import ending, politics, turns
from companion.oblivion.play.moves import Play


def next_leader(game: Game) -> int | None:
    """Who leads the Politics role in progress, or would lead one that began now."""
    if game.politics:
        return game.politics.leader
    turn = ending.following(game, game.turn) if turns.role_is_done(game) else game.turn
    return None if turn is None or game.ending.over else turn.player


class Open(Move):
    """Take the advice before declaring: lead Politics if that is still to do, declare, and boost."""

    player: int
    proposal: Proposal
    pool: int
    tokens: int

    def play(self, play: Play) -> None:
        if play.state.politics is None:
            turns.LeadRole(role="politics").play(play)
        if next_leader(play.state) != self.player:
            politics.SetLeader(player=self.player).play(play)
        politics.Declare(proposal=self.proposal).play(play)
        assert play.state.politics is not None
        politics.Boost(symbols=self.pool - play.state.politics.card).play(play)
        if not play.state.tracking.clout:
            politics.CountOwnClout(tokens=self.tokens).play(play)


class Adopt(Move):
    """Take the advice after support. The role stays open after a proposal, for its bonus may allow more."""

    proposals: tuple[Proposal, ...]
    tokens: int

    def play(self, play: Play) -> None:
        if not play.state.tracking.clout:
            politics.CountOwnClout(tokens=self.tokens).play(play)
        for proposal in self.proposals:
            politics.Enact(proposal=proposal).play(play)
        if not self.proposals:
            politics.FinishPolitics().play(play)
