"""Victory points, votes and the end of the game."""

from typing import Literal

from companion.twilight.facts import Ended, PlayerSet
from companion.twilight.moves import Play, TwilightMove
from companion.twilight.state import MOST_COUNT, Index


class Score(TwilightMove):
    relative = corrects = True
    player: Index
    points: int = 1

    def make(self, play: Play) -> None:
        total = play.state.players[self.player].points + self.points
        if total < 0:
            play.impossible("victory", "Victory points never fall below 0, or below the Artifacts that a player holds.")
        play.record(PlayerSet(player=self.player, field="points", value=min(total, MOST_COUNT)))


class HoldVote(TwilightMove):
    """An agenda was voted on, so whoever had to sit it out may vote again."""

    def make(self, play: Play) -> None:
        for seat in play.state.seats:
            play.change(PlayerSet(player=seat, field="vote_lost", value=0))


class End(TwilightMove):
    how: Literal["finished", "abandoned"] | None
    """None plays on."""

    def make(self, play: Play) -> None:
        play.change(Ended(how=self.how))
