"""What a game hands to the store and the live table: how it decides, evolves, views and tells."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NoReturn, TypeVar

from pydantic import TypeAdapter

from companion.core.chance import Chance
from companion.core.model import Frozen
from companion.core.refusal import Refusal, Refused

S = TypeVar("S", bound=Frozen)

Viewer = int | None
"""A player's id, which is their seat counted from 0, or None for the shared screen."""


class Fact(Frozen):
    """Something that happened. Facts are stored, so `apply` only records: it never judges or rolls."""

    def apply(self, state: Any) -> Any:
        raise NotImplementedError


class Move(Frozen):
    """What a tap asks for. Moves are never stored."""

    relative: ClassVar[bool] = False
    """True for an adjustment such as +1, which is right whatever else has just happened."""

    def play(self, draft: "Draft[Any]") -> None:
        raise NotImplementedError


class Draft(Generic[S]):
    """A move being decided: the facts so far, the state after them, and the rules it breaks."""

    def __init__(self, state: S, chance: Chance) -> None:
        self.state = state
        self.chance = chance
        self.facts: list[Fact] = []
        self.refusals: list[Refusal] = []

    def record(self, fact: Fact) -> None:
        self.state = fact.apply(self.state)
        self.facts.append(fact)

    def refuse(self, rule: str, message: str) -> None:
        """Against the rules, but the table may insist, so deciding goes on."""
        self.refusals.append(Refusal(rule, message))

    def judge(self, refusals: Iterable[Refusal]) -> None:
        """Refuse for each of the reasons that a rule has found."""
        for refusal in refusals:
            self.refusals.append(refusal)
            if not refusal.possible:
                raise Refused(*self.refusals)

    def impossible(self, rule: str, message: str) -> NoReturn:
        raise Refused(*self.refusals, Refusal(rule, message, possible=False))


@dataclass(frozen=True)
class Line:
    """A sentence of the log."""

    text: str
    todo: str = ""
    """What to do on the real table to match, when the app made the change by itself."""
    mark: str = ""
    """A word by which a screen can tell what kind of thing happened."""


class Standing(Frozen):
    name: str
    score: int | None = None
    rank: int | None = None
    parts: dict[str, int] = {}
    """What the score is made of."""


class Summary(Frozen):
    """What lists and statistics need of a game, so that they never open it."""

    status: Literal["playing", "finished", "abandoned"]
    progress: str
    players: tuple[Standing, ...]
    tags: tuple[str, ...] = ()
    counts: dict[str, int] = {}
    sample: bool = False
    """Not a game that the group played, so statistics pass over it."""


@dataclass(frozen=True)
class Rules(Generic[S]):
    kind: str
    state: type[S]
    facts: TypeAdapter[Any]
    """Reads a list of this game's facts."""
    view: Callable[[S, Viewer], S]
    """The state without what the viewer may not know."""
    narrate: Callable[[S, Sequence[Fact], Viewer], list[Line]]
    """The log lines of one tap, from the state before it. The first is its headline."""
    summarize: Callable[[S], Summary]
    renaming: Callable[[tuple[str, ...]], Move] | None = None
    """The move that gives the players these names."""

    def decide(self, state: S, move: Move, chance: Chance, *, anyway: bool = False) -> Draft[S]:
        draft = Draft(state, chance)
        move.play(draft)
        if draft.refusals and not anyway:
            raise Refused(*draft.refusals)
        return draft

    def evolve(self, state: S, facts: Sequence[Fact]) -> S:
        for fact in facts:
            state = fact.apply(state)
        return state
