"""What all of the exploration moves share."""

from companion.core.moves import Draft, Move
from companion.twilight.facts import Won
from companion.twilight.state import Game

Play = Draft[Game]


class TwilightMove(Move):
    """Any move may win the game, or take a win back."""

    def make(self, play: Play) -> None:
        raise NotImplementedError

    def play(self, play: Play) -> None:
        self._check_places(play)
        self.make(play)
        game = play.state
        there = [seat for seat in game.seats if game.score(seat) >= game.target(seat)]
        if game.winner not in there and (there or game.winner is not None):
            play.record(Won(player=max(there, key=game.score, default=None)))

    def _check_places(self, play: Play) -> None:
        """A sheet can outlive what it was about, when another phone undoes it."""
        game = play.state
        lists = {"player": game.players, "system": game.systems, "planet": game.planets, "counter": game.counters}
        for name, items in lists.items():
            index = getattr(self, name, None)
            if index is not None and index >= len(items):
                play.impossible("", f"There is no such {name}.")
