"""What each kind of step has to do with what the table tracks."""

from typing import Literal, NamedTuple

from companion.oblivion.model.effects import Step
from companion.oblivion.model.state import Chore, Game


class _Task(NamedTuple):
    changes: set[Literal["board", "turns", "influence", "clout", "empires"]]
    waits: bool = False
    """The app is wrong until it has been told, so the chore stays until then."""


_TASKS = {
    "draw": _Task({"clout"}),
    "discard": _Task({"clout"}, waits=True),
    "recon": _Task({"clout"}, waits=True),
    "influence": _Task({"influence"}),
    "most": _Task({"influence"}, waits=True),
    "role": _Task({"turns"}),
    "action": _Task({"turns"}),
    "resource": _Task({"board"}, waits=True),
    "executive": _Task({"board"}, waits=True),
    "campaign": _Task({"empires"}),
    "claim": _Task({"empires"}, waits=True),
    "annex": _Task({"empires"}, waits=True),
    "flip": _Task({"empires"}, waits=True),
    "planet": _Task({"empires"}, waits=True),
    "tech": _Task({"empires"}, waits=True),
    "battlecruiser": _Task({"empires"}),
    "levy": _Task({"influence"}),
    "take": _Task({"turns"}),
    "return": _Task({"turns"}),
    "seize": _Task({"empires", "influence"}, waits=True),
    "conquer": _Task({"empires", "influence"}, waits=True),
    "destroy": _Task({"empires", "influence"}, waits=True),
}


def is_tracked(game: Game, task: str) -> bool:
    known = _TASKS.get(task)
    return known is not None and any(part == "board" or getattr(game.tracking, part) for part in known.changes)


def matters(game: Game, step: Step) -> bool:
    """Whether it changes anything that is tracked."""
    return is_tracked(game, step.do) or (step.influence > 0 and game.tracking.influence)


def waits(game: Game, chore: Chore) -> bool:
    return is_tracked(game, chore.task) and _TASKS[chore.task].waits
