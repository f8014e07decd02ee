"""Influence tokens, and the Trade role."""

from companion.core.model import put
from companion.oblivion.model.facts import CORRECTION, InfluenceChanged, SupplySet, TradedSet
from companion.oblivion.model.state import Game
from companion.oblivion.play import ending
from companion.oblivion.play.moves import Addition, Play, check_count


def pay(play: Play, player: int, amount: int, source: str = "") -> None:
    """From the supply, even past its end."""
    check_count(play, f"{play.state.name(player)}'s Influence", play.state.players[player].influence + amount)
    play.record(InfluenceChanged(player=player, by=amount, source=source))
    ending.check(play)


def untold(game: Game) -> int:
    """What a look has found gone from the supply, and nobody is known to have."""
    return game.full_supply - game.supply - sum(each.influence for each in game.players)


def correct(play: Play, player: int, influence: int) -> None:
    """The supply makes up the difference, unless a look at it has already found those tokens gone."""
    by, gone = influence - play.state.players[player].influence, untold(play.state)
    play.record(InfluenceChanged(player=player, by=by, source=CORRECTION))
    if by * gone > 0:
        play.record(SupplySet(supply=play.state.supply + min(by, gone, key=abs)))


def followers_earn(game: Game) -> bool:
    """Whether the latest role can pay those who do not lead it: by trading, or by Escalation's Peace Treaty."""
    role = game.turn.role
    return role == "trade" or (role == "warfare" and game.options.escalation)


class AddInfluence(Addition):
    """A negative amount takes back what was entered by mistake."""

    amount: int = 1

    def play(self, play: Play) -> None:
        before = play.state
        pay(play, self.player, self.amount)
        ending.recheck(play, before)


class Trade(Addition):
    """What one player earned in this Trade role. Entering it again replaces the amount."""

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
            ending.recheck(play, before)
