"""What a phone shows in place of a screen: one that has failed, or a game that is no longer its to see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import flet as ft

from companion.live.seats import Seats, Visitor
from companion.live.table import Table
from companion.ui.app.routes import HOME, AnyGame
from companion.ui.app.stage import Scene
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Route


@dataclass
class DeadEnd(Scene):
    symbol: ft.IconData
    title: str
    advice: str
    ways: Mapping[str, Action | None] = field(default_factory=dict)
    """The first leads."""

    def build(self) -> ft.Control:
        ways = [(label, way) for label, way in self.ways.items() if way]
        buttons = (kit.button(*way, "plain" if at else "primary") for at, way in enumerate(ways))
        return kit.frame(kit.top_bar(t.APP_NAME, None), [kit.empty(self.symbol, self.title, self.advice, *buttons)])


class Parting(DeadEnd):
    """The phone's key, its seat or the game itself has gone. It lasts as long as that is so."""


def new_key() -> Parting:
    return Parting(ft.Icons.KEY, "This table has a new key", "Scan the QR code on the host's screen again.")


def parting(seats: Seats, table: Table[Any], visitor: Visitor) -> Parting | None:
    if not seats.admits(visitor, table.id):
        return new_key()
    if table.deleted and visitor.is_host:
        ways: dict[str, Action] = {"Bring it back": partial(table.set_deleted, False), "Home": HOME}
        return Parting(ft.Icons.DELETE_OUTLINE, "This game was deleted", "All of its moves are kept.", ways)
    if table.deleted:
        advice = "If they bring it back, it returns here. For another game, scan its QR code."
        return Parting(ft.Icons.DELETE_OUTLINE, "The host has deleted this game", advice)
    if (seat := seats.at(table.id).freed.get(visitor.device)) is None:
        return None

    async def go(to: AnyGame) -> Route:
        await seats.leave(table.id, visitor.device)
        return to.of(table.id)

    return Parting(
        ft.Icons.EVENT_SEAT,
        "The host has freed your seat",
        f"This phone no longer shows {table.summary.players[seat].name}'s secrets.",
        {"Choose a seat": partial(go, AnyGame.SEATS), "Just watch": partial(go, AnyGame.TABLE)},
    )
