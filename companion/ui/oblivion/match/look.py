"""A look at the table: a few figures as the app has them, to confirm or to correct. Match the table has them all."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.oblivion.looking import figures
from companion.oblivion.looking.figures import LOGISTICS, NEXT, NOBODY, Look
from companion.oblivion.model.words import STACKS
from companion.oblivion.play import turns
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.looks import short_name, stack_disc
from companion.ui.oblivion.tabs import OblivionScreen

TITLE = "Check the table"
JUMP = {"influence": 42, "supply": 36, "discards": 42}
"""How many numbers a tap on a figure offers, where that is not 24."""
WHOSE = {
    NEXT: ("Who leads next", "{} is next", "Nobody: the game is over"),
    LOGISTICS: ("Who has Logistics, and so one more turn", "{} has Logistics", "No one has Logistics"),
}


def confirming(screen: OblivionScreen, asked: Sequence[str]) -> Look:
    return Look(figures={figure: figures.value(screen.game, figure) for figure in asked})


def open_look(screen: OblivionScreen, asked: Sequence[str]) -> None:
    async def done() -> None:
        if await screen.shell.moves.play(confirming(screen, asked)):
            screen.shell.close_sheet()

    def body() -> Parts:
        game = screen.game
        name, paid = short_name(game, game.turn.player), figures.payout(game)
        when = f"As it lies after {name}'s turn" if turns.role_is_done(game) and not game.politics else "As it lies now"
        return [
            kit.note(f"{when}{f', with the {paid} Influence that it pays' if paid else ''}. Set what differs."),
            *(_whose(screen, figure) if figure in (NEXT, LOGISTICS) else number(screen, figure) for figure in asked),
            kit.button("Done", done, "primary"),
        ]

    screen.shell.sheet(TITLE, body, stay=True)


def number(screen: OblivionScreen, figure: str) -> ft.Control:
    game, (what, player) = screen.game, figures.parts(figure)
    label, now, least = figures.label(game, figure), figures.value(game, figure), int(what == "round")
    back = screen.shell.open_sheet

    def change(value: int) -> Look:
        return Look(figures={figure: value})

    async def choose(value: int) -> None:
        await screen.shell.moves.play(change(value))
        screen.shell.open_sheet = back

    def jump() -> None:
        nonlocal back
        back, numbers = screen.shell.open_sheet, range(least, least + JUMP.get(what, 24))
        keys = kit.chips(numbers, now, lambda value: partial(choose, value))
        screen.shell.sheet(label, lambda: [kit.grid(keys, 6, t.TIGHT)])

    stack = next((each for each in STACKS if each == what), None)
    piece = art.piece("influence", 26) if what == "supply" else stack and stack_disc(stack)
    return kit.stepper(
        label, now, change, least=least, lead=piece if player is None else kit.ship(player, 28), jump=jump
    )


def players(screen: OblivionScreen, chosen: int | None, choose: Callable[[int], kit.Action], name: str) -> ft.Control:
    game = screen.game
    chips = (
        kit.seat_chip(seat, short_name(game, seat), partial(choose, seat), seat == chosen, name.format(game.name(seat)))
        for seat in game.seats
    )
    return kit.even(chips, t.TIGHT)


def _whose(screen: OblivionScreen, figure: str) -> ft.Control:
    game, now = screen.game, figures.value(screen.game, figure)
    heading, name, nobody = WHOSE[figure]
    return kit.column(
        kit.heading(heading),
        players(screen, now, lambda player: Look(figures={figure: player}), name),
        kit.chip(nobody, Look(figures={figure: NOBODY}), now == NOBODY) if game.ending.trigger else None,
        gap=t.TIGHT,
    )
