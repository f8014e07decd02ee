"""Whatever is tapped or typed on a result, no screen fails and the game opens again as it stands."""

import random

import flet as ft
import pytest

from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.past import PastGame, PastPlayer, finished_game
from companion.ui.shared import sharing
from tests.oblivion.tables import opening
from tests.store.past_games import new_lobby
from tests.ui.oblivion.score.test_sheet import OVER, at_the_sheet, with_tokens

GAMES = [
    with_tokens(opening(ending=OVER), 3, 3, 2),
    finished_game(PastGame([PastPlayer("Ann", ScoreLine(alone=3)), PastPlayer(None)], winners=[1])),
]
WORDS = ["", "3", "-4", "9" * 5000, "Ann", "Player 1", "2025-01-14", "=1\u202e\x00"]
ELSEWHERE = ("Home", "Rematch", "Log", "Table tab", "Clout tab", "Rules tab", "Send the picture")


@pytest.mark.parametrize("seed", range(2))
async def test_random_taps(seed, monkeypatch):
    async def sent(shell, *what):
        assert what[-1]

    for way in ("share_file", "open_link", "share_text"):
        monkeypatch.setattr(sharing, way, sent)
    rng, phone = random.Random(seed), await at_the_sheet(GAMES[seed % len(GAMES)])
    table, route = phone.shell.table, phone.shell.route
    for _ in range(50):
        if fields := [each for each in phone.controls() if isinstance(each, ft.TextField)]:
            await phone.type(rng.choice(fields).label, rng.choice(WORDS))
        buttons = [(name, button) for name, button in phone.buttons() if not name.startswith(ELSEWHERE)]
        # Or the many number keys would take most taps.
        weights = [1 if any(map(str.isdigit, name)) else 6 for name, _ in buttons]
        await phone.press(rng.choices(buttons, weights)[0][1])
        if phone.shell.route != route:
            await phone.go(route)
    again = await new_lobby(phone.venue.lobby.library.backend).open(table.id)
    assert again.view(None) == table.view(None)
