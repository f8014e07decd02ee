"""The addresses of How to play."""

from companion.ui.app.routes import GamePage, Page


class Learn(Page):
    LESSONS = "learn"


class LearnInGame(GamePage):
    LESSONS = "learn"
