"""What two copies of a game come to. They are compared by their moves, and a clock only breaks a tie."""

from itertools import permutations
from typing import Literal

from companion.store.copy import Copy
from companion.store.versions import answered, disputes, sharing

Keep = Literal["here", "backup", "both"]
"""Of two copies that differ."""
KEPT_DROPPED = 500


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
    for field in (disputed := disputes(ours, theirs)):
        whole = answered(whole, field, chosen, rejected, both=keep == "both")
    if lost := [each for each in disputed if str(rejected.values[each]) not in str(whole.values[each])]:
        aside.append(rejected.set_aside(lost))
    return whole, aside


def _standing(copy: Copy) -> tuple[object, ...]:
    """Of copies that know each other, the one that was touched last stands. Of two files, the one that tells more."""
    touched = copy.header.clock if copy.journal.told or copy.header.dropped else 0
    parts = sum(len(player.parts) for player in copy.start.players)
    return touched, parts, copy.header.clock, copy.moves, copy.line, repr(copy.values), copy.header.people
