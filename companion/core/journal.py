"""Everything that happened in one game, with a cursor for undo and redo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from companion.core.chance import Chance
from companion.core.refusal import Refusal, Refused
from companion.core.rules import Fact, Move, Rules, S, Viewer

MAX_MOVES = 10_000


@dataclass(frozen=True)
class Entry:
    """One tap."""

    id: str
    at: float
    """Seconds since 1970, UTC."""
    actor: Viewer
    facts: tuple[Fact, ...]
    draws: int = 0
    """The chance counter after this entry."""
    overruled: tuple[str, ...] = ()
    """The rules that "Do it anyway" set aside."""


@dataclass(frozen=True)
class Journal(Generic[S]):
    rules: Rules[S]
    seed: str
    states: tuple[S, ...]
    """The opening, then the state after each entry. They share most of their parts."""
    entries: tuple[Entry, ...] = ()
    cursor: int = 0
    revision: int = 0
    """Only ever rises, through undo too."""

    @classmethod
    def replay(
        cls, rules: Rules[S], seed: str, opening: S, entries: Sequence[Entry], cursor: int, revision: int
    ) -> "Journal[S]":
        states = [opening]
        for entry in entries:
            states.append(rules.evolve(states[-1], entry.facts))
        return cls(rules, seed, tuple(states), tuple(entries), cursor, revision)

    @property
    def state(self) -> S:
        return self.states[self.cursor]

    def play(
        self, move: Move, *, id: str = "", at: float = 0, actor: Viewer = None, anyway: bool = False
    ) -> "Journal[S]":
        """Decide a move and add it, dropping what could have been redone. One that changes nothing is not added."""
        if self.cursor >= MAX_MOVES:
            raise Refused(Refusal("", f"A game holds {MAX_MOVES:,} moves at most.", possible=False))
        chance = Chance(self.seed, self.entries[self.cursor - 1].draws if self.cursor else 0)
        draft = self.rules.decide(self.state, move, chance, anyway=anyway)
        if not draft.facts:
            return self
        overruled = tuple(dict.fromkeys(refusal.rule for refusal in draft.refusals))
        entry = Entry(id, at, actor, tuple(draft.facts), chance.draws, overruled)
        return replace(
            self,
            states=(*self.states[: self.cursor + 1], draft.state),
            entries=(*self.entries[: self.cursor], entry),
            cursor=self.cursor + 1,
            revision=self.revision + 1,
        )

    def undo(self) -> "Journal[S]":
        return self._step(-1, "There is nothing to undo.")

    def redo(self) -> "Journal[S]":
        return self._step(1, "There is nothing to redo.")

    def _step(self, by: int, otherwise: str) -> "Journal[S]":
        if not 0 <= self.cursor + by <= len(self.entries):
            raise Refused(Refusal("", otherwise, possible=False))
        return replace(self, cursor=self.cursor + by, revision=self.revision + 1)
