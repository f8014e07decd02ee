"""A copy of a game, and what two copies come to. Nothing here reads or writes, and no rule trusts a clock alone."""

import json
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Any, Literal

from companion.core.details import TEXTS, Amended, Values, has_details, seat, values_of, with_values
from companion.core.journal import Journal, Told
from companion.core.people import People, key_of
from companion.core.rules import MAX_NOTE, MAX_PLACE, Summary
from companion.core.timeline import Entry, Timeline
from companion.store.header import Header, Versions

Keep = Literal["here", "backup", "both"]
"""Of two copies that differ."""
KEPT_DROPPED = 500


def slots(root: str) -> list[str]:
    """The ids for the copies of one game: far more than anyone keeps."""
    return [root, *(f"{(int(root[:8], 16) + number * 0x9E3779B1) % 2**32:08x}{root[8:]}" for number in range(1, 64))]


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
        rules = journal.rules
        typed = [player.name for player in summary.players] if has_details(rules.state) and not summary.sample else []
        times = {"started": at, "updated": at, "clock": int(at * 1000), "revision": 0, "cursor": 0}
        known = {
            "kind": rules.kind,
            "id": game_id,
            "seed": journal.seed,
            "people": people.keys_of(typed, imported=bool(sources)),
        }
        return cls(
            Header.model_validate({**known, **times, "sources": sources, "summary": summary}), journal
        ).respelled(people)

    def respelled(self, people: People) -> "Copy":
        """With the names that the list of people gives."""
        if people.spellings.keys().isdisjoint(self.header.people):
            return self
        names = people.names(self.header.people, [self.values[field] for field in self.people])
        return self.holding(dict(zip(self.people, names, strict=True)), {})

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
        was, header = self.journal, self.header
        opening = with_values(was.states[0], values)
        journal = was
        if opening is not was.states[0]:
            journal = replace(was, timeline=Timeline.folded(opening, was.entries, was.rules.judge))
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


def amendment(told: Told) -> Amended | None:
    """If that is all it is. It is no part of the play."""
    facts = told.then[0].facts if told.keep is None and isinstance(told.then[0], Entry) else ()
    return facts[0] if facts and isinstance(facts[0], Amended) else None


def _ids(told: Iterable[Told]) -> list[str]:
    return [each.id for each in told if amendment(each) is None]


# Play


def settled(one: Copy, other: Copy) -> bool:
    """Whether anyone, on any device, has said which of the two to keep."""
    both = set(one.header.apart) & set(other.header.apart)
    return bool(both & (one.known - other.known) and both & (other.known - one.known))


def parted(one: Copy, other: Copy) -> bool:
    altered = len(one.moves) > 1 and one.moves == other.moves and one.position != other.position
    return altered or settled(one, other) or not (one.knows(other) or other.knows(one))


def part(kept: Copy, other: Copy, version: str, *, both: bool) -> list[Copy]:
    """An answer only says which copies are deleted, so answers given on two devices merge like any detail."""
    pairs, copies = ((kept.but(claim=version), other), (other, kept)), []
    own = [next((move for move in one.line if move not in two.known), one.position) for one, two in pairs]
    for (copy, rival), move, deleted in zip(pairs, own, (False, not both), strict=True):
        dropped = (*copy.header.dropped, *({move} - copy.known))
        copy = copy.but(dropped=dropped, apart=tuple(sorted({*copy.header.apart, *own})))
        copies.append(sharing(copy, rival).amended({"deleted": deleted}, version))
    return copies


def in_order(family: list[Copy]) -> list[Copy]:
    """The same on every device. Deleted copies keep up with the details of the others, and hand on their own."""
    for one, other in permutations(range(len(family)), 2):
        if family[one].header.deleted or family[other].header.deleted:
            family[one] = sharing(family[one], family[other])
    return sorted(family, key=lambda copy: (copy.header.claim, not copy.header.deleted, copy.line), reverse=True)


