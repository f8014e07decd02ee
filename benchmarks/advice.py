"""What the advice wins, and how right the estimates are, in games that the fit has not seen.

COMPANION_GAMES sets how many games each row has. The advised seat is the first; who starts is drawn from the seed.
"""

import os
import time
from collections.abc import Iterator
from functools import partial
from math import sqrt
from statistics import fmean, quantiles, stdev

from benchmarks.figure import Figure
from companion.oblivion.fitted import standings
from companion.oblivion.fitted.forecast import forecast
from selfplay import match
from selfplay.advised import advised
from selfplay.engine import events
from selfplay.fit.games import HELD_OUT
from selfplay.players.politicians import POLITICS_STEPS, plain
from selfplay.players.tastes import STRATEGIES
from selfplay.told import NO_GAPS, Gaps, told

GAMES = int(os.environ.get("COMPANION_GAMES", 1000))
TABLES = (2, 3, 4)
BY_VALUE, UNTOLD = Gaps(in_full=False), Gaps(in_full=False, share=0)
RELEASE_ERROR = {2: 2.45, 3: 1.86, 4: 1.59}
"""The mean error, in rounds, of version 1.0's forecast in the first 1,000 of these games."""


def share(game):
    return (0 in game.winners) / len(game.winners)


def interval(values, sign=""):
    return f"{100 * fmean(values):{sign}.1f} ± {196 * stdev(values) / sqrt(len(values)):.1f}"


def timed(times, strategy):
    seat = advised(strategy)

    def choose(game):
        began, choice = time.process_time(), seat(game)
        if isinstance(game.step, POLITICS_STEPS):
            times.append(1000 * (time.process_time() - began))
        return choice

    return choose


def against_plain() -> Iterator[Figure]:
    level = [share(match.play(seed, 2, [plain, plain])) for seed in range(GAMES)]
    for name, gaps in (("Empires told in full", NO_GAPS), ("by type and value", BY_VALUE), ("no Empire told", UNTOLD)):
        wins = [share(match.play(seed, 2, [partial(advised, gaps=gaps), plain])) for seed in range(GAMES)]
        name = f"Advice against `plain`, two players, {name}: % won"
        yield Figure(name, interval(wins), "60 or more", fmean(wins) >= 0.6, f"`plain`: {interval(level)}")


def against_their_own() -> Iterator[Figure]:
    """The same games twice: with the first seat's Politics choices its own, and the app's."""
    times, gains = [], {strategy: [] for strategy in STRATEGIES}
    for players in TABLES:
        own = [share(match.play(seed, players)) for seed in range(GAMES)]
        wins = [share(match.play(seed, players, [partial(timed, times)])) for seed in range(GAMES)]
        more = [now - before for now, before in zip(wins, own, strict=True)]
        for seed, gain in enumerate(more):
            gains[match.tastes(seed, players)[0].strategy].append(gain)
        name = f"Advice in place of a seat's own choices, {players} players: points of % gained"
        yield Figure(name, interval(more, "+"), "0 or more", fmean(more) >= 0, f"{fmean(own):.0%} won")
    for strategy, more in gains.items():
        name = f"The same for the {strategy}{', held out of the fit' * (strategy == HELD_OUT)}"
        yield Figure(name, interval(more, "+"), "0 or more", fmean(more) >= 0)
    slow = quantiles(times, n=1000)[-1]
    took = f"{slow:.0f} ms; {max(times):.0f} ms"
    yield Figure(
        f"A choice's time, of {len(times):,}: the slowest 1 in 1,000; the slowest", took, "under 50 ms", max(times) < 50
    )


def watched(players):
    """At the start of one turn in each round, from the third: the table as told, and the finished game."""
    for seed in range(GAMES):
        views = []

        def listen(event, game, seed=seed, views=views):
            if (
                isinstance(event, events.TurnBegan)
                and event.round >= 3
                and event.seat == (event.round + seed) % players
            ):
                views.append(told(game, gaps=BY_VALUE if seed % 2 else NO_GAPS))

        game = match.play(seed, players, listener=listen)
        yield from ((view, game) for view in views)


def estimates(players) -> Iterator[Figure]:
    tenths, picked, leading, errors, causes = [[] for _ in range(10)], [], [], [], []
    for view, game in watched(players):
        chances, won = standings.chances(view), [(seat in game.winners) / len(game.winners) for seat in view.seats]
        points = [side.points for side in standings.sides_now(view)]
        leaders = [(each == max(points)) / points.count(max(points)) for each in points]
        for chance, result in zip(chances, won, strict=True):
            tenths[min(9, int(10 * chance))].append((chance, result))
        picked.append(won[chances.index(max(chances))])
        leading.append(sum(a * b for a, b in zip(leaders, won, strict=True)))
        if guess := forecast(view):
            errors.append(abs(guess.rounds - (game.round - view.turn.round)))
            if guess.cause:
                causes.append(
                    game.ended_by == "supply"
                    if guess.cause == "supply"
                    else game.ended_by == "stacks" and not game.stacks[guess.cause]
                )
    worst = max(abs(fmean(said - came for said, came in tenth)) for tenth in tenths if tenth)
    yield Figure(
        f"Chance to win, {players} players: the tenth that is furthest out",
        f"{100 * worst:.1f} points",
        "5 or less",
        worst <= 0.05,
    )
    baseline = f"the leader on points: {fmean(leading):.1%}"
    yield Figure("Its favourite wins", f"{fmean(picked):.1%}", "more often", fmean(picked) > fmean(leading), baseline)
    before = RELEASE_ERROR[players]
    yield Figure(
        "Rounds left: mean error", f"{fmean(errors):.2f}", "half", fmean(errors) <= before / 2, f"version 1.0: {before}"
    )
    named = f"{fmean(causes):.0%}; named in {len(causes) / len(errors):.0%}"
    yield Figure("The cause, when it is named, is right", named, "75% or more", fmean(causes) >= 0.75)


def measure() -> Iterator[Figure]:
    yield from against_plain()
    yield from against_their_own()
    for players in TABLES:
        yield from estimates(players)
