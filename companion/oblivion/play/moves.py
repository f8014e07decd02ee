"""What all of Oblivion's moves share."""

from companion.core.moves import Draft, Move
from companion.oblivion.model.facts import ChoresSet
from companion.oblivion.model.state import Chore, Game

Play = Draft[Game]
MOST_COUNTED = 999
"""No count on a table gets near this."""


class Correction(Move):
    """It says how things stand, and is no part of a turn."""

    in_turn = False


class ByPlayer(Move):
    player: int


class Addition(ByPlayer):
    """What one player adds, which is right whatever else has just happened."""

    relative = True


def check_count(play: Play, what: str, count: int) -> None:
    if count < 0:
        play.impossible("", f"{what} cannot be negative.")
    if count > MOST_COUNTED:
        play.impossible("", f"{what} cannot be over {MOST_COUNTED}.")


def add_chore(play: Play, chore: Chore) -> None:
    play.record(ChoresSet(chores=(*play.state.chores, chore)))


def finish_chore(play: Play, player: int, *tasks: str, source: str | None = None) -> Chore | None:
    """Strike off the player's first chore of one of these kinds, if there is one."""
    chores = list(play.state.chores)
    for chore in chores:
        if chore.player == player and chore.task in tasks and source in (None, chore.source):
            chores.remove(chore)
            play.record(ChoresSet(chores=tuple(chores)))
            return chore
    return None
