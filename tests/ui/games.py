"""Screens opened on a position."""

from companion.live.seats import Visitor
from companion.oblivion.rules import RULES
from tests.oblivion.tables import Table
from tests.ui.headless import Headless, venue


async def at_table(table=None, at=None, size=(390, 844), **choices):
    at = at or venue()
    live = await at.lobby.start(RULES, (table or Table(**choices)).game)
    return await Headless.open(at, f"/game/{live.id}", size=size)


def lan_venue(backend=None):
    return venue(backend, address="http://127.0.0.1:1/")


async def guest(host, name=None):
    """A phone that has scanned the host's code and, given a name, taken that seat."""
    seats, game = host.venue.lobby.seats, host.shell.table.id
    await seats.invite(game)
    phone = await Headless.open(host.venue, "/", Visitor(f"phone of {name}", seats.guest_key(game)))
    if name:
        await phone.tap(f"I am {name}", "Yes")
        if seats.asked_for(game):  # The host agrees.
            await seats.answer(game, *seats.asked_for(game), agreed=True)
            await phone.settle()
            await phone.tap("To the table")
    return phone
