"""Giving a player another name in every game. Taking another player's name merges the two."""

from dataclasses import dataclass

from pydantic import ConfigDict

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import MAX_NAME, count, tidy
from companion.live.lobby import Lobby
from companion.store.pace import Pace
from companion.store.record import Damaged
from companion.store.statistics import same_player


@dataclass(frozen=True)
class NamedSeat:
    game: str
    seat: int
    name: str


@dataclass(frozen=True)
class Renamed:
    """What it takes to undo a renaming."""

    kind: str
    old: str
    new: str
    seats: list[NamedSeat]
    in_setup: bool


class _Setup(Frozen):
    """Any game's last setup, as far as names go."""

    model_config = ConfigDict(extra="allow")
    names: tuple[str, ...] = ()


async def rename(lobby: Lobby, kind: str, old: str, typed: str) -> Renamed:
    new = tidy(typed)
    if not new or len(new) > MAX_NAME:
        raise BadInput(f"A name needs 1 to {MAX_NAME} characters.")
    was, together = [], 0
    for game in (await lobby.library.listing()).games:
        names = [player.name for player in game.summary.players]
        own = [NamedSeat(game.id, seat, name) for seat, name in enumerate(names) if same_player(name, old)]
        if own and game.kind == kind and not game.summary.sample:
            clash = not same_player(old, new) and any(same_player(name, new) for name in names)
            together += clash and not game.deleted
            was += [] if clash else own
    if together:
        raise BadInput(f"{old} and {new} played {count(together, 'game')} together, so they cannot be one player.")
    await _give_names(lobby, [NamedSeat(each.game, each.seat, new) for each in was])
    return Renamed(kind, old, new, was, await _rename_in_setup(lobby, kind, old, new))


async def undo(lobby: Lobby, renamed: Renamed) -> None:
    await _give_names(lobby, renamed.seats)
    if renamed.in_setup:
        await _rename_in_setup(lobby, renamed.kind, renamed.new, renamed.old)


async def _give_names(lobby: Lobby, seats: list[NamedSeat]) -> None:
    pace = Pace()
    for each in seats:
        try:
            table = await lobby.open(each.game)
        except Damaged:
            continue  # The history lists it as unreadable from now on.
        await table.rename(table.summary.players[each.seat].name, each.name)
        await pace.breathe()


async def _rename_in_setup(lobby: Lobby, kind: str, old: str, new: str) -> bool:
    """Or the next game would bring the old name back."""
    setup = await lobby.preferences.get(kind, _Setup) or _Setup()
    names = tuple(new if same_player(name, old) else name for name in setup.names)
    if names == setup.names or sum(same_player(name, new) for name in names) > 1:
        return False
    await lobby.preferences.set(kind, setup.but(names=names))
    return True
