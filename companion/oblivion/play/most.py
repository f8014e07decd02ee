"""The "most ..." Agendas: who leads, and what that pays when a turn ends."""

from companion.core.moves import Move
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.facts import ChoresSet, LeadersSet, Used
from companion.oblivion.model.state import Chore, Game, Turn
from companion.oblivion.play import in_force, influence
from companion.oblivion.play.moves import Play, add_chore


def active(game: Game) -> list[AgendaCard]:
    return [card for card in in_force.active_agendas(game) if card.having(Most)]


def leaders(game: Game, card: AgendaCard) -> tuple[int, ...] | None:
    """From the Empires, or else as the table last said. None if it has not said."""
    if game.tracking.empires:
        return tuple(player for player in game.seats if in_force.has_most(game, player, card.having(Most)[0]))
    return game.leaders.get(card.number)


def unpaid(game: Game, card: AgendaCard) -> list[Chore]:
    """The turns that ended before anyone said who leads, oldest first."""
    return [chore for chore in game.chores if chore.task == "most" and chore.source == card.key]


def in_question(game: Game) -> list[AgendaCard]:
    """Those whose leader has to be named, even if the card has left the row since."""
    if not (game.tracking.turns and game.tracking.influence):
        return []
    unknown = [card for card in active(game) if leaders(game, card) is None and not game.ending.over]
    owing = {chore.source for chore in game.chores if chore.task == "most"}
    return unknown + [card for card in cards.agendas().values() if card.key in owing and card not in unknown]


def due(game: Game) -> list[AgendaCard]:
    """Those that will pay the present player when this turn ends."""
    turn = game.turn
    if not game.tracking.turns or game.ending.over:
        return []
    return [card for card in active(game) if turn.player in (leaders(game, card) or ()) and card.key not in turn.used]


def settle(play: Play) -> None:
    """For the turn that is ending."""
    game = play.state
    player = game.turn.player
    for card in active(game):
        if card in due(game) and game.tracking.influence:
            influence.pay(play, player, 1, card.key)
        elif card in due(game) or leaders(game, card) is None:
            add_chore(play, Chore(player=player, source=card.key, task="most", round=game.turn.round))


class PaidByHand(Move):
    """What this Agenda pays for the present turn has been entered already."""

    agenda: int

    def play(self, play: Play) -> None:
        card = cards.agendas()[self.agenda]
        if card in due(play.state):
            play.record(Used(player=play.state.turn.player, source="", mark=card.key))


class NameLeader(Move):
    """Who has the most from here on. More than one only where a tie pays."""

    in_turn = False
    agenda: int
    players: tuple[int, ...]
    denies: bool = False
    """It was so already when the latest payout was made."""
    by_hand: bool = False
    """The turns that have ended were paid by hand."""

    def play(self, play: Play) -> None:
        card = cards.agendas()[self.agenda]
        if play.state.leaders.get(self.agenda) != self.players:
            play.record(LeadersSet(agenda=self.agenda, players=self.players))
        if owed := unpaid(play.state, card):
            play.record(ChoresSet(chores=tuple(chore for chore in play.state.chores if chore not in owed)))
        for chore in owed:
            if chore.player in self.players and not self.by_hand:
                influence.pay(play, chore.player, 1, card.key, Turn(round=chore.round, player=chore.player))
