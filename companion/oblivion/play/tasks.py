"""Which kinds of step change something that the app follows."""

from companion.oblivion.model.state import Game

_WITH_TURNS = {"role", "action", "take", "return"}
WAITING = {"discard", "recon", "resource", "executive", "seize", "conquer", "destroy"}
"""Their chores stay until the app is told. Any other lapses, since an Empire is told whenever people like."""


def is_tracked(game: Game, task: str) -> bool:
    return task != "remind" and (game.tracking.turns or task not in _WITH_TURNS)
