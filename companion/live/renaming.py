"""Giving a person another name in every game. Taking someone else's name merges the two."""

import contextlib
from collections.abc import Iterable, Iterator

from pydantic import ConfigDict

from companion.core.details import SetNames
from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.people import is_guest, respelled, same_person
from companion.core.text import MAX_NAME, count, tidy
from companion.live.lobby import Lobby
from companion.store.library import Listed, Missing
from companion.store.pace import Pace
from companion.store.record import Damaged

KEPT = 20
"""How many of the latest renamings can be taken back."""
_SUBJECT = "renamings"


class Renaming(Frozen):
    old: str
    new: str
    merge: bool
    games: dict[str, str]
    """How each game that it changes spelled the old name."""
    setups: tuple[str, ...] = ()
    """The kinds of game whose last setup it changed."""


class _Renamings(Frozen):
    latest: tuple[Renaming, ...] = ()


class _Setup(Frozen):
    """Any game's last setup, as far as names go."""

    model_config = ConfigDict(extra="allow")
    names: tuple[str, ...] = ()


def plan(lobby: Lobby, games: Iterable[Listed], old: str, typed: str) -> Renaming:
    """What a new name would change. Raises BadInput."""
    new = tidy(typed)
    if not new or len(new) > MAX_NAME:
        raise BadInput(f"A name needs 1 to {MAX_NAME} characters.")
    if is_guest(new):
        raise BadInput(f"{new} is what a guest is called. Choose a name.")
    own, together, other = dict[str, str](), 0, None
    for game in _nameable(lobby, games):
        spelled = _spelling(game, old)
        namesake = None if same_person(old, new) else _spelling(game, new)
        other = other or namesake
        if spelled and namesake:
            together += not game.deleted
        elif spelled:
            own[game.id] = spelled
    if together:
        raise BadInput(f"{old} and {other} played {count(together, 'game')} together, so they cannot be one player.")
    return Renaming(old=old, new=other or new, merge=other is not None, games=own)


async def carry_out(lobby: Lobby, renaming: Renaming, kinds: Iterable[str]) -> None:
    setups = [kind for kind in kinds if await _rename_in_setup(lobby, kind, renaming.old, renaming.new)]
    # Stored first, so that one which is cut short can be taken back too.
    await _keep(lobby, [renaming.but(setups=tuple(setups)), *await latest(lobby)])
    await _rename(lobby, [(game, was, renaming.new) for game, was in renaming.games.items()])


async def latest(lobby: Lobby) -> tuple[Renaming, ...]:
    """Newest first."""
    return (await lobby.preferences.get(_SUBJECT, _Renamings) or _Renamings()).latest


async def take_back(lobby: Lobby, renaming: Renaming) -> None:
    """Games played since keep the new name. A later renaming of the same person is taken back first."""
    kept = await latest(lobby)
    if renaming not in kept:
        return
    for later in reversed(kept[: kept.index(renaming)]):
        if same_person(later.old, renaming.new):
            await take_back(lobby, later)
    await _rename(lobby, [(game, renaming.new, was) for game, was in renaming.games.items()])
    for kind in renaming.setups:
        await _rename_in_setup(lobby, kind, renaming.new, renaming.old)
    await _keep(lobby, [each for each in await latest(lobby) if each != renaming])


async def _keep(lobby: Lobby, renamings: list[Renaming]) -> None:
    await lobby.preferences.set(_SUBJECT, _Renamings(latest=tuple(renamings[:KEPT])))


def _nameable(lobby: Lobby, games: Iterable[Listed]) -> Iterator[Listed]:
    for game in games:
        rules = lobby.library.rules_for(game.kind)
        if rules and SetNames in rules.tags and not game.summary.sample:
            yield game


def _spelling(game: Listed, name: str) -> str | None:
    return next((player.name for player in game.summary.players if same_person(player.name, name)), None)


def _distinct(names: tuple[str, ...], name: str) -> bool:
    return sum(same_person(each, name) for each in names) == 1


async def _rename(lobby: Lobby, changes: Iterable[tuple[str, str, str]]) -> None:
    pace = Pace()
    for game, old, new in changes:
        # The history lists a damaged game as unreadable from now on.
        with contextlib.suppress(Damaged, Missing):
            table = await lobby.open(game)
            if _distinct(respelled((player.name for player in table.summary.players), old, new), new):
                await table.rename(old, new)
        await pace.breathe()


async def _rename_in_setup(lobby: Lobby, kind: str, old: str, new: str) -> bool:
    """Or the next game would bring the old name back."""
    setup = await lobby.preferences.get(kind, _Setup) or _Setup()
    names = respelled(setup.names, old, new)
    if names == setup.names or not _distinct(names, new):
        return False
    await lobby.preferences.set(kind, setup.but(names=names))
    return True
