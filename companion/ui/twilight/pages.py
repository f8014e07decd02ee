"""The exploration table's addresses."""

from companion.ui.app.routes import GamePage, Page


class Outside(Page):
    NEW = "twilight"


class InGame(GamePage):
    GALAXY = "galaxy"
    SYSTEM = "system"
    ODDS = "odds"
    RULES = "rules"
