"""An Empire made to fit a score that was told by its values alone."""

from collections.abc import Iterable
from typing import TypeVar, cast

from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Planet, Player, Tech

Owned = TypeVar("Owned", bound=Planet | Tech)


def with_line(player: Player, line: ScoreLine, only: str = "") -> Player:
    """The Empire that has this score, or only one part of it. A card that it has already stays as it is."""
    parts = dict(
        line,
        planets=_worth(player.planets, line.planets, Planet(up=True)),
        techs=_worth(player.techs, line.techs, Tech()),
    )
    told = {part: value for part, value in parts.items() if only in ("", part)}
    return player.but(influence=told.pop("tokens", player.influence), **told)


def _worth(owned: tuple[Owned, ...], values: Iterable[int], blank: Owned) -> tuple[Owned, ...]:
    wanted, kept = list(values), list[Owned]()
    for card in owned:
        if card.influence in wanted and getattr(card, "up", True):
            wanted.remove(card.influence or 0)
        elif card.influence and getattr(card, "up", True):
            continue
        kept.append(card)
    first = max((card.id for card in owned), default=0) + 1
    return (*kept, *(cast(Owned, blank.but(id=id, influence=value)) for id, value in enumerate(wanted, first) if value))
