"""Bringing players' phones to the table."""

import contextlib
from functools import partial
from typing import Any

import flet as ft

from companion.store.backend import StoreError
from companion.ui.app.screen import GameScreen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.shared.qr import qr_code


async def invite(screen: GameScreen[Any]) -> None:
    """Give the game a guest key, if phones can come and it has none yet."""
    shell = screen.shell
    if shell.venue.address is not None and shell.visitor.is_host:
        with contextlib.suppress(StoreError):  # The game can still be looked at.
            await shell.lobby.seats.invite(screen.table.id)


def guest_link(screen: GameScreen[Any]) -> str | None:
    """Only the host's screens show it."""
    shell = screen.shell
    key = shell.lobby.seats.guest_key(screen.table.id)
    return f"{shell.venue.address}?key={key}" if key and shell.venue.address and shell.visitor.is_host else None


class SeatsScreen(GameScreen[Any]):
    async def load(self) -> Route | None:
        await invite(self)
        return self.at() if self.shell.venue.address is None else None

    def build(self) -> ft.Control:
        shell = self.shell
        lines = [self._seat(seat, player.name) for seat, player in enumerate(self.table.summary.players)]
        if not shell.visitor.is_host:
            advice = kit.note(
                "Your secrets show on this phone and no other. To change seats later: Menu, Phones and seats."
            )
            style: kit.Style = "plain" if shell.seat is None else "primary"
            watch = kit.button("Just watch" if shell.seat is None else "To the table", self.at(), style)
            return kit.frame(kit.top_bar("Which player are you?", None), [advice, *lines], watch)
        renew = partial(shell.lobby.seats.renew_key, self.table.id)
        return kit.frame(
            kit.top_bar("Phones and seats", self.at()),
            [
                self.region("code", guest_link(self), self._code),
                *lines,
                kit.note("A player without a phone is played from this screen."),
                kit.item(
                    "Renew the key", "Shuts out every guest until they scan the new code", renew, lead=ft.Icons.KEY
                ),
            ],
        )

    def _code(self) -> ft.Control:
        link = guest_link(self)
        if link is None:
            return kit.note("The key for guests could not be saved, so there is no code yet.")
        code = qr_code(link, 240)
        address = ft.SelectionArea(kit.text(link, t.TINY, t.MUTED, center=True))
        advice = kit.text("Scan on the same Wi-Fi to take a seat. It opens this game only.", center=True)
        return kit.panel(kit.column(code, advice, kit.spoken(link, address), center=True))

    def _seat(self, seat: int, name: str) -> ft.Control:
        shell = self.shell
        seats, mine = shell.lobby.seats, shell.seat == seat
        taken = seat in seats.taken(self.table.id)
        status = "This phone" if mine else "On their own phone" if taken else "No phone"
        button = None
        if seats.at(self.table.id).asking.get(shell.visitor.device) == seat:
            status = "This seat holds secrets, so the host is asked first"
            button = kit.button("Cancel", partial(seats.leave, self.table.id, shell.visitor.device))
        elif seat in seats.asked_for(self.table.id) and shell.visitor.is_host:
            status = f"A phone asks for this seat and its secrets. Is it {name}'s?"
            yes, no = (partial(seats.answer, self.table.id, seat, agreed=agreed) for agreed in (True, False))
            button = kit.row(
                kit.button("No", no, name=f"No, that is not {name}"),
                kit.button("Yes", yes, "primary", name=f"Yes, seat {name}"),
            )
        elif mine:
            button = kit.button(
                "Leave", partial(seats.leave, self.table.id, shell.visitor.device), name=f"Leave {name}'s seat"
            )
        elif taken and shell.visitor.is_host:
            button = kit.button("Free", partial(seats.free, self.table.id, seat), name=f"Free {name}'s seat")
        elif not taken and shell.seat is None:
            button = kit.button(
                "This is me",
                partial(self._confirm, seat, name),
                "plain" if shell.visitor.is_host else "primary",
                name=f"I am {name}",
            )
        return kit.item(name, status, lead=kit.ship(seat, 40), trail=button)

    @sheet()
    def _confirm(self, seat: int, name: str) -> Titled:
        """Seeing a secret cannot be undone, so this is the rare place that asks first."""
        return f"Are you {name}?", [
            kit.item(f"This phone will show what only {name} may see.", lead=kit.ship(seat, 40)),
            kit.button(f"Yes, I am {name}", partial(self._take, seat), "primary"),
            kit.button("No, go back", self.shell.close_sheet),
        ]

    async def _take(self, seat: int) -> kit.Action:
        shell, table = self.shell, self.table
        ask = not shell.visitor.is_host and table.holds_secrets(seat)
        await shell.lobby.seats.take(table.id, shell.visitor.device, seat, ask=ask)
        return shell.close_sheet if ask else self.at()
