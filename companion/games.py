"""The games that the app knows."""

from collections.abc import Sequence
from typing import Any

from companion.core.rules import Rules
from companion.ui.app.descriptor import Descriptor
from companion.ui.oblivion.descriptor import Oblivion
from companion.ui.twilight.descriptor import Twilight

GAMES = (Oblivion(), Twilight())


def rules_for(kind: str, games: Sequence[Descriptor] = GAMES) -> Rules[Any] | None:
    return next((game.rules() for game in games if game.kind == kind), None)
