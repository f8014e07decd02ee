"""Merging two copies' details, field by field. A change stands if the other copy has not heard of it."""

from companion.core.details import TEXTS
from companion.core.people import key_of
from companion.core.summary import MAX_NOTE, MAX_PLACE
from companion.store.copy import Copy


def disputes(ours: Copy, theirs: Copy) -> list[str]:
    """The details that were changed differently in each, neither knowing of the other."""
    return [field for field in _common(ours, theirs) if _newer(field, ours, theirs) is None]


def sharing(copy: Copy, other: Copy, *more: str) -> Copy:
    """With each detail of which the other has a later version."""
    later = {field: one for field in (*_common(copy, other), *more) if (one := _newer(field, copy, other))}
    heard = {field: _heard(copy.seen(field) + other.seen(field), one.seen(field)) for field, one in later.items()}
    return copy.holding(
        {field: one.values[field] for field, one in later.items()},
        {field: seen for field, seen in heard.items() if seen},
        {field: key for field, key in other.people.items() if later.get(field) is other},
    )


def _common(one: Copy, other: Copy) -> list[str]:
    """Two files may have one play's players in different orders. Each copy's seats then stay its own."""
    seatings = [[(each.score, each.rank) for each in copy.start.players] for copy in (one, other)]
    fields = [field for field in one.values if field in other.values and field != "deleted"]
    return [field for field in fields if seatings[0] == seatings[1] or not field.startswith(("seat", "order"))]


def _newer(field: str, one: Copy, other: Copy) -> Copy | None:
    """None if they disagree and neither knew of the other."""
    mine, yours = one.seen(field), other.seen(field)
    value, rival = one.values[field], other.values[field]
    # Each is ahead if it has heard of the other's last change.
    ahead, behind = set(yours[-1:]) <= set(mine), set(mine[-1:]) <= set(yours)
    if ahead != behind:
        return one if ahead else other
    unaware = not ahead or (not mine and field in TEXTS and value and rival)
    if unaware and value != rival and field != "deleted":
        return None
    if mine[-1:] != yours[-1:]:
        return one if mine[-1] > yours[-1] else other
    # One version with two values: a file lacked what another had, or an answer kept one copy and deleted the other.
    if field == "deleted":
        return one if rival or not value else other
    return one if value or not rival else other


def answered(whole: Copy, field: str, chosen: Copy, rejected: Copy, *, both: bool) -> Copy:
    """With a dispute settled. It makes no new version, or two devices' answers would be a new dispute."""
    value, seen = chosen.values[field], _heard(_dated(rejected, field), _dated(chosen, field))
    if both and (joined := _joined(field, value, rejected.values[field])):
        value, seen = joined, (*seen, f"{max(seen)}+")
    return whole.holding({field: value}, {field: seen}, {field: chosen.people[field]} if field in chosen.people else {})


def _dated(copy: Copy, field: str) -> tuple[str, ...]:
    """Text that came in with the game has no version until it is disputed."""
    return copy.seen(field) or (f"0-{key_of(str(copy.values[field]))}",)


def _heard(heard: tuple[str, ...], chosen: tuple[str, ...]) -> tuple[str, ...]:
    return (*sorted({*heard, *chosen} - set(chosen[-1:])), *chosen[-1:])


def _joined(field: str, one: str, other: str) -> str:
    """Empty if the two do not fit in one."""
    if field not in TEXTS:
        return ""
    between, most = ("\n", MAX_NOTE) if field == "note" else (" / ", MAX_PLACE)
    joined = between.join(sorted(filter(None, (one, other))))
    return joined if len(joined) <= most else ""
