"""What a phone shows in place of its game, once its key, its seat or the game itself has gone."""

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


class Parting(Scene):
    def __init__(self, symbol: ft.IconData, title: str, advice: str, *ways: tuple[str, Action]) -> None:
        super().__init__()
        self._symbol, self.title, self._advice, self._ways = symbol, title, advice, ways

    def build(self) -> ft.Control:
        ways = (kit.button(*way, "plain" if at else "primary") for at, way in enumerate(self._ways))
        return kit.frame(kit.top_bar(t.APP_NAME, None), [kit.empty(self._symbol, self.title, self._advice, *ways)])


def new_key() -> Parting:
    return Parting(ft.Icons.KEY, "This table has a new key", "Scan the QR code on the host's screen again.")


def parting(seats: Seats, table: Table[Any], visitor: Visitor) -> Parting | None:
    if not seats.admits(visitor, table.id):
        return new_key()
    if table.deleted and visitor.is_host:
        ways = (("Bring it back", partial(table.set_deleted, False)), ("Home", HOME))
        return Parting(ft.Icons.DELETE_OUTLINE, "This game was deleted", "All of its moves are kept.", *ways)
    if table.deleted:
        advice = "If they bring it back, it returns here. For another game, scan its QR code."
        return Parting(ft.Icons.DELETE_OUTLINE, "The host has deleted this game", advice)
    if (seat := seats.freed_from(table.id, visitor.device)) is None:
        return None

    async def go(to: AnyGame) -> Route:
        await seats.leave(table.id, visitor.device)
        return to.of(table.id)

    return Parting(
        ft.Icons.EVENT_SEAT,
        "The host has freed your seat",
        f"This phone no longer shows {table.summary.players[seat].name}'s secrets.",
        ("Choose a seat", partial(go, AnyGame.SEATS)),
        ("Just watch", partial(go, AnyGame.TABLE)),
    )
