"""One copy of a game as a value: its moves by their ids, and its details with their versions."""

import json
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from companion.core.details import TEXTS, Amended, Values, has_details, seat, values_of, with_values
from companion.core.journal import Journal, Told
from companion.core.people import People, key_of
from companion.core.summary import Summary
from companion.core.timeline import Entry, Timeline
from companion.store.header import Header, Versions


def slots(root: str) -> list[str]:
    """The ids for the copies of one game: far more than anyone keeps."""
    return [root, *(f"{(int(root[:8], 16) + number * 0x9E3779B1) % 2**32:08x}{root[8:]}" for number in range(1, 64))]


def sources_of(game_id: str, summary: Summary, wording: object = "") -> tuple[str, str]:
    """Of an imported play: its id, and its sort of file with a key of how that file words it."""
    return game_id, f"{'log' if summary.details.source else 'sheet'} {key_of(repr((game_id, wording)))}"


def result_mark(summary: Summary) -> str:
    """The same for one result, in whatever order and spelling a file has its players."""
    return key_of(repr((summary.status, sorted((str(each.score), each.rank == 1) for each in summary.players))))


@dataclass(frozen=True)
class Copy:
    header: Header
    journal: Journal[Any]

    def but(self, **changes: Any) -> "Copy":
        return Copy(self.header.but(**changes), self.journal)

    @classmethod
    def new(
        cls,
        game_id: str,
        journal: Journal[Any],
        at: float,
        people: People,
        summary: Summary,
        sources: tuple[str, ...] = (),
    ) -> "Copy":
        """Of a game that has no moves yet."""
        named = has_details(journal.rules.state) and not summary.sample
        header = Header(
            kind=journal.rules.kind,
            id=game_id,
            seed=journal.seed,
            revision=0,
            cursor=0,
            started=at,
            updated=at,
            clock=int(at * 1000),
            people=people.keys_of([each.name for each in summary.players] if named else (), imported=bool(sources)),
            sources=sources,
            summary=summary,
        )
        return cls(header, journal).respelled(people)

    def respelled(self, people: People) -> "Copy":
        """With the names that the list of people gives."""
        header = self.header.respelled(people)
        names = {seat(number): each.name for number, each in enumerate(header.summary.players)}
        return self if header is self.header else self.holding(names, {})

    def placed(self, slot: str) -> "Copy":
        return self.but(id=slot, root=None if slot == self.root else self.root)

    def differs_from(self, other: "Copy") -> bool:
        same = {"revision": 0, "steps": ()}
        return (self.header.but(**same), self.line, self.values) != (other.header.but(**same), other.line, other.values)

    @property
    def root(self) -> str:
        return self.header.root or self.header.id

    @cached_property
    def values(self) -> Values:
        return {**values_of(self.journal.states[0]), "deleted": self.header.deleted}

    def holding(self, values: Values, versions: Versions, people: Mapping[str, str] = {}) -> "Copy":
        """With other details. `people` has the keys for the seats among them."""
        journal, header = self.journal, self.header
        if (opening := with_values(journal.states[0], values)) is not journal.states[0]:
            journal = replace(journal, timeline=Timeline.folded(opening, journal.entries, journal.rules))
        header = header.but(
            deleted=values.get("deleted", header.deleted),
            people=tuple((self.people | dict(people))[field] for field in self.people),
            versions=header.versions | versions,
            summary=journal.rules.summarize(journal.state),
        )
        return Copy(header, journal)

    def amended(self, values: Values, version: str, people: Mapping[str, str] = {}) -> "Copy":
        return self.holding(values, {field: (*self.seen(field), version) for field in values}, people)

    def seen(self, field: str) -> tuple[str, ...]:
        return self.header.versions.get(field, ())

    @property
    def people(self) -> dict[str, str]:
        return {seat(number): key for number, key in enumerate(self.header.people)}

    @cached_property
    def start(self) -> Summary:
        return self.journal.rules.summarize(self.journal.states[0])

    @cached_property
    def moves(self) -> list[str]:
        """Those in force. The opening counts as the first: it is all the play that an imported game has."""
        opening = key_of(self.journal.seed) if self.start.status == "playing" else result_mark(self.start)
        return [opening, *_ids(self.journal.told[: self.journal.cursor])]

    @cached_property
    def line(self) -> list[str]:
        """With those that can be redone."""
        return [self.moves[0], *_ids(self.journal.told)]

    @cached_property
    def known(self) -> set[str]:
        return {*self.line, *self.header.dropped}

    @cached_property
    def position(self) -> str:
        """A key of the state, which the same moves give unless a file was changed by hand."""
        unnamed = {"details": True, "players": {"__all__": {"name"}}}
        return key_of(json.dumps(self.journal.state.model_dump(mode="json", exclude=unnamed), sort_keys=True))

    def had(self, result: str) -> bool:
        """Whether the game has ever stood at this result, as it has if a file of results was made from it."""
        return any(result_mark(self.journal.rules.summarize(state)) == result for state in self.journal.states[::-1])

    def knows(self, other: "Copy") -> bool:
        """Whether it has, or has undone, every move that is in force in the other."""
        return self.known.issuperset(other.moves) or (len(other.moves) == 1 and self.had(other.moves[0]))

    def holds(self, other: "Copy") -> bool:
        """Whether Undo or Redo can take it to where the other stands."""
        return self.line[: len(other.moves)] == other.moves or (len(other.moves) == 1 and self.had(other.moves[0]))

    def set_aside(self, own: Iterable[str] = ()) -> "Copy":
        """As a deleted game of its own. It has no text but its `own`, so what is erased later is not left in it."""
        texts = [(field, self.values[field]) for field in own]
        game_id = str(uuid.uuid5(uuid.UUID(self.root), repr((self.moves, texts))))
        bare = self.holding(dict.fromkeys(TEXTS, "") | dict(texts), {})
        return bare.but(id=game_id, deleted=True, versions={}, sources=(), root=None, apart=(), claim="")


def _ids(told: Iterable[Told]) -> list[str]:
    """A change of details is no part of the play."""
    return [each.id for each in told if each.keep is not None or not _amends(each.then[0])]


def _amends(entry: Entry | range) -> bool:
    return isinstance(entry, Entry) and any(isinstance(fact, Amended) for fact in entry.facts[:1])
