"""Oblivion's addresses."""

from companion.ui.app.routes import GamePage, Page

OWN = "own"
"""Ends the address of a player's odds, to carry on a look at their tokens that a tap has already allowed."""


class Outside(Page):
    NEW = "new"
    SCORE = "score"
    ODDS = "odds"
    CALCULATOR = "calculator"
    REFERENCE = "reference"
    BUY = "buy"
    BOX = "box"
    LEARN = "learn"


class InGame(GamePage):
    CLOUT = "clout"
    MATCH = "match"
    SCORE = "score"
    ODDS = "odds"
    RULES = "rules"
    ADVICE = "advice"
    BUY = "buy"
    LEARN = "learn"
