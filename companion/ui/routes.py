"""Which screen each route shows. Screens are imported when first shown, so the app starts quickly."""

from importlib import import_module
from typing import Any

PAGES = {
    "": "home:Launch",
    "home": "home:Home",
    "new": "oblivion.setup:NewGame",
    "history": "history.games:History",
    "score": "score.start:ScoreOnly",
    "odds": "odds.sandbox:Sandbox",
    "calculator": "helper.calculator:Calculator",
    "reference": "helper.reference:Reference",
    "twilight": "twilight.setup:NewGame",
}
"""`/<page>/...`: for the host only."""

_ANY_GAME = {"log": "log:Log", "seats": "seats:Seats"}

GAME_PAGES = {
    "oblivion": {
        **_ANY_GAME,
        "": "oblivion.table:TableScreen",
        "clout": "oblivion.clout:CloutScreen",
        "empire": "oblivion.empire:EmpireScreen",
        "match": "oblivion.match:Match",
        "settings": "oblivion.settings:GameSettings",
        "score": "score.sheet:ScoreScreen",
        "odds": "odds.live:LiveOdds",
        "rules": "helper.rules:RulesScreen",
        "advice": "helper.advice:AdviceScreen",
    },
    "twilight": {
        **_ANY_GAME,
        "": "twilight.table:TableScreen",
        "galaxy": "twilight.galaxy:GalaxyScreen",
        "system": "twilight.system:SystemScreen",
        "odds": "twilight.odds:OddsScreen",
        "rules": "twilight.reference:RulesScreen",
        "settings": "twilight.settings:GameSettings",
    },
}
"""`/game/<id>/<page>/...`, by the kind of game."""

HOST_ONLY = {"settings"}

EXPLAIN = {"oblivion": "helper.reference:explain", "twilight": "twilight.reference:explain"}
"""`explain(shell, key)` opens the reference entry that a refusal or a card names."""


def find(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(import_module(f"companion.ui.{module}"), name)
