"""Who is who. A seat holds a person's key, to which one list gives a name. A seat that nobody named is a guest."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Annotated

from pydantic import AfterValidator

from companion.core.model import Frozen, Natural
from companion.core.text import MAX_NAME, player_names

_GUEST = re.compile(r"(player|guest)( ?\d+)?", re.IGNORECASE)


def same_person(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def is_guest(name: str) -> bool:
    """Such as Player 2, who is someone else in every game."""
    return _GUEST.fullmatch(name) is not None


def with_guests(names: Sequence[str | None]) -> tuple[str, ...]:
    """A blank becomes a guest, called by the seat's number unless another seat already is."""
    filled = [(name or "").strip() for name in names]
    for seat, name in enumerate(filled):
        if not name:
            guests = (f"Player {number}" for number in (seat + 1, *range(1, len(names) + 1)))
            filled[seat] = next(each for each in guests if not any(same_person(each, other) for other in filled))
    return tuple(filled)


def key_of(spelling: str) -> str:
    """The same on every device. It does not show the spelling, so a name that was given up is in no backup."""
    return sha256(spelling.casefold().encode()).hexdigest()[:12]


class Spelling(Frozen):
    """Whom a key stands for."""

    person: str
    """Another key, or itself."""
    name: Annotated[str, AfterValidator(lambda name: player_names([name])[0])]
    merged: bool = False
    """It is another name of that person, and not one that they gave up."""
    version: Natural = 0


class People(Frozen):
    """Everyone who was renamed or merged. Anyone else is called as their games spell them."""

    spellings: dict[str, Spelling] = {}

    def name(self, key: str) -> str:
        """Empty if the list does not say."""
        path: list[str] = []
        while key in self.spellings and key not in path:
            path.append(key)
            key = self.spellings[key].person
        # Two devices may each have merged one person into the other. The later merge names them.
        ends = path[path.index(key) :] if key in path else path[-1:]
        return max((_order(self.spellings[end]) for end in ends), default=(0, ""))[1]

    def key(self, name: str, *, imported: bool = False) -> str:
        """Whoever is called so now. A name that was given up is free for a newcomer, but not in a file of the past."""
        key = key_of(name)
        if key not in self.spellings:
            return key
        if now := next((each for each in (key, *sorted(self.spellings)) if same_person(self.name(each), name)), None):
            return now
        while key in self.spellings and not (imported or self.spellings[key].merged):
            key = key_of(key)
        return key

    def keys_of(self, typed: Sequence[str], *, imported: bool = False) -> tuple[str, ...]:
        """For one table. Someone who sits beside the person who once had their name is somebody else."""
        keys = [self.key(name, imported=imported) for name in typed]
        names = [(self.name(key) or name).casefold() for key, name in zip(keys, typed, strict=True)]
        return tuple(
            key_of(key) if names.count(now) > 1 and now != name.casefold() else key
            for key, name, now in zip(keys, typed, names, strict=True)
        )

    def names(self, keys: Sequence[str], spelled: Sequence[str]) -> tuple[str, ...]:
        """Of one table. Two of its players may have been given one name on two devices, and are still told apart."""
        names: list[str] = []
        for key, written in zip(keys, spelled, strict=True):
            name = self.name(key) or written
            twice = any(same_person(name, other) for other in names)
            names.append(f"{name[: MAX_NAME - 4].strip()} ({len(names) + 1})" if twice else name)
        return tuple(names)

    def changed(self, spellings: Mapping[str, Spelling], now: int) -> "People":
        version = max([now, *(each.version + 1 for each in self.spellings.values())])
        return People(spellings=self.spellings | {key: each.but(version=version) for key, each in spellings.items()})

    def merged(self, other: "People") -> "People":
        """The same whichever list takes in the other."""
        pairs = sorted([*self.spellings.items(), *other.spellings.items()], key=lambda pair: _order(pair[1]))
        return People(spellings=dict(pairs))


def _order(spelling: Spelling) -> tuple[int, str, str, bool]:
    return spelling.version, spelling.name, spelling.person, spelling.merged
