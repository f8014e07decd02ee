"""Who may open what, and which phone sits where. Kept apart from the games, so no backup carries a key."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from pydantic import BaseModel

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.store.preferences import Preferences


@dataclass(frozen=True)
class Visitor:
    """The browser behind a screen."""

    device: str = "this device"
    guest_key: str | None = None
    """None for the host, who may open everything."""

    @property
    def is_host(self) -> bool:
        return self.guest_key is None


class Seating(BaseModel, defer_build=True):
    """The seats that devices have at one game."""

    key: str
    devices: dict[str, int] = {}
    freed: dict[str, int] = {}
    """Those whose seat the host has freed, until they have been told."""
    asking: dict[str, int] = {}
    """Those that wait for the host to agree."""

    def forget(self, device: str) -> None:
        for seats in (self.devices, self.freed, self.asking):
            seats.pop(device, None)


_NOBODY = Seating(key="")


def _at(devices: dict[str, int], player: int) -> set[str]:
    return {device for device, seat in devices.items() if seat == player}


class _Keys(Frozen):
    host: str
    games: dict[str, Seating] = {}


def new_key() -> str:
    return secrets.token_urlsafe(16)


def same_key(one: str, other: str) -> bool:
    return secrets.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


class Seats:
    def __init__(self, store: Preferences, changed: Callable[[str], None]) -> None:
        self._store = store
        self._changed = changed
        self._keys = _Keys(host=new_key())
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        """Keys outlive the server, so that phones come back by themselves after a restart."""
        if stored := await self._store.get("keys", _Keys):
            self._keys = stored
        else:
            await self._store.set("keys", self._keys)

    @property
    def host_key(self) -> str:
        return self._keys.host

    def game_of(self, guest_key: str) -> str | None:
        return next((game for game, seating in self._keys.games.items() if same_key(seating.key, guest_key)), None)

    def admits(self, visitor: Visitor, game: str) -> bool:
        return visitor.guest_key is None or self.game_of(visitor.guest_key) == game

    def at(self, game: str) -> Seating:
        """To be read only."""
        return self._keys.games.get(game, _NOBODY)

    def guest_key(self, game: str) -> str | None:
        return self.at(game).key or None

    def taken(self, game: str) -> frozenset[int]:
        return frozenset(self.at(game).devices.values())

    def asked_for(self, game: str) -> frozenset[int]:
        return frozenset(self.at(game).asking.values())

    async def invite(self, game: str) -> None:
        async with self._changing(game):
            pass  # Any change gives the game a key.

    async def renew_key(self, game: str) -> None:
        """Shuts out every guest until they scan again. Their seats wait for them."""
        async with self._changing(game) as seating:
            seating.key, seating.asking = new_key(), {}

    async def take(self, game: str, device: str, player: int, *, ask: bool = False) -> None:
        """With `ask`, not until the host agrees."""
        async with self._changing(game) as seating:
            if seating.devices.get(device, player) != player:
                raise BadInput("This phone already has a seat. Leave that one first.")
            if _at(seating.devices, player) - {device}:
                raise BadInput("That seat is taken. The host can free it.")
            if _at(seating.asking, player) - {device}:
                raise BadInput("Another phone has asked for that seat. The host answers it first.")
            seating.forget(device)
            (seating.asking if ask else seating.devices)[device] = player

    async def answer(self, game: str, player: int, *, agreed: bool) -> None:
        async with self._changing(game) as seating:
            for device in _at(seating.asking, player):
                seating.forget(device)
                if agreed:
                    seating.devices[device] = player

    async def leave(self, game: str, device: str) -> None:
        async with self._changing(game) as seating:
            seating.forget(device)

    async def free(self, game: str, player: int) -> None:
        async with self._changing(game) as seating:
            for device in _at(seating.devices, player):
                seating.forget(device)
                seating.freed[device] = player

    @asynccontextmanager
    async def _changing(self, game: str) -> AsyncIterator[Seating]:
        """Gives a copy, which counts once it is saved."""
        async with self._lock:
            seating = self.at(game).model_copy(update={"key": self.guest_key(game) or new_key()}, deep=True)
            yield seating
            if seating != self.at(game):
                keys = self._keys.but(games=self._keys.games | {game: seating})
                await self._store.set("keys", keys)
                self._keys = keys
                self._changed(game)
