"""Influence tokens, and the Trade role."""

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model.facts import InfluenceChanged, TradedSet, TriggerSet
from companion.oblivion.model.state import Trigger, Turn
from companion.oblivion.play import ending
from companion.oblivion.play.moves import Play, check_count


def pay(play: Play, player: int, amount: int, source: str = "", turn: Turn | None = None) -> None:
    """From the supply, even past its end. `turn` is given for a payout entered after the turn that earned it."""
    had = play.state.supply
    check_count(play, f"{play.state.name(player)}'s Influence", play.state.players[player].influence + amount)
    play.record(InfluenceChanged(player=player, by=amount, source=source))
    trigger = play.state.ending.trigger
    if turn and trigger and turn.round < trigger.round and had > 0 >= play.state.supply:
        play.record(TriggerSet(trigger=Trigger(cause="supply", round=turn.round, player=turn.player)))
    ending.check(play, turn)


class AddInfluence(Move):
    """A negative amount goes back to the supply, which never lifts a triggered end."""

    relative = True
    player: int
    amount: int = 1

    def play(self, play: Play) -> None:
        pay(play, self.player, self.amount)


class Trade(Move):
    """What one player earned in this Trade role. Entering it again replaces the amount."""

    relative = True
    player: int
    amount: int

    def play(self, play: Play) -> None:
        before = play.state
        traded = before.turn.traded
        if traded is None:
            play.impossible("trade", "That Trade role is over. Add the Influence with the player's plus button.")
        check_count(play, "The amount traded", self.amount)
        if change := self.amount - traded[self.player]:
            play.record(TradedSet(traded=put(traded, self.player, self.amount)))
            pay(play, self.player, change, "trade")
            ending.recheck(play, before)


class CloseTrade(Move):
    def play(self, play: Play) -> None:
        if play.state.turn.traded is not None:
            play.record(TradedSet(traded=None))
