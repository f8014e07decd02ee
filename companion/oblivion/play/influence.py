"""Influence tokens, and the Trade role."""

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model.facts import InfluenceChanged, TradedSet, TriggerSet, Used
from companion.oblivion.model.state import Game, Trigger, Turn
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


def followers_earn(game: Game) -> bool:
    """Whether the latest role can pay those who do not lead it: by trading, or by Escalation's Peace Treaty."""
    role = game.turn.role
    return role == "trade" or (role == "warfare" and game.options.escalation)


class AddInfluence(Move):
    """A negative amount takes back what was entered by mistake."""

    relative = True
    player: int
    amount: int = 1

    def play(self, play: Play) -> None:
        before, turn = play.state, play.state.turn
        if self.amount < 0:
            check_count(play, "Influence", before.players[self.player].influence + self.amount)
            play.record(InfluenceChanged(player=self.player, by=self.amount))
            ending.recheck(play, before)
            return
        out_of_turn = before.tracking.turns and self.player != turn.player and not before.ending.trigger
        opens_a_round = self.player == before.first == before.opponents(turn.player)[0]
        if out_of_turn and opens_a_round and followers_earn(before) and ending.MAYBE_NEXT not in turn.used:
            play.record(Used(player=self.player, source="", mark=ending.MAYBE_NEXT))
        pay(play, self.player, self.amount)
        if out_of_turn and turn.player == before.first and turn.round > 1 and not followers_earn(before):
            ending.doubt(play, turn.round - 1)  # Nothing in this turn pays that player, so it may be told late.


class Trade(Move):
    """What one player earned in this Trade role. Entering it again replaces the amount."""

    relative = True
    player: int
    amount: int

    def play(self, play: Play) -> None:
        before = play.state
        traded = before.turn.traded
        if traded is None:
            play.impossible("trade", "No Trade role is under way.")
        check_count(play, "The amount traded", self.amount)
        if change := self.amount - traded[self.player]:
            play.record(TradedSet(traded=put(traded, self.player, self.amount)))
            pay(play, self.player, change, "trade")
            if ending.lift(play, before):
                ending.check(play)
