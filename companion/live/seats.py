"""Who may open what, and which phone sits where. Kept apart from the games, so no backup carries a key."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.moves import Viewer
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


class _Seating(Frozen):
    key: str
    devices: dict[str, int] = {}
    freed: dict[str, int] = {}
    """The devices whose seat the host has freed, until they have been told."""
    asking: dict[str, int] = {}
    """The devices that wait for the host to agree."""

    def without(self, device: str) -> "_Seating":
        return self.but(
            devices={other: seat for other, seat in self.devices.items() if other != device},
            freed={other: seat for other, seat in self.freed.items() if other != device},
            asking={other: seat for other, seat in self.asking.items() if other != device},
        )

    def with_seat(self, device: str, player: int) -> "_Seating":
        return self.without(device).but(devices={**self.devices, device: player})


def _device_at(devices: dict[str, int], player: int) -> str | None:
    return next((device for device, seat in devices.items() if seat == player), None)


class _Keys(Frozen):
    host: str
    games: dict[str, _Seating] = {}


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

    def freed_from(self, game: str, device: str) -> Viewer:
        return self._seating(game).freed.get(device)

    def guest_key(self, game: str) -> str | None:
        return self._seating(game).key or None

    def seat_of(self, game: str, device: str) -> Viewer:
        return self._seating(game).devices.get(device)

    def taken(self, game: str) -> frozenset[int]:
        return frozenset(self._seating(game).devices.values())

    def asked_for(self, game: str) -> frozenset[int]:
        return frozenset(self._seating(game).asking.values())

    def asked_by(self, game: str, device: str) -> Viewer:
        return self._seating(game).asking.get(device)

    async def invite(self, game: str) -> None:
        await self._change(game, lambda seating: seating)

    async def renew_key(self, game: str) -> None:
        """Shuts out every guest until they scan again. Their seats wait for them."""
        await self._change(game, lambda seating: seating.but(key=new_key(), asking={}))

    async def take(self, game: str, device: str, player: int, *, ask: bool = False) -> None:
        """With `ask`, not until the host agrees."""

        def seat(seating: _Seating) -> _Seating:
            if seating.devices.get(device, player) != player:
                raise BadInput("This phone already has a seat. Leave that one first.")
            if _device_at(seating.devices, player) not in (None, device):
                raise BadInput("That seat is taken. The host can free it.")
            if _device_at(seating.asking, player) not in (None, device):
                raise BadInput("Another phone has asked for that seat. The host answers it first.")
            if ask:
                return seating.without(device).but(asking={**seating.asking, device: player})
            return seating.with_seat(device, player)

        await self._change(game, seat)

    async def answer(self, game: str, player: int, *, agreed: bool) -> None:
        def settle(seating: _Seating) -> _Seating:
            device = _device_at(seating.asking, player)
            if device is None:
                return seating
            return seating.with_seat(device, player) if agreed else seating.without(device)

        await self._change(game, settle)

    async def leave(self, game: str, device: str) -> None:
        await self._change(game, lambda seating: seating.without(device))

    async def free(self, game: str, player: int) -> None:
        def unseat(seating: _Seating) -> _Seating:
            device = _device_at(seating.devices, player)
            return seating if device is None else seating.without(device).but(freed={**seating.freed, device: player})

        await self._change(game, unseat)

    def _seating(self, game: str) -> _Seating:
        return self._keys.games.get(game) or _Seating(key="")

    async def _change(self, game: str, change: Callable[[_Seating], _Seating]) -> None:
        async with self._lock:
            seating = change(self._keys.games.get(game) or _Seating(key=new_key()))
            if seating == self._keys.games.get(game):
                return
            keys = self._keys.but(games={**self._keys.games, game: seating})
            await self._store.set("keys", keys)
            self._keys = keys
        self._changed(game)
