"""The moves that carry out a suggestion."""

from companion.core.moves import Move
from companion.oblivion.model.state import Game, Proposal
from companion.oblivion.play import politics, turns
from companion.oblivion.play.moves import Play


def next_leader(game: Game) -> int | None:
    """Who leads the Politics role in progress, or would lead one that began now."""
    if game.politics:
        return game.politics.leader
    return turns.leads_next(game)


class Open(Move):
    """Take the advice before declaring: lead Politics if that is still to do, declare, and boost."""

    player: int
    proposal: Proposal
    pool: int
    tokens: int

    def play(self, play: Play) -> None:
        if play.state.politics is None:
            turns.LeadRole(role="politics").in_full(play.state).play(play)
        if next_leader(play.state) != self.player:
            politics.SetLeader(player=self.player).play(play)
        politics.Declare(proposal=self.proposal).play(play)
        assert play.state.politics is not None
        politics.Boost(symbols=self.pool - play.state.politics.card).play(play)
        if not play.state.tracking.clout:
            politics.CountOwnClout(tokens=self.tokens).play(play)


class Adopt(Move):
    """Take the advice after support: these are the proposals that finishing the role will do."""

    proposals: tuple[Proposal, ...]
    tokens: int

    def play(self, play: Play) -> None:
        if not play.state.tracking.clout:
            politics.CountOwnClout(tokens=self.tokens).play(play)
        role = play.state.politics
        if role is not None and (role.done or self.proposals[:1] == (role.declared,)):
            politics.Plan(further=self.proposals[not role.done :]).play(play)
        else:
            politics.Plan(fallback=next(iter(self.proposals), None)).play(play)
