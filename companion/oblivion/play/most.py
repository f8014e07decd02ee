"""The "most ..." Agendas: who leads by the Empires, and what that pays when a turn ends."""

from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.facts import Used
from companion.oblivion.model.state import Game
from companion.oblivion.play import in_force, influence
from companion.oblivion.play.moves import Play


def active(game: Game) -> list[AgendaCard]:
    return [card for card in in_force.active_agendas(game) if card.having(Most)]


def counted(card: AgendaCard) -> str:
    return card.having(Most)[0].of


def counts(game: Game, card: AgendaCard) -> str:
    """What a reminder rests on."""
    return ", ".join(f"{game.name(each)} {in_force.tally(game, each, counted(card))}" for each in game.seats)


def leaders(game: Game, card: AgendaCard) -> tuple[int, ...]:
    tallies = [in_force.tally(game, player, counted(card)) for player in game.seats]
    best = tuple(player for player in game.seats if tallies[player] == max(tallies) > 0)
    return best if len(best) == 1 or game.settings.ties_pay else ()


def due(game: Game) -> list[AgendaCard]:
    """Those that will pay the present player when this turn ends."""
    turn = game.turn
    if not game.tracking.turns or game.ending.over:
        return []
    return [card for card in active(game) if turn.player in leaders(game, card) and card.key not in turn.used]


def settle(play: Play) -> None:
    """Pay for the present turn, once."""
    player = play.state.turn.player
    for card in due(play.state):
        play.record(Used(player=player, source="", mark=card.key))
        influence.pay(play, player, 1, card.key)
