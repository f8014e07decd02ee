"""A look at the table: a few figures as the app has them, to confirm or to correct. Match the table has them all."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.oblivion.looking import figures
from companion.oblivion.looking.figures import LOGISTICS, NEXT, NOBODY, Look
from companion.oblivion.model.words import STACKS
from companion.oblivion.play import turns
from companion.oblivion.play.agendas import SetSlot
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import short_name, stack_disc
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


@sheet(stay=True)
def open_look(screen: OblivionScreen, asked: Sequence[str]) -> Titled:
    game = screen.game
    name, paid = short_name(game, game.turn.player), figures.payout(game)
    when = f"As it lies after {name}'s turn" if turns.role_is_done(game) and not game.politics else "As it lies now"
    return TITLE, [
        kit.note(f"{when}{f', with the {paid} Influence that it pays' if paid else ''}. Set what differs."),
        *(_whose(screen, figure) if figure in WHOSE else number(screen, figure, asked) for figure in asked),
        # The Politics role that removed it may have gone untold.
        *(
            kit.button(f"{card.name} is no longer Active", SetSlot(row="active", slot=slot, card=None), "quiet")
            for slot, card in figures.counting_for(game, asked).items()
        ),
        kit.button("Done", partial(screen.play, confirming(screen, asked), screen.shell.close_sheet), "primary"),
    ]


def number(screen: OblivionScreen, figure: str, look: Sequence[str] = ()) -> ft.Control:
    what, player = figures.parts(figure)
    stack = next((each for each in STACKS if each == what), None)
    piece = art.piece("influence", 26) if what == "supply" else stack and stack_disc(stack)
    return kit.stepper(
        figures.label(screen.game, figure),
        figures.value(screen.game, figure),
        partial(setting, figure),
        least=int(what == "round"),
        lead=piece if player is None else kit.ship(player, 28),
        jump=partial(_jump, screen, figure, partial(open_look, screen, look) if look else None),
    )


def setting(figure: str, value: int) -> Look:
    return Look(figures={figure: value})


@sheet()
def _jump(screen: OblivionScreen, figure: str, back: kit.Action | None) -> Titled:
    what, least = figures.parts(figure)[0], int(figure == "round")
    numbers, now = range(least, least + JUMP.get(what, 24)), figures.value(screen.game, figure)
    keys = kit.chips(numbers, now, lambda value: screen.play(setting(figure, value), back or screen.shell.close_sheet))
    return figures.label(screen.game, figure), [kit.grid(keys, 6, t.TIGHT)]


def _whose(screen: OblivionScreen, figure: str) -> ft.Control:
    game, now = screen.game, figures.value(screen.game, figure)
    heading, name, nobody = WHOSE[figure]
    return kit.column(
        kit.heading(heading),
        kit.seats(game.names, now, partial(setting, figure), name),
        kit.chip(nobody, setting(figure, NOBODY), now == NOBODY) if game.ending.trigger else None,
        gap=t.TIGHT,
    )
