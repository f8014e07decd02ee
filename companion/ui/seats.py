"""Bringing players' phones to the table."""

from functools import partial
from typing import Any

import flet as ft

from companion.ui import kit
from companion.ui import theme as t
from companion.ui.screen import GameScreen

QR_SIZE = 240


class Seats(GameScreen[Any]):
    async def load(self) -> str | None:
        shell = self.shell
        if shell.venue.address is None:
            return self.at()
        if shell.visitor.is_host:
            await shell.lobby.seats.invite(self.table.id)
        return None

    def build(self) -> ft.Control:
        shell = self.shell
        host = shell.visitor.is_host
        lines = [self._seat(seat, player.name) for seat, player in enumerate(self.table.summary.players)]
        if not host:
            advice = kit.note("Your secrets then show on this phone and no other.")
            watch = kit.button("Just watch" if shell.viewer is None else "To the table", self.at())
            return kit.frame(kit.top_bar("Which player are you?", None), [advice, *lines], watch)
        renew = partial(shell.lobby.seats.renew_key, self.table.id)
        return kit.frame(
            kit.top_bar("Phones and seats", self.at()),
            [
                self.region("code", self._link(), self._code),
                *lines,
                kit.note("A player without a phone is played from this screen."),
                kit.item(
                    "Renew the key", "Shuts out every guest until they scan the new code", renew, lead=ft.Icons.KEY
                ),
            ],
        )

    def _link(self) -> str:
        return f"{self.shell.venue.address}?key={self.shell.lobby.seats.guest_key(self.table.id)}"

    def _code(self) -> ft.Control:
        draw, link = self.shell.venue.qr, self._link()
        code = draw and ft.Image(
            draw(link), width=QR_SIZE, height=QR_SIZE, border_radius=t.RADIUS, semantics_label="QR code"
        )
        address = ft.SelectionArea(kit.text(link, t.TINY, t.MUTED, center=True))
        advice = kit.text("Scan on the same Wi-Fi to take a seat. It opens this game only.", center=True)
        return kit.panel(kit.column(code or None, advice, kit.spoken(link, address), center=True))

    def _seat(self, seat: int, name: str) -> ft.Control:
        shell = self.shell
        seats, mine = shell.lobby.seats, shell.viewer == seat
        taken = seat in seats.taken(self.table.id)
        status = "This phone" if mine else "On their own phone" if taken else "No phone"
        button = None
        if taken and shell.visitor.is_host:
            button = kit.button("Free", partial(seats.free, self.table.id, seat), name=f"Free {name}'s seat")
        elif not taken and shell.viewer is None:
            button = kit.button(
                "This is me",
                partial(self._take, seat),
                "plain" if shell.visitor.is_host else "primary",
                name=f"I am {name}",
            )
        return kit.item(name, status, lead=kit.seat_disc(seat, 30), trail=button)

    async def _take(self, seat: int) -> str:
        await self.shell.lobby.seats.take(self.table.id, self.shell.visitor.device, seat)
        return self.at()
