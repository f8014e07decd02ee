"""Opening the sample game."""

from companion.oblivion.rules import RULES
from companion.oblivion.sample import sample_game
from companion.ui.shell import Shell


async def open_sample(shell: Shell) -> str:
    return f"/game/{(await shell.lobby.start(RULES, sample_game())).id}"
