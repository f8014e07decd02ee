"""The tabs and the menu of a game."""

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.play.corrections import SetTrigger
from companion.ui.app.routes import AnyGame, GamePage
from companion.ui.app.screen import GameScreen
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.pieces import CLOUT
from companion.ui.shared import chrome

OblivionScreen = GameScreen[Game]


def named_seat(screen: OblivionScreen) -> int | None:
    """The player that the route goes on with."""
    return next((seat for seat in screen.game.seats if screen.args[:1] == [str(seat)]), None)


def seat_for(screen: OblivionScreen, *otherwise: int | None) -> int:
    """Whom a screen opens on: that player, or else the first of these that there is."""
    return next(seat for seat in (named_seat(screen), *otherwise) if seat is not None)


def game_tabs(screen: OblivionScreen, current: GamePage) -> ft.Control:
    tabs: list[chrome.Tab] = [
        ("Table", ft.Icons.DASHBOARD_OUTLINED, AnyGame.TABLE),
        ("Clout", CLOUT, InGame.CLOUT),
        ("Score", ft.Icons.EMOJI_EVENTS_OUTLINED, InGame.SCORE),
        ("Rules", ft.Icons.MENU_BOOK_OUTLINED, InGame.RULES),
    ]
    return chrome.tab_bar(screen, tabs, current)


def open_menu(screen: OblivionScreen) -> None:
    game = screen.game
    trigger = SetTrigger(round=game.turn.round)
    chrome.open_menu(
        screen,
        ("Match the table", "Set the turn, stacks, supply and Agendas", ft.Icons.TUNE, screen.at(InGame.MATCH)),
        (
            "Suggestions",
            "For a Politics role, on this screen only",
            ft.Icons.TIPS_AND_UPDATES_OUTLINED,
            screen.at(InGame.ADVICE),
        ),
        None
        if game.ending.trigger
        else (
            "The end was triggered",
            "In this round" if game.tracking.turns else "",
            ft.Icons.HOURGLASS_BOTTOM,
            trigger,
        ),
        ("Score now", "", ft.Icons.EMOJI_EVENTS_OUTLINED, screen.at(InGame.SCORE)),
        ("How to play", "", ft.Icons.SCHOOL_OUTLINED, screen.at(InGame.LEARN)),
        ("Settings", "Way to play, names, table settings", ft.Icons.SETTINGS_OUTLINED, screen.at(AnyGame.SETTINGS))
        if screen.shell.visitor.is_host
        else None,
    )
