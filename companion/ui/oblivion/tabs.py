"""The tabs and the menu of a game."""

import flet as ft

from companion.oblivion.model.state import Game
from companion.oblivion.play.corrections import SetTrigger
from companion.ui import chrome
from companion.ui.oblivion.looks import CLOUT
from companion.ui.screen import GameScreen

OblivionScreen = GameScreen[Game]


def game_tabs(screen: OblivionScreen, current: str) -> ft.Control:
    tabs = [
        ("Table", ft.Icons.DASHBOARD_OUTLINED, ""),
        *([("Clout", CLOUT, "clout")] if screen.game.tracking.clout else []),
        ("Score", ft.Icons.EMOJI_EVENTS_OUTLINED, "score"),
        ("Rules", ft.Icons.MENU_BOOK_OUTLINED, "rules"),
    ]
    return chrome.tab_bar(screen, tabs, current)


def open_menu(screen: OblivionScreen) -> None:
    game = screen.game
    trigger = SetTrigger(round=game.turn.round)
    chrome.open_menu(
        screen,
        ("Match the table", "Set the turn, stacks, supply and Agendas", ft.Icons.TUNE, screen.at("match")),
        (
            "Suggestions",
            "For a Politics role, on this screen only",
            ft.Icons.TIPS_AND_UPDATES_OUTLINED,
            screen.at("advice"),
        ),
        None if game.ending.trigger else ("The end was triggered", "In this round", ft.Icons.HOURGLASS_BOTTOM, trigger),
        ("Score now", "", ft.Icons.EMOJI_EVENTS_OUTLINED, screen.at("score")),
        ("Settings", "What to track, names, table settings", ft.Icons.SETTINGS_OUTLINED, screen.at("settings"))
        if screen.shell.visitor.is_host
        else None,
    )
