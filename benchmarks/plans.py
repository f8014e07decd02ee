"""How quickly advice comes in the most crowded positions."""

import asyncio
import gc
import time
from collections.abc import Iterator
from random import Random

from benchmarks.figure import Figure
from companion.core.chance import Chance
from companion.oblivion.advice import moments
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.model.settings import Costs, Options, Settings
from companion.oblivion.model.state import Agenda, Board, Clout, Game, Planet, Politics, Proposal, Token
from companion.oblivion.model.words import PLANET_TYPES
from companion.oblivion.play import position
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from tests.ui.headless import Headless, venue

SIX = (7, 6, 5, 4, 3, 2)


def crowded(declared: Proposal | None) -> Game:
    """Sixty unlike face-down planets, six slots a row, Traditional Victory, and Clout to pay for anything."""
    chance = Random(1)
    setup = Setup(
        settings=Settings(small_board=Costs(upcoming=SIX, active=SIX)),
        options=Options(traditional=True),
    )
    game = open_game(setup, Chance("benchmark"))
    planets = [
        Planet(id=id, type=chance.choice(PLANET_TYPES), annex=chance.randint(2, 7), influence=chance.randint(1, 6))
        for id in range(10, 70)
    ]
    upcoming, active = (
        tuple(Agenda(number=n) for n in row) for row in ((1, 8, 27, 28, 22, 17), (29, 30, 31, 25, 13, 20))
    )
    waiting = (None,) * len(game.players)
    return game.but(
        players=(game.players[0].but(planets=tuple(planets)), *game.players[1:]),
        board=Board(upcoming=upcoming, active=active, victory="upcoming"),
        clout=Clout(tokens=tuple(Token(id=id, owner=0) for id in range(30))),
        politics=Politics(leader=0, declared=declared, support=waiting),
    )


def victory_declared() -> Game:
    """An Empire of 60 planets, all face down, and 32 symbols left after Traditional Victory: 39,966 plans."""
    game = open_game(Setup(options=Options(traditional=True)), Chance("benchmark"))
    leader, victory = game.players[0], Proposal(kind="activate")
    planets = (
        leader.planets[0].but(annex="none"),
        *(Planet(id=id, type="fertile", annex=1, influence=2) for id in range(10, 69)),
    )
    upcoming, active = (tuple(Agenda(number=n) for n in row) for row in ((27, 28, 29, 30), (22, 1, 17, 2)))
    return game.but(
        players=(leader.but(planets=planets, improved=True), *game.players[1:]),
        board=Board(upcoming=upcoming, active=active, victory="upcoming"),
        politics=Politics(leader=0, declared=victory, boost=40, support=(None,) * 3),
    )


async def _on_screen(game: Game, page: str) -> tuple[float, float]:
    """Seconds until the page has its answer, and the longest that the loop was held, in milliseconds."""
    at = venue()
    table = await at.lobby.start(RULES, game)
    app = await Headless.open(at, f"/game/{table.id}/{page}")  # The first visit imports the page.
    await app.go(f"/game/{table.id}/log")
    gc.freeze()  # As the server does once it has started.
    began = last = time.process_time()
    going, held = asyncio.create_task(app.go(f"/game/{table.id}/{page}")), 0.0
    while not going.done() or "Working it out" in app.text:
        last = time.process_time()
        await asyncio.sleep(0)
        held = max(held, time.process_time() - last)
    app.shell.close()
    return time.process_time() - began, 1000 * held


def measure() -> Iterator[Figure]:
    victory = Proposal(kind="activate")
    game = victory_declared()
    took, held = asyncio.run(_on_screen(game, "advice"))
    yield Figure("Best plans on screen: 60 like planets, Traditional Victory", f"{took:.2f} s", "under 1 s", took < 1)
    began = time.process_time()
    at = position.position_of(game, 0)
    at = position.after(at, position.offer(at, victory))
    every = finish(ranked_plans(at, moments.sides_for(game, 0, Inquiry(), own=True)))
    listed = f"{len(every):,} in {time.process_time() - began:.1f} s"
    yield Figure("Every plan of that position, as `advise` ranks them", listed, "all 39,966", len(every) == 39_966)
    pages = ((victory, "advice"), (victory, "advice/1"), (None, "advice"), (victory, "rules"))
    runs = [asyncio.run(_on_screen(crowded(declared), page)) for declared, page in pages]
    yield Figure(
        "Best plans on screen: 60 unlike planets, six slots a row, 30 Clout",
        f"{runs[0][0]:.2f} s",
        "under 1 s",
        runs[0][0] < 1,
    )
    yield Figure("What to declare with those planets", f"{runs[2][0]:.2f} s", "", True)
    held = max(held, *(each for _, each in runs))
    yield Figure("The longest that any of these holds the event loop", f"{held:.0f} ms", "under 50 ms", held < 50)
