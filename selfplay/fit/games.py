"""The games that are learnt from, and the gaps with which they are told."""

from collections.abc import Sequence
from random import Random
from typing import Any

from selfplay import match
from selfplay.engine import empire, politics
from selfplay.engine.cards import AGENDAS
from selfplay.engine.table import Game, Listener
from selfplay.engine.turns import new_game
from selfplay.players.planner import Chooser
from selfplay.players.politicians import plain
from selfplay.players.tastes import STRATEGIES, Taste
from selfplay.told import Gaps

HELD_OUT = "raider"
"""The fit never meets this strategy."""
SIZES = (2, 2, 2, 2, 3, 3, 3, 4, 4, 5)
AT_RANDOM = {politics.Declare: 0.35, politics.Propose: 0.3, politics.Support: 0.3, empire.Buy: 0.5}


def table(seed: int) -> list[Taste]:
    return match.tastes(seed, SIZES[seed % len(SIZES)], [name for name in STRATEGIES if name != HELD_OUT])


def exploring(strategy: Chooser, rng: Random) -> Chooser:
    """Or the fit would learn who tends to pass an Agenda, and not what the Agenda does."""

    def choose(game: Game) -> Any:
        step, options = game.step, game.legal_actions()
        if rng.random() >= AT_RANDOM.get(type(step), 0):
            return strategy(game)
        if isinstance(step, politics.Support):
            return None if rng.random() < 0.5 else rng.choice(options[1:])
        if isinstance(step, empire.Buy):
            return rng.choice([tech for tech in options if tech])
        # Dismissals at random would make every Agenda seem to last less long than it does.
        return rng.choice([each for each in options if not each or each.kind != "dismiss"])

    return choose


def play(seed: int, tastes: Sequence[Taste], listener: Listener, *, explore: bool) -> Game:
    rng = Random(f"politicians {seed}")
    seats = [plain(seat) if rng.random() < 0.25 else seat for seat in match.seated(seed, tastes)]
    if explore:
        seats = [exploring(seat, rng) for seat in seats]
    return match.finish(new_game(Random(seed), len(seats), listener), seats)


def gaps(rng: Random) -> Gaps:
    share = rng.choices((None, 1, 0.6, 0), (9, 6, 2, 3))[0]
    unnamed = rng.sample(AGENDAS, 6) if rng.random() < 0.2 else ()
    return Gaps(share is None, 1 if share is None else share, rng.getrandbits(30), rng.random() > 0.05, unnamed)
