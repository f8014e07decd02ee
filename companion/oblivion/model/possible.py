"""What no table could show, beyond what the types of a state's parts rule out.

A table may do things anyway, so nothing here is a rule of the game. It runs on every state that is saved or read.
"""

from companion.core.text import MAX_NAME
from companion.oblivion.model.sheet import Conclusion
from companion.oblivion.model.state import Game

MOST_HELD, MOST_CARDS, MOST_SUPPLY = 999, 9_999, 9_999


def check(game: Game) -> None:
    """Raises ValueError."""
    seats, turn, ending = game.seats, game.turn, game.ending
    named = {game.first, turn.player, ending.logistics, ending.trigger and ending.trigger.player}
    named.update([token.owner for token in (*game.clout.tokens, *game.clout.refill)])
    named.update([chore.player for chore in game.chores])
    _need(named <= {None, *seats}, "it names a player who is not in the game")
    _need(sorted(game.details.order) in ([], [*seats]), "its seat order is not of its players")
    for player in game.players:
        _need(0 < len(player.name) <= MAX_NAME, "a name is empty or too long")
        _need(0 <= player.influence <= MOST_HELD, "a player's Influence is out of range")
    _need(min(game.stacks) >= 0 and max(game.stacks) <= MOST_CARDS, "a stack's count is out of range")
    _need(abs(game.supply) <= MOST_SUPPLY, "the supply is out of range")
    _need(turn.roles_owed >= 0, "a role was led that no card granted")
    _need(turn.traded is None or len(turn.traded) == len(seats), "a Trade role is not of its players")
    _need(game.bag >= 0, "more Clout is out than the bag holds")
    slots = (len(game.costs.upcoming), len(game.costs.active))
    _need((len(game.board.upcoming), len(game.board.active)) == slots, "its Agendas do not fit the board")
    if role := game.politics:
        _need(role.leader in seats and len(role.support) == len(seats), "a Politics role is not of its players")
    if game.sheet:
        _check_sheet(game.sheet, seats)


def _check_sheet(sheet: Conclusion, seats: range) -> None:
    result = sheet.result
    columns = (result.totals, result.ranks) if result else ()
    named = {sheet.winner, *(sheet.named or ()), *(result.waiting if result else ())}
    fits = all(len(column) == len(seats) for column in columns) and named <= {None, *seats}
    _need(fits, "its score sheet is not of its players")
    _need(result is not None or not sheet.final, "its result is missing")
    _need(sheet.outcome != "alternate" or sheet.winner is not None, "an Alternate Victory has no winner")


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
