"""Without End turn, the real table may have paid a "most ..." Agenda before the app knows that the turn is over."""

from companion.core.changes import Change
from companion.core.timeline import Timeline
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Game
from companion.oblivion.play import most, turns
from companion.oblivion.play.corrections import SetInfluence
from companion.oblivion.play.most import PaidByHand


def in_doubt(game: Game) -> dict[AgendaCard, bool]:
    """The Agendas that pay for the present turn, once its role is done, and whether each counts as paid."""
    if not turns.role_is_done(game) or not game.tracking.influence or game.ending.over:
        return {}
    due = most.due(game)
    return {card: card not in due for card in most.active(game) if card in due or card.key in game.turn.used}


def marked(timeline: Timeline[Game], card: AgendaCard, paid: bool) -> Change:
    mark, end = PaidByHand(agenda=card.number), len(timeline.entries)
    if paid:
        return Change({end: (mark,)})
    place = max(at for at, entry in enumerate(timeline.entries) if entry.move == mark)
    return Change(replace={place: None}, says=f"{card.name} is still to pay for this turn")


def correction(timeline: Timeline[Game], move: SetInfluence) -> Change:
    """What the player has more than the app thought is taken to be that payout, as far as it goes."""
    game, end = timeline.state, len(timeline.entries)
    cards = in_doubt(game) if move.player == game.turn.player else {}
    more = move.influence - game.players[move.player].influence
    if more > 0:
        marks = [PaidByHand(agenda=card.number) for card, paid in cards.items() if not paid]
        return Change({end: (*marks[:more], move)})
    unmarks = [marked(timeline, card, False) for card, paid in cards.items() if paid]
    return Change({end: (move,)}, {each.start: None for each in unmarks[:-more]})
