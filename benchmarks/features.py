"""What each feature costs the server, in an ordinary game and in one ten times as long with ten times the planets."""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.figure import Figure, median_ms
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout, DrawClout
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.politics import Declare, FinishPolitics
from companion.oblivion.rules import RULES
from tests.oblivion.looking import add_planet, set_stack
from tests.oblivion.tables import NAMES, Table
from tests.ui.headless import Headless, venue

PLAYERS, TURNS, RUNS = 4, 40, 7
CONFIRM = ("Score tab", "End the game", *(f"Right: {name}" for name in NAMES[: PLAYERS - 1]))
TAPS = {
    "+1 Influence": ("Add Influence: Ann",),
    "A role": ("Warfare",),
    "A planet": ("Ann", "Add planet: Fertile 3"),
    "A look": ("Check the table",),
    "Its answer": ("Right",),
    "Match the table": ("Menu", "Match the table"),
    "The race": ("Score tab",),
    "The Rules tab": ("Rules tab",),
    "What can I buy?": ("Research", "Rules tab", "What can I buy?"),
    "What to declare": ("Politics", "Suggest"),
    "The Log": ("Log",),
    "An edit's preview, ten turns back": ("Log", "Turn {turn}", "Remove this turn"),
    "Applying it": ("Log", "Turn {turn}", "Remove this turn", "Apply"),
    "Undo": ("Undo",),
    "The result and its story": (*CONFIRM, "Right"),
}
"""The last tap of each is timed."""


def _played(turns):
    rng = random.Random(turns)
    table = Table(PLAYERS, app_deck=True, stacks=(turns,) * 6, supply=2 * turns)
    for turn in range(turns):
        player = turn % PLAYERS
        table.play(DrawClout(player=player)).lead("politics" if turn % 7 == 3 else rng.choice(["survey", "trade"]))
        if table.game.politics:
            table.play(
                Declare(proposal=Proposal(kind="activate", slot=rng.randrange(4))), FinishPolitics(), anyway=True
            )
        elif turn // PLAYERS % 2:
            table.play(add_planet(player, rng.randint(2, 5), rng.choice(["fertile", "advanced", "metallic"])))
        table.play(*[AddInfluence(player=player)] * (rng.random() < 0.5))
        table.play(*[DiscardClout(player=player)] * max(0, table.held(player) - 3))
    return table.play(set_stack("produce_trade", 0), set_stack("colonize", 1)).lead(*["survey"] * PLAYERS).journal


async def _ms(journal, steps):
    """Each time on a game that has just been opened, so that nothing of it is cached."""
    times = []
    for _ in range(RUNS):
        at = venue()
        saved = await at.lobby.library.create(RULES, journal.states[0], 0)
        await saved.save(journal, 0)
        app = await Headless.open(at, f"/game/{saved.header.id}")
        *before, timed = steps
        await app.tap(*(each.format(turn=app.game.played - 10) for each in before))
        button = None if callable(timed) else app.button(timed)
        began = time.process_time()
        await (app.press(button) if button else timed(app))
        ended = time.process_time()
        while "Working it out" in app.text:
            await asyncio.sleep(0.005)
            ended = time.process_time()
        times.append(1000 * (ended - began))
        app.shell.close()
    return statistics.median(times)


async def _screens():
    async def ask(app):
        await app.type("Search", "can Ann annex a planet now")

    games = _played(TURNS), _played(10 * TURNS)
    return {
        name: [await _ms(game, steps) for game in games]
        for name, steps in (TAPS | {"A question about this table": ("Rules tab", ask)}).items()
    }


def _command_ms(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments), "--json"]
    return median_ms(lambda: subprocess.run(command, check=True, capture_output=True), 3)


def _commands(folder):
    question = "may I keep my clout if short "
    yield "`ask`: 29 characters; 290", [_command_ms("ask", question * times) for times in (1, 10)]
    files = [Path(folder, f"{number}.json") for number in range(10)]
    for number, file in enumerate(files):
        rows = {"upcoming": [number + 1, 13, 17, 27], "active": [22, None, 19, None]}
        file.write_text(json.dumps({"costs": [5, 4, 3, 2], "symbols": 3, "clout": 2, "planets": {"A": 4}} | rows))
    yield "`advise`: one position; ten", [_command_ms("advise", *files[:many]) for many in (1, 10)]


def measure():
    screens = asyncio.run(_screens())
    with tempfile.TemporaryDirectory() as folder:
        commands = dict(_commands(folder))
    for name, (small, large) in (screens | commands).items():
        beside = f"{small / screens['+1 Influence'][0]:.1f} times a +1" if name in screens else ""
        yield Figure(name, f"{small:.0f} ms; {large / small:.1f} times that", baseline=beside)
