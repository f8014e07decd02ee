"""Victory points, votes and the end of the game."""

from typing import Literal

from companion.core.rules import Draft, Move, Standing, Summary
from companion.twilight.facts import Ended, PlayerSet, Won
from companion.twilight.state import MOST_COUNT, Game, Index


class TwilightMove(Move):
    """Any move may win the game, or take a win back."""

    def make(self, draft: Draft[Game]) -> None:
        raise NotImplementedError

    def play(self, draft: Draft[Game]) -> None:
        self._check_places(draft)
        self.make(draft)
        game = draft.state
        there = [seat for seat in game.seats if game.score(seat) >= game.target(seat)]
        if game.winner not in there and (there or game.winner is not None):
            draft.record(Won(player=max(there, key=game.score, default=None)))

    def _check_places(self, draft: Draft[Game]) -> None:
        """A sheet can outlive what it was about, when another phone undoes it."""
        game = draft.state
        lists = {"player": game.players, "system": game.systems, "planet": game.planets, "counter": game.counters}
        for name, items in lists.items():
            index = getattr(self, name, None)
            if index is not None and index >= len(items):
                draft.impossible("", f"There is no such {name}.")


def add_points(draft: Draft[Game], player: int, points: int) -> None:
    total = draft.state.players[player].points + points
    if total < 0:
        draft.impossible("victory", "Victory points never fall below 0, or below the Artifacts that a player holds.")
    draft.record(PlayerSet(player=player, field="points", value=min(total, MOST_COUNT)))


class Score(TwilightMove):
    relative = True
    player: Index
    points: int = 1

    def make(self, draft: Draft[Game]) -> None:
        add_points(draft, self.player, self.points)


class HoldVote(TwilightMove):
    """An agenda was voted on, so whoever had to sit it out may vote again."""

    def make(self, draft: Draft[Game]) -> None:
        for seat, player in enumerate(draft.state.players):
            if player.vote_lost:
                draft.record(PlayerSet(player=seat, field="vote_lost", value=0))


class End(TwilightMove):
    how: Literal["finished", "abandoned"] | None
    """None plays on."""

    def make(self, draft: Draft[Game]) -> None:
        if self.how != draft.state.ended:
            draft.record(Ended(how=self.how))


def summarize(game: Game) -> Summary:
    status = game.ended or ("playing" if game.winner is None else "finished")
    # The station can win the game for a player who is level on points, or behind.
    merits = [(seat == game.winner, game.score(seat)) for seat in game.seats]
    players = tuple(
        Standing(
            name=player.name,
            score=merit[1],
            rank=1 + sum(other > merit for other in merits) if status == "finished" else None,
        )
        for player, merit in zip(game.players, merits, strict=True)
    )
    explored = sum(each.gone or each.face_up for each in game.counters if each.pile not in ("custodian", "artifact"))
    return Summary(status=status, progress=f"{explored} explored", players=players)
