"""A long history: 2,000 finished games in a real folder."""

import asyncio
import random
import statistics as maths
import tempfile
import time
import uuid
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

from benchmarks.figure import Figure
from companion.core.chance import Chance
from companion.games import rules_for
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.live.table import Table
from companion.oblivion.play.empires import running_total
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import AddOther, Confirm, Finish
from companion.store import statistics
from companion.store.files import FileBackend
from tests.oblivion.looking import add_planet
from tests.store.memory import MemoryBackend

GAMES, DISTINCT = 2000, 20
NAMES = ("Ann", "Ben", "Cho", "Dev", "Eli", "Zoë", "Иван", "Gus")
ROLES = ("survey", "warfare", "colonize", "research", "produce")


def _tap(table: Table) -> Tap:
    return Tap(uuid.uuid4().hex, table.revision)


async def _played(seed: int) -> tuple[str, bytes]:
    """A game tracked to its end and scored: its id and its file."""
    chance, backend = random.Random(seed), MemoryBackend()
    game = open_game(Setup(players=3 + seed % 3, names=chance.sample(NAMES, 5)), Chance(str(seed)))
    table = await Lobby(backend, rules_for).start(RULES, game.but(activated=tuple(chance.sample(range(1, 32), 8))))
    while not (game := table.view(None)).ending.over and table.moves < 150:
        lead, gain = LeadRole(role=chance.choice(ROLES)), AddInfluence(player=chance.choice(game.seats))
        await table.submit(gain if chance.random() < 0.3 else lead, _tap(table), anyway=True)
    for player in [*game.seats] * 6:
        await table.submit(add_planet(player, chance.randint(2, 5)), _tap(table))
    for player in game.seats:
        await table.submit(Confirm(player=player, total=running_total(table.view(None), player)), _tap(table))
    await table.submit(Finish(), _tap(table))
    return table.id, backend.records[f"games/{table.id}"]


def _fill(folder: Path, played: list[tuple[str, bytes]], games: int) -> str:
    """Returns the id of the first, which is the same game in every folder."""
    (folder / "games").mkdir(parents=True)
    ids = [str(uuid.UUID(int=number)) for number in range(games)]
    for number, game_id in enumerate(ids):
        old, content = played[number % len(played)]
        (folder / "games" / f"{game_id}.json").write_bytes(content.replace(old.encode(), game_id.encode()))
    return ids[0]


async def _ms(work: Callable[[], Awaitable[object]]) -> float:
    began = time.perf_counter()
    await work()
    return 1000 * (time.perf_counter() - began)


async def _figures(root: Path) -> list[Figure]:
    played = [await _played(seed) for seed in range(DISTINCT)]
    first = _fill(root / "many", played, GAMES)
    _fill(root / "one", played, 1)

    def started(folder: str = "many") -> Lobby:
        return Lobby(FileBackend(root / folder), rules_for)

    async def tables() -> None:
        games = statistics.counted((await started().library.listing()).games, "oblivion")
        assert len(games) == GAMES and statistics.forms(games) and statistics.games_with(games)

    def move(table: Table) -> Callable[[], Awaitable[None]]:
        return lambda: table.submit(AddOther(player=0, by=1), _tap(table))

    rebuilt = await _ms(started().library.listing)
    many, one = await started().open(first), await started("one").open(first)
    times: dict[str, list[float]] = {}
    # By turns, so that a busy moment falls on both sides alike. The lists find one game changed, as in use.
    for _ in range(15):
        for name, work in (
            ("save one", move(one)),
            ("save many", move(many)),
            ("home", lambda: started().library.listing()),
            ("statistics", tables),
            ("open one", lambda: started("one").open(first)),
            ("open many", lambda: started().open(first)),
        ):
            times.setdefault(name, []).append(await _ms(work))
    took = {name: maths.median(runs) for name, runs in times.items()}

    def under(name: str, ms: float, target: int) -> Figure:
        return Figure(f"{name}, {GAMES:,} games", f"{ms:,.0f} ms", f"under {target:,} ms", ms < target)

    def as_with_one(name: str, key: str) -> Figure:
        among, alone = took[f"{key} many"], took[f"{key} one"]
        target = "within 25% or 1 ms of one game"
        met = among < max(1.25 * alone, alone + 1)
        return Figure(f"{name}, {GAMES:,} games", f"{among:.1f} ms", target, met, f"{alone:.1f} ms with one game")

    return [
        under("The home screen's data after a restart", took["home"], 200),
        under("The statistics after a restart", took["statistics"], 200),
        as_with_one("Saving a move", "save"),
        as_with_one("Opening a game", "open"),
        under("Rebuilding a lost index, once", rebuilt, 10_000),
    ]


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as root:
        yield from asyncio.run(_figures(Path(root)))