def merged(ours: Copy, theirs: Copy, keep: Keep | None = None) -> tuple[Copy, list[Copy]]:
    """Two copies that have not parted, as one, with whatever gave way and would otherwise be lost."""
    lead, other = ours, theirs
    if (theirs.knows(ours), *_standing(theirs)) > (ours.knows(theirs), *_standing(ours)):
        lead, other = theirs, ours
    dropped = [move for move in (*other.header.dropped, *other.line) if move not in lead.known]
    whole = sharing(lead, other, "deleted").but(
        id=ours.header.id,
        root=ours.header.root,
        dropped=(*lead.header.dropped, *dropped)[-KEPT_DROPPED:],
        sources=tuple(sorted({*lead.header.sources, *other.header.sources})),
        apart=tuple(sorted({*lead.header.apart, *other.header.apart})),
        claim=max(lead.header.claim, other.header.claim),
    )
    aside = [] if lead.holds(other) else [other.set_aside()]
    chosen, rejected = (theirs, ours) if keep == "backup" else (ours, theirs)
    lost = []
    for field in disputes(ours, theirs):
        value, seen = chosen.values[field], _heard(_dated(rejected, field), _dated(chosen, field))
        if keep == "both" and (joined := _joined(field, value, rejected.values[field])):
            value, seen = joined, (*seen, f"{max(seen)}+")
        elif rejected.values[field] != "":
            lost.append(field)
        whole = whole.holding({field: value}, {field: seen}, _seated(chosen, [field]))
    return whole, aside + ([rejected.set_aside(lost)] if lost else [])


def _standing(copy: Copy) -> tuple[object, ...]:
    """Of copies that know each other, the one that was touched last stands. Of two files, the one that tells more."""
    touched = copy.header.clock if copy.journal.told or copy.header.dropped else 0
    parts = sum(len(player.parts) for player in copy.start.players)
    return touched, parts, copy.header.clock, copy.moves, copy.line, repr(copy.values), copy.header.people


# Details


def disputes(ours: Copy, theirs: Copy) -> list[str]:
    """The details that were changed differently in each, neither knowing of the other."""
    return [field for field in _common(ours, theirs) if _newer(field, ours, theirs) is None]


def sharing(copy: Copy, other: Copy, *more: str) -> Copy:
    """With each detail of which the other has a later version."""
    values, versions = Values(), Versions()
    for field in (*_common(copy, other), *more):
        if newer := _newer(field, copy, other):
            values[field] = newer.values[field]
            if seen := _heard(copy.seen(field) + other.seen(field), newer.seen(field)):
                versions[field] = seen
    taken = [field for field in values if _newer(field, copy, other) is other]
    return copy.holding(values, versions, _seated(other, taken))


def _common(one: Copy, other: Copy) -> list[str]:
    """Two files may have one play's players in different orders. Each copy's seats then stay its own."""
    seatings = [[(each.score, each.rank) for each in copy.start.players] for copy in (one, other)]
    fields = [field for field in one.values if field in other.values and field != "deleted"]
    return [field for field in fields if seatings[0] == seatings[1] or not field.startswith(("seat", "order"))]


def _newer(field: str, one: Copy, other: Copy) -> Copy | None:
    """None if they disagree and neither knew of the other."""
    (mine, yours), (value, rival) = (one.seen(field), other.seen(field)), (one.values[field], other.values[field])
    ahead, behind = set(yours[-1:]) <= set(mine), set(mine[-1:]) <= set(yours)
    if ahead != behind:
        return one if ahead else other
    unaware = not ahead or (not mine and field in TEXTS and value and rival)
    if unaware and value != rival and field != "deleted":
        return None
    if mine[-1:] != yours[-1:]:
        return one if mine[-1] > yours[-1] else other
    # One version with two values: a file lacked what another had, or an answer kept one copy and deleted the other.
    return other if (value and not rival if field == "deleted" else rival and not value) else one


def _dated(copy: Copy, field: str) -> tuple[str, ...]:
    """Text that came in with the game has no version until it is disputed."""
    return copy.seen(field) or (f"0-{key_of(str(copy.values[field]))}",)


def _heard(heard: tuple[str, ...], chosen: tuple[str, ...]) -> tuple[str, ...]:
    return (*sorted({*heard, *chosen} - set(chosen[-1:])), *chosen[-1:])


def _seated(copy: Copy, fields: Iterable[str]) -> dict[str, str]:
    return {field: copy.people[field] for field in fields if field in copy.people}


def _joined(field: str, one: str, other: str) -> str:
    """Empty if the two do not fit in one."""
    if field not in TEXTS:
        return ""
    between, most = ("\n", MAX_NOTE) if field == "note" else (" / ", MAX_PLACE)
    joined = between.join(sorted(filter(None, (one, other))))
    return joined if len(joined) <= most else ""
