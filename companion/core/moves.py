"""A move asks, the rules decide, and facts record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, ClassVar, Generic, NamedTuple, NoReturn, Self, TypeVar

from companion.core.chance import Chance
from companion.core.model import Frozen
from companion.core.refusal import Refusal, Refused

S = TypeVar("S", bound=Frozen)

Viewer = int | None
"""A player's id, which is their seat counted from 0, or None for the shared screen."""


class Phones(NamedTuple):
    """Who tells a move, at a table where players have their own phones."""

    teller: Viewer
    seated: frozenset[int]
    plays_for: frozenset[int]
    """The players without a phone who are played from the teller's."""


class Fact(Frozen):
    """Something that happened. Facts are stored, so `apply` only records: it never judges or rolls."""

    def apply(self, state: Any) -> Any:
        """Unless its kind says more, it is only a line of the Log."""
        return state


class Setter(Fact):
    """Its fields take the place of the state's of the same names."""

    def apply(self, state: Any) -> Any:
        return state.but(**vars(self))


class Move(Frozen):
    """What a tap asks for. It is stored beside its facts, and decided again only by an edit."""

    relative: ClassVar[bool] = False
    """True for an adjustment such as +1, which is right whatever else has just happened."""
    a_turn: ClassVar[bool] = False
    """True if telling it twice passes a turn that nobody took."""

    in_turn: ClassVar[bool] = True
    """False for what is not play, such as a setting or a correction. It outlives the removal of its turn."""

    def in_full(self, state: Any) -> Self:
        """With what the tap left unsaid filled in, so that it means the same when decided again."""
        return self

    def play(self, draft: "Draft[Any]") -> None:
        raise NotImplementedError


class Draft(Generic[S]):
    """A move being decided: the facts so far, the state after them, and the rules it breaks."""

    def __init__(self, state: S, chance: Chance, entry: str = "") -> None:
        self.state = state
        self.chance = chance
        self.facts: list[Fact] = []
        self.refusals: list[Refusal] = []
        self.anchor = entry
        self._made: Counter[str] = Counter()
        chance.begin(entry)

    def new_id(self, *what: object) -> int:
        """An id that stays the same whatever an edit puts before this entry. It is above any that counts up from 1."""
        name = "/".join(map(str, (self.anchor, *what)))
        self._made[name] += 1
        return 2**40 + int.from_bytes(sha256(f"{name}#{self._made[name]}".encode()).digest()[:5], "big")

    @contextmanager
    def anchored(self, anchor: str) -> Iterator[None]:
        """For what any later entry may happen to bring about, such as the end of a role, and must keep its ids."""
        was, self.anchor = self.anchor, anchor
        yield
        self.anchor = was

    def record(self, fact: Fact) -> None:
        self.state = fact.apply(self.state)
        self.facts.append(fact)

    def change(self, fact: Fact) -> None:
        """Record it, unless things are so already."""
        if fact.apply(self.state) != self.state:
            self.record(fact)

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
