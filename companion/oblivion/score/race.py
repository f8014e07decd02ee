"""Who is winning as far as the app has been told, and who could start the end."""

from collections.abc import Iterator
from itertools import groupby

from companion.core.text import count, listed
from companion.oblivion.looking import figures, looks
from companion.oblivion.model.facts import TriggerSet
from companion.oblivion.model.state import Game, Trigger, Turn
from companion.oblivion.model.words import STACKS, title
from companion.oblivion.play import ending, in_force, turns
from companion.oblivion.play.empires import running_total

FRESH_ROUNDS = 2
CARDS_IN_A_TURN = 2
"""The role card, and one by the Politics card's Action."""


def freshness(game: Game, player: int) -> str:
    """What a player's total may lack. Empty if it was all told lately."""
    seen = game.seen.get(figures.of("empire", player))
    if blanks := sum(planet.influence is None for planet in in_force.face_up(game, player)):
        return f"{count(blanks, 'planet')} without a value"
    if seen is None:
        return "" if game.tracking.turns and game.turn.round <= FRESH_ROUNDS else "no planets entered"
    seats = len(game.players)
    fresh = game.played - seen.played <= FRESH_ROUNDS * seats * (1 + looks.tells_planets(game))
    return "" if fresh else f"cards as of round {max(0, seen.played - 1) // seats + 1}"


def unconfirmed(game: Game) -> list[int]:
    """The players who have yet to say, in this turn, that their total is right."""
    seen = ((player, game.seen.get(figures.of("total", player))) for player in game.seats)
    asked = not game.scored_only and not game.has_result
    return [
        player
        for player, then in seen
        if asked and (then is None or (then.played, then.value) != (game.played, running_total(game, player)))
    ]


def endings(game: Game) -> Iterator[str]:
    """Once the end is near: who could trigger it in their next turn and how, and the turns that each would have."""
    for (round_, how), group in groupby(_able_to_end(game), lambda each: (each[0].round, each[1])):
        able = [turn.player for turn, _ in group]
        then = TriggerSet(trigger=Trigger(cause="declared", round=round_, player=able[0])).apply(game)
        left = ending.turns_left(then, turns.awaited(game)) or ()
        each = ", ".join(f"{game.name(player)} {left[player]}" for player in game.seats)
        who = listed(map(game.name, able), "or")
        yield f"{who} could start the end in round {round_} by {how}. Turns from now would be: {each}."


def _able_to_end(game: Game) -> Iterator[tuple[Turn, str]]:
    lowest = [stack for stack in sorted(STACKS, key=game.left)[: ending.stacks_needed(game)] if game.left(stack)]
    turn = turns.awaited(game) if ending.warning(game) and game.tracking.turns else None
    for number in range(1, len(game.players) + 1):
        if turn is None:
            return
        in_reach = 0 < sum(map(game.left, lowest)) <= min(ending.NEAR_CARDS, CARDS_IN_A_TURN * number)
        ways = [f"taking the last of {listed(map(title, lowest))}"] if in_reach else []
        ways += [f"trading for the last {game.supply} Influence"] if game.supply <= ending.NEAR_INFLUENCE else []
        if ways:
            yield turn, listed(ways, "or")
        turn = ending.following(game, turn)
